"""Measures builds for every row of backend/stack_depth.h, and prints the figure that each needs.

Run it as `make survey-wipe`. The exit status is 1 if any build has less than its margin.
"""

import argparse
import os
import re
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from tabulate import tabulate

from dilithium_lowmem.base.errors import HarnessError
from dilithium_lowmem.base.parallel import run_all
from dilithium_lowmem.firmware.toolchain import call, cross_tool
from dilithium_lowmem.stack import code
from dilithium_lowmem.stack.graph import CallGraph
from dilithium_lowmem.stack.probe import COMMON, Probe

MARGIN = 32  # docs/stack.md states it
ARM = "-mthumb -mcpu=cortex-"
CORES = {
    "m0": f"{ARM}m0plus",
    "m23": f"{ARM}m23",
    "m3": f"{ARM}m3",
    "m4": f"{ARM}m4 -mfloat-abi=hard -mfpu=fpv4-sp-d16",
    "m7": f"{ARM}m7 -mfloat-abi=hard -mfpu=fpv5-d16",
    "m33": f"{ARM}m33 -mfloat-abi=hard -mfpu=fpv5-sp-d16",
    "m55": f"{ARM}m55 -mfloat-abi=hard",
    "rv32": "-march=rv32imac -mabi=ilp32",
}
WORDS = {
    "asm": "-DDILITHIUM_ASSEMBLY",
    "small": "-DDILITHIUM_SMALL_CODE",
    "kronecker": "-DDILITHIUM_SMALL_PRODUCT=DILITHIUM_KRONECKER",
    "private": "-DDILITHIUM_PRIVATE_SIGNATURE_BUFFER",
    "makefile": "-std=gnu99 -ffunction-sections -fdata-sections",
    "fp": "-fno-omit-frame-pointer",
    "protector": "-fstack-protector-strong",
}
SUBJECTS = {
    "tiny": "ml-dsa-65-lowmem/tiny",
    "lowmem": "ml-dsa-44-lowmem/asm",
    "opt": "ml-dsa-44-lowmem/opt",
    "fast": "m4-asm-ntt/ml-dsa-65",
    "aes": "dilithium2aes-lowmem/asm",
}

# Subjects, compilers and cores, then sets of flags. Every combination on a line is built.
_PLAN = """
tiny,lowmem,opt,fast,aes gcc m4: -O3 makefile
lowmem,fast gcc m3,m0: -O3 makefile
library gcc m4,m0: -O0, -Og, -O1, -O2, -O3 asm, -Os, -Os asm, -O2 fp, -Os fp, -O2 -fPIC
library gcc,clang m4,m0,rv32: -O0 small, -Os small, -O2 small
library gcc m4,m0: -O2 protector, -Os -flto, -O3 kronecker
library gcc m0: -O1 kronecker, -Os kronecker
library gcc m3,m7,m33,m55,m23: -O2
library gcc m3,m55: -Os asm, -O3
library clang m4,m0: -O0, -O1, -O2 asm, -Os, -Oz, -Os protector
library clang m3,m55: -O2
library gcc rv32: -O0, -Og, -O1, -O2, -O2 asm, -O3, -Os, -Os fp, -Os protector
library clang rv32: -O0, -O2, -Oz
tiny,opt gcc m4,m0: -O1, -Os, -O3 -flto
tiny,opt clang m4,m0: -O2
tiny gcc m4: -Os small
aes gcc m4,m0: -O0, -O1, -O3, -Os
aes clang m4,m0: -O0, -O2, -Os
ds2 gcc m4: -O0, -O1, -O3 asm, -Os, -O2 protector, -Os small
ds2 clang m4: -O2, -Os asm
ds2 gcc,clang m0: -O2
ds2 gcc rv32: -Os
"""


@dataclass(frozen=True)
class Build:
    subject: str
    compiler: str
    core: str
    words: str

    def __str__(self) -> str:
        return f"{self.subject} {self.compiler} {self.core} {self.words}"

    @property
    def probe(self) -> Probe:
        if self.compiler == "clang":
            compiler = "clang", f"--target={'riscv32' if self.core == 'rv32' else 'arm-none-eabi'}"
        elif self.core == "rv32":
            compiler = code.gnu_tool(code.RISCV, "gcc"), "--specs=picolibc.specs"
        else:
            compiler = cross_tool("gcc"), "--specs=nano.specs"
        flags = " ".join([CORES[self.core], *(WORDS.get(x, x) for x in self.words.split())])
        return Probe(compiler, tuple(flags.split()), SUBJECTS.get(self.subject, self.subject))


class Result(NamedTuple):
    row: str  # the comment beside the figure in stack_depth.h
    figure: int
    chain: int
    margin: int
    spare: int  # beyond MARGIN
    stack: dict[str, int]  # of each entry point
    pointer_callers: frozenset[str]


def builds() -> list[Build]:
    found = []
    for line in _PLAN.strip().splitlines():
        head, flags = line.split(": ")
        subjects, compilers, cores = (field.split(",") for field in head.split())
        found += [
            Build(subject, compiler, core, words)
            for subject in subjects
            for compiler in compilers
            for core in cores
            for words in flags.split(", ")
        ]
    return found


def measure(build: Build) -> Result:
    probe = build.probe
    with tempfile.TemporaryDirectory() as scratch:
        graph = CallGraph(probe.link(Path(scratch)))
    main = next(x for x in probe.sources() if x.suffix == ".c" and x.parent != COMMON / "keccak")
    text = call([*probe.tools()[0], "-E", "-dD", "-CC", main])
    [(figure, row)] = re.findall(r"#define DEFAULT_STACK_WIPE_BYTES (\d+) */\* (.*?) \*/", text)
    worst = min(graph.wipes(), key=lambda wipe: wipe.margin)
    chains = {name: graph.chain(name) for name in graph.entry_points()}
    stack = {name: chain.depth for name, chain in chains.items()}
    pointer_callers = frozenset(name for x in chains.values() for name in x.pointer_callers)
    spare = worst.margin - MARGIN
    return Result(row, int(figure), worst.needs, worst.margin, spare, stack, pointer_callers)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pattern", nargs="?", default="", help="only builds whose name matches")
    parser.add_argument("-j", "--jobs", type=int, default=os.cpu_count())
    args = parser.parse_args()
    chosen = [build for build in builds() if re.search(args.pattern, str(build))]
    if not chosen:
        parser.error(f"no build matches '{args.pattern}'")

    failed = False
    worst: dict[str, tuple[Build, Result]] = {}
    for build, result in run_all(measure, chosen, jobs=args.jobs, label="stack"):
        if isinstance(result, HarnessError):
            print(f"{build}: {result}", flush=True)
            failed = True
            continue
        stack = max(result.stack.values())
        figures = f"chain {result.chain:4}  margin {result.margin:4}  stack {stack:5}"
        print(f"{build!s:38} {figures}", *sorted(result.pointer_callers), flush=True)
        failed |= result.spare < 0
        if result.row not in worst or result.spare < worst[result.row][1].spare:
            worst[result.row] = build, result

    rows = [
        (row, result.figure, result.figure - result.spare // 8 * 8, result.chain, str(build))
        for row, (build, result) in sorted(worst.items())
    ]
    print(tabulate(rows, ["Row", "Has", "Needs", "Chain", "In the build"]))
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
