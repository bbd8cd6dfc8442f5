"""Our figures over those of a baseline."""

import re
import textwrap
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from ..firmware.platforms import M4, core_of
from ..results import peers
from ..results.baseline import Baseline
from ..results.store import COMMITS_KECCAK, OWN_KECCAK, Conditions, Results
from . import figures
from .comparison import WIDTH
from .terminal import COLUMNS, cells, ratio, ratios, table

DIGITS = 3  # enough to see a regression of a few parts in a thousand


class Stated(NamedTuple):
    """What a baseline says of its figures; None where it does not."""

    platform: str | None
    rules: int  # if its cycles are modelled
    clock: str
    keccak: str | None
    workspace: int | None = None
    inputs: str | None = None
    compiler: str | None = None
    flags: str | None = None


def compare(
    results: Results, algorithms: Mapping[str, str], conditions: Conditions, loaded: Baseline
) -> str:
    own = figures.headline(results)
    matches = {name: _counterparts(name, algorithms[name], loaded) for name in own}
    labels = figures.describe(loaded.conditions) if loaded.conditions else loaded.labels
    lines = [f"Baseline: {loaded.path}", *(f"  {label}" for label in labels)]
    blocks = ["\n".join(map(figures.printable, lines))]

    obstacle = _obstacle(conditions, loaded)
    if used := sorted({other for others in matches.values() for other in others}):
        rows = [[name, *cells(loaded.figures[name])] for name in used]
        blocks.append(table([["", *COLUMNS[0]], ["In the baseline", *COLUMNS[1]]], rows, 1))
        rows = []
        for name, ours in own.items():
            for index, other in enumerate(matches[name]):
                theirs = loaded.figures[other]
                row = ["" if index else name, other]
                row += ratios(None if obstacle else ours.cycles, theirs.cycles, DIGITS)
                row += ratios(ours.stack, theirs.stack, DIGITS)
                rows.append([*row, ratio(ours.code, theirs.code, DIGITS)])
        units = [*["cycles"] * 3, *["stack"] * 3, "code"]
        header = [["", "", *COLUMNS[0]], ["Ratio of", "to the baseline's", *units]]
        blocks.append(table(header, rows, 2))

    notes = ["Below 1 is better."] if used else []
    if obstacle:
        notes.append(f"Cycles are not compared: {obstacle}.")
    elif any(own[a].cycles and loaded.figures[b].cycles for a in own for b in matches[a]):
        notes += _differences(conditions, loaded)
        counts = {
            (len(results["speed"][name]), loaded.executions[other])
            for name in results["speed"]
            for other in matches[name]
            if other in loaded.executions
        }
        notes += _other_inputs(conditions, loaded, counts)
    if used:
        notes += _other_build(conditions, loaded)
    if used and (sizes := (conditions.workspace_bytes, _stated(loaded).workspace))[0] != sizes[1]:
        here, there = (f"{size} bytes" if size else "each scheme's own" for size in sizes)
        notes.append(f"The workspaces differ: ours is {here}, the baseline's is {there}.")
    if alone := [name for name in own if not matches[name]]:
        notes.append(f"The baseline has nothing to compare with {', '.join(alone)}.")
    text = textwrap.fill(figures.printable(" ".join(notes)), WIDTH, break_on_hyphens=False)
    return "\n\n".join([*blocks, text])


