"""The table of a board against the model, and the verdict."""

from collections.abc import Sequence

from ..bench.agreement import Row, misses
from ..results.board_check import BoardCheck
from .figures import printable
from .terminal import table

MISSED_STATUS = 3  # of a command whose figures are sound, and show that the model is not


def beside_model(rows: Sequence[Row]) -> str:
    cells = [
        [
            row.implementation,
            row.timed,
            *(f"{sum(cycles) // len(cycles):,}" for cycles in (row.measured, row.modelled)),
            f"{row.worst_error:+.2f} %",
            f"{row.claim} %",
        ]
        for row in rows
    ]
    header = ["Board against simulator", "", "measured", "modelled", "worst error", "claim"]
    return table([header], cells, 2)


def verdict(rows: Sequence[Row]) -> str:
    if missed := misses(rows):
        worst = max(missed, key=lambda row: abs(row.worst_error) / row.claim)
        return (
            f"Verdict: the model MISSES its claimed accuracy in {len(missed)} of {len(rows)} rows."
            f" Its worst error is {worst.worst_error:+.2f} %,\nwhere it claims {worst.claim} %."
        )
    count = sum(len(row.measured) for row in rows)
    return f"Verdict: the model HOLDS. All {count} counts are within the accuracy that it claims."


def of_check(check: BoardCheck) -> str:
    head = f"Chip: device {check.device}, revision {check.revision}; link: {check.link}"
    blocks = [printable(f"{head}; modelled by revision {check.rules} of the rules")]
    for conditions, rows in check.runs.items():
        if rows:
            megahertz = (conditions.clock_hz or 0) / 1e6
            blocks.append(f"At {megahertz:g} MHz\n{beside_model(rows)}")
    if check.failures:
        causes = (f"  {printable(failure)}" for failure in check.failures)
        blocks.append(
            "\n".join(["Verdict: the check FAILED, and says nothing of the model.", *causes])
        )
    else:
        blocks.append(f"The board's keys and signatures are the known ones.\n{verdict(check.rows)}")
    return "\n\n".join(blocks)
