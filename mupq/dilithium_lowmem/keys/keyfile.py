"""Reads keys as users have them, and writes bytes as firmware takes them."""

import hashlib
import hmac
import re
from dataclasses import dataclass, field, replace
from pathlib import Path

from ..base import files
from ..base.algorithms import AES_VARIANTS, ALGORITHMS, SEED_BYTES, Algorithm
from ..base.errors import HarnessError
from . import host, listings, pkix, secrecy, spelling

MAX_FILE_BYTES = 65536

LEVELS = {1312: 2, 1952: 3, 2592: 5}  # by the size of the public key

FORMATS = "give PEM, DER, a JWK, or the raw key as bytes, hexadecimal, base64 or a C array"
_DAMAGED = "the secret key is damaged: its parts disagree"


@dataclass(frozen=True)
class Key:
    data: bytes = field(repr=False)  # in the encoding of FIPS 204 or of round 3.1
    level: int
    secret: bool
    algorithm: Algorithm | None = None  # a raw public key does not tell its version
    seed: bytes | None = field(default=None, repr=False, compare=False)
    label: str = field(default="", compare=False)  # the file's own name for its algorithm


def load(path: Path, algorithm: Algorithm | None = None) -> Key:
    """A public key, or a secret key that has been checked in full.

    A bare seed needs `algorithm`. Any other key must agree with it.
    """
    data = files.read_bounded(path, MAX_FILE_BYTES, "a key")
    try:
        key = _parse(data, algorithm)
        if not key.secret and secrecy.has_secret_vector(key.data):
            raise HarnessError("it has the size of a public key, but holds part of a secret key")
        return key if algorithm is None else _as_named(key, algorithm)
    except HarnessError as error:
        raise HarnessError(f"{path}: {error}") from None


def from_seed(algorithm: Algorithm, seed: bytes) -> Key:
    _, secret = host.expand_seed(algorithm, seed)
    return Key(secret, LEVELS[algorithm.public_key_bytes], True, algorithm, seed)


def public_key(key: Key) -> Key:
    if not key.secret:
        return key
    public = host.derive_public_key(algorithm_of(key), key.data)
    if public is None:
        raise HarnessError(_DAMAGED)
    return Key(public, key.level, False, key.algorithm, label=key.label)


def algorithm_of(key: Key) -> Algorithm:
    """A key that does not tell its version is taken for ML-DSA."""
    return key.algorithm or ALGORITHMS[{2: "ML-DSA-44", 3: "ML-DSA-65", 5: "ML-DSA-87"}[key.level]]


def key_hash(key: Key) -> bytes:
    """tr, the hash of the public key: FIPS 204 algorithm 6 line 9. Round 3.1 takes half as much."""
    return hashlib.shake_256(public_key(key).data).digest(64 if algorithm_of(key).is_ml_dsa else 32)


def _as_named(key: Key, algorithm: Algorithm) -> Key:
    if key.algorithm not in (None, algorithm) or key.level != LEVELS[algorithm.public_key_bytes]:
        found = key.algorithm.name if key.algorithm else f"level {key.level}"
        raise HarnessError(f"it is a key for {found}, not {algorithm.name}")
    return replace(key, algorithm=algorithm)


def _parse(data: bytes, named: Algorithm | None) -> Key:
    if b"-----BEGIN " in data:
        return _checked(pkix.from_pem(data))
    text = spelling.as_text(data)
    if text is None:
        return _from_bytes(data, named, "it holds")
    if listings.is_json(text):
        return _checked(listings.from_jwk(text))
    if contents := listings.from_openssl(text):
        return _checked(contents)
    try:
        data, spelled = spelling.decode(text)
    except HarnessError as error:
        raise HarnessError(f"it is text with no PEM block, and {error}; {FORMATS}") from None
    if b"-----BEGIN " in data:  # A store of secrets often keeps a whole file in base64.
        return _checked(pkix.from_pem(data))
    return _from_bytes(data, named, f"it has no PEM block, and as {spelled} it holds")


