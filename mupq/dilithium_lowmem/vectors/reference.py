"""Expected outputs, from dilithium-py. It is not thread-safe: use processes."""

from copy import copy
from functools import cache
from itertools import islice
from typing import Any, NamedTuple

from dilithium_py import dilithium, ml_dsa

from ..base.algorithms import SEED_BYTES, Algorithm
from . import aes_variant, surf

MESSAGE_LENGTHS = (0, *(1 << i for i in range(11)))


class Round(NamedTuple):
    """One round of the testvectors program, in the order of its output lines."""

    pk: bytes
    sk: bytes
    sm: bytes


LINE_NAMES = tuple(
    f"{label} for the {length}-byte message"
    for length in MESSAGE_LENGTHS
    for label in Round._fields
)


def scheme(algorithm: Algorithm, random: bytes = b"") -> Any:
    """Return a private copy of dilithium-py's object, whose generator gives `random`."""
    module = ml_dsa if algorithm.is_ml_dsa else dilithium
    instance = copy(getattr(module, algorithm.name.removesuffix("-AES").replace("-", "_")))
    if algorithm.is_aes:
        instance.R = aes_variant.Ring()
    instance.random_bytes = lambda _length: random
    return instance


@cache
def keypair(algorithm: Algorithm, seed: bytes) -> tuple[bytes, bytes]:
    pk, sk = scheme(algorithm, seed).keygen()
    return pk, sk


@cache
def signature(
    algorithm: Algorithm, sk: bytes, message: bytes, rnd: bytes, context: bytes = b""
) -> bytes:
    options = {"ctx": context} if context else {}
    return bytes(scheme(algorithm, rnd).sign(sk, message, **options))


@cache
def testvectors(algorithm: Algorithm) -> tuple[Round, ...]:
    """Return what the testvectors program must print."""
    stream = surf.stream()
    rounds = []
    for length in MESSAGE_LENGTHS:
        message, seed, rnd = (
            bytes(islice(stream, size))
            for size in (length, SEED_BYTES, algorithm.signing_random_bytes)
        )
        pk, sk = keypair(algorithm, seed)
        rounds.append(Round(pk, sk, signature(algorithm, sk, message, rnd) + message))
    return tuple(rounds)
