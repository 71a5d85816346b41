import subprocess
from pathlib import Path

import pytest

# Our name for a set, and then Bouncy Castle's algorithm and parameters.
SETS = [
    ("LMS_SHA256_M32_H10/LMOTS_SHA256_N32_W4", "LMS 6 3"),
    ("LMS_SHA256_M24_H5/LMOTS_SHA256_N24_W1", "LMS 10 5"),
    ("LMS_SHAKE_M32_H5/LMOTS_SHAKE_N32_W2", "LMS 15 10"),
    ("LMS_SHAKE_M24_H5/LMOTS_SHAKE_N24_W8,LMS_SHAKE_M24_H5/LMOTS_SHAKE_N24_W4", "LMS 20 16 20 15"),
    ("LMS_SHA256_M32_H5/LMOTS_SHA256_N32_W8,LMS_SHA256_M32_H5/LMOTS_SHA256_N32_W2", "LMS 5 4 5 2"),
    ("XMSS-SHA2_10_256", "XMSS SHA256 10"),
    ("XMSS-SHAKE256_10_256", "XMSS SHAKE256/256 10"),
    ("XMSSMT-SHA2_20/4_256", "XMSSMT SHA256 20 4"),
    ("XMSSMT-SHA2_20/4_512", "XMSSMT SHA512 20 4"),
    ("XMSSMT-SHAKE_40/8_256", "XMSSMT SHAKE128 40 8"),
    ("XMSSMT-SHAKE_20/4_512", "XMSSMT SHAKE256 20 4"),
]


@pytest.fixture(scope="module")
def ask():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(["java", "BouncyCastlePeer"], **pipes) as peer:

        def request(verb, algorithm, files, parameters=()):
            paths = [Path(name).resolve() for name in files]
            print(verb, algorithm, *paths, *parameters, sep="\t", file=peer.stdin, flush=True)
            return peer.stdout.readline().strip()

        yield request


@pytest.mark.parametrize(("ours", "theirs"), SETS)
def test_it_accepts_our_pem_key_and_signatures(hbs, ask, ours, theirs):
    algorithm = theirs.split()[0]
    for name in hbs.signs(ours):
        assert ask("verify", algorithm, ["key.pub", name, name + ".sig"]) == "valid"
        assert ask("verify", algorithm, ["key.pub", "other", name + ".sig"]) == "invalid"


@pytest.mark.parametrize(("ours", "theirs"), SETS)
def test_we_accept_its_pem_key_and_signatures(hbs, ask, ours, theirs):
    algorithm, *parameters = theirs.split()
    assert ask("keygen", algorithm, ["their.pem"], parameters) == "ok"
    for index, name in enumerate(["first", "empty", "long"]):
        assert ask("sign", algorithm, [name]) == "ok"
        assert hbs.accepts("their.pem", name)
        signature = hbs.inspect(name + ".sig")
        assert signature["index"] == index
        assert ours in signature["params"].split(" or ")
    assert hbs("pubkey", "their.pem") == Path("their.pem").read_bytes()


def test_its_xmss_with_24_byte_nodes_departs_from_the_standard(hbs, ask):
    for name in hbs.signs("XMSSMT-SHA2_20/4_192"):
        assert ask("verify", "XMSSMT", ["key.pub", name, name + ".sig"]) == "invalid"
    assert ask("keygen", "XMSSMT", ["their.pem"], ["SHA256/192", 20, 4]) == "ok"
    assert ask("sign", "XMSSMT", ["first"]) == "ok"
    assert ask("verify", "XMSSMT", ["their.pem", "first", "first.sig"]) == "valid"
    assert hbs.inspect("their.pem")["params"] == "XMSSMT-SHA2_20/4_192"
    assert hbs.status("verify", "their.pem", "first") == 1
