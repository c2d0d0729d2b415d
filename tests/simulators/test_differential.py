"""The native model against otbnsim, on seeded random programs."""

import random

import pytest

from kplus.simulators.model import Model
from kplus.simulators.otbnsim import Otbnsim
from kplus.toolchain.artefacts import build_template

# Every register comes from DMEM, and goes back to it.
START = """
.section .text.start
li x2, 0
loopi 32, 2
slli x3, x2, 5
bn.lid x2++, 0(x3)
bn.wsrw MOD, w30
bn.wsrw ACC, w31
csrrw x0, FLAGS, x0
""" + "".join(f"lw x{n}, {4 * n}(x0)\n" for n in range(2, 10))
END = (
    "".join(f"sw x{n}, {4 * n}(x0)\n" for n in range(2, 10))
    + """
csrrs x2, FLAGS, x0
sw x2, 0(x0)
bn.wsrr w30, MOD
bn.wsrr w31, ACC
li x2, 0
loopi 32, 2
slli x3, x2, 5
bn.sid x2++, 1024(x3)
ecall
"""
)
FAULTS = [
    "lw x2, 1(x0)",
    "sw x2, 0(x5)",
    "bn.lid x4, 0(x0)",
    "add x2, x1, x0",
    "loop x0, 1\nnop",
    "unimp",
    "li x2, 3008\nlw x2, 0(x2)",
    "jalr x0, x0, 6",
]


def instruction(rng, label):
    def w():
        return f"w{rng.randrange(8)}"

    def x():
        return f"x{rng.choice([0, *range(2, 10)])}"

    pick, group = rng.choice, f"FG{rng.randrange(2)}"
    shifted = w() + pick(["", f" {pick(['<<', '>>'])} {8 * rng.randrange(32)}"])
    limbs = f"{w()}.{rng.randrange(4)}, {w()}.{rng.randrange(4)}, {64 * rng.randrange(4)}"
    zero, csr = pick(["", "", ".z"]), pick(["FG0", "FG1", "FLAGS", f"MOD{rng.randrange(8)}"])
    index = f"li x2, {rng.randrange(8)}\nli x3, {32 * rng.randrange(8)}\n"
    return pick(
        [
            f"bn.{pick(['add', 'addc', 'sub', 'subb'])} {w()}, {w()}, {shifted}, {group}",
            f"bn.{pick(['and', 'or', 'xor'])} {w()}, {w()}, {shifted}, {group}",
            f"bn.{pick(['cmp', 'cmpb', 'not'])} {w()}, {shifted}, {group}",
            f"bn.{pick(['addi', 'subi'])} {w()}, {w()}, {rng.randrange(1024)}, {group}",
            f"bn.{pick(['addm', 'subm'])} {w()}, {w()}, {w()}",
            f"bn.rshi {w()}, {w()}, {w()} >> {rng.randrange(256)}",
            f"bn.sel {w()}, {w()}, {w()}, {group}.{pick('CMLZ')}",
            f"bn.mulqacc{zero} {limbs}\nbn.mulqacc {limbs}",
            f"bn.mulqacc.wo{zero} {w()}, {limbs}, {group}",
            f"bn.mulqacc.so{zero} {w()}.{pick('LU')}, {limbs}, {group}",
            f"loopi {rng.randint(1, 4)}, 2" + f"\nbn.mulqacc {limbs}" * 3,
            f"bn.mov {w()}, {w()}\nbn.wsrr {w()}, {pick(['ACC', 'MOD'])}",
            f"bn.wsrw {pick(['ACC', 'MOD'])}, {w()}",
            f"{index}bn.{pick(['lid', 'sid'])} {pick(['x2++, 64(x3)', 'x2, 32(x3++)'])}",
            f"{index}srli x3, x3, 5\nbn.movr {pick(['x2++, x3', 'x2, x3++'])}",
            f"{pick(['add', 'sub', 'sll', 'srl', 'sra', 'and', 'or', 'xor'])} {x()}, {x()}, {x()}",
            f"{pick(['addi', 'andi', 'ori', 'xori'])} {x()}, {x()}, {rng.randint(-2048, 2047)}",
            f"{pick(['slli', 'srli', 'srai'])} {x()}, {x()}, {rng.randrange(32)}",
            f"lui {x()}, {rng.getrandbits(20)}",
            f"{pick(['lw', 'sw'])} {x()}, {4 * rng.randrange(256)}(x0)",
            f"{pick(['csrrs', 'csrrw'])} {x()}, {csr}, {x()}",
            f"{pick(['beq', 'bne'])} {x()}, {x()}, skip{label}\naddi x9, x9, 1\nskip{label}:",
            f"jal x1, call{label}\njal x0, past{label}\ncall{label}:\nret\npast{label}:",
        ]
    )


@pytest.mark.parametrize(
    "seed", [*range(16), *(pytest.param(n, marks=pytest.mark.full) for n in range(16, 80))]
)
def test_random_programs(seed):
    rng = random.Random(seed)
    body = [instruction(rng, i) for i in range(500)]
    if seed % 2:
        body.insert(rng.randrange(500), FAULTS[seed // 2 % len(FAULTS)])
    image = build_template("random", START + "\n".join(body) + "\n" + END)
    for _ in range(4):
        data = b"".join(rng.choice([bytes(32), b"\xff" * 32, rng.randbytes(32)]) for _ in range(64))
        outcomes = []
        for machine in (Otbnsim(), Model()):
            machine.hold(image)
            machine.store(0, data)
            run = machine.execute()
            outcomes.append(
                (
                    run.err_bits,
                    run.stop_pc,
                    run.instructions,
                    run.cycles,
                    machine.fetch(0, len(data)),
                )
            )
        assert outcomes[0] == outcomes[1]
        assert seed % 2 or not outcomes[0][0]
