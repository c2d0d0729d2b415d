"""Why an invalid case must be refused, and so with which status.

A reason has the name of Wycheproof's flag, where there is one.
"""

from kplus.api.calls import Message, constant
from kplus.checks.vector_fields import flags_of
from kplus.checks.vector_files import Fields

PUBLIC_KEY_LENGTH = "IncorrectPublicKeyLength"
PRIVATE_KEY_LENGTH = "IncorrectPrivateKeyLength"
SIGNATURE_LENGTH = "IncorrectSignatureLength"
_CONTEXT_LENGTH = "InvalidContext"
_MU_LENGTH = "IncorrectMuLength"
_MODIFIED = "ModifiedSignature"

# The faults that show in the input's lengths, with their statuses.
_OF_LENGTH = {
    PUBLIC_KEY_LENGTH: "BadKey",
    PRIVATE_KEY_LENGTH: "BadKey",
    SIGNATURE_LENGTH: "InvalidSignature",
    _CONTEXT_LENGTH: "BadArgument",
    _MU_LENGTH: "BadArgument",
}
# Those that only the firmware can find.
_OF_CONTENT = {
    "InvalidPrivateKey": "BadKey",
    "InvalidSignature": "InvalidSignature",
    "InvalidHintsEncoding": "InvalidSignature",
    "InfinityNormViolation": "InvalidSignature",
    _MODIFIED: "InvalidSignature",
}
_STATUSES = _OF_LENGTH | _OF_CONTENT


def message_faults(message: Message) -> set[str]:
    if message.form == constant("kKplusMu"):
        return {_MU_LENGTH} if len(message.data) != constant("KPLUS_MLDSA_MU_BYTES") else set()
    longest = constant("KPLUS_MLDSA_MAX_CONTEXT_BYTES")
    return {_CONTEXT_LENGTH} if len(message.context) > longest else set()


def _stated(fields: Fields) -> set[str]:
    # Each of ACVP's reasons is a change to a message or a signature that keeps its length.
    if fields.get("reason"):
        return {_MODIFIED}
    return _STATUSES.keys() & flags_of(fields)


def refusals(fields: Fields, faults: set[str], default: str) -> set[str]:
    """The statuses that pass an invalid case whose lengths have these `faults`.

    Raises ValueError if the case would be refused for another reason than the one it tests.
    `default` is the status for a case that shows no reason.
    """
    stated = _stated(fields)
    if absent := (stated & _OF_LENGTH.keys()) - faults:
        raise ValueError(f"it is flagged {min(absent)}, but does not have that fault")
    # With a key of the wrong length nothing else is examined, so that fault must be the stated one.
    unstated = faults - stated
    if not stated:
        unstated &= {PUBLIC_KEY_LENGTH, PRIVATE_KEY_LENGTH}
    if unstated:
        raise ValueError(f"it would be refused for {min(unstated)}, which is not what it tests")
    return {_STATUSES[reason] for reason in faults or stated} or {default}
