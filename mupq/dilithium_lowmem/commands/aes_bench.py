"""What a benchmark adds for Dilithium-AES: where there is an engine, the same runs without it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from ..base.errors import HarnessError
from ..bench.measure import Task, measure_all
from ..firmware.platforms import PLATFORMS
from ..report import aes
from ..results.store import Results

SOFTWARE_FLAG = "-DDILITHIUM_SOFTWARE_AES"


def report(
    tasks: Sequence[Task], results: Results, algorithms: Mapping[str, str], jobs: int, default: bool
) -> str | None:
    """`default` says whether the inputs were the default ones. Nothing more is stored."""
    ours = [
        task
        for task in tasks
        if task.implementation.api is None
        and algorithms[task.implementation.name].endswith("-AES")
        and task.implementation.name in results["speed"]
    ]
    if not ours:
        return None
    names, config = {task.implementation.name for task in ours}, ours[0].config
    rows = {name: row for name, row in aes.rows_of(results, default).items() if name in names}
    basis = ours[0].runner.cycles or ""
    if not PLATFORMS[config.platform].has_aes_engine or SOFTWARE_FLAG in config.cflags:
        table = aes.beside_thesis({"software": rows}, basis)
        return f"{table}\n`-p nucleo-wb55` sets an AES engine beside these."

    config = replace(config, cflags=(*config.cflags, SOFTWARE_FLAG))
    again = [replace(t, config=config, profile=False) for t in ours if t.kind in ("speed", "stack")]
    software: Results = {kind: {} for kind in results}
    for name, outcome in measure_all(again, jobs, "software AES"):
        if isinstance(outcome, HarnessError):
            raise HarnessError(f"{name}, with AES in software: {outcome}")
        for kind, records in outcome.records.items():
            software[kind][name] = records
    return aes.beside_thesis({"software": aes.rows_of(software, default), "engine": rows}, basis)
