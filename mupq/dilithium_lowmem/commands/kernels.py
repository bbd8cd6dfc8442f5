"""benchmarks.py --kernels: the cycles and RAM of each kernel, from mupq/firmware/kernels.c."""

import sys
from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from ..base.errors import HarnessError, TranscriptError
from ..base.parallel import run_all
from ..bench import agreement
from ..bench.measure import check_one_answer
from ..firmware import build, parse
from ..firmware.select import Implementation
from ..report import difference, figures
from ..report.terminal import numbers, table
from ..results.store import Conditions
from ..run import Runner, Simulator
from . import cli, model, other_commit, running

_STACK = " stack usage:"


class Kernel(NamedTuple):
    cycles: int
    scratch: int | None  # bytes; only a product states them
    stack: int


Kernels = dict[str, Kernel]  # by name, in the firmware's order


def report(options: cli.Options, simulator: Simulator | None, commit: str | None) -> int:
    """Prints a table for each implementation, and returns the exit status.

    With a `simulator`, the model is checked on the same images. With a `commit`, the differences
    from its kernels come first.
    """
    conditions = Conditions.of(options.config, options.runner, "default")
    print(*figures.describe(conditions), sep="\n", flush=True)
    found, failed = _measure_all(options, "kernels")
    if commit and found:
        _print_differences(replace(options, implementations=list(found)), found, commit)
    for each, kernels in found.items():
        print(f"\nKernels of {each.name}\n{_table(kernels, conditions.cycles)}")
    cli.end(options, failed)
    print("\nScratch, stack and RAM are bytes. Scratch includes the product's own 1,024.")
    if not simulator:
        return 0
    rows = (beside_model(each, options.config, found[each], simulator) for each in found)
    return model.judge([row for some in rows for row in some])


def read(transcript: str) -> Kernels:
    [lines] = parse.executions(transcript, 1)
    kernels = {}
    for name in (line.removesuffix(_STACK) for line in lines if line.endswith(_STACK)):
        scratch = f"{name} scratch bytes:"
        kernels[name] = Kernel(
            parse.count(lines, f"{name} cycles:"),
            parse.count(lines, scratch) if scratch in lines else None,
            parse.count(lines, name + _STACK),
        )
    if not kernels:
        raise TranscriptError("the firmware reported no kernel")
    return kernels


def measure(each: Implementation, config: build.Config, runner: Runner) -> Kernels:
    return read(runner.run(build.build(each, "kernels", config)).text)


def beside_model(
    each: Implementation, config: build.Config, measured: Kernels, simulator: Simulator
) -> list[agreement.Row]:
    modelled, claim = measure(each, config, simulator), agreement.CLAIM_ELSEWHERE
    return [
        agreement.Row(each.name, name, [kernel.cycles], [modelled[name].cycles], claim)
        for name, kernel in measured.items()
    ]


def _checked(options: cli.Options, each: Implementation) -> Kernels:
    """A kernel alone has no known answer, so the scheme that is made of them must give one."""
    kernels = measure(each, options.config, options.runner)
    check_one_answer(each, options.config, options.runner)
    return kernels


def _measure_all(
    options: cli.Options, label: str
) -> tuple[dict[Implementation, Kernels], set[str]]:
    """Also returns the names of those that failed, which stop no other."""
    chosen = options.implementations
    outcomes = dict(run_all(partial(_checked, options), chosen, jobs=options.jobs, label=label))
    found, failed = {}, set()
    for each in chosen:
        if isinstance(outcome := outcomes[each], HarnessError):
            print(f"error: {each.name}, {label}: {running.explain(outcome)}", file=sys.stderr)
            failed.add(each.name)
        else:
            found[each] = outcome
    return found, failed


def _print_differences(
    options: cli.Options, found: Mapping[Implementation, Kernels], commit: str
) -> None:
    with other_commit.checked_out(commit, options.config, options.implementations) as tree:
        theirs = replace(options, config=tree.config, implementations=list(tree.moved.values()))
        earlier, failed = _measure_all(theirs, f"commit {commit}")
    if failed:
        raise HarnessError(f"commit {commit} failed: {', '.join(sorted(failed))}")
    for ours, moved in tree.moved.items():
        sides = ({name: x.cycles for name, x in k.items()} for k in (earlier[moved], found[ours]))
        print(f"\n{difference.of_kernels(ours.name, commit, options.runner.cycles, *sides)}")


def _table(kernels: Kernels, basis: str | None) -> str:
    rows = []
    for name, (cycles, scratch, stack) in kernels.items():
        ram = None if scratch is None else scratch + stack
        rows.append([name, *numbers([cycles if basis else None, scratch, stack, ram])])
    return table([["Kernel", f"{basis or 'no'} cycles", "scratch", "stack", "RAM"]], rows, 1)
