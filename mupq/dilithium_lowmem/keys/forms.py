"""Tells which of the many forms of a key a file has, and takes the key's parts out of it."""

from ..base.algorithms import ALGORITHMS, SEED_BYTES, Algorithm
from ..base.errors import HarnessError
from . import host, listings, pkix, spelling
from .contents import LEVELS, Contents, has_secret_vector

FORMS = "give PEM, DER, a JWK, a COSE_Key, or the raw key as bytes, hexadecimal, base64 or an array"


def parse(data: bytes, named: Algorithm | None) -> Contents:
    """`named` is the algorithm of a bare seed."""
    text = spelling.as_text(data)
    if text is None:
        return _from_bytes(data, named, "it holds")
    if spelling.is_armoured(text):
        return pkix.from_pem(text)
    if listings.is_json(text):
        return listings.from_jwk(text)
    if contents := listings.from_openssl(text):
        return contents
    try:
        data, spelled = spelling.decode(text)
    except HarnessError as error:
        raise HarnessError(f"it is text with no PEM block, and {error}; {FORMS}") from None
    # A store of secrets often keeps a whole file in base64.
    if (text := spelling.as_text(data)) and spelling.is_armoured(text):
        return pkix.from_pem(text)
    return _from_bytes(data, named, f"it has no PEM block, and as {spelled} it holds")


def _from_bytes(data: bytes, named: Algorithm | None, it_holds: str) -> Contents:
    # This comes first, since a certificate can have the size of a raw key. A seed is so short that
    # one in 2^16 would pass for DER.
    if not SEED_BYTES <= len(data) <= SEED_BYTES + 2 and pkix.is_der(data):
        return pkix.from_der(data)
    if pkix.starts_as_der(data):
        raise HarnessError(
            f"{it_holds} {len(data)} bytes, which are not complete DER, or more than that"
        )
    for raw in data, data.removesuffix(b"\n"), data.removesuffix(b"\r\n"):
        if contents := _from_raw(raw, named):
            return contents
    if len(data) in (algorithm.signature_bytes for algorithm in ALGORITHMS.values()):
        raise HarnessError(f"{it_holds} {len(data)} bytes, the size of a signature and of no key")
    if contents := listings.from_cose(data):
        return contents
    raise HarnessError(
        f"{it_holds} {len(data)} bytes, the size of no ML-DSA or Dilithium key, and is not complete"
        f" DER; {FORMS}"
    )


def _from_raw(data: bytes, named: Algorithm | None) -> Contents | None:
    if len(data) == SEED_BYTES:
        if named is None:
            raise HarnessError("it may be a bare seed; if so, name its algorithm with --algorithm")
        return Contents(named.name, seed=data)
    if len(data) in LEVELS:
        return Contents("", public=data)
    for label, algorithm in ALGORITHMS.items():
        size = algorithm.secret_key_bytes
        if len(data) in (size, size + algorithm.public_key_bytes):
            secret, public = data[:size], data[size:] or None
            if not has_secret_vector(secret):
                raise HarnessError("it has the size of a secret key, but not the contents of one")
            # Only the check can tell a key of round 3.1 from one of its AES variant.
            is_aes = not algorithm.is_ml_dsa and host.derive_public_key(algorithm, secret) is None
            return Contents(f"{label}-AES" if is_aes else label, public, expanded=secret)
    return None
