"""What the two otbnsim adapters share: the start, randomness, tracing, and the parent's pipe."""

import collections
import contextlib
import pickle
import random
import signal
import sys
from array import array
from collections.abc import Callable
from typing import Any, NamedTuple

from kplus.simulators.machine import GPRS, KEPT_CHANGES, REGISTER_BITS, WDRS, Registers, Run, Start

Dmem = list[int | None]

# The two sideloaded keys that upstream's own simulation provides. Each has 384 bits.
TEST_KEYS = tuple(int(word * 12, 16) for word in ("deadbeef", "baadf00d"))
# The words that it offers RND in turn, one a cycle, and its seed for URND. Some of upstream's tests
# expect the values that follow from these.
TEST_RND = tuple(int(half * 4, 16) for half in ("aaaaaaaa99999999", "ccccccccbbbbbbbb"))
_TEST_URND_SEED = 0x84DDFADAF7E1134D, 0x70AA1C59DE6197FF, 0x25A4FE335D095F1E, 0x2CBA89ACBE4A07E9
_MEMORY_ACCESSES = {"LW", "SW", "BNLID", "BNSID"}


class Request(NamedTuple):
    imem: bytes
    dmem: Dmem
    seed: int
    limit: int
    start: Start


def rnd_words(seed: int) -> Callable[[], int]:
    """What RND gives: the next 256 bits at each read, whichever adapter asks."""
    rng = random.Random(f"RND {seed}")
    return lambda: rng.getrandbits(256)


def urnd_seed(seed: int) -> list[int]:
    """The four 64-bit words that URND's generator starts from, the least significant first."""
    rng = random.Random(f"URND {seed}")
    return [rng.getrandbits(64) for _ in range(4)] if seed else list(_TEST_URND_SEED)


class Recorder:
    """Gives an otbnsim state its first registers, then notes what a run does to it."""

    def __init__(self, state: Any, request: Request) -> None:
        self._state, self._request = state, request
        self.cycles = 0
        self._pcs, self._costs, self._addresses = array("H"), array("B"), array("I")
        self._changes: collections.deque[Registers] = collections.deque(maxlen=KEPT_CHANGES)
        self._registers = {
            **{name: state.gprs.get_reg(int(name[1:])) for name in GPRS},
            **{name: state.wdrs.get_reg(int(name[1:])) for name in WDRS},
            "acc": state.wsrs.ACC,
            "mod": state.wsrs.MOD,
            "flags": state.csrs.flags,
        }
        rng, start = random.Random(request.seed), request.start
        for name, register in self._registers.items():
            noise = rng.getrandbits(REGISTER_BITS[name])
            register.write_unsigned(start.registers.get(name, 0 if start.zeroed else noise))
        for part in (state.gprs, state.wdrs, state.wsrs, state.csrs.flags):
            part.commit()
        self._first = self._last = self._values()

    def _values(self) -> dict[str, int]:
        return {name: register.read_unsigned() for name, register in self._registers.items()}

    @property
    def is_at_limit(self) -> bool:
        return self.cycles >= self._request.limit

    def begin(self, insn: Any) -> None:
        """Call before each instruction."""
        if type(insn).__name__ in _MEMORY_ACCESSES:
            base = self._state.gprs.get_reg(insn.grs1).read_unsigned(backdoor=True)
            self._addresses.append((base + insn.offset) & 0xFFFFFFFF)

    def retire(self, pc: int, cost: int) -> None:
        """Call after each instruction that does not fault."""
        self._pcs.append(pc)
        self._costs.append(cost)
        self.cycles += cost
        if self._request.start.keeps_changes:
            before, self._last = self._last, self._values()
            self._changes.append({k: v for k, v in self._last.items() if v != before[k]})

    def finish(self, err_bits: int, stop_pc: int, runaway: bool = False) -> Run:
        return Run(
            cycles=self.cycles,
            instructions=len(self._costs),
            err_bits=int(err_bits),
            stop_pc=stop_pc,
            runaway=runaway,
            pcs=self._pcs,
            costs=self._costs,
            addresses=self._addresses,
            first_registers=self._first,
            registers=self._values(),
            changes=list(self._changes),
        )


def serve(execute: Callable[[Request], tuple[Run, Dmem]]) -> None:
    """Answers requests until the parent closes the pipe."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    with contextlib.suppress(EOFError, BrokenPipeError):
        while True:
            pickle.dump(execute(Request(*pickle.load(sys.stdin.buffer))), sys.stdout.buffer)
            sys.stdout.buffer.flush()
