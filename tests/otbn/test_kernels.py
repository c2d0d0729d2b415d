import json
import random

import pytest

from kplus.api import METHODS
from kplus.api.protocol import run_product
from kplus.checks.kernels import all_kernels, checked_images
from kplus.checks.polynomials import sparse
from kplus.gen import registry
from kplus.gen.dilithium.ring import DILITHIUM
from kplus.gen.errors import KplusError
from kplus.simulators.model import Model
from kplus.simulators.otbnsim import Otbnsim
from kplus.toolchain.artefacts import build_image
from kplus.toolchain.taint import only_path

KERNELS = all_kernels()
OTBNSIM_CYCLES = 130_000  # For each kernel. The native model takes all that does not fit.


def inputs(kernel, draws):
    rng = random.Random(kernel.name)
    yield "a random input", kernel.random_input(rng)
    yield from kernel.extremes().items()
    for i in range(draws):
        yield f"random input {i}", kernel.random_input(rng)
        yield f"structured input {i}", kernel.structured_input(rng)


@pytest.mark.parametrize("name", [name for name in KERNELS if name != "matvec_6x5"])
def test_on_otbnsim_with_one_trace(name):
    """One machine runs them all, so the image is not reloaded. The model must agree on cycles."""
    kernel, otbnsim, traces, spent = KERNELS[name], Otbnsim(), set(), 0
    for label, operands in inputs(kernel, 2):
        runs = kernel.check(otbnsim, operands, label)
        assert [(run.cycles, run.instructions) for run in runs] == [
            (run.cycles, run.instructions) for run in kernel.check(Model(), operands, label)
        ]
        traces.add(tuple((tuple(run.pcs), tuple(run.addresses)) for run in runs))
        spent += sum(run.cycles for run in runs)
        if spent > OTBNSIM_CYCLES:
            break
    assert len(traces) == 1


@pytest.mark.parametrize("name", KERNELS)
def test_on_the_model_at_every_extreme(name):
    kernel, model = KERNELS[name], Model()
    lengths = {
        sum(run.cycles for run in kernel.check(model, x, label))
        for label, x in inputs(kernel, 40 // kernel.products + 1)
    }
    assert len(lengths) == 1


@pytest.mark.parametrize("name", METHODS)
def test_the_products_that_others_get_wrong(test_data, name):
    machine = Model() if name == "rsa_baseline" else Otbnsim()
    for case in json.loads((test_data / "cases/products.json").read_text()):
        a, b, product = (
            sparse(DILITHIUM, {int(n): c for n, c in case[part].items()})
            for part in ("a", "b", "product")
        )
        assert run_product(registry.find(name), machine, a, b) == product, case["why"]


@pytest.mark.parametrize("name", checked_images())
def test_every_table_word_is_needed(name):
    image = build_image(name)
    kernels = [k for k in KERNELS.values() if k.image == name and not k.first_word]

    def still_right(address):
        model = Model()
        model.hold(image)
        model.store(address, random.Random(address).randbytes(32))
        try:
            return all(
                kernel.check(model, kernel.random_input(random.Random(0)), "") for kernel in kernels
            )
        except KplusError:
            return False

    # Wrong offsets reach only the upper 16 bits of a lane, which this image's SNEEZE masks off.
    idle = [image.symbols["top_offsets"]] if name == "ring_ntruhps509" else []
    assert list(filter(still_right, range(0, len(image.data), 32))) == idle


def test_the_analysed_path_is_the_one_that_runs():
    kernel = KERNELS["challenge_t0"]
    run = kernel.check(Otbnsim(), kernel.random_input(random.Random(0)), "")[-1]
    assert [pc // 4 for pc in run.pcs] == only_path(build_image("dilithium"), "t0")
