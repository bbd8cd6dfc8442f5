"""Pieces of FIPS 204 in Python, for tests that look inside a signature."""

import hashlib
from functools import cache

import numpy as np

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


INVERSE_ZETAS = [pow(zeta, -1, Q) for zeta in ZETAS]


def ntt(w, inverse=False):
    """Algorithms 41 and 42, with all the butterflies of a layer at once."""
    w, zetas = np.array(w) % Q, np.array(INVERSE_ZETAS if inverse else ZETAS)
    for blocks in sorted((1, 2, 4, 8, 16, 32, 64, 128), reverse=inverse):
        a, b = w.reshape(blocks, 2, -1).swapaxes(0, 1)
        z = zetas[blocks : 2 * blocks, None]
        w = np.hstack((a + b, (a - b) * z) if inverse else (a + b * z, a - b * z)).ravel() % Q
    return (w * pow(N, -1, Q) % Q if inverse else w).tolist()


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
    a = np.array([[entry(rho, i, j, aes) for j in range(len(vector))] for i in range(k)])
    return [ntt(row, inverse=True) for row in (a * [ntt(part) for part in vector]).sum(axis=1)]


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
