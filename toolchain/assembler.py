"""OpenTitan's OTBN assembler with Earl Grey's syntax, and GNU ld with Earl Grey's memories."""

import os
import re
import sys
import tempfile
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pythondata_misc_opentitan

from kplus.toolchain.sources import Line, SourceError, split_labels, statements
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

_WSR_NAMES = ("mod", "rnd", "urnd", "acc", "key_s0_l", "key_s0_h", "key_s1_l", "key_s1_h")
_WSRS = {name: number for number, name in enumerate(_WSR_NAMES)}
_CSRS = {
    "fg0": 0x7C0,
    "fg1": 0x7C1,
    "flags": 0x7C8,
    **{f"mod{i}": 0x7D0 + i for i in range(8)},
    "rnd_prefetch": 0x7D8,
    "rnd": 0xFC0,
    "urnd": 0xFC1,
}


def _for_wheel(statement: str) -> Iterator[str]:
    """Spells a statement so that the wheel's older assembler gives Earl Grey's bytes."""
    labels, code = split_labels(statement)
    yield from (f"{label}:" for label in labels)
    mnemonic = code.lower()
    if found := re.fullmatch(r"la\s+(\w+)\s*,\s*(.+)", code, re.IGNORECASE):
        register, symbol = found.groups()
        yield f".insn u LUI, {register}, %hi({symbol})"
        yield f".insn i OP_IMM, 0, {register}, {register}, %lo({symbol})"
    elif mnemonic == "unimp":
        yield "csrrw x0, 0xc00, x0"
    elif mnemonic.startswith(("csrr", "bn.wsr")):
        numbers = _CSRS if mnemonic.startswith("csrr") else _WSRS
        yield re.sub(r"\w+", lambda word: str(numbers.get(word[0].lower(), word[0])), code)
    else:
        yield code


def _numbered(lines: Sequence[Line]) -> str:
    """Each line after a remark that GNU as takes for the name of its file.

    Its own count of lines is of no use, since OTBN's assembler may turn one line into several.
    """
    return "".join(f'# 1 "line{i}"\n{line.text}\n' for i, line in enumerate(lines))


def _assembler_refusal(message: str, lines: Sequence[Line]) -> SourceError:
    """With places in the text of `_numbered` replaced by places in the sources."""

    def origin(found: re.Match[str]) -> str:
        index = int(found[1]) if found[1] else max(int(found[2]) // 2 - 1, 0)
        return lines[min(index, len(lines) - 1)].origin

    message = re.sub(r".*Assembler messages:\n", "", message)
    return SourceError(re.sub(r"(?m)^(?:line(\d+):\d+|unit\d+\.s:(\d+))", origin, message))


def _origins(pattern: str, units: Sequence[Sequence[Line]]) -> list[str]:
    lines = (line for unit in units for line in statements(unit))
    return [line.origin for line in lines if re.search(pattern, line.text)]


def _linker_refusal(message: str, units: Sequence[Sequence[Line]]) -> SourceError:
    """The linker knows no lines, so the symbol that it names is looked for in the sources."""
    files = ", ".join(dict.fromkeys(unit[0].origin.rpartition(":")[0] for unit in units))
    if found := re.search(r"undefined reference to `(.+?)'", message):
        uses = _origins(rf"^(?!\.glob).*(?<![\w.]){re.escape(found[1])}\b(?!:)", units)
        return SourceError(f"{next(iter(uses), files)}: {found[0]}")
    if found := re.search(r"multiple definition of `(.+?)'", message):
        definitions = _origins(rf"(?<![\w.]){re.escape(found[1])}:", units)
        return SourceError(f"{', '.join(definitions) or files}: {found[0]}")
    overflows = re.findall(r"section `\S+' will not fit.*|region `\S+' overflowed.*", message)
    return SourceError(f"{files}: {'; '.join(overflows) or message}")


def checkout_inputs() -> list[Path]:
    """What `assemble` reads of the user's OpenTitan checkout, if there is one."""
    checkout = opentitan_checkout()
    parts = [checkout / part for part in _CHECKOUT_PARTS] if checkout else []
    return [part for part in parts if part.exists()]


def assembler_inputs() -> list[Path | str]:
    """For a cache key: what `assemble` depends on, besides its lines and Python's packages."""
    versions = [tool_version(cross_tool(tool)) for tool in ("as", "ld")]
    return [_LINKER_SCRIPT, *versions, *checkout_inputs()]


def _object(source: Path, lines: Sequence[Line]) -> Path:
    """Writes the lines to `source`, and assembles that."""
    if checkout := opentitan_checkout():
        script = checkout / "hw/ip/otbn/util/otbn_as.py"
    else:
        script = WHEEL_OTBN / "util/otbn-as"
        lines = [
            Line(text, line.origin) for line in statements(lines) for text in _for_wheel(line.text)
        ]
    source.write_text(_numbered(lines), "utf-8")
    command = [sys.executable, str(script), "-march=rv32i_zicsr", "-o", f"{source.stem}.o"]
    env = {"RV32_TOOL_AS": cross_tool("as")}
    try:
        run_tool([*command, source.name], source.parent, env)
    except ToolError as error:
        raise _assembler_refusal(str(error), lines) from None
    return Path(f"{source.stem}.o")


def assemble(units: Sequence[Sequence[Line]], elf: Path) -> None:
    """Assembles each unit of plain OTBN assembly alone, and links them in order."""
    link = [cross_tool("ld"), "-m", "elf32lriscv", "--no-check-sections", "--entry=0"]
    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor(os.cpu_count()) as pool:
        work = Path(scratch)
        sources = (work / f"unit{number}.s" for number in range(len(units)))
        objects = list(pool.map(_object, sources, units))
        try:
            run_tool([*link, "-T", _LINKER_SCRIPT, "-o", elf, *objects], work)
        except ToolError as error:
            raise _linker_refusal(str(error), units) from None
