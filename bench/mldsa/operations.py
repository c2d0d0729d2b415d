"""The calls that the benchmarks time. Each checks its result against the case."""

from collections.abc import Callable
from dataclasses import dataclass

from kplus.api.calls import Message, Scheme, checked, size, status_of
from kplus.api.schoolbook import confirm
from kplus.bench.mldsa.cases import RANDOM, SEED, Case
from kplus.simulators.target import Buffer, EarlGrey

# It returns the bytes of workspace that it gave the firmware. Every call that it makes is counted,
# but for those before a call of `ibex.profile()`, which starts the count afresh.
Operation = Callable[[EarlGrey, Case], int]


@dataclass(frozen=True)
class Library:
    """The calls of kplus/mldsa.h, in the fast workspace or the least."""

    backend: str = "otbn"
    fast: bool = True

    def _scheme(self, ibex: EarlGrey, case: Case) -> Scheme:
        return Scheme(ibex, case.level, self.backend, self.fast)

    def keygen(self, ibex: EarlGrey, case: Case) -> int:
        scheme = self._scheme(ibex, case)
        confirm(scheme.keygen(SEED) == (case.public, case.private), "key generation")
        return scheme.workspace.size

    def check_key(self, ibex: EarlGrey, case: Case) -> int:
        scheme = self._scheme(ibex, case)
        scheme.check_key(case.private)
        return scheme.workspace.size

    def sign(self, ibex: EarlGrey, case: Case) -> int:
        scheme = self._scheme(ibex, case)
        signature = scheme.sign(case.private, Message(case.message), RANDOM)
        confirm(signature == case.signature, "signing")
        return scheme.workspace.size

    def verify(self, ibex: EarlGrey, case: Case) -> int:
        scheme = self._scheme(ibex, case)
        confirm(scheme.verify(case.public, Message(case.message), case.signature), "verification")
        return scheme.workspace.size

    def _prepared(self, ibex: EarlGrey, case: Case, kind: str) -> tuple[Scheme, list[Buffer]]:
        """Prepares a key, uncounted. Returns the first three arguments of the call that uses it."""
        scheme = Scheme(ibex, case.level, self.backend, self.fast, prepared=True)
        mldsa = scheme.begin()
        prepared = scheme.prepare(mldsa, kind, case.private if kind == "private" else case.public)
        if scheme.otbn:  # So that OTBN is cold again.
            checked(ibex, "kplus_otbn_close", scheme.otbn)
            checked(ibex, "kplus_otbn_open", scheme.otbn)
        ibex.profile()
        return scheme, [mldsa, prepared, scheme.message(Message(case.message))]

    def sign_prepared(self, ibex: EarlGrey, case: Case) -> int:
        scheme, arguments = self._prepared(ibex, case, "private")
        signature = ibex.allocate(len(case.signature))
        checked(ibex, "kplus_mldsa_sign_prepared", *arguments, RANDOM, None, signature)
        confirm(ibex.read(signature) == case.signature, "signing")
        return scheme.workspace.size

    def verify_prepared(self, ibex: EarlGrey, case: Case) -> int:
        scheme, arguments = self._prepared(ibex, case, "public")
        signature = case.signature, len(case.signature)
        checked(ibex, "kplus_mldsa_verify_prepared", *arguments, *signature)
        return scheme.workspace.size

    def verify_in_flash(self, ibex: EarlGrey, case: Case) -> int:
        """The message lies in the second half of flash, and the key and the signature in SRAM."""
        constants = ibex.interface.constants
        address = constants["SIM_FLASH"] + constants["SIM_FLASH_BYTES"] // 2
        ibex.write(address, case.message)
        scheme = self._scheme(ibex, case)
        mldsa = scheme.begin()
        message = ibex.structure("kplus_mldsa_message_t", bytes=address, length=len(case.message))
        inputs = case.public, len(case.public), message, case.signature, len(case.signature)
        confirm(status_of(ibex, "kplus_mldsa_verify", mldsa, *inputs) == "Ok", "verification")
        return scheme.workspace.size


@dataclass(frozen=True)
class DropIn:
    """embedpqc's calls. Their private key is the seed, and their workspace is on the stack."""

    boot_app: bool = False  # Whether OTBN holds the ROM's app when they are called.

    def _reset(self, ibex: EarlGrey) -> None:
        ibex.free()
        if self.boot_app:
            ibex.load_boot_app()

    def keygen(self, ibex: EarlGrey, case: Case) -> int:
        self._reset(ibex)
        public = ibex.allocate(size(case.level, "PUBLIC_KEY"))
        ibex.call(f"mldsa{case.level}_tiny_pub_from_seed", public, SEED)
        confirm(ibex.read(public) == case.public, "key generation")
        return 0

    def sign(self, ibex: EarlGrey, case: Case) -> int:
        self._reset(ibex)
        signature = ibex.allocate(size(case.level, "SIGNATURE"))
        inputs = SEED, RANDOM, case.message, len(case.message)
        ibex.call(f"mldsa{case.level}_tiny_sign", signature, *inputs)
        confirm(ibex.read(signature) == case.signature, "signing")
        return 0

    def keygen_and_sign(self, ibex: EarlGrey, case: Case) -> int:
        """As DICE does. The stack that is measured is that of signing, the last call."""
        self.keygen(ibex, case)
        return self.sign(ibex, case)

    def verify(self, ibex: EarlGrey, case: Case) -> int:
        self._reset(ibex)
        inputs = case.public, case.signature, case.message, len(case.message)
        confirm(ibex.call(f"mldsa{case.level}_tiny_verify", *inputs) != 0, "verification")
        return 0
