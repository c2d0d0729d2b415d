"""Calls one routine of an image on chosen registers, through a stub in place of the entry code."""

import functools
import struct
from collections.abc import Mapping, Sequence

from kplus.simulators.machine import Machine
from kplus.toolchain.artefacts import build_template
from kplus.toolchain.images import Image
from kplus.toolchain.memory import HOST_BYTES

STUB_WORDS = 48
_ARGUMENTS = 480  # Past every image's tables.
DATA = 512  # The caller's, up to the scratchpad.

# The scratchpad holds all the WDRs before and after. FG0.M is the sign of w31.
_STUB = f"""
.section .text.start
  li x2, 0
  loopi 32
    slli x3, x2, 5
    bn.lid x2++, {HOST_BYTES}(x3)
  endloop
% for n in range(5, 32)
  li x{{n}}, {{n}}
% endfor
% for n in range(1, 5)
  lw x{{n}}, {{{_ARGUMENTS} + 4 * n - 4}}(x0)
% endfor
  bn.xor w4, w4, w4
  bn.cmp w31, w4
  jalr x1, x1, 0
  li x2, 0
  loopi 32
    slli x3, x2, 5
    bn.sid x2++, {HOST_BYTES}(x3)
  endloop
  ecall
"""


@functools.cache
def _patched(image: Image) -> tuple[bytes, dict[str, int]]:
    stub = build_template("stub", _STUB).imem
    starts = {line.routine: word for word, line in sorted(image.listing.items(), reverse=True)}
    return stub + image.imem[len(stub) :], starts


def to_bytes(words: Sequence[int]) -> bytes:
    """256-bit words, in two's complement."""
    return b"".join((word % 2**256).to_bytes(32, "little") for word in words)


def to_words(data: bytes) -> list[int]:
    return [int.from_bytes(data[i : i + 32], "little") for i in range(0, len(data), 32)]


def call(
    machine: Machine,
    image: Image,
    routine: str,
    wdrs: Mapping[int, int] | None = None,
    pointers: Sequence[int] = (DATA,) * 3,
    registers: bool = True,
) -> list[int]:
    """The WDRs after the routine, which gets `pointers` in x2 to x4, w3 = -1 and w4 = 0.

    Without `registers`, only w4 is set, and the caller's data may run on to DMEM 3840.
    """
    imem, starts = _patched(image)
    machine.image = image
    machine.load_imem(imem)
    machine.store(0, image.data)
    machine.store(_ARGUMENTS, struct.pack("<4I", 4 * starts[routine], *pointers))
    given = {3: -1, **(wdrs or {})}
    filled = to_bytes([given.get(n, 3 ** (130 + n)) for n in range(32)])
    start = 0 if registers else 3840 - HOST_BYTES
    machine.store(HOST_BYTES + start, filled[start:])
    try:
        machine.run()
    finally:
        del machine.image  # IMEM no longer holds it.
    return to_words(machine.fetch(HOST_BYTES, 1024))
