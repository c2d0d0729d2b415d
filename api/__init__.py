"""kplus from Python. docs/python.md describes these names, and only these are public."""

from kplus.api.bundle import export
from kplus.api.files.keyfile import write_keys
from kplus.api.files.keyreading import read_private_key, read_public_key
from kplus.api.files.polyfile import read_polynomials, write_polynomials
from kplus.api.files.wordfile import read_words
from kplus.api.firmware_scheme import KeyPair
from kplus.api.keys import Key
from kplus.api.mldsa import MLDSA
from kplus.api.mlkem import MLKEM, Encapsulation
from kplus.api.parameters import Derivation, derive
from kplus.api.products import METHODS, Product, matvec, multiply
from kplus.api.programs import Program
from kplus.api.rings import RINGS, describe_ring, find_ring
from kplus.api.simulation import Fault, Simulation, TraceLine
from kplus.gen.errors import KplusError
from kplus.gen.rings.plan import RingPlan
from kplus.toolchain.taint import Leak
from kplus.toolchain.version import VERSION

__all__ = [
    "METHODS",
    "MLDSA",
    "MLKEM",
    "RINGS",
    "VERSION",
    "Derivation",
    "Encapsulation",
    "Fault",
    "Key",
    "KeyPair",
    "KplusError",
    "Leak",
    "Product",
    "Program",
    "RingPlan",
    "Simulation",
    "TraceLine",
    "derive",
    "describe_ring",
    "export",
    "find_ring",
    "matvec",
    "multiply",
    "read_polynomials",
    "read_private_key",
    "read_public_key",
    "read_words",
    "write_keys",
    "write_polynomials",
]
