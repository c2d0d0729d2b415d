"""Which operations are measured, on which firmware. budgets.py has what each may take."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from pathlib import Path

from kplus.api.calls import LEVELS
from kplus.bench.figure import MOST_CLANG_OVER_GCC, Benchmark
from kplus.bench.mldsa import budgets
from kplus.bench.mldsa.builds import dice_firmware, level_firmware, tiny_firmware
from kplus.bench.mldsa.cases import IMAGE, MESSAGES, ONE_MESSAGE
from kplus.bench.mldsa.measure import measure
from kplus.bench.mldsa.operations import DropIn, Library, Operation

_TINY_LEVELS = (44, 87)
_COMPILERS = {"GCC": "ibex", "Clang": "ibex-clang"}  # With their profiles.


def _row(
    level: int,
    suffix: str,
    firmware: Callable[[], Path],
    operation: Operation,
    messages: tuple[bytes, ...] = ONE_MESSAGE,
    *,
    summary: str,
    caps: Mapping[str, int] = budgets.LEVEL_CAPS,
    limits: Mapping[str, int] | None = None,
    rival: tuple[str, float] | None = None,
) -> Benchmark:
    """The row mldsaLEVEL_SUFFIX. With several messages its figure is a fit, which CI leaves out."""
    name = f"mldsa{level}_{suffix}"
    run, quick = partial(measure, level, firmware, operation, messages), len(messages) == 1
    return Benchmark(name, summary, run, budgets.CYCLES[name], limits or {}, quick, rival, caps)


def _operations(calls: Library | DropIn) -> dict[str, tuple[Operation, tuple[bytes, ...]]]:
    """FIPS 204's three operations, each with its messages."""
    return {
        "keygen": (calls.keygen, ONE_MESSAGE),
        "sign": (calls.sign, MESSAGES),
        "verify": (calls.verify, ONE_MESSAGE),
    }


def _fast_rows(level: int) -> Iterator[Benchmark]:
    """Each operation on OTBN must beat the same on Ibex."""
    row = partial(_row, level, limits=budgets.FAST_LIMITS[level])
    on_otbn, on_ibex = (partial(level_firmware, level, backend) for backend in ("otbn", "ibex"))
    ibex_operations = _operations(Library("ibex"))
    for name, operation in _operations(Library()).items():
        rival = f"mldsa{level}_{name}_ibex", budgets.LEAST_GAIN_OVER_IBEX[name]
        yield row(name, on_otbn, *operation, summary="on OTBN", rival=rival)
        yield row(f"{name}_ibex", on_ibex, *ibex_operations[name], summary="on Ibex")
    yield row("check_key", on_otbn, Library().check_key, summary="on OTBN")
    if level == 44:
        yield row("sign_fixed", on_otbn, Library().sign, summary="one fixed signature, on OTBN")


def _prepared_rows(level: int) -> Iterator[Benchmark]:
    row = partial(_row, level, summary="prepared key", limits=budgets.PREPARED_LIMITS[level])
    firmware = partial(level_firmware, level, "otbn")
    yield row("sign_prepared", firmware, Library().sign_prepared, MESSAGES)
    yield row("verify_prepared", firmware, Library().verify_prepared)


def _least_rows(level: int) -> Iterator[Benchmark]:
    row = partial(_row, level, summary="least workspace", limits=budgets.LEAST_LIMITS[level])
    firmware, least = partial(level_firmware, level, "otbn"), Library(fast=False)
    for name, operation in _operations(least).items():
        yield row(f"{name}_least", firmware, *operation)
    if level == 87:
        yield row("verify_image", firmware, least.verify_in_flash, (IMAGE,))


def _clang_rows(level: int) -> Iterator[Benchmark]:
    """Each is the twin of a row of GCC's, with the same messages, and must not be much slower."""
    row = partial(_row, level, summary="compiled by Clang")
    firmware = partial(level_firmware, level, "otbn", _COMPILERS["Clang"])
    operations = _operations(Library())
    if level == 44:
        operations["sign_fixed"] = Library().sign, ONE_MESSAGE
    for name, operation in operations.items():
        rival = f"mldsa{level}_{name}", 1 / MOST_CLANG_OVER_GCC
        yield row(f"{name}_clang", firmware, *operation, rival=rival)


def _tiny_rows(level: int) -> Iterator[Benchmark]:
    row = partial(_row, level, summary="drop-in", caps=budgets.TINY_CAPS)
    firmware, limits = partial(tiny_firmware, level), budgets.TINY_LIMITS[level]
    for name, operation in _operations(DropIn()).items():
        yield row(f"tiny_{name}", firmware, *operation, limits=limits)

    row = partial(row, summary="drop-in, keeping the boot app")
    firmware, limits = partial(tiny_firmware, level, boot_app=True), budgets.BOOT_APP_LIMITS[level]
    calls = DropIn(boot_app=True)
    yield row("tiny_keygen_boot_app", firmware, calls.keygen, limits=limits)
    yield row("tiny_sign_fixed_boot_app", firmware, calls.sign, limits=limits)


def _small_rows() -> Iterator[Benchmark]:
    """The drop-in compiled for size, with only the two calls that DICE makes."""
    row, calls = partial(_row, 44, caps=budgets.DICE_CAPS), DropIn(boot_app=True)
    firmware = partial(dice_firmware, _COMPILERS["GCC"], "-Os")
    yield row("tiny_small_sign", firmware, calls.sign, MESSAGES, summary="GCC -Os")
    for compiler, profile in _COMPILERS.items():
        for flag in ("Os", "Oz"):
            firmware = partial(dice_firmware, profile, f"-{flag}")
            suffix, summary = f"dice_{compiler}_{flag}".lower(), f"{compiler} -{flag}"
            yield row(suffix, firmware, calls.keygen_and_sign, summary=summary)


def benchmarks() -> Iterator[Benchmark]:
    for rows in (_fast_rows, _prepared_rows, _least_rows, _clang_rows):
        for level in LEVELS:
            yield from rows(level)
    for level in _TINY_LEVELS:
        yield from _tiny_rows(level)
    yield from _small_rows()
