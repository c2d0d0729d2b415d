"""A dash is standard input or output wherever a file is named."""

import json
import socket
from pathlib import Path

import pytest
from dilithium_py.ml_dsa import ML_DSA_44

from kplus.api import read_polynomials, read_private_key
from kplus.api.schoolbook import schoolbook
from kplus.gen.dilithium.ring import DILITHIUM

A = list(range(256))
SQUARE = schoolbook(DILITHIUM, A, A)


@pytest.fixture
def a(shell):
    Path("a").write_text(json.dumps(A))


def test_products_pass_through_a_pipe(shell, a):
    done = shell("kplus mul - a -o - < a | kplus matvec - a --json")
    assert json.loads(done.stdout)["product"] == [schoolbook(DILITHIUM, SQUARE, A)]
    assert b"matches schoolbook" in done.stderr
    assert [path.name for path in Path().iterdir()] == ["a"]


def test_standard_input_may_be_a_socket_or_partly_read(shell, a):
    ours, theirs = socket.socketpair()
    with ours, theirs:
        ours.sendall(b"1 2 3\n" + json.dumps(A).encode())
        ours.shutdown(socket.SHUT_WR)
        done = shell("read line; kplus mul - a --json", stdin=theirs)
    assert json.loads(done.stdout)["product"] == SQUARE


def test_a_file_that_is_called_so_has_a_longer_name(shell, a):
    assert shell("kplus mul a a -o ./- && kplus mul ./- ./-").returncode == 0
    assert read_polynomials("./-") == [SQUARE]


def test_a_saved_product_is_not_judged_again(shell, a):
    """Its new file is read-only, and so could not be an output a second time."""
    assert shell("kplus mul a a").returncode == 0  # The cache is filled under the usual mask.
    done = shell("umask 222; kplus mul a a -o product")
    assert (done.returncode, read_polynomials("product")) == (0, [SQUARE])
    assert b"matches schoolbook" in done.stdout


def test_keys_messages_and_signatures(shell, a):
    done = shell(
        "umask 0; kplus keygen --private - --public - > pair && "
        "kplus sign --private pair - -o - < a | tee sig | kplus verify --public pair a - && "
        "kplus sign --private - a -o - < pair > other && kplus verify --public - a other < pair"
    )
    assert done.stdout == b"valid\nvalid\n"
    public = read_private_key("pair").public_key
    assert ML_DSA_44.verify(public, Path("a").read_bytes(), Path("sig").read_bytes())
    assert Path("pair").stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize(
    ("script", "message"),
    [
        ("kplus mul - - < a", "read only once"),
        ("cat a | kplus mul - /dev/stdin", "read only once"),
        ("cat a | kplus sign --private a --password-file - - -o sig", "read only once"),
        ("kplus mul - $EXAMPLES/a.txt -o a < a", "also an input"),
        ("kplus mul a a -o - >> a", "also an input"),
        ("kplus vectors - < a", "-: not vectors"),
        ("cat a | kplus run -", "-: not a usable ELF file"),
        ("kplus export -", "cannot go to standard output"),
    ],
)
def test_what_a_stream_cannot_do(shell, a, script, message):
    done = shell(script)
    assert (done.returncode, Path("a").read_text()) == (2, json.dumps(A))
    assert message in done.stderr.decode()
    assert [path.name for path in Path().iterdir()] == ["a"]
