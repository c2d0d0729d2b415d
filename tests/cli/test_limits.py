"""Numbers that would take too long are refused, and those up to the limits work."""

import pytest

from kplus.api import derive


@pytest.mark.parametrize("sweep", [[], ["--sweep"]])
@pytest.mark.parametrize(
    ("option", "limit", "shown"),
    [
        ("-l", 4096, "4,096"),
        ("-t", 4096, "4,096"),
        ("-n", 2**17, "131,072"),
        *((option, 2**1024, "2^1024") for option in ("-q", "-a", "-b")),
        ("--terms", 2**32, "2^32"),
    ],
    ids=range(7),
)
def test_params_states_and_keeps_its_limits(kplus, option, limit, shown, sweep):
    for value in (limit + 1, "9" * 5000):
        status, _, errors = kplus("params", option, value, *sweep)
        assert status == 2
        assert errors.endswith(f"the limit of {shown}\n")
    assert f"at most {shown}" in " ".join(kplus("params", "--help")[1].split())


@pytest.mark.parametrize(
    ("arguments", "result"),
    [
        (f"-l 4096 -t 512 -n 131072 -q {2**1024} --terms {2**32}", "2^1048576 + 1"),
        (f"-l 160 -q {2**64 - 2**32 + 1}", "2^1280 + 1"),
        ("--sweep -n 16,384 -q 12_289", "operations at best"),
    ],
    ids=range(3),
)
def test_params_works_up_to_its_limits(kplus, arguments, result):
    status, out, _ = kplus("params", *arguments.split())
    assert status == 0
    assert result in out


@pytest.mark.parametrize(("l", "t"), [(55, 1), (56, 2), (64, 8), (64, 64), (256, 256)])
def test_the_powers_of_two_are_those_of_modular_arithmetic(l, t):
    p = derive(l, t)
    assert p.root == pow(2, 2 * p.bits // t, p.modulus)
    assert p.t_inverse == pow(t, -1, p.modulus)
    assert p.weights == tuple(pow(2, l // t * i, p.modulus) for i in range(t))
    assert p.inverse_weights == tuple(pow(weight, -1, p.modulus) for weight in p.weights)


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("params -l 4096 -t 1 -n 512", "the limit is 2^20"),
        ("params -l 6,4", "not a whole number"),
        ("soak --products 10,000,001", "limit of 10,000,000"),
        ("soak --signatures 1,000,001", "limit of 1,000,000"),
        (f"soak --replay matvec:{'9' * 5000}", "SUBJECT:NUMBER"),
    ],
    ids=range(5),
)
def test_other_numbers_that_are_refused(kplus, command, message):
    status, _, errors = kplus(*command.split())
    assert status == 2
    assert message in errors
