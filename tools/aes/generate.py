"""The generated files of the library's AES."""

from pathlib import Path

from tools.aes.circuit import INPUTS, OUTPUTS, REGISTERS, read_gates, with_spills
from tools.keccak.allocate import allocate_registers

LIBRARY = Path(__file__).resolve().parents[2] / "common" / "dilithium"
NOTICE = "Written by tools/aes: change that, and run `python -m tools.aes`."


def sbox(x: int) -> int:
    """By the circuit, one bit wide."""
    bits = {name: x >> i & 1 for i, name in enumerate(INPUTS)}
    for op, result, (left, right) in read_gates():
        bits[result or ""] = bits[left] ^ bits[right] if op == "+" else bits[left] & bits[right]
    return sum(bits[name] << i for i, name in enumerate(OUTPUTS)) ^ 0x63


def round_table() -> str:
    def entry(s: int) -> str:
        double = s << 1 ^ 0x11B * (s >> 7)
        return f"0x{double ^ s:02X}{s:02X}{s:02X}{double:02X},"

    entries = [entry(sbox(x)) for x in range(256)]
    rows = "\n".join("    " + " ".join(entries[at : at + 8]) for at in range(0, 256, 8))
    return f"""\
/* SubBytes and MixColumns of a byte in row 0: the column 2 s, s, s, 3 s.
 * {NOTICE} */
#ifndef DILITHIUM_AES_ROUND_TABLE_H
#define DILITHIUM_AES_ROUND_TABLE_H

#include <stdint.h>

static const uint32_t aes_round_table[256] = {{
{rows}
}};

#endif
"""


def sbox_in_c() -> str:
    lines = [f"uint32_t {name} = x[{i}];" for i, name in enumerate(INPUTS)]
    for op, result, (left, right) in read_gates():
        lines.append(f"uint32_t {result} = {left} {'^' if op == '+' else '&'} {right};")
    lines += [f"x[{i}] = {name};" for i, name in enumerate(OUTPUTS)]
    body = "\n".join(f"    {line}" for line in lines)
    return f"""\
/* SubBytes on eight slices, by Boyar and Peralta's circuit, without its constant 0x63.
 * {NOTICE} */
#ifndef DILITHIUM_AES_SBOX_H
#define DILITHIUM_AES_SBOX_H

#include "../../base/compiler.h"

NEVER_INLINE void aes_sub_bytes(uint32_t x[8])
{{
{body}
}}

#endif
"""


def sbox_in_assembly() -> str:
    program = with_spills(read_gates())
    where, leaving = (dict(zip(names, REGISTERS, strict=False)) for names in (INPUTS, OUTPUTS))
    chosen = allocate_registers(program, where, leaving, REGISTERS)
    last_load = {step.result: at for at, step in enumerate(program) if step.op == "load"}
    slots: list[str] = []  # the value that each word of the frame holds, or last held
    lines = []
    for at, (op, result, operands) in enumerate(program):
        sources = [where[value] for value in operands]
        if op == "store":
            slot = next((i for i, each in enumerate(slots) if last_load[each] < at), len(slots))
            slots[slot : slot + 1] = operands
            lines.append(f"str.w   {sources[0]}, [sp, #{4 * slot}]")
        elif op == "load":
            lines.append(f"ldr.w   {chosen[at]}, [sp, #{4 * slots.index(result or '')}]")
        else:
            lines.append(f"{'eor' if op == '+' else 'and'}.w   {chosen[at]}, {', '.join(sources)}")
        if result:
            where[result] = chosen[at]
    body = "\n".join(f"    {line}" for line in lines)
    return f"""\
/* aes_sub_bytes on r0 to r7. It keeps no other register, and only aes_sliced.inc calls it.
 * {NOTICE} */
#include "macros.inc"

function DILITHIUM_SYMBOL(thumb2_aes_sub_bytes)
    push    {{lr}}
    frame_holds 1, lr
    sub     sp, #{4 * len(slots)}
    .cfi_adjust_cfa_offset {4 * len(slots)}
{body}
    add     sp, #{4 * len(slots)}
    .cfi_adjust_cfa_offset -{4 * len(slots)}
    pop     {{pc}}
end_function DILITHIUM_SYMBOL(thumb2_aes_sub_bytes)
"""


def files() -> dict[Path, str]:
    return {
        LIBRARY / "extras/aes/round_table.h": round_table(),
        LIBRARY / "extras/aes/sbox.h": sbox_in_c(),
        LIBRARY / "backend/arm/aes_sbox.inc": sbox_in_assembly(),
    }
