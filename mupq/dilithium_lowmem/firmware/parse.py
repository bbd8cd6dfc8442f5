"""Reads and writes pqm4's wire format."""

import re
from collections.abc import Mapping, Sequence
from itertools import pairwise

from ..base.errors import TranscriptError

OPERATIONS = ("keypair", "sign", "verify")

CYCLES = tuple(f"{operation} cycles:" for operation in OPERATIONS)
HASH_CYCLES = tuple(f"{operation} hash cycles:" for operation in OPERATIONS)
STACK = tuple(f"{operation} stack usage:" for operation in OPERATIONS)
SIZES = (".text bytes:", ".data bytes:", ".bss bytes:", ".total bytes:")

# The labels of each kind of result, in the order in which they are printed.
LABELS = {
    "stack": STACK,
    "speed": CYCLES,
    "hashing": tuple(label for pair in zip(CYCLES, HASH_CYCLES, strict=True) for label in pair),
    "size": SIZES,
}

TEST_PASSES = 30
PROMPT = "send bytes:"  # followed by how many bytes of input the firmware now waits for

MAX_CYCLES = 10**11  # over an hour at either board's benchmark clock
MAX_STACK_BYTES = 4 << 20  # the largest RAM of any platform

_GARBLED = "if a board sent it, check the wiring and run again"

Record = dict[str, int]  # one execution's values, by label


def body(transcript: str) -> list[str]:
    """The lines between the markers, provided that none reports a failure."""
    lines = [line.strip() for line in transcript.splitlines()]
    if not any(lines):
        raise TranscriptError("the transcript is empty, with no start marker; does main() run?")
    start = next((i for i, line in enumerate(lines) if line.endswith("=====")), None)
    if start is None:
        raise TranscriptError("the firmware printed no start marker")
    lines = lines[start + 1 :]
    errors = dict.fromkeys(line for line in lines if "ERROR" in line)
    if errors:
        raise TranscriptError("; ".join(errors))
    if "#" not in lines:
        raise TranscriptError("the firmware stopped before its end marker")
    pairs = pairwise(["", *lines[: lines.index("#")]])
    return [line for previous, line in pairs if PROMPT not in (previous, line)]


def digest(data: bytes) -> int:
    """As wire_digest in mupq/firmware/wire.h."""
    value = 2166136261
    for byte in data:
        value = (value ^ byte) * 16777619 % 2**32
    return value


def check_line(label: str, value: int) -> str:
    """What the firmware prints after each figure."""
    return f"check {digest(f'{label}{value}'.encode()):08x}"


def executions(transcript: str, expected: int | None = None) -> list[list[str]]:
    """The lines of each execution, provided that every figure has arrived as it was sent."""
    lines = body(transcript)
    for label, value, check in zip(lines, [*lines[1:], ""], [*lines[2:], "", ""], strict=False):
        if label.endswith(":") and check != check_line(label, count([label, value], label)):
            raise TranscriptError(f"{label[:40]!r} {value} does not match its checksum; {_GARBLED}")
    texts = re.split(r"^\+$", "\n".join(lines), flags=re.MULTILINE)
    found = [text.strip().splitlines() for text in texts if text.strip()]
    if expected not in (None, len(found)):
        raise TranscriptError(f"the firmware reported {len(found)} executions, not {expected}")
    return found


def check_test(transcript: str) -> None:
    passes = sum(line.startswith("OK") for line in body(transcript))
    if passes != TEST_PASSES:
        raise TranscriptError(f"{passes} checks passed instead of {TEST_PASSES}")


def records(kind: str, transcript: str, expected: int) -> list[Record]:
    """One record for each of the `expected` executions in a transcript."""
    found = [record(kind, "\n".join(lines)) for lines in executions(transcript, expected)]
    if kind == "stack" and "Signature valid!" not in body(transcript):
        raise TranscriptError(f"'Signature valid!' is missing; {_GARBLED}")
    return found


def record(kind: str, text: str) -> Record:
    lines = [line.strip() for line in text.splitlines()]
    values = {label: count(lines, label) for label in LABELS[kind]}
    for total, hashed in zip(CYCLES, HASH_CYCLES, strict=True):
        if values.get(hashed, 0) > values.get(total, 0):
            raise TranscriptError(f"'{hashed}' exceeds '{total}', which is absurd; {_GARBLED}")
    return values


def count(lines: Sequence[str], label: str) -> int:
    """The number on the line after `label`, provided that it can be true."""
    if label not in lines:
        raise TranscriptError(f"'{label}' is missing; {_GARBLED}")
    value, after, *_ = [*lines[lines.index(label) + 1 :], "", ""]
    if after.isdecimal():  # one digit became a line break
        value += f"\n{after}"
    if not re.fullmatch(r"0|[1-9][0-9]{0,19}", value) or (label in CYCLES and value == "0"):
        raise TranscriptError(
            f"{label[:40]!r} is followed by {value[:40]!r}, which is no count; {_GARBLED}"
        )
    limit = MAX_STACK_BYTES if label.endswith("usage:") else MAX_CYCLES
    if int(value) > limit:
        raise TranscriptError(f"{label[:40]!r} {value} is absurd, being over {limit:,}; {_GARBLED}")
    return int(value)


def record_text(values: Mapping[str, int]) -> str:
    return "".join(f"{label}\n{value}\n" for label, value in values.items())


def size_record(listing: str) -> Record:
    """From the output of `size -t`, whose last line holds the totals."""
    totals = listing.splitlines()[-1].split()
    return dict(zip(SIZES, map(int, totals[: len(SIZES)]), strict=True))
