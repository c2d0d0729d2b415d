"""OpenTitan's otbnsim as a Machine: the wheel's, adapted, or that of the user's checkout.

Both import as `sim` and `shared`, so each lives in a process of its own (simulators/adapters/).
"""

import atexit
import functools
import os
import pickle
import struct
import subprocess
import sys
from pathlib import Path

from kplus.gen.errors import KplusError
from kplus.simulators.machine import Machine, Run, Start
from kplus.toolchain.assembler import WHEEL_OTBN
from kplus.toolchain.memory import DMEM_BYTES
from kplus.toolchain.tools import ROOT, ToolError, opentitan_checkout


@functools.cache
def _worker(checkout: Path | None, _parent: int) -> subprocess.Popen[bytes]:
    otbn = checkout / "hw/ip/otbn" if checkout else WHEEL_OTBN
    path = [ROOT.parent, otbn / "dv/otbnsim", otbn / "util", otbn.parents[2] / "util"]
    worker = subprocess.Popen(
        [sys.executable, "-m", f"kplus.simulators.adapters.{'checkout' if checkout else 'wheel'}"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env={**os.environ, "PYTHONPATH": os.pathsep.join(map(str, path))},
    )
    atexit.register(worker.kill)
    return worker


class Otbnsim(Machine):
    """`seed` chooses the registers that the runs start from, and what RND and URND give."""

    def __init__(self, seed: int = 0, start: Start | None = None) -> None:
        super().__init__()
        self.checkout = opentitan_checkout()
        self._start = start or Start()
        # None: never written.
        self.dmem: list[int | None] = [0 if self._start.zeroed else None] * (DMEM_BYTES // 4)
        self._imem = b""
        self._seed = seed << 32

    def load_imem(self, imem: bytes) -> None:
        self._imem = imem

    def store(self, address: int, data: bytes) -> None:
        for i, (word,) in enumerate(struct.iter_unpack("<I", data), address // 4):
            self.dmem[i] = word

    def fetch(self, address: int, size: int) -> bytes:
        words = self.dmem[address // 4 : (address + size) // 4]
        if None in words:
            raise KplusError(f"DMEM {address + 4 * words.index(None)} was never written")
        return struct.pack(f"<{len(words)}I", *words)

    def execute(self) -> Run:
        worker = _worker(self.checkout, os.getpid())
        assert worker.stdin and worker.stdout
        request = self._imem, self.dmem, self._seed, self.limit, self._start
        self._seed += 1
        try:
            pickle.dump(request, worker.stdin)
            worker.stdin.flush()
            answer: tuple[Run, list[int | None]] = pickle.load(worker.stdout)
        except BaseException as error:
            # After an interrupt, the next run must not get this one's answer.
            worker.kill()
            _worker.cache_clear()
            if isinstance(error, EOFError | BrokenPipeError):
                raise ToolError(f"otbnsim from {self.checkout or 'the wheel'} stopped") from None
            raise
        run, self.dmem = answer
        return run
