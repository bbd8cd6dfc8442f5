"""The assembly against its C twins word for word, and both against FIPS 204."""

from fractions import Fraction
from random import Random

import pytest

from tests.support.fips204 import N, Q, ntt
from tests.support.kernels import KERNEL_SETS, Board, values, words
from tools import roots

# Indices into the table of roots, as math/ntt.h has them.
TOP_ROOTS, FIRST_QUARTER_ROOTS, ROOTS_PER_QUARTER, ALL_ROOTS = 2, 5, 63, 257


def polynomials(bound, length=N):
    random = Random(bound)
    yield [0] * length
    # A Walsh pattern makes sums or differences pile up, layer by layer, as its mask says.
    for mask in 0, 1, 2, 3, 4, 8, 16, 32, 64, 128, 0x55, 0xAA, 0xC0, 0x3F, 0xFF:
        for x in bound, -bound:
            yield [x * (-1) ** (i & mask).bit_count() for i in range(length)]
    for at in 0, 1, length - 1:
        yield [bound * (i == at) for i in range(length)]
    for _ in range(10):
        yield [random.choice((bound, -bound)) for _ in range(length)]
        yield [random.randint(-bound, bound) for _ in range(length)]


@pytest.fixture(scope="module", params=KERNEL_SETS, ids=lambda kernels: kernels.name)
def board(request):
    return Board(request.param, "twins.c", "-O2")


def both(board, routine, *arguments, skews=None):
    """The assembly's r0 and output, and the twin's r0, once the outputs have proved equal."""
    direct = routine == "mac" or board.kernels.name == "armv7em"  # the others replace layers
    symbol = f"dilithium_{board.kernels.name}_{routine}" if direct else f"assembly_{routine}"
    r0, output = board.call(symbol, *arguments, skews=skews)
    twin_r0, expected = board.call(f"twin_{routine}", *arguments, skews=skews)
    assert values(output) == values(expected)
    return r0, output, twin_r0


def transformed(board, routine, poly, first_root):
    return values(both(board, routine, words(poly), board.word("roots") + 4 * first_root)[1])


def largest(poly):
    return max(map(abs, poly))


def test_roots_are_the_generator_s():
    assert roots.OUTPUT.read_text() == roots.generate()


@pytest.mark.parametrize("board", KERNEL_SETS[1:], ids=lambda kernels: kernels.name, indirect=True)
@pytest.mark.parametrize("routine", ["ntt_layer", "inverse_ntt_layer"])
def test_a_layer_keeps_its_callers_registers(board, routine):
    """Called directly, since C around it could restore what it lost. board.call() checks them."""
    poly = list(range(1, 65))
    for half in 1, 2, 4, 8, 16, 32:
        symbol, end = f"dilithium_{board.kernels.name}_{routine}", board.first_buffer + 4 * 64
        result = board.call(symbol, words(poly), end, half, board.word("roots") + 4 * 128)[1]
        assert values(result) != poly


def test_ntt_top_equals_twin(board):
    for poly in polynomials(Q):
        result = transformed(board, "ntt_top", poly, TOP_ROOTS)
        assert largest(result) < largest(poly) + 2 * board.kernels.layer * Q


