import pytest

from kplus.toolchain.artefacts import ibex_objects, link_ibex
from kplus.toolchain.tools import ToolError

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
        return link_ibex(ibex_objects([source]), keep=["_start"])

    return build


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
        ("return (int)REGISTER(0x4000 + 4128);", "IMEM at 4128, which is unwritten"),
        (
            "REGISTER(0x4000) = 0; REGISTER(0x10) = 0xd8; IDLE(); return (int)REGISTER(0x8000);",
            "the bus hangs",
        ),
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


@pytest.mark.parametrize(("setting", "status"), [("", 0xFF), ("REGISTER(0x14) = 0;", 0)])
def test_a_software_error_locks_otbn_unless_firmware_says_otherwise(
    kplus, firmware, setting, status
):
    body = "REGISTER(0x4000) = 0; REGISTER(0x10) = 0xd8; IDLE(); return (int)REGISTER(0x18);"
    assert kplus("run", firmware(setting + body))[0] == status


def test_a_read_advances_the_load_checksum(kplus, firmware):
    body = "REGISTER(0x28) = 7; (void)REGISTER(0x8000); return REGISTER(0x28) == 7;"
    assert kplus("run", firmware(body))[0] == 0


def test_a_misaligned_access_gets_both_of_its_answers(kplus, firmware):
    before = """
    static const uint32_t kWords[] = {0x03020100, 0x07060504};
    static uint32_t words[2];"""
    body = """
    uint32_t word;
    __asm__ volatile("lw %0, 1(%1)\\n sw %0, 3(%2)"
                     : "=&r"(word) : "r"(kWords), "r"(words) : "memory");
    return words[0] != 0x01000000 || words[1] != 0x00040302;"""
    assert kplus("run", firmware(body, before), "--limit", 5000)[0] == 0


def test_the_boot_app_can_be_another(kplus, firmware):
    taped_out = firmware("(void)REGISTER(0x4000 + 4124); return REGISTER(0x4888) != 0xc1fa387b;")
    assert kplus("run", taped_out)[0] == 0
    assert kplus("run", taped_out, "--boot-app", 5016)[0] == 1
    assert "IMEM at 4124" in kplus("run", taped_out, "--boot-app", 4124)[2]
    for options in ([0], [5015], [8196], [5016, "--cold"]):
        status, _, errors = kplus("run", taped_out, "--boot-app", *options)
        assert status == 2
        assert "--boot-app" in errors.splitlines()[-1]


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
