import hashlib
import re

import pytest

from kplus.bench.otbn import counted_runs, measured_kernels
from kplus.checks.kernels import checked_images
from kplus.simulators.machine import ErrBits, OtbnFault, Runaway
from kplus.simulators.model import Model
from kplus.simulators.otbnsim import Otbnsim
from kplus.toolchain.artefacts import build_image, build_template
from kplus.toolchain.sources import SourceError
from kplus.toolchain.tools import ToolError, cross_tool


def program(text):
    return build_template("probe", ".section .text.start\n" + text.replace("; ", "\n"))


def loaded(machine, text):
    machine.hold(program(text))
    return machine


@pytest.mark.parametrize("name", ["kronecker_t8", "kronecker_t32", "truncated_ntt", "standard_ntt"])
def test_the_sketches_figures_are_reproduced(test_data, name):
    row = re.search(
        rf"`{name}.s`.*\| ([\d,]+) \| ([\d,]+) \| (\w+) \|",
        (test_data / "sketches/README.md").read_text(),
    )
    machine = Otbnsim()
    machine.hold(build_template(name, (test_data / f"sketches/{name}.s").read_text()))
    run = machine.run()
    digest = hashlib.sha256(machine.image.imem).hexdigest()[:16]
    assert (f"{run.instructions:,}", f"{run.cycles:,}", digest) == row.groups()


@pytest.mark.parametrize("simulator", [Otbnsim, Model])
@pytest.mark.parametrize(
    ("text", "error"),
    [
        ("lw x2, 0(x0)", "DMEM_INTG_VIOLATION"),
        ("sw x0, 0(x0); bn.lid x0, 0(x0)", "DMEM_INTG_VIOLATION"),
        ("li x2, 4096; bn.sid x0, 0(x2)", "BAD_DATA_ADDR"),
        ("sw x0, 2(x0)", "BAD_DATA_ADDR"),
        ("li x2, 31; bn.sid x2++, 0(x0); bn.sid x2, 0(x0)", "ILLEGAL_INSN"),
        ("csrrs x2, 0x123, x0", "ILLEGAL_INSN"),
        ("unimp", "ILLEGAL_INSN"),
        ("loopi 0, 1; nop", "LOOP"),
        ("loopi 2, 1; jal x0, end; end:", "LOOP"),
        ("ret", "CALL_STACK"),
        ("again:; jal x1, again", "CALL_STACK"),
        ("jalr x0, x0, 2", "BAD_INSN_ADDR"),
        ("bn.wsrr w0, KEY_S0_L", "KEY_INVALID"),
    ],
)
def test_earl_greys_faults(simulator, text, error):
    with pytest.raises(OtbnFault, match=r"probe.s:\d+") as caught:
        loaded(simulator(), f"{text}; ecall").run()
    assert caught.value.run.err_bits == ErrBits[error]


@pytest.mark.parametrize("simulator", [Otbnsim, Model])
def test_a_run_that_never_ends_is_stopped(simulator):
    machine = loaded(simulator(), "again:; jal x0, again")
    machine.limit = 100
    with pytest.raises(Runaway):
        machine.run()


@pytest.mark.parametrize("simulator", [Otbnsim, Model])
def test_every_run_starts_from_random_registers(simulator):
    machine = loaded(
        simulator(), "bn.sid x0, 0(x0); sw x9, 32(x0); bn.wsrr w0, MOD; bn.sid x0, 64(x0); ecall"
    )
    seen = set()
    for _ in range(3):
        machine.run()
        seen |= {machine.fetch(address, 4) for address in (0, 32, 64)}
    assert len(seen) == 9


def test_a_loops_length_counts_an_li_that_grew():
    text = "li x3, 0; loopi 3; li x2, 0x12345; add x3, x3, x2; endloop; sw x3, 0(x0); ecall"
    machine = loaded(Otbnsim(), text)
    machine.run()
    assert machine.fetch(0, 4) == (3 * 0x12345).to_bytes(4, "little")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("nop; bn.add w1, w2", "probe.s:3"),
        ("nop; nop; jal x1, nowhere", "probe.s:4.*nowhere"),
        ("li x2, {missing}", "probe.s:2.*missing"),
        ("nop; loopi 2; nop", "probe.s:3: loop without endloop"),
        ("% for _ in range(2049); nop; % endfor", "imem"),
        ("ecall; {memory(host=dict(a=3104))}", "host_dmem"),
        ("ecall; {memory(scratch=dict(a=1056))}", "scratchpad"),
    ],
)
def test_errors_name_their_place(text, message):
    with pytest.raises(SourceError, match=message):
        program(text)


def test_other_names_for_the_cross_tools(tmp_path, monkeypatch):
    other = tmp_path / "riscv32-unknown-elf-as"
    other.symlink_to(cross_tool("as"))
    monkeypatch.delenv("RV32_TOOL_AS", raising=False)
    monkeypatch.setenv("PATH", str(tmp_path))
    assert cross_tool("as") == str(other)
    with pytest.raises(ToolError, match="apt-get install binutils-riscv64-unknown-elf"):
        cross_tool("objcopy")
    monkeypatch.setenv("RV32_TOOL_OBJCOPY", str(other))
    assert cross_tool("objcopy") == str(other)


@pytest.mark.parametrize("name", checked_images())
def test_the_checkout_and_the_wheel_agree(opentitan, monkeypatch, name):
    def observe():
        kernels = [k.name for k in measured_kernels() if k.image == name]
        assert kernels
        runs = [run for kernel in kernels for run in counted_runs(kernel)[0]]
        return (
            build_image(name).imem,
            build_image(name).data,
            [(run.pcs, run.costs) for run in runs],
        )

    theirs = observe()
    monkeypatch.delenv("KPLUS_OPENTITAN")
    assert observe() == theirs
