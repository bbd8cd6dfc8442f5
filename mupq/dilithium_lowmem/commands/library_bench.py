"""benchmarks.py --whole-job and --public-table, which also end a run of all schemes."""

import argparse
import sys
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from typing import Any

from ..base.errors import HarnessError
from ..base.parallel import run_all
from ..bench import library
from ..bench.inputs import Input
from ..bench.measure import Task
from ..report import library as tables
from ..report import terminal
from ..results.store import Conditions, Store
from ..results.supplement import Supplement
from . import cli, running
from .bench_shared import (
    NOT_COMPARABLE,
    Outcome,
    begin,
    inputs_of,
    is_comparable,
    refuse,
)

# By the name under which it is stored: what measures one algorithm, and what makes the table.
TABLES: dict[str, tuple[Callable[[Task], Any], Callable[[Any, Conditions], Supplement]]] = {
    "whole-job": (library.whole_job, tables.whole_job),
    "public-table": (library.public_table, tables.public_table),
}


def run(args: argparse.Namespace) -> Outcome:
    mode = "--whole-job" if args.whole_job else "--public-table"
    refuse(args, mode, "--instructions", "--profile", "--table", "--baseline", "--against")
    options = cli.options(args, args.clock)
    carriers = library.carriers(options.implementations)
    if not carriers:
        raise HarnessError(f"{mode} is for ML-DSA; name ml-dsa-44-lowmem/asm or the like")
    asked = {"whole-job": args.whole_job, "public-table": args.public_table}
    names = [name for name in TABLES if asked[name]]
    chosen = {each.algorithm: inputs_of(args, each.algorithm) for each in carriers}
    options = replace(options, implementations=carriers)
    failed = report(names, options, chosen, *begin(args, options))
    if args.whole_job and not failed and not is_comparable(args):
        print(NOT_COMPARABLE)
    cli.end(options, failed)
    return Outcome(0, options.runner.cycles, {})


def report(
    names: Iterable[str],
    options: cli.Options,
    chosen: Mapping[str, list[Input]],
    conditions: Conditions,
    store: Store,
) -> set[str]:
    """Measures, stores and prints these tables. Returns the names of those with a failure."""
    tasks = [
        Task(each, "speed", options.config, options.runner, tuple(chosen[each.algorithm]))
        for each in reversed(options.implementations)  # the longest first
    ]
    failed = set()
    for name in names:
        measure, tabulate = TABLES[name]
        found = {}
        sys.stdout.flush()
        for task, outcome in run_all(measure, tasks, jobs=options.jobs, label=name):
            algorithm = task.implementation.algorithm
            if isinstance(outcome, HarnessError):
                print(f"error: {name}, {algorithm}: {running.explain(outcome)}", file=sys.stderr)
                failed.add(name)
            else:
                found[algorithm] = outcome
        if found:
            table = tabulate(dict(sorted(found.items())), conditions)
            store.save_supplement(name, table)
            print(f"\n{terminal.supplement(table)}")
    return failed
