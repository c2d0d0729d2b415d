"""A file sees the arguments that it takes, and no variable of the file that uses it."""

import pytest

from kplus.toolchain import template
from kplus.toolchain.sources import Source, SourceError
from kplus.toolchain.template import expand

FILES = {
    "routine.s": "% takes a, b\nli x2, {a - b}\n",
    "prying.s": "nop\nli x2, {ring}\n",
    "base.inc": "/* Base. */\n% set one = 1\n",
    "macros.inc": (
        '% takes a\n% from "base.inc" import one\n/* Macros. */\n'
        "% macro put()\nli x2, {a + one}\n% endmacro\n"
    ),
    "prying.inc": "% macro put()\nli x2, {ring}\n% endmacro\n",
    "user.s": '% from "macros.inc" import put with a=10\n{put()}\n',
}


@pytest.fixture
def lines(tmp_path, monkeypatch):
    """Expands an entry file that lies outside a tree of the files above."""
    (tmp_path / "otbn").mkdir()
    for name, text in FILES.items():
        (tmp_path / "otbn" / name).write_text(text)
    monkeypatch.setattr(template, "ROOT", tmp_path)

    def expand_text(text):
        expansion = expand(Source("entry.s", f"{text}\n"), {"ring": 7})
        return [line for line in expansion.lines if line.text]

    return expand_text


def test_an_include_gets_its_arguments_and_keeps_its_origin(lines):
    entry = '% set b = 2\n% include "routine.s" with b, a=ring\nret'
    assert lines(entry) == [("li x2, 5", "otbn/routine.s:2"), ("ret", "entry.s:3")]


def test_each_import_has_its_own_arguments_and_only_the_first_explains(lines):
    entry = '% import "macros.inc" as m with a=1\n% include "user.s"\n{m.put()}'
    texts = [line.text for line in lines(entry)]
    assert texts == ["/* Base. */", "/* Macros. */", "li x2, 11", "li x2, 2"]


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        ('% include "prying.s"', "otbn/prying.s:2: 'ring' is undefined"),
        ('% from "prying.inc" import put\n{put()}', "otbn/prying.inc:2: 'ring' is undefined"),
        ('% set a, b = 1, 2\n% include "routine.s"', "entry.s:2: .* a, b, but is given nothing"),
        ('{% include "routine.s" %}', "entry.s:1: .* a, b, but is given nothing"),
        ('% include "routine.s" with a=1', "routine.s takes a, b, but is given a$"),
        ('% include "prying.s" with ring', "prying.s takes nothing, but is given ring"),
        ('% include "routine.s" with a=1, b', "entry.s:1: the argument b .* is undefined"),
        ('% from "macros.inc" import put', "entry.s:1: macros.inc takes a, but"),
        ('% include "prying.s" with context', "entry.s:1: a file inherits no variable"),
        ('% import "prying.inc" as m with context', "entry.s:1: a file inherits no variable"),
        ('% from "prying.inc" import put with context', "entry.s:1: a file inherits no variable"),
        ('% extends "prying.s"', "entry.s:1: a file cannot extend another"),
        ('nop\n% include "absent.s"', "entry.s:2: there is no file otbn/absent.s"),
        ('% from "base.inc" import two', "entry.s:1: base.inc has no macro or value two"),
        ("{memory(host=dict(a=4)).b}", "entry.s:1: the memory map has no symbol b; it has: a"),
        ('{require(ring > 7, "too small")}', "entry.s:1: too small"),
    ],
)
def test_errors_say_what_is_missing_and_where(lines, entry, message):
    with pytest.raises(SourceError, match=message):
        lines(entry)
