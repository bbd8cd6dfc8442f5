"""Registers and addresses for the values of a schedule."""

from collections.abc import Sequence
from random import Random

from tools.keccak.schedule import REGISTERS, Program, load, store

ATTEMPTS, PATIENCE = 100_000, 2000
WORDS = [f"{x}{y}{h}" for y in range(5) for x in range(5) for h in range(2)]  # in address order
POINTER_ADDRESS = "[sp]"


def lifetimes(program: Program, leaving: dict[str, str]) -> tuple[dict[int, int], dict[str, int]]:
    """Return the last step to need each step's result, and each value that enters."""
    needed_until = dict.fromkeys(leaving, len(program))
    ends: dict[int, int] = {}
    for i, step in reversed(list(enumerate(program))):
        if step.result:
            ends[i] = needed_until.pop(step.result)
        for value in step.operands:
            needed_until.setdefault(value, i)
    return ends, needed_until


def allocate_registers(
    program: Program,
    entering: dict[str, str],
    leaving: dict[str, str],
    registers: Sequence[str] = REGISTERS,
) -> dict[int, str]:
    """Return the register of each step's result, given those of the values at both ends."""
    ends, needed_until = lifetimes(program, leaving)
    busy = dict.fromkeys(registers, 0) | {r: needed_until[v] for v, r in entering.items()}
    chosen, free = {}, {}
    for i, end in sorted(ends.items()):
        free[i] = [r for r in registers if busy[r] <= i]
        chosen[i] = free[i][0]
        busy[chosen[i]] = end

    # Two registers that are free at a step can trade roles from there on. Trade at random until
    # every value leaves in the right one: for the worse only now and then, to leave a dead end.
    wanted = {i: leaving[program[i].result or ""] for i in ends if ends[i] == len(program)}
    random, steps = Random(0), list(free)
    for attempt in range(1, ATTEMPTS):
        right = sum(chosen[i] == register for i, register in wanted.items())
        if right == len(wanted):
            return chosen
        start = random.choice(steps)
        one, other = random.choices(free[start], k=2)
        trade = {r: r for r in registers} | {one: other, other: one}
        trial = {i: trade[chosen[i]] if i >= start else chosen[i] for i in wanted}
        loss = right - sum(trial[i] == wanted[i] for i in wanted)
        if one != other and (loss <= 0 or attempt % PATIENCE == 0):
            for i in steps[steps.index(start) :]:
                chosen[i] = trade[chosen[i]]
                free[i] = [trade[r] for r in free[i]]
    raise ValueError("no register allocation closes the loop: search for another schedule")


def allocate_memory(round_: Program) -> tuple[dict[tuple[str, int], str], int]:
    """Return the address of each (value, round number mod 2), and the stack words used.

    Even rounds read the words from their homes in the state, and odd rounds put them back. In
    between, a word borrows the home of one that is away for long enough, or a stack slot.
    """
    length = len(round_)
    loaded = {s.result: i for i, s in enumerate(round_) if s.op == "load"}
    defined = {s.result: i for i, s in enumerate(round_) if s.op != "load"}
    stores = [(i, s.operands[0]) for i, s in enumerate(round_) if s.op == "store"]
    homes = {word: f"[r0, #{4 * i}]" for i, word in enumerate(WORDS)}
    addresses = {("p", parity): POINTER_ADDRESS for parity in (0, 1)}
    addresses |= {("A" + word, 1): home for word, home in homes.items()}

    spills: dict[tuple[str, int], set[int]] = {}
    for i, value in stores:
        if value[0] == "A":
            hosts = [
                word
                for word in homes
                if loaded.get("a" + word, -1) < i
                and loaded.get(value.lower(), -1) < defined["A" + word]
            ]
            if hosts:
                addresses[value, 0] = homes.pop(min(hosts, key=lambda word: defined["A" + word]))
                continue
        if value[0] == "c":
            after = [*round_[i + 1 :], store(value)]
            end = i + after.index(store(value))
            end = max(j for j in range(i, end + 1) if round_[j] == load(value))
        elif value.lower() in loaded:
            end = length + loaded[value.lower()]
        else:
            end = loaded[value]
        for parity in (0, 1):
            if (value, parity) not in addresses:
                times = {(t + parity * length) % (2 * length) for t in range(i, end)}
                spills.setdefault((value, parity), set()).update(times)

    random = Random(0)
    orders = (sorted(spills, key=lambda _: random.random()) for _ in range(200))
    slots = min((_first_fit(order, spills) for order in orders), key=lambda s: max(s.values()))
    addresses |= {spill: f"[sp, #{4 + 4 * slot}]" for spill, slot in slots.items()}
    for (value, parity), address in list(addresses.items()):
        if value[0] in "AD":
            addresses[value.lower(), 1 - parity] = address
    return addresses, 2 + max(slots.values())


def _first_fit(
    order: list[tuple[str, int]], times: dict[tuple[str, int], set[int]]
) -> dict[tuple[str, int], int]:
    taken: list[set[int]] = [set() for _ in order]
    slots = {}
    for spill in order:
        slots[spill] = next(i for i, busy in enumerate(taken) if busy.isdisjoint(times[spill]))
        taken[slots[spill]] |= times[spill]
    return slots
