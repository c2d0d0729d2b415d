"""`vectors` passes a case only if it shows what it claims to."""

import bz2
import gzip
import json
import lzma
import re
from pathlib import Path

import pytest
from dilithium_py.ml_dsa import ML_DSA_44

from kplus.api.calls import FirmwareError, Scheme
from kplus.checks import vector_files

SEED, OTHER_SEED = bytes(range(32)).hex(), "07" * 32
PK, SK = (key.hex() for key in ML_DSA_44.key_derive(bytes.fromhex(SEED)))
SIG = ML_DSA_44.sign(bytes.fromhex(SK), b"\xab", deterministic=True).hex()
S1_OUT_OF_RANGE = SK[:256] + "ff" + SK[258:]
LONG_CONTEXT = "00" * 256

VERIFY = {"type": "MlDsaVerify", "publicKey": PK, "msg": "ab", "sig": SIG, "result": "valid"}
SIGN = {"type": "MlDsaSign", "msg": "ab", "sig": SIG, "result": "valid"}
ACVP = {"parameterSet": "ML-DSA-44", "signatureInterface": "external"}
KEY_GEN = {**ACVP, "mode": "keyGen", "seed": SEED, "pk": PK, "sk": SK}
SIG_GEN = {**ACVP, "mode": "sigGen", "deterministic": True, "message": "ab", "signature": SIG}
SIG_VER = {**ACVP, "mode": "sigVer", "pk": PK, "message": "ab", "signature": SIG}


def invalid(case, *flags, **changes):
    return {**case, "result": "invalid", "flags": flags, **changes}


def vector_set(*cases, algorithm="ML-DSA-44", **more):
    tests = [{"tcId": number, **case} for number, case in enumerate(cases)]
    return {"algorithm": algorithm, "testGroups": [{"tests": tests}], **more}


@pytest.fixture
def run(kplus):
    def run(document):
        Path("file").write_text(document if isinstance(document, str) else json.dumps(document))
        return kplus("vectors", "--backend", "ibex", "file")

    return run


RIGHT = [
    VERIFY,
    invalid(VERIFY, msg="ac"),
    invalid(VERIFY, "ModifiedSignature", msg="ac"),
    invalid(VERIFY, "IncorrectPublicKeyLength", publicKey=PK[2:]),
    invalid(VERIFY, "IncorrectSignatureLength", sig=SIG[2:]),
    invalid(VERIFY, "InvalidContext", ctx=LONG_CONTEXT),
    invalid(VERIFY, ctx=LONG_CONTEXT),
    {**SIGN, "privateSeed": SEED, "privateKey": SK, "publicKey": PK},
    invalid(SIGN, "IncorrectPrivateKeyLength", privateSeed="", publicKey=None),
    invalid(SIGN, "InvalidPrivateKey", privateKey=S1_OUT_OF_RANGE),
    invalid(SIGN, "InvalidContext", privateKey=SK, ctx=LONG_CONTEXT),
    KEY_GEN,
    {**SIG_GEN, "keyFormat": "seed", "seed": SEED},
    {**SIG_GEN, "seed": SEED, "signatureInterface": "internal", "message": "0000ab"},
    {**SIG_GEN, "keyFormat": "expanded", "seed": SEED, "sk": SK},
    {**SIG_VER, "testPassed": True, "reason": "no modification"},
    {**SIG_VER, "testPassed": False, "reason": "modify message", "message": "ac"},
]
WRONG = [
    ({}, "it lacks"),
    ({**VERIFY, "msg": "xy"}, "msg is not hexadecimal"),
    ({**VERIFY, "msg": "ac"}, "kKplusInvalidSignature, not kKplusOk"),
    ({**VERIFY, "type": "Other", "privateKey": SK}, "type is 'Other'"),
    (invalid(VERIFY), "kKplusOk, not kKplusInvalidSignature"),
    (invalid(VERIFY, publicKey=PK[2:]), "refused for IncorrectPublicKeyLength"),
    (invalid(VERIFY, "ModifiedSignature", publicKey=PK[2:]), "for IncorrectPublicKeyLength"),
    (invalid(VERIFY, "InvalidHintsEncoding", sig=SIG[2:]), "for IncorrectSignatureLength"),
    (invalid(VERIFY, "ModifiedSignature", ctx=LONG_CONTEXT), "refused for InvalidContext"),
    (invalid(VERIFY, "InvalidContext", msg="ac"), "flagged InvalidContext, but"),
    (invalid(SIGN, "InvalidPrivateKey", privateKey=SK[2:]), "for IncorrectPrivateKeyLength"),
    (invalid(SIGN, "InvalidPrivateKey", privateKey=SK), "kKplusOk, not kKplusBadKey"),
    (invalid(SIGN, "IncorrectPrivateKeyLength", privateKey=S1_OUT_OF_RANGE), "flagged"),
    ({**SIGN, "privateKey": SK, "msg": "ac"}, "the signature differs"),
    ({**SIGN, "privateSeed": SK}, "privateSeed has 2560 bytes"),
    ({**SIGN, "privateSeed": SEED, "privateKey": S1_OUT_OF_RANGE}, "not give its privateKey"),
    ({**SIGN, "privateSeed": SEED, "publicKey": PK[::-1]}, "not give its publicKey"),
    ({**KEY_GEN, "sk": ""}, "it lacks 'sk'"),
    ({**KEY_GEN, "seed": OTHER_SEED}, "seed does not give its pk"),
    ({**SIG_GEN, "seed": OTHER_SEED, "sk": SK}, "seed does not give its sk"),
    ({**SIG_GEN, "seed": "00", "sk": SK}, "seed has 1 bytes"),
    ({**SIG_GEN, "sk": SK, "deterministic": False}, "it lacks 'rnd'"),
    ({**SIG_VER, "testPassed": True, "seed": OTHER_SEED}, "seed does not give its pk"),
    ({**SIG_VER, "testPassed": True, "mode": "other"}, "not supported"),
    ({**SIG_VER, "testPassed": False, "message": "ac", "preHash": "other"}, "not supported"),
    ({**SIG_VER, "testPassed": False, "reason": "z too large", "signature": ""}, "Length"),
    ({**SIG_VER, "testPassed": False, "parameterSet": "ML-DSA-65"}, "labelled ML-DSA-65"),
]


