"""The ways in which people write raw bytes as text."""

import base64
import re
from contextlib import suppress
from typing import NamedTuple

from ..base import files
from ..base.algorithms import SEED_BYTES
from ..base.errors import HarnessError

_CONTROL = re.compile(r"[\0-\x08\x0e-\x1f]")
_COMMENT = re.compile(r"/\*.*?(?:\*/|\Z)|//[^\n]*", re.DOTALL)
_LIST = re.compile(r"[\[{]([^\[\]{}]*)[\]}]")
# As in `pk = 00ff`. A name has a letter that is no hexadecimal digit, so `ab:cd` has none.
_NAME = re.compile(r"\A\s*(?=[\w -]{0,31}[g-z])[a-z][\w -]{0,31}[=:](?=\s*[^\s=])", re.IGNORECASE)
_MARKER = re.compile(r"-----(BEGIN|END) ([\w .#-]{1,64}?)-----", re.ASCII)
_DUMP_START = re.compile(r"^[ \t]*0{6,8}:?[ \t]+[0-9a-f]", re.MULTILINE | re.IGNORECASE)
# After an offset, xxd prints a colon, the bytes, and the same as characters. od and hexdump print
# no colon, and put any characters after | or >.
_DUMP_LINE = re.compile(
    r"^[ \t]*[0-9a-f]{6,8}(?:: +(\w+(?: \w+)*)(.*)|[ \t]([\w \t]+))", re.MULTILINE | re.IGNORECASE
)
_WORDS = (
    "it groups its bytes in words, as `xxd -e` and `od -x` do, so their byte order is unknown;"
    " dump the file with `xxd -p`"
)


class Block(NamedTuple):
    label: str  # in capitals, and with spaces for punctuation
    headers: dict[str, str]
    data: bytes


def as_text(data: bytes) -> str | None:
    """None for binary data."""
    text = files.as_text(data)
    if len(data) <= SEED_BYTES + 2:  # A seed may lack control characters, but is not all ASCII.
        is_text = data.isascii() and not _CONTROL.search(data.decode())
    elif _CONTROL.search(text):
        is_text = is_armoured(text)  # mbedTLS ends PEM with a zero.
    else:  # Random bytes that start as UTF-16 does decode to anything but ASCII.
        is_text = min(data) >= ord("\t") or 2 * len(text.encode("ascii", "ignore")) > len(text)
    return "\n".join(text.splitlines()) if data and is_text else None


def is_armoured(text: str) -> bool:
    return "-----BEGIN " in text


def unarmour(text: str) -> list[Block]:
    """Every PEM block. Line breaks may be missing, or be written as \\n, as they are in JSON."""
    from asn1crypto import pem  # A raw signature is verified without this package.

    def tidy(marker: re.Match[str]) -> str:
        return f"\n-----{marker[1]} {re.sub('[^A-Z0-9]', ' ', marker[2].upper())}-----\n"

    lines = _MARKER.sub(tidy, re.sub(r"\\[rn]", "\n", text)).splitlines()
    tidied = "\n".join(map(str.strip, lines)).encode("ascii", "ignore")
    with suppress(ValueError):
        blocks = [Block(*each) for each in pem.unarmor(tidied, multiple=True)]
        if len(blocks) == text.count("-----BEGIN ") == text.count("-----END "):
            return blocks
    raise HarnessError("its PEM block is damaged or cut short")


def decode(text: str) -> tuple[bytes, str]:
    """The bytes, and the name of their spelling."""
    if start := _DUMP_START.search(text):
        return _dump(text[start.start() :]), "a hex dump"
    text = re.sub(r"#[^\n]*", "", text)
    lists = [each for each in _LIST.findall(_COMMENT.sub("", text)) if "," in each]
    if len(lists) > 1:
        raise HarnessError(f"it has {len(lists)} arrays; keep the one you mean")
    if lists:
        return _numbers(_words(lists[0].replace("(byte)", ""))), "an array"
    text = re.sub(r"\A\s*b(?=['\"])|['\"]|;\s*\Z", "", _NAME.sub("", text))
    words = _words(text)
    if any(len(word) != 2 for word in words) and _are_numbers(words):
        return _numbers(words), "a list of numbers"
    digits = re.sub(r"\A\s*0[xX]|\\x|[\s:,-]", "", text)
    if re.fullmatch(r"[0-9a-fA-F]*", digits):
        if len(words) > 1 and len(words[0]) in (4, 8, 16) and words[0].isalnum():
            raise HarnessError(_WORDS)
        return _hexadecimal(digits), "hexadecimal"
    try:
        return from_base64(text), "base64"
    except ValueError:
        raise HarnessError("it is not just hexadecimal, base64 or an array of bytes") from None


def _dump(text: str) -> bytes:
    if re.search(r"^\*", text, re.MULTILINE):
        raise HarnessError("its dump has a * in place of repeated lines; dump it with `xxd -p`")
    data, widest, evidence, has_characters = b"", 1, 0, False
    for of_xxd, characters, of_others in _DUMP_LINE.findall(text):
        groups = [_hexadecimal(word) for word in (of_xxd or of_others).split()]
        as_written, swapped = b"".join(groups), b"".join(group[::-1] for group in groups)
        data += as_written
        widest = max([widest, *map(len, groups)])
        if characters.strip():
            has_characters = True
            evidence += _shows(characters, as_written) - _shows(characters, swapped)
    # Only the characters are always in the file's order. Where they fit both orders, pairs of bytes
    # are taken as xxd prints them by default.
    if widest == 1 or evidence > 0 or (widest == 2 and has_characters and evidence == 0):
        return data
    raise HarnessError(_WORDS)


def _shows(characters: str, data: bytes) -> bool:
    return characters.strip() == re.sub(rb"[^ -~]", b".", data).decode().strip()


def from_base64(text: str) -> bytes:
    """Of either alphabet, with or without padding. Raises a ValueError for anything else."""
    digits = "".join(text.split()).rstrip("=")
    return base64.b64decode(digits + "=" * (-len(digits) % 4), b"-_", validate=True)


def _hexadecimal(digits: str) -> bytes:
    digits = "".join(digits.split())
    if len(digits) % 2:
        raise HarnessError("it has an odd number of hexadecimal digits")
    try:
        return bytes.fromhex(digits)
    except ValueError:
        raise HarnessError("it has a character that is no hexadecimal digit") from None


def _words(text: str) -> list[str]:
    return text.replace(",", " ").lower().split()


def _are_numbers(words: list[str]) -> bool:
    """Whether each is a byte as C writes it. Java's bytes are signed."""
    return all(re.fullmatch(r"(0x[0-9a-f]{1,2}|0|-?[1-9][0-9]{0,2})u?", word) for word in words)


def _numbers(words: list[str]) -> bytes:
    if _are_numbers(words):
        values = [int(word.rstrip("u"), 0) for word in words]
        if all(-128 <= value <= 255 for value in values):
            return bytes(value % 256 for value in values)
    raise HarnessError("its array has an element that is not a byte, such as 0x2a or 42")
