"""A polynomial gives the same result from whichever tool saved it, or a message with the place."""

import csv
import io
import json
import sys
from pathlib import Path

import numpy as np
import pytest

from kplus.api import KplusError, read_polynomials
from kplus.toolchain.tools import ROOT

Q = 8380417
CASES = Path(__file__).parent / "cases"
A, B = (list(map(int, (ROOT / f"examples/{x}.txt").read_text().split())) for x in "ab")
SIGNED = [x - Q if i % 3 else x for i, x in enumerate(A)]
SPARSE = [1, 5000, *[0] * 254]


def joined(values, separator=", ", form="{}"):
    return separator.join(map(form.format, values))


def written(save, *arguments, **options):
    stream = io.BytesIO()
    save(stream, *arguments, **options)
    return stream.getvalue()


def sheet(rows, **options):
    stream = io.StringIO()
    csv.writer(stream, **options).writerows(rows)
    return stream.getvalue()


def column(values, form="{}"):
    return joined(values, "\n", form) + "\n"


def in_full(show, array):
    with np.printoptions(threshold=sys.maxsize):
        return show(array)


@pytest.fixture
def read(tmp_path):
    def read_contents(contents):
        (tmp_path / "a").write_bytes(contents.encode() if isinstance(contents, str) else contents)
        return read_polynomials(tmp_path / "a")

    return read_contents


@pytest.mark.parametrize(
    "name", ["np_default.txt", "c_braces.txt", "sage_vec.txt", "semi.csv", "quoted.csv", "hdr.csv"]
)
def test_the_reported_files(name):
    assert read_polynomials(CASES / name) == [A]


ONE = {
    "savetxt with remarks": written(np.savetxt, SIGNED, header="a, n = 256\nq", footer="end 1"),
    "savetxt with a header": written(np.savetxt, A, "%.3f", header="a", comments=""),
    "savetxt with seven digits": written(np.savetxt, A, "%e"),
    "repr": repr(np.array(SIGNED, np.int32)),
    "repr of floats": repr(np.array(SIGNED, float)),
    "repr of scalars": repr(list(np.array(SIGNED))),
    "print": str(np.array(SIGNED)),
    "a Python script": f"import numpy as np\na = np.array({SIGNED}, dtype=np.int64)\n",
    "npy": written(np.save, np.array(SIGNED)),
    "npy of big-endian floats": written(np.save, np.array(SIGNED, ">f4")),
    "npy of a column": written(np.save, np.array(A, np.uint32)[:, None]),
    "JSON of floats": json.dumps([float(x) for x in SIGNED]),
    "JSON of strings": json.dumps([str(x) for x in SIGNED]),
    "floats as typed": column(A, "{}0e-1"),
    "a C header": (
        "/* 256 of them,\n * 1 2 3 */\n#ifndef A_H\n#include <stdint.h>\n#define N 256\n"
        f"static const uint32_t a[N] = {{  // 1\n{column(A, '  {:#x}u,')}}};\n#endif\n"
    ),
    "a C array with its brace below": f"int32_t a[256] =\n{{\n{joined(SIGNED, form='{}L')}\n}};",
    "a C struct": f"const poly a = {{.coeffs = {{{joined(SIGNED)}}}}};",
    "Sage's input": f"v = vector(GF({Q}), {SIGNED})",
    "a title above a list": f"Polynomial a (256 coefficients)\n\n{SIGNED}",
    "a title above a table": f"Polynomial a, n = 256\n------\n{column(A)}",
    "a title in Latin-1": f"Koeffizienten für a\n{column(A)}".encode("latin-1"),
    "UTF-16": column(SIGNED).encode("utf-16"),
    "a header and units": sheet([["coefficient"], ["(mod q)"], *zip(A)], quoting=csv.QUOTE_ALL),
    "a header for each": sheet([[f"c{i}" for i in range(256)], SIGNED], delimiter="\t"),
    "a named index": sheet([["", "a"], *enumerate(SIGNED)]),
    "a column of notes": sheet([["note", "a"], *(("x, y", x) for x in A)], delimiter=";"),
    "decimal commas": f"sep=;\n{joined(SIGNED, ';', '{},00')};;\n;;;\n",
    "quotes and spaces": joined(SIGNED, " ", '"{}"'),
    "typeset signs": joined(SIGNED).replace("-", "\N{MINUS SIGN}"),
}
TWO = {
    "savetxt": written(np.savetxt, [A, B], delimiter=","),
    "repr": repr(np.array([A, B])),
    "a list of arrays": repr([np.array(A), np.array(B, np.uint32)]),
    "npy in Fortran's order": written(np.save, np.asfortranarray([A, B])),
    "C": f"int m[2][256] = {{{{{joined(A)}}},\n{{{joined(B)},}}}};",
    "Sage's vectors": repr([tuple(A), tuple(B)]),
    "Sage's matrix": f"[{joined(A, ' ')}]\n[{joined(B, ' ')}]\n",
    "CSV": sheet([["Operands"], [], A, B], delimiter=";", quoting=csv.QUOTE_ALL),
}


