"""Writes common/dilithium/math/roots.h, the roots of unity of the three transforms."""

from collections.abc import Sequence
from pathlib import Path

from dilithium_lowmem.base import files

OUTPUT = Path(__file__).resolve().parent.parent / "common/dilithium/math/roots.h"

Q = 2**23 - 2**13 + 1
ZETA = 1753  # FIPS 204's 512th root of unity


def centred(x: int, modulus: int) -> int:
    return (x + modulus // 2) % modulus - modulus // 2


def bit_reversed(index: int, bits: int) -> int:
    return int(f"{index:0{bits}b}"[::-1], 2)


def ratio(value: int) -> int:
    """round(value * 2^32 / q), for the centred value."""
    return (centred(value, Q) * 2**33 + Q) // (2 * Q)


def ntt_roots() -> list[int]:
    """The two scales of the inverse, then each pass's three roots in the order of use."""
    zetas = [pow(ZETA, bit_reversed(node, 8), Q) for node in range(256)]
    nodes = [1]
    for quarter in range(4, 8):
        for blocks in (1, 4, 16):
            nodes += range(quarter * blocks, (quarter + 1) * blocks)
    scale = 2**32 // 256
    roots = [zetas[index] for node in nodes for index in (node, 2 * node, 2 * node + 1)]
    return [ratio(value) for value in (scale, scale * zetas[1], *roots)]


def rows(values: Sequence[int], per_row: int, indent: int) -> str:
    width = max(len(str(value)) for value in values)
    cells = [f"{value:{width}}," for value in values]
    return "\n".join(
        " " * indent + " ".join(cells[at : at + per_row]) for at in range(0, len(cells), per_row)
    )


def small_field(modulus: int) -> str:
    zeta = next(x for x in range(2, modulus) if pow(x, 128, modulus) == modulus - 1)
    roots = [centred(zeta ** bit_reversed(node, 7) << 16, modulus) for node in range(128)]
    inverse = pow(modulus, -1, 2**16)
    scale = centred(2**32 // 128, modulus)
    return (
        f"static const small_field field_{modulus} = {{\n"
        f"    {modulus}, {inverse}, {scale},\n"
        f"    {{\n{rows(roots, 14, 8)}\n    }},\n}};"
    )


def generate() -> str:
    roots = ntt_roots()
    return f"""\
/* Roots of unity. Written by tools/roots.py: change that, and run `python -m tools.roots`. */
#ifndef DILITHIUM_ROOTS_H
#define DILITHIUM_ROOTS_H

#include "../base/parameters.h"

typedef struct {{
    int32_t modulus;
    uint32_t inverse;   /* 1 / modulus mod 2^16 */
    int32_t scale;      /* 2^32 / 128: undoes the seven layers and two reductions */
    int16_t roots[128]; /* times 2^16, in bit-reversed order; the first is that of 1 */
}} small_field;

/* clang-format off */

/* Each entry is round(z * 2^32 / q); ntt.h gives the order. */
static const int32_t ntt_roots[{len(roots)}] = {{
{rows(roots, 7, 4)}
}};

{small_field(257)}

{small_field(769)}

/* clang-format on */

/* For extras/small_ntt.h. It stands here so that a build without that file has no unused table. */
ALWAYS_INLINE const small_field *small_field_of(const parameters *p)
{{
    return p->eta == 2 ? &field_257 : &field_769;
}}

#endif
"""


if __name__ == "__main__":
    files.write(OUTPUT, generate().encode())
