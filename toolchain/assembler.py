"""OpenTitan's OTBN assembler with Earl Grey's syntax, and GNU ld with Earl Grey's memories."""

import re
import sys
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path

import pythondata_misc_opentitan

from kplus.toolchain.template import Line, SourceError
from kplus.toolchain.tools import (
    ROOT,
    ToolError,
    cross_tool,
    opentitan_checkout,
    run_tool,
    tool_version,
)

WHEEL_OTBN = Path(pythondata_misc_opentitan.data_location, "hw/ip/otbn")
_LINKER_SCRIPT = ROOT / "toolchain/otbn.ld"
# Where a checkout keeps its assembler, the instruction set, and the code that reads that.
_CHECKOUT_PARTS = ("hw/ip/otbn/util", "hw/ip/otbn/data", "util/serialize", "util/reggen")

_WSRS = ("mod", "rnd", "urnd", "acc", "key_s0_l", "key_s0_h", "key_s1_l", "key_s1_h")
_CSRS = {
    "fg0": 0x7C0,
    "fg1": 0x7C1,
    "flags": 0x7C8,
    **{f"mod{i}": 0x7D0 + i for i in range(8)},
    "rnd_prefetch": 0x7D8,
    "rnd": 0xFC0,
    "urnd": 0xFC1,
}


def statements(lines: Sequence[Line]) -> list[Line]:
    """The same lines without comments and indentation."""
    text = "\n".join(line.text for line in lines)
    text = re.sub(
        r"/\*.*?\*/|#[^\n]*", lambda found: " " + "\n" * found[0].count("\n"), text, flags=re.S
    )
    return [
        Line(code.strip(), line.origin) for code, line in zip(text.split("\n"), lines, strict=False)
    ]


def split_label(statement: str) -> tuple[str, str]:
    """A statement's label, or "", and the rest of it."""
    found = re.match(r"([\w.$]+):\s*(.*)", statement)
    return (found[1], found[2]) if found else ("", statement)


def _for_wheel(statement: str) -> Iterator[str]:
    """Spells a statement so that the wheel's older assembler gives Earl Grey's bytes."""
    label, code = split_label(statement)
    if label:
        yield f"{label}:"
    if found := re.fullmatch(r"la\s+(\w+)\s*,\s*(.+)", code):
        register, symbol = found.groups()
        yield f".insn u LUI, {register}, %hi({symbol})"
        yield f".insn i OP_IMM, 0, {register}, {register}, %lo({symbol})"
    elif code == "unimp":
        yield "csrrw x0, 0xc00, x0"
    elif code.startswith(("csrr", "bn.wsr")):
        numbers = _CSRS if code.startswith("csrr") else {name: i for i, name in enumerate(_WSRS)}
        yield re.sub(r"\w+", lambda word: str(numbers.get(word[0].lower(), word[0])), code)
    else:
        yield code


def _located(message: str, lines: Sequence[Line]) -> str:
    """A tool's message, with places in its input replaced by places in the sources."""
    if undefined := re.search(r"undefined reference to `(.+)'", message):
        uses = re.compile(rf"(?<![\w.]){re.escape(undefined[1])}\b")
        origin = next(line.origin for line in statements(lines) if uses.search(line.text))
        return f"{origin}: {undefined[0]}"
    if overflows := re.findall(r"section `\S+' will not fit.*|region `\S+' overflowed.*", message):
        return f"{lines[0].origin.rpartition(':')[0]}: {'; '.join(overflows)}"
    message = re.sub(r".*Assembler messages:\n", "", message)
    return re.sub(
        r"\S*image\.s:(\d+)",
        lambda found: lines[min(int(found[1]), len(lines)) - 1].origin,
        message,
    )


def checkout_inputs() -> list[Path]:
    """What `assemble` reads of the user's OpenTitan checkout, if there is one."""
    checkout = opentitan_checkout()
    parts = [checkout / part for part in _CHECKOUT_PARTS] if checkout else []
    return [part for part in parts if part.exists()]


def assembler_inputs() -> list[Path | str]:
    """For a cache key: what `assemble` depends on, besides its lines and Python's packages."""
    versions = [tool_version(cross_tool(tool)) for tool in ("as", "ld")]
    return [_LINKER_SCRIPT, *versions, *checkout_inputs()]


def assemble(lines: Sequence[Line], elf: Path) -> None:
    """Assembles and links plain OTBN assembly."""
    if checkout := opentitan_checkout():
        script = checkout / "hw/ip/otbn/util/otbn_as.py"
    else:
        script = WHEEL_OTBN / "util/otbn-as"
        lines = [
            Line(text, line.origin) for line in statements(lines) for text in _for_wheel(line.text)
        ]
    env = {"RV32_TOOL_AS": cross_tool("as")}
    link = [cross_tool("ld"), "-m", "elf32lriscv", "--no-check-sections", "--entry=0"]
    with tempfile.TemporaryDirectory() as scratch:
        work = Path(scratch)
        (work / "image.s").write_text("".join(f"{line.text}\n" for line in lines))
        try:
            run_tool(
                [sys.executable, script, "-march=rv32i_zicsr", "-o", "image.o", "image.s"],
                work,
                env,
            )
            run_tool([*link, "-T", _LINKER_SCRIPT, "-o", elf, "image.o"], work)
        except ToolError as error:
            raise SourceError(_located(str(error), lines)) from None
