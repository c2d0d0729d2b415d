"""Runs a case of a Wycheproof or ACVP file on the firmware, and judges the result."""

from kplus.api.calls import KEM_LEVELS, FirmwareError, Kem, Scheme
from kplus.api.keys import level_name
from kplus.checks import vectors_mldsa, vectors_mlkem
from kplus.checks.vector_files import Case
from kplus.simulators.target import Target


def failure(case: Case, target: Target, backend: str = "otbn") -> str | None:
    """Why the case fails, if it does. One that cannot be run fails."""
    if case.evident_levels and case.level not in case.evident_levels:
        return (
            f"it is labelled {level_name(case.level)}, "
            f"but has the lengths of {level_name(min(case.evident_levels))}"
        )
    try:
        if case.level in KEM_LEVELS:
            vectors_mlkem.check(case.fields, Kem(target, case.level, backend))
        else:
            vectors_mldsa.check(case.fields, Scheme(target, case.level, backend))
    except KeyError as error:
        return f"it lacks {error}, or that is not supported"
    except (ValueError, TypeError, FirmwareError) as error:
        return str(error)
    return None
