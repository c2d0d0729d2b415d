"""A user's own OTBN code: built from anywhere, run on otbnsim, and checked for constant time."""

import struct
import sys
import tempfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from kplus.api import arguments
from kplus.api.arguments import Integers, PathName
from kplus.api.simulation import Fault, Simulation, address_of
from kplus.gen import registry
from kplus.gen.errors import KplusError
from kplus.simulators.machine import GPRS, REGISTER_BITS, WDRS, ErrBits, Run, Start, Stopped
from kplus.simulators.otbnsim import Otbnsim
from kplus.toolchain.encoding import RET
from kplus.toolchain.images import expansion_of, link_image, read_image
from kplus.toolchain.memory import DMEM_BYTES
from kplus.toolchain.sources import read_source
from kplus.toolchain.taint import Scope, only_path

MOST_SOURCES = 64
DEFAULT_LIMIT = 10_000_000  # Cycles.
HIGHEST_LIMIT = 1_000_000_000


def _unsigned(name: str, value: object, bits: int) -> int:
    """A negative integer stands for its two's complement."""
    number = arguments.integer(name, value)
    if not -(2 ** (bits - 1)) <= number < 1 << bits:
        raise KplusError(f"{name} does not fit {bits} bits")
    return number % (1 << bits)


def _register(name: str, value: object) -> int:
    if name not in GPRS + WDRS:
        raise KplusError(
            f"there is no register {name!r:.40} to set; there are x2 to x31, w0 to w31"
        )
    return _unsigned(name, value, REGISTER_BITS[name])


def _limit(value: object) -> int:
    if not 0 < (limit := arguments.integer("limit", value)) <= HIGHEST_LIMIT:
        raise KplusError(f"the limit must be from 1 to {HIGHEST_LIMIT:,} cycles")
    return limit