@pytest.mark.parametrize("part", range(4))
def test_ntt_quarter_equals_twin(board, part):
    first_root = FIRST_QUARTER_ROOTS + part * ROOTS_PER_QUARTER
    for poly in polynomials(int(board.kernels.into_quarter * Q), N // 4):
        result = transformed(board, "ntt_quarter", poly, first_root)
        assert largest(result) < largest(poly) + 6 * board.kernels.layer * Q


def test_inverse_ntt_equals_twin(board):
    for poly in polynomials(int(0.6 * Q)):
        result = transformed(board, "inverse_ntt", poly, ALL_ROOTS)
        assert largest(result) < board.kernels.inverse * Q


@pytest.mark.parametrize("routine", ["whole_ntt", "public_ntt"])
def test_ntt_is_the_standard_s(board, routine):
    for poly in polynomials(Q):
        result = values(board.call(routine, words(poly))[1])
        assert [x % Q for x in result] == ntt(poly)
        assert largest(result) < (1 + 8 * board.kernels.layer) * Q


@pytest.mark.parametrize("routine", ["whole_inverse_ntt", "public_inverse_ntt"])
def test_inverse_ntt_undoes_the_standard_s(board, routine):
    for poly in polynomials(int(0.6 * Q)):
        result = values(board.call(routine, words(poly))[1])
        assert ntt(result) == [(x << 32) % Q for x in poly]
        assert largest(result) < 0.66 * Q


def test_the_kernels_short_way_to_a_root_is_exact_for_the_table():
    for ratio in roots.ntt_roots():
        assert (ratio - (ratio >> 10) + 255) >> 9 == round(Fraction(ratio * Q, 2**32))


def to_poly24(sums):
    fields = [x.to_bytes(3, "little", signed=True) for x in sums]
    return b"".join(bytes([fields[i | 3][i % 4]]) + x for i, x in enumerate(fields) if i % 4 < 3)


def from_poly24(slot):
    groups = (slot[at : at + 12] for at in range(0, len(slot), 12))
    fields = (x for g in groups for x in (g[1:4], g[5:8], g[9:12], g[::4]))
    return [int.from_bytes(x, "little", signed=True) for x in fields]


def check_mac(board, sums, a, v, skew):
    stream = b"".join(x.to_bytes(3, "little") for x in a)
    done, slot, twin_done = both(
        board, "mac", to_poly24(sums), stream, words(v), len(a), skews={1: skew}
    )
    public = board.call("public_mac", to_poly24(sums), stream, words(v), len(a), skews={1: skew})
    assert public == (done, slot)
    a = [x % 2**23 for x in a]
    assert done == twin_done == next((i & -4 for i, x in enumerate(a) if x >= Q), len(a))
    result = from_poly24(slot)
    assert result[done:] == sums[done:]
    for i, x in enumerate(result[:done]):
        assert ((x - sums[i] << 32) - a[i] * v[i]) % Q == 0
        assert abs(x) < 0.52 * Q


def mac_operands(board, random, count):
    bound = int(board.kernels.transform * Q)
    return (
        [random.randrange(-(2**23), 2**23) for _ in range(count)],
        [random.randrange(Q) | random.getrandbits(1) << 23 for _ in range(count)],
        [random.randint(-bound, bound) for _ in range(count)],
    )


@pytest.mark.parametrize("skew", range(4))
def test_mac_on_random_operands(board, skew):
    random = Random(skew)
    for count in *range(4, 68, 4), N:
        check_mac(board, *mac_operands(board, random, count), skew)


@pytest.mark.parametrize("skew", range(4))
def test_mac_on_extreme_operands(board, skew):
    bound = int(board.kernels.transform * Q)
    for total in -(2**23), -1, 0, 2**23 - 1:
        for candidate in 0, 1, Q - 1, 2**23, 2**23 + Q - 1:
            for v in -bound, 0, bound:
                check_mac(board, [total] * 8, [candidate] * 8, [v] * 8, skew)


def test_mac_where_the_estimate_of_a_product_is_at_its_closest_and_furthest(board):
    """The narrow kernels drop the low 8 or 12 bits of v, which may be all zeros or all ones."""
    random = Random(0)
    for low in 0, 1, 0xFF, 0xFFF:
        for candidates in range(1, 257), range(Q - 256, Q), range(0xFFFF, Q, 0x10000):
            a = list(candidates)[: len(candidates) & -4]
            sums, _, v = mac_operands(board, random, len(a))
            check_mac(board, sums, a, [x & ~0xFFF | low for x in v], 0)


@pytest.mark.parametrize("rejected", [Q, Q + 1, 2**23 - 1, 2**23 + Q, 2**24 - 1])
def test_mac_stops_at_a_rejection_anywhere(board, rejected):
    random, count = Random(rejected), 56  # a block of SHAKE128
    for at in range(count):
        sums, a, v = mac_operands(board, random, count)
        a[at] = rejected
        check_mac(board, sums, a, v, skew=(at + at // 4) % 4)


@pytest.mark.parametrize("count", [1, 2, 3, 4])
def test_add_windows_adds_so_many_windows(board, count):
    random = Random(count)
    sums, table = ([random.randrange(-(2**31), 2**31) for _ in range(n)] for n in (64, 128))
    starts = (3, 0, 64, 17)[:count]
    expected = [(x + sum(table[at + i] for at in starts)) % 2**32 for i, x in enumerate(sums)]
    for symbol in "assembly_add_windows", "twin_add_windows":
        result = values(board.call(symbol, words(sums), words(table), count)[1])
        assert [x % 2**32 for x in result] == expected