def _from_bytes(data: bytes, named: Algorithm | None, it_holds: str) -> Key:
    # This comes first, since a certificate can have the size of a raw key. A seed is so short that
    # one in 2^16 would pass for DER.
    if not SEED_BYTES <= len(data) <= SEED_BYTES + 2 and pkix.is_der(data):
        return _checked(pkix.from_der(data))
    if pkix.starts_as_der(data):
        raise HarnessError(
            f"{it_holds} {len(data)} bytes, which are not complete DER, or more than that"
        )
    for raw in data, data.removesuffix(b"\n"), data.removesuffix(b"\r\n"):
        if key := _from_raw(raw, named):
            return key
    if len(data) in (algorithm.signature_bytes for algorithm in ALGORITHMS.values()):
        raise HarnessError(f"{it_holds} {len(data)} bytes, the size of a signature and of no key")
    raise HarnessError(
        f"{it_holds} {len(data)} bytes, the size of no ML-DSA or Dilithium key, and is not complete"
        f" DER; {FORMATS}"
    )


def _from_raw(data: bytes, named: Algorithm | None) -> Key | None:
    if len(data) == SEED_BYTES:
        if named is None:
            raise HarnessError("it may be a bare seed; if so, name its algorithm with --algorithm")
        return from_seed(named, data)
    if len(data) in LEVELS:
        return Key(data, LEVELS[len(data)], False)
    for algorithm in ALGORITHMS.values():
        size = algorithm.secret_key_bytes
        if len(data) in (size, size + algorithm.public_key_bytes):
            secret, public = data[:size], data[size:] or None
            if not secrecy.has_secret_vector(secret):
                raise HarnessError("it has the size of a secret key, but not the contents of one")
            # Only the check can tell a key of round 3.1 from one of its AES variant.
            if not algorithm.is_ml_dsa and host.derive_public_key(algorithm, secret) is None:
                algorithm = AES_VARIANTS[f"{algorithm.name}-AES"]
            return _checked(pkix.Contents(algorithm.name, public, expanded=secret))
    return None


def _checked(contents: pkix.Contents) -> Key:
    """The key, if every part that the file has agrees with every other."""
    label, public, seed, secret = contents
    algorithm = pkix.algorithm_of(label)
    level = LEVELS[algorithm.public_key_bytes]
    for name, part, size in (
        ("public key", public, algorithm.public_key_bytes),
        ("seed", seed, SEED_BYTES),
        ("expanded key", secret, algorithm.secret_key_bytes),
    ):
        if part is not None and len(part) != size:
            raise HarnessError(f"its {label} {name} has {len(part)} bytes, not {size}")
    if seed is not None and label.endswith("-ipd"):
        if secret is None:
            raise HarnessError("its seed is for the draft of FIPS 204; export the expanded key")
        seed = None
    if seed is not None:
        expanded = from_seed(algorithm, seed).data
        if secret is not None and not hmac.compare_digest(secret, expanded):
            raise HarnessError("its seed and its expanded key disagree")
        secret = expanded
    if secret is None:
        assert public is not None
        return Key(public, level, False, algorithm, label=label)
    key = Key(secret, level, True, algorithm, seed, label)
    if public not in (None, public_key(key).data):
        raise HarnessError("its public key and its private key disagree")
    return key


def save(
    path: Path, data: bytes, name: str, comment: str, *, secret: bool = False, source: bytes = b""
) -> None:
    """Writes C source to a .c or .h, and raw bytes to any other. A secret gets mode 0600.

    It replaces no private key, but for a mere copy of `data` or of the key that is its `source`.
    """
    is_c = path.suffix.lower() in (".c", ".h")
    contents = c_array(name, data, comment).encode() if is_c else data
    secrecy.protect(path, data, source)
    files.write(path, contents, private=secret)


def c_array(name: str, data: bytes, comment: str) -> str:
    if not re.fullmatch(r"[A-Za-z_][A-Za-z0-9_]*", name):
        raise HarnessError(f"{name!r} is not a C identifier")
    rows = (data[at : at + 16] for at in range(0, len(data), 16))
    body = "".join(f"    {' '.join(f'0x{byte:02x},' for byte in row)}\n" for row in rows)
    return (
        f"/* {comment} */\n#include <stdint.h>\n\n"
        f"const uint8_t {name}[{len(data)}] = {{\n{body}}};\n"
    )
