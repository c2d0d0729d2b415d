"""The most that each ML-DSA row may take. figure.py says how a limit and a cap differ."""

LEAST_GAIN_OVER_IBEX = {"keygen": 1, "sign": 1.3, "verify": 1}

_DICE_STACK = {"stack bytes": 32 * 1024}  # What DICE grants.
LEVEL_CAPS = {"flash bytes": 32_000}
TINY_CAPS = LEVEL_CAPS | _DICE_STACK
DICE_CAPS = {"flash bytes": 14_000} | _DICE_STACK

# These are by level. RAM is the stack and the workspace together.
FAST_LIMITS = {
    44: {"workspace bytes": 32 * 1024, "RAM bytes": 34 * 1024},
    65: {"workspace bytes": 54 * 1024, "RAM bytes": 56 * 1024},
    87: {"workspace bytes": 84 * 1024, "RAM bytes": 86 * 1024},
}
PREPARED_LIMITS = {
    44: {"workspace bytes": 16 * 1024},
    65: {"workspace bytes": 24 * 1024},
    87: {"workspace bytes": 28 * 1024},
}
LEAST_LIMITS = {
    44: {"workspace bytes": 9 * 1024},
    65: {"workspace bytes": 12 * 1024},
    87: {"workspace bytes": 16 * 1024},
}
TINY_LIMITS = {
    44: {"RAM bytes": 13_500, "flash bytes": 21_000},
    87: {"RAM bytes": 23_200, "flash bytes": 21_200},
}
BOOT_APP_LIMITS = {
    44: {"RAM bytes": 18_000, "flash bytes": 21_000},
    87: {"RAM bytes": 27_500, "flash bytes": 21_200},
}

CYCLES = {
    "mldsa44_keygen": 172_000,
    "mldsa44_keygen_ibex": 278_000,
    "mldsa44_sign": 527_000,
    "mldsa44_sign_ibex": 1_510_000,
    "mldsa44_verify": 159_000,
    "mldsa44_verify_ibex": 364_000,
    "mldsa44_check_key": 153_000,
    "mldsa44_sign_fixed": 505_000,
    "mldsa65_keygen": 285_000,
    "mldsa65_keygen_ibex": 439_000,
    "mldsa65_sign": 911_000,
    "mldsa65_sign_ibex": 2_440_000,
    "mldsa65_verify": 249_000,
    "mldsa65_verify_ibex": 544_000,
    "mldsa65_check_key": 249_000,
    "mldsa87_keygen": 451_000,
    "mldsa87_keygen_ibex": 666_000,
    "mldsa87_sign": 1_140_000,
    "mldsa87_sign_ibex": 2_810_000,
    "mldsa87_verify": 414_000,
    "mldsa87_verify_ibex": 810_000,
    "mldsa87_check_key": 414_000,
    "mldsa44_sign_prepared": 465_000,
    "mldsa44_verify_prepared": 103_000,
    "mldsa65_sign_prepared": 795_000,
    "mldsa65_verify_prepared": 142_000,
    "mldsa87_sign_prepared": 905_000,
    "mldsa87_verify_prepared": 211_000,
    "mldsa44_keygen_least": 195_000,
    "mldsa44_sign_least": 852_000,
    "mldsa44_verify_least": 159_000,
    "mldsa65_keygen_least": 327_000,
    "mldsa65_sign_least": 1_630_000,
    "mldsa65_verify_least": 250_000,
    "mldsa87_keygen_least": 535_000,
    "mldsa87_sign_least": 2_110_000,
    "mldsa87_verify_least": 416_000,
    "mldsa87_verify_image": 560_000,
    "mldsa44_keygen_clang": 176_000,
    "mldsa44_sign_clang": 535_000,
    "mldsa44_verify_clang": 162_000,
    "mldsa44_sign_fixed_clang": 512_000,
    "mldsa65_keygen_clang": 294_000,
    "mldsa65_sign_clang": 921_000,
    "mldsa65_verify_clang": 255_000,
    "mldsa87_keygen_clang": 458_000,
    "mldsa87_sign_clang": 1_160_000,
    "mldsa87_verify_clang": 423_000,
    "mldsa44_tiny_keygen": 265_000,
    "mldsa44_tiny_sign": 1_430_000,
    "mldsa44_tiny_verify": 249_000,
    "mldsa44_tiny_keygen_boot_app": 291_000,
    "mldsa44_tiny_sign_fixed_boot_app": 1_410_000,
    "mldsa87_tiny_keygen": 706_000,
    "mldsa87_tiny_sign": 3_720_000,
    "mldsa87_tiny_verify": 670_000,
    "mldsa87_tiny_keygen_boot_app": 731_000,
    "mldsa87_tiny_sign_fixed_boot_app": 3_180_000,
    "mldsa44_tiny_small_sign": 3_160_000,
    "mldsa44_dice_gcc_os": 3_560_000,
    "mldsa44_dice_gcc_oz": 3_560_000,
    "mldsa44_dice_clang_os": 3_650_000,
    "mldsa44_dice_clang_oz": 3_700_000,
}
