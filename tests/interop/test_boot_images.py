"""MCUboot's and wolfBoot's images, through the C API that a bootloader would call."""

import ctypes
import hashlib
import os
import struct
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
SAMPLES = ROOT.parent / "shared/samples/containers"
VALID, INVALID = 0x5A5A5A5A, 0x40
SETS = {"mcuboot": "hbs::lms_sha256_m32_h10_w8", "wolfboot": "hbs::hss<hbs::lms_sha256_m32_h5_w8>"}


@pytest.fixture(scope="module")
def verify(tmp_path_factory):
    folder = tmp_path_factory.mktemp("verifier")
    (folder / "verifier.cpp").write_text(
        "".join(
            f"#define HBS_C_SCHEME {scheme}\n#define HBS_C_PREFIX {prefix}\n"
            "#include <hbs/c/verify_impl.hpp>\n#undef HBS_C_SCHEME\n"
            for prefix, scheme in SETS.items()
        )
    )
    build = ["c++", "-std=c++20", "-Os", "-fPIC", "-shared", f"-I{ROOT}/include", "verifier.cpp"]
    subprocess.run([*build, "-o", "verifier.so"], cwd=folder, check=True)
    library = ctypes.CDLL(folder / "verifier.so")

    def call(prefix, *parts):
        function = library[prefix + "_verify"]
        function.argtypes = [ctypes.c_char_p, ctypes.c_size_t] * 3
        function.restype = ctypes.c_uint32
        return function(*(each for part in parts for each in (part, len(part))))

    return call


def mcuboot_parts(image):
    """Returns the digest of what is signed, and the entries of the plain area."""
    magic, _, header, protected, body = struct.unpack_from("<IIHHI", image)
    start = header + protected + body
    area, size = struct.unpack_from("<HH", image, start)
    assert (magic, area) == (0x96F3B83D, 0x6907)
    entries, at = {}, start + 4
    while at < start + size:
        kind, length = struct.unpack_from("<HH", image, at)
        entries[kind] = image[at + 4 : at + 4 + length]
        at += 4 + length
    return hashlib.sha256(image[:start]).digest(), entries


def wolfboot_parts(image):
    """Returns the digest of what is signed, and the signature."""
    magic, body = struct.unpack_from("<4sI", image)
    assert magic == b"WOLF"
    at, digest = 8, None
    while True:
        while image[at] == 0xFF:
            at += 1
        kind, length = struct.unpack_from("<HH", image, at)
        if kind == 0x03:
            digest = hashlib.sha256(image[:at] + image[-body:]).digest()
        if kind == 0x20:
            return digest, image[at + 4 : at + 4 + length]
        at += 4 + length


def test_the_digest_from_imgtool_is_signed_as_mcuboot_checks_it(hbs, verify):
    Path("firmware.bin").write_bytes(Path("long").read_bytes())
    folders = [Path(os.environ["HBS"]).parent, Path(sys.executable).parent, os.environ["PATH"]]
    path = os.pathsep.join(map(str, folders))
    subprocess.run(ROOT / "docs/examples/mcuboot.sh", env={**os.environ, "PATH": path}, check=True)
    image = Path("unsigned.bin").read_bytes()
    key, signature = Path("key.raw").read_bytes(), Path("digest.bin.sig").read_bytes()
    digest, entries = mcuboot_parts(image)
    assert digest == entries[0x10] == Path("digest.bin").read_bytes()
    assert (len(key), len(signature)) == (56, 1452)
    assert verify("mcuboot", key, digest, signature) == VALID
    changed, _ = mcuboot_parts(image[:1000] + bytes([image[1000] ^ 1]) + image[1001:])
    assert verify("mcuboot", key, changed, signature) == INVALID
    assert hbs.status("verify", "mcuboot.key.pub", "digest.bin") == 0


@pytest.mark.skipif(not SAMPLES.is_dir(), reason="the sample images are absent")
def test_each_sample_image_gets_its_right_answer(verify):
    rows = [line.split("\t") for line in (SAMPLES / "INDEX.tsv").read_text().splitlines()]
    answers = []
    for right, _, names in (row for row in rows if row[-1].startswith(tuple(SETS))):
        prefix = names.partition("/")[0]
        key, image = ((SAMPLES / name).read_bytes() for name in names.split())
        if prefix == "mcuboot":
            digest, entries = mcuboot_parts(image)
            signature = entries.get(0x26, b"")
        else:
            digest, signature = wolfboot_parts(image)
        is_valid = verify(prefix, key, digest, signature) == VALID
        assert is_valid == (right == "valid"), names
        answers.append((prefix, is_valid))
    assert len(set(answers)) == 4
