"""Instructions, on a board whose clock QEMU advances by one for each of them.

They are printed and not stored, so that no report can take them for cycles.
"""

import sys
from collections.abc import Mapping, Sequence

from ..base.errors import HarnessError
from ..bench.inputs import Input
from ..bench.measure import Task, measure_all, split
from ..firmware.platforms import PLATFORMS
from ..report import figures
from ..report.terminal import numbers, table
from . import cli, running

NOTE = "An instruction's time depends on the core and its memory, which QEMU does not model."


def are_counted(options: cli.Options) -> bool:
    platform = PLATFORMS[options.config.platform]
    return options.runner.name == "qemu" and "-icount" in platform.qemu_options


def report(options: cli.Options, inputs: Mapping[str, Sequence[Input]]) -> set[str]:
    """Prints the table for these inputs, by algorithm. Returns the names of those that failed."""
    tasks = [
        Task(each, "speed", options.config, options.runner, part)
        for each in options.implementations
        for part in split(inputs[each.algorithm], 1)
    ]
    counted, failed = {}, set()
    for name, outcome in measure_all(tasks, options.jobs, "instructions"):
        if not isinstance(outcome, HarnessError):
            counted[name] = outcome.records["speed"]
        elif name not in failed:
            print(f"error: {name}: {running.explain(outcome)}", file=sys.stderr)
            failed.add(name)
    rows = [
        ["" if index else f"{name} ({len(records)} executions)", operation, *numbers(spread)]
        for name, records in sorted(counted.items())
        for index, (operation, spread) in enumerate(
            zip(figures.OPERATIONS, figures.cycles(records), strict=True)
        )
    ]
    if rows:
        header = ["Instructions, counted by QEMU", "", "mean", "minimum", "maximum"]
        print(f"\n{table([header], rows, 2)}\n{NOTE}")
    return failed
