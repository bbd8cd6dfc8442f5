"""Tables in plain LaTeX, which need no package and are narrow enough for a page of one column."""

import re
from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import NamedTuple

from tabulate import LATEX_ESCAPE_RULES

from .figures import printable

_ESCAPES = str.maketrans(LATEX_ESCAPE_RULES | {"[": "{[}", "]": "{]}", "|": r"\textbar{}"})


class Row(NamedTuple):
    heading: str  # It is printed once, above the neighbours that share it.
    label: str
    numbers: Sequence[str]


def escape(text: str) -> str:
    escaped = printable(text).translate(_ESCAPES)
    return re.sub("-(?=-)", "-{}", escaped)  # TeX would set the start of a --flag as one dash.


def tabular(columns: Sequence[str], rows: Iterable[Row]) -> str:
    """A column such as "sign stack" is headed "sign", below a "stack" that spans its neighbours."""
    names, _, units = zip(*(column.partition(" ") for column in columns), strict=True)
    spans = [_span(len(list(same)), "c", escape(unit)) for unit, same in groupby(units)]
    lines = [_line(["", *spans]), _line(["", *map(escape, names)])]
    for heading, below in groupby(rows, lambda row: row.heading):
        lines += [
            r"\hline",
            _line([_span(1 + len(columns), "@{}l", rf"\emph{{{escape(heading)}}}")]),
        ]
        lines += [_line(map(escape, [row.label, *row.numbers])) for row in below]
    begin = [r"\begin{center}\scriptsize\setlength{\tabcolsep}{3pt}"]
    begin += [rf"\begin{{tabular}}{{@{{}}l{'r' * len(columns)}@{{}}}}", r"\hline"]
    return "\n".join([*begin, *lines, r"\hline", r"\end{tabular}", r"\end{center}"])


def notes(texts: Iterable[str]) -> str:
    paragraphs = (rf"{escape(text)}\par" for text in texts)
    return "\n".join([r"\begin{flushleft}\footnotesize", *paragraphs, r"\end{flushleft}"])


def _span(width: int, alignment: str, text: str) -> str:
    return rf"\multicolumn{{{width}}}{{{alignment}}}{{{text}}}"


def _line(cells: Iterable[str]) -> str:
    return " & ".join(cells) + r" \\"
