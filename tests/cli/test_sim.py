"""`kplus sim` on a user's sources, outside the checkout."""

import json
import shutil
from pathlib import Path

import numpy as np
import pytest

from kplus.api.schoolbook import schoolbook
from kplus.gen.dilithium.ring import DILITHIUM
from kplus.toolchain.tools import ROOT

DOUBLE = Path(__file__).parent / "cases/run_double.s"
BUFFER = ".data; a:; .word 5, 6; b:; .word 7; .bss; c:; .zero 32"


def write(name, text):
    """With "; " for the end of a line."""
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_text(text.replace("; ", "\n"))
    return name


@pytest.fixture
def sim(kplus):
    def run(*arguments):
        status, out, errors = kplus("sim", *arguments, "--json")
        assert status == 0, errors
        return json.loads(out)

    return run


def test_the_reported_template(sim):
    words = [2**31, *range(14), -1]
    np.save("source.npy", words)
    result = sim(DOUBLE, "--set", "source=source.npy", "--get", "target:16", "--get", "source:1")
    assert list(result) == ["cycles", "steps", "registers", "memory"]
    assert (result["cycles"], result["steps"]) == (14, {"setup": 2, "doubling": 11, "leaving": 1})
    doubled = [0, 1, *range(2, 28, 2), 2**32 - 2]
    assert result["memory"] == {"target": doubled, "source": [2**31]}
    assert [result["registers"][name] for name in ("x2", "x3")] == [64, 128]
    assert result["registers"]["w0"] == sum(x << 32 * i for i, x in enumerate(doubled[8:]))


@pytest.mark.parametrize(
    ("original", "copy", "options"),
    [
        ("t32", "mine.s", []),
        ("t8", "run_polymul_t8.s", []),
        ("t8", "mine.s", ["--like", "polymul_t8"]),
    ],
)
def test_a_copy_of_one_of_our_entry_files(sim, original, copy, options):
    shutil.copy(ROOT / f"otbn/dilithium/run_polymul_{original}.s", copy)
    a = list(range(256))
    np.array(a, "<u4").tofile("a.bin")
    inputs = "--set", "poly_a=a.bin", "--set", "poly_b=a.bin"
    result = sim(copy, *options, *inputs, "--get", "poly_result:256")
    assert result["memory"]["poly_result"] == schoolbook(DILITHIUM, a, a)


def test_files_are_linked_with_their_own_local_labels(sim):
    library = (
        "/* {x2} += 3, and 100% plain */; .equ STEP, 3; .globl add; add: again: addi x2, x2, STEP; "
        "ret; .data; .weak given; given:; .word 1; local:; .word 2"
    )
    main = (
        ".section .text.start; LA x3, given  # the other file's is weak; lw x2, 0(x3); li x4, 2; "
        "again:; jal x1, add; addi x4, x4, -1; bne x4, x0, again; ecall; "
        ".data; .globl given; given:; .word 40; local:; text:; .byte 1, 2"
    )
    result = sim(write("lib/add.s", library), write("main.s", main), "--get", "text:1", "--profile")
    assert (result["registers"]["x2"], result["steps"]) == (46, {"setup": 22})
    assert result["memory"]["text"] == [0x201]
    assert result["profile"]["line"]["lib/add.s:4"] == 2
    assert result["profile"]["routine"]["add"] == 6


def test_a_template_includes_the_files_beside_it(sim, kplus):
    write("src/own.inc", "% macro put(x); li x2, {x}; % endmacro")
    write("src/main.s", '% from "own.inc" import put; {put(ring.n)}; ecall')
    assert sim("src/main.s")["registers"]["x2"] == 256
    write("src/own.inc", "% macro put(x); nop; li x2, {y}; % endmacro")
    assert kplus("sim", "src/main.s")[2] == "kplus: src/own.inc:3: 'y' is undefined\n"


