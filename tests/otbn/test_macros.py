"""The equation that a macro prints is what its instructions compute."""

import random
import re

import pytest

from kplus.simulators.model import Model
from kplus.toolchain.artefacts import build_template

# Every WDR comes from DMEM, and goes back to it. Both M flags hold the sign of a.
TEMPLATE = """
% from "lanes/integer.inc" import add, subtract, widen
% from "lanes/product.inc" import product
% from "kronecker_plus/element.inc" import butterfly, constants, quarter_turn, shift
% from "kronecker_plus/element.inc" import sign, take_sign
% from "kronecker_plus/FOLDER/slots.inc" import slot
% set a, b, c = slot[:3]
.section .text.start
  li x2, 0
  loopi 32
    slli x3, x2, 5
    bn.lid x2++, 0(x3)
  endloop
  {constants()}
  bn.cmp {a.top}, w4
  bn.cmp {a.top}, w4, FG1
  {take_sign("FG0")}
macro:
  {CALL}
  li x2, 0
  loopi 32
    slli x3, x2, 5
    bn.sid x2++, 0(x3)
  endloop
  ecall
"""
OPERAND = re.compile(r"\[.*?\]|w\d+(?:\.\.w\d+)?")


def evaluate(side, wdrs, bits, tops):
    """One side of an equation, as a tuple. An operand that ends in a top is signed."""

    def integer(operand):
        runs = re.findall(r"w(\d+)(?:\.\.w(\d+))?", operand[0])
        numbers = [n for first, last in runs for n in range(int(first), int(last or first) + 1)]
        data = b"".join(wdrs[32 * n : 32 * n + 32] for n in numbers)
        return f"({int.from_bytes(data, 'little', signed=numbers[-1] in tops)})"

    side = re.sub(r"(2\^\d+|I) ", r"\1 * ", side).replace("^", "**")
    value = eval(OPERAND.sub(integer, side), {"I": 2 ** (bits // 2), "signed": int})
    return value if isinstance(value, tuple) else (value,)


@pytest.mark.parametrize(("folder", "size"), [("t32", 2), ("t8", 8)])
@pytest.mark.parametrize(
    "call",
    [
        "add(c, a, b.words)",
        "subtract(c, b, sign_extended(a.top, sign))",
        "widen(a, 9)",
        "product(c.words, a.low, b.high)",
        "butterfly(a, c, a, b.turned)",
        "butterfly(c, b, a, b)",
        "quarter_turn(a)",
        "shift(a, a, 34, 'FG1')",
        "shift(c, a, 384, 'FG0')",
        "shift(c, b, 256 * (a.words|length + 1) + 16, 'top')",
    ],
)
def test_the_comment_is_true(folder, size, call):
    image = build_template("macro", TEMPLATE.replace("FOLDER", folder).replace("CALL", call))
    comment = re.search(r"macro:\n */\* (.*) = (.*?)( mod M)? \*/", image.source.read_text())
    left, right, is_modular = comment.groups()
    bits, tops = 256 * size, [5 + size + k * (size + 1) for k in range(3)]
    model, rng = Model(), random.Random(call)
    model.hold(image)
    for draw in range(20):
        wdrs = [rng.randrange(-200, 200) if n in tops else rng.getrandbits(256) for n in range(32)]
        before = b"".join((x % 2**256).to_bytes(32, "little") for x in wdrs)
        model.store(0, before)
        model.execute()
        results = evaluate(left, model.fetch(0, 1024), bits, tops)
        for result, expected in zip(results, evaluate(right, before, bits, tops), strict=True):
            error = result - expected
            assert (error % (2**bits + 1) if is_modular else error) == 0, (comment[0], draw)
