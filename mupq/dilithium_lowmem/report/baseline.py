"""Our figures over those of a baseline."""

import re
import textwrap
from collections.abc import Mapping

from ..firmware.platforms import M4, core_of
from ..results import peers
from ..results.baseline import Baseline
from ..results.store import Conditions, Results
from . import figures
from .comparison import WIDTH
from .terminal import COLUMNS, cells, ratio, ratios, table

DIGITS = 3  # enough to see a regression of a few parts in a thousand


def compare(
    results: Results, algorithms: Mapping[str, str], conditions: Conditions, loaded: Baseline
) -> str:
    own = figures.headline(results)
    matches = {name: _counterparts(name, algorithms[name], loaded) for name in own}
    labels = figures.describe(loaded.conditions) if loaded.conditions else loaded.labels
    lines = [f"Baseline: {loaded.path}", *(f"  {label}" for label in labels)]
    blocks = ["\n".join(map(figures.printable, lines))]

    same_core = _core(loaded) == conditions.core
    if used := sorted({other for others in matches.values() for other in others}):
        rows = [[name, *cells(loaded.figures[name])] for name in used]
        blocks.append(table([["", *COLUMNS[0]], ["In the baseline", *COLUMNS[1]]], rows, 1))
        rows = []
        for name, ours in own.items():
            for index, other in enumerate(matches[name]):
                theirs = loaded.figures[other]
                row = ["" if index else name, other]
                row += ratios(ours.cycles if same_core else None, theirs.cycles, DIGITS)
                row += ratios(ours.stack, theirs.stack, DIGITS)
                rows.append([*row, ratio(ours.code, theirs.code, DIGITS)])
        units = [*["cycles"] * 3, *["stack"] * 3, "code"]
        header = [["", "", *COLUMNS[0]], ["Ratio of", "to the baseline's", *units]]
        blocks.append(table(header, rows, 2))

    notes = ["Below 1 is better."] if used else []
    if not same_core:
        notes.append(
            f"Cycles are not compared: ours are for a {conditions.core}, the baseline's for a"
            f" {_core(loaded)}."
        )
    elif any(own[a].cycles and loaded.figures[b].cycles for a in own for b in matches[a]):
        theirs_are = loaded.cycles or "of a kind that it does not state (pqm4's are measured)"
        notes.append(f"Our cycles are {conditions.cycles}; the baseline's are {theirs_are}.")
    if alone := [name for name in own if not matches[name]]:
        notes.append(f"The baseline has nothing to compare with {', '.join(alone)}.")
    text = textwrap.fill(figures.printable(" ".join(notes)), WIDTH, break_on_hyphens=False)
    return "\n\n".join([*blocks, text])


def _core(loaded: Baseline) -> str:
    """A csv of ours names its platform in a label. pqm4's does not, and is for the Cortex-M4."""
    if loaded.conditions:
        return loaded.conditions.core
    named = re.search(r"^Platform: (\S+) run on ", "\n".join(loaded.labels), re.MULTILINE)
    return core_of(named[1]) if named else M4


def _counterparts(name: str, algorithm: str, loaded: Baseline) -> list[str]:
    """The same implementation; else all of the same algorithm; else all at the same level."""
    theirs = {other: peers.algorithm_in(other) for other in sorted(loaded.figures)}
    return (
        [other for other in theirs if other.lower() == name.lower()]
        or [other for other in theirs if theirs[other].lower() == algorithm.lower()]
        or [other for other in theirs if theirs[other] in peers.level_of(algorithm)]
    )
