"""Finds the key in PEM or DER: SubjectPublicKeyInfo, PKCS#8 or an X.509 certificate.

It writes the forms of RFC 9881, and also reads what libraries wrote before that.
"""

import re
from typing import NamedTuple

from asn1crypto import core, keys, parser, pem

from ..base.algorithms import KNOWN, SEED_BYTES, Algorithm
from ..base.errors import HarnessError
from . import spelling

OIDS = {
    "2.16.840.1.101.3.4.3.17": "ML-DSA-44",
    "2.16.840.1.101.3.4.3.18": "ML-DSA-65",
    "2.16.840.1.101.3.4.3.19": "ML-DSA-87",
    "2.16.840.1.101.3.4.3.32": "HashML-DSA-44",
    "2.16.840.1.101.3.4.3.33": "HashML-DSA-65",
    "2.16.840.1.101.3.4.3.34": "HashML-DSA-87",
    # The initial public draft of FIPS 204 has the same keys, but other seeds and signatures.
    "1.3.6.1.4.1.2.267.12.4.4": "ML-DSA-44-ipd",
    "1.3.6.1.4.1.2.267.12.6.5": "ML-DSA-65-ipd",
    "1.3.6.1.4.1.2.267.12.8.7": "ML-DSA-87-ipd",
    "1.3.6.1.4.1.2.267.7.4.4": "Dilithium2",
    "1.3.6.1.4.1.2.267.7.6.5": "Dilithium3",
    "1.3.6.1.4.1.2.267.7.8.7": "Dilithium5",
    "1.3.6.1.4.1.2.267.11.4.4": "Dilithium2-AES",
    "1.3.6.1.4.1.2.267.11.6.5": "Dilithium3-AES",
    "1.3.6.1.4.1.2.267.11.8.7": "Dilithium5-AES",
}
LABELS = ("PUBLIC KEY", "PRIVATE KEY", "CERTIFICATE")
ENCRYPTED = "the key is encrypted; decrypt it with `openssl pkey -in KEY -out PLAIN`"
UNKNOWN = "it is not a public key, a PKCS#8 private key or a certificate"

# The first byte of an element.
INTEGER, BITS, OCTETS, SEQUENCE, SEED, VERSION = 0x02, 0x03, 0x04, 0x30, 0x80, 0xA0
PUBLIC_KEY = 0x81  # beside a private key, in version 2 of PKCS#8

_PADDING = b"\0\xff \t\r\n"  # what an editor or a flash sector adds to DER
_SEQUENCE_START = rb"\x30(?:[\0-\x80]|\x81.|\x82..)"


class Contents(NamedTuple):
    """A public key has only `public`; a private key has `seed`, `expanded` or both, and may too."""

    algorithm: str  # one of the values of OIDS
    public: bytes | None = None
    seed: bytes | None = None
    expanded: bytes | None = None


def algorithm_of(label: str) -> Algorithm:
    """The algorithm whose keys are those of one of the values of OIDS."""
    return KNOWN[label.removeprefix("Hash").removesuffix("-ipd")]


def public_pem(algorithm: Algorithm, public: bytes) -> bytes:
    der = _element(SEQUENCE, _identifier(algorithm), _element(BITS, b"\0", public))
    return bytes(pem.armor("PUBLIC KEY", der))


def private_pem(algorithm: Algorithm, seed: bytes) -> bytes:
    """The seed alone, which RFC 9881 recommends."""
    version, private = _element(INTEGER, b"\0"), _element(OCTETS, _element(SEED, seed))
    der = _element(SEQUENCE, version, _identifier(algorithm), private)
    return bytes(pem.armor("PRIVATE KEY", der))


def _identifier(algorithm: Algorithm) -> bytes:
    [oid] = (oid for oid, label in OIDS.items() if label == algorithm.name)
    return _element(SEQUENCE, core.ObjectIdentifier(oid).dump())


def _element(tag: int, *parts: bytes) -> bytes:
    return bytes(parser.emit(tag >> 6, tag >> 5 & 1, tag & 31, b"".join(parts)))


