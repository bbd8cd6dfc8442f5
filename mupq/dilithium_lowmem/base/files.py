"""Reads files within a bound, and writes them whole or not at all."""

import errno
import json
import os
import secrets
import stat
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from pathlib import Path
from typing import Any, BinaryIO

from . import streams
from .errors import HarnessError

PIECE_BYTES = 2**16
MAX_JSON_DEPTH = 32
_OPEN_FILES = Path("/proc/self/fd")


def read_start(path: Path, length: int) -> bytes:
    """The first `length` bytes, or all of a shorter file. It may be a pipe, or -."""
    with streams.opened(path) as file:
        return file.read(length)


def read_bounded(path: Path, limit: int, what: str) -> bytes:
    """All of a file, or a quick refusal. `what` ends the sentence "too large for ..."."""
    data = read_start(path, limit + 1)
    if len(data) > limit:
        raise HarnessError(f"{path}: it is over {limit} bytes, too large for {what}")
    return data


def as_text(data: bytes) -> str:
    """From UTF-8, UTF-16 or UTF-32, with or without a byte order mark. Other bytes give U+FFFD."""
    return data.decode(json.detect_encoding(data), errors="replace")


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


def write(path: Path, data: bytes, *, private: bool = False, replace: bool = True) -> None:
    with writing(path, private=private, replace=replace) as file:
        file.write(data)


@contextmanager
def writing(
    path: Path,
    *,
    private: bool = False,
    replace: bool = True,
    guard: AbstractContextManager[None] | None = None,
) -> Iterator[BinaryIO]:
    """A file that appears under `path` only once the block has ended and all of it is on the disk.

    A private file has mode 0600 from its first byte. Any other keeps the mode of the one that it
    replaces. Without `replace`, an existing file is a FileExistsError. The file gets its name
    within `guard`. A symbolic link is followed. A stream cannot be replaced, so it is appended to.
    """
    if streams.is_stream(path):
        with streams.opened(path, "ab") as stream:
            is_redirected = stat.S_ISREG(os.fstat(stream.fileno()).st_mode)
            if private and is_redirected and os.name == "posix":
                os.fchmod(stream.fileno(), 0o600)
            yield stream
            if is_redirected:
                _sync(stream)
        return
    target = Path(os.path.realpath(path))
    draft = source = target.with_name(f".{secrets.token_hex(8)}.part")
    try:
        # A rename would ignore that the file's owner has made it read-only.
        if target.exists() and not os.access(target, os.W_OK):
            raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
        number, source = _create(draft, 0o600 if private else 0o666)
        with os.fdopen(number, "wb") as file:
            if target.exists() and not private:
                source.chmod(target.stat().st_mode & 0o777)
            yield file
            _sync(file)
            if source == draft:
                file.close()  # Windows renames no open file.
            with guard or nullcontext():
                if source != draft:  # Only with a descriptor does Python follow the link in /proc.
                    os.link(source, draft if replace else target, src_dir_fd=number)
                if replace:
                    draft.replace(target)
                elif source == draft:
                    _name_anew(draft, target)
            if private and source != draft:
                _sync(file)  # Without a journal, only this stores that a key now has a name.
    except OSError as error:
        if error.errno and error.filename in (None, draft, str(draft), source, str(source)):
            raise OSError(error.errno, error.strerror, str(path)) from None  # the user's name
        raise
    finally:
        with suppress(OSError):
            draft.unlink()
    _sync_folder(target.parent)


def _create(draft: Path, mode: int) -> tuple[int, Path]:
    """A new file's descriptor and name. On Linux the name is in /proc, and ends with the process.

    So a process that is killed leaves no copy of a key behind.
    """
    if hasattr(os, "O_TMPFILE") and _OPEN_FILES.is_dir():
        with suppress(OSError):  # Not every file system has such files.
            number = os.open(draft.parent, os.O_WRONLY | os.O_TMPFILE, mode)
            return number, _OPEN_FILES / str(number)
    return os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_EXCL, mode), draft


def _name_anew(draft: Path, target: Path) -> None:
    """Of two processes that want one name, only one gets it."""
    try:
        os.link(draft, target)
    except OSError:  # The name is taken, which touch() reports, or the file system has no links.
        target.touch(exist_ok=False)
        draft.replace(target)


def _sync(file: BinaryIO) -> None:
    file.flush()
    os.fsync(file.fileno())


def _sync_folder(folder: Path) -> None:
    """Without this, a power cut could undo the naming of a file that is itself on the disk."""
    try:
        number = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(number)
        finally:
            os.close(number)
    except OSError as error:
        # Windows opens no folder, and some file systems sync none.
        if error.errno not in (errno.EACCES, errno.EINVAL, errno.ENOTSUP):
            raise
