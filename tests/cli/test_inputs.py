"""A stream can feed only one input."""

import json
import os
import socket
from pathlib import Path

import pytest

from kplus.api.files.reading import check_separate
from kplus.api.schoolbook import schoolbook
from kplus.gen.dilithium.ring import DILITHIUM
from kplus.gen.errors import KplusError

REFUSAL = "are the same pipe, socket or device"


@pytest.mark.parametrize(
    "command",
    [
        "mul {one} {other}",
        "matvec {one} {other}",
        "sign --private {one} {other} -o sig",
        "verify --public {one} {other} file",
        "verify --public {one} file {other}",
        "verify --public file {one} {other}",
        "vectors {one} file {other}",
    ],
)
def test_two_inputs_on_one_pipe_are_refused_unread(kplus, command):
    Path("file").write_text("text")
    reader, writer = os.pipe()
    os.write(writer, b"waiting")
    os.close(writer)
    names = {"one": f"/dev/fd/{reader}", "other": f"/proc/self/fd/{reader}"}
    status, _, errors = kplus(*command.format(**names).split())
    with os.fdopen(reader) as pipe:
        assert (status, pipe.read(), Path("sig").exists()) == (2, "waiting", False)
    assert REFUSAL in errors


def test_one_fifo_or_socket_under_two_names(tmp_path):
    os.mkfifo(tmp_path / "fifo")
    (tmp_path / "link").hardlink_to(tmp_path / "fifo")
    with pytest.raises(KplusError, match=REFUSAL):
        check_separate([tmp_path / "fifo", tmp_path / "link"])
    one, other = socket.socketpair()
    with one, other, one.dup() as copy, pytest.raises(KplusError, match=REFUSAL):
        check_separate([Path(f"/dev/fd/{end.fileno()}") for end in (one, copy)])


def test_the_terminal_is_one_stream_under_all_its_names(shell):
    master, terminal = os.openpty()
    # The leader of a new session takes the first terminal that it opens as its own.
    done = shell(
        f"exec < {os.ttyname(terminal)}; kplus mul /dev/tty /dev/stdin", start_new_session=True
    )
    os.close(terminal)
    os.close(master)
    assert done.returncode == 2
    assert REFUSAL in done.stderr.decode()


@pytest.mark.parametrize(
    "script",
    [
        "kplus mul --json /dev/stdin /dev/fd/0 < a",
        "cat a | { cat a | kplus mul --json /dev/stdin /dev/fd/3; } 3<&0",
    ],
)
def test_one_file_twice_and_two_pipes_are_read_whole(shell, script):
    a = list(range(256))
    Path("a").write_text(json.dumps(a))
    assert json.loads(shell(script).stdout)["product"] == schoolbook(DILITHIUM, a, a)
