"""The ways in which people write raw bytes as text."""

import base64
import codecs
import re

from ..base.algorithms import SEED_BYTES
from ..base.errors import HarnessError

_COMMENT = re.compile(r"/\*.*?(?:\*/|\Z)|//[^\n]*", re.DOTALL)
_LIST = re.compile(r"[\[{]([^\[\]{}]*)[\]}]")
# As in `pk = 00ff`. A name has a letter that is no hexadecimal digit, so `ab:cd` has none.
_NAME = re.compile(r"\A\s*(?=[\w -]{0,31}[g-z])[a-z][\w -]{0,31}[=:](?=\s*[^\s=])", re.IGNORECASE)
# A line of xxd or of hexdump -C: an offset, the bytes, and the same as characters.
_DUMP_LINE = re.compile(r"^[0-9a-f]{8}(?:: (.*?)  |  ([0-9a-f ]+)\|)", re.MULTILINE | re.IGNORECASE)


def as_text(data: bytes) -> str | None:
    """None for binary data. Raw keys and signatures are too long to lack control characters."""
    if re.search(rb"(?:[ -~\r\n]\0){24}", data[:64]):
        raise HarnessError("it is text in UTF-16; save it as ASCII or UTF-8")
    is_short = len(data) <= SEED_BYTES + 2  # A seed can lack them, but it is not all ASCII.
    if not data or re.search(rb"[\0-\x08\x0e-\x1f]", data) or (is_short and not data.isascii()):
        return None
    text = data.removeprefix(codecs.BOM_UTF8).decode(errors="replace")
    return "\n".join(text.splitlines())


def decode(text: str) -> tuple[bytes, str]:
    """The bytes, and the name of their spelling."""
    if text.lstrip().startswith("00000000") and (lines := _DUMP_LINE.findall(text)):
        return _hexadecimal("".join(map("".join, lines))), "a hex dump"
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
        return _hexadecimal(digits), "hexadecimal"
    try:
        return from_base64(text), "base64"
    except ValueError:
        raise HarnessError("it is not just hexadecimal, base64 or an array of bytes") from None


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
