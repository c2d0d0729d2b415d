"""The native model of OTBN (simulators/devices/otbn_core.cc) as a Machine, for long runs."""

import ctypes
import functools

from kplus.gen.errors import KplusError
from kplus.simulators.artefacts import model_library
from kplus.simulators.machine import Machine, Run
from kplus.toolchain.memory import DMEM_BYTES, IMEM_BYTES


class OtbnMemory(ctypes.Structure):
    _fields_ = (
        ("imem", ctypes.c_uint8 * IMEM_BYTES),
        ("dmem", ctypes.c_uint8 * DMEM_BYTES),
        ("imem_valid", ctypes.c_uint8 * (IMEM_BYTES // 4)),
        ("dmem_valid", ctypes.c_uint8 * (DMEM_BYTES // 4)),
    )

    def put(self, memory: str, address: int, data: bytes) -> None:
        """Writes whole words to "imem" or "dmem", which makes them valid."""
        memoryview(getattr(self, memory)).cast("B")[address : address + len(data)] = data
        valid = ctypes.byref(getattr(self, f"{memory}_valid"), address // 4)
        ctypes.memset(valid, 1, len(data) // 4)


class OtbnRun(ctypes.Structure):
    _fields_ = tuple(
        (name, ctypes.c_uint32)
        for name in ("cycles", "instructions", "err_bits", "stop_pc", "runaway")
    )


@functools.cache
def _library() -> ctypes.CDLL:
    library = ctypes.CDLL(str(model_library()))
    pointers = ctypes.POINTER(OtbnMemory), ctypes.POINTER(OtbnRun)
    library.otbn_execute.argtypes = (pointers[0], ctypes.c_uint64, ctypes.c_uint32, pointers[1])
    return library


class Model(Machine):
    """`seed` chooses the registers that the runs start from. Runs carry no trace."""

    def __init__(self, seed: int = 0) -> None:
        super().__init__()
        self.memory = OtbnMemory()
        self._seed = seed << 32

    def load_imem(self, imem: bytes) -> None:
        ctypes.memset(self.memory.imem_valid, 0, IMEM_BYTES // 4)
        self.memory.put("imem", 0, imem)

    def store(self, address: int, data: bytes) -> None:
        self.memory.put("dmem", address, data)

    def fetch(self, address: int, size: int) -> bytes:
        unwritten = bytes(self.memory.dmem_valid).find(0, address // 4, (address + size) // 4)
        if unwritten >= 0:
            raise KplusError(f"DMEM {4 * unwritten} was never written")
        return bytes(self.memory.dmem)[address : address + size]

    def execute(self) -> Run:
        self._seed += 1
        run = OtbnRun()
        _library().otbn_execute(self.memory, self._seed, self.limit, run)
        if run.runaway and run.cycles < self.limit:
            raise KplusError("the native model has no RND or URND; run the program on otbnsim")
        return Run(run.cycles, run.instructions, run.err_bits, run.stop_pc, bool(run.runaway))
