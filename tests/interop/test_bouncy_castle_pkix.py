import itertools
import subprocess
from pathlib import Path

import pytest

SHA256, SHAKE256 = "2.16.840.1.101.3.4.2.1", "2.16.840.1.101.3.4.2.12"
# Our name for a set, Bouncy Castle's type codes, and the digest of its CMS.
HSS_SETS = [
    ("lms_sha256_m32_h5_w4", "5 3", SHA256),
    ("lms_sha256_m24_h5_w2,lms_sha256_m24_h5_w4", "10 6 10 7", SHA256),
    (",".join(["lms_shake_m32_h5_w2"] * 3), "15 10 15 10 15 10", SHAKE256),
    ("lms_shake_m24_h5_w4,lms_shake_m24_h5_w4", "20 15 20 15", SHAKE256),
]
SUBJECT = r"CN=Zoë \"Z\" Müller\, Jr.,O=" + "Long " * 60 + r"\+ Co,C=DE"
LATER = "2061-01-01T00:00:00Z"


@pytest.fixture(scope="module")
def peer():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen(["java", "BouncyCastlePkixPeer"], **pipes) as process:
        yield process


@pytest.fixture
def ask(peer, hbs):
    def request(*words):
        print(*words, sep="\t", file=peer.stdin, flush=True)
        answer = peer.stdout.readline()
        assert answer, "the peer has ended"
        return answer.strip()

    request("in", Path.cwd())
    return request


@pytest.mark.parametrize(
    "params", [row[0] for row in HSS_SETS] + ["xmss_sha2_10_256", "xmssmt_sha2_20_4_256"]
)
def test_it_validates_our_chain_and_our_request(hbs, ask, params):
    days = ["--days", "20000"]
    for name in ["root", "mid", "leaf"]:
        hbs("keygen", name, "--params", params)
    hbs("cert", "root", "--subject", "CN=Root", *days, "-o", "root.pem")
    hbs("cert", "mid", "--subject", "CN=Mid", "--request", "-o", "mid.csr")
    hbs("cert", "leaf", "--subject", SUBJECT, "--request", "-o", "leaf.csr")
    hbs("cert", "root", "--issue", "mid.csr", "--cert", "root.pem", *days, "--ca", "-o", "mid.pem")
    hbs("cert", "root", "--issue", "mid.csr", "--cert", "root.pem", *days, "-o", "no_ca.pem")
    hbs("cert", "mid", "--issue", "leaf.csr", "--cert", "mid.pem", *days, "-o", "leaf.pem")
    assert ask("check-request", "leaf.csr") == SUBJECT
    assert ask("check-chain", LATER, "root.pem", "leaf.pem", "mid.pem") == SUBJECT
    assert ask("check-chain", LATER, "root.pem", "leaf.pem", "no_ca.pem") == "invalid"
    assert ask("check-chain", "2161-01-01T00:00:00Z", "root.pem", "mid.pem") == "invalid"


@pytest.mark.parametrize("params", [row[0] for row in HSS_SETS])
def test_it_accepts_our_cms(hbs, ask, params):
    hbs("keygen", "key", "--params", params)
    hbs("cert", "key", "--subject", SUBJECT, "-o", "own.pem")
    for name, naming in itertools.product(["first", "empty", "long"], [[], ["--cert", "own.pem"]]):
        hbs("sign", "key", name, "--format", "cms", *naming)
        assert ask("check-cms", "own.pem", name + ".sig", name) == "valid"
        assert ask("check-cms", "own.pem", name + ".sig", "other") == "invalid"
        hbs("sign", "key", name, "--format", "cms", "--attach", *naming)
        assert ask("check-cms", "own.pem", name + ".sig") == "valid"


@pytest.mark.parametrize(("params", "codes", "digest"), HSS_SETS)
def test_we_accept_its_certificate_request_crl_and_cms(hbs, ask, params, codes, digest):
    ask("keygen", *codes.split())
    hbs("keygen", "key", "--params", params)
    for kind in ["root", "request", "crl"]:
        ask(kind, kind)
        assert hbs.status("verify", "root", "--attached", kind) == 0
        assert hbs.status("verify", "key.pub", "--attached", kind) == 1
    for options in itertools.product(["attached", "-"], ["direct", "-"], ["ber", "-"]):
        ask("cms", "root", "long", "long.sig", digest, *options)
        assert hbs.accepts("root", "long")
        if "attached" in options:
            content = hbs("verify", "root", "--attached", "long.sig", "-o", "-")
            assert content == Path("long").read_bytes()

    hbs("cert", "key", "--subject", "CN=Ours", "--days", "20000", "-o", "ours.pem")
    hbs(
        "cert", "key", "--issue", "request", "--cert", "ours.pem", "--days", "20000", "-o", "issued"
    )
    assert ask("check-chain", LATER, "ours.pem", "issued") == hbs.inspect("root")["subject"]


@pytest.mark.parametrize(("params", "codes", "digest"), HSS_SETS)
def test_its_used_key_and_shard_import_and_sign_on(hbs, ask, params, codes, digest):
    ask("keygen", *codes.split())
    ask("root", "root")
    used = 33 if "," in params else 3
    Path("theirs").mkdir()
    for index in range(1, used):
        ask("crl", f"theirs/{index}")
    ask("shard", 2, "shard.p8")
    ask("cms", "root", "first", "theirs/last", digest, "attached")
    ask("save", "rest.p8")

    for name, index in [("shard", used), ("rest", used + 3)]:
        hbs("import", name, name + ".p8", "--witness", name + "-witness")
        assert hbs.inspect(name + ".pub")["fingerprint"] == hbs.inspect("root")["fingerprint"]
        options = ["--format", "cms", "--cert", "root", "--witness", name + "-witness"]
        hbs("sign", name, "first", "long", *options, "--attach")
        assert hbs.inspect("first.sig")["index"] == index
        assert ask("check-cms", "root", "long.sig") == "valid"
        for file in ["first", "long"]:
            Path(file + ".sig").rename(f"theirs/{name}-{file}")
    assert hbs.status("sign", "shard", "first", "--witness", "shard-witness") == 3
    # An upper one-time key must have signed the same here as there.
    assert f"{used + 5} verified".encode() in hbs("audit", "root", "root", "theirs")
