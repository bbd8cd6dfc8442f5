"""The project's C library, built for this machine. All arithmetic on a secret key is done here.

dilithium-py is not constant-time. PyPI's cryptography is, but it takes a private key only as a
seed, gives no expanded key, and has no round 3.1.
"""

import ctypes
import hashlib
import os
import platform
import shlex
import subprocess
import tempfile
from contextlib import suppress
from ctypes import c_char_p, c_int, c_size_t
from functools import cache
from pathlib import Path

from platformdirs import user_cache_path

from ..base import files
from ..base.algorithms import SEED_BYTES, Algorithm
from ..base.errors import HarnessError
from ..base.paths import SOURCE_ROOT

# The values of dilithium_algorithm.
_NUMBERS = {"ML-DSA-44": 44, "ML-DSA-65": 65, "ML-DSA-87": 87}
_NUMBERS |= {"Dilithium2": 2, "Dilithium3": 3, "Dilithium5": 5}
_ERROR_KEY = -6
_MU_BYTES = 64
_WORKSPACE_BYTES = 2**14  # more than DILITHIUM_LOWMEM needs at any level

_FOLDERS = ("common/dilithium", "common/keccak")
# The test of constant time under Valgrind covers this setting and optimisation.
_FLAGS = ["-std=c99", "-O1", "-shared", "-fPIC", "-DDILITHIUM_ONLY_SETTING=DILITHIUM_LOWMEM"]
_FLAGS += ["-Icommon/dilithium/include", "-Icommon/keccak"]
_AES_FLAGS = ["-include", "common/dilithium/xof/own_keccak.h"]
_AES_FLAGS += ["-include", "common/dilithium/xof/aes/sampler.h"]


class _SecretKey(ctypes.Structure):
    """dilithium_secret_key."""

    _fields_ = (
        ("algorithm", c_int),
        ("bytes", c_char_p),
        ("length", c_size_t),
        ("table", c_char_p),
        ("table_length", c_size_t),
    )


def expand_seed(algorithm: Algorithm, seed: bytes) -> tuple[bytes, bytes]:
    """The public and the secret key."""
    _require(seed, SEED_BYTES, "a seed")
    public = ctypes.create_string_buffer(algorithm.public_key_bytes)
    secret = ctypes.create_string_buffer(algorithm.secret_key_bytes)
    _call(
        algorithm, "keygen", _number(algorithm), public, _size(public), secret, _size(secret), seed
    )
    return public.raw, secret.raw


def derive_public_key(algorithm: Algorithm, secret: bytes) -> bytes | None:
    """The public key, or None unless s1 and s2 are in range and give the key's t0 and tr."""
    public = ctypes.create_string_buffer(algorithm.public_key_bytes)
    sound = _call(algorithm, "derive_public_key", public, _size(public), _key(algorithm, secret))
    return public.raw if sound else None


def sign_mu(algorithm: Algorithm, secret: bytes, mu: bytes, *, deterministic: bool) -> bytes:
    _require(mu, _MU_BYTES, "mu")
    signature = ctypes.create_string_buffer(algorithm.signature_bytes)
    rnd = None if deterministic else os.urandom(SEED_BYTES)
    if not _call(
        algorithm, "sign_mu", signature, _size(signature), _key(algorithm, secret), mu, rnd
    ):
        raise HarnessError(f"the key is not a secret key for {algorithm.name}")
    return signature.raw


def _require(data: bytes, length: int, what: str) -> None:
    """For the inputs whose length the library is not told."""
    if len(data) != length:
        raise HarnessError(f"{what} has {length} bytes, not {len(data)}")


def _number(algorithm: Algorithm) -> int:
    return _NUMBERS[algorithm.name.removesuffix("-AES")]


def _size(buffer: "ctypes.Array[ctypes.c_char]") -> c_size_t:
    return c_size_t(len(buffer))


def _key(algorithm: Algorithm, secret: bytes) -> object:
    return ctypes.byref(_SecretKey(_number(algorithm), secret, len(secret)))


def _call(algorithm: Algorithm, name: str, *arguments: object) -> bool:
    """Adds the workspace. Returns False if the library refuses the key."""
    workspace = (ctypes.c_uint64 * (_WORKSPACE_BYTES // 8))()
    function = getattr(_library(algorithm.is_aes), f"dilithium_{name}")
    status: int = function(*arguments, workspace, c_size_t(_WORKSPACE_BYTES))
    if status not in (0, _ERROR_KEY):
        raise HarnessError(f"dilithium_{name} failed with status {status}")
    return status == 0


@cache
def _library(aes: bool) -> ctypes.CDLL:
    """From the user's cache, under a name that covers the command and every source."""
    command = [*shlex.split(os.environ.get("HOST_CC") or "cc"), *_FLAGS]
    command += [*(_AES_FLAGS if aes else ()), "common/dilithium/dilithium.c"]
    recipe = hashlib.sha256(repr((command, platform.machine())).encode())
    for folder in _FOLDERS:
        for source in sorted((SOURCE_ROOT / folder).rglob("*.[ch]")):
            recipe.update(source.read_bytes())
    cached = user_cache_path("dilithium-lowmem") / f"dilithium-{recipe.hexdigest()[:16]}.so"
    with suppress(OSError):  # It is not there yet, or it cannot be loaded.
        return ctypes.CDLL(str(cached))
    with tempfile.TemporaryDirectory() as scratch:
        built = Path(scratch, cached.name)
        _compile([*command, "-o", str(built)])
        with suppress(OSError):  # Without a usable cache, every run compiles.
            cached.parent.mkdir(parents=True, exist_ok=True)
            files.write(cached, built.read_bytes(), private=True)
            return ctypes.CDLL(str(cached))
        return ctypes.CDLL(str(built))


def _compile(command: list[str]) -> None:
    try:
        subprocess.run(command, cwd=SOURCE_ROOT, check=True, capture_output=True, text=True)
    except subprocess.CalledProcessError as error:
        raise HarnessError(
            f"cannot compile the library for this machine:\n{error.stderr}"
        ) from None
    except OSError:
        raise HarnessError(
            f"a private key needs a C compiler for this machine, and {command[0]} cannot be run;"
            " run `sudo apt install gcc libc6-dev`, or name another with HOST_CC"
        ) from None