def test_the_assemblers_own_directives_keep_their_lines(sim):
    text = (
        "li x2, 0; .rept 3; addi x2, x2, 1; .endr; .ifdef ABSENT; loopi 2, 1; nop; nop; .endif; "
        "1:; .word 0x00110113; .balign 32; ecall"
    )
    result = sim(write("a.s", text), "--profile")
    assert result["registers"]["x2"] == 4
    assert result["profile"]["line"] == {
        "a.s:1": 1,
        "a.s:3": 3,
        "a.s:11": 1,
        "after a.s:11": 3,
        "a.s:13": 1,
    }


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "latin-1"])
def test_a_source_as_an_editor_saves_it(sim, encoding):
    text = "% set x = 7\r\n/* für\f */\r\n\tli\tx2,\N{NO-BREAK SPACE}{x} \r\necall"
    Path("a b.S").write_bytes(
        text.replace("\N{NO-BREAK SPACE}", " " if "l" in encoding else "\xa0").encode(encoding)
    )
    assert sim("a b.S")["registers"]["x2"] == 7


def test_any_name_of_a_step_counts_as_itself(sim, kplus):
    names = ["two words", "1e3", "größe", "multiply", "1e3"]
    write("a.s", "; ".join(["% set x = 1", *(f'{{step("{x}")}}; nop' for x in names), "ecall"]))
    assert sim("a.s")["steps"] == {"multiply": 1, "two words": 1, "1e3": 3, "größe": 1}
    assert ["1e3", "3", "50.0%"] in map(str.split, kplus("sim", "a.s")[1].splitlines())


def test_the_start_is_noise_unless_it_is_zeroed(sim):
    write("a.s", "ecall")
    noise = sim("a.s")["registers"]
    assert len(set(noise.values())) == 62
    assert noise == sim("a.s", "--seed", 0)["registers"] != sim("a.s", "--seed", 1)["registers"]
    write("a.s", f"lw x2, 2044(x0); bn.wsrr w0, ACC; csrrs x3, FLAGS, x0; ecall; {BUFFER}")
    result = sim("a.s", "--zeroed", "--register", "w9=-1", "--get", "b:1", "--get", "c:8")
    assert {k: v for k, v in result["registers"].items() if v} == {"w9": 2**256 - 1}
    assert result["memory"] == {"b": [7], "c": [0] * 8}


def test_an_input_runs_on_only_when_it_is_meant_to(sim):
    write("a.s", f"ecall; {BUFFER}")
    result = sim("a.s", "--set", f"a={write('w', '1 2 3')}", "--spill", "--get", "b:1")
    assert result["memory"] == {"b": [3]}


def test_a_routine_or_a_mode_runs_alone(sim):
    write(
        "a.s",
        '% from "lanes/basics.inc" import dispatch; % set mem = memory(host=dict(mode=4)); '
        '{dispatch(modes("one", "two"), mem.mode)}; mode_one:; li x5, 1; ecall; '
        "mode_two:; li x5, 2; ecall; twice:; add x5, x5, x5; ret; {mem}",
    )
    assert sim("a.s", "--mode", "two", "--constant-time")["registers"]["x5"] == 2
    alone = sim("a.s", "--start", "twice", "--register", "x5=0x15", "--constant-time")
    assert (alone["registers"]["x5"], alone["cycles"]) == (42, 1)


def test_a_trace_ends_where_the_fault_is(kplus):
    write("a.s", f"li x2, 4; lw x3, 0(x2); bn.lid x0, 0(x2); ecall; {BUFFER}")
    for _ in range(2):
        assert kplus("sim", "a.s", "--trace", "trace")[0] == 2
    assert [line.split("\t") for line in Path("trace").read_text().splitlines()[1:]] == [
        ["0", "0x0000", "a.s:1", "li x2, 4", "x2=0x00000004"],
        ["1", "0x0004", "a.s:2", "lw x3, 0(x2)", "address=0x4 x3=0x00000006"],
    ]


