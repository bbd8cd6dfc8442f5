"""The text of KeccakF1600_StatePermute: an opening, round 0, a loop over two rounds, round 23."""

from pathlib import Path

from tools.keccak.allocate import POINTER_ADDRESS, WORDS, allocate_memory, allocate_registers
from tools.keccak.constants import round_constants
from tools.keccak.narrow import Instruction, is_near, listing, prefer_low_registers
from tools.keccak.rotations import NO_DEBTS, Alignment, align, closing_seed, handed_on, repayments
from tools.keccak.schedule import REGISTERS, Program, carried, closing, opening, read_round

OUTPUT = Path(__file__).parents[2] / "common/keccak/keccakf1600_permute_armv7m.S"

TEMPLATE = """\
/* Written by `python -m tools.keccak`; do not edit. tools/keccak/schedule.py explains the names.
 *
 * void KeccakF1600_StatePermute(uint64_t *state)
 *
 * Plain ARMv7-M. Lane (x, y) is two words at 8 (x + 5 y): its even bits, then its odd bits.
 * The stack frame is {frame} bytes: nine registers, the spills, and at [sp] a pointer to the round
 * constant fetched last. Short instructions come in pairs, so the loop stays word-aligned. */
#include "keccakf1600.h"

#ifdef KECCAKF1600_ARMV7M
#include "keccakf1600_function.inc"

/* Interleaved, in the order of fetching. They stand apart, so that the code can be execute-only. */
    .section .rodata.keccak_round_constants, "a", %progbits
    .balign 4
.Lround_constants:
{constants}

keccak_function KeccakF1600_StatePermute, KECCAKF1600_SECTION
    push.w {{r4-r11, lr}}
    keccak_pushed 0, lr, r11, r10, r9, r8, r7, r6, r5, r4
    sub sp, #{locals}
    .cfi_adjust_cfa_offset {locals}
    movw r1, #:lower16:(.Lround_constants - 12 - (.Lfrom_here + 4))
    movt r1, #:upper16:(.Lround_constants - 12 - (.Lfrom_here + 4))
.Lfrom_here:
    add r1, pc
    str.w r1, {pointer}

/* Theta's effect for round 0. */
{opening}

/* Round 0, whose input owes no rotations. */
{first}

/* Rounds 1, 3 .. 21. */
.Ltwo_rounds:
{odd}

/* Rounds 2, 4 .. 22. */
{even}
    bne.w .Ltwo_rounds

/* Round 23, whose output owes no rotations. */
{last}

/* Leave nothing of the state in the spill slots or the caller-saved registers. */
    movs r1, #0
    movs r2, #0
    movs r3, #0
    mov r12, r1
    mov lr, r1
{wipe}
    add sp, #{locals}
    .cfi_adjust_cfa_offset -{locals}
    pop {{r4-r11, pc}}
    keccak_end KeccakF1600_StatePermute
#endif

#if defined(__linux__) && defined(__ELF__)
    .section .note.GNU-stack, "", %progbits
#endif
"""


def render(
    program: Program,
    entering: dict[str, str],
    leaving: dict[str, str],
    results: dict[int, str],
    alignments: dict[int, Alignment],
    addresses: dict[tuple[str, int], str],
    parity: int,
    last_constant: int | None = None,
) -> str:
    """Return a round's assembly. With last_constant, it sets Z if that is its odd constant."""
    near = {value for (value, n), at in addresses.items() if n == parity and is_near(at)}
    results = prefer_low_registers(program, results, entering, leaving, near)
    registers, code = dict(entering), []

    def emit(op: str, *operands: str, note: str | None = None) -> None:
        code.append(Instruction(op, operands, note))

    offset = 0 if parity else 8  # the pointer moves once in two rounds, at the end of the even one
    for i, (op, result, operands) in enumerate(program):
        if result is None:
            if operands[0] != "p" or parity == 0:
                emit("str", registers[operands[0]], addresses[operands[0], parity])
            continue
        target = results[i]
        if op == "load":
            emit("ldr", target, addresses[result, parity], note=result)
        elif op == "fetch":
            offset += 4
            write_back = "!" if offset == 16 else ""
            emit("ldr", target, f"[{registers['p']}, #{offset}]{write_back}", note="iota")
        else:
            first, second, rotation, repaid = alignments[i]
            if last_constant is not None and "r1" in operands:
                emit("cmp", registers["r1"], f"#{last_constant:#x}", note="only in round 22")
            shift = [f"ror #{rotation}"] if rotation else []
            emit(op, target, registers[first], registers[second], *shift, note=result)
            if repaid:
                emit("ror", target, target, f"#{repaid}")
        registers[result] = target
    return listing(code)


def generate() -> str:
    round_ = read_round()
    head, tail = opening(round_), closing(round_)
    addresses, stack_words = allocate_memory(round_)
    entering = dict(zip(sorted(carried(round_)), REGISTERS, strict=False))
    leaving = {value.upper(): register for value, register in entering.items()}
    results = allocate_registers(round_, entering, leaving)
    head_results = allocate_registers(head, {}, leaving)
    tail_results = allocate_registers(tail, entering, {})

    seed = closing_seed(round_)
    first, after_even = align(round_, NO_DEBTS, seed)
    odd, after_odd = align(round_, handed_on(after_even), None)
    even, _ = align(round_, handed_on(after_odd), seed)
    last, _ = align(tail, handed_on(after_even), None, repayments(tail, handed_on(after_even)))
    start, _ = align(head, {"A" + word: 0 for word in WORDS}, None)

    constants = round_constants()
    halves = [int(step.result[1]) for step in round_ if step.op == "fetch" and step.result]
    return TEMPLATE.format(
        frame=4 * (9 + stack_words),
        locals=4 * stack_words,
        pointer=POINTER_ADDRESS,
        constants="\n".join(
            "    .word " + ", ".join(f"{constant[h]:#010x}" for h in halves)
            for constant in constants
        ),
        opening=render(head, {}, leaving, head_results, start, addresses, 1),
        first=render(round_, entering, leaving, results, first, addresses, 0),
        odd=render(round_, entering, leaving, results, odd, addresses, 1),
        even=render(round_, entering, leaving, results, even, addresses, 0, constants[22][1]),
        last=render(tail, entering, {}, tail_results, last, addresses, 1),
        wipe="\n".join(f"    str r1, [sp, #{4 * i}]" for i in range(1, stack_words)),
    )
