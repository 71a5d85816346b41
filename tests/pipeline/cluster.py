"""A PostgreSQL server of the test's own, which listens on a Unix socket alone."""

import os
import shutil
import signal
import subprocess
from pathlib import Path

from conftest import wait_until

BIN = max(Path("/usr/lib/postgresql").glob("*/bin"), key=lambda path: float(path.parent.name))
# The server refuses to run as root.
OWNER = {"user": "postgres", "group": "postgres"} if os.geteuid() == 0 else {}
PASSWORD = "Xyzzy1234"


class Cluster:
    def __init__(self, home):
        self.home, self.data, self.process = home, home / "data", None
        home.mkdir()
        if OWNER:
            shutil.chown(home, **OWNER)
        self.uri = f"postgresql://signer:{PASSWORD}@/hbs?host={home}"

    def tool(self, name, *words, **options):
        command = [BIN / name, *words]
        return subprocess.run(
            command, check=True, text=True, stdout=subprocess.PIPE, cwd="/", **OWNER, **options
        ).stdout

    def client(self, name, *words, **options):
        return self.tool(name, "-h", self.home, "-U", "admin", *words, **options)

    def sql(self, statement, database="hbs"):
        return self.client("psql", "-XAtc", statement, database).strip()

    def create(self):
        """`signer` is no superuser, and needs its password."""
        self.tool("initdb", "--no-sync", "-A", "trust", "-U", "admin", self.data)
        rules = self.data / "pg_hba.conf"
        rules.write_text("local all signer scram-sha-256\n" + rules.read_text())
        self.start()
        self.sql(f"CREATE ROLE signer LOGIN PASSWORD '{PASSWORD}'", "postgres")
        self.sql("CREATE DATABASE hbs OWNER signer", "postgres")

    def start(self, *settings):
        options = [f"--{setting}" for setting in ("listen_addresses=", *settings)]
        command = [BIN / "postgres", "-D", self.data, "-k", self.home, *options]
        self.process = subprocess.Popen(command, cwd="/", **OWNER)
        ready = [BIN / "pg_isready", "-q", "-h", self.home, "-U", "admin", "-d", "postgres"]
        wait_until(lambda: subprocess.run(ready, check=False).returncode == 0)

    def stop(self):
        if self.process:
            self.process.send_signal(signal.SIGCONT)
            self.process.send_signal(signal.SIGQUIT)
            self.process.wait()
        self.process = None

    def kill(self):
        """Sends SIGKILL to the server and to each of its processes."""
        server = self.process.pid
        os.kill(server, signal.SIGSTOP)
        children = Path(f"/proc/{server}/task/{server}/children").read_text().split()
        for process in (*children, server):
            os.kill(int(process), signal.SIGKILL)
        self.process.wait()
        wait_until(lambda: not any(Path(f"/proc/{child}/cwd").exists() for child in children))
        self.process = None

    def restart(self, *settings):
        self.stop()
        self.start(*settings)

    def back_up(self, to, *options):
        self.client("pg_basebackup", "--no-sync", "-c", "fast", "-D", to, *options)
