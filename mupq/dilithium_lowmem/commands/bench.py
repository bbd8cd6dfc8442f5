"""Measures cycles, stack, hashing share and code size, and compares them with PQClean and pqm4."""

import argparse
from collections.abc import Callable, Sequence
from copy import copy

from ..base import streams
from ..base.errors import HarnessError
from ..bench import inputs, library, workspace
from ..firmware import parse
from ..firmware.build import CLOCKS
from ..firmware.select import discover
from ..report import figures, summary
from ..results import baseline
from ..results.store import Results
from . import (
    cli,
    kernels,
    library_bench,
    other_commit,
    running,
    scheme_bench,
    supplements,
)
from .bench_shared import (
    Outcome,
    model_to_check,
    refuse,
)

CLOCK_HELP = "benchmark (default): pqm4's, without flash wait states; fast: a product's, with them"
WHOLE_JOB_HELP = "instead, measure signing from a seed and verification from storage"
PUBLIC_TABLE_HELP = "instead, measure verification with a public key's table in flash"
SIZES_HELP = "give every operation a workspace of this size; each size is a run of its own"


def main(argv: Sequence[str] | None = None) -> int:
    parser = cli.make_parser(__doc__)
    add = parser.add_argument
    for kind in parse.LABELS:
        add(f"--no{kind}", action="store_true", help=f"skip the {kind} benchmark")
    add("--profile", action="store_true", help="print the cycles and calls of each function")
    add("--instructions", metavar="FUNCTION", help="also list its instructions' cycles and stalls")
    add("--kernels", action="store_true", help="instead, print the cycles and RAM of each kernel")
    add("--whole-job", action="store_true", help=WHOLE_JOB_HELP)
    add("--public-table", action="store_true", help=PUBLIC_TABLE_HELP)
    add("--workspace", type=_sizes, action="extend", metavar="BYTES[,BYTES...]", help=SIZES_HELP)
    add("--table", type=_entries, metavar="N|all", help="sign with so much of A from a table")
    add("--clock", choices=CLOCKS, default=CLOCKS[0], type=str.lower, help=CLOCK_HELP)
    add("--nomodel", action="store_true", help="after a board run, skip the simulator's cycles")
    add = parser.add_mutually_exclusive_group().add_argument
    add(
        "--baseline",
        type=streams.path,
        metavar="FILE",
        help="compare with a pqm4 csv or an earlier json",
    )
    add("--against", metavar="COMMIT", help="also measure that commit's schemes, and compare")
    add = parser.add_mutually_exclusive_group().add_argument
    add("--inputs", type=streams.path, metavar="FILE", help="other seeds and messages, as JSON")
    add("--random-inputs", action="store_true", help="fresh seeds and messages")
    with streams.surviving_closed_pipes():
        return running.execute(parser, _bench, argv)


def _entries(text: str) -> int:
    return 255 if text == "all" else running.positive(text)  # the firmware stops at the whole of A


def _sizes(text: str) -> list[int]:
    try:
        return workspace.sizes(text)
    except ValueError as error:
        raise argparse.ArgumentTypeError(str(error)) from None


def _bench(args: argparse.Namespace) -> int:
    args.profile |= args.instructions is not None
    args.supplements = supplements.take_names(args)
    args.commit = None if args.against is None else other_commit.resolve(args.against)
    streams.check_inputs(args.baseline, args.inputs)
    # Each file is read once, because it may be a pipe.
    args.loaded = baseline.load(args.baseline) if args.baseline else None
    args.inputs_data = inputs.read(args.inputs or inputs.DEFAULT_INPUTS)
    if args.table:
        args.cflags += ["-DDILITHIUM_MATRIX_TABLE", f"-DBENCHMARK_TABLE_ENTRIES={args.table}"]
    if args.kernels:
        return _bench_kernels(args)
    mode = library_bench.run if args.whole_job or args.public_table else scheme_bench.run
    return _bench_each_size(args, mode) if args.workspace else mode(args).status


def _bench_each_size(
    args: argparse.Namespace, mode: Callable[[argparse.Namespace], Outcome]
) -> int:
    refuse(args, "--workspace")
    if workspace.MACRO in " ".join(args.cflags):
        raise HarnessError(f"--workspace takes no {workspace.MACRO} in --cflags")
    if not (args.schemes or args.exclude or args.scheme_dir):
        # Given a workspace, asm, tiny and m4-asm-ntt are the same code.
        args.schemes = [each.name for each in library.carriers(discover())]
    sizes = list(dict.fromkeys(args.workspace))
    workspace.check(sizes, cli.implementations(args), args.platform)
    runs: dict[int, Results] = {}
    status = 0
    for size in sizes:
        sized = copy(args)
        sized.cflags = [*args.cflags, workspace.flag(size)]
        print(end="\n" if runs else "")
        outcome = mode(sized)
        runs[size], status = outcome.results, status or outcome.status
    if len(runs) > 1 and any(figures.names(results) for results in runs.values()):
        print(f"\n{summary.by_workspace(runs, outcome.basis)}")
    return status


def _bench_kernels(args: argparse.Namespace) -> int:
    if args.exclude:
        args.supplements = []  # This mode has none to leave out.
    others = "--workspace", "--whole-job", "--public-table", "--instructions", "--profile"
    refuse(args, "--kernels", *others, "--iterations", "--baseline", "--inputs", "--random-inputs")
    options = cli.options(args, args.clock)
    if args.commit and not options.runner.cycles:
        raise HarnessError(f"--run {options.runner.name} counts no cycles to compare")
    return kernels.report(options, model_to_check(args, options), args.commit)
