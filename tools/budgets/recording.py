"""Measures the builds and the jobs, and stores their figures."""

import hashlib
import os
import sys
from functools import partial
from pathlib import Path
from typing import Any

from dilithium_lowmem.base.errors import HarnessError
from dilithium_lowmem.base.parallel import run_all
from dilithium_lowmem.firmware.build import Keccak

from . import jobs, schemes
from .jobs import Job
from .schemes import Build, builds
from .stored import JOB_FIGURES, WITH_PQM4, Budgets, compiler, save

# Of common/keccakf1600.S at pqm4's commit cc2c1b9, which the peers have, with LF line ends.
PQM4_KECCAK_SHA256 = "3fdae37c6f3f816bc280f35001b05f63770f9cdc56b7d5f226fa43166fe315da"


def pqm4_keccak(directory: Path) -> Keccak:
    keccak, permutation = Keccak.at(directory), directory / "keccakf1600.S"
    text = permutation.read_bytes() if permutation.is_file() else b""
    if hashlib.sha256(text.replace(b"\r\n", b"\n")).hexdigest() != PQM4_KECCAK_SHA256:
        raise HarnessError(f"{permutation} is not pqm4's of commit cc2c1b9, which the peers have")
    return keccak


def keeping_second_ratio(new: dict[str, Any], old: dict[str, Any]) -> dict[str, Any]:
    """`new`, with the old cycles under pqm4's Keccak if nothing else has changed."""
    merged = {WITH_PQM4: old[WITH_PQM4]} | new if WITH_PQM4 in old else new
    return old if merged == old else new


def measured(keccak: Keccak | None, each: Build | Job) -> dict[str, Any]:
    if isinstance(each, Job):
        return jobs.all_figures_of(each)
    return schemes.all_figures_of(keccak, each)


def record(budgets: Budgets, keccak: Keccak | None = None, only: str = "") -> None:
    """Saves after each build, so that an interrupted run keeps what it has measured."""
    known: dict[str, list[Build] | list[Job]] = {
        "figures": builds(),
        JOB_FIGURES: jobs.jobs(),
    }
    chosen: list[Build | Job] = []
    for text in only.lower().split("|"):
        found = [each for kind in known.values() for each in kind if text in each.name.lower()]
        if not found:
            raise HarnessError(f"no build's name contains '{text}'")
        chosen += [each for each in found if each not in chosen]
    budgets["compiler"] = compiler()
    task = partial(measured, keccak)
    for each, outcome in run_all(task, chosen, jobs=os.cpu_count() or 1, label="builds"):
        if isinstance(outcome, HarnessError):
            raise HarnessError(f"{each.name}: {outcome}")
        section = JOB_FIGURES if isinstance(each, Job) else "figures"
        new = keeping_second_ratio(outcome, budgets[section].get(each.name, {}))
        if isinstance(each, Build) and each.has_second_ratio and WITH_PQM4 not in new:
            print(f"{each.name} has no second ratio; --keccak-dir records it", file=sys.stderr)
        now = budgets[section] | {each.name: new}
        budgets[section] = {
            other.name: now[other.name] for other in known[section] if other.name in now
        }
        save(budgets)
