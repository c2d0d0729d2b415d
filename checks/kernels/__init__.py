"""Every operation of every image. Each module describes one kind, for an entry of the registry."""

import functools
from collections.abc import Iterator
from typing import Any

from kplus.checks.kernel import Kernel
from kplus.checks.kernels import (
    challenge,
    matvec,
    mldsa_rows,
    mldsa_secrets,
    mlkem,
    ntt,
    products,
    ring_steps,
    rings,
    steps,
    strided,
)
from kplus.gen import registry
from kplus.gen.dilithium.products import matvec_plan, product_plan, strided_plan
from kplus.gen.errors import KplusError
from kplus.gen.registry import Entry, Family
from kplus.gen.rings import presets
from kplus.gen.rings.plan import plan


def _kernels_of(entry: Entry) -> Iterator[Kernel[Any]]:
    match entry.family:
        case Family.PRODUCT:
            yield products.kernel(entry)
        case Family.MATVEC:
            yield from matvec.kernels(entry)
        case Family.MLDSA:
            yield from challenge.kernels(entry)
            yield from ntt.kernels(entry)
        case Family.MLDSA_STEPS:
            yield ntt.scaled_kernel(entry)
            yield from mldsa_rows.kernels(entry)
            yield from mldsa_secrets.kernels(entry)
        case Family.MLDSA_COMPACT:
            yield from ntt.compact_kernels(entry)
        case Family.MLKEM if entry.level:
            yield from mlkem.kernels(entry.level)
    if entry.shape and entry.shape.strided:
        yield from strided.kernels(entry, strided_plan(entry.ring, entry.shape))
    elif entry.shape:
        make_plan = matvec_plan if entry.family is Family.MATVEC else product_plan
        yield from steps.kernels(entry, make_plan(entry.ring, entry.shape))


@functools.cache
def all_kernels() -> dict[str, Kernel[Any]]:
    kernels = [kernel for entry in registry.IMAGES for kernel in _kernels_of(entry)]
    for sample in (plan(presets.find(name)) for name in presets.SAMPLES):
        kernels += [rings.kernel(sample), *ring_steps.kernels(sample)]
    return {kernel.name: kernel for kernel in kernels}


def ring_images() -> list[str]:
    """Those that stand for every ring's."""
    return [presets.find(name).image for name in presets.SAMPLES]


def checked_images() -> list[str]:
    """The images that have kernels here."""
    return [*registry.names(), *ring_images()]


def find_kernel(name: str) -> Kernel[Any]:
    if name not in all_kernels():
        raise KplusError(f"no kernel {name}; there are: {', '.join(all_kernels())}")
    return all_kernels()[name]
