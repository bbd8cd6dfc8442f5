"""Dilithium-AES in software beside a hardware engine, and both beside Shapoval's thesis."""

import textwrap
from collections.abc import Mapping
from dataclasses import dataclass

from ..results.store import Figures, Results
from . import figures
from .comparison import WIDTH
from .terminal import numbers, table

# Section 3.6, for its low-memory Dilithium2: key generation, one signing round and verification.
THESIS_KILOCYCLES, THESIS_KB = (7000, 14200, 8900), (14, 26, 14)
THESIS = "thesis, Dilithium2"
NOTE = (
    "Cycles are means, in thousands, but for the signature that takes one round. Stack is bytes."
    " The thesis is Shapoval's (2024): measured on an STM32WB55, and its KB are all its RAM."
    " This variant is not part of FIPS 204."
)


@dataclass(frozen=True)
class Row:
    figures: Figures
    one_round: int | None  # cycles


def rows_of(results: Results, default_inputs: bool) -> dict[str, Row]:
    """The first of the default inputs takes one round, and no other input is known to."""
    return {
        name: Row(each, figures.cycles(results["speed"][name])[1][1] if default_inputs else None)
        for name, each in figures.headline(results).items()
        if each.cycles
    }


def beside_thesis(by_kind: Mapping[str, Mapping[str, Row]], basis: str) -> str:
    """`by_kind` has the rows of "software", of "engine", or of both."""
    lines = []
    for name in sorted({name for rows in by_kind.values() for name in rows}):
        for kind in (kind for kind in by_kind if name in by_kind[kind]):
            row = by_kind[kind][name]
            keygen, sign, verify = row.figures.cycles or ()
            cycles = numbers([keygen, row.one_round, sign, verify], 1000)
            lines.append([name, kind, *cycles, *numbers(row.figures.stack)])
    keygen, one_round, verify = THESIS_KILOCYCLES
    cited = [*numbers([keygen, one_round, None, verify]), *(f"{each} KB" for each in THESIS_KB)]
    header = [
        ["Dilithium-AES,", "", "keygen", "1 round", "sign", "verify", *figures.OPERATIONS],
        [f"cycles {basis}", "AES", *["kcyc."] * 4, *["stack"] * 3],
    ]
    text = table(header, [*lines, [], [THESIS, "engine", *cited]], 2)
    return "\n".join([text, *textwrap.wrap(NOTE, WIDTH)])
