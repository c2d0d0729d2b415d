"""Volume: seeded products on every image, and both standards against other implementations."""

import functools
import random
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from kplus.api.calls import KEM_LEVELS, LEVELS, Kem, Message, Scheme
from kplus.api.schoolbook import confirm
from kplus.checks import reference, reference_kem
from kplus.checks.kernel import Kernel
from kplus.checks.kernels import all_kernels, checked_images, ring_images
from kplus.gen import registry
from kplus.gen.errors import KplusError
from kplus.simulators.artefacts import native_firmware
from kplus.simulators.model import Model
from kplus.simulators.target import Target

# By subject. mlkem768 alone is an image.
_LEVELS = {f"mldsa{level}": level for level in LEVELS}
_LEVELS |= {f"mlkem{level}_calls": level for level in KEM_LEVELS}
_PRODUCTS_A_JOB = 400
_ROUND_TRIPS_A_JOB = 25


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
    return [*checked_images(), *_LEVELS]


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


def _sign_and_verify(target: Target, level: int, seed: int, number: int) -> None:
    rng = random.Random(f"{seed}:{number}")
    key_seed = rng.randbytes(32)
    message = Message(rng.randbytes(rng.randrange(300)), rng.randbytes(rng.choice((0, 1, 255))))
    scheme = Scheme(target, level, fast=bool(number % 4), prepared=number % 3 == 2)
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


def _exchange(target: Target, level: int, seed: int, number: int) -> None:
    rng = random.Random(f"{seed}:{number}")
    key_seed, message = rng.randbytes(64), rng.randbytes(32)
    kem = Kem(target, level, "otbn" if number % 4 else "ibex")
    public, private = keys = reference_kem.keygen(level, key_seed)
    confirm(kem.keygen(key_seed) == keys, "key generation")
    ciphertext, secret = made = reference_kem.encaps(level, public, message)
    confirm(kem.encaps(public, message) == made, "encapsulation")
    confirm(
        kem.decaps(key_seed if number % 3 == 2 else private, ciphertext) == secret, "decapsulation"
    )
    changed = bytearray(ciphertext)
    changed[rng.randrange(len(changed))] ^= 1 << rng.randrange(8)
    rejected = reference_kem.decaps(level, private, bytes(changed))
    confirm(kem.decaps(private, bytes(changed)) == rejected, "implicit rejection")


def run_job(job: Job) -> Job:
    """Raises with the command that replays the first case to fail."""

    def attempt(check: Callable[[int, int], None], subject: str, number: int) -> None:
        try:
            check(job.seed, number)
        except KplusError as error:
            replay = f"kplus soak --seed {job.seed} --replay {subject}:{number}"
            raise KplusError(f"{error}\nreplay it with: {replay}") from None

    if job.subjects[0] in _LEVELS:
        (subject,) = job.subjects
        with Target(native_firmware()) as target:
            level = _LEVELS[subject]
            round_trip = _exchange if level in KEM_LEVELS else _sign_and_verify
            check = functools.partial(round_trip, target, level)
            for number in job.numbers:
                attempt(check, subject, number)
    else:
        models = {image: Model(job.numbers.start) for image in job.subjects}
        for number in job.numbers:
            for image, model in models.items():
                attempt(functools.partial(_product, model, image), image, number)
    return job


def work_done(subject: str, numbers: range) -> tuple[str, int]:
    """What these cases of a subject are, in words, and how many of that they hold."""
    if subject in _LEVELS:
        return f"round trips of {subject}", len(numbers)
    kernels = _kernels(subject)
    products = sum(kernels[number % len(kernels)].products for number in numbers)
    return f"products on {subject}", products


def jobs(seed: int, products: int, signatures: int, exchanges: int) -> Iterator[Job]:
    def cut(names: tuple[str, ...], count: int, size: int) -> Iterator[Job]:
        return (
            Job(names, seed, range(count)[start : start + size]) for start in range(0, count, size)
        )

    for subject, level in _LEVELS.items():
        count = exchanges if level in KEM_LEVELS else signatures
        yield from cut((subject,), count, _ROUND_TRIPS_A_JOB)
    # The images of a family take the same cases, so one oracle serves them.
    for images in (*map(registry.names, registry.Family), *([name] for name in ring_images())):
        turn = [kernel.products for kernel in _kernels(images[0])]
        count = -(-products // sum(turn)) * len(turn)
        yield from cut(tuple(images), count, _PRODUCTS_A_JOB * len(turn) // sum(turn))
