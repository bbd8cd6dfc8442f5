"""benchmarks.py --workspace: which sizes there may be, and how one reaches the build."""

import re
from collections.abc import Sequence

from ..base import algorithms
from ..base.errors import HarnessError
from ..firmware.platforms import PLATFORMS
from ..firmware.select import Implementation

MACRO = "DILITHIUM_WORKSPACE_BYTES"
SMALLEST = 2384  # DILITHIUM_SIGN_WORKSPACE_BYTES in DILITHIUM_TINY, on a 32-bit core
AES_EXTRA = 80  # what the sampler of the AES variant adds in software
FRAMES = 1024  # room for the stack beside the workspace, and for the benchmark's small variables

_SIZE = re.compile(r"([0-9]{1,9}) ?(b|k|kib)?", re.IGNORECASE)


def sizes(text: str) -> list[int]:
    """Reads "4096,8K" and the like, without repeats. Raises ValueError, which names the cause."""
    found = []
    for word in (each.strip() for each in text.split(",")):
        match = _SIZE.fullmatch(word)
        if not match:
            raise ValueError(f"{word!r} is no size; give bytes or KiB, as in 4096,8192 or 4K,8K")
        size = int(match[1]) * (1024 if (match[2] or "").lower().startswith("k") else 1)
        if size < SMALLEST:
            hint = "; a comma separates sizes, not thousands" if "," in text else ""
            raise ValueError(f"{size} bytes are too few: signing needs {SMALLEST}{hint}")
        found.append(size // 8 * 8)  # the library uses whole uint64_t
    return list(dict.fromkeys(found))


def flag(size: int) -> str:
    return f"-D{MACRO}={size}"


def size_in(flags: str) -> int | None:
    """The workspace that these compiler flags give, if any."""
    match = re.search(rf"(?:^| )-D{MACRO}=([0-9]{{1,9}})(?: |$)", flags)
    return int(match[1]) if match else None


def check(wanted: Sequence[int], implementations: Sequence[Implementation], platform: str) -> None:
    """Refuses, before anything is built, what could not run."""
    board = PLATFORMS[platform]
    for each in implementations:
        if each.api:
            raise HarnessError(f"--workspace cannot size {each.name}, which is not this project's")
        algorithm = algorithms.named(each.algorithm)
        if algorithm.is_aes and not board.has_aes_engine and min(wanted) < SMALLEST + AES_EXTRA:
            raise HarnessError(f"{each.name} needs a workspace of {SMALLEST + AES_EXTRA} bytes")
        keys = algorithm.public_key_bytes + algorithm.secret_key_bytes
        largest = (board.ram.size - keys - algorithm.signature_bytes - FRAMES) // 8 * 8
        if max(wanted) > largest:
            raise HarnessError(
                f"a workspace of {max(wanted)} bytes does not fit: beside the keys and the"
                f" signature of {each.name}, {platform} has room for {max(largest, 0)}"
            )
