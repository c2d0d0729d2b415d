"""What the two otbnsim adapters share: random registers, tracing, and the pipe to the parent."""

import contextlib
import pickle
import random
import signal
import sys
from collections.abc import Callable
from typing import Any

from kplus.gen.errors import KplusError
from kplus.simulators.machine import Run, Runaway

Dmem = list[int | None]

_MEMORY_ACCESSES = {"LW", "SW", "BNLID", "BNSID"}
_RANDOM_CSRS = (0x7D8, 0xFC0, 0xFC1)
_RANDOM_WSRS = (1, 2)


class Recorder:
    """Fills an otbnsim state's registers with noise, then notes what a run does to it."""

    def __init__(self, state: Any, seed: int, limit: int) -> None:
        self.state = state
        self.limit = limit
        self.pcs: list[int] = []
        self.costs: list[int] = []
        self.addresses: list[int] = []
        rng = random.Random(seed)
        for i in range(2, 32):
            state.gprs.get_reg(i).write_unsigned(rng.getrandbits(32))
        for wide in (*map(state.wdrs.get_reg, range(32)), state.wsrs.ACC, state.wsrs.MOD):
            wide.write_unsigned(rng.getrandbits(256))
        state.csrs.flags.write_unsigned(rng.getrandbits(8))
        for part in (state.gprs, state.wdrs, state.wsrs, state.csrs.flags):
            part.commit()

    def begin(self, insn: Any) -> None:
        """Call before each instruction, and append its cost once it has retired."""
        if len(self.pcs) >= self.limit:
            raise Runaway(f"OTBN was still running after {self.limit:,} instructions")
        self.pcs.append(self.state.pc)
        kind = type(insn).__name__
        if kind in _MEMORY_ACCESSES:
            base = self.state.gprs.get_reg(insn.grs1).read_unsigned(backdoor=True)
            self.addresses.append((base + insn.offset) & 0xFFFFFFFF)
        elif (kind == "BNWSRR" and insn.wsr in _RANDOM_WSRS) or (
            kind.startswith("CSRR") and insn.csr in _RANDOM_CSRS
        ):
            raise KplusError(f"IMEM {self.state.pc:#x}: RND and URND are not modelled")

    def finish(self, err_bits: int, stop_pc: int) -> Run:
        return Run(
            cycles=sum(self.costs),
            instructions=len(self.costs),
            err_bits=int(err_bits),
            stop_pc=stop_pc,
            pcs=self.pcs[: len(self.costs)],
            costs=self.costs,
            addresses=self.addresses,
        )


def serve(execute: Callable[[bytes, Dmem, int, int], tuple[Run, Dmem]]) -> None:
    """Answers requests until the parent closes the pipe."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    with contextlib.suppress(EOFError, BrokenPipeError):
        while True:
            request = pickle.load(sys.stdin.buffer)
            try:
                pickle.dump(execute(*request), sys.stdout.buffer)
            except KplusError as error:
                pickle.dump(error, sys.stdout.buffer)
            sys.stdout.buffer.flush()
