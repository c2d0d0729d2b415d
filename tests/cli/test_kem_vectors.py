"""`vectors` passes a case of ML-KEM's only if it shows what it claims to."""

import json
from pathlib import Path

import pytest

from kplus.checks import reference_kem as oracle

SEED, M = bytes(range(64)).hex(), "07" * 32
EK, DK = (key.hex() for key in oracle.keygen(512, bytes.fromhex(SEED)))
C, K = (x.hex() for x in oracle.encaps(512, bytes.fromhex(EK), bytes.fromhex(M)))
UNREDUCED, BAD_HASH = "ffff" + EK[4:], DK[:-128] + "00" * 32 + DK[-64:]

KEYGEN = {"type": "MLKEMKeyGen", "result": "valid", "seed": SEED, "ek": EK, "dk": DK}
ENCAPS = {"type": "MLKEMEncapsTest", "result": "valid", "ek": EK, "m": M, "c": C, "K": K}
FROM_SEED = {"type": "MLKEMTest", "result": "valid", "seed": SEED, "ek": EK, "c": C, "K": K}
DECAPS = {
    "type": "MLKEMDecapsValidationTest",
    "result": "valid",
    "dk": DK,
    "ek": EK,
    "c": C,
    "K": K,
}
ACVP_KEYGEN = {"mode": "keyGen", "d": SEED[:64], "z": SEED[64:], "ek": EK, "dk": DK}


def acvp(function, **fields):
    return {"mode": "encapDecap", "function": function, **fields}


def invalid(case, *flags, **changes):
    return {**case, "result": "invalid", "flags": flags, **changes}


def other(digits):
    return digits[:-1] + "01"[digits[-1] == "0"]


RIGHT = [
    *(KEYGEN, ENCAPS, FROM_SEED, DECAPS, ACVP_KEYGEN),
    invalid(ENCAPS, "ModulusOverflow", ek=UNREDUCED),
    invalid(ENCAPS, ek=EK[2:]),
    invalid(FROM_SEED, seed=SEED[2:]),
    invalid(DECAPS, "IncorrectCiphertextLength", c=C + "00"),
    invalid(DECAPS, "InvalidDecapsulationKey", dk=BAD_HASH),
    acvp("encapsulation", ek=EK, m=M, c=C, k=K),
    acvp("decapsulation", dk=DK, c=C, k=K),
    acvp("decapsulation", keyFormat="seed", d=SEED[:64], z=SEED[64:], c=C, k=K),
    acvp("encapsulationKeyCheck", ek=EK, testPassed=True),
    acvp("encapsulationKeyCheck", ek=UNREDUCED, testPassed=False),
    acvp("encapsulationKeyCheck", ek=EK + "00", testPassed=False),
    acvp("decapsulationKeyCheck", dk=DK, testPassed=True),
    acvp("decapsulationKeyCheck", dk=BAD_HASH, testPassed=False),
]
WRONG = [
    *(({**KEYGEN, name: other(KEYGEN[name])}, f"{name} differs") for name in ("ek", "dk")),
    *(({**ENCAPS, name: other(ENCAPS[name])}, f"{name} differs") for name in ("c", "K")),
    *(({**case, "K": other(K)}, "K differs") for case in (FROM_SEED, DECAPS)),
    *(({**case, "ek": other(EK)}, "ek differs") for case in (FROM_SEED, DECAPS)),
    ({**ACVP_KEYGEN, "z": M}, "dk differs"),
    ({**ACVP_KEYGEN, "d": SEED, "z": ""}, "its d has 64 bytes"),
    ({**ENCAPS, "m": M[2:]}, "its m has 31 bytes"),
    ({**ENCAPS, "ek": UNREDUCED}, "kKplusBadKey"),
    ({**DECAPS, "dk": SEED}, "its private key has 64 bytes"),
    ({**ENCAPS, "parameterSet": "ML-KEM-768"}, "has the lengths of ML-KEM-512"),
    ({**ENCAPS, "type": "MLKEMOther"}, "not supported"),
    (invalid(ENCAPS), "kKplusOk, not kKplusBadKey"),
    (invalid(DECAPS, c=other(C)), "kKplusOk, not kKplusBadKey"),
    (invalid(ENCAPS, "ModulusOverflow", ek=EK[2:]), "would be refused for a key's length"),
    (invalid(DECAPS, "InvalidDecapsulationKey", c=C[2:]), "refused for a ciphertext's length"),
    (acvp("encapsulation", ek=EK, m=M, c=C, k=other(K)), "k differs"),
    (acvp("encapsulationKeyCheck", ek=EK, testPassed=False), "kKplusOk, not"),
    (acvp("decapsulationKeyCheck", dk=BAD_HASH, testPassed=True), "kKplusBadKey"),
    (acvp("agreement", k=K), "not supported"),
]


def run(kplus, cases):
    tests = [{"tcId": i, "parameterSet": "ML-KEM-512", **case} for i, case in enumerate(cases)]
    Path("set.json").write_text(
        json.dumps({"algorithm": "ML-KEM", "testGroups": [{"tests": tests}]})
    )
    status, out, _ = kplus("vectors", "set.json")
    return status, out.splitlines()


def test_each_kind_of_case_passes(kplus):
    assert run(kplus, RIGHT) == (0, [f"{len(RIGHT)} passed, 0 failed"])


def test_each_wrong_case_fails_for_its_reason(kplus):
    status, (*reasons, summary) = run(kplus, [case for case, _ in WRONG])
    assert (status, summary) == (1, f"0 passed, {len(WRONG)} failed")
    for reason, (_, expected) in zip(reasons, WRONG, strict=True):
        assert expected in reason


@pytest.mark.parametrize("folder", ["ML-KEM-keyGen", "ML-KEM-encapDecap"])
def test_a_prompt_needs_its_results(kplus, test_data, folder):
    status, _, errors = kplus("vectors", test_data / "vectors/split" / folder / "prompt.json")
    assert (status, "without its expected results" in errors) == (2, True)
