"""The analysis decodes every instruction that can steer a path, as the simulator does."""

import pytest

from kplus.simulators.otbnsim import Otbnsim
from kplus.toolchain.artefacts import build_template
from kplus.toolchain.taint import Leak, only_path


def program(text):
    return build_template("probe", f".section .text.start; {text}; ecall".replace("; ", "\n"))


@pytest.mark.parametrize(
    "sets_x2",
    [
        "li x3, 9; addi x2, x3, -4",
        "li x3, 9; li x4, 4; sub x2, x3, x4",
        "li x3, -64; srai x4, x3, 3; srli x2, x4, 29",
        "li x3, -64; li x4, 30; sra x3, x3, x4; andi x2, x3, 6",
        "lui x3, 5; srli x3, x3, 12; slli x3, x3, 1; xori x3, x3, 3; ori x2, x3, 2",
        "li x2, 0; loopi 35; loopi 2; addi x2, x2, 1; endloop; nop; endloop",
        "li x2, 0; li x3, 3; again:; addi x2, x2, 1; bne x2, x3, again",
        "li x2, 1; beq x2, x2, over; li x2, 4; over:; beq x2, x0, over",
        "jal x0, main; three:; li x2, 3; ret; main:; jal x1, three",
        "li x2, 0; bn.sid x0, 0(x2++); srli x2, x2, 3; bn.lid x2++, 0(x0)",
        "li x2, 5; li x3, 6; bn.movr x2++, x3; bn.movr x2, x3++; add x2, x2, x3",
    ],
)
def test_the_path_is_the_one_that_runs(sets_x2):
    machine = Otbnsim()
    machine.hold(program(f"{sets_x2}; loop x2; nop; endloop"))
    assert only_path(machine.image) == [pc // 4 for pc in machine.run().pcs]


@pytest.mark.parametrize(
    ("store", "reaches_mode"),
    [
        ("sw x9, -64(x3)", True),
        ("sw x9, -60(x3)", False),
        ("bn.sid x0, -64(x3)", True),
        ("bn.sid x0, -32(x3)", False),
    ],
)
def test_a_store_taints_the_mode_only_if_it_reaches_it(store, reaches_mode):
    image = program(
        f"% set numbers = modes('only'); li x3, 64; {store}; lw x2, 0(x0); loop x2; nop; endloop; "
        "ecall; {memory(host=dict(mode=4))}; .text"
    )
    if reaches_mode:
        with pytest.raises(Leak, match="x2 may be secret, and is a loop count"):
            only_path(image, "only")
    else:
        assert only_path(image, "only") == list(range(6))
