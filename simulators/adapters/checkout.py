"""The otbnsim of an OpenTitan checkout, unchanged: this steps it, counts, and gives randomness."""

import functools
import itertools
import struct
from typing import Any

from sim.decode import decode_words
from sim.standalonesim import StandaloneSim
from sim.state import FsmState

from kplus.simulators.adapters.worker import (
    TEST_KEYS,
    TEST_RND,
    Dmem,
    Recorder,
    Request,
    rnd_words,
    serve,
    urnd_seed,
)
from kplus.simulators.machine import Run
from kplus.toolchain.memory import IMEM_BYTES


@functools.lru_cache(maxsize=16)
def _decode(imem: bytes) -> Any:
    written = [(True, word) for (word,) in struct.iter_unpack("<I", imem)]
    return decode_words(0, written + [(False, 0)] * (IMEM_BYTES // 4 - len(written)))


def run(request: Request) -> tuple[Run, Dmem]:
    sim = StandaloneSim()
    state = sim.state
    sim.load_program(_decode(request.imem))
    state.dmem.data = request.dmem
    if request.start.zeroed:
        state.wsrs.set_sideload_keys(*TEST_KEYS)
    sim.start(collect_stats=False)
    state.pc = request.start.pc
    state.complete_init_sec_wipe()
    state.wsrs.URND.set_seed(urnd_seed(request.seed))
    use_up_rnd, next_rnd = state.wsrs.RND.read_unsigned, rnd_words(request.seed)
    recorder = Recorder(state, request)

    def read_rnd() -> int:
        """The word is drawn only now, so that it does not depend on how many were fetched."""
        use_up_rnd()
        return next_rnd()

    offered = itertools.cycle(TEST_RND)
    if not request.start.patterned_rnd:
        state.wsrs.RND.read_unsigned = read_rnd

    def step() -> None:
        if state.ext_regs.read("RND_REQ", True):
            state.wsrs.RND.set_unsigned(next(offered), False, False)
        sim.step(verbose=False)

    def running() -> bool:
        return bool(state.get_fsm_state() == FsmState.EXEC)

    while sim._next_insn is None:
        step()
    pc = state.pc
    while running() and not recorder.is_at_limit:
        pc = state.pc
        recorder.begin(sim._next_insn)
        # An instruction costs the steps until the next one has been fetched.
        step()
        cost = 1
        while running() and (sim._execute_generator or sim._next_insn is None):
            step()
            cost += 1
        if not state._err_bits:
            recorder.retire(pc, cost)
    state.dmem.commit()
    stop_pc = state.pc if running() else pc
    return recorder.finish(state._err_bits, stop_pc, running()), state.dmem.data


if __name__ == "__main__":
    serve(run)
