"""Rings from the command line and from Python, and from there to firmware."""

import json
import random
import re
import subprocess
from pathlib import Path

import numpy as np
import pytest
import sympy

from kplus import api
from kplus.api import RINGS, KplusError, describe_ring, find_ring, multiply
from kplus.checks.operands import random_operands
from kplus.toolchain.artefacts import ring_folder, runfile
from kplus.toolchain.ring import write_named_ring
from kplus.toolchain.tools import ROOT, cross_tool, run_tool

X = sympy.Symbol("x")
EXAMPLE_OUTPUT = "-42 X^652 * -X = 42 + 42 X\n2 X is out of range\n"


def by_sympy(n, q, modulus, a, b):
    """An oracle that shares nothing with the one that `mul` itself checks against."""
    a, b = (sympy.Poly(poly[::-1], X) for poly in (a, b))
    divisor = sympy.Poly(sympy.sympify(modulus.replace("n", str(n))), X)
    coefficients = [int(c) % q for c in (a * b).rem(divisor).all_coeffs()[::-1]]
    return coefficients + [0] * (n - len(coefficients))


def write(name, values):
    Path(name).write_text(" ".join(map(str, values)))
    return name


def files_for(plan):
    a, b = random_operands(plan, random.Random(0))
    return a, b, [write(name, np.ravel(x)) for name, x in (("a.txt", a), ("b.txt", b))]


@pytest.mark.parametrize("system", [[], ["--system"]], ids=["otbnsim", "system"])
@pytest.mark.parametrize(
    ("options", "ring"),
    [
        ("--ring saber", (256, 8192, "x^n+1", None, 5)),
        ("--ring ntruhps509", (509, 2048, "x^n-1", None, 1)),
        ("-n 13 -q 1000000 --modulus x^n-x-1 -a 9 -b 500000", (13, 10**6, "x^n-x-1", 9, None)),
        ("-q 7681", (256, 7681, "x^n+1", None, None)),
    ],
)
def test_mul_in_a_ring(kplus, options, ring, system):
    n, q, modulus, most_a, most_b = ring
    (a,), (b,), files = files_for(describe_ring(n, q, modulus, a=most_a, b=most_b))
    status, out, _ = kplus("mul", *files, *options.split(), *system, "--json", "-o", "c.txt")
    result = json.loads(out)
    assert (status, result["product"]) == (0, by_sympy(n, q, modulus, a, b))
    assert result["cycles"] == sum(result["steps"].values())
    assert ("load" if system else "sneeze") in result["steps"]
    assert list(map(int, Path("c.txt").read_text().split())) == result["product"]


def test_mul_adds_up_swiffts_terms(kplus):
    a, b, files = files_for(find_ring("swifft_sum32"))
    status, out, _ = kplus("mul", *files, "--ring", "swifft_sum32", "--json")
    products = [by_sympy(64, 257, "x^n+1", x, y) for x, y in zip(a, b, strict=True)]
    assert (status, json.loads(out)["product"]) == (0, (np.sum(products, axis=0) % 257).tolist())
    status, _, errors = kplus("mul", files[0], write("one", b[0]), "--ring", "swifft_sum32")
    assert (status, "holds 1 polynomials, and the sum needs 32" in errors) == (2, True)


def test_the_default_is_dilithiums_ring(kplus):
    files = [ROOT / "examples/a.txt", ROOT / "examples/b.txt"]
    default = kplus("mul", *files, "--json")
    assert kplus("mul", *files, "--json", "--ring", "dilithium") == default
    described = json.loads(kplus("mul", *files, "--json", "-n", 256, "-q", 8380417)[1])
    assert described["product"] == json.loads(default[1])["product"]
    assert kplus("params", "--ring", "dilithium") == kplus("params")


