"""Short encodings. With flash wait states the permutation runs at the speed of its fetches.

A load or store has a 16-bit form if its register is low and its address is near. Those forms are
used in pairs, so that every 32-bit load, and the loop, stay word-aligned.
"""

import re
from itertools import groupby
from random import Random
from typing import NamedTuple

from tools.keccak.allocate import lifetimes
from tools.keccak.schedule import REGISTERS, Program

LOW_REGISTERS = REGISTERS[:7]
TRADES = 2000


class Instruction(NamedTuple):
    op: str
    operands: tuple[str, ...]
    note: str | None = None

    @property
    def has_short_form(self) -> bool:
        register, address = self.operands[:2]
        return self.op in ("ldr", "str") and register in LOW_REGISTERS and is_near(address)


def is_near(address: str) -> bool:
    in_state = re.fullmatch(r"\[r0, #(\d+)\]", address)
    return int(in_state[1]) <= 124 if in_state else address.startswith("[sp")


def prefer_low_registers(
    program: Program,
    results: dict[int, str],
    entering: dict[str, str],
    leaving: dict[str, str],
    near: set[str],
) -> dict[int, str]:
    """Return `results` again, with more of the `near` values loaded and stored in low registers.

    Two registers can trade roles between any two moments at which both are free.
    """
    ends, first_ends = lifetimes(program, leaving)
    accesses, defined = dict.fromkeys(ends, 0), {}
    for i, (op, result, operands) in enumerate(program):
        if result:
            defined[result] = i
            accesses[i] += op == "load" and result in near
        elif operands[0] in near and operands[0] in defined:
            accesses[defined[operands[0]]] += 1

    chosen, random = dict(sorted(results.items())), Random(0)
    for _ in range(TRADES):
        one, other = random.sample(REGISTERS, 2)
        busy_until = max([0, *(first_ends[v] for v, r in entering.items() if r in (one, other))])
        stretches: list[list[int]] = [[]]  # the first overlaps the values that enter
        for i in [i for i, register in chosen.items() if register in (one, other)]:
            if i >= busy_until:
                stretches.append([])
            stretches[-1].append(i)
            busy_until = max(busy_until, ends[i])
        trade = {one: other, other: one}
        for stretch in stretches[1:]:
            gain = sum(
                accesses[i] * ((trade[chosen[i]] in LOW_REGISTERS) - (chosen[i] in LOW_REGISTERS))
                for i in stretch
            )
            leaves = any(ends[i] == len(program) for i in stretch)
            if not leaves and gain + random.random() > 0.5:
                chosen |= {i: trade[chosen[i]] for i in stretch}
    return chosen


def _short_loads_first(code: list[Instruction]) -> list[Instruction]:
    """Reorder each run of loads. The pointer keeps its place, and so does the fetch through it."""

    def is_free(instruction: Instruction) -> bool:
        return instruction.op == "ldr" and instruction.note not in ("p", "iota")

    ordered = []
    for free, run in groupby(code, is_free):
        ordered += sorted(run, key=lambda each: free and not each.has_short_form)
    return ordered


def _short_pairs(code: list[Instruction]) -> set[int]:
    """Return the instructions to shorten. Between the two of a pair, the code lies at 2 mod 4.

    That stalls after a load and is not known to be free for one, so no 32-bit instruction there is
    a load or follows one.
    """
    short: set[int] = set()
    waiting = None
    for i, instruction in enumerate(code):
        if not instruction.has_short_form:
            if "ldr" in (instruction.op, code[i - 1].op):
                waiting = None
        elif waiting is None:
            waiting = i
        else:
            short |= {waiting, i}
            waiting = None
    return short


def listing(code: list[Instruction]) -> str:
    code = _short_loads_first(code)
    short, lines = _short_pairs(code), []
    for i, (op, operands, note) in enumerate(code):
        text = f"    {op}.{'n' if i in short else 'w'} {', '.join(operands)}"
        lines.append(f"{text:<35} @ {note}" if note else text)
    return "\n".join(lines)
