import pytest

from kplus import api


@pytest.fixture(scope="module")
def program(tmp_path_factory):
    source = tmp_path_factory.mktemp("program") / "count.s"
    source.write_text(
        "lw x2, 0(x0)\nloop x2, 1\naddi x3, x3, 2\nsw x3, 0(x0)\necall\n.bss\nn:\n.zero 4"
    )
    return api.Program(source)


def test_each_run_starts_afresh(program):
    for n in (3, 5):
        simulation = program.run({"n": [n]}, registers={"x3": 1})
        assert (simulation.read("n", 1), simulation.cycles) == ([1 + 2 * n], 5 + n)
    with pytest.raises(api.Fault, match="DMEM must be written"):
        program.run()


def test_the_limit_counts_cycles_and_a_fault_keeps_the_run(program):
    assert program.run({"n": [5]}, limit=10).cycles == 10
    with pytest.raises(api.Fault, match=r"count\.s:5: ecall.* limit of 9 cycles") as caught:
        program.run({"n": [5]}, zeroed=True, limit=9, trace=True)
    *_, last_sum, store = caught.value.simulation.trace()
    assert (last_sum.changes, store.cycle, store.address) == ({"x3": 10}, 8, 0)


@pytest.mark.parametrize(
    ("name", "contents", "result"),
    [
        ("w.csv", b"word\n-1\n0x00000010\n00000007\n", [2**32 - 1, 16, 7]),
        ("w.BIN", b"1 2\n", [0x0A322031]),
        ("w.bin", b"1 2", "not whole 32-bit words"),
        ("w.txt", b"deadbeef\n12345678\n", "w.txt:1: this line could be hexadecimal"),
        ("w.txt", b"00000000\n00000010\n", "w.txt:2: this line could be hexadecimal"),
        ("w.txt", b"# nothing\n", "holds no word"),
    ],
)
def test_a_file_of_words(tmp_path, name, contents, result):
    (tmp_path / name).write_bytes(contents)
    if isinstance(result, list):
        assert api.read_words(tmp_path / name) == result
    else:
        with pytest.raises(api.KplusError, match=result):
            api.read_words(tmp_path / name)


def test_a_count_leaks_unless_it_is_public(program):
    program.check_constant_time({"n": [3]})
    with pytest.raises(api.Leak, match=r"count\.s:2"):
        program.check_constant_time()


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda _: api.Program(), "needs 1 to 64 files"),
        (lambda _: api.Program(["a.s"]), "must be a path"),
        (lambda _: api.Program("a.s", like="other"), "like must be one of"),
        (lambda p: p.run([3]), "must be a dict"),
        (lambda p: p.run({"n": 3}), "must be a list"),
        (lambda p: p.run({"n": [3.0]}), r"n\[0\] is of type float"),
        (lambda p: p.run({"n": [2**32]}), "does not fit 32 bits"),
        (lambda p: p.run(registers={"w0": 2**256}), "does not fit 256 bits"),
        (lambda p: p.run(zeroed="no"), "True or False"),
        (lambda p: p.run({"n": [1]}).read("n", -1), "and not -1"),
        (lambda p: list(p.run({"n": [1]}).trace()), "has no trace"),
        (lambda p: p.check_constant_time({"w0": 0}), "only a GPR"),
    ],
    ids=range(12),
)
def test_bad_arguments_are_refused(program, call, message):
    with pytest.raises(api.KplusError, match=message):
        call(program)
