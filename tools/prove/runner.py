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
from .catalogue import PROOFS, Method, Proof, contracts
from .frama_c import Build, Run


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


def run_in_all(proof: Proof, programs: Mapping[Build, Program]) -> Outcome:
    start, runs, left = time.monotonic(), 0, list(programs)
    while left:
        build, runs = left[0], runs + 1
        findings, entered = run_in(proof, build, programs[build])
        if findings:
            findings = [f"{build.name}: {each}" for each in findings]
            break
        replaced = entered & contracts().keys() - {proof.function}
        read = {x: programs[x].as_read(entered - replaced, replaced) for x in left}
        left = [other for other in left if read[other] != read[build]]
    return Outcome(proof, findings, runs, time.monotonic() - start)


def prove(proofs: Sequence[Proof], common: Path, work: Path) -> Iterator[Outcome]:
    shutil.rmtree(work, ignore_errors=True)
    hints.copy_with_hints(common, PROOFS / "hints.txt", work / Method.EVA.name)
    hints.copy_with_hints(common, PROOFS / "invariants.txt", work / Method.WP.name)
    if any(proof.method is Method.WP for proof in proofs):
        frama_c.find_provers(work)
    builds = [Build(name, work) for name in BUILDS]
    pool = ThreadPoolExecutor(int(os.environ.get("JOBS") or os.cpu_count() or 1))
    try:
        programs = dict(zip(builds, pool.map(lambda x: x.parse(proofs), builds), strict=True))
        yield from pool.map(lambda proof: run_in_all(proof, programs), proofs)
    finally:
        pool.shutdown(cancel_futures=True)
