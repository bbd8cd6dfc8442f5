"""The one rule for a file that the user names as a command's output.

It may be new, empty, or plainly an earlier output of the same kind. Anything else needs --force,
and nothing lets it be one of the command's inputs.
"""

import argparse
import os
import stat
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import BinaryIO

from . import files, streams
from .errors import HarnessError

MAX_EARLIER_BYTES = 2**26  # A larger file is not read, and counts as something else.


def add_force(parser: argparse.ArgumentParser) -> None:
    what = "also replace a file that is not an earlier output of the same kind"
    parser.add_argument("--force", action="store_true", help=what)


def writing(
    path: Path,
    is_earlier: Callable[[bytes], bool],
    *,
    force: bool,
    inputs: Iterable[Path | None] = (),
    private: bool = False,
) -> AbstractContextManager[BinaryIO]:
    """As files.writing. `is_earlier` judges the contents of a file that is there already."""
    found = streams.status(path, streams.OUTPUT)
    if found and (stat.S_ISREG(found.st_mode) or stat.S_ISBLK(found.st_mode)):
        sources = (streams.status(each, streams.INPUT) for each in inputs if each)
        if any(source and os.path.samestat(source, found) for source in sources):
            raise HarnessError(f"{path} is an input of this command, so it cannot be the output")
        if not force and not _may_replace(path, found, is_earlier):
            raise HarnessError(
                f"{path} exists, and is not plainly an earlier output that this one may replace;"
                " choose another name, or give --force"
            )
    return files.writing(path, private=private, replace=bool(found), guard=_as_found(path, found))


def _may_replace(path: Path, found: os.stat_result, is_earlier: Callable[[bytes], bool]) -> bool:
    if streams.is_stream(path):  # A file that the shell has opened is appended to, but not a disk.
        return not stat.S_ISBLK(found.st_mode)
    if found.st_size > MAX_EARLIER_BYTES:
        return False
    return found.st_size == 0 or is_earlier(path.read_bytes())


@contextmanager
def _as_found(path: Path, found: os.stat_result | None) -> Iterator[None]:
    """Lets one command at a time name its file, and only if what it judged is still there.

    The lock is an empty file, which every system can make. It lasts for a few system calls.
    """
    target = Path(os.path.realpath(path))
    lock = target.with_name(f".{zlib.crc32(os.fsencode(target.name.lower())):08x}.lock")
    try:
        lock.touch(exist_ok=False)
    except FileExistsError:
        raise HarnessError(f"another command is writing {path}; if not, delete {lock}") from None
    try:
        if _version(streams.status(target, streams.OUTPUT)) != _version(found):
            raise HarnessError(f"another program has written {path} meanwhile; it is left alone")
        yield
    finally:
        lock.unlink()


def _version(found: os.stat_result | None) -> tuple[int, int, int] | None:
    return found and (found.st_ino, found.st_size, found.st_mtime_ns)
