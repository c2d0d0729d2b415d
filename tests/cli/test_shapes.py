"""A polynomial file is read in the shape that it has, or refused."""

import json
import random
import textwrap
from pathlib import Path

import pytest

from kplus.api.files import polyfile
from kplus.api.schoolbook import schoolbook_matvec
from kplus.gen.dilithium.ring import DILITHIUM

RNG = random.Random(0)
POLYS = [[RNG.randrange(1000) for _ in range(256)] for _ in range(16)]
A, B, C, D, E, F = POLYS[:6]
COUNTING = [list(range(256)), list(range(256, 512))]
LOOKS_INDEXED = [i // 8 for i in range(256)]


def cut(values, width):
    return [values[i : i + width] for i in range(0, len(values), width)]


def joined(polys):
    return [value for poly in polys for value in poly]


def table(rows, separator=","):
    return "".join(separator.join(map(str, row)) + "\n" for row in rows)


def saved(poly):
    return table(cut([f"{value:7}" for value in poly], 8), " ")


def indexed(values, indices):
    return table(zip(indices, values, strict=True))


def write(name, contents):
    Path(name).write_text(contents if isinstance(contents, str) else json.dumps(contents))


READ = {
    "flat list": (A + B, [A, B], []),
    "list of polynomials": ([A, B, C], [A, B, C], []),
    "list of rows": ([[A, B, C], [D, E, F]], POLYS[:6], [3, 3]),
    "list of flat rows": ([A + B + C, D + E + F], POLYS[:6], [3, 3]),
    "list of one column": ([[A], [B]], [A, B], [1, 1]),
    "wrapped list": ([[[A, B]]], [A, B], [2]),
    "list for each coefficient": (cut(A, 1), [A], []),
    "list that counts": ([COUNTING[0], A], [COUNTING[0], A], []),
    "one line": (table([A + B]), [A, B], []),
    "one integer a line": (table(cut(A + B, 1)), [A, B], []),
    "one polynomial a line": (table([A, B]), [A, B], []),
    "constant terms that count": (
        table([i, *A[1:]] for i in range(16)),
        [[i, *A[1:]] for i in range(16)],
        [],
    ),
    "one row a line": (table([A + B, C + D]), [A, B, C, D], [2, 2]),
    "one row a block": (table([A, B, C, [], D, E, F]), POLYS[:6], [3, 3]),
    "one polynomial a block": ("\n".join(table(cut(p, 2)) for p in (A, B)), [A, B], []),
    "a stray empty line": (
        table([*cut(A + B + C, 8)[:5], [], *cut(A + B + C, 8)[5:]]),
        [A, B, C],
        [],
    ),
    "an empty line after the first": (table([A[:1], [], *cut(A[1:] + B, 1)]), [A, B], []),
    "ten a line": (table(cut(A + B + C, 10)), [A, B, C], []),
    "large, at eight a line": (table(cut(joined(POLYS), 8)), POLYS, []),
    "filled": (textwrap.fill(table([A + B + C], " ")), [A, B, C], []),
    "counting, one a line": (table(cut(joined(COUNTING), 1)), COUNTING, []),
    "counting, two a line": (table(cut(COUNTING[0], 2)), COUNTING[:1], []),
    "counting polynomials": (table(COUNTING), COUNTING, []),
    "saved, like an index": (saved(LOOKS_INDEXED), [LOOKS_INDEXED], []),
    "saved and joined in rows": ("\n".join([saved(A) + saved(B)] * 2), [A, B, A, B], [2, 2]),
    "saved vectors, joined": ((saved(A) + "\n" + saved(B)) * 2, [A, B, A, B], []),
    "saved and joined": ("".join(map(saved, POLYS[:8])), POLYS[:8], []),
}


@pytest.mark.parametrize("name", READ)
def test_layouts_that_are_read(tmp_path, name):
    contents, polys, row_lengths = READ[name]
    write(tmp_path / "m", contents)
    assert polyfile._read(tmp_path / "m", DILITHIUM, 56) == (polys, row_lengths)


REFUSED = {
    "ragged lists": ([A[:255], [0, *B]], "ragged: this one has length 257"),
    "ragged rows": ([[A, B, C], [D]], "ragged: this one has length 1"),
    "an empty list": ([A, []], "ragged: this one has length 0"),
    "a row and a polynomial": ([[A], B], "an integer at a depth"),
    "loose integers": ([A, *B], "an integer at a depth"),
    "halves": (cut(A, 128), "length 128, and a polynomial has 256"),
    "transposed list": (list(zip(A, B, C, strict=True)), "length 3, and a polynomial"),
    "list of pairs": (list(enumerate(A[:128])), "an index"),
    "three dimensions": ([[[A], [B]], [[C], [D]]], "2 x 2 x 1 polynomials"),
    "endless nesting": ("[" * 10**5, "nested too deeply"),
    "ragged lines": (table([A[:255], [0, *B]]), "bad:1: this line has 255"),
    "ragged later lines": (table([A, [0, *B], C[1:]]), "bad:2: this line has 257"),
    "short lines": (table(cut(A + B + C, 192)), "this line has 192"),
    "ragged blocks": (table([*cut(A[1:], 1), [], *cut([0, *B], 1)]), "block of lines has 255"),
    "index from 0": (indexed(A, range(256)), "column 1 looks like an index column"),
    "index from 1": (indexed(A, range(1, 257)), "index column"),
    "index of half": (indexed(A[:128], range(128)), "index column"),
    "index running on": (indexed(A + B, range(512)), "index column"),
    "index restarting": (indexed(A + B, [*range(256)] * 2), "index column"),
    "index falling": (indexed(A, range(255, -1, -1)), "index column"),
    "index last": (indexed(range(256), A), "column 2 looks like an index column"),
    "two indices": (table((*divmod(i, 256), x) for i, x in enumerate(A + B)), "column 2 looks"),
    "offsets": (table([8 * i, *row] for i, row in enumerate(cut(A, 8))), "index column"),
    "numbered polynomials": (table([[0, *A], [1, *B]]), "index column"),
    "numbered columns": (table([range(256), A]), "heading that numbers the columns"),
    "polynomials in columns": (table(zip(A, B, strict=True)), "down the columns"),
    "stacked columns": (table(zip(A + B, C + D, strict=True)), "down the columns"),
    "decimal commas": (table((x, 0) for x in A), "down the columns"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_layouts_that_are_refused(kplus, name):
    contents, message = REFUSED[name]
    write("bad", contents)
    write("good", A)
    for command in ("matvec bad good", "matvec good bad", "mul good bad"):
        status, out, errors = kplus(*command.split())
        assert (status, out) == (2, "")
        assert message in errors


@pytest.mark.parametrize(
    ("matrix", "vector", "message"),
    [
        ([[A, B, C], [D, E, F]], [A, B], "row 1 has 3 column(s), but the vector in v has length 2"),
        ([[A], [B]], [A, B], "row 1 has 1 column"),
        ([[A, B]], A, "row 1 has 2 column"),
        (table([A + B + C, D + E + F]), [A, B], "row 1 has 3 column"),
        (table([A + B, C, D + E + F]), [A, B], "row 2 has 1 column"),
        (table([A, B, C, [], D]), [A, B], "row 1 has 3 column"),
        ([A, B, C, D], [[A, B], [C, D]], "v: holds a matrix of 2 x 2"),
        ([[A]] * 9, A, "not 1 to 8 rows"),
    ],
    ids=range(8),
)
def test_matvec_refuses_shapes_that_do_not_match(kplus, matrix, vector, message):
    write("m", matrix)
    write("v", vector)
    status, _, errors = kplus("matvec", "m", "v")
    assert status == 2
    assert message in errors


@pytest.mark.parametrize(("matrix", "vector"), [([[A, B]], [[C], [D]]), (A + B, [[C, D]])])
def test_a_vector_may_be_a_column_or_a_row(kplus, matrix, vector):
    write("m", matrix)
    write("v", vector)
    product = json.loads(kplus("matvec", "m", "v", "--json")[1])["product"]
    assert product == schoolbook_matvec(DILITHIUM, *([[A, B]], [C, D]))
