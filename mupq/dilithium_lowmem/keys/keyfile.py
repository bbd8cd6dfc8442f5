"""Reads and checks a key, and writes its parts as PEM or as C."""

import hashlib
import hmac
import re
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from cryptography.exceptions import UnsupportedAlgorithm
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import mldsa
from cryptography.hazmat.primitives.serialization import Encoding, PrivateFormat, PublicFormat

from ..base import files
from ..base.algorithms import ALGORITHMS, SEED_BYTES, Algorithm
from ..base.errors import HarnessError
from . import contents, host
from .contents import LEVELS, Contents

MAX_FILE_BYTES = 65536

Signer = mldsa.MLDSA44PrivateKey | mldsa.MLDSA65PrivateKey | mldsa.MLDSA87PrivateKey
Verifier = mldsa.MLDSA44PublicKey | mldsa.MLDSA65PublicKey | mldsa.MLDSA87PublicKey
SIGNERS: dict[str, type[Signer]] = {
    "ML-DSA-44": mldsa.MLDSA44PrivateKey,
    "ML-DSA-65": mldsa.MLDSA65PrivateKey,
    "ML-DSA-87": mldsa.MLDSA87PrivateKey,
}
VERIFIERS: dict[str, type[Verifier]] = {
    "ML-DSA-44": mldsa.MLDSA44PublicKey,
    "ML-DSA-65": mldsa.MLDSA65PublicKey,
    "ML-DSA-87": mldsa.MLDSA87PublicKey,
}

_DAMAGED = "the secret key is damaged: its parts disagree"
_FAULTY = "our C and another implementation disagree on this key: the machine or compiler failed"


@dataclass(frozen=True)
class Key:
    """The parts are in the encodings of FIPS 204 or of round 3.1, and agree with each other."""

    public: bytes
    algorithm: Algorithm | None = None  # a raw public key does not tell its version
    seed: bytes | None = field(default=None, repr=False)
    expanded: bytes | None = field(default=None, repr=False)  # only if the file has it
    label: str = ""  # the file's own name for its algorithm

    @property
    def level(self) -> int:
        return LEVELS[len(self.public)]

    @property
    def secret(self) -> bool:
        return self.seed is not None or self.expanded is not None


def load(path: Path, algorithm: Algorithm | None = None) -> Key:
    """A public key, or a secret key that has been checked in full.

    A bare seed needs `algorithm`. Any other key must agree with it.
    """
    data = files.read_bounded(path, MAX_FILE_BYTES, "a key")
    try:
        key = _checked(_as_keygen_writes(data) or _in_another_form(data, algorithm))
        return key if algorithm is None else _as_named(key, algorithm)
    except HarnessError as error:
        raise HarnessError(f"{path}: {error}") from None


def algorithm_of(key: Key) -> Algorithm:
    """A key that does not tell its version is taken for ML-DSA."""
    return key.algorithm or ALGORITHMS[{2: "ML-DSA-44", 3: "ML-DSA-65", 5: "ML-DSA-87"}[key.level]]


def key_hash(key: Key) -> bytes:
    """tr, the hash of the public key: FIPS 204 algorithm 6 line 9. Round 3.1 takes half as much."""
    return hashlib.shake_256(key.public).digest(64 if algorithm_of(key).is_ml_dsa else 32)


def secret_key(key: Key) -> bytes:
    """The expanded key of a private key. From a seed, that takes our C."""
    if key.expanded is not None:
        return key.expanded
    assert key.seed is not None
    public, secret = host.expand_seed(algorithm_of(key), key.seed)
    if not key.public == public == _public_of(algorithm_of(key), secret):
        raise HarnessError(_FAULTY)
    return secret


def _as_keygen_writes(data: bytes) -> Contents | None:
    """RFC 9881's PEM of a seed or of a public key, with nothing else in the file.

    cryptography would pass over a second key, so what it read must give the whole file again.
    """
    text = files.as_text(data).encode()
    with suppress(ValueError, TypeError, UnsupportedAlgorithm):
        key: object
        if b"PRIVATE KEY" in text:
            key = serialization.load_pem_private_key(text, None)
        else:
            key = serialization.load_pem_public_key(text)
        for label in SIGNERS:
            if isinstance(key, SIGNERS[label]) and as_pem(key).split() == text.split():
                return Contents(label, seed=key.private_bytes_raw())
            if isinstance(key, VERIFIERS[label]) and as_pem(key).split() == text.split():
                return Contents(label, public=key.public_bytes_raw())
    return None


