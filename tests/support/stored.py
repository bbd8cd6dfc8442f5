"""Stored results of two implementations, for the tests of what reads them."""

from dataclasses import replace

from dilithium_lowmem.firmware import parse
from dilithium_lowmem.results import store

CONDITIONS = store.Conditions(
    "stm32f4discovery", "sim", "modelled", 24_000_000, "gcc 12", "-O3", "abc", "default"
)
ASM, OPT = "ml-dsa-44-lowmem/asm", "ml-dsa-44-lowmem/opt"
SPEED = dict(zip(parse.CYCLES, (1_300_000, 5_000_000, 1_386_000), strict=True))
STACK = dict(zip(parse.STACK, (2400, 4800, 2524), strict=True))


def save(directory, executions=16, **changes):
    saving = store.Store(directory, replace(CONDITIONS, **changes))
    for name in (ASM, OPT):
        saving.save("speed", name, [SPEED] * executions)
        saving.save("stack", name, [STACK])
    return directory
