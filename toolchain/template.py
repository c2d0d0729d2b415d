"""The macro layer: Jinja with `%` statements and `{expressions}`, keeping each line's origin."""

import importlib
import io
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
from kplus.toolchain.inputs import MIB
from kplus.toolchain.memory import MemoryMap
from kplus.toolchain.registers import TEMPLATE_NAMES
from kplus.toolchain.sources import Line, Source, SourceError, read_source
from kplus.toolchain.tools import ROOT

_MARK = "\0"
_LONGEST_MIB = 8  # Of an expansion with its marks.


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
                    f"{text}{_MARK}{stream.filename}:{token.lineno + i}\n"
                    for i, text in enumerate(whole)
                )
                token = Token(token.lineno, "data", "".join(marked) + rest)
            yield token


def _require(condition: bool, message: str) -> str:
    """Lets a template refuse its arguments. It prints nothing."""
    if not condition:
        raise KplusError(message)
    return ""


def _step(name: object) -> str:
    """The comment by which listing.py knows a step."""
    if not re.fullmatch(r"\S(.*\S)?", str(name)) or "*/" in str(name):
        raise KplusError(f"the step {name!r:.40} needs a name on one line, without */")
    return f"/* Step: {name} */"


class _Files(jinja2.BaseLoader):
    """An entry file, the files beside it, and those under otbn/."""

    def __init__(self, entry: Source) -> None:
        self._entry = entry
        self.names: set[str] = set()  # Of those that have been loaded.

    def _find(self, template: str) -> Source:
        entry = self._entry
        if template == entry.name:
            return entry
        if entry.folder and (entry.folder / template).is_file():
            return read_source(entry.folder / template, str(Path(entry.name).parent / template))
        if (ROOT / "otbn" / template).is_file():
            return read_source(ROOT / "otbn" / template, f"otbn/{template}")
        raise jinja2.TemplateNotFound(template)

    def get_source(self, environment: jinja2.Environment, template: str) -> tuple[str, str, None]:
        name, text, _ = self._find(template)
        self.names.add(name)
        return text, name, None

    def place(self, error: Exception) -> str:
        """The innermost template line in the traceback, where Jinja puts its own frames."""
        frames = traceback.extract_tb(error.__traceback__)
        places = [f"{x.filename}:{x.lineno}" for x in frames if x.filename in self.names]
        return places[-1] if places else self._entry.name


def _rendered(template: jinja2.Template, parameters: Mapping[str, object]) -> str:
    text = io.StringIO()
    for part in template.generate(parameters):
        text.write(part)
        if text.tell() > _LONGEST_MIB * MIB:
            raise KplusError(f"it expands past the limit of {_LONGEST_MIB} MiB")
    return text.getvalue()


def expand(source: Source, parameters: Mapping[str, object]) -> Expansion:
    """Expands an entry file, which alone sees `parameters`."""
    modes: dict[str, int] = {}

    def declare_modes(*names: str) -> dict[str, int]:
        modes.update({mode: number for number, mode in enumerate(names, 1)})
        return modes

    files = _Files(source)
    environment = jinja2.Environment(
        loader=files,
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
        step=_step,
        zip=zip,
    )
    try:
        rendered = _rendered(environment.get_template(source.name), parameters)
    except jinja2.TemplateSyntaxError as error:
        raise SourceError(f"{error.filename}:{error.lineno}: {error.message}") from error
    except Exception as error:
        raise SourceError(f"{files.place(error)}: {error}") from error

    # An expression may yield many lines; they all belong to the next mark.
    lines = []
    for block, origin in re.findall(f"([^{_MARK}]*){_MARK}(.*)\n", rendered):
        if origin.rpartition(":")[0].endswith(".inc") and not block:
            continue  # A call leaves an empty line, which would cut the calling macro in two.
        # Indentation alone is what a macro call leaves behind.
        lines += [Line(part.rstrip(), origin) for part in block.split("\n") if not part.isspace()]
    return Expansion(lines or [Line("", f"{source.name}:1")], modes)
