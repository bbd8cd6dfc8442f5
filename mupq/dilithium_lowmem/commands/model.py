"""Runs a board's images again on the simulator, to check the cycle model."""

import sys
from collections.abc import Sequence
from dataclasses import replace

from ..base.errors import HarnessError
from ..bench import agreement
from ..bench.measure import Task, measure_all
from ..firmware import parse
from ..firmware.build import Config
from ..firmware.platforms import PLATFORMS
from ..report import figures
from ..report.agreement import MISSED_STATUS, beside_model, verdict
from ..results.store import Results
from ..run import DEFAULT_TIMEOUT, Simulator
from . import running


def simulator_for(config: Config) -> Simulator | None:
    """None if the board has no model at this clock."""
    if "sim" not in PLATFORMS[config.platform].runners:
        return None
    is_fast = config.clock == "fast"
    simulator = Simulator(
        config.platform, DEFAULT_TIMEOUT, wait_states=is_fast, debugger=config.semihosting
    )
    return None if is_fast and not simulator.can_price_wait_states else simulator


def operations(
    tasks: Sequence[Task], results: Results, simulator: Simulator, jobs: int
) -> list[agreement.Row]:
    """For those of the speed runs among `tasks` that have results."""
    again = [
        replace(task, runner=simulator)
        for task in tasks
        if task.kind == "speed" and task.implementation.name in results["speed"]
    ]
    algorithms = {task.implementation.name: task.implementation.algorithm for task in again}
    rows = []
    sys.stdout.flush()
    for name, outcome in sorted(dict(measure_all(again, jobs, "model")).items()):
        if isinstance(outcome, HarnessError):
            raise HarnessError(f"no modelled cycles for {name}: {running.explain(outcome)}")
        claim = agreement.claim_for(algorithms[name])
        for operation, label in zip(figures.OPERATIONS, parse.CYCLES, strict=True):
            measured = [record[label] for record in results["speed"][name]]
            modelled = [record[label] for record in outcome.records["speed"]]
            rows.append(agreement.Row(name, operation, measured, modelled, claim))
    return rows


def judge(rows: Sequence[agreement.Row]) -> int:
    """Prints the table and the verdict, and returns the exit status."""
    if rows:
        print(f"\n{beside_model(rows)}\n{verdict(rows)}")
    return MISSED_STATUS if agreement.misses(rows) else 0
