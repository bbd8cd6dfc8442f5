"""Measures cycles, stack, hashing share and code size, and compares them with PQClean and pqm4."""

import argparse
import hashlib
import itertools
import math
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from copy import copy
from dataclasses import replace
from typing import NamedTuple

from ..base import files, streams
from ..base.errors import HarnessError
from ..bench import inputs, library, workspace
from ..bench.measure import Measurement, Task, measure_all, split
from ..firmware import parse
from ..firmware.build import CLOCKS
from ..firmware.platforms import M4, PLATFORMS
from ..firmware.select import discover
from ..report import baseline as baseline_report
from ..report import difference, figures, paper, profile, summary
from ..results import baseline
from ..results.store import Conditions, Results, Store
from ..run import Simulator
from . import (
    aes_bench,
    cli,
    instruction_counts,
    kernels,
    library_bench,
    model,
    other_commit,
    running,
    supplements,
)

CLOCK_HELP = "benchmark (default): pqm4's, without flash wait states; fast: a product's, with them"
WHOLE_JOB_HELP = "instead, measure signing from a seed and verification from storage"
PUBLIC_TABLE_HELP = "instead, measure verification with a public key's table in flash"
SIZES_HELP = "give every operation a workspace of this size; each size is a run of its own"
NOT_COMPARABLE = "Without the whole set of default inputs, signing cycles are not comparable."


class Outcome(NamedTuple):
    status: int
    basis: str | None  # the kind of cycles that were counted
    results: Results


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
    mode = _bench_library if args.whole_job or args.public_table else _bench_schemes
    return _bench_each_size(args, mode) if args.workspace else mode(args).status


def _refuse(args: argparse.Namespace, mode: str, *flags: str) -> None:
    """Names the first of these flags, or a supplement, that was given in a mode without it."""
    given = [flag for flag in flags if getattr(args, flag[2:].replace("-", "_"))]
    if unwanted := given + args.supplements:
        raise HarnessError(f"{mode} takes no {unwanted[0]}")


def _bench_each_size(
    args: argparse.Namespace, mode: Callable[[argparse.Namespace], Outcome]
) -> int:
    _refuse(args, "--workspace")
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
    _refuse(args, "--kernels", *others, "--iterations", "--baseline", "--inputs", "--random-inputs")
    options = cli.options(args, args.clock)
    if args.commit and not options.runner.cycles:
        raise HarnessError(f"--run {options.runner.name} counts no cycles to compare")
    return kernels.report(options, _model(args, options), args.commit)


def _bench_library(args: argparse.Namespace) -> Outcome:
    mode = "--whole-job" if args.whole_job else "--public-table"
    _refuse(args, mode, "--instructions", "--profile", "--table", "--baseline", "--against")
    options = cli.options(args, args.clock)
    carriers = library.carriers(options.implementations)
    if not carriers:
        raise HarnessError(f"{mode} is for ML-DSA; name ml-dsa-44-lowmem/asm or the like")
    asked = {"whole-job": args.whole_job, "public-table": args.public_table}
    names = [name for name in library_bench.TABLES if asked[name]]
    chosen = {each.algorithm: _inputs(args, each.algorithm) for each in carriers}
    options = replace(options, implementations=carriers)
    failed = library_bench.report(names, options, chosen, *_begin(args, options))
    if args.whole_job and not failed and not _comparable(args):
        print(NOT_COMPARABLE)
    cli.end(options, failed)
    return Outcome(0, options.runner.cycles, {})