@pytest.mark.parametrize("name", ONE)
def test_one_polynomial(read, name):
    assert read(ONE[name]) == [A]


@pytest.mark.parametrize("name", TWO)
def test_two_polynomials(read, name):
    assert read(TWO[name]) == [A, B]


def test_numpy_leaves_out_only_zeros(read):
    assert "5.e+03" in repr(np.array(SPARSE, float))
    assert read(repr(np.array(SPARSE, float))) == read(joined([1, "5e3", *SPARSE[2:]])) == [SPARSE]
    assert read(in_full(repr, np.array([A] * 5))) == [A] * 5


REFUSED = {
    "a fraction": (column([*A[:9], 2.5]), "a:10:1: '2.5' is not an integer"),
    "a fraction past a double": ("1 3329492.00000000000000000000000000001", "a:1:3: .* a fraction"),
    "a fraction with a comma": ("1;2,5", "a:1:3: '2,5' is not an integer"),
    "a fraction in an array": (written(np.save, [[1, 2.5]]), r"a\[0\]\[1\]: 2.5 is not an integer"),
    "a fraction in Sage": ("(1, 2/3)", "a:1:5: '2/3'"),
    "rounded by %g": (written(np.savetxt, A, "%g"), "a:1:1: .* may have been rounded"),
    "rounded by a spreadsheet": (column(A, "{:.2E}"), "may have been rounded"),
    "rounded by its type": (written(np.save, np.array([4097], np.float16)), "been rounded"),
    "a huge exponent": ("1e9999", "is outside"),
    "thousands commas": (sheet([[f"{x:,}" for x in A]]), "a:1:2: .* thousands separator"),
    "a thousands comma": ("5;1,000", "a:1:3: .* thousands separator"),
    "a thousands point": ("5;1.000", "a:1:3: .* thousands separator"),
    "thousands spaces": ("5;1\N{NO-BREAK SPACE}000", "thousands separator"),
    "an accountant's negatives": (column(A, "({})"), "a:1:1: .* a negative number"),
    "octal": ("{1, 010}", "a:1:5: '010' is octal in C"),
    "designators": ("{[5] = 1}", "a:1:6: '='"),
    "two branches": (f"{{\n#if A\n{joined(A)},\n#else\n{joined(B)}\n#endif\n}}", "a:4:1: '#else'"),
    "two arrays": (f"int a[] = {{{joined(A)}}};\nint b[] = {{1}};", "a:2:1: 'int' follows the end"),
    "brackets that differ": ("[1, 2)", "a:1:6: '.' stands where . is needed"),
    "a summary": (repr(np.array([A] * 5)), "values that were left out"),
    "a polynomial in x": ("3*x^2 + 1", r"a:1:1: '3\*x\^2' is not an integer"),
    "an empty cell": ("1;;2", "a:1:2: a value is missing"),
    "a first row of NaN": (written(np.savetxt, [[np.nan] * 256, A]), "a:1:1: 'nan'"),
    "a first row of errors": (sheet([["#N/A"] * 256, A]), "a:1:1: '#N/A'"),
    "a first row with a slip": (sheet([["x", *A[1:]], B]), "a:1:1: 'x'"),
    "text below the values": (f"{column(A)}total\n", "a:257:1: 'total'"),
    "a slip like a header": (column(["l23", *A[1:]]), "255 integers.* count as a title"),
    "a number as the header": (column([0, *A]), "if the first is a header"),
    "an index that falls": (
        sheet([["i", "a"], *zip(range(255, -1, -1), A, strict=True)]),
        "index col",
    ),
    "two named columns": (sheet([["a", "b"], *zip(A, B, strict=True)]), "down the columns"),
    "a transposed array": (written(np.save, np.array([A, B]).T), r"a\[0\]: this list has length 2"),
    "out of range in an array": (written(np.save, [0, Q]), r"a\[1\]: 8380417 is outside"),
    "a pickle": (written(np.save, np.array(A, object)), "not an array of numbers"),
    "truths": (written(np.save, np.ones(256, bool)), "of type bool"),
    "half an array": (written(np.save, A)[:500], "not an array of numbers"),
    "two saved arrays": (written(np.save, A) * 2, "more follows its array"),
    "npz": (written(np.savez, A), "ZIP archive"),
    "raw words": (np.array(A, np.int32).tobytes(), "is binary"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_what_is_not_exact_or_not_clear(read, name):
    contents, message = REFUSED[name]
    with pytest.raises(KplusError, match=message):
        read(contents)


@pytest.mark.parametrize("name", ["a C header", "a title above a table", "npy", "a Python script"])
def test_a_product_never_replaces_a_file_that_holds_more(kplus, read, name):
    read(ONE[name])
    before = Path("a").read_bytes()
    status, _, errors = kplus("mul", *[ROOT / "examples/a.txt"] * 2, "-o", "a")
    assert (status, Path("a").read_bytes()) == (2, before)
    assert "never overwritten" in errors
