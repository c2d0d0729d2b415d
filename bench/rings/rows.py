"""The rows ring_NAME, through the driver, and ring_NAME_ibex, on Ibex alone."""

import dataclasses
import functools
import random
from collections.abc import Iterator

from kplus.api.driver import driver_ring_product
from kplus.api.schoolbook import confirm, schoolbook_sum
from kplus.bench.figure import Benchmark, Figure
from kplus.bench.rings.budgets import CYCLES, QUICK
from kplus.bench.rings.rivals import RIVALS, Rival
from kplus.checks.operands import random_operands
from kplus.gen.rings import presets
from kplus.gen.rings.description import Description
from kplus.gen.rings.firmware import workspace_words
from kplus.gen.rings.plan import plan
from kplus.simulators.target import EarlGrey
from kplus.toolchain.artefacts import ring_firmware

ON_IBEX = "_ibex"


def _on_otbn(preset: Description) -> Figure:
    a, b = random_operands(plan(preset), random.Random(0))
    with EarlGrey(ring_firmware(preset)) as ibex:
        product, steps = driver_ring_product(ibex, plan(preset), a, b)
        flash = ibex.program.flash_bytes
    confirm(product == schoolbook_sum(preset.ring, a, b), f"{preset.image} through the driver")
    amounts = {
        "cycles to load": steps.pop("load"),
        "workspace bytes": 4 * workspace_words(plan(preset)),
        "flash bytes": flash,
    }
    return Figure(sum(steps.values()), steps, amounts)


def _on_ibex(preset: Description, rival: Rival) -> Figure:
    narrowed = plan(dataclasses.replace(preset, b=rival.b or preset.b))
    return rival.method.measure(preset.ring, *random_operands(narrowed, random.Random(0)))


def otbn_benchmarks() -> Iterator[Benchmark]:
    for preset in presets.PRESETS:
        name, measure = preset.image, functools.partial(_on_otbn, preset)
        yield Benchmark(name, plan(preset).method, measure, CYCLES[name], quick=name in QUICK)


def ibex_benchmarks() -> Iterator[Benchmark]:
    for preset in presets.PRESETS:
        rivals = {preset.image + ON_IBEX + rival.suffix: rival for rival in RIVALS[preset.name]}
        # The row with no suffix must stay faster than another method for the same operands.
        others = [(name, 1.0) for name, rival in rivals.items() if rival.suffix and not rival.b]
        for name, rival in rivals.items():
            yield Benchmark(
                name,
                rival.method.summary + (f"; only for a b within {rival.b}" if rival.b else ""),
                functools.partial(_on_ibex, preset, rival),
                CYCLES[name],
                quick=name in QUICK,
                rival=None if rival.suffix else next(iter(others), None),
            )


def benchmarks() -> list[Benchmark]:
    return [*otbn_benchmarks(), *ibex_benchmarks()]
