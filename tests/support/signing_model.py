"""Signing as FIPS 204 has it, keeping what every round computed."""

import hashlib
from functools import cache
from itertools import count, islice
from typing import NamedTuple

from dilithium_lowmem.vectors import aes_variant
from tests.support.fips204 import SETS, Q, challenge, matrix_times, multiply, pack, shake, unpack


class Round(NamedTuple):
    w1: bytes
    ctilde: bytes
    low_bits_pass: bool
    short_parts: list[bytes]  # of z, packed, up to the first that is too long
    z_passes: bool


def sampled(algorithm, seed, nonce):
    """The start of a polynomial's stream: 64 bytes of seed give y, and 32 give A."""
    if algorithm.is_aes:
        return bytes(islice(aes_variant.stream(seed, nonce), 840))
    xof = hashlib.shake_128 if len(seed) == 32 else hashlib.shake_256
    return xof(seed + nonce.to_bytes(2, "little")).digest(840)


def representative(algorithm, sk, message):
    """mu, for an empty context."""
    return shake(
        sk[64:128] + bytes(2) + message if algorithm.is_ml_dsa else sk[64:96] + message, 64
    )


@cache
def rounds(algorithm, sk, message, rnd):
    """Up to the first round that passes both norm checks. Hints, which rarely fail, are ignored."""
    k, columns, tau, beta, _, gamma1, gamma2, ctilde_bytes = SETS[algorithm.public_key_bytes]
    eta, bits, fips = beta // tau, gamma1.bit_length(), algorithm.is_ml_dsa
    start, eta_bits = 128 if fips else 96, 3 if eta == 2 else 4
    s = [
        [eta - x for x in unpack(sk[start + 32 * eta_bits * i :], eta_bits)]
        for i in range(columns + k)
    ]
    mu = representative(algorithm, sk, message)
    seed = shake(sk[32:64] + rnd * fips + mu, 64)
    result = []
    for first in count(0, columns):
        streams = (sampled(algorithm, seed, first + j) for j in range(columns))
        y = tuple(tuple(gamma1 - x for x in unpack(stream, bits)) for stream in streams)
        span = (Q - 1) // (2 * gamma2)
        w = matrix_times(sk[:32], y, k, algorithm.is_aes)
        w1 = [[(x + gamma2 - 1) // (2 * gamma2) % span for x in row] for row in w]
        w1_bytes = b"".join(pack(row, 6 if span == 44 else 4) for row in w1)
        ctilde = shake(mu + w1_bytes, ctilde_bytes if fips else 32)
        c = challenge(ctilde, tau)
        low_bits_pass = all(
            abs((x - 2 * gamma2 * high - cs + Q // 2) % Q - Q // 2) < gamma2 - beta
            for i in range(k)
            for x, high, cs in zip(w[i], w1[i], multiply(c, s[columns + i]), strict=True)
        )
        parts = []
        for j in range(columns):
            z = [a + b for a, b in zip(y[j], multiply(c, s[j]), strict=True)]
            if max(map(abs, z)) >= gamma1 - beta:
                break
            parts.append(pack([gamma1 - x for x in z], bits))
        result.append(Round(w1_bytes, ctilde, low_bits_pass, parts, len(parts) == columns))
        if low_bits_pass and len(parts) == columns:
            return result
