"""Others' cycle figures. None was measured here. api/steps.py has the thesis's product on OTBN."""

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


# Measured outside this project, on the same Ibex RTL and bus timing, with SHAKE on KMAC.
PEERS = {
    "mldsa-native": _thousands(
        mldsa44=(553, 3520, 717), mldsa65=(876, 5994, 1074), mldsa87=(1371, 6643, 1631)
    ),
    "embedpqc": _thousands(mldsa44_tiny=(980, 9773, 1169)),
}
# mldsa-native with its transforms and products in RV32IM assembly: the best known on Ibex alone.
TUNED_PEER = _thousands(
    mldsa44=(447, 2469, 538), mldsa65=(740, 4336, 845), mldsa87=(1172, 4852, 1316)
)
