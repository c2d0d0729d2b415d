"""No call leaves anything on the stack that depends on a secret, however it was compiled.

The same calls run twice on Ibex, with every secret and message changed, and must leave the same
bytes behind. That needs no knowledge of what form a secret might take there. The call graph of the
linked code then shows that each wipe is deep enough for the paths that those runs did not take.
"""

import functools
import random
import re
import struct
from dataclasses import dataclass, field

import pytest

from kplus.api.calls import FirmwareError, Kem, Message, Scheme, checked, open_otbn
from kplus.api.driver import driver_matvec
from kplus.api.protocol import pack
from kplus.checks.kernels import find_kernel
from kplus.checks.kernels.matvec import draw_operands
from kplus.checks.polynomials import random_poly
from kplus.gen.dilithium.ring import DILITHIUM
from kplus.gen.rings.description import describe
from kplus.simulators.artefacts import native_firmware
from kplus.simulators.target import Buffer, EarlGrey, Target
from kplus.toolchain.artefacts import (
    RUNTIME,
    build_image,
    ibex_objects,
    library_includes,
    library_sources,
    link_ibex,
    ring_object,
)
from kplus.toolchain.compiler import compiler as command_of
from kplus.toolchain.elf import read_elf
from kplus.toolchain.tools import cross_tool, run_tool

N, Q = DILITHIUM.n, DILITHIUM.q
STACK_BYTES = 32 * 1024
GCC = "ibex", "-O2"
COMPILERS = [(name, f"-O{level}") for name in ("ibex", "ibex-clang") for level in "0g123sz"]


def built_by(compiler, rings=()):
    profile, optimisation = compiler
    flags = [] if compiler == GCC else [optimisation]
    objects = [ring_object(ring, profile, flags=flags) for ring in rings]
    return link_ibex([*objects, *ibex_objects(profile=profile, flags=flags)])


class Recorder(EarlGrey):
    """Keeps the stack as each call left it."""

    def __init__(self, program):
        super().__init__(program)
        self.stacks = []

    def call(self, function, *arguments):
        stack = Buffer(self.sram_end - STACK_BYTES, STACK_BYTES)
        self.write(stack.address, b"\xa5" * STACK_BYTES)
        result = super().call(function, *arguments)
        self.stacks.append((function, self.read(stack)))
        return result


def leaking(firmware, calls):
    """The functions whose stack differs between two sets of secrets."""
    records = []
    for secrets in range(2):
        with Recorder(firmware) as ibex:
            calls(ibex, secrets)
            records.append(ibex.stacks)
    return {name for (name, one), (_, other) in zip(*records, strict=True) if one != other}


def driver_calls(ibex, secrets):
    rng = random.Random(secrets)
    memory = ibex.otbn_memory()
    memory.put("dmem", 0, rng.randbytes(64))
    ibex.request("poke", data=bytes(memory))
    otbn, app = open_otbn(ibex), ibex.structure("kplus_otbn_app_t", 0, 0, 64, ibex.allocate(64))
    a, out = ibex.allocate(pack(DILITHIUM, random_poly(DILITHIUM, rng))), ibex.allocate(8 * N)
    checked(ibex, "kplus_otbn_save", otbn, app)
    for method in ("kplus_polymul_t32", "kplus_polymul_t32_strided"):
        checked(ibex, "kplus_poly_mul_start", otbn, method, a, a)
        checked(ibex, "kplus_poly_mul_finish", otbn, method, out)
    driver_matvec(ibex, DILITHIUM, *draw_operands(DILITHIUM, 1, 1, random_poly, rng))
    for name in ("ntt", "intt"):
        checked(ibex, f"kplus_{name}_start", otbn, a)
        checked(ibex, f"kplus_{name}_finish", otbn, out)
    operand = build_image("dilithium").symbols["poly_a"]
    entry = "kplus_entry_dilithium_ntt"
    checked(
        ibex,
        "kplus_otbn_start",
        otbn,
        entry,
        ibex.structure("kplus_otbn_input_t", operand, a, N),
        1,
    )
    checked(ibex, "kplus_otbn_finish", otbn, entry, operand, out, N)
    checked(ibex, "kplus_mac", otbn, a, a)
    checked(ibex, "kplus_sum", otbn, out)
    for kind, name in enumerate(("small", "small_paired", "t0", "t1")):
        c, polys = find_kernel(f"challenge_{name}").random_input(rng)
        checked(ibex, "kplus_challenge_load", otbn, pack(DILITHIUM, c))
        checked(ibex, "kplus_challenge_mul_start", otbn, kind, pack(DILITHIUM, *polys))
        checked(ibex, "kplus_challenge_mul_finish", otbn, kind, out)
    with pytest.raises(FirmwareError, match="OutOfRange"):
        checked(
            ibex, "kplus_ntt", otbn, pack(DILITHIUM, [Q, *random_poly(DILITHIUM, rng)[1:]]), out
        )
    checked(ibex, "kplus_otbn_restore", otbn, app)


