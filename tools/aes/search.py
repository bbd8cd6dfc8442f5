"""Anneals the order of gates.txt for the fewest cycles, and rewrites it: SEED STEPS."""

import math
import sys
import textwrap
from random import Random

from dilithium_lowmem.base import files
from tools.aes.circuit import LISTING, cycles, read_gates, with_spills
from tools.keccak.schedule import Program


def moved(gates: Program, random: Random) -> Program:
    """One gate goes anywhere between its operands and its first use."""
    rest = list(gates)
    gate = rest.pop(random.randrange(len(rest)))
    first = max((i + 1 for i, each in enumerate(rest) if each.result in gate.operands), default=0)
    uses = (i for i, each in enumerate(rest) if gate.result in each.operands)
    rest.insert(random.randint(first, next(uses, len(rest))), gate)
    return rest


def anneal(gates: Program, random: Random, steps: int) -> Program:
    cost = cycles(with_spills(gates))
    best = cost, gates
    for step in range(steps):
        trial = moved(gates, random)
        trial_cost = cycles(with_spills(trial))
        temperature = 0.5 - 0.35 * step / steps
        if trial_cost <= cost or random.random() < math.exp((cost - trial_cost) / temperature):
            gates, cost = trial, trial_cost
            best = min(best, (cost, gates), key=lambda each: each[0])
    return best[1]


if __name__ == "__main__":
    found = anneal(read_gates(), Random(int(sys.argv[1])), int(sys.argv[2]))
    words = [f"{gate.result}={gate.op.join(gate.operands)}" for gate in found]
    files.write(LISTING, (textwrap.fill(" ".join(words), 100) + "\n").encode())
    print(cycles(with_spills(found)), "cycles; now run `python -m tools.aes`")
