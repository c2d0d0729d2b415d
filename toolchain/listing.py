"""Where each source line lands in IMEM: the lengths of loops, and each instruction's origin.

`li` and `la` may take two instructions, so nothing here is counted from the text. A first
assembly puts a label on every line, and the addresses of those labels give the answers.
"""

import re
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from kplus.toolchain.assembler import assemble, split_label, statements
from kplus.toolchain.elf import read_elf
from kplus.toolchain.template import Line, SourceError

_OPEN_LOOP = re.compile(r"loopi?\s+[^,]+")


class Instruction(NamedTuple):
    """One word of IMEM as its source has it."""

    text: str
    origin: str
    routine: str
    step: str


def _addresses(code: Sequence[Line]) -> dict[int, range]:
    """The IMEM words of each line that holds an instruction, by the line's index."""
    probe = []
    for i, line in enumerate(code):
        label, text = split_label(line.text)
        if not text or text.startswith("."):
            probe.append(line)
            continue
        text = "" if text == "endloop" else f"{text}, 1" if _OPEN_LOOP.fullmatch(text) else text
        parts = [f"{label}:" if label else "", f"__from_{i}:", text, f"__to_{i}:"]
        probe += [Line(part, line.origin) for part in parts if part]
    probe.append(Line(".text", ""))  # The assembler drops a label that nothing follows.
    with tempfile.TemporaryDirectory() as scratch:
        assemble(probe, Path(scratch, "probe.elf"))
        symbols = read_elf(Path(scratch, "probe.elf")).symbols
    return {
        i: range(symbols[f"__from_{i}"] // 4, symbols[f"__to_{i}"] // 4)
        for i in range(len(code))
        if f"__from_{i}" in symbols
    }


def _starts_paragraph(previous: str, text: str) -> bool:
    """Whether an empty line belongs between these two, so that a comment stays with its code."""
    previous, text = previous.strip(), text.strip()
    if not previous or not text:
        return False
    if previous == "*/":  # A header belongs to its label, and an explanation stands alone.
        return not text.endswith(":")
    opens_block = previous.endswith((":", "*/")) or previous.startswith(("loop", "."))
    return text.startswith("/*") and not opens_block


def lay_out(lines: Sequence[Line]) -> tuple[list[Line], dict[int, Instruction]]:
    """Plain assembly with each `endloop` turned into a length, and its instructions by word."""
    code = statements(lines)
    words = _addresses(code)
    plain: list[Line] = []
    listing = {}
    loops: list[tuple[int, int, str]] = []  # Index in `plain`, first word of the body, statement.
    routine, step = "start", "setup"
    for i, line in enumerate(lines):
        label, text = split_label(code[i].text)
        routine = label if label and not label.startswith(("_", ".")) else routine
        if marker := re.search(r"/\* Step: (\S+) \*/", line.text):
            within_routine = line.text.startswith(" ") and not code[i].text
            if within_routine and marker[1] == step:
                continue  # There, only a change of step is worth a line.
            step = marker[1]
        elif text == "endloop":
            if not loops:
                raise SourceError(f"{line.origin}: endloop without a loop")
            at, first, opening = loops.pop()
            if words[i].start == first:
                raise SourceError(f"{line.origin}: the loop is empty")
            counted = plain[at].text.replace(opening, f"{opening}, {words[i].start - first}", 1)
            plain[at] = Line(counted, plain[at].origin)
            line = Line(line.text.replace("endloop", "").rstrip(), line.origin)
        # A macro's lines are indented for its own file, not for the place of the call.
        if not label and (i in words or re.fullmatch(r"\s+/\*.*\*/", line.text)):
            line = Line(("  " * (1 + len(loops)) + line.text.lstrip()).rstrip(), line.origin)
        if plain and _starts_paragraph(plain[-1].text, line.text):
            plain.append(Line("", line.origin))
        if _OPEN_LOOP.fullmatch(text):
            loops.append((len(plain), words[i].stop, text))
        if line.text or (plain and plain[-1].text):
            plain.append(line)
        for word in words.get(i, ()):
            listing[word] = Instruction(" ".join(text.split()), line.origin, routine, step)
    if loops:
        raise SourceError(f"{plain[loops[-1][0]].origin}: loop without endloop")
    return plain, listing
