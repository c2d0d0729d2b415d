"""Which of ML-KEM's operations are measured, on which firmware, and what each may take."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from kplus.api.calls import KEM_LEVELS, Kem, checked
from kplus.api.schoolbook import confirm
from kplus.bench.figure import MOST_CLANG_OVER_GCC, Benchmark
from kplus.bench.mlkem.measure import SLOWEST, Case, Used, measure
from kplus.simulators.target import EarlGrey
from kplus.toolchain.artefacts import ibex_archive, link_ibex

OPERATIONS = ("keygen", "encaps", "decaps")
LEAST_GAIN_OVER_IBEX = 2

_CAPS = {"flash bytes": 20_000, "RAM bytes": 16 * 1024}
# What no case may pass on OTBN, for the three operations.
_PROMISED = {
    512: (40_000, 47_000, 62_000),
    768: (66_000, 72_000, 84_000),
    1024: (104_000, 113_000, 122_000),
}
# The budgets of the means, at the three levels.
_BUDGETS = {
    "keygen": (36_600, 56_500, 91_300),
    "encaps": (43_700, 64_300, 98_700),
    "decaps": (58_500, 77_700, 111_000),
    "decaps_seed": (87_100, 125_000, 185_000),
    "check_pair": (92_800, 132_000, 196_000),
    "self_test": (172_000, 242_000, 349_000),
    "keygen_ibex": (86_700, 135_000, 198_000),
    "encaps_ibex": (99_800, 151_000, 218_000),
    "decaps_ibex": (143_000, 209_000, 292_000),
    "keygen_clang": (37_200, 58_000, 93_400),
    "encaps_clang": (43_200, 65_600, 101_000),
    "decaps_clang": (59_100, 78_500, 112_000),
}
# Each raises if its result is wrong.
_CALLS: dict[str, Callable[[Kem, Case], object]] = {
    "keygen": lambda kem, c: confirm(kem.keygen(c.seed) == (c.public, c.private), "keygen"),
    "encaps": lambda kem, c: confirm(
        kem.encaps(c.public, c.random) == (c.ciphertext, c.secret), "encaps"
    ),
    "decaps": lambda kem, c: confirm(kem.decaps(c.private, c.ciphertext) == c.secret, "decaps"),
    "decaps_seed": lambda kem, c: confirm(kem.decaps(c.seed, c.ciphertext) == c.secret, "decaps"),
    "check_pair": lambda kem, c: kem.check_pair(c.public, c.private, c.random),
    "self_test": lambda kem, _: kem.self_test(),
}


def level_firmware(level: int, backend: str, profile: str = "ibex") -> Path:
    """All five calls, for one level on one backend, from an archive of the library."""
    calls = [f"kplus_mlkem_{call}" for call in (*OPERATIONS, "check_pair", "self_test")]
    handle = ["kplus_otbn_open", "kplus_otbn_close"] if backend == "otbn" else []
    keep = [*calls, *handle, f"kplus_mlkem{level}", f"kplus_mlkem_on_{backend}"]
    return link_ibex(ibex_archive(profile), keep)


def _from_open_to_close(name: str, backend: str, ibex: EarlGrey, case: Case) -> Used:
    kem = Kem(ibex, case.level, backend)
    _CALLS[name](kem, case)
    used = Used(ibex["stack_bytes"], kem.workspace.size)
    if kem.otbn:
        checked(ibex, "kplus_otbn_close", kem.otbn)
    return used


def _row(level: int, name: str, twin: str = "") -> Benchmark:
    """The row mlkemLEVEL_NAME, or its `twin`: "_ibex" or "_clang"."""
    backend = "ibex" if twin == "_ibex" else "otbn"
    firmware = partial(level_firmware, level, backend, "ibex-clang" if twin == "_clang" else "ibex")
    run = partial(measure, level, firmware, partial(_from_open_to_close, name, backend))
    own, caps, rival = f"mlkem{level}_{name}", dict(_CAPS), None
    if name in OPERATIONS and backend == "otbn":
        caps[SLOWEST] = _PROMISED[level][OPERATIONS.index(name)]
        rival = (own, 1 / MOST_CLANG_OVER_GCC) if twin else (f"{own}_ibex", LEAST_GAIN_OVER_IBEX)
    summary = {"": "on OTBN", "_ibex": "on Ibex", "_clang": "compiled by Clang"}[twin]
    budget = _BUDGETS[name + twin][KEM_LEVELS.index(level)]
    return Benchmark(own + twin, summary, run, budget, rival=rival, caps=caps)


def benchmarks() -> Iterator[Benchmark]:
    for level in KEM_LEVELS:
        yield from (_row(level, name) for name in _CALLS)
        yield from (_row(level, name, twin) for twin in ("_ibex", "_clang") for name in OPERATIONS)
