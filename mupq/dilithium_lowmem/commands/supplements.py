"""The tables that other projects in a checkout add to a benchmark, such as DS2's."""

import argparse
import sys
from collections.abc import Iterable
from pathlib import Path

from ..base.errors import HarnessError
from ..report import terminal
from ..results import supplement
from ..results.store import Store
from . import cli, running


def take_names(args: argparse.Namespace) -> list[str]:
    """Moves their names out of the schemes."""
    known = supplement.available()
    typed = {word: Path(word).as_posix().lower() for word in args.schemes}
    args.schemes = [word for word in args.schemes if typed[word] not in known]
    return [name for name in known if name in typed.values()]


def choose(args: argparse.Namespace, runner: str, named: list[str], of_all: bool) -> list[str]:
    """Those that are named. A run of all schemes takes all that it can measure."""

    def fits(name: str) -> bool:
        is_plain = not args.keccak_dir and args.clock == "benchmark" and runner == "sim"
        return is_plain and args.platform in supplement.module(name).PLATFORMS

    if named and not args.exclude:
        if unfit := next((name for name in named if not fits(name)), None):
            platforms = " or ".join(supplement.module(unfit).PLATFORMS)
            raise HarnessError(
                f"{unfit} needs -p {platforms} on the simulator, and no --keccak-dir or"
                " --clock fast"
            )
        return named
    return [name for name in supplement.available() if of_all and name not in named and fits(name)]


def report(names: Iterable[str], options: cli.Options, store: Store) -> set[str]:
    """Measures, stores and prints them. Returns the names of those that failed."""
    failed = set()
    for name in names:
        sys.stdout.flush()
        try:
            extra = supplement.module(name).measure(options.config, options.jobs)
        except HarnessError as error:
            print(f"error: {name}: {running.explain(error)}", file=sys.stderr)
            failed.add(name)
        else:
            store.save_supplement(name, extra)
            print(f"\n{terminal.supplement(extra)}")
    return failed
