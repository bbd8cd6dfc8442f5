"""The S-box of FIPS 197 in 115 gates, without the constant 0x63 that it adds last.

The circuit, with its names, is Boyar and Peralta's ("A new combinational logic minimization
technique with applications to cryptology", 2010). gates.txt lists it, with + for XOR and * for AND,
in the order that search.py found. x0 and s0 are the most significant bits.
"""

import re
from bisect import bisect_right
from itertools import pairwise
from pathlib import Path

from tools.keccak.schedule import Program, Step, load, store

LISTING = Path(__file__).with_name("gates.txt")
INPUTS = [f"x{7 - bit}" for bit in range(8)]
OUTPUTS = [f"s{7 - bit}" for bit in range(8)]
REGISTERS = [*(f"r{n}" for n in range(13)), "lr"]


def read_gates() -> Program:
    found = re.findall(r"(\w+)=(\w+)([+*])(\w+)", LISTING.read_text())
    return [Step(op, result, (left, right)) for result, left, op, right in found]


def with_spills(gates: Program) -> Program:
    """Adds loads and stores. When registers run out, the value that is needed last leaves."""
    uses: dict[str, list[int]] = {}
    for at, gate in enumerate([*gates, Step("end", None, tuple(OUTPUTS))]):
        for value in gate.operands:
            uses.setdefault(value, []).append(at)
    held, stored, program = list(INPUTS), set(), []

    def bring(value: str, at: int) -> None:
        if len(held) == len(REGISTERS):
            leaving = max(held, key=lambda each: uses[each][bisect_right(uses[each], at)])
            held.remove(leaving)
            if leaving not in stored:
                stored.add(leaving)
                program.append(store(leaving))
        held.append(value)

    def fetch(values: tuple[str, ...], at: int) -> None:
        missing = [value for value in values if value not in held]
        for value in missing:
            bring(value, at - 1)
        program.extend(map(load, missing))

    for at, gate in enumerate(gates):
        fetch(gate.operands, at)
        held[:] = [value for value in held if uses[value][-1] > at]
        bring(gate.result or "", at)
        program.append(gate)
    fetch(tuple(OUTPUTS), len(gates))
    return program


def cycles(program: Program) -> int:
    """On a Cortex-M4, where the first load of a run takes a second cycle."""
    loads = [step.op == "load" for step in program]
    return len(program) + sum(now and not before for before, now in pairwise([False, *loads]))
