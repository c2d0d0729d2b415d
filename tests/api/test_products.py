import array
import random

import numpy as np
import pytest
import sympy

from kplus import api
from kplus.api.protocol import run_product
from kplus.gen import registry
from kplus.simulators.model import Model

Q = 8380417
RNG = random.Random(0)
A, B = ([RNG.randrange(-Q + 1, Q) for _ in range(256)] for _ in range(2))
SMALL = [[RNG.randint(-(2**19), 2**19) for _ in range(256)] for _ in range(2)]


def product(a, b):
    """On Python's integers, and apart from the API's own check."""
    result = [0] * 256
    for i, x in enumerate(a):
        for j, y in enumerate(b):
            result[(i + j) % 256] += x * y if i + j < 256 else -x * y
    return [x % Q for x in result]


@pytest.mark.parametrize("on", ["otbnsim", "model", "system"])
@pytest.mark.parametrize("method", ["polymul_t32", "polymul_t32_strided", "polymul_ntt_truncated"])
def test_multiply(method, on):
    result = api.multiply(A, B, method=method, on=on)
    assert result.coefficients == product(A, B)
    assert result.cycles == sum(result.steps.values()) > 7000
    assert {"otbnsim": "multiply", "model": "OTBN", "system": "load"}[on] in result.steps


@pytest.mark.parametrize("method", api.METHODS)
def test_every_method_gives_the_product(method):
    assert api.multiply(A, B, method, "model").coefficients == product(A, B)


@pytest.mark.parametrize(
    "form",
    [
        tuple,
        lambda x: np.array(x, np.int8),
        lambda x: np.array(x, np.int64),
        lambda x: np.array(x, object),
        lambda x: np.array(x[::-1], ">i4")[::-1],
        lambda x: np.array([c % Q for c in x], np.uint64),
        lambda x: list(np.array(x, np.int8)),
        lambda x: array.array("h", x),
        lambda x: list(map(sympy.Integer, x)),
    ],
)
def test_lists_and_arrays_give_the_same_plain_integers(form):
    a = list(range(-128, 128))
    given = form(a)
    coefficients = api.multiply(given, B, on="model").coefficients
    assert coefficients == product(a, B)
    assert set(map(type, coefficients)) == {int}
    assert list(given) == list(form(a))


@pytest.mark.parametrize(
    ("a", "message"),
    [
        (A[:255], "a has length 255, and needs 256 coefficients"),
        ([*A, 0], "a has length 257"),
        ([], "a has length 0"),
        (range(10**12), "a has length 1,000,000,000,000"),
        ([Q, *A[1:]], r"a\[0\] is outside \(-q, q\)"),
        ([*A[1:], -Q], r"a\[255\] is outside"),
        ([10**5000] * 256, r"a\[0\] is outside"),
        (np.full(256, 2**64 - 1, np.uint64), r"a\[0\] is outside"),
        (np.ones(256), r"a\[0\] is of type float64, and must be an integer"),
        ([1.5] * 256, "of type float"),
        ([True] * 256, "of type bool"),
        (np.ones(256, bool), "of type bool"),
        (["1"] * 256, "of type str"),
        ([None] * 256, "of type NoneType"),
        (np.ones((256, 1), int), r"a\[0\] is of type ndarray"),
        (np.ones((16, 16), int), "a has length 16"),
        (np.ma.masked_equal(np.arange(256), 7), r"a\[7\] is of type MaskedConstant"),
        (np.array(5), "must be a list or an array"),
        (5, "a is of type int"),
        (None, "a is of type NoneType"),
        ("1" * 256, "a is of type str"),
        (bytes(256), "a is of type bytes"),
        (set(range(256)), "a is of type set"),
        (dict(enumerate(A)), "a is of type dict"),
        (iter(A), "a is of type list_iterator"),
    ],
    ids=range(25),
)
def test_a_wrong_length_range_or_type_is_refused(a, message):
    with pytest.raises(api.KplusError, match=message):
        api.multiply(a, B)


