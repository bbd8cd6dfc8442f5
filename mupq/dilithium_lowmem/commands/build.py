"""Builds the test, speed, stack, hashing and testvectors images of each implementation."""

import argparse
import functools
from collections.abc import Sequence
from pathlib import Path

from ..base.errors import HarnessError
from ..base.parallel import run_all
from ..firmware.build import Config, build
from ..firmware.select import Implementation
from . import cli, running

KINDS = ("test", "speed", "stack", "hashing", "testvectors")


def main(argv: Sequence[str] | None = None) -> int:
    return running.execute(cli.make_parser(__doc__), _build_all, argv)


def _build_all(args: argparse.Namespace) -> int:
    chosen = cli.implementations(args)
    images = functools.partial(_images, cli.config(args), args.iterations)
    status = 0
    for each, outcome in run_all(images, chosen, jobs=cli.jobs(args), label="build"):
        if isinstance(outcome, HarnessError):
            print(f"FAILED {each.name}: {outcome}")
            status = 1
        else:
            print(*outcome, sep="\n")
    return status


def _images(config: Config, iterations: int | None, implementation: Implementation) -> list[Path]:
    prelude = f"#undef MUPQ_ITERATIONS\n#define MUPQ_ITERATIONS {iterations}\n"
    return [
        build(implementation, kind, config, prelude=prelude if iterations else None)
        for kind in KINDS
    ]
