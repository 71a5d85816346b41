from pathlib import Path

import pyhsslms
import pytest

SETS = ["sha256_m32_h5_w4", "sha256_m24_h5_w1", "shake_m32_h5_w2", "shake_m24_h5_w8"]


def types_of(name):
    function, size, height, width = name.split("_")
    return {
        "lms_type": getattr(pyhsslms, f"lms_{function}_{size}_{height}"),
        "lmots_type": getattr(pyhsslms, f"lmots_{function}_n{size[1:]}_{width}"),
    }


def check_theirs_accepts(key, names):
    for name in names:
        signature = Path(name + ".sig").read_bytes()
        assert key.verify(Path(name).read_bytes(), signature)
        assert not key.verify(Path("other").read_bytes(), signature)


@pytest.mark.parametrize("levels", [1, 3])
@pytest.mark.parametrize("name", SETS)
def test_it_accepts_our_signatures(hbs, name, levels):
    names = hbs.signs(",".join(["lms_" + name] * levels))
    key = pyhsslms.HssPublicKey.deserialize(hbs("pubkey", "key.pub", "--format", "raw"))
    check_theirs_accepts(key, names)


@pytest.mark.parametrize("levels", [1, 2])
@pytest.mark.parametrize("name", SETS)
def test_we_accept_its_signatures(hbs, name, levels):
    key = pyhsslms.HssPrivateKey(levels=levels, **types_of(name))
    Path("their.pub").write_bytes(key.publicKey().serialize())
    for file in ["first", "empty", "long"]:
        Path(file + ".sig").write_bytes(key.sign(Path(file).read_bytes()))
        assert hbs.accepts("their.pub", file)


def test_bare_lms_goes_both_ways_and_its_seed_can_be_imported(hbs):
    names = hbs.signs("lms_" + SETS[0], "--scheme", "lms")
    check_theirs_accepts(pyhsslms.LmsPublicKey.deserialize(Path("key.pub").read_bytes()), names)

    seed = bytes(range(48))
    theirs = pyhsslms.LmsPrivateKey(SEED=seed[:32], I=seed[32:], **types_of(SETS[0]))
    Path("first.sig").write_bytes(theirs.sign(Path("first").read_bytes()))
    Path("seed").write_bytes(seed)
    options = f"--format seed --scheme lms --params lms_{SETS[0]} --next-index 1"
    hbs("import", "taken", "seed", *options.split())
    assert hbs.accepts("taken.pub", "first")
    hbs("sign", "taken", "long")
    check_theirs_accepts(theirs.publicKey(), ["long"])


@pytest.mark.parametrize("name", SETS)
def test_its_used_key_file_imports_and_signs_on(hbs, name):
    theirs = pyhsslms.HssLmsPrivateKey.genkey("their", levels=1, **types_of(name))
    for file in ["first", "empty"]:
        theirs.signFile(file)
    hbs("import", "taken", "their.prv")
    hbs("sign", "taken", "long")
    assert hbs.inspect("long.sig")["index"] == 2
    assert pyhsslms.HssLmsPublicKey("their").verifyFile("long")
    assert b"3 verified" in hbs("audit", "taken.pub", "first.sig", "empty.sig", "long.sig")


def test_its_key_of_two_levels_is_not_imported(hbs):
    pyhsslms.HssLmsPrivateKey.genkey("their", levels=2, **types_of(SETS[0]))
    assert hbs.status("import", "taken", "their.prv") == 2
    assert not Path("taken").exists()


def test_it_accepts_a_trailing_byte_and_we_do_not(hbs):
    hbs.signs("lms_" + SETS[0])
    longer = Path("first.sig").read_bytes() + b"\0"
    Path("first.sig").write_bytes(longer)
    key = pyhsslms.HssPublicKey.deserialize(hbs("pubkey", "key.pub", "--format", "raw"))
    assert key.verify(Path("first").read_bytes(), longer)
    assert hbs.status("verify", "key.pub", "first") == 1