@pytest.mark.parametrize("system", [[], ["--system"]])
@pytest.mark.parametrize(
    ("ring", "b", "message"),
    [
        ("saber", [0, 6], r"b.txt:1:3: '6' is not within \+-5"),
        ("saber", [8192 - 6], r"is not within \+-5"),
        ("falcon512", [5833, 104, 4, 2, 1, 1], "b.txt: .* squares is 34,034,727, .* 34,034,726"),
        ("ees659ep1", [-1] * 77, "b.txt: .* sizes is 77, and the ring allows 76"),
    ],
)
def test_an_operand_past_its_bound_exits_with_2(kplus, ring, b, message, system):
    n = find_ring(ring).ring.n
    files = write("a.txt", [1] * n), write("b.txt", b + [0] * (n - len(b)))
    status, out, errors = kplus("mul", *files, "--ring", ring, "-o", "c.txt", *system)
    assert (status, out, Path("c.txt").exists()) == (2, "", False)
    assert re.search(message, errors)


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("mul a b --ring kyber", "must be one of 'dilithium', 'mlkem', "),
        ("mul a b --ring saber -q 17", "--ring names a ring and -q describes one"),
        ("mul a b --ring saber --ring mlkem", "takes one ring"),
        ("mul a b --ring saber --image polymul_t32", "--image chooses a method in Dilithium's"),
        ("mul a b -n 0 -q 17", "n must be a whole number from 1 to 4,096"),
        ("mul a b -n 8 -q 1", "q must be a whole number from 2 to 1,073,741,824"),
        ("mul a b -n 1024 -q 4294967295", "q must be a whole number from 2 to 1,073,741,824"),
        ("mul a b -n 8 -q 17 -b 0", "the bound b must be a whole number from 1"),
        ("mul a b -n 8 -q 17 --modulus x^9+1", "the modulus must be one of"),
        ("mul a b -n 1 -q 17 --modulus x^n-x-1", "needs n of at least 2"),
        ("params -n 2049 -q 17 --modulus x^n-1", "more than 8 parts; n may be up to 2,048"),
        ("params -n 256 -q 1073741823 --modulus x^n+1", "W: a coefficient may reach"),
        ("params -n 4096 -q 65537 --modulus x^n+1", "W: it would take more than 8 parts"),
        ("params --ring saber -l 32", "are for a parameter set, and not for a ring"),
        ("params --ring dilithium -n 512", "--ring names a ring and -n describes one"),
        ("profile polymul_t8 --ring saber", "an image or a ring, and not both"),
        ("export out --name mine", "--name is for a ring that -n and -q describe"),
        ("export out -n 8 -q 17 --name ../x", "a ring's name is up to 40 lower-case letters"),
        ("export out -n 8 -q 17 --name a*/b", "a ring's name is up to 40 lower-case letters"),
    ],
)
def test_a_refusal_gives_its_reason_and_writes_nothing(kplus, command, message):
    status, _, errors = kplus(*command.split())
    assert (status, list(Path().iterdir())) == (2, [])
    assert message in errors


@pytest.mark.parametrize("modulus", ["X^n - 1", "x^509-1", "x**n\N{MINUS SIGN}1"])
def test_a_modulus_as_people_type_it(modulus):
    assert describe_ring(509, 2048, modulus) == describe_ring(509, 2048, "x^n-1")


def test_params_lists_the_presets_and_shows_a_plan(kplus):
    status, out, _ = kplus("params", "--rings")
    assert (status, [line.split()[0] for line in out.splitlines()[2:]]) == (0, list(RINGS))
    status, out, _ = kplus("params", "--ring", "falcon1024")
    assert re.search(r"(?s)3 runs of shape D.*parts of a\n.*\n +3 +0, 1 +X +1,648,048,128", out)


@pytest.mark.parametrize(
    ("options", "as_a_set", "as_a_ring"),
    [
        ("-n 512 -q 12289", True, True),
        ("-n 509 -q 2048", False, True),
        ("-n 8192 -q 3", True, False),
    ],
)
def test_params_reads_plain_numbers_in_each_way_that_is_valid(kplus, options, as_a_set, as_a_ring):
    status, out, _ = kplus("params", *options.split())
    assert (status, "least l" in out, "exact up to" in out) == (0, as_a_set, as_a_ring)


def test_profile_takes_a_ring(kplus):
    status, out, _ = kplus("profile", "--ring", "saber")
    cycles = multiply([0] * 256, [0] * 256, on="model", ring="saber").cycles
    assert (status, f"saber, one run of shape S: {cycles:,} cycles" in out) == (0, True)
    assert kplus("profile", "ring_saber")[1] == out
    assert "n8_q17, one run of shape S" in kplus("profile", "-n", 8, "-q", 17)[1]


