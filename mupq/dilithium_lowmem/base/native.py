"""Compiles C for this machine, keeps the build in the user's cache, and loads it.

A build may handle a secret key, so one from the cache is loaded only if it is whole and nobody
else can have written it. Any other is built again.
"""

import ctypes
import hashlib
import os
import platform
import shlex
import stat
import subprocess
import tempfile
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path

from platformdirs import user_cache_path

from . import files
from .errors import HarnessError

_FLAGS = ("-std=c99", "-shared", "-fPIC")
_SEAL_BYTES = 32  # A cached file ends with SHA-256 of its recipe and of the build.


def load(name: str, arguments: Sequence[str], sources: Iterable[Path], purpose: str) -> ctypes.CDLL:
    """`sources` are all the files that the build reads. `purpose` says what needs the compiler."""
    command = [*shlex.split(os.environ.get("HOST_CC") or "cc"), *_FLAGS, *arguments]
    made_of = command, platform.machine(), [source.read_bytes() for source in sorted(sources)]
    recipe = hashlib.sha256(repr(made_of).encode()).digest()
    cached = user_cache_path("dilithium-lowmem") / f"{name}-{recipe.hex()[:16]}.so"
    if library := _from_cache(cached, recipe):
        return library
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        built = Path(scratch, cached.name)
        _compile([*command, "-o", str(built)], purpose)
        with suppress(OSError):  # Without a usable cache, every run compiles.
            build = built.read_bytes()
            cached.parent.mkdir(parents=True, exist_ok=True)
            cached.unlink(missing_ok=True)  # It may be a link, or another user's.
            files.write(cached, build + _seal(recipe, build), private=True, replace=False)
        return _from_cache(cached, recipe) or ctypes.CDLL(str(built))


def _seal(recipe: bytes, build: bytes) -> bytes:
    return hashlib.sha256(recipe + build).digest()


def _from_cache(path: Path, recipe: bytes) -> ctypes.CDLL | None:
    if os.name != "posix":  # We could not tell whose file it is.
        return None
    with suppress(OSError), os.fdopen(os.open(path, os.O_RDONLY | os.O_NONBLOCK), "rb") as file:
        found = os.fstat(file.fileno())
        if found.st_uid != os.geteuid() or found.st_mode & 0o022 or not stat.S_ISREG(found.st_mode):
            return None
        data = file.read()
        if data[-_SEAL_BYTES:] == _seal(recipe, data[:-_SEAL_BYTES]):
            # The loader gets the very file that was checked, whatever its name means by now.
            # It knows a library by that descriptor's number, which therefore stays open.
            return ctypes.CDLL(f"/dev/fd/{os.dup(file.fileno())}")
    return None


def _compile(command: list[str], purpose: str) -> None:
    try:
        subprocess.run(command, check=True, capture_output=True, text=True, errors="replace")
    except subprocess.CalledProcessError as error:
        raise HarnessError(f"{command[0]} failed on the C for {purpose}:\n{error.stderr}") from None
    except OSError:
        raise HarnessError(
            f"{purpose} needs a C compiler for this machine, and {command[0]} cannot be run;"
            " run `sudo apt install gcc libc6-dev`, or name another with HOST_CC"
        ) from None
