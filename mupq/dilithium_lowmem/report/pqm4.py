"""pqm4's benchmarks.md and benchmarks.csv, cell for cell. Our labels have lines of their own."""

import csv
import io
import re
from collections.abc import Callable, Iterator, Sequence

from ..firmware.parse import Record
from ..results.store import Conditions, Results
from . import figures

TITLES = {
    "speed": "Speed Evaluation",
    "stack": "Memory Evaluation",
    "hashing": "Hashing Evaluation",
    "size": "Size Evaluation",
}
KEMS, SIGNATURES = "Key Encapsulation Schemes", "Signature Schemes"
OPERATIONS = {
    KEMS: ("Key Generation", "Encapsulation", "Decapsulation"),
    SIGNATURES: ("Key Generation", "Sign", "Verify"),
}
CSV_FIELDS = 11

Cells = Callable[[str, Sequence[Record]], list[str]]


def as_markdown(conditions: Conditions, results: Results) -> str:
    lines = [f"- {markdown_text(line)}" for line in figures.describe(conditions)] + [""]
    for kind, title in TITLES.items():
        lines.append(f"# {title}")
        for family in OPERATIONS:
            header = _header(kind, family)
            if kind == "speed":
                header = [cell.lower() for cell in header]
            table = [header, ["-" * len(cell) for cell in header]]
            table += _rows(kind, family, results, markdown_text, _markdown_cells)
            lines += [f"## {family}", *(f"| {' | '.join(row)} |" for row in table)]
    return "\n".join(lines) + "\n"


def as_csv(conditions: Conditions, results: Results) -> str:
    rows: list[list[str]] = []
    for kind, title in TITLES.items():
        rows.append([title])
        for family in OPERATIONS:
            header = _header(kind, family)
            if kind == "speed":
                header[2:] = [f"{h} ({s})" for h in header[2:] for s in ("mean", "min", "max")]
            rows += [[family], header, *_rows(kind, family, results, csv_text, _csv_cells)]
    rows += [[line] for line in figures.describe(conditions)]
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerows(row + [""] * (CSV_FIELDS - len(row)) for row in rows)
    return text.getvalue()


def _header(kind: str, family: str) -> list[str]:
    columns = (".text", ".data", ".bss", "Total") if kind == "size" else OPERATIONS[family]
    unit = {"speed": "cycles", "hashing": "%"}.get(kind, "bytes")
    return ["Scheme", "Implementation", *(f"{column} [{unit}]" for column in columns)]


def _rows(
    kind: str, family: str, results: Results, text: Callable[[str], str], cells: Cells
) -> Iterator[list[str]]:
    if family == KEMS:
        return
    for name, records in sorted(results[kind].items()):
        scheme, implementation = figures.printable(name).split("/")
        if kind == "speed":
            scheme += f" ({len(records)} executions)"
        yield [text(scheme), text(implementation), *cells(kind, records)]


def markdown_text(text: str) -> str:
    """Escapes markup. An underscore within a word is none."""
    return re.sub(r"[\\`*|<>\[\]&~$]|(?<![^\W_])_|_(?![^\W_])", r"\\\g<0>", text)


def csv_text(text: str) -> str:
    """An apostrophe keeps a spreadsheet from taking the cell for a formula."""
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text


def _markdown_cells(kind: str, records: Sequence[Record]) -> list[str]:
    if kind == "speed":
        cell = "AVG: {:,} <br /> MIN: {:,} <br /> MAX: {:,}"
        return [cell.format(*spread) for spread in figures.cycles(records)]
    if kind == "hashing":
        return [f"{share:.1f}%" for share in figures.hashing_percent(records)]
    return [f"{value:,}" for value in figures.maxima(kind, records)]


def _csv_cells(kind: str, records: Sequence[Record]) -> list[str]:
    if kind == "speed":
        return [str(value) for spread in figures.cycles(records) for value in spread]
    if kind == "hashing":
        return [f"{share:.1f}" for share in figures.hashing_percent(records)]
    return [str(value) for value in figures.maxima(kind, records)]
