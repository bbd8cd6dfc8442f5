"""The text of KeccakF1600_StatePermute for RV32: four rounds, in a loop.

Lanes are bit-interleaved, so a word (x, y, h) has the even (h = 0) or odd bits of a lane. Three
ideas bring a round down to one load and one store for each word:

- A half row at a time. Five words are loaded, go through theta, rho, pi and chi in registers, and
  are stored. Their results also go into the next round's parities, which never leave the registers.
- In place. A result takes the place of that input of its half row which came from its own column.
  After four rounds every word is back where it began.
- Six lanes are kept complemented. Chi can then mostly use AND and OR, where it would need AND NOT,
  which is two instructions without Zbb.
"""

from pathlib import Path
from textwrap import indent

from tools.keccak.constants import round_constants
from tools.keccak.rotations import RHO

OUTPUT = Path(__file__).parents[2] / "common/keccak/keccakf1600_permute_rv32.S"

Word = tuple[int, int, int]  # x, y, h
Places = dict[Word, int]  # each word's offset in the state

HALF_COLUMNS = [(x, h) for h in range(2) for x in range(5)]
HOME: Places = {(x, y, h): 8 * (x + 5 * y) + 4 * h for x, h in HALF_COLUMNS for y in range(5)}
COMPLEMENTED = {(1, 0), (2, 0), (3, 1), (2, 2), (2, 3), (0, 4)}
ROUNDS_IN_THE_LOOP = 4

# These are all the registers but sp, gp and tp. The busiest are those with short encodings.
STATE, CONSTANTS, TEMP = "a0", "ra", "s0"
ROW = ["a1", "a2", "a3", "a4", "a5"]
PARITY = dict(zip(HALF_COLUMNS, [f"s{n}" for n in range(1, 11)], strict=True))
EFFECT = dict(zip(HALF_COLUMNS, ["s11", "a6", "a7", *(f"t{n}" for n in range(7))], strict=True))
SAVED = ["ra", *(f"s{n}" for n in range(12))]
FRAME = 64

TEMPLATE = """\
/* Written by `python -m tools.keccak`; do not edit. tools/keccak/rv32.py explains the method.
 *
 * void KeccakF1600_StatePermute(uint64_t *state)
 *
 * RV32. The even bits of lane (x, y) are the word at 8 (x + 5 y), and its odd bits follow. The
 * stack frame is {frame} bytes, and holds only the caller's registers. */
#include "keccakf1600.h"

#ifdef KECCAKF1600_RV32
#include "keccakf1600_rv32.inc"

/* Interleaved. They stand apart, so that the code can be execute-only. */
    .section .rodata.keccak_round_constants, "a", @progbits
    .balign 4
.Lround_constants:
{constants}
.Lround_constants_end:

keccak_function KeccakF1600_StatePermute, KECCAKF1600_SECTION
{enter}

.Lkeccak_rounds:
{rounds}

{leave}
    keccak_end KeccakF1600_StatePermute
#endif

#if defined(__linux__) && defined(__ELF__)
    .section .note.GNU-stack, "", %progbits
#endif
"""


def is_complemented_after_theta(x: int, y: int) -> bool:
    neighbours = sum(column in ((x - 1) % 5, (x + 1) % 5) for column, _ in COMPLEMENTED)
    return ((x, y) in COMPLEMENTED) != bool(neighbours % 2)


def enter() -> list[str]:
    """Saves the registers, complements six lanes, and sums the first round's parities."""
    lines = [f"addi sp, sp, -{FRAME}", f".cfi_def_cfa_offset {FRAME}"]
    for n, register in enumerate(SAVED):
        lines += [f"sw {register}, {4 * n}(sp)", f".cfi_offset {register}, {4 * n - FRAME}"]
    for (x, y, h), place in HOME.items():
        word = TEMP if y else PARITY[x, h]
        lines.append(f"lw {word}, {place}({STATE})")
        if (x, y) in COMPLEMENTED:
            lines += [f"not {word}, {word}", f"sw {word}, {place}({STATE})"]
        if y:
            lines.append(f"xor {PARITY[x, h]}, {PARITY[x, h]}, {word}")
    return [*lines, f"lla {CONSTANTS}, .Lround_constants"]


