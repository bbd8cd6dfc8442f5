"""The project's C library, built for this machine, for what PyPI's cryptography cannot do.

That takes a private key only as a seed, gives no expanded key, always hedges, and has no round 3.1.
dilithium-py could do these, but is not constant-time.
"""

import ctypes
import os
from ctypes import c_char_p, c_int, c_size_t
from functools import cache

from ..base.algorithms import SEED_BYTES, Algorithm
from ..base.errors import HarnessError

# The values of dilithium_algorithm.
_NUMBERS = {"ML-DSA-44": 44, "ML-DSA-65": 65, "ML-DSA-87": 87}
_NUMBERS |= {"Dilithium2": 2, "Dilithium3": 3, "Dilithium5": 5}
_ERROR_KEY = -6
_MU_BYTES = 64
_WORKSPACE_BYTES = 2**14  # more than DILITHIUM_LOWMEM needs at any level

# The test of constant time under Valgrind covers this setting and optimisation.
_FLAGS = ("-O1", "-DDILITHIUM_ONLY_SETTING=DILITHIUM_LOWMEM")
_AES_HEADERS = ("xof/own_keccak.h", "extras/aes/sampler.h")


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
    rnd = bytes(SEED_BYTES) if deterministic else os.urandom(SEED_BYTES)  # FIPS 204 algorithm 2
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
    # The usual job never gets here, and so does without the packages that these two import.
    from ..base import native
    from ..base.paths import SOURCE_ROOT

    library, keccak = SOURCE_ROOT / "common/dilithium", SOURCE_ROOT / "common/keccak"
    arguments = [*_FLAGS, f"-I{library / 'include'}", f"-I{keccak}", str(library / "dilithium.c")]
    for header in _AES_HEADERS if aes else ():
        arguments += ["-include", str(library / header)]
    sources = [*library.rglob("*.[ch]"), *keccak.rglob("*.[ch]")]
    purpose = "an expanded key, a key of round 3.1 or --deterministic"
    return native.load("dilithium", arguments, sources, purpose)
