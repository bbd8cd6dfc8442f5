"""--against: what a change has cost or saved, in cycles."""

from collections import Counter
from collections.abc import Mapping

from ..bench.measure import Measurement
from ..run import Costs
from . import figures
from .figures import OPERATIONS
from .terminal import table

THRESHOLD = 0.0001  # Functions that moved an operation by less than this share are lumped together.


def of_operations(
    name: str, commit: str, basis: str | None, before: Measurement, now: Measurement
) -> str:
    """Each operation's mean and, if both sides were profiled, the functions that moved it."""
    executions = len(now.records["speed"])
    means = ([mean for mean, _, _ in figures.cycles(x.records["speed"])] for x in (before, now))
    totals = list(zip(OPERATIONS, *means, strict=True))
    rows = [[operation, "", *_cells(then, today)] for operation, then, today in totals]
    profiles = zip(before.profile.values(), now.profile.values(), strict=False)
    for (operation, total, _), sides in zip(totals, profiles, strict=False):
        old, new = (_by_function(costs, executions) for costs in sides)
        moved = sorted(old | new, key=lambda f: (-abs(new[f] - old[f]), f))
        shown = [f for f in moved if abs(new[f] - old[f]) > total * THRESHOLD]
        block = [[operation, f, *_cells(old[f], new[f])] for f in shown]
        rest = [sum(side[f] for f in moved[len(shown) :]) for side in (old, new)]
        if rest[0] != rest[1]:
            block.append([operation, "(others)", *_cells(*rest)])
        rows += [[], *block] if block else []
    return _table(name, commit, basis, ["", "function"], rows)


def of_kernels(
    name: str, commit: str, basis: str | None, before: Mapping[str, int], now: Mapping[str, int]
) -> str:
    rows = [[each, *_cells(before.get(each, 0), now.get(each, 0))] for each in {**now, **before}]
    return _table(name, commit, basis, ["kernel"], rows)


def _by_function(costs: Costs, executions: int) -> Counter[str]:
    """The compiler's clones, such as f.constprop.0, come and go, so they count as f."""
    cycles: Counter[str] = Counter()
    for function, count in costs.cycles.items():
        cycles[function.partition(".")[0]] += count
    return Counter({function: count // executions for function, count in cycles.items()})


def _cells(before: int, now: int) -> list[str]:
    share = f"{100 * (now - before) / before:+.2f} %" if before and now else ""
    return [f"{now - before:+,}", share, *(f"{n:,}" if n else "-" for n in (before, now))]


def _table(
    name: str, commit: str, basis: str | None, labels: list[str], rows: list[list[str]]
) -> str:
    grid = table([[*labels, "difference", "", "before", "now"]], rows, len(labels))
    return (
        f"Difference of {figures.printable(name)} from commit {commit}, in {basis} cycles\n{grid}"
    )
