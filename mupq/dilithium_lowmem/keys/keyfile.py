"""Reads keys as users have them, and writes bytes as firmware takes them."""

import codecs
import os
import re
import stat
from dataclasses import dataclass
from pathlib import Path

from ..base.algorithms import ALGORITHMS, SEED_BYTES, Algorithm
from ..base.errors import HarnessError
from ..vectors import reference
from . import pkix

MAX_FILE_BYTES = 65536

LEVELS = {1312: 2, 1952: 3, 2592: 5}  # by the size of the public key

FORMATS = "give PEM, DER, the raw key, or its plain ASCII hexadecimal"


@dataclass(frozen=True)
class Key:
    data: bytes  # in the encoding of FIPS 204 or of round 3.1
    level: int
    secret: bool
    algorithm: Algorithm | None = None  # a raw public key does not tell its version


def load(path: Path) -> Key:
    """A public or secret key: PEM, DER, raw bytes or hexadecimal."""
    with path.open("rb") as file:
        data = file.read(MAX_FILE_BYTES + 1)
    try:
        return _parse(data)
    except HarnessError as error:
        raise HarnessError(f"{path}: {error}") from None


def public_key(key: Key) -> Key:
    if not key.secret:
        return key
    if key.algorithm is None or not key.algorithm.is_ml_dsa:
        raise HarnessError("only an ML-DSA secret key gives its public key here, not round 3.1")
    return Key(_derive(key.algorithm, key.data), key.level, False, key.algorithm)


def _parse(data: bytes) -> Key:
    if len(data) > MAX_FILE_BYTES:
        raise HarnessError(f"it is over {MAX_FILE_BYTES} bytes, too large for a key")
    if b"-----BEGIN " in data:
        return _from_pkix(pkix.from_pem(data))
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) and b"\0-\0-\0-" in data:
        raise HarnessError("it is PEM in UTF-16; save it as ASCII or UTF-8")
    text = data.removeprefix(codecs.BOM_UTF8)
    if re.fullmatch(rb"[0-9a-fA-F\s:]+", text):
        digits = re.sub(rb"[\s:]", b"", text)
        if len(digits) % 2:
            raise HarnessError("it has an odd number of hexadecimal digits")
        data = bytes.fromhex(digits.decode())
    elif re.fullmatch(rb"[ -~\s]+", text):
        raise HarnessError(f"it is text, but has no PEM block; {FORMATS}")
    if pkix.is_der(data):  # first, since a certificate can have the size of a raw key
        return _from_pkix(pkix.from_der(data))
    for algorithm in ALGORITHMS.values():
        level = LEVELS[algorithm.public_key_bytes]
        if len(data) == algorithm.public_key_bytes:
            return Key(data, level, False)
        if len(data) == algorithm.secret_key_bytes:
            return Key(data, level, True, algorithm)
    raise HarnessError(
        f"it holds {len(data)} bytes, the size of no ML-DSA or Dilithium key, and is not complete"
        f" DER; {FORMATS}"
    )


def _from_pkix(contents: pkix.Contents) -> Key:
    algorithm = ALGORITHMS[contents.algorithm]
    level = LEVELS[algorithm.public_key_bytes]
    for name, part, size in (
        ("public key", contents.public, algorithm.public_key_bytes),
        ("seed", contents.seed, SEED_BYTES),
        ("expanded key", contents.expanded, algorithm.secret_key_bytes),
    ):
        if part is not None and len(part) != size:
            raise HarnessError(f"its {algorithm.name} {name} has {len(part)} bytes, not {size}")
    if contents.public is not None:
        return Key(contents.public, level, False, algorithm)
    if contents.seed is not None:
        _, secret = reference.keypair(algorithm, contents.seed)
        if contents.expanded not in (None, secret):
            raise HarnessError("its seed and its expanded key disagree")
        return Key(secret, level, True, algorithm)
    assert contents.expanded is not None
    _derive(algorithm, contents.expanded)
    return Key(contents.expanded, level, True, algorithm)


def _derive(algorithm: Algorithm, secret: bytes) -> bytes:
    """The public key, which must have the hash that the secret key holds."""
    try:
        return bytes(reference.scheme(algorithm).pk_from_sk(secret))
    except ValueError:
        raise HarnessError("the secret key is damaged: its parts disagree") from None


def save(path: Path, data: bytes, name: str, comment: str, *, secret: bool = False) -> None:
    """Writes C source to a .c or .h, and raw bytes to any other. A secret gets mode 0600."""
    if path.suffix.lower() in (".c", ".h"):
        data = c_array(name, data, comment).encode()
    descriptor = os.open(path, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600 if secret else 0o666)
    with os.fdopen(descriptor, "wb") as file:
        if secret and stat.S_ISREG(os.fstat(descriptor).st_mode):
            os.fchmod(descriptor, 0o600)  # the file may have been there already
        file.write(data)


def c_array(name: str, data: bytes, comment: str) -> str:
    if not re.fullmatch(r"[A-Za-z_][A-Za-z0-9_]*", name):
        raise HarnessError(f"{name!r} is not a C identifier")
    rows = (data[at : at + 16] for at in range(0, len(data), 16))
    body = "".join(f"    {' '.join(f'0x{byte:02x},' for byte in row)}\n" for row in rows)
    return (
        f"/* {comment} */\n#include <stdint.h>\n\n"
        f"const uint8_t {name}[{len(data)}] = {{\n{body}}};\n"
    )
