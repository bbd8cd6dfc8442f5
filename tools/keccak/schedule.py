"""The order of a round's instructions, and the two variants that open and close a permutation.

round.txt, which search.c writes, has an instruction a line: the operation, its result, then its
operands; or `load` or `store` and some values. It names neither registers, addresses nor rotations.
In a name, x and y place a lane, and h picks its even (0) or odd (1) bits:

    axyh   the round's input             Axyh   its output, the next round's axyh
    dxh    theta's effect on column x    Dxh    the next round's dxh
    bxyh   after theta, rho and pi       cxh    the parity of the output, so far
    txyh   chi's temporary               rh     the round constant, fetched through pointer p
"""

from pathlib import Path
from typing import NamedTuple

REGISTERS = [f"r{n}" for n in range(1, 13)] + ["lr"]  # r0 points to the state


class Step(NamedTuple):
    op: str
    result: str | None
    operands: tuple[str, ...] = ()


Program = list[Step]


def load(value: str) -> Step:
    return Step("load", value)


def store(value: str) -> Step:
    return Step("store", None, (value,))


def read_round() -> Program:
    program: Program = []
    for line in Path(__file__).with_name("round.txt").read_text().splitlines():
        op, *values = line.split()
        if op == "load":
            # The pointer goes first, so that a fetch can end the run without waiting for it.
            program += map(load, sorted(values, key=lambda value: value != "p"))
        elif op == "store":
            program += map(store, values)
        elif op != "#":
            program.append(Step(op, values[0], tuple(values[1:])))
    last_fetch = max(i for i, step in enumerate(program) if step.op == "fetch")
    program.insert(last_fetch + 1, store("p"))
    return program


def liveness(program: Program, leaving: set[str]) -> tuple[set[str], int]:
    """Return the values needed in registers on entry, and the most registers ever in use."""
    live, peak = set(leaving), len(leaving)
    for step in reversed(program):
        live.discard(step.result or "")
        live.update(step.operands)
        peak = max(peak, len(live))
    return live, peak


def carried(program: Program) -> set[str]:
    """Return the values that one round hands to the next in registers, by their input names."""
    return liveness(program, set())[0]


def tighten(program: Program, entering: set[str], leaving: set[str]) -> Program:
    """Spend spare registers: drop loads of values that can stay, then join runs of loads.

    A store is put off until after each run if it can be, as search.c does within a round.
    """

    def fits(trial: Program) -> bool:
        needed, peak = liveness(trial, leaving)
        return needed <= entering and peak <= len(REGISTERS)

    def put_off_store(program: Program, run: int) -> tuple[Program, int]:
        """Return the program, and the end of the run that starts with step `run`."""
        for i in reversed(range(max(run - 12, 1), run)):
            step = program[i]
            trial = [*program[:i], *program[i + 1 : run + 1], step, *program[run + 1 :]]
            is_movable = step.op == "store" and program[i - 1].op != "load"
            overwritten = step.operands[:1] in [(s.result,) for s in program[i + 1 : run + 1]]
            if is_movable and not overwritten and fits(trial):
                return trial, run
        return program, run + 1

    for i in reversed(range(len(program))):
        if program[i].op == "load" and fits(trial := program[:i] + program[i + 1 :]):
            program = trial
    run_end = 0
    for i in range(len(program)):
        step = program[i]
        if step.op != "load":
            continue
        passed = program[run_end:i]
        trial = [*program[:run_end], step, *passed, *program[i + 1 :]]
        if not any(step.result in (s.result, *s.operands) for s in passed) and fits(trial):
            program, run_end = trial, run_end + 1
        else:
            program, run_end = put_off_store(program, i)
    return program


def opening(round_: Program) -> Program:
    """Return the part of a round that prepares the next, reading its "output" from the state."""
    program: Program = []
    for step in round_:
        if (step.result or step.operands[0])[0] in "cD":
            program += [load(value) for value in step.operands if value[0] == "A"]
            program.append(step)
    leaving = {value.upper() for value in carried(round_)}
    program += [load(value) for value in sorted(leaving) if value[0] == "A"]
    program = tighten(program, set(), leaving)
    return [
        step
        for step in program
        if step.op != "store" or step.operands[0][0] == "D" or load(step.operands[0]) in program
    ]


def closing(round_: Program) -> Program:
    """Return a round that prepares no other, and stores all of its output."""
    program: Program = []
    for step in round_:
        if step.op == "store" or step.result is None or step.result[0] in "cD":
            continue
        if step.result[0] != "A":
            program.append(step)
        elif step.op != "load":
            program += [step, store(step.result)]
    return tighten(program, carried(round_), set())
