"""How one template uses another: with arguments, and with none of its own variables.

    % takes plan, mem                                 what this file must be given
    % include "FILE" with plan, mem=other             prints the file
    % import "FILE" as NAME with ring                 NAME holds the file's macros and values
    % from "FILE" import load, store                  takes some of those by name

These replace Jinja's statements of the same names. The first import of a file also prints the text
outside its macros, which is the comment that explains them.
"""

from collections.abc import Iterator

import jinja2
from jinja2 import nodes
from jinja2.environment import TemplateModule
from jinja2.ext import Extension
from jinja2.lexer import Token, TokenStream
from jinja2.parser import Parser

from kplus.gen.errors import KplusError

# Jinja parses its own statements before it asks an extension, so these get other names.
_RENAMED = {name: f"{name}_file" for name in ("include", "import", "from", "extends")}


def _names(parser: Parser) -> list[str]:
    names = [parser.stream.expect("name").value]
    while parser.stream.skip_if("comma"):
        names.append(parser.stream.expect("name").value)
    return names


def _arguments(parser: Parser) -> nodes.Dict:
    """Parses `with a, b=expression`, where a alone stands for a=a."""
    pairs = []
    more = parser.stream.skip_if("name:with")
    while more:
        name = parser.stream.expect("name").value
        if name == "context":
            parser.fail("a file inherits no variable; name its arguments, as in `with plan, mem`")
        assigned = parser.stream.skip_if("assign")
        value = parser.parse_expression() if assigned else nodes.Name(name, "load")
        pairs.append(nodes.Pair(nodes.Const(name), value))
        more = parser.stream.skip_if("comma")
    return nodes.Dict(pairs)


class Includes(Extension):
    """The four statements. An instance serves one expansion, since it counts first imports."""

    tags = {"takes", *_RENAMED.values()}  # noqa: RUF012 (Jinja's own declaration has no ClassVar)

    def __init__(self, environment: jinja2.Environment) -> None:
        super().__init__(environment)
        self._parameters: dict[str | None, list[str]] = {}  # By file.
        self._explained: set[str] = set()

    def filter_stream(self, stream: TokenStream) -> Iterator[Token]:
        starts_statement = False
        for token in stream:
            if starts_statement and token.value in _RENAMED:
                token = Token(token.lineno, token.type, _RENAMED[token.value])
            starts_statement = token.type == "block_begin"
            yield token

    def parse(self, parser: Parser) -> list[nodes.Node]:
        keyword = next(parser.stream)
        if keyword.value == "takes":
            self._parameters[parser.name] = _names(parser)
            return []
        if keyword.value == _RENAMED["extends"]:
            parser.fail("a file cannot extend another; include it, with its arguments")
        file = parser.parse_expression()
        statements: list[nodes.Node]
        if keyword.value == _RENAMED["include"]:
            statements = [nodes.Output([self.call_method("_load", [file, _arguments(parser)])])]
        else:
            statements = self._parse_import(parser, file, whole=keyword.value == _RENAMED["import"])
        return [statement.set_lineno(keyword.lineno) for statement in statements]

    def _parse_import(self, parser: Parser, file: nodes.Expr, whole: bool) -> list[nodes.Node]:
        parser.stream.expect("name:as" if whole else "name:import")
        names = [parser.stream.expect("name").value] if whole else _names(parser)
        module = parser.free_identifier()
        statements: list[nodes.Node] = [
            nodes.Assign(module, self.call_method("_load", [file, _arguments(parser)])),
            nodes.Output([self.call_method("_explanation", [file, module])]),
        ]
        for name in names:
            member = self.call_method("_member", [file, module, nodes.Const(name)])
            statements.append(nodes.Assign(nodes.Name(name, "store"), module if whole else member))
        return statements

    def _load(self, file: str, arguments: dict[str, object]) -> TemplateModule:
        try:
            template = self.environment.get_template(file)
        except jinja2.TemplateNotFound:
            raise KplusError(
                f"there is no file otbn/{file}, nor one beside the entry file"
            ) from None
        parameters = self._parameters.get(file, [])
        if set(parameters) != set(arguments):
            wanted, given = (", ".join(names) or "nothing" for names in (parameters, arguments))
            raise KplusError(f"{file} takes {wanted}, but is given {given}")
        for name, value in arguments.items():
            if isinstance(value, jinja2.Undefined):
                raise KplusError(f"the argument {name} of {file} is undefined")
        return template.make_module(arguments)

    def _explanation(self, file: str, module: TemplateModule) -> str:
        if file in self._explained:
            return ""
        self._explained.add(file)
        return str(module)

    def _member(self, file: str, module: TemplateModule, name: str) -> object:
        if not hasattr(module, name):
            raise KplusError(f"{file} has no macro or value {name}")
        return getattr(module, name)
