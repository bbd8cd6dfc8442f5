"""The figures that no directory of crypto_sign/ gives, and their limits.

They are signing in each size of workspace, verification with a public key's table, and the whole
job from a seed and from storage.
"""

from dataclasses import asdict, dataclass
from typing import Any

from dilithium_lowmem.base.paths import SOURCE_ROOT
from dilithium_lowmem.bench import inputs, library, workspace
from dilithium_lowmem.bench.measure import Task, measure
from dilithium_lowmem.firmware.build import Config
from dilithium_lowmem.firmware.select import Implementation
from dilithium_lowmem.report import figures
from dilithium_lowmem.report.library import PEER
from dilithium_lowmem.results import peers
from dilithium_lowmem.run import Simulator

from .stored import FAST, JOB_FIGURES, JOB_LIMITS, Budgets

KIB = 1024
SIZES = (workspace.SMALLEST, *(KIB * each for each in (4, 8, 12, 16, 24, 32, 64)))
ALGORITHMS = [names[0] for names in peers.LEVELS]
CURVE, PUBLIC_TABLE, WHOLE_JOB = "workspace", "public table", "whole job"


@dataclass(frozen=True)
class Job:
    algorithm: str
    kind: str  # CURVE, PUBLIC_TABLE or WHOLE_JOB
    size: int = 0  # of the workspace, on the curve

    @property
    def name(self) -> str:
        return f"{self.algorithm}, {self.kind}" + (f" of {self.size}" if self.size else "")

    @property
    def level(self) -> int:
        return ALGORITHMS.index(self.algorithm)

    def recorded(self, budgets: Budgets) -> Any:
        return budgets[JOB_FIGURES][self.name]

    def task(self, kind: str = "speed", clock: str = "benchmark") -> Task:
        directory = SOURCE_ROOT / "crypto_sign" / f"{self.algorithm.lower()}-lowmem" / "asm"
        config = Config(cflags=(workspace.flag(self.size),) if self.size else (), clock=clock)
        runner = Simulator(config.platform, wait_states=clock == "fast")
        fixed = tuple(inputs.load(inputs.DEFAULT_INPUTS, self.algorithm))
        used = fixed if kind == "speed" else fixed[:1]
        return Task(Implementation.at(directory), kind, config, runner, used)


def jobs() -> list[Job]:
    return [
        job
        for algorithm in ALGORITHMS
        for job in (
            Job(algorithm, WHOLE_JOB),
            Job(algorithm, PUBLIC_TABLE),
            *(Job(algorithm, CURVE, size) for size in SIZES),
        )
    ]


def mean_cycles(job: Job) -> list[int]:
    return [mean for mean, _, _ in figures.cycles(measure(job.task()).records["speed"])]


def figures_of(job: Job) -> dict[str, Any]:
    """At the benchmark clock. A public table's lists have an item for each size of workspace."""
    if job.kind == WHOLE_JOB:
        return asdict(library.whole_job(job.task()))
    if job.kind == PUBLIC_TABLE:
        sizes = library.public_table(job.task())
        return {
            "cycles": [each.cycles for each in sizes],
            "without": [each.cycles_without for each in sizes],
            "workspace": [each.workspace for each in sizes],
            "stack": [each.stack for each in sizes],
            "table": sizes[0].table,
        }
    stack = measure(job.task("stack")).records["stack"]
    return {"cycles": mean_cycles(job), "stack": figures.maxima("stack", stack)}


def fast_cycles(job: Job) -> list[int | None]:
    return [each.cycles for each in library.public_table(job.task(clock="fast"))]


def all_figures_of(job: Job) -> dict[str, Any]:
    return figures_of(job) | ({FAST: fast_cycles(job)} if job.kind == PUBLIC_TABLE else {})


def peer(algorithm: str, name: str) -> tuple[list[int], list[int]]:
    """Its modelled cycles and its published stack."""
    known = peers.references(algorithm, "modelled")
    found = next(each for each in known if each.timed.implementation == name)
    stack = (found.sized and found.sized.stack_bytes) or []
    return [each or 0 for each in found.timed.cycles], stack


def ram(own: dict[str, Any]) -> list[int]:
    return library.WholeJob(own["cycles"], own["workspace"], own["stack"]).ram


def excesses(budgets: Budgets, job: Job, own: dict[str, Any]) -> list[tuple[str, int, float]]:
    """What in `own` is over its limit, as (what, figure, limit)."""
    limits, cycles = budgets[JOB_LIMITS][job.kind], own["cycles"]
    pairs: list[tuple[str, int, float]] = []
    if job.kind == WHOLE_JOB:
        theirs = peer(job.algorithm, PEER)[0]
        pairs += [("RAM", each, limits["RAM"]) for each in ram(own)]
        ratios = enumerate(limits[f"of {PEER}"])
        pairs += [("cycles", cycles[i], ratio * theirs[i]) for i, ratio in ratios if ratio]
    elif job.kind == PUBLIC_TABLE:
        for figure, size in zip(cycles, ("DILITHIUM_LOWMEM", "10240"), strict=True):
            pairs.append(("cycles", figure, 1000 * limits["kilocycles"][size][job.level]))
    elif by_level := limits["signing, of m4f"].get(str(job.size)):
        pairs.append(("cycles", cycles[1], by_level[job.level] * peer(job.algorithm, "m4f")[0][1]))
    return [(what, figure, limit) for what, figure, limit in pairs if figure > limit]