def _bench_schemes(args: argparse.Namespace) -> Outcome:
    options, of_all = cli.options(args, args.clock, args.instructions), _is_of_all_schemes(args)
    extras = supplements.choose(args, options.runner.name, args.supplements, of_all)
    if args.supplements and not (args.exclude or args.schemes or args.scheme_dir):
        options = replace(options, implementations=[])
    kinds = _kinds(args, options)
    algorithms = {each.name: each.algorithm for each in options.implementations}
    chosen = {algorithm: _inputs(args, algorithm) for algorithm in set(algorithms.values())}
    tasks = list(_plan(args, options, kinds, chosen))
    conditions, store = _begin(args, options)
    results, timed, failed = _measure_and_store(tasks, kinds, options.jobs, store)
    if _counts_instructions(args, options):
        right = [each for each in options.implementations if each.name not in failed]
        failed |= instruction_counts.report(replace(options, implementations=right), chosen)

    loaded = args.loaded
    if args.commit and any(results.values()):
        loaded, earlier = other_commit.measure(args.commit, tasks, conditions, options.jobs)
        for name in sorted(timed.keys() & earlier.keys()):
            sides = earlier[name], timed[name]
            print(f"\n{difference.of_operations(name, args.commit, conditions.cycles, *sides)}")
    if args.profile:
        _print_profiles(timed, args.instructions)
    _print_figures(args, conditions, results, algorithms)
    if loaded and any(results.values()):
        print(f"\n{baseline_report.compare(results, algorithms, conditions, loaded)}")

    is_default = conditions.inputs == "default"
    if aes_table := aes_bench.report(tasks, results, algorithms, options.jobs, is_default):
        print(f"\n{aes_table}")
    if of_all and conditions.cycles == "modelled" and conditions.core == M4:
        passed = [each for each in options.implementations if each.name in results["speed"]]
        again = replace(options, implementations=library.carriers(passed))
        failed |= library_bench.report(library_bench.TABLES, again, chosen, conditions, store)
    failed |= supplements.report(extras, options, store)
    if of_all and not loaded:
        _summarise(args, conditions, results, algorithms)
    simulator = _model(args, options)
    rows = model.operations(tasks, results, simulator, cli.jobs(args)) if simulator else []
    status = model.judge(rows)
    cli.end(options, failed)
    return Outcome(status, conditions.cycles, results)


def _measure_and_store(
    tasks: list[Task], kinds: set[str], jobs: int, store: Store
) -> tuple[Results, dict[str, Measurement], set[str]]:
    """Returns the results, the speed runs by name, and the names of those that failed."""
    results: Results = {kind: {} for kind in parse.LABELS}
    timed, failed, unchecked = {}, set(), set()
    for name, outcome in measure_all(tasks, jobs):
        if isinstance(outcome, HarnessError):
            if name not in failed:
                print(f"error: {name}: {running.explain(outcome)}", file=sys.stderr)
            failed.add(name)
            continue
        if outcome.is_unchecked and name not in unchecked:
            print(f"{name} is not checked: its answers are not known here.", file=sys.stderr)
            unchecked.add(name)
        if "speed" in outcome.records:
            timed[name] = outcome
        for kind in kinds & outcome.records.keys():
            if kind == "hashing" and not _calls_our_hash(outcome.records[kind]):
                print(f"{name} has no hashing share: it brings its own hash.", file=sys.stderr)
                continue
            results[kind][name] = outcome.records[kind]
            store.save(kind, name, outcome.records[kind])
    return results, timed, failed


def _print_profiles(timed: Mapping[str, Measurement], listed: str | None) -> None:
    for name, run in sorted(timed.items()):
        print(f"\n{profile.by_function(name, run.profile, len(run.records['speed']))}")
        if listed:
            print(f"\n{profile.by_instruction(name, listed, run.profile, run.code)}")


def _print_figures(
    args: argparse.Namespace, conditions: Conditions, results: Results, algorithms: dict[str, str]
) -> None:
    if conditions.cycles and (results["speed"] or results["hashing"]):
        print(f"\n{summary.speed(results, conditions.cycles, conditions.clock_hz)}")
    if any(results.values()):
        print(f"\n{summary.beside_peers_under(conditions, results, algorithms)}")
        if conditions.caveat:
            print(f"{conditions.caveat}.")
    if not conditions.cycles and "sim" in PLATFORMS[conditions.platform].runners:
        print("QEMU counts no cycles; --run sim models them.")
    if results["speed"] and not _comparable(args):
        print(NOT_COMPARABLE)


def _model(args: argparse.Namespace, options: cli.Options) -> Simulator | None:
    """What to check a board's cycles against, if anything."""
    is_wanted = options.runner.cycles == "measured" and not args.nomodel
    return model.simulator_for(options.config) if is_wanted else None


