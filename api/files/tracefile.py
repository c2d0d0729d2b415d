"""An instruction trace as text: a line for each instruction, with tabs between its fields."""

from collections.abc import Iterable
from pathlib import Path

from kplus.api.files.output import Kind
from kplus.api.simulation import TraceLine
from kplus.simulators.machine import REGISTER_BITS

_HEADER = b"cycle\tpc\tsource\tinstruction\teffect\n"


def register_digits(name: str, value: int) -> str:
    """In hexadecimal, as wide as the register is."""
    return f"0x{value:0{REGISTER_BITS[name] // 4}x}"


def _formatted(line: TraceLine) -> bytes:
    effects = [] if line.address is None else [f"address={line.address:#x}"]
    effects += [f"{name}={register_digits(name, value)}" for name, value in line.changes.items()]
    fields = str(line.cycle), f"{line.pc:#06x}", line.origin, line.text, " ".join(effects)
    return "\t".join(fields).encode(errors="surrogateescape") + b"\n"


def format_trace(lines: Iterable[TraceLine]) -> bytes:
    return _HEADER + b"".join(map(_formatted, lines))


def _holds_a_trace(path: Path) -> bool:
    with path.open("rb") as stream:
        return stream.read(len(_HEADER)) == _HEADER


TRACE = Kind(_holds_a_trace, "exists and is not a trace, so it is never overwritten")
