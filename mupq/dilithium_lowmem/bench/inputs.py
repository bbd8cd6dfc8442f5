"""The seeds and messages that benchmarks sign. See mupq/firmware/inputs.h."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

from ..base import files
from ..base.errors import HarnessError, TranscriptError
from ..base.paths import DATA
from ..firmware.parse import body, digest

# For each algorithm, 16 inputs whose mean number of signing rounds is the expected one.
DEFAULT_INPUTS = DATA / "bench-inputs.json"
DEFAULT_COUNT = 16
MAX_FILE_BYTES = 16 << 20

SEED_BYTES = 32
MESSAGE_BYTES = 59


@dataclass(frozen=True)
class Input:
    seed: bytes
    message: bytes


def read(path: Path) -> bytes:
    """A file of inputs. It may be a pipe, so a run reads it once."""
    return files.read_bounded(path, MAX_FILE_BYTES, "a file of inputs")


def load(path: Path, algorithm: str) -> list[Input]:
    return parse(read(path), path, algorithm)


def parse(data: bytes, path: Path, algorithm: str) -> list[Input]:
    try:
        table = files.parse_json(data)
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


def check_that_they_ran(inputs: Sequence[Input], transcript: str) -> None:
    """The firmware prints a digest of the seeds and messages that it holds."""
    expected = digest(b"".join(each.seed + each.message for each in inputs))
    if ("inputs:", str(expected)) not in pairwise(body(transcript)):
        raise TranscriptError(
            "the firmware did not confirm the inputs that it was built with; if a board sent this,"
            " check the wiring and run again"
        )