@pytest.mark.parametrize(
    ("text", "options", "leak"),
    [
        ("lw x2, 0(x0); loop x2, 1; nop", [], "a.s:2: loop x2, 1, in start: x2 may be secret"),
        ("lw x2, 0(x0); loop x2, 1; nop", ["--public", "a"], None),
        ("lw x2, 8(x0); loop x2, 1; nop", ["--public", "a"], "is a loop count"),
        ("lw x2, 32(x0); lw x2, 0(x2)", ["--set", "c=w"], "is an address"),
        ("lw x2, 32(x0); lw x2, 0(x2)", ["--set", "c=w", "--public", "c"], None),
        ("lw x2, 0(x9)", ["--register", "x9=4", "--public", "x9"], None),
        ("csrrs x2, FG0, x0; beq x2, x0, end; end:", [], "is branched on"),
        ("li x2, 2; sw x2, 32(x0); lw x3, 32(x0); loop x3, 1; nop", [], None),
        ("sw x0, 36(x0); bn.sid x0, 32(x0); lw x3, 36(x0); lw x3, 0(x3)", [], "is an address"),
        ("sw x9, 0(x0); lw x3, 0(x0); lw x3, 0(x3)", ["--public", "a"], "is an address"),
        ("li x1, 0; addi x1, x9, 0; sw x1, 0(x0); lw x2, 0(x1)", [], None),
    ],
)
def test_the_constant_time_analysis(kplus, text, options, leak):
    write("w", "4")
    write("a.s", f"{text}; ecall; {BUFFER}")
    status, _, errors = kplus("sim", "a.s", "--constant-time", *options)
    assert status == (1 if leak else 0)
    assert (leak or "Constant time") in errors


TESTCASE = """{
  entrypoint: "sum"
  input: {dmem: {a: "0x00000002 00000001"}, regs: {x2: "a"}}  # A symbol gives its address.
  output: {dmem: {b: "0x00000003"}, regs: {x4: "0x02"}}
}"""


@pytest.mark.parametrize(
    ("name", "case", "status", "message"),
    [
        ("t.hjson", TESTCASE, 0, "2 of 2 values"),
        ("t.hjson", TESTCASE.replace("03", "04"), 1, "b is 0x00000003, and should be 0x00000004"),
        ("t.hjson", '{output: {regs: {ERR_BITS: "0x08", STOP_PC: "stop"}}}', 0, "2 of 2"),
        ("t.hjson", '{output: {regs: {x4: "0x06"}}}', 2, "ILLEGAL_INSN"),
        ("t.hjson", '{outputs: {regs: {x4: "0x06"}}}', 2, "an object of entrypoint, input"),
        ("t.hjson", "{output: {regs: {x4: 6}}}", 2, "the value of x4"),
        ("t.exp", "# Sums\nx3 = 11\nw0 = 0x0\nERR_BITS = 8\n", 0, "3 of 3"),
        ("t.exp", "x3 = 12\nERR_BITS = 8\n", 1, "x3 is 0xb, and should be 0xc"),
        ("t.exp", "x3 is 11", 2, "line 1 is neither"),
        ("t.dexp", "a: 0000000600000005\nERR_BITS = 8\n", 0, "2 of 2"),
    ],
)
def test_a_test_in_opentitans_formats(kplus, name, case, status, message):
    adds = "lw x3, 0(x2); lw x4, 4(x2); add x3, x3, x4; sw x3, 8(x2); ret"
    write("a.s", f"jal x1, sum; stop:; unimp; sum:; {adds}; {BUFFER}")
    Path(name).write_text(case)
    got, _, errors = kplus("sim", "a.s", "--testcase", name)
    assert (got, message in errors) == (status, True), errors


