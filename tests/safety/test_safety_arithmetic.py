"""No overflow: small functions on all their inputs, and the transforms' bounds by intervals."""

import re
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path

import pytest

from tests.support import compiler
from tests.support.commands import attempt
from tests.support.faults import Fault
from tests.support.library import LIBRARY
from tools.roots import Q, ntt_roots

UNDEFINED = ("-fsanitize=undefined", "-fno-sanitize-recover=all", "-DDILITHIUM_DEBUG")


def exhaustive(*flags, step=1, fault=None):
    program = compiler.host_program(Path(__file__).with_name("exhaustive.c"), *flags, fault=fault)
    return attempt(program, step).stdout


NARROW = "-DDILITHIUM_NARROW_MULTIPLY"
# Decompose has a form for each multiplier.
each_multiplier = pytest.mark.parametrize("multiplier", [(), (NARROW,)], ids=["wide", "narrow"])


@pytest.mark.parametrize("step", [4099, pytest.param(1, marks=pytest.mark.long)])
@each_multiplier
@pytest.mark.sample("wide-4099")
def test_all_inputs(multiplier, step):
    """`step` thins out the 2^32 inputs of the reduction alone."""
    assert exhaustive("-O2", *multiplier, step=step) == "all agree\n"


@pytest.mark.long
@each_multiplier
def test_all_inputs_of_the_build_for_size_without_undefined_behaviour(multiplier):
    assert exhaustive("-Os", *multiplier, *UNDEFINED, step=4099) == "all agree\n"


@pytest.mark.parametrize(
    ("multiplier", "old", "new"),
    [
        ((), "(uint32_t)u, reciprocal)", "(uint32_t)u, reciprocal + 1)"),
        ((NARROW,), "u + 511", "u + 510"),
    ],
    ids=["wide", "narrow"],
)
def test_a_planted_rounding_error_is_found(multiplier, old, new):
    fault = Fault("math/rounding.h", old, new)
    assert "check_decompose" in exhaustive("-O2", *multiplier, fault=fault)


@dataclass(frozen=True)
class Interval:
    """Every value that a 32-bit variable may hold. Making one that does not fit is an error."""

    low: int
    high: int

    def __post_init__(self):
        if self.low < -(2**31) or self.high >= 2**31:
            raise OverflowError(self)

    @classmethod
    def within(cls, bound):
        return cls(-int(bound), int(bound))

    @property
    def size(self):
        return max(-self.low, self.high)

    def __add__(self, other):
        return Interval(self.low + other.low, self.high + other.high)

    def __sub__(self, other):
        return Interval(self.low - other.high, self.high - other.low)

    def __mul__(self, other):
        corners = [a * b for a in (self.low, self.high) for b in (other.low, other.high)]
        return Interval(min(corners), max(corners))

    def __rshift__(self, bits):
        return Interval(self.low >> bits, self.high >> bits)

    def __or__(self, other):
        return Interval(min(self.low, other.low), max(self.high, other.high))


def exactly(x):
    return Interval(x, x)


def low_bits(bits):
    return Interval(0, 2**bits - 1)


def reduce(a):
    quotient = (a + exactly(2**22)) >> 23
    return Interval(-(2**22), 2**22 - 1) + quotient * exactly(2**23 - Q)


class Wide:
    """math/multiply_wide.h. A Barrett product is q times the error of its quotient."""

    column = 0

    def product(self, x, ratio):
        z = Fraction(round(Fraction(ratio * Q, 2**32)), Q)
        return Interval.within(Q * (Fraction(1, 2) + x.size * abs(z - Fraction(ratio, 2**32))) + 1)

    def tighten(self, x):
        return x

    def sum_of_products(self, start, a, b, count):
        total = start.size * 4186625 + count * a.size * b.size
        assert total + 2**31 * Q < 2**63
        return Interval.within((total + 2**31 * Q >> 32) + 1)


class Narrow:
    """math/multiply_narrow.h, operation by operation."""

    column = 1

    def product(self, x, ratio):
        z_low = ((ratio >> 2) + 2**14) % 2**15 - 2**14
        z_high = exactly((ratio >> 2) - z_low >> 15)
        (x >> 15) * z_high + ((x >> 15) * exactly(z_low) + low_bits(15) * z_high >> 15)
        z = Fraction(round(Fraction(ratio * Q, 2**32)), Q)
        drift = x.size * abs(z - Fraction(ratio >> 2, 2**30))
        dropped = Fraction(2**15 * z_low, 2**30)
        low, high = min(dropped, 0) - drift, max(dropped, 0) + 1 + drift
        return Interval(int(Q * low) - 1, int(Q * high) + 1)

    def tighten(self, x):
        return reduce(x)

    def sum_of_products(self, start, a, b, count):
        low = low_bits(12)
        a_b = (a >> 12) * (b >> 12) + (low * (b >> 12) + (a >> 12) * low >> 12)
        m_q = Interval.within((2**31 * Q >> 24) + 1)
        return reduce(start - (m_q - a_b >> 8) * exactly(count))


def stated_bounds(text, column):
    """The table in math/ntt_portable.h, top to bottom, in absolute terms."""
    rows = re.findall(r"^ \*   \w[\w ,^]*?  +([\d.]+) +([\d.]+)", text, re.MULTILINE)
    return [Fraction(row[column]) * Q for row in rows]


def prove(field, text):
    layer, into_top, into_quarter, transform, into_inverse, inverse_layer, result = stated_bounds(
        text, field.column
    )
    scale, scaled_root, *roots = ntt_roots()

    def product(x, ratios=roots):
        return Interval.within(max(field.product(x, s * r).size for r in ratios for s in (1, -1)))

    def forward(x, layers):
        for _ in range(layers):
            assert product(x).size <= layer
            x += product(x)
        return x

    coefficient = Interval.within(Q)
    horner = coefficient
    for _ in range(3):
        horner |= coefficient + product(horner)
    power = product(product(product(exactly(1))))
    challenge = exactly(1) + power + power + power
    for quarter in forward(Interval.within(into_top), 2), horner, challenge:
        assert quarter.size <= into_quarter
    v = forward(Interval.within(into_quarter), 6)
    assert v.size <= transform

    v, entry, zero = Interval.within(transform), Interval(0, Q - 1), exactly(0)
    in_poly24 = field.sum_of_products(Interval.within(2**23), entry, v, 1)
    assert in_poly24.size < 0.52 * Q < 2**23
    for x in (
        in_poly24,
        field.sum_of_products(zero, entry, v, 7),
        field.sum_of_products(zero, v, v, 1),
    ):
        assert x.size <= into_inverse

    x = Interval.within(into_inverse)
    for n in range(1, 8):
        x = (x + x) | product(x - x)
        assert x.size <= inverse_layer * 2**n
    x = field.tighten(product(x + x, [scale]) | product(x - x, [scaled_root]))
    assert x.size <= result < Q - (Q - 1) // 32  # what decompose takes


NTT_H = (LIBRARY / "math/ntt_portable.h").read_text()


@pytest.mark.parametrize("field", [Wide(), Narrow()], ids=["wide", "narrow"])
def test_the_stated_bounds_hold(field):
    prove(field, NTT_H)


def test_a_bound_that_is_too_small_is_refused():
    with pytest.raises(AssertionError):
        prove(Wide(), NTT_H.replace("5.2 ", "5.0 "))


def test_a_bound_that_would_overflow_is_refused():
    with pytest.raises(OverflowError):
        prove(Narrow(), NTT_H.replace("0.6     0.6\n", "0.6     1.1\n").replace("0.76", "9.99"))
