"""Signs a file with libhbs, and verifies it. Usage: sign_in_python.py KEY PUBKEY FILE SIG"""

import os
import sys
from ctypes import CDLL, byref, c_char_p, c_size_t, c_uint32, c_void_p, create_string_buffer
from pathlib import Path

OK = 0
VALID = 0x5A5A5A5A
BYTES = (c_char_p, c_size_t)

hbs = CDLL("libhbs.so.1")
hbs.hbs_signer_open.argtypes = [c_void_p, c_char_p, c_void_p, c_char_p]
hbs.hbs_signer_sign.argtypes = [c_void_p, *BYTES, *BYTES, c_void_p, c_char_p]
hbs.hbs_signer_signature_size.argtypes = [c_void_p]
hbs.hbs_signer_signature_size.restype = c_size_t
hbs.hbs_signer_close.argtypes = [c_void_p]
hbs.hbs_signer_close.restype = None
hbs.hbs_any_verify.argtypes = [c_char_p, *BYTES, *BYTES, *BYTES]
hbs.hbs_any_verify.restype = c_uint32


def sign(key: Path, message: bytes) -> bytes:
    signer, error = c_void_p(), create_string_buffer(1024)  # an hbs_error
    if hbs.hbs_signer_open(byref(signer), os.fsencode(key), None, error) != OK:
        raise RuntimeError(os.fsdecode(error.value))
    try:
        out = create_string_buffer(hbs.hbs_signer_signature_size(signer))
        if hbs.hbs_signer_sign(signer, message, len(message), out, len(out), None, error) != OK:
            raise RuntimeError(os.fsdecode(error.value))
        return out.raw
    finally:
        hbs.hbs_signer_close(signer)


def is_valid(public_key: bytes, message: bytes, signature: bytes) -> bool:
    verdict: int = hbs.hbs_any_verify(
        None, public_key, len(public_key), message, len(message), signature, len(signature)
    )
    return verdict == VALID


def main() -> int:
    key, public_key, file, signature = map(Path, sys.argv[1:])
    message = file.read_bytes()
    signature.write_bytes(sign(key, message))
    return 0 if is_valid(public_key.read_bytes(), message, signature.read_bytes()) else 1


if __name__ == "__main__":
    sys.exit(main())
