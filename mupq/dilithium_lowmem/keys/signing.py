"""ML-DSA and HashML-DSA on a message that comes in pieces, by way of its representative mu.

Our library signs, and PyPI's cryptography verifies. So verifying needs no compiler, and every
signature has passed a second implementation before anyone sees it.
"""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric import mldsa

from ..base.errors import HarnessError
from . import host, keyfile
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
_VERIFIERS: dict[int, Any] = {
    2: mldsa.MLDSA44PublicKey,
    3: mldsa.MLDSA65PublicKey,
    5: mldsa.MLDSA87PublicKey,
}


@dataclass(frozen=True)
class Mode:
    """What signer and verifier must agree on, besides the key."""

    context: bytes = b""
    prehash: str | None = None  # one of HASHES

    def __post_init__(self) -> None:
        if len(self.context) > MAX_CONTEXT_BYTES:
            size = len(self.context)
            raise HarnessError(f"a context has at most {MAX_CONTEXT_BYTES} bytes, not {size}")


def sign(key: Key, message: Iterable[bytes], mode: Mode, *, deterministic: bool = False) -> bytes:
    if not key.secret:
        raise HarnessError("signing needs a private key, and this is a public one")
    mu = _mu(key, message, mode)
    signature = host.sign_mu(keyfile.algorithm_of(key), key.data, mu, deterministic=deterministic)
    # A faulty signature can give away the key, so it never leaves.
    if not _verifies(key, mu, signature):
        raise HarnessError("the new signature does not verify: this machine or its compiler failed")
    return signature


def verify(key: Key, message: Iterable[bytes], signature: bytes, mode: Mode) -> bool:
    return _verifies(key, _mu(key, message, mode), signature)


def _mu(key: Key, message: Iterable[bytes], mode: Mode) -> bytes:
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


def _verifies(key: Key, mu: bytes, signature: bytes) -> bool:
    verifier = _VERIFIERS[key.level].from_public_bytes(keyfile.public_key(key).data)
    try:
        verifier.verify_mu(signature, mu)
    except InvalidSignature:
        return False
    return True
