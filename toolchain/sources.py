"""A source file of OTBN code, and the lines of assembly that come from it."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from kplus.gen.errors import KplusError
from kplus.toolchain.inputs import decode, read_whole

_COMMENT = re.compile(r"/\*.*?(\*/|\Z)|#[^\n]*", re.S)


class SourceError(KplusError):
    """A fault in an OTBN source. The message starts with its file and line."""


class Line(NamedTuple):
    """A line of assembly, and the "file:line" of the source that produced it."""

    text: str
    origin: str


class Source(NamedTuple):
    name: str  # As messages and listings show it.
    text: str
    folder: Path | None = None  # Where its includes are looked for before otbn/.

    @property
    def lines(self) -> list[Line]:
        texts = enumerate(self.text.splitlines(), 1)
        return [Line(text, f"{self.name}:{number}") for number, text in texts]

    @property
    def is_template(self) -> bool:
        """Whether a line starts with %. An indented one counts unless it is in a comment."""
        if re.search("^%", self.text, re.MULTILINE):
            return True
        return any(line.text.startswith("%") for line in statements(self.lines))


def read_source(path: Path, name: str) -> Source:
    text = decode(read_whole(path))
    if "\0" in text:
        raise SourceError(f"{name}: is binary, and not OTBN assembly")
    # Only a line's end may end a line, as in an editor, and the last line needs one too.
    text = re.sub(r"[^\S\n\t]", " ", re.sub(r"\r\n?", "\n", text))
    return Source(name, text.removesuffix("\n") + "\n", path.parent)


def statements(lines: Sequence[Line]) -> list[Line]:
    """The same lines without comments and indentation."""
    text = "\n".join(line.text for line in lines)

    def blanked(found: re.Match[str]) -> str:
        if found[1] == "":
            origin = lines[text.count("\n", 0, found.start())].origin
            raise SourceError(f"{origin}: this comment has no end")
        return " " + "\n" * found[0].count("\n")

    codes = _COMMENT.sub(blanked, text).split("\n")
    return [Line(code.strip(), line.origin) for code, line in zip(codes, lines, strict=False)]


def split_labels(statement: str) -> tuple[list[str], str]:
    """A statement's labels, and the rest of it."""
    labels = re.match(r"(?:[\w.$]+:\s*)*", statement)
    assert labels
    return labels[0].replace(":", " ").split(), statement[labels.end() :]
