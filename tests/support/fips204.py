"""Pieces of FIPS 204 in plain Python, for tests that look inside a signature."""

import hashlib
from functools import cache

from dilithium_lowmem.keys import table
from dilithium_lowmem.vectors.aes_variant import Ring

Q, N = 8380417, 256
ZETAS = [pow(1753, int(f"{k:08b}"[::-1], 2), Q) for k in range(N)]
# By the public key's size: k, l, tau, beta, omega, gamma1, gamma2, lambda / 4.
SETS = {
    1312: (4, 4, 39, 78, 80, 2**17, (Q - 1) // 88, 32),
    1952: (6, 5, 49, 196, 55, 2**19, (Q - 1) // 32, 48),
    2592: (8, 7, 60, 120, 75, 2**19, (Q - 1) // 32, 64),
}


def layers(inverse):
    """Each block's start, half-length and root."""
    for half in sorted((1, 2, 4, 8, 16, 32, 64, 128), reverse=not inverse):
        for start in range(0, N, 2 * half):
            yield start, half, pow(ZETAS[(N + start) // (2 * half)], -1 if inverse else 1, Q)


def ntt(w, inverse=False):
    w = list(w)
    for start, half, z in layers(inverse):
        for j in range(start, start + half):
            a, b = w[j], w[j + half]
            pair = (a + b, (a - b) * z) if inverse else (a + b * z, a - b * z)
            w[j], w[j + half] = pair[0] % Q, pair[1] % Q
    return [x * pow(N, -1, Q) % Q for x in w] if inverse else w


def pack(values, bits):
    return sum(x << bits * i for i, x in enumerate(values)).to_bytes(N * bits // 8, "little")


def shake(data, length):
    return hashlib.shake_256(data).digest(length)


def unpack(data, bits):
    number = int.from_bytes(data[: N * bits // 8], "little")
    return [number >> bits * i & 2**bits - 1 for i in range(N)]


@cache
def entry(rho, row, column, aes):
    if aes:  # round 3.1's variant
        return Ring().rejection_sample_ntt_poly(rho, row, column).coeffs
    return unpack(table.entry(rho, row, column), 24)


@cache
def matrix_times(rho, vector, k, aes=False):
    transformed = [ntt(part) for part in vector]
    rows = (
        [sum(entry(rho, i, j, aes)[n] * x[n] for j, x in enumerate(transformed)) for n in range(N)]
        for i in range(k)
    )
    return [ntt(row, inverse=True) for row in rows]


def multiply(a, b):
    """Centred."""
    product = ntt([x * y for x, y in zip(ntt(a), ntt(b), strict=True)], inverse=True)
    return [(x + Q // 2) % Q - Q // 2 for x in product]


def challenge(ctilde, tau):
    stream, c = shake(ctilde, 1024), [0] * N
    signs, candidates = int.from_bytes(stream[:8], "little"), iter(stream[8:])
    for term, i in enumerate(range(N - tau, N)):
        j = next(x for x in candidates if x <= i)
        c[i] = c[j]
        c[j] = -1 if signs >> term & 1 else 1
    return c
