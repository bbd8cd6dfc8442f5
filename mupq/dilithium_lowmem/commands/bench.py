"""Measures cycles, stack, hashing share and code size, and compares them with PQClean and pqm4."""

import argparse
import hashlib
import itertools
import math
import sys
from collections.abc import Iterator, Sequence
from copy import copy
from dataclasses import replace
from pathlib import Path

from ..base import files
from ..base.errors import HarnessError
from ..base.streams import surviving_closed_pipes
from ..bench import agreement, inputs, library, workspace
from ..bench.measure import Task, measure_all, split
from ..firmware import parse
from ..firmware.build import CLOCKS
from ..firmware.platforms import M4, PLATFORMS
from ..firmware.select import discover
from ..report import baseline as baseline_report
from ..report import figures, paper, profile, summary, terminal
from ..results import baseline, supplement
from ..results.store import Conditions, Results, Store
from ..run import DEFAULT_TIMEOUT, Simulator
from . import aes_bench, cli, kernels, library_bench, other_commit

CLOCK_HELP = "benchmark (default): pqm4's, without flash wait states; fast: a product's, with them"
WHOLE_JOB_HELP = "instead, measure signing from a seed and verification from storage"
PUBLIC_TABLE_HELP = "instead, measure verification with a public key's table in flash"
SIZES_HELP = "give every operation a workspace of this size; each size is a run of its own"
NOT_COMPARABLE = "Without the whole set of default inputs, signing cycles are not comparable."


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
    add("--baseline", type=Path, metavar="FILE", help="compare with a pqm4 csv or an earlier json")
    add("--against", metavar="COMMIT", help="also measure that commit's schemes, and compare")
    add = parser.add_mutually_exclusive_group().add_argument
    add("--inputs", type=Path, metavar="FILE", help="other seeds and messages, as JSON")
    add("--random-inputs", action="store_true", help="fresh seeds and messages")
    with surviving_closed_pipes():
        return cli.execute(parser, _bench_each_size, argv)


def _entries(text: str) -> int:
    return 255 if text == "all" else cli.positive(text)  # the firmware stops at the whole of A


def _sizes(text: str) -> list[int]:
    try:
        return workspace.sizes(text)
    except ValueError as error:
        raise argparse.ArgumentTypeError(str(error)) from None


def _bench_each_size(args: argparse.Namespace) -> int:
    args.profile |= args.instructions is not None
    # Each file is read once, because it may be a pipe.
    args.loaded = baseline.load(args.baseline) if args.baseline else None
    args.inputs_data = inputs.read(args.inputs or inputs.DEFAULT_INPUTS)
    args.commit = None if args.against is None else other_commit.resolve(args.against)
    if args.commit and (args.kernels or args.whole_job or args.public_table):
        raise HarnessError("--against takes no --kernels, --whole-job or --public-table")
    if args.table:
        args.cflags += ["-DDILITHIUM_MATRIX_TABLE", f"-DBENCHMARK_TABLE_ENTRIES={args.table}"]
    if not args.workspace:
        _bench(args)
        return 0
    if args.kernels or _take_supplements(copy(args)) or workspace.MACRO in " ".join(args.cflags):
        raise HarnessError(
            f"--workspace takes no --kernels, no supplement's name, and no {workspace.MACRO}"
            " in --cflags"
        )
    if not (args.schemes or args.exclude or args.scheme_dir):
        # Given a workspace, asm, tiny and m4-asm-ntt are the same code.
        args.schemes = [each.name for each in library.carriers(discover())]
    sizes = list(dict.fromkeys(args.workspace))
    workspace.check(sizes, cli.implementations(args), args.platform)
    runs: dict[int, Results] = {}
    for size in sizes:
        sized = copy(args)
        sized.cflags = [*args.cflags, workspace.flag(size)]
        print(end="\n" if runs else "")
        basis, runs[size] = _bench(sized)
    if len(runs) > 1 and any(figures.names(results) for results in runs.values()):
        print(f"\n{summary.by_workspace(runs, basis)}")
    return 0


