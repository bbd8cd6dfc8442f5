"""Lets make reuse only the files that a successful build left, as it left them.

make trusts any file that is newer than its sources, even one that a full disk or a kill has cut
short. So each successful build records the digests of its files, and the next build first deletes
whatever does not match that record.
"""

import hashlib
import json
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from ..base import files

MAX_SEAL_BYTES = 2**20
_PARTS = "the parts"  # No target has this name.


@contextmanager
def sealed(seal: Path, parts: Sequence[str], target: str) -> Iterator[None]:
    """Surrounds a make of `target`, whose caller holds the lock for it and for its parts.

    Both are relative to the seal's directory, and the parts are glob patterns. They stand or fall
    together, because an object is of no use without its list of dependencies.
    """
    directory = seal.parent
    earlier = _read(seal)
    if earlier.get(_PARTS) != digest_of(found := _matching(directory, parts)):
        for path in found:
            path.unlink()
    if earlier.get(target) != digest_of(_matching(directory, [target])):
        (directory / target).unlink(missing_ok=True)
    yield
    now = earlier | {
        _PARTS: digest_of(_matching(directory, parts)),
        target: digest_of(_matching(directory, [target])),
    }
    if now != earlier:
        files.write(seal, json.dumps(now, indent=1).encode())


def _read(seal: Path) -> dict[str, str]:
    """A seal that is missing or damaged vouches for nothing."""
    try:
        return dict(files.parse_json(files.read_start(seal, MAX_SEAL_BYTES)))
    except (FileNotFoundError, ValueError, TypeError):
        return {}


def _matching(directory: Path, patterns: Sequence[str]) -> list[Path]:
    return sorted(path for each in patterns for path in directory.glob(each) if path.is_file())


def digest_of(paths: Iterable[Path]) -> str:
    """Of the files' names and contents, in this order."""
    digest = hashlib.sha256()
    for path in paths:
        digest.update(bytes(Path(path.name)) + hashlib.sha256(path.read_bytes()).digest())
    return digest.hexdigest()
