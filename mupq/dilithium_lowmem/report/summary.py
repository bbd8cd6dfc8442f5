"""The tables that benchmarks.py prints."""

from collections.abc import Mapping

from ..bench.measure import Profile
from ..firmware.platforms import M4
from ..results.store import Results
from . import figures
from .comparison import beside_peers
from .figures import OPERATIONS
from .terminal import numbers, table

PROFILE_THRESHOLD = 0.001  # functions below this share of an operation are lumped together


def speed(results: Results, basis: str) -> str:
    """Mean, minimum and maximum cycles, and the hashing share."""
    rows = []
    for name, records in sorted((results["speed"] or results["hashing"]).items()):
        hashing = results["hashing"].get(name)
        shares = [f"{s:.1f} %" for s in figures.hashing_percent(hashing)] if hashing else [""] * 3
        label = f"{name} ({len(records)} executions)"
        for operation, spread, share in zip(
            OPERATIONS, figures.cycles(records), shares, strict=True
        ):
            rows.append([label, operation, *numbers(spread), share])
            label = ""
    return table([[f"Cycles, {basis}", "", "mean", "minimum", "maximum", "hashing"]], rows, 2)


def comparison(
    results: Results, algorithms: Mapping[str, str], basis: str | None, core: str = M4
) -> str:
    """Cycles, stack and code, level by level, beside the peers'. `algorithms` is by name."""
    return beside_peers(figures.headline(results), algorithms, basis, core)


def profile(name: str, functions: Profile, executions: int) -> str:
    """Each function's own cycles, without those of its callees."""
    rows: list[list[str]] = []
    for operation, counts in zip(OPERATIONS, functions.values(), strict=True):
        total = counts.total()
        shown = [(f, n) for f, n in counts.most_common() if n >= total * PROFILE_THRESHOLD]
        if rest := total - sum(n for _, n in shown):
            shown.append(("(others)", rest))
        rows += [[]] if rows else []
        rows += [
            [operation, function, f"{n // executions:,}", f"{100 * n / total:.1f} %"]
            for function, n in shown
        ]
    return f"Profile of {name}\n" + table([["", "function", "modelled cycles", "share"]], rows, 2)
