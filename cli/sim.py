"""Assemble, link and run your own OTBN sources on otbnsim, and show the cycles by step.

A file with a line that starts with % is a template, and any other is plain assembly. The exit
status is 1 if --constant-time or --testcase finds a failure, and 2 for a fault or unusable input.
"""

import argparse
import json
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, TypeVar

from kplus.api import Fault, KplusError, Leak, Program, Simulation, read_words
from kplus.api.files.output import Output
from kplus.api.files.reading import check_separate
from kplus.api.files.saving import save
from kplus.api.files.testcase import Testcase, read_testcase
from kplus.api.files.tracefile import TRACE, format_trace, register_digits
from kplus.api.programs import DEFAULT_LIMIT, HIGHEST_LIMIT
from kplus.cli.support.arguments import count, count_up_to, file
from kplus.cli.support.shares import add_lines, profile_tables, step_table

Value = TypeVar("Value")

_WORDS_A_LINE = 8


def _parts(text: str, separator: str, form: str) -> tuple[str, str]:
    name, _, value = text.partition(separator)
    if not name or not value:
        raise argparse.ArgumentTypeError(f"{text!r:.60} is not {form}")
    return name, value


def _input(text: str) -> tuple[str, Path]:
    symbol, name = _parts(text, "=", "SYMBOL=FILE")
    return symbol, file(name).expanduser()  # A shell leaves the ~ after = as it is.


def _output(text: str) -> tuple[str, int]:
    symbol, words = _parts(text, ":", "SYMBOL:WORDS")
    return symbol, count(words)


def _register(text: str) -> tuple[str, int]:
    name, value = _parts(text, "=", "NAME=VALUE")
    try:
        return name, int(value, 0)
    except ValueError:
        raise argparse.ArgumentTypeError(f"{value!r:.60} is not a decimal or 0x number") from None


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("sources", nargs="+", type=file, metavar="FILE.s", help="linked in order")
    parser.add_argument(
        "--like", metavar="IMAGE", help="whose ring and shape a template gets (polymul_t32)"
    )
    repeated: dict[str, Any] = {"action": "append", "default": []}

    add = parser.add_argument_group("the start").add_argument
    add("--set", type=_input, metavar="SYMBOL=FILE", help="write 32-bit words", **repeated)
    add("--spill", action="store_true", help="let them run on into the next symbols")
    add("--register", type=_register, metavar="NAME=VALUE", help="such as x10=32", **repeated)
    add("--mode", metavar="NAME", help="one of the template's modes")
    add("--start", metavar="LABEL", help="run only this routine, up to its ret")
    add("--zeroed", action="store_true", help="start from zero registers and DMEM")
    add("--seed", type=count, default=0, metavar="NUMBER", help="for registers, RND and URND (0)")
    add(
        "--limit",
        type=count_up_to(HIGHEST_LIMIT),
        default=DEFAULT_LIMIT,
        metavar="CYCLES",
        help=f"stop a runaway here ({DEFAULT_LIMIT:,})",
    )

    results = parser.add_argument_group("the results")
    add = results.add_argument
    add("--get", type=_output, metavar="SYMBOL:WORDS", help="read 32-bit words", **repeated)
    add("--json", action="store_true", help="print only cycles, steps, registers and memory")
    add("--profile", action="store_true", help="add cycles by routine, line and instruction")
    add_lines(results)
    add("--trace", type=file, metavar="FILE", help="write each instruction with its effect")

    add = parser.add_argument_group("checks").add_argument
    add("--constant-time", action="store_true", help="first prove that no secret steers the run")
    add("--public", metavar="NAME", help="a symbol or GPR that is not secret", **repeated)
    add(
        "--testcase", type=file, metavar="FILE", help="an .hjson, .exp or .dexp test of OpenTitan's"
    )


def _each_once(pairs: Sequence[tuple[str, Value]]) -> dict[str, Value]:
    names = [name for name, _ in pairs]
    if repeated := next((name for name in names if names.count(name) > 1), None):
        raise KplusError(f"{repeated} is given twice")
    return dict(pairs)


