"""Rules for the C as it is written: what may include what, and a contract for each public call."""

import os
import re
import subprocess
from pathlib import Path

import pytest

from kplus.toolchain.artefacts import (
    HOST,
    generated_c,
)
from kplus.toolchain.tools import copy_tree, cross_tool, run_tool

NOT_SCHEMES = {"include", "embedpqc"}


@pytest.fixture
def host(tmp_path):
    """A copy of host/ with its generated files, for a test to change."""
    for part in (HOST, generated_c()):
        copy_tree(part, tmp_path / "host")
    return tmp_path / "host"


def prepend(file, text):
    file.parent.mkdir(exist_ok=True)
    file.write_text(text + (file.read_text() if file.exists() else ""))


def crossings(host):
    """Each file that includes one of a scheme to which it does not belong."""
    schemes = {folder.name for folder in host.glob("*/")} - NOT_SCHEMES

    def owner(file):
        """A scheme has its folder, and the public headers whose names start with its own."""
        path = Path(os.path.normpath(file)).relative_to(host)
        public = path.parts[0] in NOT_SCHEMES
        name = path.name if public else path.parts[0]
        return next((s for s in schemes if name == s or (public and name.startswith(s))), None)

    found = set()
    for file in host.rglob("*.[ch]"):
        for name in re.findall(r'#\s*include\s*["<](.+?)[">]', file.read_text()):
            # The tests' builds also search the top, and the schemes' folders.
            folders = (file.parent, host / "include", host, *(host / s for s in schemes))
            header = next((f / name for f in folders if (f / name).is_file()), None)
            if header and owner(header) not in (None, owner(file)):
                found.add(file.relative_to(host).as_posix())
    return found


def test_only_a_scheme_includes_its_files(host):
    assert crossings(host) == set()


@pytest.mark.parametrize(
    ("file", "header"),
    [
        ("kmac.c", "mldsa/level.h"),
        ("kmac.c", "level.h"),
        ("kmac.h", "kplus/mldsa.h"),
        ("include/kplus/poly.h", "kplus/mldsa44_tiny.h"),
        ("other/sample.c", "../mldsa/sample.h"),
        ("other/sample.c", "kplus/mldsa.h"),
    ],
)
def test_the_search_sees_a_planted_include(host, file, header):
    prepend(host / file, f'#include "{header}"\n')
    assert crossings(host) == {file}


def compiler(host):
    flags = ("-std=c11", "-ffreestanding", "-Werror", "-fsyntax-only", f"-I{host}/include")
    return [cross_tool("gcc"), *flags]


def public_functions(host, scratch):
    """The header and the name of each, as the compiler lists them."""
    source, listing = scratch / "all.c", scratch / "functions.txt"
    source.write_text("".join(f'#include "{h}"\n' for h in host.glob("include/kplus/*.h")))
    run_tool([*compiler(host), "-aux-info", listing, source])
    found = re.findall(r"^/\* (.+?):\d+:\w+ \*/ .*?(\w+) \(", listing.read_text(), re.M)
    return {name: Path(header) for header, name in found}


def has_a_contract(text, name):
    """Whether the comment right above the declaration has every part of a contract."""
    declaration = rf"/\*\*((?:(?!\*/).)*)\*/\n([\w\s]*)\b{name}\(([^)]*)\)"
    if not (found := re.search(declaration, text, re.S)):
        return False
    comment, result, parameters = found.groups()
    names = re.findall(r"(\w+)(?:\[\w+\])?(?:,|$)", parameters.removeprefix("void"))
    return (
        "Requires: " in comment
        and "Ensures: " in comment
        and re.findall(r"@param(?:\[out\])? (\w+)", comment) == names
        and ("@return " in comment) == (result.split()[-1] != "void")
    )


def without_a_contract(host, scratch):
    functions = public_functions(host, scratch)
    assert {"kplus_port_wait", "kplus_ntt", "kplus_mldsa_sign", "mldsa44_tiny_sign"} < {*functions}
    return {name for name, file in functions.items() if not has_a_contract(file.read_text(), name)}


def test_every_public_function_has_a_contract_of_its_own(host, tmp_path):
    assert without_a_contract(host, tmp_path) == set()


@pytest.mark.parametrize(
    ("old", "new", "name"),
    [
        ("(kplus_otbn_t *otbn);", "(kplus_otbn_t *otbn);\nvoid kplus_new(void);", "kplus_new"),
        ("@param entry The entry that", "The entry that", "kplus_otbn_finish"),
        ("Requires: OTBN is idle.\n", "\n", "kplus_otbn_open"),
        ("@return as", "Returns as", "kplus_otbn_restore"),
    ],
)
def test_the_search_sees_a_missing_contract(host, tmp_path, old, new, name):
    header = host / "include/kplus/otbn.h"
    header.write_text(header.read_text().replace(old, new, 1))
    assert without_a_contract(host, tmp_path) == {name}


@pytest.mark.parametrize(
    ("call", "right", "wrong"),
    [
        ("session->backend->transform(session, &slot->ntt, &slot->{})", "ring", "ntt"),
        ("session->backend->commit_row(session, 0, &slot->{})", "row", "ntt"),
        ("session->level->dot(&slot->row, &slot->{}, &slot->ntt)", "entry", "ntt"),
        ("session->level->pointwise(&slot->row, &slot->entry, &slot->{}, 0)", "ntt", "row"),
        ("session->level->make_hints(0, &slot->{}, &slot->wide)", "low", "ring"),
    ],
)
def test_the_compiler_refuses_one_form_for_another(host, tmp_path, call, right, wrong):
    def errors(form):
        source = tmp_path / "use.c"
        source.write_text(
            f'#include "{host}/mldsa/session.h"\n'
            f"void use(session_t *session, slot_t *slot) {{ {call.format(form)}; }}\n"
        )
        return subprocess.run([*compiler(host), source], capture_output=True).stderr

    assert errors(right) == b""
    assert b"incompatible-pointer-types" in errors(wrong)