def test_right_cases_pass(run):
    document = vector_set(*RIGHT, numberOfTests=len(RIGHT))
    assert run(document)[:2] == (0, f"{len(RIGHT)} passed, 0 failed\n")


def test_wrong_cases_fail_with_their_cause(run):
    sets = [
        vector_set(case, algorithm="ML-DSA" if "parameterSet" in case else "ML-DSA-44")
        for case, _ in WRONG
    ]
    status, out, _ = run(sets)
    *lines, summary = out.splitlines()
    assert (status, summary) == (1, f"0 passed, {len(WRONG)} failed")
    assert [line for line, (_, why) in zip(lines, WRONG, strict=True) if why not in line] == []


def test_nothing_passes_under_another_levels_label(run):
    cases = [case for case in RIGHT if "parameterSet" not in case]
    status, out, _ = run(vector_set(*cases, algorithm="ML-DSA-65"))
    assert (status, out.splitlines()[-1]) == (1, f"0 passed, {len(cases)} failed")
    assert out.count("has the lengths of ML-DSA-44") == len(cases)


def test_firmware_that_refuses_with_the_wrong_status_fails(run, monkeypatch):
    def refuse(*_):
        raise FirmwareError("kplus_mldsa_verify", "BadArgument")

    monkeypatch.setattr(Scheme, "verify", refuse)
    out = run(vector_set(*RIGHT[1:7]))[1]
    assert re.findall(r"case (\d)", out) == ["0", "1", "2", "3"]  # All but the long contexts.


def test_every_set_runs(run):
    good, bad = vector_set(VERIFY), vector_set(invalid(VERIFY))
    header = {"acvVersion": "1.0", "vectorSetUrls": ["1", "2"]}
    status, out, _ = run([header, bad, [header, good], good, header])
    assert (status, out.splitlines()[-1]) == (1, "2 passed, 1 failed")
    assert out.startswith("file: set 1, case 0:")


GOOD = vector_set(VERIFY)
UNUSABLE = [
    ("hello", "not JSON"),
    ("# Dilithium2\n\ncount = 0\nseed = 0615\n", "in the .rsp or .req format"),
    ("\n<!DOCTYPE html>", "but HTML"),
    ("BZh9 and no more", "cannot be decompressed"),
    ("[" * 10**5, "not JSON"),
    ("[" * 1200 + "]" * 1200, "not JSON"),
    ([], "holds no test case"),
    ([vector_set(), GOOD], "holds no test case"),
    ([{"vsId": 1}, GOOD], "testGroups is missing"),
    ([{"sets": [GOOD]}, GOOD], "testGroups is missing"),
    ([7, GOOD], "testGroups is missing"),
    ({**GOOD, "testGroups": [{"tests": [7]}]}, "tests is missing"),
    ([vector_set(KEY_GEN, algorithm="ML-KEM"), GOOD], "'ML-KEM'"),
    ([vector_set(KEY_GEN, algorithm="SLH-DSA"), GOOD], "not vectors for ML-DSA or ML-KEM"),
    (vector_set({"tcId": None}), "tcId"),
    (vector_set(VERIFY, numberOfTests=2), "numberOfTests is 2, but the set holds 1"),
    (vector_set(VERIFY, VERIFY, numberOfTests=1), "numberOfTests is 1, but the set holds 2"),
    ('{"testGroups": [], ' + json.dumps(GOOD)[1:], "'testGroups' twice"),
    ({**GOOD, "testGroups": [{"tests": [{}] * 100_001}]}, "limit of 100,000 cases"),
    ("[" + "0," * 3_000_000 + "0]", "limit of 3,000,000 JSON values"),
]


