"""Cells and tables for a terminal."""

import textwrap
from collections.abc import Sequence

from tabulate import tabulate

from ..results.store import Figures
from ..results.supplement import Supplement
from .figures import OPERATIONS, printable

# The two header lines above `cells`.
COLUMNS = ([*OPERATIONS, *OPERATIONS, ""], [*["kcyc."] * 3, *["stack"] * 3, "code"])


def numbers(triple: Sequence[int | None] | None, unit: int = 1) -> list[str]:
    return ["-" if each is None else f"{round(each / unit):,}" for each in triple or [None] * 3]


def cells(figures: Figures) -> list[str]:
    code = "-" if figures.code is None else f"{figures.code:,}"
    return [*numbers(figures.cycles, 1000), *numbers(figures.stack), code]


def ratio(ours: int | None, theirs: int | None, digits: int) -> str:
    return f"{ours / theirs:.{digits}f}" if ours is not None and theirs else "-"


def ratios(
    ours: Sequence[int | None] | None, theirs: Sequence[int | None] | None, digits: int
) -> list[str]:
    if not ours or not theirs:
        return ["-"] * 3
    return [ratio(a, b, digits) for a, b in zip(ours, theirs, strict=True)]


def table(header: Sequence[Sequence[str]], rows: Sequence[Sequence[str]], text_columns: int) -> str:
    """The first `text_columns` are set left, the others right. An empty row is a gap."""
    width = len(header[0])
    # As rows, the header's lines get no padding, which keeps wide tables within 100 columns.
    grid = [[printable(cell) for cell in row] or [""] * width for row in (*header, *rows)]
    align = ["left"] * text_columns + ["right"] * (width - text_columns)
    text = tabulate(grid, disable_numparse=True, colalign=align, preserve_whitespace=True)
    rule, *lines, _ = [line.rstrip() for line in text.split("\n")]
    return "\n".join([*lines[: len(header)], rule, *lines[len(header) :]])


def supplement(extra: Supplement) -> str:
    grid = table([["", *extra.columns]], extra.cells(), text_columns=1)
    notes = (textwrap.fill(printable(note), 100) for note in extra.notes)
    return "\n".join([printable(extra.title), grid, *notes])
