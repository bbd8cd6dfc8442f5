"""Measures the functions of dilithium.h that pqm4's API lacks. See mupq/firmware/library.h."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..base.algorithms import ALGORITHMS
from ..firmware import build, parse
from ..firmware.select import Implementation
from ..keys import table
from ..vectors import reference
from . import answers
from .inputs import array, check_that_they_ran, prelude
from .measure import Task


@dataclass(frozen=True)
class WholeJob:
    """Lists hold the public key from a seed, signing from a seed and verification from storage."""

    cycles: list[int] | None  # means
    workspace: list[int]
    stack: list[int]

    @property
    def ram(self) -> list[int]:
        return [sum(pair) for pair in zip(self.workspace, self.stack, strict=True)]


@dataclass(frozen=True)
class TabledVerification:
    workspace: int
    stack: int
    table: int  # bytes
    cycles: int | None
    cycles_without: int | None


def carriers(implementations: Sequence[Implementation]) -> list[Implementation]:
    """Those that lend their algorithm and kernels to the library: ML-DSA's `asm`."""
    return [
        each
        for each in implementations
        if each.api is None and each.scheme.startswith("ml-dsa-") and each.impl == "asm"
    ]


def whole_job(task: Task) -> WholeJob:
    transcript = _run(task, "wholejob", prelude(task.inputs))
    executions = parse.executions(transcript, len(task.inputs))
    check_that_they_ran(task.inputs, transcript)
    answers.check(task.implementation.algorithm, task.inputs, transcript, has_secret_key=False)

    def columns(what: str) -> list[list[int]]:
        return [
            [parse.count(lines, f"{operation} {what}:") for lines in executions]
            for operation in parse.OPERATIONS
        ]

    return WholeJob(
        [sum(each) // len(each) for each in columns("cycles")] if task.runner.cycles else None,
        [max(each) for each in columns("workspace bytes")],
        [max(each) for each in columns("stack usage")],
    )


def public_table(task: Task) -> list[TabledVerification]:
    """For each size of workspace. A table serves one key, so only the first input is used."""
    algorithm, first = ALGORITHMS[task.implementation.algorithm], task.inputs[0]
    public, secret = reference.keypair(algorithm, first.seed)
    signature = reference.scheme(algorithm).sign(secret, first.message, deterministic=True)
    fixed = {
        "KEY": public,
        "TABLE": table.expand_public(public),
        "SIGNATURE": signature,
        "MESSAGE": first.message,
    }
    text = "".join(f"#define FIXED_{name} {array(data)}\n" for name, data in fixed.items())
    timed = bool(task.runner.cycles)
    return [
        TabledVerification(
            workspace=parse.count(lines, "workspace bytes:"),
            stack=parse.count(lines, "table stack usage:"),
            table=parse.count(lines, "table bytes:"),
            cycles=parse.count(lines, "table cycles:") if timed else None,
            cycles_without=parse.count(lines, "plain cycles:") if timed else None,
        )
        for lines in parse.executions(_run(task, "publictable", text))
    ]


def _run(task: Task, program: str, text: str) -> str:
    return task.runner.run(
        build.build(task.implementation, program, task.config, prelude=text)
    ).text
