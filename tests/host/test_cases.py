"""Whole programs, as firmware engineers would write them, under `kplus run`."""

from pathlib import Path

import pytest

from kplus.toolchain.artefacts import (
    ibex_objects,
    link_ibex,
)

CASES = Path(__file__).with_name("cases")
MUST_TRAP = {"tiny_unknown_app", "tiny_while_busy"}
# Cycles on upstream's RTL of Ibex, the crossbar, OTBN and KMAC, for each pattern of timing.c.
ON_THE_RTL = {
    "sram word store": 71,
    "sram half store": 197,
    "sram half store, 1 alu": 263,
    "sram half store, 2 alu": 327,
    "sram half store, 4 alu": 455,
    "sram half store, load": 263,
    "sram byte store, 2 alu": 327,
    "sram load": 71,
    "flash load": 197,
    "flash load, 2 alu": 327,
    "dmem store": 197,
    "dmem store, 2 alu": 330,
    "dmem load": 197,
    "dmem load, sram store": 390,
    "flash load, dmem store": 516,
    "shake256 of 32 bytes": 171,
    "shake256 of 1,312 bytes": 1399,
    "kmac load": 197,
    "kmac load, 2 alu": 327,
    "kmac load, sram half store": 516,
    "next shake256 block": 114,
    "empty otbn run": 281,
    "dmem wipe": 36,
    "1,024 alu, not cached": 2054,
}


@pytest.fixture
def run(kplus):
    def build_and_run(name):
        source = CASES / f"{name}.c"
        # No case uses all of case.h.
        lenient = [
            "-Wno-unused",
            "-Wno-unused-const-variable",
            "-Wno-conversion",
            "-Wno-missing-braces",
        ]
        options = ["--cold"] if "Run with --cold" in source.read_text() else []
        return kplus(
            "run", link_ibex(ibex_objects([source], defines=lenient), keep=["_start"]), *options
        )

    return build_and_run


@pytest.mark.parametrize("name", sorted({file.stem for file in CASES.glob("*.c")} - {"timing"}))
def test_the_case_gives_its_right_result(run, name):
    status, _, errors = run(name)
    if name in MUST_TRAP:
        assert status == 2
        assert "breakpoint" in errors
    else:
        assert status == 0, f"line {status}: {errors}"


def test_each_pattern_is_within_5_percent_or_25_cycles_of_the_rtl(run):
    lines = (line.split(": ") for line in run("timing")[1].splitlines())
    assert {name: int(cycles) for name, cycles in lines} == pytest.approx(
        ON_THE_RTL, rel=0.05, abs=25
    )