def is_der(data: bytes) -> bool:
    """Whether this is one SEQUENCE, with at most padding after it. One raw key in 2^32 is."""
    try:
        return data[:1] == bytes([SEQUENCE]) and not data[parser.peek(data) :].strip(_PADDING)
    except ValueError:
        return False


def starts_as_der(data: bytes) -> bool:
    """Whether the first bytes name one of our algorithms, whatever has become of the rest."""
    return any(core.ObjectIdentifier(oid).dump() in data[:32] for oid in OIDS)


def starts_as_private(data: bytes) -> bool:
    """Private keys of all algorithms start with a small version, or with the OID of PKCS#5."""
    version = rb"\x02\x01[\0-\x03][\x02\x04\x30]"
    encryption = _SEQUENCE_START + rb"\x06.\x2a\x86\x48\x86\xf7\x0d\x01[\x05\x0c]"
    return re.match(b"%s(?:%s|%s)" % (_SEQUENCE_START, version, encryption), data, re.S) is not None


def from_pem(data: bytes) -> Contents:
    """Line breaks may be missing, or be written as \\n, as in JSON or an environment variable."""
    text = re.sub(r"\\[rn]", "\n", data.decode("utf-8-sig", errors="replace"))
    begun = text.split("-----BEGIN ")[1:]
    matches = (re.match(r"([\w .#-]{1,64}?)-----(.*?)-----END \1-----", x, re.S) for x in begun)
    blocks = [match.groups() for match in matches if match]
    if not blocks or len(blocks) != len(begun):
        raise HarnessError("its PEM block is damaged or cut short")
    if len(blocks) > 1:
        labels = ", ".join(label for label, _ in blocks)
        raise HarnessError(f"it has {len(blocks)} PEM blocks ({labels}); keep the one you mean")
    label, body = blocks[0]
    if "ENCRYPTED" in label or "4,ENCRYPTED" in body:
        raise HarnessError(ENCRYPTED)
    if re.sub(r"(?i)^(ML-?DSA|Dilithium|X509)\S* ", "", label) not in LABELS:
        raise HarnessError(f"its PEM block is {label}, not an ML-DSA key or certificate")
    try:
        der = spelling.from_base64(re.sub(r"(?m)^[ \t]*[\w-]+: .*", "", body))  # without headers
    except ValueError:
        raise HarnessError("its PEM block is cut short, or has more than base64 in it") from None
    return from_der(der)


def from_der(der: bytes) -> Contents:
    try:
        body = parser.parse(der)[4]
        if is_der(der):
            return _contents(body)
    except (ValueError, TypeError):
        raise HarnessError("its DER is damaged or cut short") from None
    if der[0] == SEQUENCE and starts_as_der(der):
        raise HarnessError(f"it has {len(der) - parser.peek(der)} more bytes after its DER")
    raise HarnessError(UNKNOWN)


def _contents(body: bytes) -> Contents:
    tags, values = _split(body)
    if tags == [SEQUENCE, BITS]:
        label = _algorithm(values[0])
        return Contents(label, public=_public(label, values[1]))
    if tags[:3] == [INTEGER, SEQUENCE, OCTETS]:
        contents = _private(_algorithm(values[1]), values[2])
        if PUBLIC_KEY not in tags:
            return contents
        public = _public(contents.algorithm, values[tags.index(PUBLIC_KEY)])
        if contents.public not in (None, public):
            raise HarnessError("its two public keys disagree")
        return contents._replace(public=public)
    if tags == [SEQUENCE, OCTETS]:
        raise HarnessError(ENCRYPTED)
    if tags == [SEQUENCE, SEQUENCE, BITS]:
        # The subject's key follows the serial number, signature algorithm, issuer, dates and name.
        fields = [value for tag, value in _elements(values[0]) if tag != VERSION]
        if len(fields) > 5 and _split(fields[5])[0] == [SEQUENCE, BITS]:
            return _contents(fields[5])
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
    elements = _elements(data)
    return [tag for tag, _ in elements], [value for _, value in elements]


def _elements(data: bytes) -> list[tuple[int, bytes]]:
    elements = []
    while data:
        elements.append((data[0], parser.parse(data)[4]))
        data = data[parser.peek(data) :]
    return elements
