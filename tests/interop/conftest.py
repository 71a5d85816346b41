"""What these tests share. The script `run` sets HBS and CLASSPATH."""

import json
import os
import subprocess
from pathlib import Path

import pytest


class Command:
    """The hbs command, in the test's folder."""

    def status(self, *words):
        return subprocess.run([os.environ["HBS"], *words], check=False).returncode

    def __call__(self, *words):
        return subprocess.run(
            [os.environ["HBS"], *words], check=True, stdout=subprocess.PIPE
        ).stdout

    def inspect(self, name):
        return json.loads(self("inspect", name, "--json"))

    def signs(self, params, *options):
        """Makes `key`. Returns files signed at its start, across a tree's end, and by a search."""
        self("keygen", "key", "--params", params, *options)
        self("sign", "key", "first")
        self("advance", "key", "--to", "30" if self.inspect("key")["end"] == 32 else "32")
        self("sign", "key", "empty")
        self("sign", "key", "long", "--fast-verify", "500")
        return ["first", "empty", "long"]

    def accepts(self, key, name):
        """And rejects the same signature for another message."""
        assert self.status("verify", key, "other", name + ".sig") == 1
        return self.status("verify", key, name) == 0


@pytest.fixture
def hbs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "state"))
    Path("first").write_bytes(b"a line\r\n\x1a\x00\xff\n")
    Path("empty").write_bytes(b"")
    Path("long").write_bytes(bytes(range(251)) * 600)
    Path("other").write_bytes(b"a line\n\x1a\x00\xff\n")
    return Command()