@functools.cache
def quick_inputs(secrets):
    """A seed, a message and randomness that take few attempts to sign."""
    rng, by_streams = random.Random(secrets), {}
    with Target(native_firmware()) as native:
        for _ in range(20):
            inputs = (
                rng.randbytes(32),
                Message(rng.randbytes(39), rng.randbytes(5)),
                rng.randbytes(32),
            )
            before = native["streams"]
            Scheme(native, 44, "ibex").sign(*inputs)
            by_streams[native["streams"] - before] = inputs
    return by_streams[min(by_streams)]


def scheme_calls(ibex, secrets):
    seed, message, fresh = quick_inputs(secrets)
    scheme = Scheme(ibex, 44)
    public, private = scheme.keygen(seed)
    scheme.check_key(private)
    assert scheme.verify(public, message, scheme.sign(private, message, fresh))
    scheme.stream(public, message.context, [message.data])
    prepared = Scheme(ibex, 44, prepared=True)
    assert prepared.verify(public, message, prepared.sign(seed, message, fresh))
    ibex["miscounted_run"] = ibex["runs"] + 3
    with pytest.raises(FirmwareError, match="BadInstructionCount"):
        scheme.sign(private, message, fresh)


def drop_in_calls(ibex, secrets):
    seed, message, fresh = quick_inputs(secrets)
    public, signature = ibex.allocate(1312), ibex.allocate(2420)
    ibex.load_boot_app()
    ibex.call("mldsa44_tiny_pub_from_seed", public, seed)
    ibex.call("mldsa44_tiny_sign", signature, seed, fresh, message.data, len(message.data))
    assert ibex.call("mldsa44_tiny_verify", public, signature, message.data, len(message.data))


def kem_calls(ibex, secrets):
    rng = random.Random(secrets)
    for backend in ("ibex", "otbn"):
        kem, seed = Kem(ibex, 512, backend), rng.randbytes(64)
        public, private = kem.keygen(seed)
        ciphertext, secret = kem.encaps(public, rng.randbytes(32))
        assert kem.decaps(seed, ciphertext) == secret
        kem.check_pair(public, private, rng.randbytes(32))
    ibex["miscounted_run"] = ibex["runs"] + 5
    with pytest.raises(FirmwareError, match="BadInstructionCount"):
        kem.decaps(private, ciphertext)


def cases():
    for compiler in COMPILERS:
        for calls in (driver_calls, scheme_calls, drop_in_calls, kem_calls):
            in_ci = compiler == GCC or (calls == driver_calls and compiler[1] == "-O0")
            name = f"{''.join(compiler)}-{calls.__name__}"
            yield pytest.param(compiler, calls, id=name, marks=[] if in_ci else pytest.mark.full)


@pytest.mark.parametrize(("compiler", "calls"), list(cases()))
def test_each_call_wipes_its_stack(compiler, calls):
    assert leaking(built_by(compiler), calls) == set()


def test_the_comparison_sees_a_missing_wipe(planted):
    plant = planted("challenge.c", "kplus_wipe_deep_stack(load(otbn, c))", "load(otbn, c)")
    assert leaking(link_ibex(ibex_objects(replace=plant)), driver_calls) == {"kplus_challenge_load"}


@dataclass
class Function:
    name: str
    frame: int = 0
    callees: set = field(default_factory=set)  # By address.
    indirect: bool = False


def disassemble(firmware):
    functions = {}
    for line in run_tool([cross_tool("objdump"), "-d", firmware]).splitlines():
        if label := re.match(r"([0-9a-f]+) <([^.].*)>:", line):
            function = functions[int(label[1], 16)] = Function(label[2])
        elif growth := re.search(r"addi?\tsp,sp,-(\d+)", line):
            function.frame += int(growth[1])
        elif named := re.search(r"([0-9a-f]{8}) <[^+]*>$", line):
            function.callees.add(int(named[1], 16))
        elif re.search(r"\t(jalr|jr)\t", line):
            function.indirect = True
    return functions


def table_words(firmware, tables):
    """Every word of the tables with these names, which hold pointers to functions."""
    (base, flash), *_ = read_elf(firmware).segments
    symbols = run_tool([cross_tool("nm"), "--print-size", firmware])
    words = set()
    for address, size in re.findall(rf"(\w+) (\w+) . (?:{tables})$", symbols, re.M):
        words.update(struct.unpack_from(f"<{int(size, 16) // 4}I", flash, int(address, 16) - base))
    return words