def _report(args: argparse.Namespace, program: Program, simulation: Simulation) -> Iterator[str]:
    """Its paragraphs."""
    yield (
        f"{args.sources[0]}: {simulation.cycles:,} cycles on otbnsim, without host transfers\n"
        f"{simulation.instructions:,} instructions run; {program.imem_bytes:,} bytes of IMEM, "
        f"and {program.dmem_bytes:,} of DMEM"
    )
    yield step_table(simulation.steps)
    if args.profile:
        yield profile_tables(simulation.profile(), args.lines)
    # Whoever asks for memory or a profile would have to scroll past dozens of registers.
    if not (args.get or args.profile) and (changed := simulation.changed):
        lines = (f"{name:5} = {register_digits(name, value)}" for name, value in changed.items())
        yield "\n".join(["The registers that changed:", *lines])
    for symbol, length in args.get:
        words = [f"{word:#010x}" for word in simulation.read(symbol, length)]
        lines = (" ".join(words[i : i + _WORDS_A_LINE]) for i in range(0, length, _WORDS_A_LINE))
        yield "\n".join([f"{symbol}:", *lines])


def _json(args: argparse.Namespace, simulation: Simulation) -> str:
    fields = {
        "cycles": simulation.cycles,
        "steps": simulation.steps,
        "registers": simulation.registers,
        "memory": {symbol: simulation.read(symbol, length) for symbol, length in args.get},
    }
    return json.dumps(fields | ({"profile": simulation.profile()} if args.profile else {}))


def _is_constant_time(
    args: argparse.Namespace, program: Program, start: str | None, given: dict[str, Any]
) -> bool:
    public = {name: given.get(name) for name in args.public}
    try:
        program.check_constant_time(public, mode=args.mode, start=start, limit=args.limit)
    except Leak as leak:
        print(f"kplus: not constant time: {leak}", file=sys.stderr)
        return False
    print("Constant time: no secret reaches a branch, a loop count or an address.", file=sys.stderr)
    return True


def _passes(args: argparse.Namespace, case: Testcase, simulation: Simulation) -> bool:
    differences = list(case.differences(simulation))
    expected = len(case.expected.registers) + len(case.expected.memory)
    for line in [*differences, f"{expected - len(differences)} of {expected} values as expected"]:
        print(f"{args.testcase}: {line}", file=sys.stderr)
    return not differences


def run(args: argparse.Namespace) -> int:
    if args.public and not args.constant_time:
        raise KplusError("--public is for --constant-time")
    files = [*args.sources, *(path for _, path in args.set), *filter(None, [args.testcase])]
    check_separate(files)
    trace = Output(args.trace, TRACE, files) if args.trace else None
    written = [(symbol, read_words(path)) for symbol, path in args.set]
    program = Program(*args.sources, like=args.like)
    for symbol, length in _each_once(args.get).items():
        program.check_read(symbol, length)
    addresses = program.labels | program.symbols
    case = read_testcase(args.testcase, addresses) if args.testcase else Testcase()
    inputs = case.inputs | _each_once(written)
    registers = case.given.registers | _each_once(args.register)
    start = args.start or case.start
    if args.constant_time and not _is_constant_time(args, program, start, registers | inputs):
        return 1

    fault = None
    try:
        simulation = program.run(
            inputs,
            registers=registers,
            mode=args.mode,
            start=start,
            zeroed=args.zeroed or bool(args.testcase),
            seed=args.seed,
            limit=args.limit,
            trace=bool(trace),
            spill=args.spill or bool(args.testcase),
            patterned_rnd=bool(args.testcase),
        )
    except Fault as error:
        fault, simulation = error, error.simulation
    if trace:
        save((trace, format_trace(simulation.trace())))
    if fault and not (case.expects_fault and simulation.err_bits):
        raise fault
    if args.json:
        print(_json(args, simulation))
    else:
        report = "\n\n".join(_report(args, program, simulation))
        print(report, file=sys.stderr if trace and trace.is_standard else sys.stdout)
    return 0 if not args.testcase or _passes(args, case, simulation) else 1
