"""How the cores differ: which instructions each has, and what they cost.

The Cortex-M3's and M0+'s figures are those of the instruction set summaries in Arm's technical
reference manuals (100165_0201_02 and DDI 0484C). docs/simulator.md says how near to silicon each
core's rules come.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

from .decode import PC, Flag, Instruction, decode_cortex_m4, disassemble
from .errors import Violation


@dataclass(frozen=True)
class Core:
    decode: Callable[[bytes], Instruction]  # raises Violation for what the core lacks
    refill: int  # cycles that a taken branch adds,
    split_fetch: int  # and more if its target is a 32-bit instruction at 2 mod 4
    stalls_on_split_runs: bool = True  # see SPLIT_RUN in meter.c


_DSP_OR_FPU = re.compile(
    r"([su]h?|u?q)((add|sub)(8|16)|asx|sax)|qd?(add|sub)|sel|usada?8|[su]sat16|pkh(bt|tb)"
    r"|[su]xt(a[bh]|a?b16)|sm(ul|la|lal)[bt][bt]|sm(ul|la)w[bt]|sm(u[as]|l[as]l?)dx?"
    r"|smm(ul|la|ls)r?|umaal|v\w+"
)
# Long multiplies and divisions end early on some operands. Arm gives only their ranges, so each is
# priced at the top of its range.
_M3_CYCLES = {
    "mla": 2,
    "mls": 2,
    "smull": 5,
    "umull": 5,
    "smlal": 7,
    "umlal": 7,
    "sdiv": 12,
    "udiv": 12,
}
# All of ARMv6-M's 32-bit instructions. bl's third cycle is the refill.
_M0PLUS_WIDE_CYCLES = {"bl": 2, "dmb": 3, "dsb": 3, "isb": 3, "mrs": 3, "msr": 3}


def _lacking(core: str, name: str, operands: str) -> Violation:
    return Violation(f"`{f'{name} {operands}'.strip()}` is not an instruction of the {core}")


@cache
def _decode_stm32f407(encoding: bytes) -> Instruction:
    """On this chip a store with an immediate offset hides in the second cycle of a load."""
    it = Instruction.from_buffer_copy(decode_cortex_m4(encoding))
    if it.flags & Flag.BUFFERED_STORE:
        it.flags |= Flag.OVERLAPS
    return it


@cache
def _decode_cortex_m3(encoding: bytes) -> Instruction:
    name, operands = disassemble(encoding)
    if _DSP_OR_FPU.fullmatch(name):
        raise _lacking("Cortex-M3, which has no DSP extension or FPU", name, operands)
    it = Instruction.from_buffer_copy(decode_cortex_m4(encoding))
    it.cycles = _M3_CYCLES.get(name, it.cycles)
    return it


@cache
def _decode_cortex_m0plus(encoding: bytes) -> Instruction:
    name, operands = disassemble(encoding)
    is_wide = len(encoding) == 4
    if name in ("it", "cbz", "cbnz") or (is_wide and name not in _M0PLUS_WIDE_CYCLES):
        raise _lacking("Cortex-M0+ in this encoding", name, operands)
    it = Instruction.from_buffer_copy(decode_cortex_m4(encoding))
    if is_wide:
        it.cycles = _M0PLUS_WIDE_CYCLES[name]
    elif name.startswith(("ldr", "str")):
        it.cycles = 2
    elif name == "pop":
        it.cycles += it.loaded >> PC & 1
    # Its two-stage pipeline neither overlaps accesses nor waits for an address.
    it.flags = it.flags & ~(Flag.LOAD | Flag.OVERLAPS | Flag.BUFFERED_STORE) | Flag.ALIGNED
    it.computed = 0
    return it


CORTEX_M4 = Core(decode_cortex_m4, refill=2, split_fetch=1)
STM32F407_CORTEX_M4 = Core(_decode_stm32f407, refill=2, split_fetch=1)
CORTEX_M3 = Core(_decode_cortex_m3, refill=2, split_fetch=1)
CORTEX_M0PLUS = Core(_decode_cortex_m0plus, refill=1, split_fetch=0, stalls_on_split_runs=False)
