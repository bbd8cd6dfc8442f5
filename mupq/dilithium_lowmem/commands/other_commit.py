"""benchmarks.py --against: the schemes of another commit, measured like the working tree's.

Only the schemes, their Keccak and kernels.c come from that commit. The inputs, the other programs,
the compiler, its flags and the cycle model are the working tree's, so that only the code differs.
"""

import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory

from ..base.errors import BuildError, HarnessError
from ..base.paths import SOURCE_ROOT
from ..bench.measure import Measurement, Task, measure_all
from ..firmware import parse
from ..firmware.build import Config, Keccak
from ..firmware.select import Implementation
from ..firmware.toolchain import call
from ..report import figures
from ..results.baseline import Baseline
from ..results.store import COMMITS_KECCAK, Conditions, Results
from . import running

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


@dataclass(frozen=True)
class Tree:
    config: Config  # what builds its schemes
    moved: dict[Implementation, Implementation]  # ours, and its own of the same name


@contextmanager
def checked_out(commit: str, config: Config, ours: Iterable[Implementation]) -> Iterator[Tree]:
    with TemporaryDirectory() as directory:
        root = Path(directory).resolve()
        archive, wanted = root / "commit.tar", ("common", "crypto_sign", "mupq/firmware/kernels.c")
        call(["git", "archive", "-o", archive, commit, *wanted], cwd=SOURCE_ROOT)
        call(["tar", "-xf", archive], cwd=root)

        config = replace(config, build_dir=root / "builds", kernels_tree=root)
        keccak = Keccak.at(root / KECCAK)
        if not config.keccak and keccak.digest != Keccak.at(SOURCE_ROOT / KECCAK).digest:
            config = replace(config, keccak=keccak)
        moved = {
            each: replace(each, directory=place)
            for each in ours
            if each.api is None and (place := root / "crypto_sign" / each.name).is_dir()
        }
        if not moved:
            raise HarnessError(f"commit {commit} has none of these implementations")
        sys.stdout.flush()
        yield Tree(config, moved)


def measure(
    commit: str, tasks: Sequence[Task], conditions: Conditions, jobs: int
) -> tuple[Baseline, dict[str, Measurement]]:
    """Repeats the tasks for those of our schemes that the commit has. Nothing of it is stored.

    Also returns the speed runs, by name.
    """
    results: Results = {kind: {} for kind in parse.LABELS}
    timed = {}
    with checked_out(commit, tasks[0].config, (task.implementation for task in tasks)) as tree:
        again = [
            replace(task, implementation=tree.moved[task.implementation], config=tree.config)
            for task in tasks
            if task.implementation in tree.moved
        ]
        for name, outcome in measure_all(again, jobs, commit):
            if isinstance(outcome, HarnessError):
                raise HarnessError(f"{name} of commit {commit}: {running.explain(outcome)}")
            for kind, records in outcome.records.items():
                results[kind][name] = records
            if "speed" in outcome.records:
                timed[name] = outcome

    keccak = conditions.keccak if tree.config.keccak == tasks[0].config.keccak else COMMITS_KECCAK
    stated = replace(conditions, commit=commit, keccak=keccak)
    found, path = figures.headline(results), Path(f"commit {commit}")
    return Baseline(path, found, stated.cycles, stated, shares_inputs=True), timed
