"""The functions of dilithium.h as requests to mupq/firmware/libraryserver.c."""

import hashlib
from dataclasses import dataclass

from ..base.algorithms import Algorithm
from .protocol import Argument, Call, Input, Output

TINY, LOWMEM, FAST = SETTINGS = 1, 2, 3
MU_BYTES = 64

HASHES = {
    "SHA2-256": "sha256",
    "SHA2-384": "sha384",
    "SHA2-512": "sha512",
    "SHA2-224": "sha224",
    "SHA2-512/224": "sha512_224",
    "SHA2-512/256": "sha512_256",
    "SHA3-224": "sha3_224",
    "SHA3-256": "sha3_256",
    "SHA3-384": "sha3_384",
    "SHA3-512": "sha3_512",
    "SHAKE-128": "shake_128",
    "SHAKE-256": "shake_256",
}
"""ACVP's names and hashlib's, in the order of dilithium_hash, which starts at 1."""


@dataclass(frozen=True)
class Subject:
    """What is signed. `form` ends the names of the functions that take it."""

    data: bytes
    context: bytes = b""
    form: str = ""
    hash: int = 0


def digest_of(message: bytes, context: bytes, hash_name: str) -> Subject:
    if hash_name == "SHAKE-128":
        digest = hashlib.shake_128(message).digest(32)
    elif hash_name == "SHAKE-256":
        digest = hashlib.shake_256(message).digest(64)
    else:
        digest = hashlib.new(HASHES[hash_name], message).digest()
    return Subject(digest, context, "_digest", list(HASHES).index(hash_name) + 1)


def external_mu(mu: bytes) -> Subject:
    return Subject(mu, form="_mu")


def internal(tr: bytes, formatted_message: bytes) -> Subject:
    """M' of ML-DSA.Sign_internal and Verify_internal, which the library takes as its mu."""
    return external_mu(hashlib.shake_256(tr + formatted_message).digest(MU_BYTES))


def tr_of_public_key(pk: bytes) -> bytes:
    return hashlib.shake_256(pk).digest(64)


def tr_of_secret_key(sk: bytes) -> bytes:
    return sk[64:128]


def identifier(algorithm: Algorithm) -> int:
    """Its dilithium_algorithm: the number that ends its name."""
    return int(algorithm.name.removeprefix("ML-DSA-").removeprefix("Dilithium"))


def _call(
    function: str,
    algorithm: Algorithm,
    result: Argument,
    key: Argument,
    subject: Subject,
    rnd: bytes = b"",
) -> Call:
    numbers = identifier(algorithm), LOWMEM, subject.hash
    inputs = Input(subject.data), Input(subject.context), Input(rnd)
    return Call(f"dilithium_{function}{subject.form}", (*numbers, result, key, *inputs))


def keygen(algorithm: Algorithm, seed: bytes) -> Call:
    pk, sk = Output(algorithm.public_key_bytes), Output(algorithm.secret_key_bytes)
    return _call("keygen", algorithm, pk, sk, Subject(seed))


def sign(algorithm: Algorithm, sk: bytes, subject: Subject, rnd: bytes = b"") -> Call:
    """Deterministic if rnd is empty."""
    return _call("sign", algorithm, Output(algorithm.signature_bytes), Input(sk), subject, rnd)


def sign_from_seed(algorithm: Algorithm, seed: bytes, subject: Subject, rnd: bytes = b"") -> Call:
    """dilithium_seed_sign, after the calls that give it mu."""
    return _call(
        "seed_sign", algorithm, Output(algorithm.signature_bytes), Input(seed), subject, rnd
    )


def verify(algorithm: Algorithm, pk: bytes, subject: Subject, sig: bytes) -> Call:
    return _call("verify", algorithm, Input(sig), Input(pk), subject)