def test_a_saved_product_is_read_and_replaced_in_any_ring(kplus):
    """Its columns count up, which would be refused in a file of any other layout."""
    plan = describe_ring(131, 257)
    poly = [i // 8 for i in range(131)]
    api.write_polynomials("c.txt", [poly], ring=plan)
    assert api.read_polynomials("c.txt", ring=plan) == [poly]
    files = write("a.txt", [3, 4]), write("b.txt", [0, 1])
    assert kplus("mul", *files, "-n", 2, "-q", 17, "-o", "c.txt")[0] == 0
    assert Path("c.txt").read_text().split() == ["13", "3"]
    assert kplus("mul", *files, "-n", 2, "-q", 17, "-o", "c.txt")[0] == 0


@pytest.mark.parametrize(
    "text",
    [
        " ".join(map(str, range(200))),
        "12345678\n",
        "1073741823 1000000001 1000000002 1000000003 1000000004 1000000005 1000000006 1000000007\n",
        "4000000000 4000000001\n",
    ],
)
def test_numbers_that_are_no_saved_product_are_not_replaced(kplus, text):
    Path("key.txt").write_text(text)
    files = write("a.txt", [3, 4]), write("b.txt", [0, 1])
    assert kplus("mul", *files, "-n", 2, "-q", 17, "-o", "key.txt")[0] == 2
    assert Path("key.txt").read_text() == text


@pytest.mark.parametrize(
    ("attempt", "message"),
    [
        (lambda: multiply([0] * 256, [0] * 256, "polymul_t8", ring="saber"), "has only one"),
        (lambda: multiply([0] * 256, [0] * 256, ring="falcon512"), "needs 512 coefficients"),
        (lambda: multiply([0] * 256, [0] * 256, ring=256), "the ring must be one of"),
        (lambda: multiply([0] * 64, [0] * 64, ring="swifft_sum32"), "needs 32 polynomials"),
        (lambda: describe_ring(8.0, 17), "n is of type float"),
        (lambda: describe_ring(8, None), "q must be a whole number"),
        (lambda: api.export("out", rings="saber"), "rings is of type str"),
        (lambda: api.export("out", rings=["saber", describe_ring(name="saber")]), "two different"),
        (lambda: write_named_ring(Path("out"), "mine", {"n": 8}), "needs both n and q"),
        (lambda: write_named_ring(Path("out"), "mine", {}), "no preset mine"),
    ],
)
def test_python_refuses_with_the_cause(kplus, attempt, message):
    with pytest.raises(KplusError, match=message):
        attempt()
    assert list(Path().iterdir()) == []


def test_the_example_goes_from_the_command_line_to_firmware(kplus):
    source = (ROOT / "examples/own_ring/main.c").read_text()
    (command,) = re.findall(r"^// +kplus (export DIR .*)", source, re.M)
    assert kplus(*command.split())[0] == 0
    build = (
        f"{cross_tool('gcc')} -march=rv32imc -mabi=ilp32 -std=c11 -Os -Wall -Wextra -Werror "
        "-ffreestanding -nostdlib -Ihost/include -Isim -T sim/earlgrey.ld "
        "sim/*.c host/*.c examples/own_ring/main.c -o example.elf"
    )
    subprocess.run(build, shell=True, cwd="DIR", check=True)
    assert kplus("run", "DIR/example.elf")[:2] == (0, EXAMPLE_OUTPUT)


def test_bazels_rule_builds_the_same_ring(kplus):
    if not (firmware := runfile("examples/own_ring_firmware.elf")):
        pytest.skip("needs Bazel: ./kplus test")
    assert kplus("run", firmware)[:2] == (0, EXAMPLE_OUTPUT)
    ours = ring_folder(describe_ring(653, 4621, "x^n-x-1", b=1, name="prime653").description)
    for name in ("ring_prime653.c", "ring_prime653.s", "include/kplus/ring_prime653.h"):
        assert runfile(f"examples/prime653/{name}").read_text() == (ours / name).read_text()


def test_bazels_bundle_with_a_preset_is_what_export_writes(tmp_path):
    if not (built := runfile("tests/rings/kplus_bundle")):
        pytest.skip("needs Bazel: ./kplus test")
    api.export(tmp_path, rings=["saber"])
    files = [file.relative_to(built) for file in built.rglob("*") if file.is_file()]
    assert {Path("host/ring_saber.c"), Path("host/include/kplus/ring_saber.h")} < set(files)
    assert [x for x in files if (built / x).read_bytes() != (tmp_path / x).read_bytes()] == []


def test_rings_join_a_bundle_and_have_types_of_their_own(kplus):
    assert kplus("export", "out")[0] == 0
    plain = set(Path("out").rglob("*"))
    assert kplus("export", "out", "--ring", "saber", "--ring", "swifft_sum32")[::2] == (0, "")
    assert {str(path) for path in set(Path("out").rglob("*")) - plain if "saber" in path.name} == {
        "out/host/include/kplus/ring_saber.h",
        "out/host/ring_saber.c",
        "out/images/ring_saber.elf",
        "out/otbn/ring_saber.s",
    }
    status, _, errors = kplus("export", "out", "--ring", "saber")
    assert (status, re.findall(r"(\w+)\.c is not part.*export it again", errors)) == (
        0,
        ["ring_swifft_sum32"],
    )

    def compiles(language, operands):
        Path("use.c").write_text(
            '#include "kplus/ring_saber.h"\n#include "kplus/ring_swifft_sum32.h"\n'
            "kplus_status_t use(kplus_ring_saber_a_t *a, kplus_ring_saber_b_t *b) {\n"
            f"  return kplus_ring_saber_mul(0, {operands}, 0, 0);\n}}\n"
        )
        flags = ["-ffreestanding", "-Wall", "-Wextra", "-Wpedantic", "-Werror", "-c"]
        run_tool([cross_tool("gcc"), *flags, "-Iout/host/include", f"-x{language}", "use.c"])
        return run_tool([cross_tool("nm"), "-uj", "use.o"]).split()

    assert compiles("c", "a, b") == compiles("c++", "a, b") == ["kplus_ring_saber_mul"]
    with pytest.raises(KplusError, match="incompatible-pointer-types"):
        compiles("c", "b, a")
