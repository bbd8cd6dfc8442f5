"""Reads figures to compare with: pqm4's benchmarks.csv, or the converter's own csv or json."""

import csv
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from ..base import files
from ..base.errors import HarnessError
from .store import Conditions, Figures

MAX_BYTES = 4 << 20
EXPECTED = "give a benchmarks.csv of pqm4, or what the converter prints as csv or json"

OPERATIONS = ("key generation", "sign", "verify")
# Each table is known by its columns, since titles may have been edited. We keep the first three
# figures, or the first; the rest are read to notice a row that was cut short.
TABLES = {
    "cycles": [f"{op} [cycles] ({of})" for of in ("mean", "min", "max") for op in OPERATIONS],
    "stack": [f"{op} [bytes]" for op in OPERATIONS],
    "code": [".text [bytes]", ".data [bytes]", ".bss [bytes]", "total [bytes]"],
}
KEPT = {"cycles": 3, "stack": 3, "code": 1}
KEMS, SIGNATURES = "key encapsulation schemes", "signature schemes"
UNUSED = ("[%]", "capsulation")  # in the headers of the hashing and key encapsulation tables
LABEL = re.compile(
    r"(platform|clock|workspace|rules|model|keccak|compiler|flags|commit|inputs|configuration): ",
    re.IGNORECASE,
)

# Figures are whole, so a mark before three digits groups them, whatever the locale.
COUNT = re.compile(
    r"(?P<whole>\d{1,15}|[1-9]\d{0,2}(?P<mark>[,.'\u2019 ])(\d{2,3}(?P=mark)){0,3}\d{3})"
    r"([.,]00?)?"
)


@dataclass(frozen=True)
class Baseline:
    path: Path
    figures: dict[str, Figures]  # by "scheme/implementation"
    cycles: str | None  # "modelled" or "measured", if the file says
    conditions: Conditions | None = None  # from json
    labels: tuple[str, ...] = ()  # from our own csv
    executions: dict[str, int] = field(default_factory=dict)  # by name, if the file says
    shares_inputs: bool = False  # It was measured in this run, so even random inputs are the same.


def load(path: Path) -> Baseline:
    try:
        data = files.read_bounded(path, MAX_BYTES, f"a baseline; {EXPECTED}")
    except OSError as error:
        raise HarnessError(f"cannot read the baseline {path}: {error.strerror}") from None
    text = files.as_text(data)
    if "\0" in text:
        raise HarnessError(f"{path} is not text; if it is a workbook, save it as CSV")
    baseline = _from_json(path, text) if text.lstrip().startswith("{") else _from_csv(path, text)
    if not baseline.figures:
        raise HarnessError(f"{path} holds no figures of a signature scheme; {EXPECTED}")
    return baseline


def _from_json(path: Path, text: str) -> Baseline:
    try:
        document = files.parse_json(text)
    except ValueError as error:
        raise HarnessError(f"{path} is damaged JSON: {error}") from None
    if "format" not in document:
        raise HarnessError(f"{path} is JSON of another kind; {EXPECTED}")
    conditions = Conditions.from_json(path, document)
    if not isinstance(document.get("implementations"), dict):
        raise HarnessError(f"{path} lists no implementations; {EXPECTED}")
    figures, executions = {}, {}
    for name, entry in document["implementations"].items():
        try:
            figures[name] = _json_figures(entry)
            if type(count := entry.get("executions")) is int:
                executions[name] = count
        except (AttributeError, KeyError, TypeError, ValueError) as error:
            raise HarnessError(f"{path} is damaged at {name!r}: {error!r}") from None
    return Baseline(path, figures, conditions.cycles, conditions, executions=executions)


def _json_figures(entry: Any) -> Figures:
    def count(value: Any) -> int:
        if type(value) is not int or not 0 <= value < 1 << 64:
            raise ValueError(f"{value!r} is no count")
        return value

    operations = ("keygen", "sign", "verify")
    cycles, stack, size = (entry.get(key) for key in ("cycles", "stack", "size"))
    return Figures(
        cycles=[count(cycles[each]["mean"]) for each in operations] if cycles else None,
        stack=[count(stack[each]) for each in operations] if stack else None,
        code=count(size["text"]) if size else None,
    )


