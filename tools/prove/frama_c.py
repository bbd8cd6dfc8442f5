"""Runs Frama-C, and decides from what it prints whether a proof holds."""

import os
import re
import shlex
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from .builds import BUILDS, IDENTIFIER, Program
from .catalogue import PROOFS, Method, Proof

# 32-bit and little-endian, with GNU C as every supported compiler has it. Without __i386__ no back
# end speaks, which leaves the portable C.
MACHINE = ("-machdep", "gcc_x86_32")
PREPROCESSOR = ("-U__i386__", "-U__x86_64__")

# Loading the others would take a quarter of a short proof.
PLUGINS = ("-no-autoload-plugins", "-load-module", "eva,from,inout,scope")

# These set the precision and the output. Eva's default alarms are all left on.
EVA = (
    "-eva",
    "-eva-no-print",
    "-eva-show-progress",
    "-eva-msg-key=-initial-state,-summary",
    "-eva-show-slevel=1000000",
    "-eva-no-remove-redundant-alarms",
    "-eva-plevel=4096",
    "-eva-min-loop-unroll=4096",
    "-eva-split-limit=1024",
    "-eva-alloc-builtin=fresh",
    "-eva-no-alloc-returns-null",
)
# Octagons relate two variables. They are slow, so only the functions that need them have them.
WITH_OCTAGONS = ("dilithium_keccak_xor_bytes", "dilithium_keccak_extract_bytes")
EVA_ON_A_CONTRACT = (
    "-eva-no-join-results",
    "-eva-domains=symbolic-locations",
    "-eva-domains-function=" + ",".join(f"octagon:{each}" for each in WITH_OCTAGONS),
    *("-calldeps", "-from-verify-assigns", "-from-verbose=0"),  # These check the `assigns`.
)
EVA_ON_A_CALL = (
    "-eva-no-results",
    "-eva-no-memexec",
    "-eva-slevel=2000",
    "-eva-split-return=full",
    "-eva-widening-delay=1",
    "-eva-widening-period=1",
)
WP = (
    "-inline-calls=smaller",
    "-wp",
    "-wp-prover=cvc4",
    "-wp-par=1",
    "-wp-timeout=120",
    "-wp-cache=none",
    "-wp-no-init-const",
    "-wp-model=+cast",  # Frama-C casts two pointers to char * in order to compare them.
)
WP_ON_SAFETY = ("-wp-rte", "-wp-split")

MESSAGE = re.compile(r"^\[.*(?:\n .*)*", re.M)
PROGRESS = re.compile(r"\[eva\] (computing for|Recording|Done for|\S+\s+Reusing old results)")


class Run(NamedTuple):
    findings: list[str]  # The proof holds if there is none.
    entered: set[str]  # the functions that it has followed, or has taken by their contracts


