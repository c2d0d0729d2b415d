"""The inputs and expected results of OpenTitan's OTBN tests: its .hjson, .exp and .dexp files."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import hjson

from kplus.api.files.wordfile import words_of
from kplus.api.simulation import Simulation
from kplus.gen.errors import KplusError, concerning
from kplus.toolchain.inputs import decode, read_whole

_EXPECTED_REGISTER = re.compile(r"(\w+)\s*=\s*(0[xX][0-9a-fA-F]{1,64}|[0-9]{1,78})")
_EXPECTED_MEMORY = re.compile(r"(\w+)\s*:\s*((?:[0-9a-fA-F]{2})+)")


@dataclass
class State:
    registers: dict[str, int] = field(default_factory=dict)
    memory: dict[str, bytes] = field(default_factory=dict)  # By symbol, in the order of DMEM.


@dataclass
class Testcase:
    start: str | None = None
    given: State = field(default_factory=State)
    expected: State = field(default_factory=State)

    @property
    def inputs(self) -> dict[str, list[int]]:
        return {symbol: words_of(data) for symbol, data in self.given.memory.items()}

    @property
    def expects_fault(self) -> bool:
        return bool(self.expected.registers.get("ERR_BITS"))

    def differences(self, simulation: Simulation) -> Iterator[str]:
        registers = simulation.registers | {
            "x0": 0,
            "ERR_BITS": simulation.err_bits,
            "INSN_CNT": simulation.instructions,
            "STOP_PC": simulation.stop_pc,
        }
        for name, value in self.expected.registers.items():
            if name not in registers:
                raise KplusError(f"the test expects a value in {name}, which kplus does not show")
            if registers[name] != value:
                yield f"{name} is {registers[name]:#x}, and should be {value:#x}"
        for symbol, data in self.expected.memory.items():
            words = simulation.read(symbol, len(words_of(data)))
            found = b"".join(word.to_bytes(4, "little") for word in words)[: len(data)]
            if found != data:
                yield f"{symbol} is 0x{found[::-1].hex()}, and should be 0x{data[::-1].hex()}"


def _members(parent: Any, what: str, *names: str) -> Mapping[str, Any]:
    """An object, which may have only these members if any are named."""
    if not isinstance(parent, Mapping) or (names and parent.keys() - set(names)):
        raise KplusError(f"{what} must be an object{' of ' if names else ''}{', '.join(names)}")
    return parent


def _value(name: str, text: object, addresses: Mapping[str, int]) -> bytes:
    """A hexadecimal number, or a symbol for its address, as little-endian bytes."""
    joined = "".join(text.split()) if isinstance(text, str) else ""
    if joined in addresses:
        return addresses[joined].to_bytes(4, "little")
    if not re.fullmatch("0x[0-9a-fA-F]+", joined):
        raise KplusError(f"the value of {name} is neither a symbol nor a string of 0x and digits")
    return int(joined, 16).to_bytes((len(joined) - 1) // 2, "little")


def _state(case: Mapping[str, Any], side: str, addresses: Mapping[str, int]) -> State:
    parts = _members(case.get(side, {}), side, "regs", "dmem")
    registers, memory = (
        {k: _value(k, text, addresses) for k, text in _members(parts.get(part, {}), part).items()}
        for part in ("regs", "dmem")
    )
    return State({name: int.from_bytes(data, "little") for name, data in registers.items()}, memory)


def _from_hjson(text: str, addresses: Mapping[str, int]) -> Testcase:
    try:
        case = _members(hjson.loads(text), "a test", "entrypoint", "input", "output")
    except (ValueError, IndexError, RecursionError) as error:
        raise KplusError(f"not Hjson: {error}") from None
    given, expected = (_state(case, side, addresses) for side in ("input", "output"))
    return Testcase(case.get("entrypoint") or None, given, expected)


def _from_lines(text: str) -> Testcase:
    expected = State()
    for number, line in enumerate(text.splitlines(), 1):
        statement = line.partition("#")[0].strip()
        if found := _EXPECTED_REGISTER.fullmatch(statement):
            expected.registers[found[1]] = int(found[2], 16 if "x" in found[2].lower() else 10)
        elif found := _EXPECTED_MEMORY.fullmatch(statement):
            expected.memory[found[1]] = bytes.fromhex(found[2])[::-1]
        elif statement:
            raise KplusError(f"line {number} is neither REGISTER = VALUE nor SYMBOL: DIGITS")
    return Testcase(expected=expected)


def read_testcase(path: Path, addresses: Mapping[str, int]) -> Testcase:
    """`addresses` are the program's symbols, which a test may use as values."""
    text = decode(read_whole(path))
    with concerning(path):
        is_lines = path.suffix.lower() in (".exp", ".dexp")
        return _from_lines(text) if is_lines else _from_hjson(text, addresses)
