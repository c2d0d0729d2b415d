"""The values that templates use for registers."""

import pytest

from kplus.gen.errors import KplusError
from kplus.toolchain.registers import Element, SignExtended, Spread, Wdr, padded, slots, span, words

w = [Wdr(n) for n in range(32)]


def spelled(values):
    return " ".join(map(str, values))


def test_a_register_prints_as_the_assembler_spells_it():
    assert spelled([w[5], w[5].index, w[0].index]) == "w5 x5 x0"
    assert spelled(w[5].limbs) == "w5.0 w5.1 w5.2 w5.3"
    assert (w[5].left(16), w[5].right(240)) == ("w5 << 16", "w5 >> 240")


def test_words_print_as_runs_of_neighbours():
    assert str(words(w[5])) == "w5"
    assert str(span(w[5], w[7])) == "w5..w7"
    assert str(words(w[6], w[5], w[7])) == "[w6, w5, w7]"
    assert str(words(span(w[24], w[27]), [w[1]])) == "[w24..w27, w1]"


def test_the_parts_of_words():
    x = span(w[5], w[8])
    assert spelled([x.low, x.high, x.below(1), x.starting_at(1)]) == "w5..w6 w7..w8 w5 w6..w8"
    assert str(x.picked([3, 0, 1])) == "[w8, w5..w6]"
    assert spelled([x[0], x[-1], len(x)]) == "w5 w8 4"
    assert spelled(x.low.limbs[3:5]) == "w5.3 w6.0"
    assert spelled(x.limb_of_each(2)) == "w5.2 w6.2 w7.2 w8.2"


def test_the_parts_of_an_element():
    x = Element(span(w[24], w[27]), w[1])
    assert (spelled(x), len(x)) == ("w24 w25 w26 w27 w1", 5)
    assert spelled([x.words, x.top, x.low, x.high]) == "w24..w27 w1 w24..w25 w26..w27"
    assert spelled(x.high_with_top) == "w26 w27 w1"
    assert spelled(x.turned) == "w26 w27 w24 w25 w1"
    assert x.turned.turned == x
    assert (len(x.limbs), spelled(x.limbs[-2:])) == (17, "w27.3 w1.0")


def test_slots_cover_their_registers_once():
    assert spelled(slots(span(w[5], w[31]), 8)) == "w5..w13 w14..w22 w23..w31"
    narrow = slots(span(w[5], w[31]), 2)
    assert [x.top.number for x in narrow] == list(range(7, 32, 3))
    assert list(words(narrow)) == w[5:]


def test_spread_limbs_are_in_the_order_of_the_lanes():
    assert spelled(Spread(w[1], w[2]).limbs) == "w1.0 w2.0 w1.1 w2.1 w1.2 w2.2 w1.3 w2.3"
    two_words = Spread(words(w[13], w[15]), words(w[14], w[16]))
    assert spelled(two_words.limbs[6:10]) == "w13.3 w14.3 w15.0 w16.0"


def test_a_short_operand_takes_zero_or_its_sign():
    assert spelled(padded(span(w[5], w[6]), 4, zero=w[4])) == "w5 w6 w4 w4"
    assert spelled(padded(SignExtended(w[7], sign=w[0]), 3, zero=w[4])) == "w7 w0 w0"


@pytest.mark.parametrize(
    ("misuse", "message"),
    [
        (lambda: words(5), "5 is not a WDR"),
        (lambda: words(["w5"]), "'w5' is not a WDR"),
        (lambda: w[2].index, "no GPR is kept to name w2"),
        (lambda: span(w[7], w[5]), "no span"),
        (lambda: span(w[5], w[7]).low, "no halves"),
        (lambda: slots(span(w[5], w[9]), 2), "not a whole number of elements"),
        (lambda: padded(span(w[5], w[7]), 2, w[4]), "longer than the result"),
    ],
)
def test_misuse_is_refused(misuse, message):
    with pytest.raises(KplusError, match=message):
        misuse()
