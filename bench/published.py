"""Others' figures. None was measured here. api/steps.py has the thesis's product on OTBN."""

from kplus.api.products import METHODS

THESIS_IBEX = 94_106  # The thesis's product in C on Ibex.

# The best NTT on Earl Grey's instructions: a product, and the two transforms.
NTT_PRODUCT = 27_656
NTT = {"ntt": 8_203, "intt": 8_698}


def _thousands(**rows: tuple[int, int, int]) -> dict[str, int]:
    return {
        f"{name}_{operation}": 1000 * cycles
        for name, row in rows.items()
        for operation, cycles in zip(("keygen", "sign", "verify"), row, strict=True)
    }


# These were measured outside this project, on the same Ibex RTL, with SHAKE on KMAC.
EMBEDPQC = _thousands(mldsa44_tiny=(980, 9773, 1169))
EMBEDPQC_DICE_BYTES = 6_214  # The flash of its pub_from_seed and sign, without its port of SHAKE.
# mldsa-native with its transforms and products in RV32IM assembly: the best known on Ibex alone.
TUNED_PEER = _thousands(
    mldsa44=(447, 2469, 538), mldsa65=(740, 4336, 845), mldsa87=(1172, 4852, 1316)
)


def baseline(name: str) -> tuple[str, int] | None:
    """Whose stated figure a benchmark is best compared with, and its cycles."""
    if name in METHODS:
        return "best NTT", NTT_PRODUCT
    if name in NTT:
        return "best NTT", NTT[name]
    if name.startswith("system_polymul"):
        return "thesis, on Ibex", THESIS_IBEX
    if name.endswith("_ibex") and (cycles := TUNED_PEER.get(name.removesuffix("_ibex"))):
        return "mldsa-native with assembly", cycles
    if cycles := EMBEDPQC.get(name.replace("_small", "")):
        return "embedpqc", cycles
    return None
