"""The modes of an ML-KEM image as functions on the standard's values, with the host's layouts."""

from dataclasses import dataclass

import numpy as np

from kplus.api.fields import Array, packed
from kplus.api.fips203 import N, byte_decode
from kplus.gen.mlkem.levels import ERROR_ETA, KEY_BITS, Level
from kplus.gen.mlkem.plan import BLOCK_BYTES, BLOCKS, NARROW_BYTES, plan_of
from kplus.simulators.machine import Machine
from kplus.toolchain.artefacts import build_image

_SEGMENT_IN_LANE = [0, 4, 1, 5, 2, 6, 3, 7]


def _to_lanes(values: Array, d: int) -> bytes:
    """Polynomials in order and packed: word i has part i of each segment's stream."""
    streams = np.frombuffer(packed(values, d), "<u4").reshape(-1, 8, d)
    return streams[:, _SEGMENT_IN_LANE].transpose(0, 2, 1).tobytes()


def _from_lanes(data: bytes, d: int) -> Array:
    streams = np.frombuffer(data, "<u4").reshape(d, 8).T
    return np.asarray(byte_decode(streams[np.argsort(_SEGMENT_IN_LANE)].tobytes(), d)[0])


def _to_row(row: Array, bits: int) -> bytes:
    """Each step has a word of every term. With 12 bits, every fourth step is a gap."""
    streams = np.frombuffer(packed(row, bits), "<u8").reshape(len(row), 4, 4, -1)
    steps = np.pad(streams, [(0, 0)] * 3 + [(0, 4 - streams.shape[-1])])
    return steps.transpose(2, 3, 0, 1).tobytes()


def _from_key(data: bytes) -> Array:
    streams = np.frombuffer(data, "<u8").reshape(-1, KEY_BITS, 4).transpose(0, 2, 1)
    return byte_decode(streams.tobytes(), KEY_BITS)


def _narrow_order() -> Array:
    """The coefficient in each 16-bit lane of a narrow polynomial."""
    return np.arange(N).reshape(4, 16, 2, 2).transpose(1, 0, 3, 2).reshape(N)


@dataclass(frozen=True)
class Runs:
    """Noise is the PRF's output in fields, and keys and ciphertexts are decoded, not reduced."""

    machine: Machine
    level: Level

    def __post_init__(self) -> None:
        self.machine.hold(build_image(self.level.name))

    def _put_narrow(self, symbol: str, polys: Array) -> None:
        data = polys[..., _narrow_order()].astype("<u2").tobytes()
        self.machine.store(self.machine.image.symbols[symbol], data)

    def _narrow(self, symbol: str, count: int) -> Array:
        data = self.machine.fetch(self.machine.image.symbols[symbol], count * NARROW_BYTES)
        return byte_decode(data, 16)[:, np.argsort(_narrow_order())]

    def _read_key(self, count: int) -> Array:
        return _from_key(self.machine.read("poly", count * N * KEY_BITS // 8))

    def _send_row(self, row: bytes, head: int, head_mode: str, block_bytes: int) -> None:
        """Runs the head, if there is one. Each of its blocks leaves so many bytes in poly."""
        split = len(row) * head // BLOCKS
        if head:
            self.machine.write("poly", row[:split])
            self.machine.run(head_mode)
        self.machine.write("poly", row[split:], head * block_bytes)

    def _finish_row(self, mode: str, row: Array, vector: Array, side: bytes, d: int) -> Array:
        bits, head_mode = (16, "u_head") if mode == "u" else (KEY_BITS, "packed_head")
        self._put_narrow("vector", vector)
        self._send_row(_to_row(row, bits), plan_of(self.level).row_head, head_mode, BLOCK_BYTES)
        self.machine.write("side", side)
        self.machine.run(mode)
        return _from_lanes(self.machine.read("poly", N * d // 8), d)

    def _transform(self, mode: str, values: Array, d: int) -> Array:
        self.machine.write("inputs", _to_lanes(values, d))
        self.machine.run(mode)
        return self._narrow("spare" if mode == "error" else "vector", len(values))

    def secrets(self, noise: Array) -> Array:
        """The vector, and then the same from its encoding."""
        vector = self._transform("secrets", noise, 2 * self.level.eta)
        return np.concatenate([vector, self._read_key(self.level.k)])

    def error(self, noise: Array) -> Array:
        return self._transform("error", noise, 2 * self.level.eta)

    def key(self, row: Array, vector: Array, error: Array) -> Array:
        self._put_narrow("vector", vector)
        self._put_narrow("spare", error)
        self._send_row(_to_row(row, 16), plan_of(self.level).key_head, "key_head", 0)
        self.machine.run("key")
        return self._read_key(1)

    def randomness(self, noise: Array) -> Array:
        return self._transform("randomness", noise, 2 * self.level.eta)

    def u(self, row: Array, vector: Array, noise: Array) -> Array:
        side = _to_lanes(noise, 2 * ERROR_ETA)
        return self._finish_row("u", row, vector, side, self.level.du)

    def v(self, row: Array, vector: Array, noise: Array, message: Array) -> Array:
        side = _to_lanes(noise, 2 * ERROR_ETA) + _to_lanes(message, 1)
        return self._finish_row("v", row, vector, side, self.level.dv)

    def ciphertext(self, u: Array) -> Array:
        return self._transform("ciphertext", u, self.level.du)

    def message(self, row: Array, vector: Array, v: Array) -> Array:
        return self._finish_row("message", row, vector, _to_lanes(v, self.level.dv), 1)
