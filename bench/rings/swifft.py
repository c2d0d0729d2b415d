"""SWIFFT's sum by tables on Ibex alone, with bench/firmware/rings/swifft.c."""

import numpy as np

from kplus.api.protocol import unpack
from kplus.api.schoolbook import confirm, schoolbook_sum
from kplus.bench.figure import Figure
from kplus.bench.rings.rival import as_words, loaded, timed
from kplus.gen.ring import Poly, Ring

_SIDE = 8
_LOWER_BIAS = 2**15


class Tables:
    """It takes the size of each coefficient of b, which makes them bits."""

    summary = "tables, keys and sum in the NTT domain"

    def measure(self, ring: Ring, a: list[Poly], b: list[Poly]) -> Figure:
        n, q, bits = ring.n, ring.q, np.abs(b)
        root = next(w for w in range(q) if pow(w, _SIDE, q) == 2)
        # Coefficient k's part of value i.
        powers = np.array([[pow(root, (2 * i + 1) * k, q) for i in range(n)] for k in range(n)])

        def signed(values: np.typing.NDArray[np.int64]) -> np.typing.NDArray[np.int64]:
            return (values + q // 2) % q - q // 2

        byte_bits = np.arange(256)[:, None] >> np.arange(_SIDE) & 1
        # By byte, its place and the value; then by pair of values, byte and place.
        parts = signed(np.einsum("bj,jki->bki", byte_bits, powers[:, :_SIDE].reshape(8, 8, 8)))
        table = (parts[..., ::2] + (parts[..., 1::2] << 16)).transpose(2, 0, 1)
        table[..., 0] += _LOWER_BIAS
        # By pair, term, r and lane.
        keys = signed(np.array(a) @ powers).reshape(-1, _SIDE, _SIDE // 2, 2).transpose(2, 0, 1, 3)
        starts = 2**30 // q * q - keys.sum(axis=1) * [_LOWER_BIAS, 0]
        inputs = (bits.reshape(-1, _SIDE, _SIDE) << np.arange(_SIDE)[:, None]).sum(axis=1)

        with loaded("swifft.c", {"Q": q}) as ibex:
            constants = [int(x) for part in (table, keys, starts) for x in part.ravel()]
            out, tables = ibex.allocate(4 * n), ibex.allocate(as_words(constants))
            (cycles,) = timed(ibex, ("swifft_sum", out, tables, inputs.astype("u1").tobytes()))
            values = np.reshape(unpack(ibex.read(out)), (-1, _SIDE, 2)).transpose(1, 0, 2)
        expected = np.array(schoolbook_sum(ring, a, bits.tolist())) @ powers % q
        confirm(values.ravel().tolist() == expected.tolist(), self.summary)
        return Figure(cycles)
