"""The otbnsim of March 2021, from the PyPI wheel, with Earl Grey's memory, faults and timing."""

import functools
from typing import Any

from shared import mem_layout

from kplus.simulators.adapters.worker import Dmem, Recorder, serve
from kplus.simulators.machine import ErrBits, Run
from kplus.toolchain.memory import DMEM_BYTES, IMEM_BYTES

_TWO_CYCLES = {"LW", "BNLID", "BNSID", "BNMOVR", "JAL", "JALR", "BEQ", "BNE"}
_CSRS = {0x7C0, 0x7C1, 0x7C8, *range(0x7D0, 0x7D8)}
# The operands that name a WDR through a GPR.
_INDIRECT = {"BNLID": ("grd",), "BNSID": ("grs2",), "BNMOVR": ("grd", "grs")}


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


def _execute(insn: Any, kind: str, state: Any) -> None:
    """The wheel's instruction, except where Earl Grey's differs."""
    if kind in _INDIRECT:
        registers = {name: state.gprs.get_reg(getattr(insn, name)) for name in _INDIRECT[kind]}
        indices = {name: register.read_unsigned() for name, register in registers.items()}
        insn.execute(state)
        for name, index in indices.items():
            if index > 31:
                state.stop_at_end_of_cycle(ErrBits.ILLEGAL_INSN)
            elif getattr(insn, f"{name}_inc"):
                registers[name].write_unsigned(index + 1)  # The wheel wraps at 31.
    elif kind == "LOOPI" and insn.iterations == 0:
        state.stop_at_end_of_cycle(ErrBits.LOOP)
    elif (kind.startswith("CSRR") and insn.csr not in _CSRS) or (
        kind.startswith("BNWSR") and insn.wsr > 7
    ):
        state.stop_at_end_of_cycle(ErrBits.ILLEGAL_INSN)
    elif kind == "BNWSRR" and insn.wsr > 3:
        state.stop_at_end_of_cycle(ErrBits.KEY_INVALID)
    else:
        insn.execute(state)


@functools.lru_cache(maxsize=16)
def _decode(imem: bytes) -> Any:
    from sim.decode import decode_bytes

    return decode_bytes(0, imem)


def run(imem: bytes, dmem: Dmem, seed: int, limit: int) -> tuple[Run, Dmem]:
    from sim.state import OTBNState

    program = _decode(imem)
    state = OTBNState()
    state.dmem = _Memory(dmem)
    state.start(0)
    # ACC is WSR 3 on Earl Grey. Writes to the others are ignored, as the wheel's RND does.
    wsrs = {0: state.wsrs.MOD, 3: state.wsrs.ACC}
    state.wsrs._wsr_for_idx = lambda index: wsrs.get(index, state.wsrs.RND)
    recorder = Recorder(state, seed, limit)
    while state.pc < len(imem):
        insn = program[state.pc // 4]
        kind = type(insn).__name__
        recorder.begin(insn)
        state.pre_insn(insn.affects_control)
        _execute(insn, kind, state)
        state.post_insn()
        errors = int(state._err_bits)
        if not errors:
            recorder.costs.append(2 if kind in _TWO_CYCLES else 1)
        if state.pending_halt:
            # A load that faults for another reason never reaches the memory.
            others = errors & ~int(ErrBits.DMEM_INTG_VIOLATION)
            early = others & ~int(ErrBits.CALL_STACK | ErrBits.LOOP) or state.gprs.err_flag
            return recorder.finish(others if early else errors, state.pc), dmem
        state.commit(sim_stalled=False)
    return recorder.finish(ErrBits.IMEM_INTG_VIOLATION, state.pc), dmem


if __name__ == "__main__":
    # The simulator reads this when it is imported.
    mem_layout._LAYOUT = {"IMEM": (0x4000, IMEM_BYTES), "DMEM": (0x8000, DMEM_BYTES)}
    serve(run)
