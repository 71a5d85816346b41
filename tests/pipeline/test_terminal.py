"""The passphrase on a terminal."""

import os
import pty
import signal
import termios
from pathlib import Path

from conftest import HBS, SMALL, hbs


def converse(words, answers):
    """Types an answer at each prompt. Returns the exit status, and all that the terminal showed."""
    child, terminal = pty.fork()
    if child == 0:
        signal.signal(signal.SIGINT, signal.SIG_DFL)  # A shell's background jobs ignore it.
        signal.alarm(120)
        os.dup2(os.open("a", os.O_RDONLY), 0)
        os.execv(HBS, [HBS, *words])
    shown = b""
    for answer in answers:
        shown += os.read(terminal, 1000)
        while not shown.endswith(b": "):
            shown += os.read(terminal, 1000)
        os.write(terminal, answer)
    status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    assert termios.tcgetattr(terminal)[3] & termios.ECHO
    with os.fdopen(terminal, "rb", buffering=0) as rest:
        return status, shown + (rest.read(10000) if status >= 0 else b"")


def test_a_passphrase_is_asked_for_twice_and_never_shown():
    keygen = ["keygen", "key", *SMALL, "--encrypt"]
    status, shown = converse(keygen, [b"secret\n", b"secrte\n"])
    assert (status, b"differ" in shown) == (3, True)
    assert converse(keygen, [b"\x03"])[0] == -2
    assert not list(Path().glob("key*"))
    status, shown = converse(keygen, [b"secret\n", b"secret\n"])
    assert (status, b"secret" in shown) == (0, False)
    # Standard input carries the message meanwhile.
    assert converse(["sign", "key", "-", "-o", "a.sig"], [b"secret\n"])[0] == 0
    hbs("verify", "key.pub", "a")
