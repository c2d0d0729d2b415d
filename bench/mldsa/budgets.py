"""The most that each ML-DSA row may take. figure.py says how a limit and a cap differ."""

LEAST_GAIN_OVER_IBEX = {"keygen": 1, "sign": 1.3, "verify": 1}
MOST_CLANG_OVER_GCC = 1.08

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
    87: {"RAM bytes": 23_200, "flash bytes": 21_300},
}
BOOT_APP_LIMITS = {
    44: {"RAM bytes": 18_000, "flash bytes": 21_000},
    87: {"RAM bytes": 27_500, "flash bytes": 21_400},
}

CYCLES = {
    "mldsa44_keygen": 271_000,
    "mldsa44_keygen_ibex": 358_000,
    "mldsa44_sign": 801_000,
    "mldsa44_sign_ibex": 1_630_000,
    "mldsa44_verify": 266_000,
    "mldsa44_verify_ibex": 419_000,
    "mldsa44_check_key": 272_000,
    "mldsa44_sign_fixed": 784_000,
    "mldsa65_keygen": 458_000,
    "mldsa65_keygen_ibex": 583_000,
    "mldsa65_sign": 1_340_000,
    "mldsa65_sign_ibex": 2_930_000,
    "mldsa65_verify": 418_000,
    "mldsa65_verify_ibex": 662_000,
    "mldsa65_check_key": 434_000,
    "mldsa87_keygen": 682_000,
    "mldsa87_keygen_ibex": 856_000,
    "mldsa87_sign": 1_630_000,
    "mldsa87_sign_ibex": 3_060_000,
    "mldsa87_verify": 660_000,
    "mldsa87_verify_ibex": 1_010_000,
    "mldsa87_check_key": 684_000,
    "mldsa44_sign_prepared": 1,
    "mldsa44_verify_prepared": 1,
    "mldsa65_sign_prepared": 1,
    "mldsa65_verify_prepared": 1,
    "mldsa87_sign_prepared": 1,
    "mldsa87_verify_prepared": 1,
    "mldsa44_keygen_least": 306_000,
    "mldsa44_sign_least": 1_260_000,
    "mldsa44_verify_least": 301_000,
    "mldsa65_keygen_least": 525_000,
    "mldsa65_sign_least": 2_370_000,
    "mldsa65_verify_least": 485_000,
    "mldsa87_keygen_least": 812_000,
    "mldsa87_sign_least": 3_020_000,
    "mldsa87_verify_least": 792_000,
    "mldsa87_verify_image": 940_000,
    "mldsa44_keygen_clang": 287_000,
    "mldsa44_sign_clang": 822_000,
    "mldsa44_verify_clang": 273_000,
    "mldsa44_sign_fixed_clang": 805_000,
    "mldsa65_keygen_clang": 488_000,
    "mldsa65_sign_clang": 1_380_000,
    "mldsa65_verify_clang": 427_000,
    "mldsa87_keygen_clang": 716_000,
    "mldsa87_sign_clang": 1_690_000,
    "mldsa87_verify_clang": 675_000,
    "mldsa44_tiny_keygen": 267_000,
    "mldsa44_tiny_sign": 1_530_000,
    "mldsa44_tiny_verify": 301_000,
    "mldsa44_tiny_keygen_boot_app": 291_000,
    "mldsa44_tiny_sign_fixed_boot_app": 1_500_000,
    "mldsa87_tiny_keygen": 1,
    "mldsa87_tiny_sign": 1,
    "mldsa87_tiny_verify": 1,
    "mldsa87_tiny_keygen_boot_app": 1,
    "mldsa87_tiny_sign_fixed_boot_app": 1,
    "mldsa44_tiny_small_sign": 1_810_000,
    "mldsa44_dice_gcc_os": 2_100_000,
    "mldsa44_dice_gcc_oz": 2_100_000,
    "mldsa44_dice_clang_os": 1_880_000,
    "mldsa44_dice_clang_oz": 2_340_000,
}