def _from_csv(path: Path, text: str) -> Baseline:
    found: dict[str, dict[str, list[int]]] = {}
    labels = []
    executions = {}
    header: list[str] = []
    table, signatures = None, True
    rows = _rows(path, text)
    for line, row in rows:
        lowered = [cell.lower() for cell in row]
        filled = [cell for cell in row if cell]
        try:
            if _is_header(row):
                header, table = lowered, _table(lowered)
            elif filled and LABEL.match(filled[0]):
                labels.append(" ".join(filled))
            elif {KEMS, SIGNATURES} & set(lowered):
                signatures = SIGNATURES in lowered
            elif table and signatures and (entry := _entry(table, header, row)):
                name, values = entry
                if line == rows[-1][0] and text[-1].isdigit() and _is_kept(table, header, row):
                    raise ValueError(
                        "the file is damaged: it ends within a number. If that number is whole,"
                        " end its line"
                    )
                if times := re.search(r"\((\d{1,9}) executions?\)", " ".join(lowered)):
                    executions[name] = int(times[1])
                if found.setdefault(name, {}).setdefault(table, values) != values:
                    raise ValueError(f"{name!r} comes twice with different figures; keep one")
        except ValueError as error:
            raise HarnessError(f"{path}, line {line}: {error}") from None
    figures = {
        name: Figures(each.get("cycles"), each.get("stack"), next(iter(each.get("code", [])), None))
        for name, each in found.items()
    }
    basis = re.search(r"cycles are (modelled|measured)", " ".join(labels).lower())
    return Baseline(path, figures, basis[1] if basis else None, None, tuple(labels), executions)


def _rows(path: Path, text: str) -> list[tuple[int, list[str]]]:
    """Numbered rows, split at the separator that the headers use."""

    def split(separator: str) -> Iterator[tuple[int, list[str]]]:
        lines = io.StringIO(text, newline=None)
        reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
        for row in reader:
            cells = [" ".join(cell.split()).removeprefix("'") for cell in row]
            while cells and not cells[-1]:
                cells.pop()
            yield reader.line_num, cells

    if re.search(r"^\| *scheme *\| *implementation", text, re.IGNORECASE | re.MULTILINE):
        raise HarnessError(f"{path} is Markdown; {EXPECTED}")
    try:
        for separator in ",;\t|":
            if any(_is_header(row) for _, row in split(separator)):
                return list(split(separator))
    except csv.Error as error:
        raise HarnessError(f"{path} is not CSV ({error}); {EXPECTED}") from None
    raise HarnessError(f"{path} has no header with Scheme and Implementation; {EXPECTED}")


def _is_header(row: list[str]) -> bool:
    return {"scheme", "implementation"} <= {cell.lower() for cell in row}


def _table(header: list[str]) -> str | None:
    """Which of TABLES this header opens; None for those of pqm4 that we do not compare."""
    if any(mark in cell for cell in header for mark in UNUSED):
        return None
    table = max(TABLES, key=lambda each: len(set(TABLES[each]) & set(header)))
    for column in TABLES[table][: KEPT[table]]:
        if header.count(column) != 1:
            raise ValueError(f"the header needs one column '{column}', as in pqm4's")
    return table


def _entry(table: str, header: list[str], row: list[str]) -> tuple[str, list[int]] | None:
    """A row's name and figures; None for a title, a remark or a total."""
    cells = dict(zip(header, row + [""] * len(header), strict=False))
    columns = [column for column in TABLES[table] if column in header]
    scheme = re.sub(r" ?\([^()]*executions?\)$", "", cells["scheme"], flags=re.IGNORECASE)
    if not any(cells[column] for column in columns):
        return None
    if not cells["implementation"] and scheme.lower() in ("", "total", "sum", "average"):
        return None
    if not scheme or not cells["implementation"]:
        raise ValueError("the row has figures, but lacks its scheme or implementation")
    if any(cell.isdecimal() for cell in row[len(header) :]):
        raise ValueError("the row has more figures than its header; quote numbers with commas")
    values = [_count(column, cells[column]) for column in columns]
    return f"{scheme}/{cells['implementation']}".lower(), values[: KEPT[table]]


def _is_kept(table: str, header: list[str], row: list[str]) -> bool:
    """Whether the row's last cell is a figure that is compared."""
    return len(row) <= len(header) and header[len(row) - 1] in TABLES[table][: KEPT[table]]


def _count(column: str, cell: str) -> int:
    if match := COUNT.fullmatch(cell):
        return int(re.sub(r"\D", "", match["whole"]))
    if not cell:
        raise ValueError(f"'{column}' is empty")
    raise ValueError(
        f"'{column}' holds {cell[:40]!r}; save it as a whole number with all its digits, in UTF-8"
    )
