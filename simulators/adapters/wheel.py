"""The otbnsim of March 2021, from the PyPI wheel, with Earl Grey's memory, faults and timing."""

import functools
from typing import Any

from shared import mem_layout

from kplus.simulators.adapters.wheel_core import Core
from kplus.simulators.adapters.worker import Dmem, Recorder, Request, serve
from kplus.simulators.machine import ErrBits, Run
from kplus.toolchain.memory import DMEM_BYTES, IMEM_BYTES


class _Memory:
    """Replaces the wheel's DMEM with one that knows which words were written."""

    def __init__(self, words: Dmem) -> None:
        self.words = words
        self._errors = 0
        self._pending: dict[int, int] = {}

    def _span(self, address: int, size: int) -> range:
        if address % size or address >= DMEM_BYTES:
            self._errors |= ErrBits.BAD_DATA_ADDR
            return range(0)
        return range(address // 4, (address + size) // 4)

    def _load(self, address: int, size: int) -> int:
        value = 0
        for i in reversed(self._span(address, size)):
            word = self.words[i]
            if word is None:
                self._errors |= ErrBits.DMEM_INTG_VIOLATION
            value = value << 32 | (word or 0)
        return value

    def _store(self, address: int, value: int, size: int) -> None:
        span = enumerate(self._span(address, size))
        self._pending = {at: value >> 32 * i & 0xFFFFFFFF for i, at in span}

    load_u32 = functools.partialmethod(_load, size=4)
    load_u256 = functools.partialmethod(_load, size=32)
    store_u32 = functools.partialmethod(_store, size=4)
    store_u256 = functools.partialmethod(_store, size=32)

    def err_bits(self) -> int:
        return self._errors

    def commit(self, _stalled: bool) -> None:
        while self._pending:
            at, word = self._pending.popitem()
            self.words[at] = word

    def abort(self) -> None:
        self._pending = {}


@functools.lru_cache(maxsize=16)
def _decode(imem: bytes) -> Any:
    from sim.decode import decode_bytes

    return decode_bytes(0, imem)


def run(request: Request) -> tuple[Run, Dmem]:
    from sim.state import OTBNState

    program, dmem = _decode(request.imem), request.dmem
    state = OTBNState()
    state.dmem = _Memory(dmem)
    state.start(request.start.pc)
    core, recorder = Core(state, request), Recorder(state, request)
    while (pc := state.pc) < len(request.imem):
        if recorder.is_at_limit:
            return recorder.finish(0, pc, runaway=True), dmem
        insn = program[pc // 4]
        recorder.begin(insn)
        state.pre_insn(insn.affects_control)
        cost = core.execute(insn, recorder.cycles)
        state.post_insn()
        errors = int(state._err_bits)
        if errors:
            # A load that faults for another reason never reaches the memory.
            others = errors & ~int(ErrBits.DMEM_INTG_VIOLATION)
            early = others & ~int(ErrBits.CALL_STACK | ErrBits.LOOP) or state.gprs.err_flag
            return recorder.finish(others if early else errors, pc), dmem
        if state.pending_halt:
            recorder.retire(pc, cost)
            return recorder.finish(0, pc), dmem
        state.commit(sim_stalled=False)
        recorder.retire(pc, cost)
    return recorder.finish(ErrBits.IMEM_INTG_VIOLATION, state.pc), dmem


if __name__ == "__main__":
    # The simulator reads this when it is imported.
    mem_layout._LAYOUT = {"IMEM": (0x4000, IMEM_BYTES), "DMEM": (0x8000, DMEM_BYTES)}
    serve(run)