REFUSED = [
    ("nop; lw x2, 32(x0)", [], "a.s:2: lw x2, 32(x0), in start: OTBN stopped with DMEM_INTG"),
    ("nop; lw x2, 36(x0)", [], "written before it is read, and the address is 0x24 (c + 4)"),
    ("bn.lid x0, 0(x9)", ["--register", "x9=8"], "aligned to its size, and the address is 0x8"),
    (
        "f:; loopi 2, 1; jal x0, f",
        [],
        "a.s:3: jal x0, f, in f: OTBN stopped with LOOP: a loop must",
    ),
    ("jal x0, end; ecall; end:; nop; .data", [], "a.s:4: nop, in end: OTBN stopped with IMEM_INTG"),
    ("jal x0, end; ecall; end:; nop; .data", ["--constant-time"], "a.s:4: nop, in end: the path"),
    ("ret", ["--constant-time"], "a.s:1: ret, in start: the call stack is empty"),
    ("f:; jal x0, f", ["--limit", "1,000"], "a.s:2: jal x0, f, in f: still running at the limit"),
    ("f:; jal x0, f", ["--limit", 9, "--constant-time"], "still running after 9"),
    ("nop", ["--limit", 0], "from 1 to"),
    ("li x2, 0x12345; " * 9 + "addi x2, x2, 5000; nop", [], "a.s:10: Error: illegal operands"),
    ("li x2, 0x12345; " * 9 + ".frob; nop", [], "a.s:10: Error: unknown pseudo-op"),
    ("nop // C++", [], "a.s:1: a comment starts with"),
    ("nop; bn.frob w0", [], "a.s:2"),
    ("nop; li x2, {1}", [], "a.s:2: braces need a template"),
    ("nop; /* never closed", [], "a.s:2: this comment has no end"),
    ('.incbin "w"', [], "a.s:1: OTBN's assembler takes no strings"),
    (".globl f; nop; jal x1, f", [], "a.s:3: undefined reference to `f'"),
    (".globl f; f:; nop", ["a.s"], "a.s:2, a.s:2: multiple definition of `f'"),
    ("nop", ["a.s", "--get", "a:1"], "several files have it"),
    (".section .rodata; .word 1; .text", [], "no section .rodata"),
    (".data; nop", [], "no instruction in the section .text"),
    ("nop; " * 20_000 + "nop", [], "a.s:20001: passes the limit of 20,000 statements"),
    ("% for _ in range(10**9); nop; % endfor", [], "expands past the limit"),
    ('% set x = 1; {step("a */ ecall /*")}', [], "a.s:2: the step"),
    ("nop", ["--set", "d=w"], "DMEM has no symbol 'd'"),
    ("nop", ["--set", "b=w"], "b has room for 6 words, and is given 7"),
    ("nop", ["--set", "a=w", "--set", "b=w", "--spill"], "overlaps another"),
    ("nop", ["--set", "c=w", "--set", "c=w"], "c is given twice"),
    ("nop", ["--set", "c=big"], "big:1:1: '4294967296' does not fit a 32-bit word"),
    ("nop", ["--set", "c"], "is not SYMBOL=FILE"),
    ("nop", ["--get", "c:1"], "c: DMEM 32 was never written"),
    ("nop", ["--get", "c:1017"], "DMEM has 1,016 words from c on"),
    ("nop", ["--register", "x1=0"], "no register 'x1'"),
    ("nop", ["--start", "a"], "no instruction with the label 'a'"),
    ("nop", ["--mode", "a"], "has no modes"),
    ("nop", ["--constant-time", "--public", "c"], "needs a value to be public"),
    ("nop", ["--trace", "w"], "never overwritten"),
    ("nop", ["--trace", "a.s"], "also an input"),
]


@pytest.mark.parametrize(("text", "options", "message"), REFUSED, ids=range(len(REFUSED)))
def test_a_fault_or_a_refusal_names_its_cause(kplus, text, options, message):
    write("w", "1 2 3 4 5 6 7")
    write("big", str(2**32))
    status, out, errors = kplus("sim", write("a.s", f"{text}; ecall; {BUFFER}"), *options)
    assert (status, out) == (2, "")
    assert message in errors
