"""The macro layer: Jinja with `%` statements and `{expressions}`, keeping each line's origin."""

import importlib
import re
import traceback
from collections.abc import Iterator, Mapping
from pathlib import Path
from types import ModuleType
from typing import NamedTuple

import jinja2
from jinja2.ext import Extension
from jinja2.lexer import Token, TokenStream

from kplus.gen.errors import KplusError
from kplus.toolchain.includes import Includes
from kplus.toolchain.memory import MemoryMap
from kplus.toolchain.registers import TEMPLATE_NAMES
from kplus.toolchain.tools import ROOT

_MARK = "\0"


class SourceError(KplusError):
    """A fault in an OTBN source. The message starts with its file and line."""


class Line(NamedTuple):
    """A line of assembly, and the "file:line" of the template that produced it."""

    text: str
    origin: str


class Expansion(NamedTuple):
    lines: list[Line]
    modes: dict[str, int]


class _Gen:
    """`gen.NAME` in a template is the module kplus.gen.NAME."""

    def __init__(self, package: str = "kplus.gen") -> None:
        self._package = package

    def __getitem__(self, name: str) -> "ModuleType | _Gen":
        module = importlib.import_module(f"{self._package}.{name}")
        return _Gen(module.__name__) if hasattr(module, "__path__") else module


class _Origins(Extension):
    """Ends each line of template text with a mark and its place."""

    def filter_stream(self, stream: TokenStream) -> Iterator[Token]:
        for token in stream:
            if token.type == "data":
                *whole, rest = token.value.split("\n")
                marked = (
                    f"{text}{_MARK}{stream.name}:{token.lineno + i}\n"
                    for i, text in enumerate(whole)
                )
                token = Token(token.lineno, "data", "".join(marked) + rest)
            yield token


def _require(condition: bool, message: str) -> str:
    """Lets a template refuse its arguments. It prints nothing."""
    if not condition:
        raise KplusError(message)
    return ""


def _place(error: Exception, name: str) -> str:
    """The innermost template line in the traceback, where Jinja puts its own frames."""
    place = name
    for frame in traceback.extract_tb(error.__traceback__):
        file = Path(frame.filename)
        if file.is_relative_to(ROOT / "otbn"):
            place = f"{file.relative_to(ROOT)}:{frame.lineno}"
        elif frame.filename == "<template>":
            place = f"{name}:{frame.lineno}"
    return place


def expand(source: Path, parameters: Mapping[str, object]) -> Expansion:
    """Expands an entry file, which may include anything under otbn/. It alone sees `parameters`."""
    modes: dict[str, int] = {}

    def declare_modes(*names: str) -> dict[str, int]:
        modes.update({mode: number for number, mode in enumerate(names, 1)})
        return modes

    if source.absolute().is_relative_to(ROOT / "otbn"):
        name, given = str(source.absolute().relative_to(ROOT / "otbn")), {}
    else:
        name, given = source.name, {source.name: source.read_text() + "\n"}
    environment = jinja2.Environment(
        loader=jinja2.ChoiceLoader(
            [jinja2.DictLoader(given), jinja2.FileSystemLoader(ROOT / "otbn")]
        ),
        variable_start_string="{",
        variable_end_string="}",
        line_statement_prefix="%",
        keep_trailing_newline=True,
        undefined=jinja2.StrictUndefined,
        extensions=[_Origins, Includes],
    )
    environment.globals.update(
        TEMPLATE_NAMES,
        gen=_Gen(),
        memory=MemoryMap,
        modes=declare_modes,
        repeat_each=lambda items, times: [item for item in items for _ in range(times)],
        require=_require,
        step="/* Step: {} */".format,
        zip=zip,
    )
    try:
        rendered = environment.get_template(name).render(parameters)
    except jinja2.TemplateSyntaxError as error:
        file = error.name if error.name in given else f"otbn/{error.name}"
        raise SourceError(f"{file}:{error.lineno}: {error.message}") from error
    except Exception as error:
        raise SourceError(f"{_place(error, name)}: {error}") from error

    # An expression may yield many lines; they all belong to the next mark.
    lines = []
    for block, origin in re.findall(f"([^{_MARK}]*){_MARK}(.*)\n", rendered):
        file = origin.rpartition(":")[0]
        if file.endswith(".inc") and not block:
            continue  # A call leaves an empty line, which would cut the calling macro in two.
        if file not in given:
            origin = f"otbn/{origin}"
        # Indentation alone is what a macro call leaves behind.
        lines += [Line(part.rstrip(), origin) for part in block.split("\n") if not part.isspace()]
    return Expansion(lines, modes)
