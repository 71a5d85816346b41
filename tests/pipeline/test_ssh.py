"""The recipe for CI, as docs/examples has it, against a real sshd on loopback."""

import getpass
import hashlib
import json
import os
import socket
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from conftest import HBS, SMALL, hbs, index_in, wait_until

EXAMPLES = Path(__file__).resolve().parents[2] / "docs/examples"


def run(*words, **options):
    return subprocess.run(words, capture_output=True, check=False, timeout=120, **options)


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def install(folder):
    """Copies the recipe's files, with this folder in place of the system's."""
    for name in ("host_key", "job_key"):
        subprocess.run(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", name], check=True)
    changes = {
        "/etc/hbs-signer": folder,
        "/var/lib/hbs-signer": folder,
        "/run/credentials/hbs-signer.service": folder,
        "/usr/local/bin/hbs-signer": EXAMPLES / "signer.sh",
        "postgresql://signer@db.example/hbs": folder / "witnesses",
        "SetEnv ": f"SetEnv PATH={HBS.parent}:/usr/bin:/bin ",
        "Port 2222": "",
        "PUBLIC_KEY\n": Path("job_key.pub").read_text(),
    }
    for name in ("sshd_config", "authorized_keys"):
        text = (EXAMPLES / "signer" / name).read_text()
        for old, new in changes.items():
            text = text.replace(old, str(new))
        Path(name).write_text(text)
    Path("known_hosts").write_text("signer " + Path("host_key.pub").read_text())


@pytest.fixture
def signer(folder):
    """Starts the signer, and gives the arguments with which ssh reaches it."""
    Path("passphrase").write_text("a long passphrase\n")
    guards = ("--passphrase-file", "passphrase", "--require-witness", "--witness", "witnesses")
    hbs("keygen", "release.key", *SMALL, *guards)
    install(folder)
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    if os.geteuid() == 0:
        Path("/run/sshd").mkdir(exist_ok=True)
    # Strict modes would refuse authorized_keys, since it is under a folder that all may write to.
    here = ("-o", f"ListenAddress=127.0.0.1:{port}", "-o", "StrictModes=no")
    command = ["/usr/sbin/sshd", "-D", "-e", "-f", folder / "sshd_config", *here]
    with subprocess.Popen(command) as sshd:
        try:
            wait_until(lambda: is_listening(port))
            yield [
                *("-F", "none", "-p", str(port), "-i", "job_key", "-o", "IdentitiesOnly=yes"),
                *("-o", "UserKnownHostsFile=known_hosts", "-o", "HostKeyAlias=signer"),
                *("-o", "BatchMode=yes", f"{getpass.getuser()}@127.0.0.1"),
            ]
        finally:
            sshd.terminate()


def log():
    return [json.loads(line) for line in Path("release.key.log").read_text().splitlines()]


def submit(signer, file, *options):
    ran = run(EXAMPLES / "submit.sh", *options, "release.key.pub", file, *signer)
    assert ran.returncode == 0, ran.stderr


def test_eight_jobs_sign_at_once(signer):
    Path("out").mkdir()
    files = [Path(f"out/image {number}.bin") for number in range(8)]
    for file in files:
        file.write_bytes(os.urandom(300_000))
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda file: submit(signer, file), files))
    hbs("verify", "release.key.pub", "--all", "out")
    hbs("audit", "release.key.pub", "out", "--log", "release.key.log", "--strict")
    assert {line["index"]: (line["name"], line["sha256"]) for line in log()} == {
        index_in(f"{file}.sig"): (
            "firmware-ci/" + file.name.replace(" ", "_"),
            hashlib.sha256(file.read_bytes()).hexdigest(),
        )
        for file in files
    }


def test_an_image_of_2_gib_stays_where_it_is(signer):
    with Path("image").open("wb") as image:
        image.truncate(2 << 30)
    submit(signer, "image", "--prehash")
    assert [line["size"] for line in log()] == [32]


def test_a_connection_that_is_cut_mid_file_leaves_no_signature(signer, folder):
    def signers():
        return run("pgrep", "-f", f"^hbs sign {folder}/release.key").stdout

    before = Path("release.key").read_bytes()
    image = os.urandom(16 << 20)
    request = f"sign {hashlib.sha256(image).hexdigest()} image"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "bufsize": 0}
    with subprocess.Popen(["ssh", *signer, request], **pipes) as job:
        job.stdin.write(image[: 8 << 20])
        wait_until(signers)
        job.kill()
        assert job.stdout.read() == b""
    wait_until(lambda: not signers())
    ended_early = run("ssh", *signer, request, input=image[:-1])
    assert (ended_early.returncode, ended_early.stdout) == (2, b"")
    assert b"cut short" in ended_early.stderr
    assert log() == []
    assert Path("release.key").read_bytes() == before


def test_a_job_can_do_nothing_but_sign(signer, folder):
    empty = hashlib.sha256(b"").hexdigest()
    for request in (
        "",
        f"cat {folder}/release.key",
        f"scp -f {folder}/release.key",
        f"sign {empty} a; touch {folder}/ran",
        f"sign {empty} $(touch {folder}/ran)",
        f"sign {empty} a\ntouch {folder}/ran",
        f"sign {empty} a -o {folder}/ran",
        f"sign {empty} {folder}/release.key",
    ):
        ran = run("ssh", "-T", *signer, request, input=b"")
        assert (ran.returncode, ran.stdout) == (2, b""), request
    own_port = signer[signer.index("-p") + 1]
    for words in (
        ["-s", *signer, "sftp"],
        ["-tt", *signer],
        ["-W", f"127.0.0.1:{own_port}", *signer],
    ):
        ran = run("ssh", *words, input=b"")
        assert (ran.returncode != 0, ran.stdout) == (True, b""), words
    assert not Path("ran").exists()
    assert log() == []
    # Nor can it choose the key.
    chosen = run("ssh", "-o", "SetEnv=HBS_KEY=other", *signer, f"sign {empty} a", input=b"")
    assert chosen.returncode == 0
    assert len(log()) == 1


def test_systemd_accepts_the_unit():
    ran = run("systemd-analyze", "verify", EXAMPLES / "signer/hbs-signer.service")
    assert (ran.returncode, ran.stderr) == (0, b"")
