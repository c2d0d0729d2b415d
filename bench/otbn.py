"""Benchmarks of the kernels: OTBN's cycles on otbnsim, with no host transfers."""

import functools
import random
from collections.abc import Sequence
from typing import Any

from kplus.api.steps import cycles_by_step
from kplus.bench.figure import Benchmark, Figure
from kplus.checks.kernel import Kernel
from kplus.checks.kernels import find_kernel
from kplus.gen import registry
from kplus.simulators.machine import Run
from kplus.simulators.otbnsim import Otbnsim
from kplus.toolchain.artefacts import build_image

# In cycles, by kernel. Every full product of the registry must have one.
_BUDGETS = {
    "polymul_t32_strided": 7_400,
    "polymul_t32": 9_100,
    "polymul_t8": 12_700,
    "polymul_ntt_truncated": 7_650,
    "polymul_ntt": 13_300,
    "rsa_baseline": 76_000,
    "challenge_small": 1_340,
    "challenge_small_paired": 670,
    "challenge_t1": 1_600,
    "challenge_t0": 3_050,
    "matvec_6x5": 189_000,
    "ntt": 3_800,
    "intt": 4_250,
    "ntt_mac": 1_120,
    # The ring kernel, as the presets of these names have it.
    "kernel_mlkem": 4_800,
    "kernel_saber": 4_200,
    "kernel_falcon512": 10_250,
    "kernel_ntruhps509": 8_700,
    "kernel_glp1024": 9_300,
    # The images of ML-DSA.
    "mldsa_ntt": 3_790,
    "mldsa_key_eta2": 6_500,
    "mldsa_key_eta4": 6_550,
    "mldsa_commit_w6": 5_200,
    "mldsa_commit_w4": 5_200,
    "mldsa_sign_challenge44": 3_540,
    "mldsa_sign_challenge65": 3_460,
    "mldsa_sign_challenge87": 4_080,
    "mldsa_secret_eta2": 1_870,
    "mldsa_secret_eta4": 1_530,
    "mldsa_t0": 3_560,
    "mldsa_verify_challenge44": 3_000,
    "mldsa_verify_challenge65": 3_260,
    "mldsa_verify_challenge87": 3_540,
    "mldsa_rebuild_w6": 7_870,
    "mldsa_rebuild_w4": 7_850,
    "mldsa_compact_ntt": 10_750,
    "mldsa_compact_intt": 11_250,
}
# The images of ML-KEM: each step at the three levels.
_KEM_BUDGETS = {
    "secrets": (5_910, 8_130, 10_900),
    "error": (2_700, 2_470, 2_470),
    "key": (2_400, 2_730, 3_130),
    "randomness": (5_330, 7_270, 9_660),
    "u": (4_790, 5_110, 5_610),
    "v": (5_450, 6_000, 6_660),
    "ciphertext": (5_450, 8_130, 10_900),
    "message": (5_120, 5_680, 6_330),
}
_BUDGETS |= {
    f"{image}_{step}": budgets[i]
    for i, image in enumerate(registry.names(registry.Family.MLKEM))
    for step, budgets in _KEM_BUDGETS.items()
}


def measured_kernels() -> list[Kernel[Any]]:
    names = dict.fromkeys([*_BUDGETS, *registry.names(registry.Family.PRODUCT)])
    return list(map(find_kernel, names))


def counted_runs(name: str) -> tuple[Sequence[Run], int]:
    """The runs behind a kernel's figure, on a checked random input, and the words that moved."""
    kernel, machine = find_kernel(name), Otbnsim()
    runs = kernel.check(machine, kernel.random_input(random.Random(0)), "the benchmark's input")
    return runs[kernel.counted or slice(None)], machine.words_moved


def _measure(name: str) -> Figure:
    kernel = find_kernel(name)
    image = build_image(kernel.image)
    runs, words = counted_runs(name)
    steps = {step: cycles // kernel.per for step, cycles in cycles_by_step(image, runs).items()}
    total = -(-sum(run.cycles for run in runs) // kernel.per)
    steps["setup"] += total - sum(steps.values())  # What the division left over.
    amounts = {"IMEM bytes": len(image.imem), "DMEM bytes": image.dmem_bytes}
    return Figure(total, steps, amounts if kernel.counted else {**amounts, "words moved": words})


def benchmarks() -> list[Benchmark]:
    return [
        Benchmark(k.name, k.summary, functools.partial(_measure, k.name), _BUDGETS[k.name])
        for k in measured_kernels()
    ]
