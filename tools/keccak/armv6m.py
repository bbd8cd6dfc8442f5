"""The text of KeccakF1600_StatePermute for ARMv6-M: one round, in a loop.

Lanes are bit-interleaved, so a word (x, y, h) has the even (h = 0) or odd bits of a lane. Only r0
to r7 compute, and a load reaches 124 bytes from its base: r0 points at the state, r1 at its middle.

- The state is ordered by half columns, each beside the two that theta combines it with, so one pass
  of `ldm` gives theta's effect. That waits in the high registers and on the stack.
- Five words at a time are loaded, go through theta, rho, pi and chi in registers, and are stored.
- An input that would be overwritten before it is read first moves to a place already read, or to
  one of four spare words. The half rows are ordered so that only 18 of the 50 words move.
- Each round's constant is computed from the last, which takes about 20 cycles more than reading it.
"""

from pathlib import Path
from textwrap import indent

from tools.keccak.constants import ROUNDS, rc
from tools.keccak.rotations import RHO

OUTPUT = Path(__file__).parents[2] / "common/keccak/keccakf1600_permute_armv6m.S"

Word = tuple[int, int, int]  # x, y, h
Row = tuple[int, int]  # y, h: the five words that chi mixes
Places = dict[Word, int]  # the address of each input word that is still to be read

ROWS = [(y, h) for y in range(5) for h in range(2)]
# Theta's effect on (x, h) needs two neighbours in this cycle of half columns: the state's order.
COLUMNS = [(2 * k % 5, k % 2) for k in range(10)]
EFFECTS = dict(
    zip(
        COLUMNS,
        ["r8", "r9", "r10", "r11", "r12", "lr", *(f"[sp, #{4 * n}]" for n in range(1, 5))],
        strict=True,
    )
)
# Stack words that take inputs out of the way of results, by addresses past the state's.
SPARES = range(200, 200 + 4 * 4, 4)
LOCALS = 20 + 4 * len(SPARES)

TEMPLATE = """\
/* Written by `python -m tools.keccak`; do not edit. tools/keccak/armv6m.py explains the method.
 *
 * void KeccakF1600_StatePermute(uint64_t *state)
 *
 * ARMv6-M. The even bits of lane (x, y) are the word at 160 x mod 200 + 4 y, and its odd bits lie
 * 100 bytes away. The stack frame is {frame} bytes: nine registers, four words of theta's effect
 * that r8 to r12 and lr have no room for, spare words for inputs that would be overwritten before
 * they are read, and at [sp] a window on the round constants.
 *
 * Execute-only code has no literals, and this core has no position-independent way to reach a
 * table in another section. So in round i, bit j of the window is rc(7 i + j) of FIPS 202,
 * Algorithm 5, and the next window is computed from it. */
#include "keccakf1600.h"

#ifdef KECCAKF1600_ARMV6M
#include "keccakf1600_function.inc"

keccak_function KeccakF1600_StatePermute, KECCAKF1600_SECTION
    push {{r4-r7, lr}}
    keccak_pushed 0, lr, r7, r6, r5, r4
    mov r4, r8
    mov r5, r9
    mov r6, r10
    mov r7, r11
    push {{r4-r7}}
    keccak_pushed 20, r11, r10, r9, r8
    sub sp, #{locals}
    .cfi_adjust_cfa_offset {locals}
{first_window}

.Lkeccak_round:
    str r2, [sp]
{round}

    @ The window moves on by 7 bits: rc(t + 32) = rc(t) + rc(t + 16) + rc(t + 20) + rc(t + 24).
    ldr r2, [sp]
    uxtb r3, r2
    cmp r3, #{last_window:#x} @ only in round 23
    beq .Lkeccak_done
    lsrs r3, r2, #4
    eors r3, r2
    lsrs r3, r3, #4
    eors r3, r2
    lsrs r3, r3, #16
    eors r3, r2
    lsls r3, r3, #25
    lsrs r2, r2, #7
    orrs r2, r3
    b .Lkeccak_round

/* r0 to r3 hold nothing of the state; the rest of the scratch is wiped or restored. */
.Lkeccak_done:
    movs r2, #0
    mov r12, r2
    mov lr, r2
{wipe}
    add sp, #{locals}
    .cfi_adjust_cfa_offset -{locals}
    pop {{r4-r7}}
    .cfi_adjust_cfa_offset -16
    .cfi_register r8, r4
    .cfi_register r9, r5
    .cfi_register r10, r6
    .cfi_register r11, r7
    mov r8, r4
    mov r9, r5
    mov r10, r6
    mov r11, r7
    .cfi_restore r8
    .cfi_restore r9
    .cfi_restore r10
    .cfi_restore r11
    pop {{r4-r7, pc}}
    keccak_end KeccakF1600_StatePermute
#endif

#if defined(__linux__) && defined(__ELF__)
    .section .note.GNU-stack, "", %progbits
#endif
"""


