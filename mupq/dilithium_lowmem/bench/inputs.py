"""The seeds and messages that benchmarks sign. See mupq/firmware/inputs.h."""

import json
import secrets
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from ..base.errors import HarnessError
from ..base.paths import DATA

# For each algorithm, 16 inputs whose mean number of signing rounds is the expected one.
DEFAULT_INPUTS = DATA / "bench-inputs.json"
DEFAULT_COUNT = 16

SEED_BYTES = 32
MESSAGE_BYTES = 59


@dataclass(frozen=True)
class Input:
    seed: bytes
    message: bytes


def load(path: Path, algorithm: str) -> list[Input]:
    try:
        table = json.loads(path.read_bytes())
        entries = {name.lower(): value for name, value in table.items()}.get(algorithm.lower(), [])
        if not entries and path == DEFAULT_INPUTS:
            entries = table["ML-DSA-44"]  # to another algorithm, any fixed set is a random sample
        inputs = [Input(bytes.fromhex(e["seed"]), bytes.fromhex(e["message"])) for e in entries]
    except (ValueError, TypeError, KeyError, AttributeError) as error:
        shape = '{"ALGORITHM": [{"seed": HEX, "message": HEX}, ...]}'
        raise HarnessError(f"{path} is not JSON of the form {shape}: {error}") from None
    if not inputs:
        raise HarnessError(f"{path} has no inputs for {algorithm}; try --random-inputs")
    if any((len(each.seed), len(each.message)) != (SEED_BYTES, MESSAGE_BYTES) for each in inputs):
        raise HarnessError(f"{path}: a seed needs {SEED_BYTES} bytes, a message {MESSAGE_BYTES}")
    return inputs


def draw(count: int) -> list[Input]:
    random = secrets.token_bytes
    return [Input(random(SEED_BYTES), random(MESSAGE_BYTES)) for _ in range(count)]


def array(data: bytes) -> str:
    """As a C initialiser."""
    return "{" + ",".join(map(str, data)) + "}"


def prelude(inputs: Sequence[Input]) -> str:
    """The C text that compiles these inputs into a program."""
    rows = ", ".join(f"{{{array(each.seed)}, {array(each.message)}}}" for each in inputs)
    return f"#define FIXED_INPUTS {{{rows}}}\n"
