"""Which methods on Ibex each preset is measured beside. Their settings are the fastest found."""

from typing import NamedTuple

from kplus.bench.rings.ntt import BIG_PRIME, Ntt
from kplus.bench.rings.rival import Method
from kplus.bench.rings.rotations import Rotations
from kplus.bench.rings.swifft import Tables
from kplus.gen.rings.description import Bounds


class Rival(NamedTuple):
    method: Method
    suffix: str = ""  # Of its row's name, after _ibex. A preset's fastest has none.
    b: Bounds | None = None  # If it takes only a narrower b than the preset does.


_PLANTARD_512 = Rival(Ntt("Plantard", (3, 3, 3)))
_PLANTARD_1024 = Rival(Ntt("Plantard", (3, 3, 4)))
_BIG_1536 = Ntt("Barrett", (3, 3, 3), degree=3, prime=BIG_PRIME)
_CHALLENGE = Bounds(1, total=32)

RIVALS = {
    "mlkem": [Rival(Ntt("Plantard", (3, 3), degree=4))],
    "saber": [Rival(Ntt("Barrett", (3, 2, 2), degree=2, prime=BIG_PRIME))],
    "falcon512": [_PLANTARD_512],
    "falcon1024": [_PLANTARD_1024],
    "ntruhps509": [Rival(Ntt("Barrett", (3, 3, 3), degree=2, prime=BIG_PRIME))],
    # Two full operands would need a second prime.
    "ntruhps677": [Rival(_BIG_1536, b=Bounds(1))],
    "ntruhps821": [Rival(Ntt("Barrett", (3, 3, 3), degree=4, prime=BIG_PRIME))],
    "ntruhrss701": [Rival(_BIG_1536)],
    "sntrup761": [Rival(_BIG_1536)],
    "newhope512": [_PLANTARD_512, Rival(Ntt("K-RED", (3, 3, 3)), "_k_red")],
    "newhope1024": [_PLANTARD_1024, Rival(Ntt("K-RED", (3, 4, 3)), "_k_red")],
    "swifft": [Rival(Ntt("Plantard", (3, 3)))],
    "swifft_sum32": [Rival(Tables())],
    "ees401ep1": [Rival(Rotations(2, window=2)), Rival(Rotations(2), "_sparse")],
    "ees659ep1": [Rival(Rotations(2, by_classes=True)), Rival(Rotations(2, window=1), "_window")],
    "ees1087ep1": [
        Rival(Rotations(2, window=1, registers=18)),
        Rival(Rotations(2), "_sparse"),
    ],
    "ees1499ep1": [
        Rival(Rotations(2, window=2, registers=18)),
        Rival(Rotations(2, registers=18), "_sparse"),
    ],
    "glp512": [
        Rival(Ntt("Barrett", (3, 3, 2), degree=2)),
        Rival(Rotations(1, registers=20), "_sparse", _CHALLENGE),
        Rival(Rotations(1, window=1, registers=20), "_window", _CHALLENGE),
    ],
    "glp512_cs": [
        Rival(Rotations(4)),
        Rival(Rotations(4, window=1, registers=20), "_window"),
    ],
    "glp1024": [Rival(Ntt("Barrett", (3, 3, 3), degree=2))],
    "rlwe256": [Rival(Ntt("Plantard", (4, 3), degree=2))],
    "rlwe512": [_PLANTARD_512],
    "rlwe1024": [_PLANTARD_1024],
    "rlwe2048": [Rival(Ntt("Barrett", (3, 3, 3), degree=4))],
}
