"""benchmarks.py --kernels: the cycles and RAM of each kernel, from mupq/firmware/kernels.c."""

import sys
from dataclasses import replace
from functools import partial

from tabulate import tabulate

from ..base.errors import HarnessError
from ..base.parallel import run_all
from ..bench import agreement
from ..firmware import build, parse
from ..firmware.select import Implementation
from ..report import figures
from ..results.store import Conditions
from ..run import DEFAULT_TIMEOUT, Simulator
from . import cli

PRODUCTS = (
    "c*s by sparse schoolbook",
    "c*s by small NTT",
    "c*s by Kronecker",
    "c*t0 by schoolbook",
    "c*t0 by NTT",
)
KERNELS = (
    "Keccak permutation",
    "extracting 168 bytes",
    "NTT",
    "inverse NTT",
    "multiply-accumulate",
    *PRODUCTS,
)
LABELS = (
    *(f"{name} {unit}:" for name in KERNELS for unit in ("cycles", "stack usage")),
    *(f"{name} scratch bytes:" for name in PRODUCTS),
)


def report(options: cli.Options, *, model: bool = False) -> int:
    """Prints a table for each implementation. One that fails stops no other.

    With `model`, each is followed by the cycles that the simulator gives for the same image.
    """
    conditions = Conditions.of(options.config, options.runner, "default")
    print(*figures.describe(conditions), sep="\n", flush=True)
    task = partial(_measure, options)
    outcomes = dict(run_all(task, options.implementations, jobs=options.jobs, label="kernels"))
    failed = []
    for each in options.implementations:
        outcome = outcomes[each]
        if isinstance(outcome, HarnessError):
            print(f"error: {each.name}: {cli.explain(outcome)}", file=sys.stderr)
            failed.append(each.name)
        else:
            print(f"\nKernels of {each.name}\n{_table(outcome, conditions.cycles)}")
            if model:
                print(f"\n{_beside_model(options, each, outcome)}")
    if failed:
        cli.mention_transcripts(options)
        raise HarnessError(f"failed: {', '.join(failed)}")
    print("\nScratch, stack and RAM are bytes. Scratch includes the product's own 1,024.")
    return 0


def read(transcript: str, *, timed: bool = True) -> parse.Record:
    lines = parse.body(transcript)
    labels = [label for label in LABELS if timed or not label.endswith("cycles:")]
    return {label: parse.count(lines, label) for label in labels}


def _measure(options: cli.Options, implementation: Implementation) -> parse.Record:
    transcript = options.runner.run(build.build(implementation, "kernels", options.config))
    return read(transcript.text, timed=bool(options.runner.cycles))


def _beside_model(options: cli.Options, each: Implementation, measured: parse.Record) -> str:
    simulator = Simulator(options.config.platform, DEFAULT_TIMEOUT)
    try:
        modelled = _measure(replace(options, runner=simulator), each)
    except HarnessError as error:
        return f"No modelled cycles for {each.name}: {cli.explain(error)}"
    return agreement.table(
        (each.name, name, measured[f"{name} cycles:"], modelled[f"{name} cycles:"])
        for name in KERNELS
    )


def _table(record: parse.Record, basis: str | None) -> str:
    rows = []
    for name in KERNELS:
        cycles = record[f"{name} cycles:"] if basis else None
        scratch, stack = record.get(f"{name} scratch bytes:"), record[f"{name} stack usage:"]
        numbers = cycles, scratch, stack, None if scratch is None else scratch + stack
        rows.append([name, *("-" if number is None else f"{number:,}" for number in numbers)])
    header = ["Kernel", f"{basis or 'no'} cycles", "scratch", "stack", "RAM"]
    return tabulate(rows, header, disable_numparse=True, colalign=["left"] + ["right"] * 4)
