"""The rings that have a name. docs/rings.md says where each comes from."""

from kplus.gen.errors import KplusError
from kplus.gen.ring import Modulus, Ring
from kplus.gen.rings.description import Bounds, Description

_CYCLIC = Modulus.CYCLIC
_FULL, _TERNARY = Bounds(), Bounds(1)

PRESETS = (
    Description("mlkem", Ring(256, 3329), _FULL, _FULL),
    Description("saber", Ring(256, 2**13), _FULL, Bounds(5)),
    # The bounds on s2 are those on the whole signature, of which s2 is a half.
    Description("falcon512", Ring(512, 12289), _FULL, Bounds(squares=34_034_726)),
    Description("falcon1024", Ring(1024, 12289), _FULL, Bounds(squares=70_265_242)),
    Description("ntruhps509", Ring(509, 2048, _CYCLIC), _FULL, _TERNARY),
    Description("ntruhps677", Ring(677, 2048, _CYCLIC), _FULL, _FULL),
    Description("ntruhps821", Ring(821, 4096, _CYCLIC), _FULL, _TERNARY),
    Description("ntruhrss701", Ring(701, 8192, _CYCLIC), _FULL, Bounds(2)),
    Description("sntrup761", Ring(761, 4591, Modulus.TRINOMIAL), _FULL, _TERNARY),
    Description("newhope512", Ring(512, 12289), _FULL, Bounds(8)),
    Description("newhope1024", Ring(1024, 12289), _FULL, Bounds(16)),
    Description("swifft", Ring(64, 257), _FULL, _FULL),
    Description("swifft_sum32", Ring(64, 257), _FULL, _TERNARY, terms=32),
    Description("ees401ep1", Ring(401, 2048, _CYCLIC), _FULL, Bounds(1, total=226)),
    Description("ees659ep1", Ring(659, 2048, _CYCLIC), _FULL, Bounds(1, total=76)),
    Description("ees1087ep1", Ring(1087, 2048, _CYCLIC), _FULL, Bounds(1, total=126)),
    Description("ees1499ep1", Ring(1499, 2048, _CYCLIC), _FULL, Bounds(1, total=158)),
    Description("glp512", Ring(512, 8383489), _FULL, Bounds(2**14)),
    Description("glp512_cs", Ring(512, 2**16), _TERNARY, Bounds(1, total=32)),
    Description("glp1024", Ring(1024, 49201153), _FULL, _FULL),
    Description("rlwe256", Ring(256, 7681), _FULL, _FULL),
    Description("rlwe512", Ring(512, 12289), _FULL, _FULL),
    Description("rlwe1024", Ring(1024, 12289), _FULL, _FULL),
    Description("rlwe2048", Ring(2048, 786433), _FULL, _FULL),
)

# Between them, their images have every instruction that the kernel's template can emit: each
# shape, each reduction, and padding. The taint analysis, mutation and the soak run on these.
SAMPLES = ("mlkem", "saber", "falcon512", "ntruhps509", "glp1024")


def names() -> list[str]:
    return [preset.name for preset in PRESETS]


def find(name: str) -> Description:
    for preset in PRESETS:
        if preset.name == name:
            return preset
    raise KplusError(f"no preset {name}; there are: {', '.join(names())}")