def _calls_our_hash(records: Sequence[parse.Record]) -> bool:
    return any(record[label] for record in records for label in parse.HASH_CYCLES)


def _summarise(
    args: argparse.Namespace, conditions: Conditions, results: Results, algorithms: dict[str, str]
) -> None:
    own = figures.headline(results)
    if screen := paper.one_screen(conditions, own, algorithms):
        caveats = [] if _comparable(args) else [NOT_COMPARABLE]
        report = args.results_dir / "comparison.md"
        text = paper.Comparison.of(conditions, own, algorithms, caveats).text("md")
        files.write(report, text.encode())
        print(f"\n{screen}", *caveats, sep="\n")
        print(
            f"The full comparison, with ratios and sources, is in {figures.printable(str(report))}"
        )


def _begin(args: argparse.Namespace, options: cli.Options) -> tuple[Conditions, Store]:
    conditions = Conditions.of(options.config, options.runner, _inputs_label(args))
    args.results_dir.mkdir(parents=True, exist_ok=True)  # fail now, not after the first run
    print(*figures.describe(conditions), sep="\n", flush=True)
    return conditions, Store(args.results_dir, conditions)


def _is_of_all_schemes(args: argparse.Namespace) -> bool:
    """Such a run ends with every other table that it can measure."""
    is_narrowed = args.nospeed or args.scheme_dir or args.workspace or args.commit
    return not is_narrowed and (args.exclude or not (args.schemes or args.supplements))


def _counts_instructions(args: argparse.Namespace, options: cli.Options) -> bool:
    return not args.nospeed and instruction_counts.are_counted(options)


def _kinds(args: argparse.Namespace, options: cli.Options) -> set[str]:
    kinds = {kind for kind in parse.LABELS if not getattr(args, f"no{kind}")}
    if args.profile and options.runner.name != "sim":
        raise HarnessError("--profile needs the simulator (--run sim)")
    if not options.runner.cycles:
        kinds -= {"speed", "hashing"}
    if not (kinds or args.profile or _counts_instructions(args, options)):
        raise HarnessError(f"nothing is left that --run {options.runner.name} can measure")
    return kinds


def _inputs(args: argparse.Namespace, algorithm: str) -> list[inputs.Input]:
    if args.random_inputs:
        return inputs.draw(args.iterations or inputs.DEFAULT_COUNT)
    fixed = inputs.parse(args.inputs_data, args.inputs or inputs.DEFAULT_INPUTS, algorithm)
    return list(itertools.islice(itertools.cycle(fixed), args.iterations or len(fixed)))


def _inputs_label(args: argparse.Namespace) -> str:
    if args.inputs:
        return f"sha256:{hashlib.sha256(args.inputs_data).hexdigest()}"
    return "random" if args.random_inputs else "default"


def _comparable(args: argparse.Namespace) -> bool:
    whole_sets = (args.iterations or 0) % inputs.DEFAULT_COUNT == 0
    return whole_sets and not args.inputs and not args.random_inputs


def _plan(
    args: argparse.Namespace,
    options: cli.Options,
    kinds: set[str],
    chosen: dict[str, list[inputs.Input]],
) -> Iterator[Task]:
    """The long runs come first, so that the short ones fill the cores at the end."""
    config, runner = options.config, options.runner
    # The simulator's profile also gives the hashing share, for which a board needs a program.
    uses_profile = "hashing" in kinds or (args.commit is not None and "speed" in kinds)
    profiled = args.profile or (uses_profile and runner.name == "sim")
    # With wait states, cycles depend on what the earlier inputs of a run have left in the caches.
    jobs = 1 if config.clock == "fast" else options.jobs
    runs = math.ceil(jobs / max(1, len(options.implementations)))
    for kind in ["speed"] if profiled else [kind for kind in ("speed", "hashing") if kind in kinds]:
        for each in options.implementations:
            for part in split(chosen[each.algorithm], runs):
                yield Task(each, kind, config, runner, part, profiled)
    for kind in ("stack", "size"):
        if kind in kinds:
            for each in options.implementations:
                yield Task(each, kind, config, runner, (chosen[each.algorithm][0],))
