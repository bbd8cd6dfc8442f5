"""Every way to multiply by the challenge, against the schoolbook, on the host and on ARM."""

from functools import cache
from random import Random

import pytest

from tests.support import compiler
from tests.support.commands import run
from tests.support.fips204 import N, Q, pack
from tests.support.kernels import KERNEL_SETS, PROGRAMS, STRICT, Board, values

LEVELS = [(2, 39), (4, 49), (2, 60)]  # eta and tau
SMALL_WAYS = {"sparse": 1, "small-ntt": 2, "kronecker": 3}
WAYS = SMALL_WAYS | {"t0-ntt": 4, "t1-sparse": 5}
MAX_TAU = 60

each_level = pytest.mark.parametrize("level", range(3), ids=["44", "65", "87"])


def schoolbook(c, s):
    """c maps positions to signs."""
    product = [0] * N
    for at, sign in c.items():
        shifted = [-x for x in s[N - at :]] + s[: N - at]
        product = [total + sign * x for total, x in zip(product, shifted, strict=True)]
    return product


def compress(c):
    """The `challenge` of mldsa/layout.h: terms X^e, listed by e mod 4."""
    exponents = sorted((at + N * (sign < 0) for at, sign in c.items()), key=lambda e: e % 4)
    ends = [sum(e % 4 <= r for e in exponents) for r in range(4)]
    return bytes(ends) + bytes(e // 4 for e in exponents).ljust(MAX_TAU, b"\0")


def challenges(random, tau):
    def signed(positions):
        return {at: random.choice((1, -1)) for at in positions}

    yield dict.fromkeys(range(tau), 1)
    yield dict.fromkeys(range(N - tau, N), -1)
    yield signed([0, 255, *random.sample(range(1, 255), tau - 2)])
    yield dict.fromkeys(random.sample(range(N), tau), 1)
    yield dict.fromkeys(random.sample(range(N), tau), -1)
    yield signed(random.sample(range(N), tau))
    for r, sign in (0, 1), (3, -1):  # all in one class
        yield dict.fromkeys(random.sample(range(r, N, 4), tau), sign)


def operands(random, c, low, high):
    yield from ([x] * N for x in (low, high, 0, max(low, -1)))
    yield from ([x] + [0] * (N - 1) for x in (1, max(low, -1)))
    yield from ([0] * (N - 1) + [x] for x in (1, max(low, -1)))
    yield [low, high] * (N // 2)
    # Every term pulls one coefficient the same way. Kronecker's carries meet at the two ends.
    for target in 0, N - 1, random.randrange(N):
        for direction in 1, -1:
            s = [random.randint(low, high) for _ in range(N)]
            for at, sign in c.items():
                s[target - at] = high if sign * direction * (-1 if at > target else 1) > 0 else low
            yield s
    for _ in range(3):
        yield [random.randint(low, high) for _ in range(N)]


@cache
def cases(level, operand):
    """The compressed challenge, the packed operand and their product, which for t1 is -c t1 2^d."""
    random, (eta, tau) = Random(level), LEVELS[level]
    ranges = {"s": (-eta, eta), "t0": (1 - 2**12, 2**12), "t1": (0, 1023)}
    low, high = ranges[operand]
    found, reached = [], set()
    for c in challenges(random, tau):
        for s in operands(random, c, low, high):
            fields, product = [high - x for x in s], schoolbook(c, s)
            reached |= set(product)
            if operand == "t1":
                fields, product = s, [(-x << 13) % Q for x in product]
            found.append((compress(c), pack(fields, (high - low).bit_length()), product))
    assert {tau * high, -tau * high} <= reached
    return found


def operand_of(way):
    return "s" if way in SMALL_WAYS else way[:2]


def as_expected(way, product):
    """Only the product with t1 is taken modulo q."""
    return [x % Q for x in product] if operand_of(way) == "t1" else product


@pytest.fixture(scope="module")
def host():
    program = compiler.program("cc", *STRICT, "-Os", *compiler.SANITISERS, PROGRAMS / "products.c")

    def multiply(level, way, pairs):
        requests = b"".join(bytes([level, WAYS[way]]) + c + packed for c, packed, *_ in pairs)
        replies = values(run(program, stdin=requests, text=False))
        assert len(replies) == N * len(pairs)
        return [replies[at : at + N] for at in range(0, len(replies), N)]

    return multiply


@pytest.fixture(scope="module", params=KERNEL_SETS, ids=lambda kernels: kernels.name)
def board(request):
    return Board(request.param, "products.c", "-O3")


@each_level
@pytest.mark.parametrize("way", WAYS)
def test_product_on_host(host, way, level):
    chosen = cases(level, operand_of(way))
    found = [as_expected(way, product) for product in host(level, way, chosen)]
    assert found == [product for *_, product in chosen]


@each_level
@pytest.mark.parametrize("way", WAYS)
@pytest.mark.sample("*-44")
def test_product_on_arm(board, way, level):
    memory, at = Random(0).randbytes(board.word("memory_bytes")), board.word("product_offset")
    for n, (c, packed, product) in enumerate(cases(level, operand_of(way))):
        skews = {3: n % 4, 4: n // 4 % 4}
        failed, after = board.call("multiply", level, WAYS[way], memory, c, packed, skews=skews)
        assert not failed
        assert as_expected(way, values(after[at : at + 4 * N])) == product, n


@each_level
@pytest.mark.parametrize("way", SMALL_WAYS)
def test_malformed_key_gives_a_bounded_product(host, way, level):
    random, (eta, tau) = Random(level), LEVELS[level]
    size = N // 8 * (2 * eta).bit_length()
    keys = [b"\xff" * size, *(random.randbytes(size) for _ in range(8))]
    pairs = [(compress(c), key) for c in challenges(random, tau) for key in keys]
    assert max(abs(x) for product in host(level, way, pairs) for x in product) < 2**10
