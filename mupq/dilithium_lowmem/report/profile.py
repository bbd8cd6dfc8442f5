"""Where the modelled cycles go: by function, and by instruction within one function."""

from collections.abc import Mapping

from ..bench.measure import Profile
from ..firmware.disassembly import Line
from ..run import Costs
from .figures import OPERATIONS
from .terminal import table

THRESHOLD = 0.001  # functions below this share of an operation are lumped together


def by_function(name: str, profile: Profile, executions: int) -> str:
    """Each function's own cycles, without those of its callees, as means over the executions."""
    rows: list[list[str]] = []
    for operation, costs in zip(OPERATIONS, profile.values(), strict=True):
        total = costs.cycles.total()
        shown = [(f, n) for f, n in costs.cycles.most_common() if n >= total * THRESHOLD]
        if rest := total - sum(n for _, n in shown):
            shown.append(("(others)", rest))
        rows += [[]] if rows else []
        for function, cycles in shown:
            row = [
                operation,
                function,
                f"{cycles // executions:,}",
                f"{100 * cycles / total:.1f} %",
            ]
            calls = costs.calls[function]
            rows.append(
                row + ([_mean(calls, executions), _mean(cycles, calls)] if calls else ["", ""])
            )
    header = ["", "function", "modelled cycles", "share", "calls", "cycles a call"]
    return f"Profile of {name}\n{table([header], rows, 2)}"


def by_instruction(name: str, function: str, profile: Profile, code: Mapping[int, Line]) -> str:
    """The instructions of a function that ran in any timed part, as means over its calls."""
    whole = Costs()
    for costs in profile.values():
        whole.add(costs)
    if not whole.lines:
        return f"{function} does not run in the timed parts of {name}."
    calls = max(whole.calls[function], 1)  # main() starts before the clock does
    rows = [
        [f"{address:x}", code[address].source, code[address].text]
        + [_mean(count, calls) if count else "" for count in line]
        for address, line in sorted(whole.lines.items())
    ]
    totals = [_mean(sum(column), calls) for column in zip(*whole.lines.values(), strict=True)]
    header = ["address", "source", "instruction", "runs", "modelled cycles", "stalls"]
    return (
        f"Instructions of {function} in {name}, as means over its {calls:,} calls\n"
        f"{table([header], [*rows, [], ['', '', 'total', *totals]], 3)}\n"
        "Stalls are the cycles beyond an instruction's own price: for a taken branch, an address,"
        " alignment\nor flash. They are negative where it overlaps the instruction before it."
    )


def _mean(total: int, count: int) -> str:
    return f"{total / count:,.2f}".removesuffix(".00")
