"""Reads a COSE_Sign1 as RFC 9052 says, with cbor2 and cryptography."""

import cbor2

# By the public key's size, from the registry of COSE algorithms.
COSE_ALGORITHMS = {1312: -48, 1952: -49, 2592: -50}


def parts_of(token):
    """The protected header, the claims, the bytes that are signed, and the signature."""
    decoded = cbor2.loads(token)
    protected, unprotected, payload, signature = decoded.value
    assert decoded.tag == 18 and not unprotected
    for encoded in token, protected, payload:
        assert cbor2.dumps(cbor2.loads(encoded), canonical=True) == encoded
    signed = cbor2.dumps(["Signature1", protected, b"", payload])
    return cbor2.loads(protected), cbor2.loads(payload), signed, signature


def verified_claims(token, key):
    header, claims, signed, signature = parts_of(token)
    assert header == {1: COSE_ALGORITHMS[len(key.public_bytes_raw())]}
    key.verify(signature, signed)
    return claims
