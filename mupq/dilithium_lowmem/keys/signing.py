"""ML-DSA and HashML-DSA on a message that comes in pieces, by way of its representative mu.

PyPI's cryptography verifies, and signs with a seed. Our library signs with an expanded key, and
when the signature is to be deterministic.
"""

import hashlib
import re
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple

from cryptography.exceptions import InvalidSignature

from ..base import files
from ..base.errors import HarnessError
from . import host, keyfile, spelling
from .keyfile import Key

MAX_CONTEXT_BYTES = 255
FULL_STRENGTH_DIGEST_BYTES = {2: 32, 3: 48, 5: 64}  # by level: FIPS 204 section 5.4


class Hash(NamedTuple):
    in_hashlib: str
    number: int  # ends its OID, and is its dilithium_hash
    digest_bytes: int


HASHES = {
    "sha256": Hash("sha256", 1, 32),
    "sha384": Hash("sha384", 2, 48),
    "sha512": Hash("sha512", 3, 64),
    "sha224": Hash("sha224", 4, 28),
    "sha512-224": Hash("sha512_224", 5, 28),
    "sha512-256": Hash("sha512_256", 6, 32),
    "sha3-224": Hash("sha3_224", 7, 28),
    "sha3-256": Hash("sha3_256", 8, 32),
    "sha3-384": Hash("sha3_384", 9, 48),
    "sha3-512": Hash("sha3_512", 10, 64),
    "shake128": Hash("shake_128", 11, 32),
    "shake256": Hash("shake_256", 12, 64),
}
_HASH_OID = bytes.fromhex("06096086480165030402")  # 2.16.840.1.101.3.4.2 in DER, but its last byte
_NO_SIGNATURE = re.compile("KEY|CERTIFICATE|CMS|PKCS|PGP|SSH")  # in the label of a PEM block
_HINT_SHAPES = {2420: (80, 4), 3309: (55, 6), 4627: (75, 8)}  # omega and k, by signature size


@dataclass(frozen=True)
class Mode:
    """What signer and verifier must agree on, besides the key."""

    context: bytes = b""
    prehash: str | None = None  # one of HASHES

    def __post_init__(self) -> None:
        if len(self.context) > MAX_CONTEXT_BYTES:
            size = len(self.context)
            raise HarnessError(f"a context has at most {MAX_CONTEXT_BYTES} bytes, not {size}")


def sign_mu(key: Key, mu: bytes, *, deterministic: bool = False) -> bytes:
    """Takes a private key."""
    algorithm = keyfile.algorithm_of(key)
    if key.seed is not None and not deterministic:
        signature = keyfile.SIGNERS[algorithm.name].from_seed_bytes(key.seed).sign_mu(mu)
    else:
        secret = keyfile.secret_key(key)
        signature = host.sign_mu(algorithm, secret, mu, deterministic=deterministic)
    # A faulty signature can give away the key, so it never leaves.
    if not verify_mu(key, mu, signature):
        raise HarnessError("the new signature does not verify: this machine or its compiler failed")
    return signature


def load_signature(path: Path) -> bytes:
    """From raw bytes, their text, or a PEM block."""
    data = files.read_bounded(path, keyfile.MAX_FILE_BYTES, "a signature")
    text = spelling.as_text(data)
    if text is None:
        return data
    try:
        if not spelling.is_armoured(text):
            return spelling.decode(text)[0]
        blocks = [each for each in spelling.unarmour(text) if not _NO_SIGNATURE.search(each.label)]
        if len(blocks) != 1:
            raise HarnessError(f"it has {len(blocks)} PEM blocks of a bare signature, not 1")
        return blocks[0].data
    except HarnessError as error:
        raise HarnessError(f"{path}: {error}") from None


def is_signature(data: bytes) -> bool:
    """Whether this has a signature's size, and ends in hints as FIPS 204 algorithm 20 packs them.

    A signature has dozens of hints. Asking for k of them tells it from a file padded with zeros.
    """
    if len(data) not in _HINT_SHAPES:
        return False
    omega, k = _HINT_SHAPES[len(data)]
    positions, ends = data[-omega - k : -k], list(data[-k:])
    rows = [list(positions[start:end]) for start, end in pairwise([0, *ends])]
    is_ordered = ends == sorted(ends) and all(row == sorted(set(row)) for row in rows)
    return is_ordered and k <= ends[-1] <= omega and not any(positions[ends[-1] :])


def mu_of(key: Key, message: Iterable[bytes], mode: Mode) -> bytes:
    """H(tr | M'), FIPS 204 algorithm 7 line 6, with the M' of algorithm 2 or of algorithm 4."""
    algorithm = keyfile.algorithm_of(key)
    if not algorithm.is_ml_dsa:
        raise HarnessError(f"the key is for {algorithm.name}, of round 3.1; this takes only ML-DSA")
    mu = hashlib.shake_256(keyfile.key_hash(key))
    mu.update(bytes([mode.prehash is not None, len(mode.context)]) + mode.context)
    for piece in message if mode.prehash is None else _prehashed(message, HASHES[mode.prehash]):
        mu.update(piece)
    return mu.digest(64)


def _prehashed(message: Iterable[bytes], function: Hash) -> tuple[bytes, bytes]:
    """The function's OID, and the digest."""
    state: Any = hashlib.new(function.in_hashlib)
    for piece in message:
        state.update(piece)
    digest = state.digest() if state.digest_size else state.digest(function.digest_bytes)
    return _HASH_OID + bytes([function.number]), digest


def verify_mu(key: Key, mu: bytes, signature: bytes) -> bool:
    verifier = keyfile.VERIFIERS[keyfile.algorithm_of(key).name].from_public_bytes(key.public)
    try:
        verifier.verify_mu(signature, mu)
    except InvalidSignature:
        return False
    return True
