"""What the methods on Ibex alone share: how one is built, and how it is timed."""

from collections.abc import Mapping, Sequence
from typing import Protocol

import numpy as np

from kplus.bench.figure import Figure
from kplus.gen.ring import Poly, Ring
from kplus.simulators.target import Argument, EarlGrey
from kplus.toolchain.artefacts import HOST, RUNTIME, compiled, link_ibex
from kplus.toolchain.tools import ROOT

PREPARED = "cycles with one operand prepared"


class Method(Protocol):
    @property
    def summary(self) -> str: ...

    def measure(self, ring: Ring, a: list[Poly], b: list[Poly]) -> Figure:
        """For the sum of the products of these terms. It checks the result."""


def loaded(source: str, macros: Mapping[str, int | str]) -> EarlGrey:
    """Ibex, with a file of bench/firmware/rings/ compiled as the library is."""
    sources = [ROOT / "bench/firmware/rings" / source, RUNTIME / "runtime.c"]
    defines = [f"-D{name}={value}" for name, value in macros.items()]
    own, runtime = (
        compiled([file], "ibex", [HOST, HOST / "include"], flags)
        for file, flags in zip(sources, (defines, []), strict=True)
    )
    return EarlGrey(link_ibex([*own, *runtime]))


def as_words(values: Sequence[int]) -> bytes:
    return np.array([value % 2**32 for value in values], "<u4").tobytes()


def timed(ibex: EarlGrey, *calls: tuple[str, *tuple[Argument, ...]]) -> list[int]:
    """The cycles of each call on a second pass, which is how OTBN's products are timed too."""
    for _ in range(2):
        cycles = []
        for function, *arguments in calls:
            ibex.call(function, *arguments)
            cycles.append(ibex["cycles"])
    return cycles
