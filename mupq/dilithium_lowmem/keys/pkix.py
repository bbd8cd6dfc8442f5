"""Finds the ML-DSA key in PEM or DER: SubjectPublicKeyInfo, PKCS#8 or an X.509 certificate."""

from typing import NamedTuple

from asn1crypto import core, keys, parser, pem

from ..base.errors import HarnessError

OIDS = {
    "2.16.840.1.101.3.4.3.17": "ML-DSA-44",
    "2.16.840.1.101.3.4.3.18": "ML-DSA-65",
    "2.16.840.1.101.3.4.3.19": "ML-DSA-87",
}
LABELS = ("PUBLIC KEY", "PRIVATE KEY", "CERTIFICATE")
ENCRYPTED = "the key is encrypted; decrypt it with `openssl pkey -in KEY -out PLAIN`"
UNKNOWN = "it is not a public key, a PKCS#8 private key or a certificate"

# The first byte of an element.
INTEGER, BITS, OCTETS, SEQUENCE, SEED, VERSION = 0x02, 0x03, 0x04, 0x30, 0x80, 0xA0


class Contents(NamedTuple):
    """A public key has only `public`; a private key has `seed`, `expanded` or both."""

    algorithm: str
    public: bytes | None = None
    seed: bytes | None = None
    expanded: bytes | None = None


def is_der(data: bytes) -> bool:
    """Whether this is exactly one SEQUENCE. One raw key in 2^32 is."""
    try:
        parser.parse(data, strict=True)
    except ValueError:
        return False
    return data[0] == SEQUENCE


def from_pem(data: bytes) -> Contents:
    lines = data.decode("utf-8-sig", errors="replace").splitlines()
    try:
        blocks = list(pem.unarmor("\n".join(map(str.strip, lines)).encode(), multiple=True))
    except ValueError:
        blocks = []
    if len(blocks) != data.count(b"-----BEGIN "):
        raise HarnessError("its PEM block is damaged or cut short")
    if len(blocks) > 1:
        labels = ", ".join(block[0] for block in blocks)
        raise HarnessError(f"it has {len(blocks)} PEM blocks ({labels}); keep the one you mean")
    label, headers, der = blocks[0]
    if "ENCRYPTED" in label + headers.get("Proc-Type", ""):
        raise HarnessError(ENCRYPTED)
    if label not in LABELS:
        raise HarnessError(f"its PEM block is {label}, not an ML-DSA key or certificate")
    return from_der(der)


def from_der(der: bytes) -> Contents:
    try:
        match _elements(der):
            case [(tag, body)] if tag == SEQUENCE:
                return _contents(body)
    except ValueError:
        raise HarnessError("its DER is damaged or cut short") from None
    raise HarnessError(UNKNOWN)


def _contents(body: bytes) -> Contents:
    tags, values = _split(body)
    if tags == [SEQUENCE, BITS] and values[1][:1] == b"\0":
        return Contents(_algorithm(values[0]), public=values[1][1:])
    if tags[:3] == [INTEGER, SEQUENCE, OCTETS]:
        return _private(_algorithm(values[1]), values[2])
    if tags == [SEQUENCE, OCTETS]:
        raise HarnessError(ENCRYPTED)
    if tags == [SEQUENCE, SEQUENCE, BITS]:
        # The subject's key follows the serial number, signature algorithm, issuer, dates and name.
        fields = [value for tag, value in _elements(values[0]) if tag != VERSION]
        if len(fields) > 5 and _split(fields[5])[0] == [SEQUENCE, BITS]:
            return _contents(fields[5])
    raise HarnessError(UNKNOWN)


def _private(algorithm: str, choice: bytes) -> Contents:
    tags, values = _split(choice)
    if tags == [SEED]:
        return Contents(algorithm, seed=values[0])
    if tags == [OCTETS]:
        return Contents(algorithm, expanded=values[0])
    if tags == [SEQUENCE]:
        tags, values = _split(values[0])
        if tags == [OCTETS, OCTETS]:
            return Contents(algorithm, seed=values[0], expanded=values[1])
    raise HarnessError("its private key is not a seed, an expanded key or both")


def _algorithm(identifier: bytes) -> str:
    oid = core.ObjectIdentifier.load(identifier).dotted
    if oid not in OIDS:
        name = keys.PublicKeyAlgorithmId.map(oid)
        raise HarnessError(f"the key's algorithm is {name}, not ML-DSA-44, -65 or -87")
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
