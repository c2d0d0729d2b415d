"""The otbnsim of an OpenTitan checkout, unchanged: this only steps it and counts the steps."""

import functools
import struct
from typing import Any

from sim.decode import decode_words
from sim.standalonesim import StandaloneSim
from sim.state import FsmState

from kplus.simulators.adapters.worker import Dmem, Recorder, serve
from kplus.simulators.machine import Run
from kplus.toolchain.memory import IMEM_BYTES


@functools.lru_cache(maxsize=16)
def _decode(imem: bytes) -> Any:
    written = [(True, word) for (word,) in struct.iter_unpack("<I", imem)]
    return decode_words(0, written + [(False, 0)] * (IMEM_BYTES // 4 - len(written)))


def run(imem: bytes, dmem: Dmem, seed: int, limit: int) -> tuple[Run, Dmem]:
    sim = StandaloneSim()
    state = sim.state
    sim.load_program(_decode(imem))
    state.dmem.data = dmem
    sim.start(collect_stats=False)
    state.complete_init_sec_wipe()
    state.wsrs.URND.set_seed([1, 2, 3, 4])
    recorder = Recorder(state, seed, limit)
    while sim._next_insn is None:
        sim.step(verbose=False)

    def running() -> bool:
        return bool(state.get_fsm_state() == FsmState.EXEC)

    while True:
        pc = state.pc
        recorder.begin(sim._next_insn)
        # An instruction costs the steps until the next one has been fetched.
        sim.step(verbose=False)
        cost = 1
        while running() and (sim._execute_generator or sim._next_insn is None):
            sim.step(verbose=False)
            cost += 1
        if not state._err_bits:
            recorder.costs.append(cost)
        if not running():
            state.dmem.commit()
            return recorder.finish(state._err_bits, pc), state.dmem.data


if __name__ == "__main__":
    serve(run)
