"""Takes measurements: build, run and parse, in pieces that cores can share."""

import math
import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field, replace

from ..base.algorithms import KNOWN
from ..base.errors import HarnessError, TranscriptError
from ..base.parallel import run_all
from ..firmware import build, disassembly, parse
from ..firmware.parse import OPERATIONS, Record
from ..firmware.select import Implementation
from ..run import Costs, Runner
from . import answers
from .inputs import DEFAULT_INPUTS, Input, check_that_they_ran, load, prelude

# Bounds a run's flash and cycles, and the time between two steps of the progress bar.
MAX_INPUTS_PER_RUN = 16
STACK_MESSAGE_BYTES = 32  # stack.c signs only the start of a message, as pqm4 does

# pqm4 counts AES as hashing. Ours is compiled into the scheme, and is known by its names.
AES = re.compile(r"(portable_|dilithium_thumb2_)?aes_")

Profile = dict[str, Costs]  # by operation, summed over executions


@dataclass(frozen=True)
class Task:
    """One run, or one look at an archive."""

    implementation: Implementation
    kind: str  # "speed", "hashing", "stack" or "size"
    config: build.Config
    runner: Runner
    inputs: tuple[Input, ...] = ()
    profile: bool = False  # a speed run then yields the hashing share too


@dataclass
class Measurement:
    records: dict[str, list[Record]] = field(default_factory=dict)  # by kind of result
    profile: Profile = field(default_factory=dict)
    code: dict[int, disassembly.Line] = field(default_factory=dict)  # of the listed function
    is_unchecked: bool = False  # It ran, and nobody knows the right answers.

    def extend(self, other: "Measurement") -> None:
        for kind, records in other.records.items():
            self.records.setdefault(kind, []).extend(records)
        for operation, costs in other.profile.items():
            self.profile.setdefault(operation, Costs()).add(costs)
        self.code |= other.code
        self.is_unchecked |= other.is_unchecked


def split(inputs: Sequence[Input], runs: int) -> list[tuple[Input, ...]]:
    """Cuts inputs, in order, into about `runs` runs, or more if they would be too long."""
    size = min(MAX_INPUTS_PER_RUN, math.ceil(len(inputs) / runs))
    return [tuple(inputs[start : start + size]) for start in range(0, len(inputs), size)]


def measure(task: Task) -> Measurement:
    if task.kind == "size":
        library = build.build_library(task.implementation, task.config)
        listing = build.size_listing(library, task.config.platform)
        return Measurement({"size": [parse.size_record(listing)]})

    elf = build.build(task.implementation, task.kind, task.config, prelude=prelude(task.inputs))
    transcript = task.runner.run(elf, profile=task.profile)
    records = parse.records(task.kind, transcript.text, len(task.inputs))
    check_that_they_ran(task.inputs, transcript.text)
    signed = task.inputs
    if task.kind == "stack":
        signed = tuple(replace(x, message=x.message[:STACK_MESSAGE_BYTES]) for x in signed)
    is_checked = answers.check(task.implementation.algorithm, signed, transcript.text)
    measurement = Measurement({task.kind: records}, is_unchecked=not is_checked)
    if task.profile:
        hash_functions = build.hash_functions(task.config)
        for record, profile in zip(records, _profiles(transcript.sections, records), strict=True):
            hashing = _hashing_record(record, profile, hash_functions)
            measurement.extend(Measurement({"hashing": [hashing]}, profile))
        measurement.code = disassembly.around(elf, transcript.listed_addresses)
    return measurement


def check_one_answer(implementation: Implementation, config: build.Config, runner: Runner) -> None:
    """For a run that has no fixed inputs of its own. Raises TranscriptError for a wrong answer."""
    if implementation.algorithm in KNOWN:
        first = load(DEFAULT_INPUTS, implementation.algorithm)[0]
        measure(Task(implementation, "stack", config, runner, (first,)))


def measure_all(
    tasks: list[Task], jobs: int, label: str = "benchmarks"
) -> Iterator[tuple[str, Measurement | HarnessError]]:
    """Yields a measurement, joined in the order of its inputs, once all its runs have succeeded.

    An implementation's measurements come in the order of the tasks, and end at its first failure,
    so that code which gives wrong answers does not even get a size.
    """
    groups: dict[str, dict[str, list[Task]]] = {}
    for task in tasks:
        groups.setdefault(task.implementation.name, {}).setdefault(task.kind, []).append(task)
    done: dict[int, Measurement] = {}  # by identity: repeated inputs make equal tasks
    for task, outcome in run_all(measure, tasks, jobs=jobs, label=label):
        name = task.implementation.name
        if isinstance(outcome, HarnessError):
            yield name, outcome
            continue
        done[id(task)] = outcome
        for kind, group in list(groups[name].items()):
            if not all(id(part) in done for part in group):
                break
            whole = Measurement()
            for part in groups[name].pop(kind):
                whole.extend(done[id(part)])
            yield name, whole


def _profiles(sections: Sequence[Costs], records: Sequence[Record]) -> list[Profile]:
    """Picks the operations out of a speed run, which reads the clock before and after each."""
    timed = sections[1::2]
    if len(timed) != len(records) * len(OPERATIONS):
        raise TranscriptError("the scheme reads the clock itself; use --nohashing and no --profile")
    remaining = iter(timed)
    return [{operation: next(remaining) for operation in OPERATIONS} for _ in records]


def _hashing_record(speed: Record, profile: Profile, hash_functions: Collection[str]) -> Record:
    record = {}
    for operation, cycles, hashed in zip(OPERATIONS, parse.CYCLES, parse.HASH_CYCLES, strict=True):
        record[cycles] = speed[cycles]
        record[hashed] = sum(
            n
            for name, n in profile[operation].cycles.items()
            if name in hash_functions or AES.match(name)
        )
    return record