def theta() -> list[str]:
    """FIPS 202, Algorithm 1, line 2. A turn by 1 swaps a lane's halves, and turns the odd one."""
    lines = []
    for x in range(5):
        left, right = (x - 1) % 5, (x + 1) % 5
        lines += [
            f"turn {EFFECT[x, 0]}, {PARITY[right, 1]}, 1, {TEMP}",
            f"xor {EFFECT[x, 0]}, {EFFECT[x, 0]}, {PARITY[left, 0]}",
            f"xor {EFFECT[x, 1]}, {PARITY[left, 1]}, {PARITY[right, 0]}",
        ]
    return lines


def chi(result: str, x: int, flipped: list[bool], wants_flipped: bool) -> list[str]:
    """Algorithm 4 for one word, given which words of ROW are complemented."""
    j, k = (x + 1) % 5, (x + 2) % 5
    must_flip = flipped[x] != wants_flipped
    if flipped[j] != flipped[k]:  # ~j & k is j & k as they are held, or else ~(j | k)
        mix = f"{'and' if flipped[j] else 'or'} {result}, {ROW[j]}, {ROW[k]}"
        add = "xor" if must_flip == flipped[k] else "xor_not"
        return [mix, f"{add} {result}, {result}, {ROW[x]}"]
    kept, negated = (j, k) if flipped[j] != must_flip else (k, j)
    mix = f"{'or_not' if must_flip else 'and_not'} {result}, {ROW[kept]}, {ROW[negated]}"
    return [mix, f"xor {result}, {result}, {ROW[x]}"]


def half_row(number: int, y: int, h: int, before: Places, after: Places) -> list[str]:
    lines, flipped = [], []
    for x, register in enumerate(ROW):
        column, row = (x + 3 * y) % 5, x  # Algorithm 3
        offset = RHO[f"{column}{row}"]
        half = h ^ offset % 2
        after[column, y, h] = place = before[column, row, half]
        flipped.append(is_complemented_after_theta(column, row))
        lines.append(f"lw {register}, {place}({STATE})")
        lines.append(f"xor {register}, {register}, {EFFECT[column, half]}")
        if distance := (offset + 1 - h) // 2 % 32:
            lines.append(f"turn {register}, {register}, {distance}, {TEMP}")
    for x in range(5):
        result = TEMP if y else PARITY[x, h]
        lines += chi(result, x, flipped, (x, y) in COMPLEMENTED)
        if (x, y) == (0, 0):
            lines.append(f"lw {TEMP}, {8 * number + 4 * h}({CONSTANTS})")
            lines.append(f"xor {result}, {result}, {TEMP}")
        lines.append(f"sw {result}, {after[x, y, h]}({STATE})")
        if y:
            lines.append(f"xor {PARITY[x, h]}, {PARITY[x, h]}, {result}")
    return lines


def rounds() -> list[str]:
    lines, places = [], HOME
    for number in range(ROUNDS_IN_THE_LOOP):
        lines += [f"/* Round 4 i + {number} */", *theta()]
        after: Places = {}
        for y in range(5):
            for h in range(2):
                lines += half_row(number, y, h, places, after)
        places = after
    assert places == HOME
    return [
        *lines,
        f"addi {CONSTANTS}, {CONSTANTS}, {8 * ROUNDS_IN_THE_LOOP}",
        f"lla {TEMP}, .Lround_constants_end",
        f"beq {CONSTANTS}, {TEMP}, 1f",
        "j .Lkeccak_rounds",
        "1:",
    ]


def leave() -> list[str]:
    """Undoes the complements, and leaves nothing of the state in a register."""
    lines = []
    for (x, y, _), place in HOME.items():
        if (x, y) in COMPLEMENTED:
            at = f"{TEMP}, {place}({STATE})"
            lines += [f"lw {at}", f"not {TEMP}, {TEMP}", f"sw {at}"]
    lines += [f"li {each}, 0" for each in (*ROW, *EFFECT.values()) if each not in SAVED]
    lines += [f"lw {register}, {4 * n}(sp)" for n, register in enumerate(SAVED)]
    lines += [f".cfi_restore {register}" for register in SAVED]
    return [*lines, f"addi sp, sp, {FRAME}", ".cfi_def_cfa_offset 0", "ret"]


def generate() -> str:
    constants = [f".word {even:#010x}, {odd:#010x}" for even, odd in round_constants()]
    parts = {"constants": constants, "enter": enter(), "rounds": rounds(), "leave": leave()}
    texts = {name: indent("\n".join(lines), " " * 4) for name, lines in parts.items()}
    return TEMPLATE.format(frame=FRAME, **texts)
