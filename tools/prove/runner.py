"""Runs each proof in every build that differs in something which the proof reads."""

import os
import shutil
import time
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

from . import exhaustion, frama_c, hints
from .builds import BUILDS, Program
from .catalogue import PROOFS, Method, Proof, everything
from .frama_c import Build, Run
from .record import Record


class Outcome(NamedTuple):
    proof: Proof
    findings: list[str]
    runs: int
    seconds: float


def run_in(proof: Proof, build: Build, program: Program) -> Run:
    by_eva = build.run_eva(proof) if proof.statement else Run([], set())
    if by_eva.findings or proof.method is Method.EVA:
        return by_eva
    if proof.method is Method.EXHAUSTION:
        return Run(exhaustion.run(proof.function, build), by_eva.entered)
    by_wp = build.run_wp(proof, program)
    return Run(by_wp.findings, by_eva.entered | by_wp.entered)


def run_in_all(proof: Proof, programs: Mapping[Build, Program], record: Record) -> Outcome:
    start, runs = time.monotonic(), 0
    for build, program in programs.items():
        if record.covers(proof, program):
            continue
        findings, entered = run_in(proof, build, program)
        runs += 1
        if findings:
            findings = [f"{build.name}: {each}" for each in findings]
            return Outcome(proof, findings, runs, time.monotonic() - start)
        record.add(proof, entered, program)
    return Outcome(proof, [], runs, time.monotonic() - start)


def prove(proofs: Sequence[Proof], common: Path, work: Path, resume: bool) -> Iterator[Outcome]:
    shutil.rmtree(work, ignore_errors=True)
    hints.copy_with_hints(common, PROOFS / "hints.txt", work / Method.EVA.name)
    hints.copy_with_hints(common, PROOFS / "invariants.txt", work / Method.WP.name)
    if any(proof.method is Method.WP for proof in proofs):
        frama_c.find_provers(work)
    record = Record(work.with_name("proofs-held.jsonl"), resume)
    builds = [Build(name, work) for name in BUILDS]
    pool = ThreadPoolExecutor(int(os.environ.get("JOBS") or os.cpu_count() or 1))
    try:
        programs = dict(zip(builds, pool.map(lambda x: x.parse(everything()), builds), strict=True))
        yield from pool.map(lambda proof: run_in_all(proof, programs, record), proofs)
    finally:
        pool.shutdown(cancel_futures=True)
