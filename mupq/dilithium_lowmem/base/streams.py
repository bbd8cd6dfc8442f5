"""The standard streams, and the names that stand for them, such as - and /dev/stdout."""

import os
import re
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from itertools import combinations
from pathlib import Path
from typing import Any, BinaryIO, Literal, TextIO, cast

from .errors import HarnessError

STANDARD = Path("-")
INPUT, OUTPUT, ERRORS = 0, 1, 2
_NAMED = {"/dev/stdin": INPUT, "/dev/stdout": OUTPUT, "/dev/stderr": ERRORS}


def path(text: str) -> Path:
    """A type for argparse. Path itself would turn ./- into the name of the standard stream."""
    return Path(text).absolute() if text != "-" and Path(text) == STANDARD else Path(text)


def descriptor(name: Path, standard: int) -> int | None:
    """The open descriptor that a name stands for, if any. The name - stands for `standard`."""
    if match := re.fullmatch(r"/(?:dev|proc/self)/fd/([0-9]{1,9})", str(name)):
        return int(match[1])
    number = standard if name == STANDARD else _NAMED.get(str(name))
    # The number of a closed stream may by now belong to a file that we have opened.
    if number is not None and (sys.__stdin__, sys.__stdout__, sys.__stderr__)[number] is None:
        raise HarnessError(f"the standard {('input', 'output', 'error')[number]} is closed")
    return number


def status(name: Path, standard: int) -> os.stat_result | None:
    """Of the file behind a name, or None if there is no such file."""
    number = descriptor(name, standard)
    try:
        return name.stat() if number is None else os.fstat(number)
    except FileNotFoundError:
        return None


def is_stream(name: Path, standard: int = OUTPUT) -> bool:
    """Whether this is a device, a pipe, or a name for what is open already."""
    found = status(name, standard)
    is_special = found is not None and not stat.S_ISREG(found.st_mode)
    return is_special or descriptor(name, standard) is not None


def check_inputs(*names: Path | None) -> None:
    """Refuses two names for one stream: the second reader would find it empty."""
    found = [status(name, INPUT) for name in names if name and is_stream(name, INPUT)]
    if any(a and b and os.path.samestat(a, b) for a, b in combinations(found, 2)):
        raise HarnessError("at most one input may be the standard input, or any one pipe")


@contextmanager
def opened(name: Path, mode: Literal["rb", "ab"] = "rb") -> Iterator[BinaryIO]:
    """A file or a stream, to read or to append to."""
    number = descriptor(name, INPUT if mode == "rb" else OUTPUT)
    if number is None:
        with name.open(mode) as file:
            yield file
    else:
        with _blocking(number), open(number, mode, closefd=False) as file:
            cast(Any, file).raw.name = str(name)  # for messages
            yield file


@contextmanager
def _blocking(number: int) -> Iterator[None]:
    """A pause in a non-blocking pipe would look like its end. The mode is our parent's too."""
    if os.name != "posix" or os.get_blocking(number):
        yield
        return
    os.set_blocking(number, True)
    try:
        yield
    finally:
        os.set_blocking(number, False)


def say(text: str, stream: TextIO | None) -> None:
    """Prints a remark. A closed stream or a narrow encoding must not fail the work that is done."""
    if stream is not None:
        encoding = stream.encoding or "utf-8"
        try:
            print(text.encode(encoding, "backslashreplace").decode(encoding), file=stream)
            stream.flush()
        except OSError:
            _silence(stream)


def _silence(stream: TextIO) -> None:
    with Path(os.devnull).open("wb") as nowhere:
        os.dup2(nowhere.fileno(), stream.fileno())


class _Unbreakable:
    """A stream that writes to the null device once its pipe has been closed, as `head` does."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    def write(self, text: str) -> int:
        with self._surviving():
            self._stream.write(text)
        return len(text)

    def flush(self) -> None:
        with self._surviving():
            self._stream.flush()

    @contextmanager
    def _surviving(self) -> Iterator[None]:
        try:
            yield
        except BrokenPipeError:
            _silence(self._stream)


@contextmanager
def surviving_closed_pipes() -> Iterator[None]:
    """Lets a long run go on, and store its results, when nobody reads its output any more."""
    output, errors = (cast(TextIO, _Unbreakable(each)) for each in (sys.stdout, sys.stderr))
    with redirect_stdout(output), redirect_stderr(errors):
        yield
        output.flush()
