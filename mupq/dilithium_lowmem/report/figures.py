"""The statistics and the labels that all reports share."""

from collections.abc import Sequence
from statistics import fmean

from ..firmware.parse import CYCLES, HASH_CYCLES, LABELS, Record
from ..results.store import COMMITS_KECCAK, OWN_KECCAK, Conditions, Figures, Results
from ..results.timing import RULES

OPERATIONS = ("keygen", "sign", "verify")
RUNNERS = {"sim": "the simulator", "qemu": "QEMU", "board": "a board"}


def cycles(records: Sequence[Record]) -> list[tuple[int, int, int]]:
    """Each operation's mean (truncated, as in pqm4), minimum and maximum."""
    columns = [[record[label] for record in records] for label in CYCLES]
    return [(sum(column) // len(column), min(column), max(column)) for column in columns]


def milliseconds(records: Sequence[Record], clock_hz: int) -> list[float]:
    """Each operation's mean."""
    return [1000 * mean / clock_hz for mean, _, _ in cycles(records)]


def hashing_percent(records: Sequence[Record]) -> list[float]:
    return [
        fmean(100 * record[hashed] / record[total] for record in records)
        for total, hashed in zip(CYCLES, HASH_CYCLES, strict=True)
    ]


def maxima(kind: str, records: Sequence[Record]) -> list[int]:
    return [max(record[label] for record in records) for label in LABELS[kind]]


def names(results: Results) -> list[str]:
    return sorted({name for by_name in results.values() for name in by_name})


def headline(results: Results) -> dict[str, Figures]:
    """Each implementation's mean cycles, stack and code."""
    found = {}
    for name in names(results):
        timed, stack, size = (results[kind].get(name) for kind in ("speed", "stack", "size"))
        found[name] = Figures(
            cycles=[mean for mean, _, _ in cycles(timed)] if timed else None,
            stack=maxima("stack", stack) if stack else None,
            code=maxima("size", size)[0] if size else None,
        )
    return found


def printable(text: str) -> str:
    """Users' text on one line, with nothing in it that a terminal would obey."""
    return "".join(each if each.isprintable() else ascii(each)[1:-1] for each in text)


def keccak_name(keccak: str) -> str:
    """Of `Conditions.keccak`. Sixteen digits of a digest are enough to tell Keccaks apart."""
    if keccak == COMMITS_KECCAK:
        return keccak
    return "this project's" if keccak == OWN_KECCAK else f"--keccak-dir {keccak[:23]}"


def _rules(conditions: Conditions) -> list[str]:
    if conditions.cycles != "modelled":
        return []
    other = f"; these cycles do not compare with those of today's revision {RULES}"
    return [f"Rules: revision {conditions.rules}{other if conditions.rules != RULES else ''}"]


def describe(conditions: Conditions) -> list[str]:
    """Lines that say what produced the figures."""
    timing = "no cycles are counted"
    if conditions.cycles and conditions.clock_hz:
        timing = f"cycles are {conditions.cycles} at {conditions.clock_hz / 1e6:g} MHz"
    runner = RUNNERS.get(conditions.runner, conditions.runner)
    size = conditions.workspace_bytes
    lines = [
        f"Platform: {conditions.platform} run on {runner} (--run {conditions.runner}); {timing}",
        *(["Clock: fast, with flash wait states"] if conditions.clock == "fast" else []),
        *([f"Workspace: {size} bytes"] if size else []),
        *_rules(conditions),
        *([f"Model: {conditions.caveat}"] if conditions.caveat else []),
        f"Keccak: {keccak_name(conditions.keccak)}",
        f"Compiler: {conditions.compiler}",
        f"Flags: {conditions.flags}",
        f"Commit: {conditions.commit or 'unknown'}",
        f"Inputs: {conditions.inputs}",
        f"Configuration: {conditions.name}",
    ]
    return [printable(line) for line in lines]