@pytest.mark.parametrize(
    "options", [{"method": "matvec"}, {"method": None}, {"on": "silicon"}, {"on": ["model"]}]
)
def test_an_unknown_choice_is_refused_with_the_known_ones(options):
    with pytest.raises(api.KplusError, match="must be one of '"):
        api.multiply(A, B, **options)


def test_the_inner_function_gives_no_product_for_255_coefficients():
    with pytest.raises(Exception, match="256 items"):
        run_product(registry.find("polymul_t32"), Model(), [1] * 255, [1] * 256)


def test_a_wrong_product_is_never_returned(monkeypatch):
    monkeypatch.setattr("kplus.api.products.run_product", lambda *_: [0] * 256)
    with pytest.raises(api.KplusError, match="wrong result"):
        api.multiply(A, B, on="model")


@pytest.mark.parametrize("on", ["otbnsim", "model", "system"])
def test_matvec(on):
    vector = [SMALL[0], [x % Q for x in SMALL[1]]]
    result = api.matvec(np.array([[A, B]]), vector, on=on)
    terms = zip(product(A, SMALL[0]), product(B, SMALL[1]), strict=True)
    assert result.coefficients == [[(x + y) % Q for x, y in terms]]
    assert result.cycles > 8000


@pytest.mark.parametrize(
    ("matrix", "vector", "message"),
    [
        ([[A, B], [A]], SMALL, r"matrix\[1\] has length 1, and vector has 2"),
        ([[A]] * 9, SMALL[:1], "matrix has length 9, and needs 1 to 8 rows"),
        ([[A] * 8], SMALL * 4, r"matrix\[0\] has length 8, and needs 1 to 7"),
        ([A], SMALL[:1], r"matrix\[0\] has length 256"),
        ([[A]], SMALL[0], "vector has length 256"),
        ([[A]], [[2**19 + 1] * 256], r"vector\[0\]\[0\] is not within"),
        ([], [], "matrix has length 0"),
    ],
    ids=range(7),
)
def test_a_matrix_or_vector_of_the_wrong_shape_is_refused(matrix, vector, message):
    with pytest.raises(api.KplusError, match=message):
        api.matvec(matrix, vector)


def test_polynomial_files_round_trip_and_replace_nothing_else(tmp_path):
    api.write_polynomials(tmp_path / "polys", np.array([A, B]))
    assert api.read_polynomials(str(tmp_path / "polys")) == [[x % Q for x in p] for p in (A, B)]
    (tmp_path / "notes").write_text("mine")
    with pytest.raises(api.KplusError, match="never overwritten"):
        api.write_polynomials(tmp_path / "notes", [A])
    assert (tmp_path / "notes").read_text() == "mine"


def test_derive():
    p = api.derive(l=np.int64(64), t=8)
    assert (p.modulus, p.least_l, p.image) == (2**2048 + 1, 55, "polymul_t8")
    assert api.derive(b=5).image == "polymul_t32"
    assert [api.derive(**x).image for x in ({"t": 16}, {"terms": 2}, {"a": Q}, {"q": 17})] == [
        None
    ] * 4
    assert "t=1," in repr(api.derive(64, 1))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"l": 54, "t": 2}, "takes l = 55"),
        ({"t": 8.0}, "t is of type float"),
        ({"n": 2**40}, "n is past its limit of 131,072"),
        ({"a": -1}, "at least 1"),
        ({"q": "17"}, "q is of type str"),
    ],
)
def test_derive_refuses_with_the_reason(options, message):
    with pytest.raises(api.KplusError, match=message):
        api.derive(**options)


def test_export_keeps_an_edited_file_unless_forced(tmp_path):
    files = api.export(str(tmp_path))
    assert set(files) == {file for file in tmp_path.rglob("*") if file.is_file()}
    (tmp_path / "BUILD").write_text("mine")
    for options, message in (({}, "differs"), ({"force": "no"}, "True or False")):
        with pytest.raises(api.KplusError, match=message):
            api.export(tmp_path, **options)
    assert (tmp_path / "BUILD").read_text() == "mine"
    assert api.export(tmp_path, force=True) == files
