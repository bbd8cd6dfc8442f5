"""Compiles proofs/exhaustive.c for this machine, and runs a function on every input."""

import platform
import subprocess

from .builds import BUILDS, NARROW
from .catalogue import PROOFS, Method
from .frama_c import Build

# Some 2^39 products are tried, which needs the machine's vector instructions. On x86 a compiler
# uses the widest of them only if it is asked to.
WIDEST = ("-mprefer-vector-width=512",) if platform.machine() == "x86_64" else ()
COMPILER = ("cc", "-std=c99", "-O3", "-march=native", *WIDEST)


def run(function: str, build: Build) -> list[str]:
    """Returns what went wrong."""
    program = str(build.file(f"-{function}"))
    flags = [flag for flag in BUILDS[build.name] if flag == NARROW]
    copy = build.work / Method.EVA.name
    sources = f"-I{copy}", f"-I{copy / 'keccak'}", str(PROOFS / "exhaustive.c")
    for command in [*COMPILER, *flags, *sources, "-o", program], [program, function]:
        done = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
        if done.returncode:
            return done.stdout.splitlines() or [f"{command[0]} ended with {done.returncode}"]
    return []
