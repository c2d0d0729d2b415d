"""The worked example of docs/algorithm.md, read from the page and computed again."""

import re
from pathlib import Path

import pytest
import sympy

from kplus.gen import kronecker, model
from kplus.gen.ring import Ring

X = sympy.Symbol("X")
PAGE = (Path(__file__).parents[2] / "docs/algorithm.md").read_text()
TEXT = PAGE.split("### A worked example\n")[1].split("\n#")[0].replace("−", "-")  # noqa: RUF001
STATED = {name: int(value) for name, value in re.findall(r"\b([nqltLMω]) = (\d+)\b", TEXT)}


def evaluate(formula):
    return sympy.sympify(re.sub(r"(\d)X", r"\1*X", formula.replace("·", "*")))


def polynomial(name):
    """What follows `name =` at the start of a line, from the constant term up."""
    (formula,) = re.findall(rf"^{name} = (.*)", TEXT, re.M)
    coefficients = [int(c) for c in reversed(sympy.Poly(evaluate(formula), X).all_coeffs())]
    return coefficients + [0] * (STATED["n"] - len(coefficients))


def table_row(*labels):
    (cells,) = re.findall(rf"^\| {re.escape(' | '.join(labels))} \|(.*)\|$", TEXT, re.M)
    return [int(cell) for cell in cells.split("|")]


A, B = polynomial("a"), polynomial("b")


@pytest.fixture(scope="module")
def p():
    n, q, l, t = (STATED[name] for name in "nqlt")
    largest = int(re.search(r"No coefficient is above (\d+)", TEXT)[1])
    assert max(map(abs, A + B)) == largest
    return kronecker.derive(Ring(n, q), l, t, a=largest, b=largest)


def test_the_constants(p):
    assert (STATED["L"], STATED["M"], STATED["ω"]) == (p.bits, p.modulus, p.root)
    assert re.search(rf"product's is above `[^`]* = {p.bound}`", TEXT)
    base = int(re.search(r"weight of row r is (\d+)\^r", TEXT)[1])
    assert p.weights == tuple(base**r for r in range(p.t))


def test_each_step_is_the_models(p):
    def check(step, of, *inputs):
        shown = table_row(f"`{step}`", of)
        half = p.modulus // 2
        assert shown == [(x + half) % p.modulus - half for x in getattr(model, step)(p, *inputs)]
        return shown

    spectra = [
        check("forward", name, check("weights", name, check("snort", name, poly)))
        for name, poly in (("a", A), ("b", B))
    ]
    rows = check("unweight", "a·b", check("backward", "a·b", check("multiply", "a·b", *spectra)))
    assert rows == model.snort(p, table_row("In its lane"))
    assert table_row("Modulo q") == model.sneeze(p, rows)


def test_the_product_is_the_schoolbook_product():
    n, q = STATED["n"], STATED["q"]
    full = [0] * (2 * n)
    for i, x in enumerate(A):
        for j, y in enumerate(B):
            full[i + j] += x * y
    wrapped = [low - high for low, high in zip(full[:n], full[n:], strict=True)]
    shown = polynomial("a·b")
    assert shown + [0] * (2 * n - len(shown)) == full
    assert polynomial(" +") == table_row("In its lane") == wrapped
    assert table_row("Modulo q") == [c % q for c in wrapped]
    assert any(full[n:]), "the example must show the wrap"
    assert min(wrapped) < 0, "the example must show a negative coefficient"


def test_the_arithmetic_in_the_text_holds():
    """Each `=` in a code span is exact, and each `≡` holds modulo M."""
    calculations = re.findall(r"`([^`\n]*[=≡][^`\n]*)`", TEXT)
    assert len(calculations) >= 7
    for calculation in calculations:
        parts = re.split("([=≡])", calculation)
        for left, relation, right in zip(parts[:-1:2], parts[1::2], parts[2::2], strict=True):
            difference = evaluate(left) - evaluate(right)
            assert (difference if relation == "=" else difference % STATED["M"]) == 0, calculation


@pytest.mark.parametrize(
    ("number", "step"),
    list(enumerate(("snort", "weights", "forward", "multiply", "backward", "unweight"), 1)),
)
def test_the_text_arrives_at_the_tables_numbers(number, step):
    item = re.search(rf"^{number}\. (.*?)^{number + 1}\. ", TEXT, re.M | re.S)[1]
    results = {int(x) for x in re.findall(r"[=≡] (-?\d+)`", item)}
    operands = ("a", "b") if number <= 3 else ("a·b",)
    assert results
    assert results <= {x for of in operands for x in table_row(f"`{step}`", of)}
