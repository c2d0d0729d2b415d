"""The C builds, and what Python reads of the library."""

import pytest

from kplus.gen.errors import KplusError
from kplus.simulators.target import EarlGrey
from kplus.toolchain import artefacts
from kplus.toolchain.artefacts import HOST, ibex_objects, image_files, interface, link_ibex
from kplus.toolchain.embed import write_generated
from kplus.toolchain.images import read_image, write_image
from kplus.toolchain.interface import read_interface, write_interface
from kplus.toolchain.tools import ROOT


def test_sources_of_one_name_stay_apart(tmp_path):
    """The library has mldsa/sample.c."""
    sources = []
    for folder, number in (("one", 1), ("two", 2)):
        (tmp_path / folder).mkdir()
        sources.append(tmp_path / folder / "sample.c")
        sources[-1].write_text(f"int {folder}(void) {{ return {number}; }}\n")
    with EarlGrey(link_ibex(ibex_objects(sources))) as ibex:
        assert (ibex.call("one"), ibex.call("two")) == (1, 2)
        assert "kplus_sample_challenge" in ibex.program.symbols


def test_only_a_file_of_the_library_can_be_replaced():
    with pytest.raises(KeyError):
        ibex_objects(replace={"sample.c": HOST / "mldsa/sample.c"})


def test_the_build_and_the_registry_must_have_the_same_images(tmp_path):
    with pytest.raises(KplusError, match=r"differ in dilithium$"):
        write_generated(tmp_path, image_files()[1:])


def test_an_entry_file_of_the_registry_needs_no_parameters_named(tmp_path):
    write_image(tmp_path / "mine.elf", ROOT / "otbn/dilithium/run_polymul_t8.s")
    assert read_image(tmp_path / "mine.elf").imem == artefacts.build_image("polymul_t8").imem


def test_a_checkouts_assembler_gives_the_same_file_twice(opentitan, tmp_path):
    files = [tmp_path / "first.elf", tmp_path / "second.elf"]
    for elf in files:
        write_image(elf, ROOT / "otbn/dilithium/run_polymul_t8.s")
    assert files[0].read_bytes() == files[1].read_bytes()


def test_an_artefact_that_a_test_has_not_declared_is_named(tmp_path, monkeypatch):
    monkeypatch.setattr(artefacts, "ROOT", tmp_path / "test.runfiles/kplus")
    with pytest.raises(KplusError, match=r"firmware\.elf is not among the runfiles"):
        artefacts.firmware()


def test_the_interface_has_the_standards_sizes_and_each_targets_layouts():
    ibex, native = interface("ibex"), interface("fast")
    assert ibex.constants["KPLUS_MLDSA65_SIGNATURE_BYTES"] == 3309  # FIPS 204, Table 2.
    assert ibex.constants["KPLUS_MLDSA87_FAST_WORKSPACE_BYTES"] == 84 * 1024
    assert ibex.enums == native.enums
    assert ibex.structs["kplus_mldsa_t"].members["workspace"] == slice(12, 16)
    assert native.structs["kplus_mldsa_t"].members["workspace"] == slice(24, 32)


def test_the_stand_in_has_the_extents_of_the_taped_out_boot_app(ibex):
    ibex.load_boot_app()
    memory = ibex.otbn_memory()
    assert (4 * sum(memory.imem_valid), 4 * sum(memory.dmem_valid)) == (4128, 224)


def test_what_no_pattern_could_read_comes_from_the_compiler(tmp_path):
    (tmp_path / "probe.c").write_text("""
#define HALF(x) ((x) / 2)
enum { macro_SIZE = HALF(3 << 4) };
typedef enum { kFirst = -1, kSecond } kplus_order_t;
typedef struct { char tag; const short rows[2][3]; kplus_order_t order; } kplus_padded_t;
""")
    write_interface(tmp_path / "probe.elf", tmp_path / "probe.c", "ibex", [])
    found = read_interface(tmp_path / "probe.elf")
    assert found.constants == {"SIZE": 24, "kFirst": -1, "kSecond": 0}
    layout = found.structs["kplus_padded_t"]
    assert layout.members["rows"] == slice(2, 14)
    assert layout.pack({"tag": 1, "order": 2}) == b"\1" + bytes(15) + b"\2\0\0\0"
