"""One test key, and the DER in which libraries wrap keys. None of it uses the package's writer."""

import base64
import hashlib

from asn1crypto.core import ObjectIdentifier
from cryptography.hazmat.primitives.asymmetric import mldsa
from dilithium_py.ml_dsa import ML_DSA_44

SEED = hashlib.sha256(b"a test key").digest()
PK, SK = ML_DSA_44.key_derive(SEED)
PURE, PREHASH = "2.16.840.1.101.3.4.3.17", "2.16.840.1.101.3.4.3.32"


def element(tag, *parts):
    body = b"".join(parts)
    length = bytes([len(body)]) if len(body) < 128 else b"\x82" + len(body).to_bytes(2, "big")
    return bytes([tag]) + length + body


def private_der(choice, oid=PURE, public=None):
    version, beside = (b"\0", b"") if public is None else (b"\1", element(0x81, b"\0", public))
    identifier = element(0x30, ObjectIdentifier(oid).dump())
    return element(0x30, element(2, version), identifier, element(4, choice), beside)


def public_der(public=PK, oid=PURE):
    return element(0x30, element(0x30, ObjectIdentifier(oid).dump()), element(3, b"\0", public))


def armour(label, der):
    return b"-----BEGIN %s-----\n%s-----END %s-----\n" % (label, base64.encodebytes(der), label)


def flipped(data, at):
    changed = bytearray(data)
    changed[at] ^= 1
    return bytes(changed)


PRIVATE_PEM = armour(b"PRIVATE KEY", private_der(element(0x80, SEED)))
PUBLIC_PEM = armour(b"PUBLIC KEY", public_der())
VERIFIER = mldsa.MLDSA44PublicKey.from_public_bytes(PK)