def layers(firmware, functions):
    """What tables point to, from the top. Each calls through a table only into a lower layer."""
    steps = table_words(firmware, r"kplus_mldsa_on_\w+") & functions.keys()
    loops = table_words(firmware, r"kplus_mldsa\d+|kLevel") & functions.keys()
    primitive = r"(ibex|compact)_(transform|inverse)"
    primitives = {at for at in steps if re.match(primitive, functions[at].name)}
    assert len(steps) >= 15
    assert len(loops) >= 10
    assert primitives
    return [steps, loops | primitives]


def too_shallow(firmware):
    """The functions that end with a wipe of the stack, and may have used more than it covers."""
    functions = disassemble(firmware)
    wipes = {at for at, f in functions.items() if re.fullmatch(r"kplus_wipe_\w+_stack", f.name)}
    kem_steps = table_words(firmware, r"kplus_mlkem_on_\w+") & functions.keys()
    assert len(kem_steps) == 7
    tables = {"mldsa": layers(firmware, functions), "mlkem": [kem_steps]}

    @functools.cache
    def depth(at, scheme, first_layer=0):
        function = functions[at]
        callees = function.callees & functions.keys() - wipes - {at}
        below = [depth(x, scheme, first_layer) for x in callees]
        if function.indirect:
            for layer in range(first_layer, len(tables[scheme])):
                below += [depth(x, scheme, layer + 1) for x in tables[scheme][layer]]
        return function.frame + max(below, default=0)

    wiping = {at: function for at, function in functions.items() if function.callees & wipes}
    assert {"kplus_mldsa_sign", "kplus_mlkem_decaps"} <= {
        function.name for function in wiping.values()
    }
    shallow = set()
    for at, function in wiping.items():
        # A wipe may be a tail call, so the caller's own frame counts. The drop-in goes on after
        # its wipe, and holds its workspace in that frame.
        scheme = "mlkem" if function.name.startswith("kplus_mlkem") else "mldsa"
        used = depth(at, scheme) - (function.frame if function.name.startswith("tiny_") else 0)
        # Up to 32 bytes of a wipe's frame are its own registers.
        if used > max(functions[wipe].frame for wipe in function.callees & wipes) - 32:
            shallow.add(function.name)
    return shallow


@pytest.mark.parametrize("compiler", COMPILERS, ids="".join)
def test_each_wipe_is_deeper_than_any_chain_of_calls(compiler):
    """The rings have the largest frames that one run and several can have."""
    norms = {"a_l1": 2**30, "b_squares": 2**48}
    rings = [describe(256, 2**30 - 1, **norms), describe(1001, 2**30 - 1, b=2**16, b_l1=2**25)]
    assert too_shallow(built_by(compiler, rings)) == set()


@pytest.mark.parametrize("compiler", COMPILERS, ids="".join)
def test_no_wipe_has_a_gap(compiler):
    # At -O0, both compilers keep part of a frame's first 16 bytes for themselves. The function
    # before the wipe had only saved registers, its status and pointers there.
    reserved = 16 if compiler[1] == "-O0" else 0
    with Recorder(built_by(compiler)) as ibex:
        for wipe in ("kplus_wipe_shallow_stack", "kplus_wipe_deep_stack"):
            ibex.call(wipe, 0)
            used = ibex.stacks[-1][1][-ibex["stack_bytes"] : STACK_BYTES - reserved]
            assert len(used) >= 192
            assert b"\xa5" * 4 not in used


@pytest.mark.parametrize("optimisation", ["-O2", "-O3"])
def test_link_time_optimisation_goes_no_deeper(tmp_path, optimisation):
    """It inlines most when each function has one caller, as in firmware that only signs
    and decapsulates."""
    firmware = tmp_path / "firmware.elf"
    roots = ["kplus_mldsa87", "kplus_mldsa_on_otbn", "kplus_mldsa_on_ibex", "memcpy", "memset"]
    roots += ["kplus_mlkem_decaps", "kplus_mlkem1024", "kplus_mlkem_on_otbn", "kplus_mlkem_on_ibex"]
    options = [
        "-flto",
        "-ffreestanding",
        "-nostdlib",
        *(f"-I{folder}" for folder in library_includes()),
        f"-T{RUNTIME}/earlgrey.ld",
    ]
    options += ["-ekplus_mldsa_sign", *(f"-u{name}" for name in roots), "-o", firmware]
    run_tool(
        [
            *command_of("ibex"),
            optimisation,
            *options,
            *library_sources().values(),
            RUNTIME / "runtime.c",
        ]
    )
    assert too_shallow(firmware) == set()


def test_the_call_graph_sees_a_planted_frame(planted):
    plant = planted("mldsa/steps.c", "uint32_t nonzero[kBitmapWords]", "uint32_t nonzero[400]")
    assert "kplus_mldsa_verify" in too_shallow(link_ibex(ibex_objects(replace=plant)))
