"""The firmware that the benchmarks measure. Each is linked with only the calls that it needs."""

from collections.abc import Sequence
from pathlib import Path

from kplus.toolchain.artefacts import ibex_objects, library_sources, link_ibex

NO_BOOT_APP = [f"-DKPLUS_BOOT_APP_{memory}_BYTES=0" for memory in ("IMEM", "DMEM")]
_CALLS = (
    *("keygen", "sign", "verify", "check_key"),
    *("prepare_private", "prepare_public", "sign_prepared", "verify_prepared", "wipe_prepared"),
)
_DICE_CALLS = ("pub_from_seed", "sign")
_TINY_CALLS = (
    *_DICE_CALLS,
    *("sign_mu", "sign_deterministic", "sign_mu_deterministic", "verify", "verify_mu"),
)


def level_firmware(
    level: int, backend: str, profile: str = "ibex", calls: Sequence[str] = _CALLS
) -> Path:
    """One level on one backend. `calls` are those of kplus/mldsa.h, without their prefix."""
    functions = [f"kplus_mldsa_{call}" for call in calls]
    handle = ["kplus_otbn_open", "kplus_otbn_close"] if backend == "otbn" else []
    keep = [*functions, *handle, f"kplus_mldsa{level}", f"kplus_mldsa_on_{backend}"]
    return link_ibex(ibex_objects(profile=profile), keep)


def tiny_calls(level: int, calls: Sequence[str] = _TINY_CALLS) -> list[str]:
    return [f"mldsa{level}_tiny_{call}" for call in calls]


def tiny_firmware(level: int, boot_app: bool = False) -> Path:
    """The drop-in's seven calls. With `boot_app`, they save and restore the ROM's app."""
    if boot_app:
        return link_ibex(ibex_objects(), tiny_calls(level))
    drop_in = {name: file for name, file in library_sources().items() if "tiny" in name}
    return link_ibex(ibex_objects(replace=drop_in, defines=NO_BOOT_APP), tiny_calls(level))


def dice_firmware(profile: str, optimisation: str) -> Path:
    """The two calls of the drop-in that DICE makes, under -Os or -Oz. They keep the boot app."""
    objects = ibex_objects(profile=profile, flags=[optimisation])
    return link_ibex(objects, tiny_calls(44, _DICE_CALLS))
