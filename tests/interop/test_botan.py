import base64
import subprocess
from pathlib import Path

import pytest

DRAFT_XMSS_ALGORITHM = bytes.fromhex("300b060904007f000f01010d00")


def botan(*words):
    return subprocess.run(["botan", *words], check=True, capture_output=True).stdout


def der(tag, contents):
    return bytes([tag, *([0x81] if len(contents) > 127 else []), len(contents)]) + contents


def botan_accepts(name, signature):
    Path("base64").write_bytes(base64.b64encode(Path(signature).read_bytes()))
    return botan("verify", "old.der", name, "base64").strip() == b"Signature is valid"


@pytest.mark.parametrize(
    "params", ["XMSS-SHA2_10_256", "XMSS-SHA2_10_512", "XMSS-SHAKE_10_256", "XMSS-SHAKE_10_512"]
)
def test_it_accepts_our_signatures_with_the_key_in_its_older_form(hbs, params):
    names = hbs.signs(params)
    raw = hbs("pubkey", "key", "--format", "raw")
    Path("old.der").write_bytes(der(0x30, DRAFT_XMSS_ALGORITHM + der(3, b"\0" + der(4, raw))))
    assert hbs("pubkey", "old.der") == Path("key.pub").read_bytes()
    for name in names:
        assert botan_accepts(name, name + ".sig")
        assert not botan_accepts("other", name + ".sig")
    with pytest.raises(subprocess.CalledProcessError):
        botan("verify", "key.pub", "first", "base64")


def test_we_accept_its_pem_key_certificate_and_base64_signatures(hbs):
    Path("their.key").write_bytes(botan("keygen", "--algo=XMSS", "--params=XMSS-SHA2_10_256"))
    Path("their.pem").write_bytes(botan("pkcs8", "--pub-out", "their.key"))
    for index, name in enumerate(["first", "long"]):
        Path(name + ".sig").write_bytes(botan("sign", "their.key", name))
        assert hbs.accepts("their.pem", name)
        assert hbs.inspect(name + ".sig")["index"] == index
    Path("their.crt").write_bytes(botan("gen_self_signed", "--emsa=EMSA1", "their.key", "example"))
    assert hbs.accepts("their.crt", "first")
    assert hbs.status("verify", "their.key", "first") == 2
