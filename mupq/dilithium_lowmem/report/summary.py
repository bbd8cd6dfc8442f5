"""The tables that benchmarks.py prints."""

from collections.abc import Mapping

from ..results.store import Conditions, Results
from . import figures
from .comparison import beside_peers
from .figures import OPERATIONS
from .terminal import COLUMNS, cells, numbers, table


def speed(results: Results, basis: str, clock_hz: int | None) -> str:
    """Mean, minimum and maximum cycles, the hashing share and, with a clock, the mean time."""
    rows = []
    for name, records in sorted((results["speed"] or results["hashing"]).items()):
        hashing = results["hashing"].get(name)
        shares = [f"{s:.1f} %" for s in figures.hashing_percent(hashing)] if hashing else [""] * 3
        label = f"{name} ({len(records)} executions)"
        for index, spread in enumerate(figures.cycles(records)):
            time = [f"{figures.milliseconds(records, clock_hz)[index]:,.2f}"] if clock_hz else []
            rows.append([label, OPERATIONS[index], *numbers(spread), shares[index], *time])
            label = ""
    header = [f"Cycles, {basis}", "", "mean", "minimum", "maximum", "hashing"]
    return table([[*header, "ms"] if clock_hz else header], rows, 2)


def times(conditions: Conditions, results: Results) -> str | None:
    """Mean milliseconds at the run's clock."""
    hertz = conditions.clock_hz
    if not hertz or not results["speed"]:
        return None
    rows = [
        [name, *(f"{mean:,.2f}" for mean in figures.milliseconds(records, hertz))]
        for name, records in sorted(results["speed"].items())
    ]
    title = f"Milliseconds at {hertz / 1e6:g} MHz, {conditions.cycles}"
    return table([[title, *OPERATIONS]], rows, 1)


def by_workspace(runs: Mapping[int, Results], basis: str | None) -> str:
    """A row for each implementation and size of workspace."""
    found = {size: figures.headline(results) for size, results in runs.items()}
    rows = [
        [name, f"{size:,}", *cells(found[size][name])]
        for name in sorted({name for each in found.values() for name in each})
        for size in sorted(found)
        if name in found[size]
    ]
    title = f"By workspace; cycles are {basis}" if basis else "By workspace"
    return table([["", "workspace", *COLUMNS[0]], [title, "bytes", *COLUMNS[1]]], rows, 1)


def beside_peers_under(
    conditions: Conditions, results: Results, algorithms: Mapping[str, str]
) -> str:
    """Cycles, stack and code, level by level, beside the peers' for these conditions."""
    own = figures.headline(results)
    basis, core = conditions.cycles, conditions.core
    return beside_peers(own, algorithms, basis, core, conditions.timing, conditions.keccak)
