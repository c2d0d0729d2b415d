"""Each routine's header against what its instructions, and its callees', write."""

import re

import pytest

from kplus.checks.kernels import checked_images
from kplus.toolchain.artefacts import build_image
from kplus.toolchain.taint import only_path


def declared(source):
    """By label: the registers in the header above it."""
    lists = {}
    for header, code in re.findall(r"/\*\*(.*?)\*/(.*?)(?=/\*\*|\Z)", source, re.S):
        if found := re.search(r"clobbered registers:(.*?)clobbered flag groups:(.*)", header, re.S):
            names = set(re.findall(r"[xw]\d+|ACC|MOD|FG\d", found[1] + found[2]))
            for kind, low, high in re.findall(r"([xw])(\d+) to [xw](\d+)", found[1]):
                names |= {f"{kind}{n}" for n in range(int(low), int(high))}
            lists |= dict.fromkeys(re.findall(r"^(\w+):", code, re.M), names)
    return lists


def written(text, indices):
    """`indices` has the numbers that GPRs are known to hold. Any other holds its own."""
    name, _, operands = text.partition(" ")
    first = re.match(r"\w*", operands)[0]
    names = set(re.findall(r"(x\d+)\+\+", text))
    if name.startswith("bn.mulqacc"):
        return {"ACC", *([first, "FG0"] if re.search(r"\.[ws]o", name) else [])}
    if re.match(r"bn\.(add|sub|and|or|xor|not|cmp)", name):
        names.add("FG1" if "FG1" in text else "FG0")
    if name in ("bn.lid", "bn.movr"):
        names.add(f"w{indices.get(first, first[1:])}")
    elif name == "csrrw":
        names.add(re.search(r"MOD|FG\d", operands)[0])
    elif name not in ("bn.sid", "bn.cmp", "beq", "jal", "ret", "loop", "loopi", "nop"):
        names.add(first)
    return names


def follow(text, indices):
    """An index is set by `li`, and may then count up."""
    if found := re.fullmatch(r"li (x\d+), (\d+)", text):
        indices[found[1]] = int(found[2])
    elif found := re.match(r"bn\.(?:[ls]id|movr) (x\d+)\+\+", text):
        indices[found[1]] += 1


def undeclared(image, source):
    lists, missing = declared(source), {}
    for mode in image.each_mode:
        active, indices = [], {}
        for word in only_path(image, mode):
            text = image.listing[word].text
            for routine in filter(lists.__contains__, active):
                if extra := written(text, indices) - lists[routine]:
                    missing.setdefault(routine, set()).update(extra)
            follow(text, indices)
            if text.startswith("jal x1"):
                active.append(text.split()[-1])
                assert active[-1] in lists
            elif text == "ret":
                active.pop()
    return missing


@pytest.mark.parametrize("name", checked_images())
def test_clobber_lists_are_complete(name):
    image = build_image(name)
    source = image.source.read_text()
    assert undeclared(image, source) == {}
    assert undeclared(image, source.replace(", ACC", ""))
