"""The usual mode of benchmarks.py: it measures schemes, and prints the tables that follow."""

import argparse
import math
import sys
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from ..base import files
from ..base.errors import HarnessError
from ..bench import inputs, library
from ..bench.measure import Measurement, Task, measure_all, split
from ..firmware import parse
from ..firmware.platforms import M4, PLATFORMS
from ..report import baseline as baseline_report
from ..report import difference, figures, paper, profile, summary
from ..results.store import Conditions, Results, Store
from . import (
    aes_bench,
    cli,
    instruction_counts,
    library_bench,
    model,
    other_commit,
    running,
    supplements,
)
from .bench_shared import (
    NOT_COMPARABLE,
    Outcome,
    begin,
    inputs_of,
    is_comparable,
    model_to_check,
)


def run(args: argparse.Namespace) -> Outcome:
    options, of_all = cli.options(args, args.clock, args.instructions), _is_of_all_schemes(args)
    extras = supplements.choose(args, options.runner.name, args.supplements, of_all)
    if args.supplements and not (args.exclude or args.schemes or args.scheme_dir):
        options = replace(options, implementations=[])
    kinds = _kinds(args, options)
    algorithms = {each.name: each.algorithm for each in options.implementations}
    chosen = {algorithm: inputs_of(args, algorithm) for algorithm in set(algorithms.values())}
    tasks = list(_plan(args, options, kinds, chosen))
    conditions, store = begin(args, options)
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
    simulator = model_to_check(args, options)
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
    if results["speed"] and not is_comparable(args):
        print(NOT_COMPARABLE)


def _calls_our_hash(records: Sequence[parse.Record]) -> bool:
    return any(record[label] for record in records for label in parse.HASH_CYCLES)


def _summarise(
    args: argparse.Namespace, conditions: Conditions, results: Results, algorithms: dict[str, str]
) -> None:
    own = figures.headline(results)
    if screen := paper.one_screen(conditions, own, algorithms):
        caveats = [] if is_comparable(args) else [NOT_COMPARABLE]
        report = args.results_dir / "comparison.md"
        text = paper.Comparison.of(conditions, own, algorithms, caveats).text("md")
        files.write(report, text.encode())
        print(f"\n{screen}", *caveats, sep="\n")
        print(
            f"The full comparison, with ratios and sources, is in {figures.printable(str(report))}"
        )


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
