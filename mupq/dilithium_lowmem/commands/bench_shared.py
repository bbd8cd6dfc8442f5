"""What the modes of benchmarks.py share: refusals, the inputs and the store."""

import argparse
import hashlib
import itertools
from typing import NamedTuple

from ..base.errors import HarnessError
from ..bench import inputs
from ..report import figures
from ..results.store import Conditions, Results, Store
from ..run import Simulator
from . import (
    cli,
    model,
)

NOT_COMPARABLE = "Without the whole set of default inputs, signing cycles are not comparable."


class Outcome(NamedTuple):
    status: int
    basis: str | None  # the kind of cycles that were counted
    results: Results


def refuse(args: argparse.Namespace, mode: str, *flags: str) -> None:
    """Names the first of these flags, or a supplement, that was given in a mode without it."""
    given = [flag for flag in flags if getattr(args, flag[2:].replace("-", "_"))]
    if unwanted := given + args.supplements:
        raise HarnessError(f"{mode} takes no {unwanted[0]}")


def begin(args: argparse.Namespace, options: cli.Options) -> tuple[Conditions, Store]:
    conditions = Conditions.of(options.config, options.runner, _inputs_label(args))
    args.results_dir.mkdir(parents=True, exist_ok=True)  # fail now, not after the first run
    print(*figures.describe(conditions), sep="\n", flush=True)
    return conditions, Store(args.results_dir, conditions)


def inputs_of(args: argparse.Namespace, algorithm: str) -> list[inputs.Input]:
    if args.random_inputs:
        return inputs.draw(args.iterations or inputs.DEFAULT_COUNT)
    fixed = inputs.parse(args.inputs_data, args.inputs or inputs.DEFAULT_INPUTS, algorithm)
    return list(itertools.islice(itertools.cycle(fixed), args.iterations or len(fixed)))


def _inputs_label(args: argparse.Namespace) -> str:
    if args.inputs:
        return f"sha256:{hashlib.sha256(args.inputs_data).hexdigest()}"
    return "random" if args.random_inputs else "default"


def is_comparable(args: argparse.Namespace) -> bool:
    whole_sets = (args.iterations or 0) % inputs.DEFAULT_COUNT == 0
    return whole_sets and not args.inputs and not args.random_inputs


def model_to_check(args: argparse.Namespace, options: cli.Options) -> Simulator | None:
    """What to check a board's cycles against, if anything."""
    is_wanted = options.runner.cycles == "measured" and not args.nomodel
    return model.simulator_for(options.config) if is_wanted else None
