"""benchmarks.py --against: the schemes of another commit, measured like the working tree's.

Only the schemes and their Keccak come from that commit. The inputs, the programs around them, the
compiler, its flags and the cycle model are the working tree's, so that only the code differs.
"""

import sys
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from ..base.errors import BuildError, HarnessError
from ..base.paths import SOURCE_ROOT
from ..bench.measure import Task, measure_all
from ..firmware import parse
from ..firmware.build import Keccak
from ..firmware.toolchain import call
from ..report import figures
from ..results.baseline import Baseline
from ..results.store import COMMITS_KECCAK, Conditions, Results
from . import cli

KECCAK = "common/keccak"


def resolve(revision: str) -> str:
    """The hash of a commit that the user has named."""
    if not (SOURCE_ROOT / ".git").exists():
        raise HarnessError("--against needs a git checkout of this project")
    command = ["git", "rev-parse", "--verify", "--short=12", "--end-of-options"]
    try:
        return call([*command, f"{revision}^{{commit}}"], cwd=SOURCE_ROOT).strip()
    except BuildError as error:
        raise HarnessError(f"--against: git finds no commit {revision!r}; {error}") from None


def measure(commit: str, tasks: Sequence[Task], conditions: Conditions, jobs: int) -> Baseline:
    """Repeats the tasks for those of our schemes that the commit has. Nothing of it is stored."""
    results: Results = {kind: {} for kind in parse.LABELS}
    with TemporaryDirectory() as directory:
        root = Path(directory).resolve()
        archive = root / "commit.tar"
        call(["git", "archive", "-o", archive, commit, "common", "crypto_sign"], cwd=SOURCE_ROOT)
        call(["tar", "-xf", archive], cwd=root)

        config = replace(tasks[0].config, build_dir=root / "builds")
        theirs, ours = Keccak.at(root / KECCAK), Keccak.at(SOURCE_ROOT / KECCAK)
        if not config.keccak and theirs.digest != ours.digest:
            config = replace(config, keccak=theirs)
        again = []
        for task in tasks:
            each = task.implementation
            moved = replace(each, directory=root / "crypto_sign" / each.name)
            if each.api is None and moved.directory.is_dir():
                again.append(replace(task, implementation=moved, config=config))
        if not again:
            raise HarnessError(f"commit {commit} has none of these implementations")

        sys.stdout.flush()
        for name, outcome in measure_all(again, jobs, commit):
            if isinstance(outcome, HarnessError):
                raise HarnessError(f"{name} of commit {commit}: {cli.explain(outcome)}")
            for kind, records in outcome.records.items():
                results[kind][name] = records

    keccak = conditions.keccak if config.keccak == tasks[0].config.keccak else COMMITS_KECCAK
    stated = replace(conditions, commit=commit, keccak=keccak)
    found = figures.headline(results)
    return Baseline(Path(f"commit {commit}"), found, stated.cycles, stated, shares_inputs=True)
