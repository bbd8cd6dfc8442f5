"""Tells secret bytes from public ones, so that none are published and none are overwritten."""

import codecs
import re
from contextlib import suppress
from pathlib import Path

from ..base import files
from ..base.algorithms import SEED_BYTES
from ..base.errors import HarnessError
from . import pkix, spelling

_SEARCHED_BYTES = 2**18  # of a file, for a key in text
_LONGEST_RAW_KEY = 2**13  # A secret and a public key of level 5, with their wrapping, fit in this.
# A program that parses PEM holds its first line too, but then a zero follows and no key.
_IN_TEXT = re.compile(rb'PRIVATE KEY(?: BLOCK)?-----[^\0]{40}|"(?:priv|d)"\s*:\s*"|Private-Key:')

# s1 and s2 are packed as 3-bit values up to 4, or as 4-bit values up to 8. A run of 96 random bytes
# has only such values with a chance below 2^-159.
_RUN_BYTES = 96
_TOP_OF_3_BITS = int("100" * (_RUN_BYTES * 8 // 3), 2)
_TOP_OF_4_BITS = int("1000" * (_RUN_BYTES * 8 // 4), 2)
# Such a run of a real key has about 56 different bytes. Zeros and other regular data have few.
_LEAST_VARIETY = 24


def has_secret_vector(data: bytes) -> bool:
    """Whether a part of s1 or s2 lies anywhere in these bytes, as in a cut or padded secret key."""
    for at in range(len(data) - _RUN_BYTES + 1):
        run = data[at : at + _RUN_BYTES]
        bits = int.from_bytes(run, "little")
        # A value is too large if its top bit and any lower one are set.
        over_4 = bits & (bits << 1 | bits << 2) & _TOP_OF_3_BITS
        over_8 = bits & (bits << 1 | bits << 2 | bits << 3) & _TOP_OF_4_BITS
        if not (over_4 and over_8) and len(set(run)) >= _LEAST_VARIETY:
            return True
    return False


def protect(path: Path, *kept: bytes) -> None:
    """Refuses a file that may hold a private key of any algorithm, even a damaged or encrypted one.

    It may be replaced if it only spells one of `kept`: bytes that the caller has in another file
    or is about to write again.
    """
    if not path.exists() or files.is_stream(path):
        return
    data = files.read_start(path, _SEARCHED_BYTES)
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) and data.count(0) > SEED_BYTES:
        data = data[2:].replace(b"\0", b"")
    held = _bytes_in(data)
    if len(held) == 1 and held[0] in kept:
        return
    if _IN_TEXT.search(data) or any(map(_is_private, held)):
        raise HarnessError(
            f"{path} seems to hold a private key, which no command overwrites;"
            " choose another name, or delete it yourself"
        )


def _bytes_in(data: bytes) -> list[bytes]:
    """What a text spells, or else the data itself and each array or long number in it."""
    try:
        text = spelling.as_text(data)
        return [data if text is None else spelling.decode(text)[0]]
    except HarnessError:
        parts = re.findall(rb"\{[^{}]*\}|[0-9a-fA-F]{64,}", data)
    held = [data]
    for part in parts:
        with suppress(HarnessError):
            held.append(spelling.decode(part.decode(errors="replace"))[0])
    return held


def _is_private(data: bytes) -> bool:
    is_seed = len(data) >= SEED_BYTES and data[SEED_BYTES:] in (b"", b"\n", b"\r\n")
    is_raw = len(data) <= _LONGEST_RAW_KEY and has_secret_vector(data)
    return is_seed or is_raw or pkix.starts_as_private(data) or bool(_IN_TEXT.search(data))