@dataclass(frozen=True)
class Build:
    """One build in a directory, which has a copy of the library for Eva and one for WP."""

    name: str
    work: Path

    def file(self, suffix: str) -> Path:
        return self.work / (self.name.replace(" ", "-") + suffix)

    def parse(self, proofs: Sequence[Proof]) -> Program:
        """Parses the library once for all the proofs."""
        entries = (
            f"void {_entry(proof)}(void) "
            f"{{ list_the_sets(); {proof.statement}; Frama_C_show_each_end(); }}\n"
            for proof in proofs
            if proof.statement
        )
        self.file(".c").write_text('#include "proofs.c"\n' + "".join(entries), encoding="utf-8")
        outputs = *PLUGINS, "-save", self.file(".sav"), "-print", "-ocode", self.file(".txt")
        if findings := _complaints(*self._run("parsing", *self._source(Method.EVA), *outputs)):
            raise ParseError("\n".join(findings))
        return Program.parse(self.file(".txt").read_text(encoding="utf-8"))

    def run_eva(self, proof: Proof) -> Run:
        status, output = self._run(
            proof.name,
            *(*PLUGINS, "-load", self.file(".sav"), "-no-print", f"-main={_entry(proof)}"),
            f"-eva-use-spec={','.join(sorted(proof.trusted()))}",
            *EVA,
            *(EVA_ON_A_CONTRACT if proof.function else EVA_ON_A_CALL),
        )
        findings = [x for x in _complaints(status, output) if not _is_expected(x, proof)]
        marks = ("end",) if proof.function else ("end", "success", "failure")
        findings += [f"the {x} is never reached" for x in marks if f"show_each_{x}" not in output]
        entered = {_entry(proof), *re.findall(r"computing for function\s+(\w+)", output)}
        if proof.function and proof.function not in entered:
            findings.append(f"{proof.function} is never called")
        return Run(findings, entered)

    def run_wp(self, proof: Proof, program: Program) -> Run:
        """Every goal must be proved: those of safety too, unless Eva proves that."""
        function = proof.function
        safety = () if proof.statement else (*WP_ON_SAFETY, f"-rte-initialized={function}")
        arguments = *self._source(Method.WP), f"-wp-fct={function}", *WP, *safety
        _, output = self._run(f"{proof.name}, WP", *arguments)
        entered = program.heads.keys() & IDENTIFIER.findall(program.definitions[function])
        goals = re.search(r"Proved goals: +(\d+) / (\d+)", output)
        if goals and goals[1] == goals[2] != "0":
            return Run([], entered)
        unproved = re.findall(r"Goal \S+ : (?:Timeout|Unknown|Failed|Stepout)", output)
        return Run(unproved or _complaints(1, output), entered)

    def _source(self, method: Method) -> tuple[str | Path, ...]:
        copy = self.work / method.name
        includes = (f"-I{shlex.quote(str(each))}" for each in (PROOFS, copy, copy / "keccak"))
        flags = " ".join([*PREPROCESSOR, *BUILDS[self.name], f"-DFOR_{method.name}", *includes])
        return *MACHINE, f"-cpp-extra-args={flags}", self.file(".c")

    def _run(self, name: str, *arguments: str | Path) -> tuple[int, str]:
        """Returns the status and the output. The log leaves out the lines that follow each call."""
        done = subprocess.run(
            ["frama-c", *arguments],
            env=_environment(self.work),
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
        )
        kept = (each for each in MESSAGE.findall(done.stdout) if not PROGRESS.match(each))
        self.file(f", {name}.log").write_text("\n".join(kept), encoding="utf-8")
        return done.returncode, done.stdout


class ParseError(Exception):
    pass


def find_provers(work: Path) -> None:
    subprocess.run(["why3", "config", "detect"], env=_environment(work), capture_output=True)


def _environment(work: Path) -> dict[str, str]:
    """A larger heap for OCaml's collector saves a fifth of Frama-C's time."""
    return {**os.environ, "WHY3CONFIG": str(work / "why3.conf"), "OCAMLRUNPARAM": "s=4M,o=300"}


def _entry(proof: Proof) -> str:
    return "entry_" + re.sub(r"\W", "_", proof.name)


def _complaints(status: int, output: str) -> list[str]:
    messages = (" ".join(each.split()) for each in MESSAGE.findall(output))
    found = [each for each in messages if re.search(r"Warning|Error|Failure|:alarm\]", each)]
    return found + ([f"frama-c ended with status {status}"] if status else [])


def _is_expected(message: str, proof: Proof) -> bool:
    """These messages are no findings.

    A contract without \\from lets a function write any number, which is what is meant. The function
    under proof is called on unknown memory, so that its own `requires` is assumed. And an
    `ensures` is left to the other method, if the contract has one.
    """
    left = {Method.WP: "|postcondition", Method.EXHAUSTION: "|postcondition 'tested'"}
    clauses = "precondition" + left.get(proof.method, "")
    own = rf"function {proof.function}(, behavior \w+)?: ({clauses}) .*got status unknown"
    return bool(re.search(rf"no \\from part|no 'assigns \\result \\from|{own}", message))
