"""Checks known answers and the cycle model on a real board, and writes one file to send us.

Without -u, it needs only the board's own ST-LINK.
"""

import argparse
import itertools
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime, timezone

from ..base.errors import HarnessError, VectorError
from ..base.streams import surviving_closed_pipes
from ..bench import agreement, inputs
from ..bench.measure import Task, measure, split
from ..firmware import build, parse
from ..firmware.select import Implementation
from ..report import figures
from ..report.agreement import MISSED_STATUS, of_check
from ..results.board_check import BoardCheck
from ..results.store import Conditions
from ..run import Simulator
from ..vectors import suites
from ..vectors.target import Target
from . import cli, kernels, model, running

SCHEME = "ml-dsa-44-lowmem/asm"


def main(argv: Sequence[str] | None = None) -> int:
    with surviving_closed_pipes():
        return running.execute(cli.make_parser(__doc__), _check, argv)


def _check(args: argparse.Namespace) -> int:
    args.schemes = args.schemes or [SCHEME]
    args.semihosting |= args.uart is None and args.run is None
    options = cli.options(args)
    each, *others = options.implementations
    if others or each.api or options.runner.name != "board":
        raise HarnessError(
            f"check-board needs a real board, and one implementation such as {SCHEME}"
        )
    configs = (replace(options.config, clock=clock) for clock in build.CLOCKS)
    models = {config: simulator for config in configs if (simulator := model.simulator_for(config))}
    if not models:
        raise HarnessError(f"there is no model of {args.platform} to check")
    conditions = {config: Conditions.of(config, options.runner, "default") for config in models}
    args.results_dir.mkdir(parents=True, exist_ok=True)  # fail now, not after two minutes
    print(*figures.describe(conditions[options.config]), sep="\n")

    link = "semihosting" if args.semihosting else "uart"
    check = BoardCheck(_chip_id(each, options), link, runs={x: [] for x in conditions.values()})
    try:
        _check_known_answers(each, options)
        for config, simulator in models.items():
            clocked = replace(options, config=config)
            check.runs[conditions[config]] += _time(each, clocked, simulator, args.iterations)
    except HarnessError as error:  # A failure is worth sending too.
        check.failures.append(running.explain(error))
        cli.mention_transcripts(options)

    path = args.results_dir / f"board-check-{datetime.now(timezone.utc):%Y%m%d%H%M%S}.json"
    check.save(path)
    print(f"\n{of_check(check)}\nPlease send us {figures.printable(str(path))}")
    return 1 if check.failures else MISSED_STATUS if agreement.misses(check.rows) else 0


def _chip_id(each: Implementation, options: cli.Options) -> int:
    print("\nAsking the chip for its id", flush=True)
    transcript = options.runner.run(build.build(each, "chip", options.config))
    return parse.count(parse.executions(transcript.text, 1)[0], "chip id:")


def _check_known_answers(each: Implementation, options: cli.Options) -> None:
    print("Running NIST's known answer", flush=True)
    if wrong := suites.nist_kat(Target(each, options.config, options.runner).server()).mismatches:
        raise VectorError(f"NIST's known answer: {wrong[0]}")


def _time(
    each: Implementation, options: cli.Options, simulator: Simulator, iterations: int | None
) -> list[agreement.Row]:
    config, board = options.config, options.runner
    print(f"Timing {each.name} and its kernels at the {config.clock} clock", flush=True)
    fixed = inputs.load(inputs.DEFAULT_INPUTS, each.algorithm)
    used = list(itertools.islice(itertools.cycle(fixed), iterations or len(fixed)))
    tasks = [Task(each, "speed", config, board, part) for part in split(used, 1)]
    records = [record for task in tasks for record in measure(task).records["speed"]]
    rows = model.operations(tasks, {"speed": {each.name: records}}, simulator, jobs=1)
    return rows + kernels.beside_model(
        each, config, kernels.measure(each, config, board), simulator
    )
