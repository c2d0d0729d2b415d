import json
import random
from pathlib import Path

import pytest

from kplus.api import METHODS
from kplus.api.files.polyfile import read_vector
from kplus.api.schoolbook import schoolbook, schoolbook_matvec
from kplus.checks.kernels.matvec import draw_operands
from kplus.checks.polynomials import random_poly
from kplus.gen.dilithium.ring import DILITHIUM
from kplus.toolchain.tools import ROOT

Q = DILITHIUM.q
FILES = [ROOT / "examples/a.txt", ROOT / "examples/b.txt"]
A, B = (list(map(int, file.read_text().split())) for file in FILES)
WORDS = list(map(str, A))


@pytest.mark.parametrize("options", [*(["--image", name] for name in METHODS), ["--system"]])
def test_mul(kplus, options):
    status, out, _ = kplus("mul", *FILES, *options, "--json", "-o", "out.txt")
    result = json.loads(out)
    assert (status, set(result)) == (0, {"product", "cycles", "steps"})
    assert result["product"] == schoolbook(DILITHIUM, A, B) == read_vector(Path("out.txt"))[0]
    assert sum(result["steps"].values()) == result["cycles"]


def test_mul_shows_the_seven_steps_beside_the_thesis(kplus):
    rows = [line.split() for line in kplus("mul", *FILES)[1].splitlines()]
    names = [row[0] for row in rows if len(row) == 3 and row[1][0].isdigit()]
    assert names == [
        "snort",
        "weights",
        "forward",
        "multiply",
        "backward",
        "unweight",
        "sneeze",
        "total",
    ]


@pytest.mark.parametrize(
    "text",
    [
        json.dumps(A),
        "\ufeff" + json.dumps(A, indent=1).replace("\n", "\r\n"),
        ",".join(WORDS) + ",,,\n,,\n",
        ",\r".join(f"0X{x:08X}" for x in A),
        "\t".join(f"{x - Q}" for x in A),
        "\u00a0".join(f"+{x:020}" for x in A),
        " ".join(f"-{Q - x:#x}" for x in A),
    ],
    ids=range(7),
)
def test_files_as_people_save_them(tmp_path, text):
    (tmp_path / "a").write_bytes(text.encode())
    assert read_vector(tmp_path / "a") == [A]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "a.txt:1: the file ends after 0 integers"),
        (b"1\n" * 255, "a.txt:255: the file ends after 255"),
        (b"1\n" * 512, "after 512"),
        (b"1 2\n 8380417", "a.txt:2:2: '8380417' is outside"),
        (b"-8380417", "a.txt:1:1: '-8380417' is outside"),
        (b"9" * 9000, "a.txt:1:1: '999999999999999999999...' is outside"),
        (b"1 2.5", "a.txt:1:3: '2.5' is not an integer"),
        (b"1_0", "not an integer"),
        (b"[true]", "a.txt:1:2: 'true'"),
        (b"1,,2", "a.txt:1:2: a value is missing"),
        (b"[1, 2", "no closing"),
        (b"[1] 2", "a.txt:1:5: '2' follows the end"),
        (b"1 2\xa0345", "a.txt:1:3: '2\ufffd345' is not an integer"),
        (b" " * (2**20 + 1), "a.txt: larger than the limit of 1 MiB"),
    ],
    ids=range(14),
)
def test_a_bad_file_is_named_with_the_place(kplus, data, message):
    Path("a.txt").write_bytes(data)
    Path("out").write_text("kept")
    status, out, errors = kplus("mul", "a.txt", FILES[1], "-o", "out")
    assert (status, out, Path("out").read_text()) == (2, "", "kept")
    assert message in errors


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["mul", "missing", FILES[1]], "missing: No such file"),
        (["mul", "/dev/zero", FILES[1]], "1 MiB"),
        (["mul", *FILES, "-o", FILES[0]], "also an input"),
        (["mul", *FILES, "-o", "no/out"], "no directory"),
        (["matvec", *FILES], "not within +-524288"),
        (["params", "-l", "54", "-t", "2"], "takes l = 55"),
        (["profile", "nothing"], "polymul_t32"),
        (["bench", "nothing"], "polymul_t32"),
        (["soak", "--replay", "nothing:1"], "SUBJECT:NUMBER"),
    ],
)
def test_other_refusals(kplus, arguments, message):
    status, _, errors = kplus(*arguments)
    assert status == 2
    assert message in errors


def test_matvec(kplus):
    operands = draw_operands(DILITHIUM, 2, 2, random_poly, random.Random(0))
    for name, polys in zip("mv", operands, strict=True):
        Path(name).write_text(json.dumps(polys))
    status, out, _ = kplus("matvec", "m", "v", "--json")
    assert (status, json.loads(out)["product"]) == (0, schoolbook_matvec(DILITHIUM, *operands))
    assert "are not 1 to 8 rows of 2" in kplus("matvec", FILES[0], "v")[2]


def test_profile_and_bench_agree(kplus):
    cycles = json.loads(kplus("bench", "--json", "polymul_t8")[1])["cycles"]["polymul_t8"]
    out = kplus("profile", "polymul_t8")[1]
    assert f"{cycles:,} cycles" in out
    assert all(
        part in out
        for part in ("multiply_halves", "otbn/lanes/product.inc:", "bn.lid", "utilisation")
    )


@pytest.mark.parametrize(
    ("options", "image"),
    [([], "polymul_t32"), (["-t", 8], "polymul_t8"), (["-t", 16], "none"), (["-q", 3329], "none")],
)
def test_params_says_which_sets_have_an_image(kplus, options, image):
    status, out, _ = kplus("params", *options)
    said = out.partition("\nimage ")[2]
    assert (status, said.split()[0].rstrip(",")) == (0, image)
    assert image != "none" or ("polymul_t32" in said and "polymul_t8" in said)
