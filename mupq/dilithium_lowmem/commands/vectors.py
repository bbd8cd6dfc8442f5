"""Compares what ARM builds compute with dilithium-py, the digests of NIST's known-answer tests,
inputs that reach rare branches and, on request, NIST's ACVP files."""

import argparse
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from tqdm import tqdm

from ..base import algorithms
from ..base.errors import BoardError, HarnessError
from ..base.parallel import run_all
from ..firmware.scheme_dir import DETACHED
from ..vectors import acvp, reference, suites
from ..vectors.checks import Result, Server
from ..vectors.target import Target
from . import cli, running

MISMATCHES_SHOWN = 5


@dataclass(frozen=True)
class Task:
    target: Target
    expected: tuple[reference.Round, ...]
    acvp: acvp.Suite | None

    @property
    def has_library(self) -> bool:
        """An outside directory has only the pqm4 API."""
        return self.target.implementation.api is None


def _beyond_api(task: Task) -> dict[str, str]:
    """The sets that an outside directory cannot run, each with a function that it lacks."""
    implementation = task.target.implementation
    needs: dict[str, Sequence[str]] = {}
    algorithm = algorithms.named(implementation.algorithm)
    if algorithm.is_ml_dsa:
        needs["rare paths"] = DETACHED
    if algorithm.is_aes:
        needs["AES records"] = DETACHED
    if task.acvp:
        needs["ACVP sigGen"] = ["crypto_sign_signature_ctx"]
        needs["ACVP sigVer"] = ["crypto_sign_verify_ctx"]
    lacks = implementation.api.lacks if implementation.api else ()
    return {name: each for name, functions in needs.items() for each in functions if each in lacks}


def _acvp_runs(task: Task, suite: acvp.Suite, server: Server) -> dict[str, Callable[[], Result]]:
    if not task.has_library:
        return {f"ACVP {m}": partial(suites.given, server, suite.vectors[m]) for m in acvp.MODES}
    library = task.target.library_server()
    runs: dict[str, Callable[[], Result]] = {
        f"ACVP {mode}": partial(suites.given, library, suite.library[mode]) for mode in acvp.MODES
    }
    if suite.from_seed:
        runs["ACVP from seeds"] = partial(suites.given, task.target.seed_server(), suite.from_seed)
    if suite.rejections:
        runs["ACVP rejection cases"] = partial(
            suites.rejections, library, server.algorithm, suite.rejections
        )
    pure = [vector for mode in acvp.MODES for vector in suite.vectors[mode]]
    return runs | {"ACVP again by the pqm4 API": partial(suites.given, server, pure)}


def _check(task: Task) -> dict[str, Result]:
    server = task.target.server()
    runs: dict[str, Callable[[], Result]] = {
        "dilithium-py": lambda: suites.testvectors(task.target.testvectors(), task.expected),
        "NIST KAT": partial(suites.nist_kat, server),
    }
    if server.algorithm.is_ml_dsa:
        runs["rare paths"] = partial(suites.rare_paths, server)
    if server.algorithm.is_aes:
        runs["AES records"] = partial(suites.aes_records, server)
    if task.acvp:
        runs |= _acvp_runs(task, task.acvp, server)
    results = {}
    for name, run in runs.items():
        if name in _beyond_api(task):
            continue
        try:
            results[name] = run()
        except BoardError:
            raise
        except HarnessError as error:
            results[name] = Result(0, [running.explain(error)])
    return results


def _report(name: str, outcome: dict[str, Result] | HarnessError) -> bool:
    """Print one implementation's outcome and return whether it passed."""
    if isinstance(outcome, HarnessError):
        tqdm.write(f"FAIL {name}: {running.explain(outcome)}")
        return False
    failed = {suite: result.mismatches for suite, result in outcome.items() if result.mismatches}
    for suite, mismatches in failed.items():
        for mismatch in mismatches[:MISMATCHES_SHOWN]:
            tqdm.write(f"FAIL {name}: {suite}: {mismatch}")
        if len(mismatches) > MISMATCHES_SHOWN:
            tqdm.write(f"FAIL {name}: {suite}: and {len(mismatches) - MISMATCHES_SHOWN} more")
    if not failed:
        counts = ", ".join(f"{suite} {result.count}" for suite, result in outcome.items())
        tqdm.write(f"ok   {name}: {counts}")
    return not failed


def _references(names: set[str], jobs: int) -> dict[str, tuple[reference.Round, ...]]:
    wanted = [algorithms.named(name) for name in sorted(names)]
    references = {}
    for algorithm, rounds in run_all(reference.testvectors, wanted, jobs=jobs, label="reference"):
        if isinstance(rounds, HarnessError):
            raise rounds
        references[algorithm.name] = rounds
    return references


def compare(options: cli.Options, acvp_directory: Path | None = None) -> int:
    """Run every set of vectors on every selected implementation; return the exit status."""
    names = {each: each.algorithm for each in options.implementations}
    acvp_suites = {} if acvp_directory is None else acvp.load(acvp_directory, names.values())
    references = _references(set(names.values()), options.jobs)
    tasks = [
        Task(Target(each, options.config, options.runner), references[name], acvp_suites.get(name))
        for each, name in names.items()
    ]

    config = options.config
    lto = " with LTO" if config.lto else ""
    print(f"{config.platform}, run by {options.runner.name}, built for {config.opt}{lto}")
    passed = sum(
        _report(task.target.implementation.name, outcome)
        for task, outcome in run_all(_check, tasks, jobs=options.jobs, label="vectors")
    )
    for task in tasks:
        for name, function in _beyond_api(task).items():
            print(f"skipped {name} for {task.target.implementation.name}: it has no {function}")
        if task.acvp and task.acvp.skipped and not task.has_library:
            counts = ", ".join(f"{group} {count}" for group, count in task.acvp.skipped.items())
            name = task.target.implementation.name
            print(f"skipped for {name}, ACVP tests that the pqm4 API cannot express: {counts}")
    print(f"{passed} of {len(tasks)} implementations agree with their vectors")
    if passed < len(tasks):
        cli.mention_transcripts(options)
    return 0 if passed == len(tasks) else 1


def _command(args: argparse.Namespace) -> int:
    return compare(cli.options(args), args.acvp)


def main(argv: Sequence[str] | None = None) -> int:
    parser = cli.make_parser(__doc__)
    parser.add_argument("--acvp", type=Path, metavar="DIR", help="also run the ACVP files in DIR")
    return running.execute(parser, _command, argv)
