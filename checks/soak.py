"""Volume: seeded products on every image, and ML-DSA against an independent implementation."""

import functools
import random
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from kplus.api.calls import LEVELS, Message, Mldsa
from kplus.checks import reference
from kplus.checks.kernel import Kernel, all_kernels, confirm
from kplus.gen.errors import KplusError
from kplus.simulators.model import Model
from kplus.simulators.target import Target
from kplus.toolchain.compiler import build_native
from kplus.toolchain.images import image_names

_PRODUCTS_A_JOB = 400
_SIGNATURES_A_JOB = 25


class Job(NamedTuple):
    """Cases `numbers` of these subjects. A case depends on nothing but the seed and its number."""

    subjects: tuple[str, ...]  # Images, or levels such as "mldsa44".
    seed: int
    numbers: range


@functools.cache
def _kernels(image: str) -> list[Kernel[Any]]:
    """An image takes these in turn. A transform counts as one product."""
    return [k for k in all_kernels().values() if k.image == image and not k.first_word]


def subjects() -> list[str]:
    return [*image_names(), *(f"mldsa{level}" for level in LEVELS)]


@functools.lru_cache(maxsize=1)  # The full products all take the same case.
def _case(
    draw: Callable[[random.Random], Any], oracle: Callable[[Any], object], name: str
) -> tuple[Any, object]:
    operands = draw(random.Random(name))
    return operands, oracle(operands)


def _product(model: Model, image: str, seed: int, number: int) -> None:
    kernels = _kernels(image)
    turn, kernel = divmod(number, len(kernels))
    chosen = kernels[kernel]
    draw = chosen.structured_input if turn % 2 else chosen.random_input
    operands, expected = _case(draw, chosen.oracle, f"{seed}:{number}")
    model.runs.clear()
    confirm(chosen.run(model, operands) == expected, chosen.name)


def _round_trip(target: Target, level: int, seed: int, number: int) -> None:
    rng = random.Random(f"{seed}:{number}")
    key_seed = rng.randbytes(32)
    message = Message(rng.randbytes(rng.randrange(300)), rng.randbytes(rng.choice((0, 1, 255))))
    scheme = Mldsa(target, level, fast=bool(number % 4))
    public, private = scheme.keygen(key_seed)
    confirm(public == reference.public_key(level, key_seed), "key generation")
    signature = scheme.sign(private, message, rng.randbytes(32))
    confirm(reference.verifies(level, public, message, signature), "signing")
    # cryptography signs with fresh randomness, so a failure shows the signature.
    theirs = bytearray(reference.sign(level, key_seed, message))
    if number % 2:
        theirs[rng.randrange(len(theirs))] ^= 1 << rng.randrange(8)
    expected = reference.verifies(level, public, message, bytes(theirs))
    confirm(scheme.verify(public, message, bytes(theirs)) == expected, f"verifying {theirs.hex()}")


def run_job(job: Job) -> Job:
    """Raises with the command that replays the first case to fail."""

    def attempt(check: Callable[[int, int], None], subject: str, number: int) -> None:
        try:
            check(job.seed, number)
        except KplusError as error:
            replay = f"kplus soak --seed {job.seed} --replay {subject}:{number}"
            raise KplusError(f"{error}\nreplay it with: {replay}") from None

    if job.subjects[0].startswith("mldsa"):
        (subject,) = job.subjects
        with Target(build_native()) as target:
            check = functools.partial(_round_trip, target, int(subject.removeprefix("mldsa")))
            for number in job.numbers:
                attempt(check, subject, number)
    else:
        models = {image: Model(job.numbers.start) for image in job.subjects}
        for number in job.numbers:
            for image, model in models.items():
                attempt(functools.partial(_product, model, image), image, number)
    return job


def products_in(image: str, numbers: range) -> int:
    kernels = _kernels(image)
    return sum(kernels[number % len(kernels)].products for number in numbers)


def jobs(seed: int, products: int, signatures: int) -> Iterator[Job]:
    def cut(names: tuple[str, ...], count: int, size: int) -> Iterator[Job]:
        return (
            Job(names, seed, range(count)[start : start + size]) for start in range(0, count, size)
        )

    for level in LEVELS:
        yield from cut((f"mldsa{level}",), signatures, _SIGNATURES_A_JOB)
    by_cycle: dict[tuple[int, ...], list[str]] = {}
    for image in image_names():
        by_cycle.setdefault(tuple(k.products for k in _kernels(image)), []).append(image)
    for cycle, images in by_cycle.items():
        count = -(-products // sum(cycle)) * len(cycle)
        yield from cut(tuple(images), count, _PRODUCTS_A_JOB * len(cycle) // sum(cycle))
