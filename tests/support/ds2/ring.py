"""The model's building blocks: the ring, packing, hashing and the samplers.

Polynomials are the last axis of int64 arrays. Nothing here is constant-time.
"""

import hashlib
import math
from decimal import Decimal, localcontext

import numpy as np

from tests.support import fips204
from tests.support.fips204 import N, Q

# The NTT by its definition: output j is the value at the root 1753^(2 * brv(j) + 1).
# A sum of 256 products of two residues is below 2^54.
_ODD = [2 * int(f"{j:08b}"[::-1], 2) + 1 for j in range(N)]
_POWERS = np.array([pow(1753, power, Q) for power in range(2 * N)])
_FORWARD = _POWERS[np.outer(_ODD, range(N)) % (2 * N)]
_INVERSE = _POWERS[-np.outer(range(N), _ODD) % (2 * N)] * pow(N, -1, Q) % Q

TRIAL_BYTES = 19


def ntt(polys):
    return np.inner(polys % Q, _FORWARD) % Q


def inverse_ntt(polys):
    return np.inner(polys % Q, _INVERSE) % Q


def centred(polys):
    return (polys + Q // 2) % Q - Q // 2


def times(c, polys):
    """c * polys, centred: the product over the integers if that is below q/2."""
    return centred(inverse_ntt(ntt(c) * ntt(polys)))


def norm_squared(polys):
    return int((polys * polys).sum())


def pack(polys, bits):
    """Least significant bit first; negative values in two's complement."""
    columns = polys.reshape(-1, 1) >> np.arange(bits) & 1
    return np.packbits(columns.astype(np.uint8), bitorder="little").tobytes()


def unpack(data, bits, signed=False):
    columns = np.unpackbits(np.frombuffer(data, np.uint8), bitorder="little").reshape(-1, N, bits)
    values = columns @ (1 << np.arange(bits))
    return values - (values >> bits - 1 << bits) if signed else values


def hash_of(tag, *parts, length=64):
    """H. An integer argument is one byte."""
    data = b"".join(bytes([part]) if isinstance(part, int) else part for part in (tag, *parts))
    return fips204.shake(data, length)


def uniform(seed, row, column):
    """RejNTTPoly. 336 candidates fall short with a chance below 2^-500."""
    stream = hashlib.shake_128(seed + bytes([column, row])).digest(3 * 336)
    candidates = np.frombuffer(stream, np.uint8).reshape(-1, 3) @ [1, 2**8, 2**16] % 2**23
    return candidates[candidates < Q][:N]


def sample_in_ball(ctilde, tau):
    return np.array(fips204.challenge(ctilde, tau))


def exp(m, e):
    """About 2^63 * exp(-m / 2^(2e + 1)), to the bit."""
    x = m << 60 - 2 * e
    p = 2**63 // math.factorial(16)
    for j in range(15, -1, -1):
        p = 2**63 // math.factorial(j) - (x * p >> 64)
    for _ in range(3):
        p = p * p >> 63
    return p


def accepts(coin, m, e):
    return int.from_bytes(coin, "little") // 2 < exp(m, e)


def _cumulative():
    with localcontext() as context:
        context.prec = 60
        weights = [(Decimal(-x * x) / 8).exp() for x in range(20)]
        return [int(2**72 * sum(weights[: j + 1]) / sum(weights)) for j in range(19)]


CUMULATIVE = _cumulative()


def trial(data, e):
    """What 19 bytes of the stream give: a sample, or None."""
    x = sum(bound <= int.from_bytes(data[:9], "little") for bound in CUMULATIVE)
    negative, rest = divmod(int.from_bytes(data[9:11], "little"), 2**15)
    u = rest % 2 ** (e - 1)
    size = x * 2 ** (e - 1) + u
    if not accepts(data[11:], u * (u + x * 2**e), e) or (negative and size == 0):
        return None
    return -size if negative else size


def trials(stream, e):
    """trial() over a whole stream: the values, and which of them passed.

    Doubles settle the comparisons that are not close, and trial() itself the others.
    """
    rows = np.frombuffer(stream, np.uint8).reshape(-1, TRIAL_BYTES)
    pick = rows[:, :9] @ 256.0 ** np.arange(-9, 0)
    bounds = np.array([bound / 2**72 for bound in CUMULATIVE])
    x = np.searchsorted(bounds, pick - 2**-40)
    negative, rest = np.divmod(rows[:, 9:11] @ [1, 256], 2**15)
    u = rest % 2 ** (e - 1)
    values = (x * 2 ** (e - 1) + u) * (1 - 2 * negative)
    coin = rows[:, 11:] @ 256.0 ** np.arange(-8, 0)
    margin = np.exp(-u * (u + x * 2**e) / 2 ** (2 * e + 1)) - coin
    passed = margin > 0
    close = (x != np.searchsorted(bounds, pick + 2**-40)) | (abs(margin) < 2**-40) | (values == 0)
    for at in np.flatnonzero(close):
        value = trial(rows[at].tobytes(), e)
        passed[at], values[at] = value is not None, value or 0
    return values, passed


def gauss_stream(e, seed, j):
    """448 trials fall short of 256 samples with a chance below 2^-120."""
    return hash_of(7, e, seed, j, length=448 * TRIAL_BYTES)


def gauss(e, seed, count):
    """Polynomials 0 to count - 1."""
    values, passed = trials(b"".join(gauss_stream(e, seed, j) for j in range(count)), e)
    pairs = zip(values.reshape(count, -1), passed.reshape(count, -1), strict=True)
    return np.array([row[keep][:N] for row, keep in pairs])
