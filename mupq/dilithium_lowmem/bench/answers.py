"""Compares the keys and signatures of a benchmark with those of dilithium-py.

A kernel can be wrong and still verify its own signatures, and such a kernel is often quicker.
"""

import json
from collections.abc import Sequence
from functools import cache

from ..base.algorithms import KNOWN, Algorithm
from ..base.errors import TranscriptError
from ..base.paths import DATA
from ..firmware import parse
from ..vectors import reference
from . import inputs
from .inputs import Input

# dilithium-py takes longer than the simulator, so its answers to the default inputs are kept.
# `python -m tools.bench_answers` writes them.
RECORDED = DATA / "bench-answers.json"
PARTS = ("public key", "secret key", "signature")


def check(
    name: str, used: Sequence[Input], transcript: str, *, has_secret_key: bool = True
) -> bool:
    """Raises TranscriptError for a wrong answer. Returns whether the right ones are known.

    They are not for another algorithm, nor for an older one of this name, which has other sizes.
    """
    if name not in KNOWN:
        return False
    algorithm = KNOWN[name]
    size = algorithm.public_key_bytes + algorithm.signature_bytes
    size += algorithm.secret_key_bytes if has_secret_key else 0
    for each, lines in zip(used, parse.executions(transcript, len(used)), strict=True):
        if parse.count(lines, "answer bytes:") != size:
            return False
        right = _recorded(name).get(each) or digests(algorithm, each)
        for part, digest in zip(PARTS, right, strict=True):
            is_made = has_secret_key or part != "secret key"
            if is_made and parse.count(lines, f"{part} digest:") != digest:
                raise TranscriptError(
                    f"these are not {name}'s answers: the {part} from the seed"
                    f" {each.seed.hex()[:16]}... differs from dilithium-py's"
                )
    return True


def digests(algorithm: Algorithm, used: Input) -> list[int]:
    """Of each of PARTS, for an empty context and an all-zero rnd."""
    public, secret = reference.keypair(algorithm, used.seed)
    rnd = bytes(algorithm.signing_random_bytes)
    signature = reference.signature(algorithm, secret, used.message, rnd)
    return [parse.digest(part) for part in (public, secret, signature)]


@cache
def _recorded(name: str) -> dict[Input, list[int]]:
    answers = json.loads(RECORDED.read_bytes())[name]
    return dict(zip(inputs.load(inputs.DEFAULT_INPUTS, name), answers, strict=True))