class Program:
    """Assembles each source alone, and links them in order.

    A template starts with the ring and the shape of the image that `like` names.
    """

    def __init__(self, *sources: PathName, like: str | None = None) -> None:
        entry = "" if like is None else arguments.choice("like", like, registry.names())
        names = arguments.items("sources", sources, "files", 1, MOST_SOURCES)
        paths = [arguments.path("a source", name) for name in names]
        expansions = [expansion_of(read_source(path, str(path)), entry) for path in paths]
        # Nothing of a user's code, which may hold keys, stays on the disk.
        with tempfile.TemporaryDirectory() as scratch:
            link_image(Path(scratch, "program.elf"), expansions)
            self._image = read_image(Path(scratch, "program.elf"))
        self.symbols = dict(self._image.symbols)
        self.labels = dict(self._image.labels)
        self.modes = list(self._image.modes)
        self.imem_bytes, self.dmem_bytes = len(self._image.imem), self._image.dmem_bytes

    def check_read(self, symbol: str, words: int) -> None:
        """Refuses now what `Simulation.read` would refuse for its place."""
        address_of(self._image, symbol, words)

    def _span(self, symbol: str) -> range:
        """The addresses of the words from a symbol up to the next one."""
        start = address_of(self._image, symbol)
        end = min((at for at in self.symbols.values() if at > start), default=DMEM_BYTES)
        return range(start, end, 4)

    def _words(self, inputs: Mapping[str, Any], spill: bool) -> dict[int, int]:
        """By address."""
        words: dict[int, int] = {}
        for symbol, values in inputs.items():
            given = arguments.items(f"the input {symbol}", values, "32-bit words", 1, sys.maxsize)
            start, room = address_of(self._image, symbol, len(given)), len(self._span(symbol))
            if len(given) > room and not spill:
                raise KplusError(
                    f"{symbol} has room for {room:,} words, and is given {len(given):,}; "
                    "if they are meant to run on into the next symbol, add --spill"
                )
            for i, value in enumerate(given):
                if start + 4 * i in words:
                    raise KplusError(f"the input {symbol} overlaps another")
                words[start + 4 * i] = _unsigned(f"{symbol}[{i}]", value, 32)
        return words

    def _assembled(self, symbol: str) -> dict[int, int]:
        """A table's words, by address."""
        data = self._image.data
        words = {
            at: struct.unpack_from("<I", data, at)[0] for at in self._span(symbol) if at < len(data)
        }
        if not words:
            raise KplusError(f"{symbol} is not in .data, so it needs a value to be public")
        return words

    def _mode(self, mode: str) -> str:
        if not self.modes:
            raise KplusError("the program has no modes")
        return arguments.choice("mode", mode, self.modes)

    def _routine(self, start: str | None) -> int | None:
        if start is None:
            return None
        if not isinstance(start, str) or self.labels.get(start, self.imem_bytes) >= self.imem_bytes:
            raise KplusError(f"IMEM has no instruction with the label {start!r:.60}")
        return self.labels[start]

    def _returned(self, run: Run) -> bool:
        """Whether a routine that nothing called has stopped at its own `ret`."""
        last = self._image.imem[run.stop_pc : run.stop_pc + 4]
        return run.err_bits == ErrBits.CALL_STACK and int.from_bytes(last, "little") == RET

    def run(
        self,
        inputs: Mapping[str, Integers] | None = None,
        *,
        registers: Mapping[str, int] | None = None,
        mode: str | None = None,
        start: str | None = None,
        zeroed: bool = False,
        seed: int = 0,
        limit: int = DEFAULT_LIMIT,
        trace: bool = False,
        spill: bool = False,
        patterned_rnd: bool = False,
    ) -> Simulation:
        """One run from a fresh OTBN, with 32-bit words at some symbols. A fault raises Fault.

        `start` names a routine, which then runs alone until its `ret`. With `spill`, an input
        may run on into the next symbols. With `patterned_rnd`, RND gives the two fixed words that
        some of OpenTitan's tests expect.
        """
        given, routine = arguments.mapping("inputs", inputs), self._routine(start)
        if mode is not None:
            given["mode"] = [self._image.modes[self._mode(mode)]]
        beginning = Start(
            zeroed=arguments.flag("zeroed", zeroed),
            registers={
                k: _register(k, v) for k, v in arguments.mapping("registers", registers).items()
            },
            pc=routine or 0,
            keeps_changes=arguments.flag("trace", trace),
            patterned_rnd=arguments.flag("patterned_rnd", patterned_rnd),
        )
        machine = Otbnsim(_unsigned("seed", seed, 64), beginning)
        machine.limit = _limit(limit)
        machine.hold(self._image)
        for address, word in self._words(given, arguments.flag("spill", spill)).items():
            machine.store(address, struct.pack("<I", word))
        try:
            machine.run()
        except Stopped as stop:
            if routine is None or not self._returned(stop.run):
                raise Fault(str(stop), Simulation(machine)) from None
        return Simulation(machine)

    def check_constant_time(
        self,
        public: Mapping[str, Integers | int | None] | None = None,
        *,
        mode: str | None = None,
        start: str | None = None,
        limit: int = DEFAULT_LIMIT,
    ) -> None:
        """Proves that no secret steers a branch, a loop or an address, or raises Leak.

        All is secret but the mode and `public`, which has words for a symbol, None for a table
        as it was assembled, or an integer for a GPR. By default every mode is checked.
        """
        dmem, gprs = dict[int, int](), dict[int, int]()
        for name, value in arguments.mapping("public", public).items():
            if name in self.symbols or name not in GPRS + WDRS:
                dmem |= (
                    self._assembled(name)
                    if value is None
                    else self._words({name: value}, spill=True)
                )
            elif name in GPRS and value is not None:
                gprs[int(name[1:])] = _register(name, value)
            else:
                raise KplusError(f"{name} cannot be public: only a GPR with a value can")
        scope = Scope(dmem, gprs, self._routine(start), _limit(limit))
        if self.modes:
            address_of(self._image, "mode")
        for each in self._image.each_mode if mode is None else [self._mode(mode)]:
            only_path(self._image, each, scope)