def _bench(args: argparse.Namespace) -> tuple[str | None, Results]:
    """One run. Returns what kind of cycles it counted, and its results."""
    loaded = args.loaded
    named = _take_supplements(args)
    options = cli.options(args, args.clock, args.instructions)
    supplements = _supplements(args, options, named)
    if named and not (args.exclude or args.schemes or args.scheme_dir):
        options = replace(options, implementations=[])
    model = options.runner.cycles == "measured" and not args.nomodel
    if model and args.clock == "fast":
        model = Simulator(args.platform).can_price_wait_states and not args.kernels
    results: Results = {kind: {} for kind in parse.LABELS}
    if args.whole_job or args.public_table:
        if args.kernels or args.profile or args.table or loaded or named:
            raise HarnessError(
                "--whole-job and --public-table take no --kernels, --profile, --table, --baseline"
                " or supplement's name"
            )
        _bench_library(args, options)
        return options.runner.cycles, results
    if args.kernels:
        if args.profile or args.inputs or args.random_inputs or args.iterations or loaded:
            raise HarnessError(
                "--kernels takes no --profile, -i, --baseline, --inputs or --random-inputs"
            )
        kernels.report(options, model=model)
        return options.runner.cycles, results
    kinds = _kinds(args, options)
    algorithms = {each.name: each.algorithm for each in options.implementations}
    chosen = {algorithm: _inputs(args, algorithm) for algorithm in set(algorithms.values())}
    tasks = list(_plan(options, kinds, chosen, args.profile))
    conditions, store = _begin(args, options)

    profiles = {}
    failed = set()
    for name, outcome in measure_all(tasks, options.jobs):
        if isinstance(outcome, HarnessError):
            if name not in failed:
                print(f"error: {name}: {cli.explain(outcome)}", file=sys.stderr)
            failed.add(name)
            continue
        for kind in kinds & outcome.records.keys():
            if kind == "hashing" and not _calls_our_hash(outcome.records[kind]):
                print(f"{name} has no hashing share: it brings its own hash.", file=sys.stderr)
                continue
            results[kind][name] = outcome.records[kind]
            store.save(kind, name, outcome.records[kind])
        if args.profile and outcome.profile:
            executions = len(outcome.records["speed"])
            profiles[name] = profile.by_function(name, outcome.profile, executions)
            if args.instructions:
                listing = profile.by_instruction(
                    name, args.instructions, outcome.profile, outcome.code
                )
                profiles[name] += f"\n\n{listing}"

    tables = [profiles[name] for name in sorted(profiles)]
    if conditions.cycles and (results["speed"] or results["hashing"]):
        tables.append(summary.speed(results, conditions.cycles, conditions.clock_hz))
    if any(results.values()):
        tables.append(summary.beside_peers_under(conditions, results, algorithms))
    for table in tables:
        print(f"\n{table}")
    if tables and conditions.caveat:
        print(f"{conditions.caveat}.")
    if not conditions.cycles and "sim" in PLATFORMS[conditions.platform].runners:
        print("QEMU counts no cycles; --run sim models them.")
    if results["speed"] and not _comparable(args):
        print(NOT_COMPARABLE)
    if args.commit and any(results.values()):
        loaded = other_commit.measure(args.commit, tasks, conditions, options.jobs)
    if loaded and any(results.values()):
        print(f"\n{baseline_report.compare(results, algorithms, conditions, loaded)}")
    is_default = conditions.inputs == "default"
    if aes_table := aes_bench.report(tasks, results, algorithms, options.jobs, is_default):
        print(f"\n{aes_table}")
    if _is_of_all_schemes(args) and conditions.cycles == "modelled" and conditions.core == M4:
        timed = [each for each in options.implementations if each.name in results["speed"]]
        again = replace(options, implementations=library.carriers(timed))
        failed |= library_bench.report(library_bench.TABLES, again, chosen, conditions, store)
    for name in supplements:
        sys.stdout.flush()
        try:
            extra = supplement.module(name).measure(options.config, options.jobs)
        except HarnessError as error:
            print(f"error: {name}: {cli.explain(error)}", file=sys.stderr)
            failed.add(name)
        else:
            store.save_supplement(name, extra)
            print(f"\n{terminal.supplement(extra)}")
    if model and results["speed"]:
        _print_beside_model(tasks, results, cli.jobs(args))
    if _is_of_all_schemes(args) and not loaded:
        _summarise(args, conditions, results, algorithms)
    _end(options, failed)
    return conditions.cycles, results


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


def _bench_library(args: argparse.Namespace, options: cli.Options) -> None:
    carriers = library.carriers(options.implementations)
    if not carriers:
        raise HarnessError(
            "--whole-job and --public-table are for ML-DSA; name ml-dsa-44-lowmem/asm or the like"
        )
    asked = {"whole-job": args.whole_job, "public-table": args.public_table}
    names = [name for name in library_bench.TABLES if asked[name]]
    chosen = {each.algorithm: _inputs(args, each.algorithm) for each in carriers}
    options = replace(options, implementations=carriers)
    failed = library_bench.report(names, options, chosen, *_begin(args, options))
    if args.whole_job and not failed and not _comparable(args):
        print(NOT_COMPARABLE)
    _end(options, failed)


