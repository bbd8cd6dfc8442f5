"""Reads files within a bound, and writes them whole or not at all."""

import errno
import json
import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, BinaryIO

from .errors import HarnessError

PIECE_BYTES = 2**16
MAX_JSON_DEPTH = 32


def read_start(path: Path, length: int) -> bytes:
    """The first `length` bytes, or all of a shorter file. It may be a pipe."""
    with path.open("rb") as file:
        return file.read(length)


def read_bounded(path: Path, limit: int, what: str) -> bytes:
    """All of a file, or a quick refusal. `what` ends the sentence "too large for ..."."""
    data = read_start(path, limit + 1)
    if len(data) > limit:
        raise HarnessError(f"{path}: it is over {limit} bytes, too large for {what}")
    return data


def parse_json(data: bytes | str) -> Any:
    """As json.loads, but text that is nested too deeply is a ValueError like any other fault."""
    too_deep = ValueError(f"it is nested more than {MAX_JSON_DEPTH} levels deep")
    try:
        document = json.loads(data)
    except RecursionError:
        raise too_deep from None
    level = [document]
    for _ in range(MAX_JSON_DEPTH):
        lists = (each.values() if isinstance(each, dict) else each for each in _containers(level))
        level = [item for items in lists for item in items]
    if _containers(level):
        raise too_deep
    return document


def _containers(values: list[Any]) -> list[Any]:
    return [each for each in values if isinstance(each, dict | list)]


def pieces(file: BinaryIO, length: int | None = None) -> Iterator[bytes]:
    """The rest of an open file, or exactly its next `length` bytes, in constant memory."""
    if length is None:
        yield from iter(lambda: file.read(PIECE_BYTES), b"")
    while length:
        piece = file.read(min(length, PIECE_BYTES))
        if not piece:
            raise HarnessError(f"{file.name}: it ends {length} bytes early")
        length -= len(piece)
        yield piece


def same(one: Path, other: Path) -> bool:
    """Whether two names lead to one file, which need not exist yet."""
    if one.exists() and other.exists():
        return one.samefile(other)
    return os.path.realpath(one) == os.path.realpath(other)


def is_stream(path: Path) -> bool:
    """Whether this is a device, a pipe, or a name such as /dev/stdout for what is open already."""
    is_open = path == Path("/dev/stdout") or path.parent in (Path("/dev/fd"), Path("/proc/self/fd"))
    return is_open or (path.exists() and not path.is_file())


def write(path: Path, data: bytes, *, private: bool = False, replace: bool = True) -> None:
    with writing(path, private=private, replace=replace) as file:
        file.write(data)


@contextmanager
def writing(path: Path, *, private: bool = False, replace: bool = True) -> Iterator[BinaryIO]:
    """A file that appears under `path` only once the block has ended and all of it is on the disk.

    A private file has mode 0600 from its first byte. Any other keeps the mode of the one that it
    replaces. Without `replace`, an existing file is a FileExistsError. A symbolic link is followed.
    A stream cannot be replaced, so it is written directly.
    """
    if is_stream(path):
        with path.open("ab") as stream:
            if private and path.is_file():  # The shell has redirected it.
                path.chmod(0o600)
            yield stream
        return
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".{secrets.token_hex(8)}.part")
    try:
        # A rename would ignore that the file's owner has made it read-only.
        if target.exists() and not os.access(target, os.W_OK):
            raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
        mode = 0o600 if private else 0o666
        with os.fdopen(os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_EXCL, mode), "wb") as file:
            if target.exists() and not private:
                draft.chmod(target.stat().st_mode & 0o777)
            yield file
            file.flush()
            os.fsync(file.fileno())
        if replace:
            draft.replace(target)
        else:
            _name_anew(draft, target)
    except OSError as error:
        if error.errno and error.filename in (None, draft, str(draft)):
            raise OSError(error.errno, error.strerror, str(path)) from None  # the user's name
        raise
    finally:
        draft.unlink(missing_ok=True)


def _name_anew(draft: Path, target: Path) -> None:
    """Of two processes that want one name, only one gets it."""
    try:
        os.link(draft, target)
    except OSError:  # The name is taken, which touch() reports, or the file system has no links.
        target.touch(exist_ok=False)
        draft.replace(target)
