"""Results as JSON, which `baseline` reads back, and supplements as Markdown.

docs/results.md lists the fields.
"""

import json
import textwrap
from collections.abc import Mapping
from typing import Any

from ..results.store import Conditions, Results
from ..results.supplement import Supplement
from . import figures
from .figures import OPERATIONS
from .pqm4 import markdown_text

SECTIONS = ("text", "data", "bss", "total")


def as_json(
    conditions: Conditions, results: Results, supplements: Mapping[str, Supplement] | None = None
) -> str:
    implementations = {
        name: _entry(name, results, conditions.clock_hz) for name in figures.names(results)
    }
    document: dict[str, Any] = {
        "configuration": conditions.name,
        "implementations": implementations,
    }
    if supplements:
        document["supplements"] = {name: each.as_json() for name, each in supplements.items()}
    return json.dumps(conditions.as_json() | document, indent=1) + "\n"


def supplement_markdown(extra: Supplement) -> str:
    """Its table and notes, without the title."""
    header, *rows = (map(markdown, row) for row in (["", *extra.columns], *extra.cells()))
    table = [header, ["---", *["--:"] * len(extra.columns)], *rows]
    notes = (f"\n{textwrap.fill(markdown(note), 100)}" for note in extra.notes)
    return "\n".join([*(f"| {' | '.join(row)} |" for row in table), *notes]) + "\n"


def markdown(text: str) -> str:
    return markdown_text(figures.printable(text))


def _entry(name: str, results: Results, clock_hz: int | None) -> dict[str, Any]:
    entry: dict[str, Any] = {}
    if records := results["speed"].get(name):
        entry["executions"] = len(records)
        entry["cycles"] = {
            operation: dict(zip(("mean", "min", "max"), spread, strict=True))
            for operation, spread in zip(OPERATIONS, figures.cycles(records), strict=True)
        }
        if clock_hz:
            means = [round(mean, 3) for mean in figures.milliseconds(records, clock_hz)]
            entry["milliseconds"] = dict(zip(OPERATIONS, means, strict=True))
    if records := results["stack"].get(name):
        entry["stack"] = dict(zip(OPERATIONS, figures.maxima("stack", records), strict=True))
    if records := results["hashing"].get(name):
        shares = [round(share, 1) for share in figures.hashing_percent(records)]
        entry["hashing_percent"] = dict(zip(OPERATIONS, shares, strict=True))
    if records := results["size"].get(name):
        entry["size"] = dict(zip(SECTIONS, figures.maxima("size", records), strict=True))
    return entry