def _begin(args: argparse.Namespace, options: cli.Options) -> tuple[Conditions, Store]:
    conditions = Conditions.of(options.config, options.runner, _inputs_label(args))
    args.results_dir.mkdir(parents=True, exist_ok=True)  # fail now, not after the first run
    print(*figures.describe(conditions), sep="\n", flush=True)
    return conditions, Store(args.results_dir, conditions)


def _end(options: cli.Options, failed: set[str]) -> None:
    if failed:
        cli.mention_transcripts(options)
        raise HarnessError(f"failed: {', '.join(sorted(failed))}")


def _is_of_all_schemes(args: argparse.Namespace) -> bool:
    """Such a run ends with every other table that it can measure."""
    is_narrowed = args.nospeed or args.scheme_dir or args.workspace or args.commit
    return not is_narrowed and (args.exclude or not args.schemes)


def _take_supplements(args: argparse.Namespace) -> list[str]:
    """Moves their names out of the schemes."""
    known = supplement.available()
    typed = {word: Path(word).as_posix().lower() for word in args.schemes}
    args.schemes = [word for word in args.schemes if typed[word] not in known]
    return [name for name in known if name in typed.values()]


def _supplements(args: argparse.Namespace, options: cli.Options, named: list[str]) -> list[str]:
    """Those that are named. A run of all schemes takes all that it can measure."""

    def fits(name: str) -> bool:
        is_plain = not (args.kernels or args.keccak_dir) and args.clock == "benchmark"
        return (
            is_plain
            and options.runner.name == "sim"
            and args.platform in supplement.module(name).PLATFORMS
        )

    if named and not args.exclude:
        if unfit := next((name for name in named if not fits(name)), None):
            platforms = " or ".join(supplement.module(unfit).PLATFORMS)
            raise HarnessError(
                f"{unfit} needs -p {platforms} on the simulator, and no --kernels, --keccak-dir"
                " or --clock fast"
            )
        return named
    if not _is_of_all_schemes(args):
        return []
    return [name for name in supplement.available() if name not in named and fits(name)]


def _print_beside_model(tasks: list[Task], results: Results, jobs: int) -> None:
    """Runs the board's speed images on the simulator. Nothing of that is stored."""
    config = tasks[0].config
    simulator = Simulator(config.platform, DEFAULT_TIMEOUT, wait_states=config.clock == "fast")
    again = [
        replace(task, runner=simulator)
        for task in tasks
        if task.kind == "speed" and task.implementation.name in results["speed"]
    ]
    rows: list[agreement.Row] = []
    sys.stdout.flush()
    for name, outcome in sorted(dict(measure_all(again, jobs, "model")).items()):
        if isinstance(outcome, HarnessError):
            print(f"No modelled cycles for {name}: {cli.explain(outcome)}", file=sys.stderr)
            continue
        measured, modelled = map(figures.cycles, (results["speed"][name], outcome.records["speed"]))
        for operation, board, model in zip(figures.OPERATIONS, measured, modelled, strict=True):
            rows.append((name, operation, board[0], model[0]))
    if rows:
        print(f"\n{agreement.table(rows)}")


def _kinds(args: argparse.Namespace, options: cli.Options) -> set[str]:
    kinds = {kind for kind in parse.LABELS if not getattr(args, f"no{kind}")}
    if args.profile and options.runner.name != "sim":
        raise HarnessError("--profile needs the simulator (--run sim)")
    if not options.runner.cycles:
        kinds -= {"speed", "hashing"}
    if not kinds and not args.profile:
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
    options: cli.Options, kinds: set[str], chosen: dict[str, list[inputs.Input]], profile: bool
) -> Iterator[Task]:
    """The long runs come first, so that the short ones fill the cores at the end."""
    config, runner = options.config, options.runner
    # The simulator's profile gives the hashing share; a board needs the hashing program.
    profile = profile or ("hashing" in kinds and runner.name == "sim")
    runs = math.ceil(options.jobs / max(1, len(options.implementations)))
    for kind in ["speed"] if profile else [kind for kind in ("speed", "hashing") if kind in kinds]:
        for each in options.implementations:
            for part in split(chosen[each.algorithm], runs):
                yield Task(each, kind, config, runner, part, profile)
    for kind in ("stack", "size"):
        if kind in kinds:
            for each in options.implementations:
                yield Task(each, kind, config, runner, (chosen[each.algorithm][0],))