def _stated(loaded: Baseline) -> Stated:
    """A csv of ours has labels. pqm4's has none, and is for a Cortex-M4 without wait states."""
    labels = figures.describe(loaded.conditions) if loaded.conditions else loaded.labels

    def find(pattern: str) -> str | None:
        found = re.search(pattern, "\n".join(labels).lower(), re.MULTILINE)
        return found[1] if found else None

    platform = find(r"^platform: (\S+) run on ")
    keccak = find(r"^keccak: --keccak-dir (\S+)") or find(f"^keccak: ({COMMITS_KECCAK})")
    # Format 1 had no labels for the rules, the clock or the Keccak.
    return Stated(
        platform=platform,
        rules=int(find(r"^rules: revision (\d{1,9})") or 1),
        clock=find(r"^clock: (\w+)") or "benchmark",
        keccak=keccak or (OWN_KECCAK if platform else None),
        workspace=int(find(r"^workspace: (\d{1,9}) ") or 0) or None,
        inputs=find(r"^inputs: (.+)"),
        compiler=find(r"^compiler: (.+)"),
        flags=find(r"^flags: (.+)"),
    )


def _obstacle(ours: Conditions, loaded: Baseline) -> str | None:
    """Why a ratio of the two sides' cycles would say nothing about their code."""
    theirs = _stated(loaded)
    core = core_of(theirs.platform) if theirs.platform else M4
    if core != ours.core:
        return f"ours are for a {ours.core}, the baseline's for a {core}"
    if theirs.clock != ours.clock:
        return f"ours are at the {ours.clock} clock, the baseline's at the {theirs.clock} clock"
    if ours.cycles == loaded.cycles == "modelled" and theirs.rules != ours.rules:
        return (
            f"ours are modelled by revision {ours.rules} of the rules, the baseline's by revision"
            f" {theirs.rules}. Benchmark both again with one version"
        )
    return None


def _differences(ours: Conditions, loaded: Baseline) -> Iterator[str]:
    """What else the ratios of cycles compare."""
    theirs = _stated(loaded)
    theirs_are = loaded.cycles or "of a kind that it does not state (pqm4's are measured)"
    yield f"Our cycles are {ours.cycles}; the baseline's are {theirs_are}."
    if theirs.platform not in (None, ours.platform):
        yield f"The boards differ: ours is {ours.platform}, the baseline's {theirs.platform}."
    keccak = figures.keccak_name(ours.keccak)
    if theirs.keccak is None:
        yield f"Our Keccak is {keccak}; the baseline does not state its (pqm4 has its own)."
    elif (other := figures.keccak_name(theirs.keccak)) != keccak:
        yield f"The Keccaks differ: ours is {keccak}, the baseline's is {other}."


def _other_inputs(
    ours: Conditions, loaded: Baseline, counts: set[tuple[int, int]]
) -> Iterator[str]:
    """The number of attempts, and with it signing's time, varies tenfold from input to input."""
    theirs = _stated(loaded).inputs
    if theirs is None:
        difference = "the baseline does not state its (pqm4 draws random ones)"
    elif theirs != ours.inputs or (theirs == "random" and not loaded.shares_inputs):
        difference = f"ours are {ours.inputs}, the baseline's are {theirs}"
    elif unequal := sorted(pair for pair in counts if pair[0] != pair[1]):
        difference = "we ran {}, the baseline {}".format(*unequal[0])
    else:
        return
    yield f"Warning: the inputs differ, and that alone moves signing's ratio: {difference}."


def _other_build(ours: Conditions, loaded: Baseline) -> Iterator[str]:
    def differs(own: str, stated: str | None) -> bool:
        return stated is not None and figures.printable(own).lower().split() != stated.split()

    theirs = _stated(loaded)
    if differs(ours.compiler, theirs.compiler):
        yield f"Warning: the compilers differ: ours is {ours.compiler}."
    if differs(ours.flags, theirs.flags):
        yield "Warning: the compiler's flags differ."


def _counterparts(name: str, algorithm: str, loaded: Baseline) -> list[str]:
    """The same implementation; else all of the same algorithm; else all at the same level."""
    theirs = {other: peers.algorithm_in(other) for other in sorted(loaded.figures)}
    return (
        [other for other in theirs if other.lower() == name.lower()]
        or [other for other in theirs if theirs[other].lower() == algorithm.lower()]
        or [other for other in theirs if theirs[other] in peers.level_of(algorithm)]
    )
