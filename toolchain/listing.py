"""Where each source line lands in IMEM: the lengths of loops, and each instruction's origin.

`li` and `la` may take two instructions, so nothing here is counted from the text. A first
assembly marks every line with symbols, and the addresses of those give the answers.
"""

import collections
import itertools
import re
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from kplus.toolchain.assembler import assemble
from kplus.toolchain.elf import read_elf
from kplus.toolchain.sources import Line, SourceError, split_labels, statements

MOST_STATEMENTS = 20_000  # Several times what IMEM and DMEM can hold.

_FIRST_STEP = "setup"
_OPEN_LOOP = re.compile(r"loopi?\s+[^,]+")
_STEP = re.compile(r"/\* Step: (.+?) \*/")
_STRANGERS = {
    '"': "OTBN's assembler takes no strings, and so no .include; link the file, or use `% include`",
    "{": "braces need a template, which is a file with a line that starts with %",
    "//": "a comment starts with # or /*",
    ";": "each instruction needs a line of its own, and a comment starts with # or /*",
}
# GNU as puts a new number in place of \@ each time, so a mark may stand in a repeated block.
_MARK_MACRO = (".macro .mark place", r".set __mark_\place\()_\@, .", ".endm")
_MARK = re.compile(r"__mark_(\d+)_(\d+)_\d+")

# By a line's index in its unit: the IMEM words of each time that it was assembled.
_Words = dict[int, list[range]]


class Instruction(NamedTuple):
    """One word of IMEM as its source has it."""

    text: str
    origin: str
    routine: str
    step: str

    def __str__(self) -> str:
        """For a message. A macro's line alone does not say where it was used."""
        return f"{self.origin}: {self.text}, in {self.routine}"


def _probe(unit: int, code: Sequence[Line]) -> Iterator[Line]:
    """The same code, with a mark before and after each line that may fill a word of IMEM."""
    yield from (Line(text, code[0].origin) for text in _MARK_MACRO)
    for i, line in enumerate(code):
        labels, text = split_labels(line.text)
        if not text or (text.startswith(".") and not text.startswith((".word", ".insn"))):
            yield line
            continue
        text = "" if text == "endloop" else f"{text}, 1" if _OPEN_LOOP.fullmatch(text) else text
        mark = f".mark {unit}_{i}"
        parts = [*(f"{label}:" for label in labels), mark, text, mark]
        yield from (Line(part, line.origin) for part in parts if part)
    yield Line(".text", code[-1].origin)  # The assembler drops a label that nothing follows.


def _addresses(units: Sequence[Sequence[Line]]) -> list[_Words]:
    """For each unit of statements."""
    with tempfile.TemporaryDirectory() as scratch:
        probe = Path(scratch, "probe.elf")
        assemble([list(_probe(unit, code)) for unit, code in enumerate(units)], probe)
        symbols = read_elf(probe).section(".text").symbols
    marks = collections.defaultdict(list)
    for name, address in symbols.items():
        if found := _MARK.fullmatch(name):
            marks[int(found[1]), int(found[2])].append(address // 4)
    words: list[_Words] = [{} for _ in units]
    for (unit, line), ends in marks.items():
        ends.sort()
        words[unit][line] = list(map(range, ends[::2], ends[1::2]))
    return words


def _check(code: Sequence[Line]) -> None:
    """Refuses what the assembler would take long over, or explain badly."""
    filled = [line for line in code if line.text]
    if len(filled) > MOST_STATEMENTS:
        origin = filled[MOST_STATEMENTS].origin
        raise SourceError(f"{origin}: passes the limit of {MOST_STATEMENTS:,} statements in a file")
    for text, origin in filled:
        for character, advice in _STRANGERS.items():
            if character in text:
                raise SourceError(f"{origin}: {advice}")


def _starts_paragraph(previous: str, text: str) -> bool:
    """Whether an empty line belongs between these two, so that a comment stays with its code."""
    previous, text = previous.strip(), text.strip()
    if not previous or not text:
        return False
    if previous == "*/":  # A header belongs to its label, and an explanation stands alone.
        return not text.endswith(":")
    opens_block = previous.endswith((":", "*/")) or previous.startswith(("loop", "."))
    return text.startswith("/*") and not opens_block


def _with_lengths(lines: Sequence[Line], codes: Sequence[Line], words: _Words) -> list[Line]:
    """Plain assembly, with each `endloop` turned into a length, and indented for reading."""
    plain: list[Line] = []
    loops: list[tuple[int, int, str]] = []  # Index in `plain`, first word of the body, statement.
    step = _FIRST_STEP
    for i, (line, code) in enumerate(zip(lines, codes, strict=True)):
        labels, text = split_labels(code.text)
        if marker := _STEP.search(line.text):
            within_routine = line.text.startswith(" ") and not code.text
            if within_routine and marker[1] == step:
                continue  # There, only a change of step is worth a line.
            step = marker[1]
        if text == "endloop" and i in words:
            if not loops:
                raise SourceError(f"{line.origin}: endloop without a loop")
            at, first, opening = loops.pop()
            if not (length := words[i][0].start - first):
                raise SourceError(f"{line.origin}: the loop is empty")
            counted = plain[at].text.replace(opening, f"{opening}, {length}", 1)
            plain[at] = Line(counted, plain[at].origin)
            line = Line(line.text.replace("endloop", "").rstrip(), line.origin)
        # A macro's lines are indented for its own file, not for the place of the call.
        if not labels and (i in words or re.fullmatch(r"\s+/\*.*\*/", line.text)):
            line = Line(("  " * (1 + len(loops)) + line.text.lstrip()).rstrip(), line.origin)
        if plain and _starts_paragraph(plain[-1].text, line.text):
            plain.append(Line("", line.origin))
        if _OPEN_LOOP.fullmatch(text) and i in words:
            loops.append((len(plain), words[i][0].stop, text))
        if line.text or (plain and plain[-1].text):
            plain.append(line)
    if loops:
        raise SourceError(f"{plain[loops[-1][0]].origin}: loop without endloop")
    return plain


def _instructions(
    lines: Sequence[Line], codes: Sequence[Line], words: _Words
) -> Iterator[tuple[int, Instruction]]:
    routine, step = "start", _FIRST_STEP
    for i, (line, code) in enumerate(zip(lines, codes, strict=True)):
        labels, text = split_labels(code.text)
        routine = next((label for label in labels if label[0].isalpha()), routine)
        if marker := _STEP.search(line.text):
            step = marker[1]
        for word in itertools.chain(*words.get(i, ())):
            yield word, Instruction(" ".join(text.split()), line.origin, routine, step)


def lay_out(units: Sequence[Sequence[Line]]) -> tuple[list[list[Line]], dict[int, Instruction]]:
    """The plain assembly of units that are linked together, and their instructions by word."""
    codes = list(map(statements, units))
    for code in codes:
        _check(code)
    words = _addresses(codes)
    listing = dict(itertools.chain(*map(_instructions, units, codes, words)))
    if not listing:
        raise SourceError(f"{units[0][0].origin}: there is no instruction in the section .text")
    return list(map(_with_lengths, units, codes, words)), listing
