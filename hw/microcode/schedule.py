"""Reorders straight-line code so that the two engines overlap, and marks where one must wait.

The estimates of cycles decide only how good the order is. The marks make it right for any timing.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from .isa import Instruction, Unit

OTHER = {Unit.STREAM: Unit.ARITHMETIC, Unit.ARITHMETIC: Unit.STREAM}


def depends(a: Instruction, b: Instruction) -> bool:
    """Whether the two must keep their order."""
    return not (
        a.writes.isdisjoint(b.writes)
        and a.writes.isdisjoint(b.reads)
        and a.reads.isdisjoint(b.writes)
    )


def clash(a: Instruction, b: Instruction) -> bool:
    """Whether the two must not run at the same time."""
    return depends(a, b) or not a.exclusive.isdisjoint(b.exclusive)


def reorder(block: Sequence[Instruction]) -> Iterator[Instruction]:
    """Takes whichever instruction can start first, and of several the earliest in the source."""
    needs = [[m for m in range(n) if depends(block[m], block[n])] for n in range(len(block))]
    ends: dict[int, int] = {}
    free: dict[object, int] = {}
    now = 0

    def start(n: int) -> int:
        resources = (free.get(resource, 0) for resource in (block[n].unit, *block[n].exclusive))
        return max(now, *resources, *(ends[m] for m in needs[n]))

    while len(ends) < len(block):
        ready = (n for n in range(len(block)) if n not in ends and ends.keys() >= set(needs[n]))
        chosen = min(ready, key=start)
        now = start(chosen)
        ends[chosen] = now + block[chosen].cycles
        free.update(dict.fromkeys((block[chosen].unit, *block[chosen].exclusive), ends[chosen]))
        yield block[chosen]


def schedule(code: Iterator[Instruction | str]) -> Iterator[Instruction | str]:
    """Nothing moves past a label or a control instruction.

    An engine has one instruction at a time, so a new one can clash only with the last that the
    other engine was given. A jump leaves both idle, so what holds on falling through to a label is
    enough.
    """
    block: list[Instruction] = []
    running: dict[Unit, Instruction] = {}
    for item in code:
        if isinstance(item, Instruction) and item.unit != Unit.CONTROL:
            block.append(item)
            continue
        for instruction in reorder(block):
            other = running.get(OTHER[instruction.unit])
            wait = other is not None and clash(other, instruction)
            if wait:
                running.clear()
            running[instruction.unit] = instruction
            yield replace(instruction, wait=wait)
        block.clear()
        if isinstance(item, Instruction):
            running.clear()
        yield item
    if block:
        raise ValueError("the program runs off its end")
