"""A board's cycles beside the simulator's, for the same images."""

from collections.abc import Iterable

from tabulate import tabulate

SUSPECT_PERCENT = 10

Row = tuple[str, str, int, int]  # implementation, what was timed, measured and modelled cycles


def table(rows: Iterable[Row]) -> str:
    cells, worst = [], 0.0
    for name, what, measured, modelled in rows:
        error = 100 * (modelled - measured) / max(measured, 1)
        worst = max(worst, abs(error))
        cells.append([name, what, f"{measured:,}", f"{modelled:,}", f"{error:+.2f} %"])
    header = ["Board against simulator", "", "measured", "modelled", "model's error"]
    text = tabulate(cells, header, disable_numparse=True, colalign=["left"] * 2 + ["right"] * 3)
    if worst > SUSPECT_PERCENT:
        text += (
            f"\nThey differ by over {SUSPECT_PERCENT} %. A lost digit would explain that: "
            "run again, and report the table if it repeats."
        )
    return text
