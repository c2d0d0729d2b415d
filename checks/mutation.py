"""Mutation: replace each executed instruction with a no-op, and see whether an input notices."""

import dataclasses
import random
import re
import tomllib
from collections.abc import Iterator
from typing import Any

from kplus.checks.kernel import Kernel
from kplus.checks.kernels import all_kernels, checked_images
from kplus.gen.errors import KplusError
from kplus.simulators.model import Model
from kplus.toolchain.artefacts import build_image
from kplus.toolchain.images import Image
from kplus.toolchain.taint import only_path
from kplus.toolchain.tools import ROOT

_NOP = (0x13).to_bytes(4, "little")
_DRAWS = 150


@dataclasses.dataclass(frozen=True)
class _Case:
    kernel: Kernel[Any]
    operands: object
    expected: object


class Mutant(Model):
    """The native model, with a no-op in place of one IMEM word of whatever it loads."""

    def __init__(self, word: int, seed: int) -> None:
        super().__init__(seed)
        self.word = word
        self.limit = 200_000

    def load_imem(self, imem: bytes) -> None:
        super().load_imem(imem)
        self.memory.put("imem", 4 * self.word, _NOP)


def _cases(kernels: list[Kernel[Any]]) -> Iterator[_Case]:
    """A random input for each kernel comes first, since that kills nearly every mutant."""
    rng = random.Random(0)
    inputs = [(kernel, kernel.random_input(rng)) for kernel in kernels]
    for kernel in kernels:
        inputs += [(kernel, operands) for operands in kernel.extremes().values()]
        for _ in range(_DRAWS // kernel.products):
            inputs += [(kernel, kernel.random_input(rng)), (kernel, kernel.structured_input(rng))]
    return (_Case(kernel, operands, kernel.oracle(operands)) for kernel, operands in inputs)


def executed(image: Image) -> list[int]:
    return sorted({word for mode in image.each_mode for word in only_path(image, mode)})


class Mutator:
    def __init__(self, name: str, kernels: list[Kernel[Any]] | None = None) -> None:
        self.image = build_image(name)
        kernels = kernels or [kernel for kernel in all_kernels().values() if kernel.image == name]
        if not kernels:
            raise KplusError(f"{name} is not among: {', '.join(checked_images())}")
        self._cases = list(_cases(kernels))

    def survives(self, word: int) -> bool:
        try:
            for seed, case in enumerate(self._cases):
                if word < case.kernel.first_word:
                    continue
                if case.kernel.run(Mutant(word, seed), case.operands) != case.expected:
                    return False
        except KplusError:
            return False
        return True


def survivors(name: str) -> list[int]:
    mutator = Mutator(name)
    return list(filter(mutator.survives, executed(mutator.image)))


def records() -> list[dict[str, str]]:
    return list(tomllib.loads((ROOT / "checks/survivors.toml").read_text())["survivor"])


def explanation(image: Image, word: int) -> str | None:
    line = image.listing[word]
    fields = {"image": image.name, "routine": line.routine, "instruction": line.text}
    matching = (
        r for r in records() if all(re.fullmatch(r[key], text) for key, text in fields.items())
    )
    return next((record["why"] for record in matching), None)
