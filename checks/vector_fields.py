"""Reading a case's fields, and judging a call's status. A ValueError says why the case fails."""

from collections.abc import Callable, Collection

from kplus.api.calls import FirmwareError
from kplus.checks.vector_files import Fields


def bytes_of(fields: Fields, name: str, default: bytes | None = None) -> bytes:
    if default is not None and name not in fields:
        return default
    try:
        return bytes.fromhex(fields[name])
    except (ValueError, TypeError):
        raise ValueError(f"its {name} is not hexadecimal") from None


def sized(fields: Fields, name: str, length: int) -> bytes:
    """For an input whose length the firmware is not told."""
    value = bytes_of(fields, name)
    if len(value) != length:
        raise ValueError(f"its {name} has {len(value)} bytes")
    return value


def flags_of(fields: Fields) -> list[str]:
    flags = fields.get("flags", [])
    if not isinstance(flags, list):
        raise ValueError("its flags are not a list")
    return flags


def has(fields: Fields, name: str, choices: tuple[object, object], default: object = None) -> bool:
    """Whether a field holds the first of its two choices. A third value is not the second."""
    value = fields[name] if default is None else fields.get(name, default)
    if value not in choices:
        raise ValueError(f"its {name} is {value!r:.40}, which is not supported")
    return bool(value == choices[0])


def expect(statuses: Collection[str], call: Callable[[], str]) -> None:
    try:
        status = call()
    except FirmwareError as error:
        status = error.status
    if status not in statuses:
        wanted = " or ".join(f"kKplus{name}" for name in sorted(statuses))
        raise ValueError(f"wrong result: kKplus{status}, not {wanted}")
