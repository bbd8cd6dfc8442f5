"""Writes ds2/src/tables.h, the constants of the Gaussian sampler."""

from decimal import Decimal, localcontext
from itertools import accumulate
from math import factorial
from pathlib import Path

from dilithium_lowmem.base import files

OUTPUT = Path(__file__).resolve().parent.parent / "src" / "tables.h"

BASE_VALUES = 20  # x lies in 0..19
THRESHOLD_BITS = 72
EXP_DEGREE = 16


def thresholds() -> list[int]:
    """The cumulative distribution of the weights exp(-x^2 / 8), rounded down."""
    with localcontext() as context:
        context.prec = 80
        sums = list(accumulate((Decimal(-x * x) / 8).exp() for x in range(BASE_VALUES)))
        return [int(each * 2**THRESHOLD_BITS / sums[-1]) for each in sums[:-1]]


def limbs(value: int) -> str:
    return f"0x{value % 2**8:02X}, 0x{(value >> 8) % 2**32:08X}, 0x{value >> 40:08X}"


def generate() -> str:
    table = "\n".join(f"    {{{limbs(each)}}}," for each in thresholds())
    series = "\n".join(
        f"    UINT64_C(0x{2**63 // factorial(j):016X})," for j in range(EXP_DEGREE, -1, -1)
    )
    return f"""\
/* Written by ds2/tools/gauss_tables.py: change that, and run `python -m ds2.tools.gauss_tables`. */
#ifndef DS2_TABLES_H
#define DS2_TABLES_H

#include <stdint.h>

enum {{ THRESHOLDS = {BASE_VALUES - 1}, EXP_TERMS = {EXP_DEGREE + 1} }};

/* clang-format off */

/* floor(2^72 P(x <= j)) for the weights exp(-x^2 / 8) on 0..19, as 8, 32 and 32 bits, low first. */
static const uint32_t gauss_thresholds[THRESHOLDS][3] = {{
{table}
}};

/* floor(2^63 / j!), from j = {EXP_DEGREE} down to 0. */
static const uint64_t exp_series[EXP_TERMS] = {{
{series}
}};

/* clang-format on */

#endif
"""


if __name__ == "__main__":
    files.write(OUTPUT, generate().encode())