def home(x: int, y: int, h: int) -> int:
    """Return a word's address between rounds."""
    return 20 * COLUMNS.index((x, h)) + 4 * y


HOMES = {(x, y, h): home(x, y, h) for x in range(5) for y, h in ROWS}


def memory(address: int) -> str:
    if address in SPARES:
        return f"[sp, #{20 + address - SPARES.start}]"
    return f"[r{address // 100}, #{address % 100}]"


def sources(row: Row) -> list[tuple[Word, int]]:
    """Return the words that rho and pi bring to a row, each with its rotation to the left."""
    y, h = row
    found = []
    for x in range(5):
        column = (x + 3 * y) % 5
        offset = RHO[f"{column}{x}"]
        # An odd offset swaps the halves, and the one that becomes even turns a place further.
        found.append(((column, x, (h + offset) % 2), (offset + 1 - h) // 2 % 32))
    return found


def make_room(row: Row, before: Places, later: list[Row]) -> tuple[list[tuple[int, int]], Places]:
    """Return the moves (from, to) that free a row's homes once it is read, and the new places.

    Of the free places that last until a word is read, it takes the one that is needed soonest.
    SPARES is just large enough that there is one.
    """
    read = {word for word, _ in sources(row)}
    places = {word: address for word, address in before.items() if word not in read}
    homes = {home(x, *row) for x in range(5)}
    written = {home(x, *other): n for n, other in enumerate(later) for x in range(5)}
    written |= dict.fromkeys(SPARES, len(later))
    moves = []
    for n, other in enumerate(later):
        for word, _ in sources(other):
            if places[word] in homes:
                free = [address for address in written if address not in places.values()]
                target = next(address for address in free if written[address] >= n)
                moves.append((places[word], target))
                places[word] = target
    return moves, places


def row_order() -> list[Row]:
    """Return the order of rows in which the fewest words are overwritten before they are read."""
    readers = {word: row for row in ROWS for word, _ in sources(row)}
    best: dict[frozenset[Row], tuple[int, list[Row]]] = {frozenset(): (0, [])}
    for _ in ROWS:
        longer: dict[frozenset[Row], tuple[int, list[Row]]] = {}
        for done, (cost, order) in best.items():
            for row in set(ROWS) - done:
                after = done | {row}
                unread = sum(readers[x, row[0], row[1]] not in after for x in range(5))
                candidate = (cost + unread, [*order, row])
                longer[after] = min(candidate, longer.get(after, candidate))
        best = longer
    return best[frozenset(ROWS)][1]


def effect(k: int, previous: str, current: str, spare: list[str]) -> list[str]:
    """Keep theta's effect from the parities of half columns k - 1 and k. Destroys `previous`."""
    x, h = COLUMNS[k]
    lines = []
    if h:  # turning a lane by 1 turns its odd half by 1 into its even half
        lines = [f"movs {spare[0]}, {current}", f"movs {spare[1]}, #31"]
        lines.append(f"rors {spare[0]}, {spare[1]}")
        current = spare[0]
    place = EFFECTS[(x - 1) % 5, 1 - h]
    keep = f"str {previous}, {place}" if "sp" in place else f"mov {place}, {previous}"
    return [*lines, f"eors {previous}, {current}", keep]


def theta(copies: dict[int, int]) -> list[str]:
    """Sum the half columns as they stream by, and copy some words (from: to) while at hand.

    The first parity waits in r1 for the last.
    """
    lines, previous = ["@ Theta's effect."], ""
    for k in range(10):
        current, *rest = [f"r{n}" for n in range(2 if k else 1, 8) if f"r{n}" != previous][:5]
        lines.append(f"ldm r0!, {{{', '.join([current, *rest])}}}")
        for address, register in zip(range(20 * k, 200, 4), [current, *rest], strict=False):
            if address in copies:
                lines.append(f"str {register}, {memory(copies[address])}")
        lines += [f"eors {current}, {other}" for other in rest]
        if k == 1:
            lines.append("movs r7, r1")
            previous = "r7"
        if k:
            lines += effect(k, previous, current, rest)
        previous = current
    lines += effect(0, previous, "r1", [])
    return [*lines, "subs r0, #200", "movs r1, #100", "adds r1, r0"]


def window(round_: int) -> int:
    """Return the 32 bits of rc that start with the seven of a round's constant."""
    return sum(rc(7 * round_ + j) << j for j in range(32))


def load_first_window() -> list[str]:
    top, *rest = window(0).to_bytes(4, "big")
    lines = [f"movs r2, #{top:#x}"]
    for byte in rest:
        lines += ["lsls r2, r2, #8", f"adds r2, #{byte:#x}"]
    return lines


def iota(h: int, word: str) -> list[str]:
    """Add half h of the round constant to a word, as a row ends and r5 to r7 are free.

    Bit j of the window is bit 2^j - 1 of the constant. The odd half is gathered from its top.
    """
    lines = ["ldr r7, [sp] @ iota"]
    if h == 0:
        return [*lines, "lsls r7, r7, #31", "lsrs r7, r7, #31", f"eors {word}, r7"]
    lines.append("lsrs r6, r7, #6")
    for j in range(5, 0, -1):
        if gap := 2 ** (j - 1) - 1:
            lines.append(f"lsls r6, r6, #{gap}")
        lines += [f"lsrs r5, r7, #{j + 1}", "adcs r6, r6"]
    return [*lines, f"eors {word}, r6"]


def one_row(row: Row, places: Places, moves: list[tuple[int, int]]) -> list[str]:
    """Theta, rho and pi into r2 to r6; chi and iota from there to the row's homes."""
    y, h = row
    lines = ["", f"@ Row {y}, {'odd' if h else 'even'} bits."]
    b = [f"r{n}" for n in range(2, 7)]
    for register, (word, left) in zip(b, sources(row), strict=True):
        place = EFFECTS[word[0], word[2]]
        lines.append(f"ldr {register}, {memory(places[word])}")
        lines += [f"{'ldr' if 'sp' in place else 'mov'} r7, {place}", f"eors {register}, r7"]
        if left:
            lines += [f"movs r7, #{32 - left}", f"rors {register}, r7"]
    for source, target in moves:
        lines += [f"ldr r7, {memory(source)}", f"str r7, {memory(target)}"]
    for x in reversed(range(5)):
        result = b[(x + 2) % 5]
        if x >= 3:  # that word is needed again
            lines.append(f"movs r7, {result}")
            result = "r7"
        lines += [f"bics {result}, {b[(x + 1) % 5]}", f"eors {result}, {b[x]}"]
        if x == y == 0:
            lines += iota(h, result)
        lines.append(f"str {result}, {memory(home(x, y, h))}")
    return lines


def generate() -> str:
    rows, places, order = [], HOMES, row_order()
    copies: dict[int, int] = {}
    for n, row in enumerate(order):
        moves, after = make_room(row, places, order[n + 1 :])
        # A spare word's first tenant costs no load if theta stores it. No word moves twice.
        copies |= {old: new for old, new in moves if new in SPARES and new not in copies.values()}
        rows += one_row(row, places, [move for move in moves if move not in copies.items()])
        places = after
    return TEMPLATE.format(
        frame=36 + LOCALS,
        locals=LOCALS,
        round=indent("\n".join(theta(copies) + rows), "    "),
        wipe="\n".join(f"    str r2, [sp, #{offset}]" for offset in range(4, LOCALS, 4)),
        first_window=indent("\n".join(load_first_window()), "    "),
        last_window=window(ROUNDS - 1) & 0xFF,
    )
