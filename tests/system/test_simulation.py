import pytest

from kplus.toolchain.compiler import build_ibex
from kplus.toolchain.target import EarlGrey
from kplus.toolchain.tools import ROOT, ToolError

PRELUDE = """
#include "sim.h"
#define REGISTER(offset) (*(volatile uint32_t *)(0x41130000 + (offset)))
#define IDLE() while (REGISTER(0x18) && REGISTER(0x18) != 0xff) {}
"""


@pytest.fixture
def firmware(tmp_path):
    def build(body, before=""):
        source = tmp_path / "program.c"
        source.write_text(f"{PRELUDE}{before}\nint main(void) {{ {body} }}\n")
        return build_ibex([source], keep=["_start"])

    return build


def test_the_costs_are_within_5_percent_of_the_chips_rtl():
    with EarlGrey(build_ibex([ROOT / "bench/firmware/calibration.c"])) as ibex:

        def warm(*call):
            ibex.call(*call)
            ibex.call(*call)
            return ibex["cycles"]

        words, shake = ibex.allocate(1024), ibex.allocate(bytes([0xB6, 0x05, 0, 0, 0, 0, 0, 0]))
        ibex.call("calibrate_load_ecall")
        ibex.call("kplus_shake_seed", shake, 42, words, 32, 0)
        ibex.call("kplus_shake_squeeze", shake, words, 1)
        measured = (
            *(warm(f"kplus_otbn_{way}", 0x41138000, words, 256) for way in ("write", "read")),
            warm("calibrate_run"),
            warm("calibrate_shake", words),
        )
    assert measured == pytest.approx((1226, 1226, 288, 608), rel=0.05)


def test_output_status_and_profile_are_passed_on(kplus, firmware):
    elf = firmware(
        "sim_print(text); sim_print_number(sim_cycles() > 0); return 7;", 'char text[] = "hi ";'
    )
    status, out, errors = kplus("run", elf, "--profile")
    assert (status, out) == (7, "hi 1")
    assert "sim_print_number" in errors


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("for (;;) {}", "limit of 50000 cycles"),
        ("return (int)REGISTER(0x8c00);", "bus error on a load"),
        ("*(volatile char *)&REGISTER(0x8000) = 1; return 0;", "bus error on a store"),
        ("*(volatile int *)SIM_FLASH = 1; return 0;", "bus error on a store"),
        ("return (int)REGISTER(0x8400);", "DMEM at 1024, which is unwritten"),
        ("REGISTER(0x10) = 0xc3; IDLE(); return (int)REGISTER(0x8000);", "DMEM at 0"),
        ("REGISTER(0x10) = 0x1e; IDLE(); return (int)REGISTER(0x4000);", "IMEM at 0"),
        ("__builtin_trap();", "breakpoint"),
    ],
)
def test_a_broken_rule_stops_the_program(kplus, firmware, body, message):
    status, _, errors = kplus("run", firmware(body), "--limit", "50,000")
    assert status == 2
    assert message in errors


@pytest.mark.parametrize(
    "body",
    [
        "REGISTER(0x4000) = 0x73; REGISTER(0x10) = 0xd8; REGISTER(0x8000) = 0;",
        "REGISTER(0x4000) = 0x2103; REGISTER(0x10) = 0xd8;",  # lw x2, 0(x0)
    ],
    ids=["an access during a run", "a read of unwritten DMEM"],
)
def test_otbn_locks(kplus, firmware, body):
    assert (
        kplus("run", firmware(f"{body} IDLE(); return (int)REGISTER(0x18);"), "--cold")[0] == 0xFF
    )


def test_sram_is_enforced_at_link(firmware):
    with pytest.raises(ToolError, match="sram"):
        firmware("return big[9];", "volatile char big[128 * 1024];")


def test_a_file_that_is_not_firmware_is_refused(kplus, tmp_path):
    (tmp_path / "text").write_text("hello")
    assert kplus("run", "text")[::2] == (
        2,
        "kplus: text: not a usable ELF file (Magic number does not match)\n",
    )
    assert "32-bit RISC-V" in kplus("run", "/bin/sh")[2]
