"""Checks that each implementation signs, verifies, rejects forgeries and gives a known answer."""

import argparse
import functools
from collections.abc import Sequence

from ..base.errors import HarnessError
from ..base.parallel import run_all
from ..bench.measure import check_one_answer
from ..firmware import parse
from ..firmware.build import build
from ..firmware.select import Implementation
from . import cli, running


def main(argv: Sequence[str] | None = None) -> int:
    return running.execute(cli.make_parser(__doc__), _test_all, argv)


def _test_all(args: argparse.Namespace) -> int:
    options = cli.options(args)
    print(f"Testing {options.config.platform} images with --run {options.runner.name}", flush=True)
    test = functools.partial(_test, options)
    failures = 0
    for each, error in run_all(test, options.implementations, jobs=options.jobs, label="tests"):
        print(f"FAILED {each.name}: {running.explain(error)}" if error else f"passed {each.name}")
        failures += isinstance(error, HarnessError)
    print(f"{len(options.implementations) - failures} passed, {failures} failed")
    if failures:
        cli.mention_transcripts(options)
    return 1 if failures else 0


def _test(options: cli.Options, implementation: Implementation) -> None:
    parse.check_test(options.runner.run(build(implementation, "test", options.config)).text)
    check_one_answer(implementation, options.config, options.runner)
