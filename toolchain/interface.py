"""The C library's constants and layouts, as a compiler sees them: from interface.c's DWARF."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from elftools.dwarf.die import DIE
from elftools.elf.elffile import ELFFile

from kplus.toolchain.compiler import compiler
from kplus.toolchain.tools import run_tool

_MACRO_PREFIX = "macro_"


def write_interface(out: Path, source: Path, profile: str, includes: Sequence[Path]) -> None:
    """Builds an ELF file that has no code. It is linked, so that its DWARF needs no relocation."""
    flags = ["-g", "-fno-eliminate-unused-debug-types", "-nostdlib", "-Wl,-e0"]
    run_tool([*compiler(profile), *flags, *(f"-I{path}" for path in includes), source, "-o", out])


class Layout(NamedTuple):
    """A struct."""

    size: int
    members: dict[str, slice]  # Where each lies.

    def pack(self, values: Mapping[str, int]) -> bytes:
        """The struct with these values, and zeros in its other members."""
        data = bytearray(self.size)
        for name, value in values.items():
            place = self.members[name]
            data[place] = value.to_bytes(place.stop - place.start, "little")
        return bytes(data)


class Interface(NamedTuple):
    constants: dict[str, int]  # Every enumerator, and the macros that interface.c exports.
    enums: dict[str, dict[str, int]]  # By the name of the typedef.
    structs: dict[str, Layout]  # The same.


def _name(die: DIE) -> str:
    return str(die.attributes["DW_AT_name"].value.decode())


def _number(die: DIE, attribute: str) -> int:
    return int(die.attributes[f"DW_AT_{attribute}"].value)


def _size(die: DIE) -> int:
    """Of a type or a member, through any typedef, qualifier or array."""
    if "DW_AT_byte_size" in die.attributes:
        return _number(die, "byte_size")
    size = _size(die.get_DIE_from_attribute("DW_AT_type"))
    if die.tag == "DW_TAG_array_type":
        for dimension in die.iter_children():
            size *= _number(dimension, "upper_bound") + 1
    return size


def _enumerators(enum: DIE) -> dict[str, int]:
    return {
        _name(child).removeprefix(_MACRO_PREFIX): _number(child, "const_value")
        for child in enum.iter_children()
    }


def _layout(struct: DIE) -> Layout:
    members = {}
    for member in struct.iter_children():
        offset = _number(member, "data_member_location")
        members[_name(member)] = slice(offset, offset + _size(member))
    return Layout(_size(struct), members)


def read_interface(path: Path) -> Interface:
    interface = Interface({}, {}, {})
    with path.open("rb") as stream:
        (unit,) = ELFFile(stream).get_dwarf_info().iter_CUs()
        for die in unit.get_top_DIE().iter_children():
            if die.tag == "DW_TAG_enumeration_type":
                interface.constants.update(_enumerators(die))
            elif die.tag == "DW_TAG_typedef" and _name(die).startswith("kplus_"):
                named = die.get_DIE_from_attribute("DW_AT_type")
                if named.tag == "DW_TAG_enumeration_type":
                    interface.enums[_name(die)] = _enumerators(named)
                elif named.tag == "DW_TAG_structure_type" and named.has_children:
                    interface.structs[_name(die)] = _layout(named)
    return interface
