"""pycose builds and parses COSE, and pyhsslms does the signatures, which pycose lacks."""

from pathlib import Path

import cbor2
import pyhsslms
import pytest
from pycose.algorithms import CoseAlgorithm
from pycose.headers import KID, Algorithm, ContentType
from pycose.messages import CoseMessage, Sign1Message, SignMessage
from pycose.messages.signer import CoseSignature

SETS = ["lms_sha256_m32_h5_w4", "lms_shake_m24_h5_w2,lms_shake_m24_h5_w4"]
EXTERNAL = b"board 7"


@CoseAlgorithm.register_attribute()
class HssLms(CoseAlgorithm):
    identifier = -46
    fullname = "HSS_LMS"


def tagged(message, fields):
    def by_number(encoder, label):
        encoder.encode(label.identifier)

    return cbor2.dumps(cbor2.CBORTag(message.cbor_tag, fields), default=by_number)


def they_accept(key, file, detached=None, external=b""):
    message = CoseMessage.decode(Path(file).read_bytes())
    assert isinstance(message, Sign1Message)
    assert message.phdr[Algorithm] is HssLms
    message.external_aad = external
    return key.verify(message._create_sig_structure(detached), message.signature)


@pytest.mark.parametrize("params", SETS)
def test_they_accept_our_cose_and_our_cose_key(hbs, params):
    hbs("keygen", "key", "--params", params)
    fields = cbor2.loads(hbs("pubkey", "key", "--format", "cose"))
    assert (fields[1], fields[3]) == (5, HssLms.identifier)
    key = pyhsslms.HssPublicKey.deserialize(fields[-1])
    Path("aad").write_bytes(EXTERNAL)
    for name in ["first", "long"]:
        content = Path(name).read_bytes()
        hbs("sign", "key", name, "--format", "cose")
        assert they_accept(key, name + ".sig", content)
        assert not they_accept(key, name + ".sig", content + b"\0")
        hbs("sign", "key", name, "--format", "cose", "--attach", "--aad", "aad")
        assert they_accept(key, name + ".sig", external=EXTERNAL)
        assert not they_accept(key, name + ".sig")
        assert CoseMessage.decode(Path(name + ".sig").read_bytes()).payload == content


@pytest.mark.parametrize("levels", [1, 2])
def test_we_accept_their_cose_sign1_and_cose_sign(hbs, levels):
    key = pyhsslms.HssPrivateKey(levels=levels, lmots_type=pyhsslms.lmots_sha256_n32_w2)
    Path("their.key").write_bytes(cbor2.dumps({1: 5, -1: key.publicKey().serialize()}))
    Path("aad").write_bytes(EXTERNAL)
    content = Path("long").read_bytes()

    one = Sign1Message({Algorithm: HssLms}, {KID: b"k"}, content, EXTERNAL)
    signature = key.sign(one._create_sig_structure())
    for payload in [content, None]:
        fields = [one.phdr_encoded, one.uhdr_encoded, payload, signature]
        Path("long.sig").write_bytes(tagged(one, fields))
        assert hbs.status("verify", "their.key", "long", "--aad", "aad") == 0
        assert hbs.status("verify", "their.key", "long") == 1

    signer = CoseSignature({Algorithm: HssLms}, {KID: b"k"})
    several = SignMessage({ContentType: 42}, {}, content, signers=[signer])
    own = [signer.phdr_encoded, signer.uhdr_encoded, key.sign(signer._create_sig_structure())]
    fields = [several.phdr_encoded, several.uhdr_encoded, content, [own]]
    Path("several").write_bytes(tagged(several, fields))
    assert hbs("verify", "their.key", "--attached", "several", "-o", "-") == content
