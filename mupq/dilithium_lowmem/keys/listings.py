"""Forms that name a key's parts: a JSON Web Key, a COSE_Key, and OpenSSL's `pkey -text`."""

import json
import re

import cbor2

from ..base.algorithms import SEED_BYTES
from ..base.errors import HarnessError
from . import spelling
from .contents import OIDS, Contents

_OBJECT = re.compile(r'\{\s*"[^"]*"\s*:')

# The labels and values of a COSE_Key, from RFC 9052 and RFC 9964.
_KTY, _ALG, _PUB, _PRIV = 1, 3, -1, -2
_AKP = 7
_COSE_ALGORITHMS = {-48: "ML-DSA-44", -49: "ML-DSA-65", -50: "ML-DSA-87"}


def is_json(text: str) -> bool:
    return _OBJECT.search(text) is not None


def from_jwk(text: str) -> Contents:
    """A key of type AKP, alone or as the only one of a set. Its `priv` is the seed.

    As with PEM, text before and after it is ignored.
    """
    try:
        key, end = json.JSONDecoder().raw_decode(text, text.index("{"))
    except (ValueError, RecursionError) as error:
        raise HarnessError(f"its JSON cannot be read: {error}") from None
    if is_json(text[end:]):
        raise HarnessError("it has several JSON objects; keep the one you mean")
    if isinstance(members := key.get("keys"), list):
        if len(members) != 1:
            raise HarnessError(f"it is a set of {len(members)} keys; keep the one you mean")
        key = members[0]
    if not isinstance(key, dict) or "kty" not in key:
        raise HarnessError('it is JSON, but has no "kty" as a JSON Web Key does')
    if key["kty"] != "AKP" or key.get("alg") not in list(OIDS.values()):
        found = f"type {key['kty']!a:.40} and algorithm {key.get('alg')!a:.40}"
        raise HarnessError(f"it is a JSON Web Key of {found}, not AKP and ML-DSA-44, -65 or -87")
    return _pair(key["alg"], _member(key, "pub"), _member(key, "priv"))


def from_cose(data: bytes) -> Contents | None:
    """A key of type AKP, alone or as the only one of a set. None for what is no COSE_Key."""
    try:
        # Within an array, a second key after the first is read too, instead of being passed over.
        items = cbor2.loads(b"\x9f" + data + b"\xff")
    except (cbor2.CBORDecodeError, ValueError, TypeError):
        return None
    items = items[0] if items and isinstance(items[0], list) else items
    members = [each for each in items if isinstance(each, dict) and _KTY in each]
    if not members:
        return None
    key = members[0]
    if len(members) != 1:
        raise HarnessError(f"it is a set of {len(members)} keys; keep the one you mean")
    if key[_KTY] != _AKP or key.get(_ALG) not in list(_COSE_ALGORITHMS):
        raise HarnessError("it is a COSE_Key, but not of type AKP for ML-DSA-44, -65 or -87")
    public, private = key.get(_PUB), key.get(_PRIV)
    if not isinstance(public, bytes | None) or not isinstance(private, bytes | None):
        raise HarnessError('its "pub" or "priv" is not a string of bytes')
    return _pair(_COSE_ALGORITHMS[key[_ALG]], public, private)


def _pair(label: str, public: bytes | None, private: bytes | None) -> Contents:
    if public is None and private is None:
        raise HarnessError('its key has neither "pub" nor "priv"')
    if private is not None and len(private) > 2 * SEED_BYTES:
        return Contents(label, public, expanded=private)
    return Contents(label, public, seed=private)


def _member(key: dict[str, object], name: str) -> bytes | None:
    value = key.get(name)
    try:
        if value is not None and not isinstance(value, str):
            raise ValueError
        return None if value is None else spelling.from_base64(value)
    except ValueError:
        raise HarnessError(f'its "{name}" is not base64url') from None


def from_openssl(text: str) -> Contents | None:
    """None for any other text."""
    title = re.search(r"(ML-DSA-(?:44|65|87)) (?:Public|Private)-Key:", text)
    found = re.findall(r"\b(seed|priv|pub):((?:\s*[0-9a-f]{2}\b:?)+)", text)
    if title is None or not found:
        return None
    parts = {name: bytes.fromhex(digits.replace(":", " ")) for name, digits in found}
    if len(parts) < len(found):
        raise HarnessError("it lists several keys; keep the one you mean")
    return Contents(title[1], parts.get("pub"), parts.get("seed"), parts.get("priv"))
