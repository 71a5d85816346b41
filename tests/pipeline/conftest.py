"""What these tests share. `./dev test pipeline` sets HBS to the command."""

import os
import subprocess
import tempfile
import time
from pathlib import Path

import pytest

HBS = Path(os.environ["HBS"]).resolve()
SMALL = ("--params", "lms_sha256_m32_h10_w4")


def hbs(*words, status=0):
    """Runs the command, and checks its exit status unless that is None."""
    ran = subprocess.run([HBS, *words], capture_output=True, text=True, check=False, timeout=120)
    assert status in (None, ran.returncode), ran.stderr
    return ran


def index_in(signature):
    return int.from_bytes(Path(signature).read_bytes()[4:8])


def wait_until(holds):
    deadline = time.monotonic() + 60
    while not holds():
        assert time.monotonic() < deadline
        time.sleep(0.02)


@pytest.fixture(autouse=True)
def folder(monkeypatch):
    """The working folder. Its path is short enough for a socket, and other users may enter it."""
    with tempfile.TemporaryDirectory(prefix="hbs-") as name:
        Path(name).chmod(0o755)
        monkeypatch.chdir(name)
        monkeypatch.setenv("XDG_STATE_HOME", f"{name}/state")
        monkeypatch.setenv("PATH", f"{HBS.parent}:{os.environ['PATH']}")
        Path("a").write_text("firmware\n")
        yield Path(name)