@pytest.mark.parametrize(("document", "message"), UNUSABLE, ids=range(len(UNUSABLE)))
def test_an_unusable_file_is_refused(run, document, message):
    status, out, errors = run(document)
    assert (status, out) == (2, "")
    assert message in errors


def test_the_limits_on_size(kplus, monkeypatch):
    assert kplus("vectors", "/dev/zero")[::2] == (
        2,
        "kplus: /dev/zero: larger than the limit of 64 MiB\n",
    )
    monkeypatch.setattr(vector_files, "TOTAL_MIB", 1)
    Path("file").write_text(json.dumps(GOOD).ljust(600_000))
    assert "limit of 1 MiB in all" in kplus("vectors", "file", "file")[2]


def test_a_small_file_that_decompresses_past_the_limit(kplus):
    Path("file").write_bytes(gzip.compress(bytes(2**20)) * 4096)
    assert "decompresses past the limit of 64 MiB" in kplus("vectors", "file")[2]


def split(case, *results, vs_id=42):
    """A prompt and its expected results, as NIST ships them."""
    top = {"vsId": vs_id, "algorithm": "ML-DSA", "mode": case["mode"], "revision": "FIPS204-tr1"}
    given = {name: value for name, value in case.items() if name not in (*results, *top, *ACVP)}
    answers = {name: case[name] for name in results}
    prompt = {**top, "testGroups": [{"tgId": 1, **ACVP, "tests": [{"tcId": 1, **given}]}]}
    return prompt, {**top, "testGroups": [{"tgId": 1, "tests": [{"tcId": 1, **answers}]}]}


KEYS = split(KEY_GEN, "pk", "sk")
SIGNING = split({**SIG_GEN, "keyFormat": "seed", "seed": SEED}, "signature")
VALID = split({**SIG_VER, "testPassed": True}, "testPassed")
INVALID = split({**SIG_VER, "testPassed": False, "message": "ac"}, "testPassed", vs_id=43)


def response(results):
    """What a module sends back: the set's number and the answers."""
    return [{"acvVersion": "1.0"}, {name: results[name] for name in ("vsId", "testGroups")}]


@pytest.fixture
def run_files(kplus):
    def run(*documents, compress=bytes):
        for number, document in enumerate(documents):
            Path(str(number)).write_bytes(compress(json.dumps(document).encode()))
        return kplus("vectors", "--backend", "ibex", *range(len(documents)))

    return run


@pytest.mark.parametrize("compress", [bytes, gzip.compress, bz2.compress, lzma.compress])
def test_prompts_and_results_pair_by_content(run_files, compress):
    prompts, results = zip(KEYS, SIGNING, VALID, INVALID, strict=True)
    for files in ([prompts, results[::-1]], [*map(response, results[::-1]), GOOD, *prompts]):
        count = 4 + (GOOD in files)
        assert run_files(*files, compress=compress)[:2] == (0, f"{count} passed, 0 failed\n")


def test_the_expected_results_decide(run_files):
    status, out, _ = run_files(VALID[0], {**INVALID[1], "vsId": 42})
    assert (status, out.splitlines()[-1]) == (1, "0 passed, 1 failed")


def with_tests(results, *tests):
    return {**results, "testGroups": [{"tgId": 1, "tests": tests}]}


ANSWER = {"tcId": 1, "testPassed": True}
UNPAIRED = [
    ([VALID[0]], "0: is an ACVP prompt without its expected results; give"),
    ([VALID[1]], "0: holds ACVP's expected results without their prompt"),
    ([*VALID, INVALID[1]], "2: holds ACVP's expected results without"),
    ([VALID[0], INVALID[1]], "another vsId"),
    ([{**part, "algorithm": "SLH-DSA"} for part in VALID[::-1]], "algorithm is 'SLH-DSA'"),
    ([VALID[0], response(KEYS[1])], "another vsId, mode"),
    ([VALID[0], with_tests(VALID[1], ANSWER, {**ANSWER, "tcId": 2})], "list of cases"),
    ([VALID[0], with_tests(VALID[1], ANSWER, ANSWER)], "the same tcId"),
    ([VALID[0], with_tests(VALID[1], {**ANSWER, "message": "00"})], "has another message"),
]


@pytest.mark.parametrize(("documents", "message"), UNPAIRED, ids=range(len(UNPAIRED)))
def test_parts_that_do_not_make_a_whole_are_refused(run_files, documents, message):
    status, out, errors = run_files(*documents)
    assert (status, out) == (2, "")
    assert message in errors
