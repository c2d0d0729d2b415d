"""Products on a simulated OTBN."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic, Literal, TypeVar, get_args

import numpy as np

from kplus.api import arguments
from kplus.api.arguments import Integers
from kplus.api.driver import driver_matvec, driver_product, driver_ring_product
from kplus.api.protocol import run_matvec, run_product
from kplus.api.rings import DEFAULT_RING, chosen_ring, operand
from kplus.api.schoolbook import confirm, schoolbook, schoolbook_matvec, schoolbook_sum
from kplus.api.steps import cycles_by_step
from kplus.api.tiling import run_ring
from kplus.gen import registry
from kplus.gen.dilithium.products import MATVEC_COLUMNS, MATVEC_ROWS, VECTOR_BOUND
from kplus.gen.errors import KplusError
from kplus.gen.registry import Family
from kplus.gen.ring import Poly, centred
from kplus.gen.rings.plan import RingPlan
from kplus.simulators.machine import Machine
from kplus.simulators.model import Model
from kplus.simulators.otbnsim import Otbnsim
from kplus.simulators.target import EarlGrey
from kplus.toolchain.artefacts import firmware, ring_firmware
from kplus.toolchain.tools import opentitan_checkout

Simulator = Literal["otbnsim", "model", "system"]
Array = np.typing.NDArray[np.integer[Any]]
Coefficients = TypeVar("Coefficients")

METHODS = tuple(registry.names(Family.PRODUCT))
DEFAULT_METHOD = registry.DEFAULT_PRODUCT


@dataclass(frozen=True)
class Product(Generic[Coefficients]):
    coefficients: Coefficients  # Each in [0, q), that of X^0 first.
    steps: dict[str, int]  # The cycles of each step.
    # Other counts by their unit: the "runs" of OTBN, and the 32-bit "words moved" to and from it.
    # The system simulation gives neither.
    amounts: dict[str, int]

    @property
    def cycles(self) -> int:
        return sum(self.steps.values())


def _system(program: Path) -> EarlGrey:
    ibex = EarlGrey(program)
    if opentitan_checkout():
        ibex.use_otbnsim()
    return ibex


def _measured(coefficients: Coefficients, machine: Machine) -> Product[Coefficients]:
    if isinstance(machine, Otbnsim):
        steps = cycles_by_step(machine.image, machine.runs)
    else:  # The model keeps no trace.
        steps = {"OTBN": sum(run.cycles for run in machine.runs)}
    amounts = {"runs": len(machine.runs), "words moved": machine.words_moved}
    return Product(coefficients, steps, amounts)


def _in_dilithium(a: object, b: object, method: str, on: Simulator) -> Product[Poly]:
    entry = registry.find(arguments.choice("method", method, METHODS))
    x, y = arguments.polynomial("a", a, entry.ring), arguments.polynomial("b", b, entry.ring)
    if on == "system":
        with _system(firmware()) as ibex:
            product = Product(*driver_product(ibex, entry, x, y), amounts={})
    else:
        machine = Model() if on == "model" else Otbnsim()
        product = _measured(run_product(entry, machine, x, y), machine)
    confirm(product.coefficients == schoolbook(entry.ring, x, y), method)
    return product


def _in_ring(a: object, b: object, plan: RingPlan, on: Simulator) -> Product[Poly]:
    description = plan.description
    x, y = operand("a", a, plan, description.a), operand("b", b, plan, description.b)
    if on == "system":
        with _system(ring_firmware(description)) as ibex:
            product = Product(*driver_ring_product(ibex, plan, x, y), amounts={})
    else:
        machine = Model() if on == "model" else Otbnsim()
        product = _measured(run_ring(plan, machine, x, y), machine)
    confirm(product.coefficients == schoolbook_sum(plan.ring, x, y), description.image)
    return product


def multiply(
    a: Integers | Sequence[Integers],
    b: Integers | Sequence[Integers],
    method: str = DEFAULT_METHOD,
    on: Simulator = "otbnsim",
    *,
    ring: str | RingPlan = DEFAULT_RING,
) -> Product[Poly]:
    """a b, checked against schoolbook multiplication.

    `ring` is Dilithium's, Z_q[X]/(X^256 + 1), or one of RINGS, or what `describe_ring` gives. Each
    operand is n integers in (-q, q), and within the ring's bounds once it is centred. In
    Dilithium's ring, `method` is one of METHODS.

    On "otbnsim" and on the faster "model", the cycles are OTBN's, without transfers. On "system"
    they are Ibex's, through the C driver from a cold OTBN.
    """
    arguments.choice("on", on, get_args(Simulator))
    plan = chosen_ring(ring)
    if plan is None:
        return _in_dilithium(a, b, method, on)
    if arguments.choice("method", method, METHODS) != DEFAULT_METHOD:
        raise KplusError("method chooses an image of Dilithium's ring; another ring has only one")
    return _in_ring(a, b, plan, on)


def matvec(
    matrix: Sequence[Sequence[Integers]] | Array,
    vector: Sequence[Integers] | Array,
    on: Simulator = "otbnsim",
) -> Product[list[Poly]]:
    """A matrix of up to 8 x 7 polynomials times a vector, checked as `multiply` is.

    The vector's coefficients must be within +-2^19 modulo q.
    """
    (entry,) = registry.entries(Family.MATVEC)
    ring = entry.ring
    arguments.choice("on", on, get_args(Simulator))
    rows = [
        arguments.polynomials(f"matrix[{i}]", row, ring, MATVEC_COLUMNS)
        for i, row in enumerate(arguments.items("matrix", matrix, "rows", 1, MATVEC_ROWS))
    ]
    column = [
        [centred(coefficient, ring.q) for coefficient in poly]
        for poly in arguments.polynomials("vector", vector, ring, MATVEC_COLUMNS, VECTOR_BOUND)
    ]
    for i, row in enumerate(rows):
        if len(row) != len(column):
            raise KplusError(f"matrix[{i}] has length {len(row)}, and vector has {len(column)}")
    if on == "system":
        with _system(firmware()) as ibex:
            coefficients = driver_matvec(ibex, ring, rows, column)
            product = Product(coefficients, {"driver and OTBN": ibex["cycles"]}, {})
    else:
        machine = Model() if on == "model" else Otbnsim()
        product = _measured(run_matvec(entry, machine, rows, column), machine)
    confirm(product.coefficients == schoolbook_matvec(ring, rows, column), entry.name)
    return product