def _in_another_form(data: bytes, named: Algorithm | None) -> Contents:
    from . import forms  # It needs asn1crypto and cbor2, which the usual job does without.

    return forms.parse(data, named)


def _as_named(key: Key, algorithm: Algorithm) -> Key:
    if key.algorithm not in (None, algorithm) or key.level != LEVELS[algorithm.public_key_bytes]:
        found = key.algorithm.name if key.algorithm else f"level {key.level}"
        raise HarnessError(f"it is a key for {found}, not {algorithm.name}")
    return replace(key, algorithm=algorithm)


def _checked(parts: Contents) -> Key:
    """The key, if every part that the file has agrees with every other."""
    label, public, seed, expanded = parts
    algorithm = contents.algorithm_of(label) if label else None
    if algorithm is not None:
        for name, part, size in (
            ("public key", public, algorithm.public_key_bytes),
            ("seed", seed, SEED_BYTES),
            ("expanded key", expanded, algorithm.secret_key_bytes),
        ):
            if part is not None and len(part) != size:
                raise HarnessError(f"its {label} {name} has {len(part)} bytes, not {size}")
    if seed is not None and label.endswith("-ipd"):
        if expanded is None:
            raise HarnessError("its seed is for the draft of FIPS 204; export the expanded key")
        seed = None
    if algorithm is not None and seed is not None:
        key = Key(_public_of_seed(algorithm, seed), algorithm, seed, label=label)
        if expanded is not None and not hmac.compare_digest(expanded, secret_key(key)):
            raise HarnessError("its seed and its expanded key disagree")
    elif algorithm is not None and expanded is not None:
        key = Key(_public_of(algorithm, expanded), algorithm, expanded=expanded, label=label)
    else:
        assert public is not None
        if contents.has_secret_vector(public):
            raise HarnessError("it has the size of a public key, but holds part of a secret key")
        key = Key(public, algorithm, label=label)
    if public not in (None, key.public):
        raise HarnessError("its public key and its private key disagree")
    return key


def _public_of_seed(algorithm: Algorithm, seed: bytes) -> bytes:
    if algorithm.is_ml_dsa:
        return SIGNERS[algorithm.name].from_seed_bytes(seed).public_key().public_bytes_raw()
    return host.expand_seed(algorithm, seed)[0]


def _public_of(algorithm: Algorithm, secret: bytes) -> bytes:
    """cryptography takes no expanded key, so our C is checked by tr, which follows rho and K."""
    public = host.derive_public_key(algorithm, secret)
    if public is None:
        raise HarnessError(_DAMAGED)
    if not secret[2 * SEED_BYTES :].startswith(key_hash(Key(public, algorithm))):
        raise HarnessError(_FAULTY)
    return public


def as_pem(key: Signer | Verifier) -> bytes:
    """Of a private key, this is the seed alone, which RFC 9881 recommends."""
    if isinstance(key, Signer):
        return key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, serialization.NoEncryption())
    return key.public_bytes(Encoding.PEM, PublicFormat.SubjectPublicKeyInfo)


def is_public_pem(data: bytes) -> bool:
    """Whether this is the PEM of a public key of ours, and nothing more."""
    block = rb"-----BEGIN PUBLIC KEY-----[A-Za-z0-9+/=\s]+-----END PUBLIC KEY-----\s*"
    if len(data) <= MAX_FILE_BYTES and re.fullmatch(block, data):
        with suppress(HarnessError):
            return not _checked(_as_keygen_writes(data) or _in_another_form(data, None)).secret
    return False


def c_array(name: str, data: bytes, comment: str) -> str:
    if not re.fullmatch(r"[A-Za-z_][A-Za-z0-9_]*", name):
        raise HarnessError("the name of the array is not a C identifier")
    rows = (data[at : at + 16] for at in range(0, len(data), 16))
    body = "".join(f"    {' '.join(f'0x{byte:02x},' for byte in row)}\n" for row in rows)
    return (
        f"/* {comment} */\n#include <stdint.h>\n\n"
        f"const uint8_t {name}[{len(data)}] = {{\n{body}}};\n"
    )


def read_c_array(source: bytes) -> tuple[str, bytes] | None:
    """The comment and the bytes, if this is just what c_array writes."""
    text = files.as_text(source).replace("\r\n", "\n")
    head = re.match(r"/\* (.*) \*/\n.*\n\nconst uint8_t ([A-Za-z_]\w*)", text, re.ASCII)
    if head is None:
        return None
    data = bytes.fromhex("".join(re.findall(r" 0x([0-9a-f]{2}),", text)))
    return (head[1], data) if text == c_array(head[2], data, head[1]) else None
