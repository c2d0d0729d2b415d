"""Earl Grey's instructions and their costs, on top of those of the wheel's otbnsim."""

import enum
from typing import Any

from kplus.simulators.adapters.wheel_random import Rnd, Urnd
from kplus.simulators.adapters.worker import TEST_KEYS, Request
from kplus.simulators.machine import ErrBits

_TWO_CYCLES = {"LW", "BNLID", "BNSID", "BNMOVR", "JAL", "JALR", "BEQ", "BNE"}
_CSRS = {0x7C0, 0x7C1, 0x7C8, *range(0x7D0, 0x7D8)}
_RND_PREFETCH, _RND, _URND = 0x7D8, 0xFC0, 0xFC1
# The operands that name a WDR through a GPR.
_INDIRECT = {"BNLID": ("grd",), "BNSID": ("grs2",), "BNMOVR": ("grd", "grs")}


class _Wsr(enum.IntEnum):
    MOD = 0
    RND = 1
    URND = 2
    ACC = 3
    KEY_S0_L = 4
    KEY_S1_H = 7


class Core:
    """The wheel's instructions, except where Earl Grey's differ."""

    def __init__(self, state: Any, request: Request) -> None:
        self._state = state
        self._rnd, self._urnd = Rnd(request.seed, request.start.patterned_rnd), Urnd(request.seed)
        keys = TEST_KEYS if request.start.zeroed else ()
        self._key_words = [key >> shift & 2**256 - 1 for key in keys for shift in (0, 256)]
        # ACC is WSR 3 on Earl Grey. Writes to the others are ignored, as the wheel's RND does.
        wsrs = {_Wsr.MOD: state.wsrs.MOD, _Wsr.ACC: state.wsrs.ACC}
        state.wsrs._wsr_for_idx = lambda index: wsrs.get(index, state.wsrs.RND)

    def _move_indirectly(self, insn: Any, operands: tuple[str, ...]) -> None:
        registers = {name: self._state.gprs.get_reg(getattr(insn, name)) for name in operands}
        indices = {name: register.read_unsigned() for name, register in registers.items()}
        insn.execute(self._state)
        for name, index in indices.items():
            if index > 31:
                self._state.stop_at_end_of_cycle(ErrBits.ILLEGAL_INSN)
            elif getattr(insn, f"{name}_inc"):
                registers[name].write_unsigned(index + 1)  # The wheel wraps at 31.

    def _access_random_csr(self, insn: Any, kind: str, cycle: int) -> int:
        word, wait = 0, 0
        self._state.gprs.get_reg(insn.grs1).read_unsigned()  # It may pop the call stack.
        if insn.csr == _RND_PREFETCH:
            if kind == "CSRRW" or insn.grs1:
                self._rnd.prefetch(cycle)
        elif kind == "CSRRS" or insn.grd:
            word, wait = (self._rnd if insn.csr == _RND else self._urnd).read(cycle)
        self._state.gprs.get_reg(insn.grd).write_unsigned(word & 0xFFFFFFFF)
        return wait

    def _read_newer_wsr(self, insn: Any, cycle: int) -> int:
        word, wait = 0, 0
        if insn.wsr in (_Wsr.RND, _Wsr.URND):
            word, wait = (self._rnd if insn.wsr == _Wsr.RND else self._urnd).read(cycle)
        elif self._key_words:
            word = self._key_words[insn.wsr - _Wsr.KEY_S0_L]
        else:
            self._state.stop_at_end_of_cycle(ErrBits.KEY_INVALID)
        self._state.wdrs.get_reg(insn.wrd).write_unsigned(word)
        return wait

    def execute(self, insn: Any, cycle: int) -> int:
        """Returns its cost, for an instruction that starts in this cycle."""
        kind, state = type(insn).__name__, self._state
        if kind in _INDIRECT:
            self._move_indirectly(insn, _INDIRECT[kind])
        elif kind == "LOOPI" and insn.iterations == 0:
            state.stop_at_end_of_cycle(ErrBits.LOOP)
        elif kind.startswith("CSRR") and insn.csr in (_RND_PREFETCH, _RND, _URND):
            return 1 + self._access_random_csr(insn, kind, cycle)
        elif (kind.startswith("CSRR") and insn.csr not in _CSRS) or (
            kind.startswith("BNWSR") and insn.wsr > _Wsr.KEY_S1_H
        ):
            state.stop_at_end_of_cycle(ErrBits.ILLEGAL_INSN)
        elif kind == "BNWSRR" and insn.wsr not in (_Wsr.MOD, _Wsr.ACC):
            return 1 + self._read_newer_wsr(insn, cycle)
        else:
            insn.execute(state)
        return 2 if kind in _TWO_CYCLES else 1
