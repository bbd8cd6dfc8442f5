"""Finds the key in PEM or DER: SubjectPublicKeyInfo, PKCS#8, an X.509 certificate or a request.

Besides the forms of RFC 9881, it reads what libraries wrote before that.
"""

import re
from contextlib import suppress

from asn1crypto import core, csr, keys, parser, pem, x509

from ..base.algorithms import SEED_BYTES, Algorithm
from ..base.errors import HarnessError
from . import spelling
from .contents import OIDS, Contents, algorithm_of

# Of several blocks, the one whose label comes first here is the key.
LABELS = ("PRIVATE KEY", "PUBLIC KEY", "CERTIFICATE REQUEST", "CERTIFICATE")
ENCRYPTED = "the key is encrypted; decrypt it with `openssl pkey -in KEY -out PLAIN`"
UNKNOWN = "it is not a public key, a PKCS#8 private key, a certificate or a request for one"

# The first byte of an element.
INTEGER, BITS, OCTETS, SEQUENCE, SEED = 0x02, 0x03, 0x04, 0x30, 0x80
PUBLIC_KEY = 0x81  # beside a private key, in version 2 of PKCS#8

_PADDING = b"\0\xff \t\r\n"  # what an editor or a flash sector adds to DER


def public_pem(algorithm: Algorithm, public: bytes) -> bytes:
    [oid] = (oid for oid, label in OIDS.items() if label == algorithm.name)
    identifier = core.Sequence(contents=core.ObjectIdentifier(oid).dump())
    info = core.Sequence(contents=identifier.dump() + core.OctetBitString(public).dump())
    return bytes(pem.armor("PUBLIC KEY", info.dump()))


def is_der(data: bytes) -> bool:
    """Whether this is one SEQUENCE, with at most padding after it. One raw key in 2^32 is."""
    try:
        return data[:1] == bytes([SEQUENCE]) and not data[parser.peek(data) :].strip(_PADDING)
    except ValueError:
        return False


def starts_as_der(data: bytes) -> bool:
    """Whether the first bytes name one of our algorithms, whatever has become of the rest."""
    return any(core.ObjectIdentifier(oid).dump() in data[:32] for oid in OIDS)


def from_pem(text: str) -> Contents:
    """One key. After it may come its public key, request or certificate, and then a chain."""
    blocks = sorted(spelling.unarmour(text), key=_rank)
    ranks = [_rank(block) for block in blocks]
    if ranks.count(ranks[0]) > 1:
        many = f"{ranks.count(ranks[0])} PEM blocks of the kind {LABELS[ranks[0]]}"
        raise HarnessError(f"it has {many}; keep the one you mean")
    contents = from_der(blocks[0].data)
    return _with_public(contents, from_der(blocks[1].data).public) if blocks[1:] else contents


def _rank(block: spelling.Block) -> int:
    if "ENCRYPTED" in block.label or "ENCRYPTED" in block.headers.get("Proc-Type", ""):
        raise HarnessError(ENCRYPTED)
    label = re.sub(r"^(ML ?DSA|DILITHIUM|X509|NEW)[0-9 ]*(AES )?", "", block.label)
    if label not in LABELS:
        raise HarnessError(f"its PEM block is {block.label}, not an ML-DSA key or certificate")
    return LABELS.index(label)


def _with_public(contents: Contents, public: bytes | None) -> Contents:
    if public is None or contents.public not in (None, public):
        raise HarnessError("its two public keys disagree; keep the one you mean")
    return contents._replace(public=public)


def from_der(der: bytes) -> Contents:
    try:
        element = der[: parser.peek(der)]
        if is_der(der):
            return _contents(element)
    except (ValueError, TypeError):
        raise HarnessError("its DER is damaged or cut short") from None
    if der[0] == SEQUENCE and starts_as_der(der):
        raise HarnessError(f"it has {len(der) - len(element)} more bytes after its DER")
    raise HarnessError(UNKNOWN)


def _contents(der: bytes) -> Contents:
    """asn1crypto's own types for keys refuse an algorithm that they do not know."""
    tags, values = _split(parser.parse(der)[4])
    if tags == [SEQUENCE, BITS]:
        label = _algorithm(values[0])
        return Contents(label, public=_public(label, values[1]))
    if tags[:3] == [INTEGER, SEQUENCE, OCTETS]:
        contents = _private(_algorithm(values[1]), values[2])
        if PUBLIC_KEY not in tags:
            return contents
        return _with_public(contents, _public(contents.label, values[tags.index(PUBLIC_KEY)]))
    if tags == [SEQUENCE, OCTETS]:
        raise HarnessError(ENCRYPTED)
    for kind, signed_part, key in (
        (x509.Certificate, "tbs_certificate", "subject_public_key_info"),
        (csr.CertificationRequest, "certification_request_info", "subject_pk_info"),
    ):
        with suppress(ValueError, TypeError, KeyError):
            info = kind.load(der)[signed_part][key]
            if _split(info.contents)[0] == [SEQUENCE, BITS]:
                return _contents(info.dump())
    raise HarnessError(UNKNOWN)


def _public(label: str, bits: bytes) -> bytes:
    """From the contents of a BIT STRING, whose first byte counts the unused bits."""
    if bits[:1] != b"\0":
        raise ValueError
    public = bits[1:]
    if len(public) > algorithm_of(label).public_key_bytes and is_der(public):
        tags, values = _split(parser.parse(public)[4])
        if tags == [OCTETS, OCTETS]:  # rho and t1, as in Bouncy Castle 1.72
            return b"".join(values)
    return public


def _private(label: str, choice: bytes) -> Contents:
    # Bytes without a tag are known by their length, which none of the tagged forms has.
    if bare := _by_length(label, choice):
        return bare
    tags, values = _split(choice) if _is_one_element(choice) else ([], [])
    if tags == [SEED]:
        return Contents(label, seed=values[0])
    if tags == [OCTETS]:
        return _by_length(label, values[0]) or Contents(label, expanded=values[0])
    if tags == [SEQUENCE]:
        tags, values = _split(values[0])
        if tags == [OCTETS, OCTETS]:
            return Contents(label, seed=values[0], expanded=values[1])
        if tags == [INTEGER, *[BITS] * 6]:  # rho, K, tr, s1, s2 and t0, as in Bouncy Castle 1.76
            return Contents(label, expanded=b"".join(value[1:] for value in values[1:]))
    raise HarnessError("its private key is not a seed, an expanded key or both")


def _by_length(label: str, data: bytes) -> Contents | None:
    """A seed, an expanded key, or that with its public key after it, as oqs-provider has it."""
    algorithm = algorithm_of(label)
    size = algorithm.secret_key_bytes
    if len(data) == SEED_BYTES:
        return Contents(label, seed=data)
    if len(data) in (size, size + algorithm.public_key_bytes):
        return Contents(label, data[size:] or None, expanded=data[:size])
    return None


def _is_one_element(data: bytes) -> bool:
    try:
        parser.parse(data, strict=True)
    except ValueError:
        return False
    return True


def _algorithm(identifier: bytes) -> str:
    oid = core.ObjectIdentifier.load(identifier).dotted
    if oid not in OIDS:
        name = keys.PublicKeyAlgorithmId.map(oid)
        raise HarnessError(f"the key's algorithm is {name}, not ML-DSA or Dilithium round 3.1")
    return OIDS[oid]


def _split(data: bytes) -> tuple[list[int], list[bytes]]:
    """The first byte and the contents of each element."""
    tags, values = [], []
    while data:
        tags.append(data[0])
        values.append(parser.parse(data)[4])
        data = data[parser.peek(data) :]
    return tags, values
