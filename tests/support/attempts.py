"""Any one attempt of algorithm 7, with the signature that it would give even if it is rejected."""

from functools import cache, cached_property
from typing import NamedTuple

import numpy as np

from tests.support.fips204 import SETS, Q, challenge, matrix_times, multiply, pack, shake, unpack

MAX_ATTEMPTS = 1000


class Attempt(NamedTuple):
    signature: bytes
    failures: list  # "z", "ct0", "hints", and the (row, position) of each r0 that is too large


class Signing:
    """An `rnd` of None is deterministic."""

    def __init__(self, public_key, secret_key, mu, rnd):
        self.parameters = k, columns, tau, beta, *_ = SETS[len(public_key)]
        self.rho, self.mu = secret_key[:32], mu
        self.rho_prime_prime = shake(secret_key[32:64] + (rnd or bytes(32)) + mu, 64)
        eta, rest = beta // tau, secret_key[128:]
        bits = 3 if eta == 2 else 4
        s = [eta - np.array(unpack(rest[32 * bits * i :], bits)) for i in range(columns + k)]
        self.s1, self.s2, rest = s[:columns], s[columns:], rest[32 * bits * len(s) :]
        self.t0 = [4096 - np.array(unpack(rest[416 * i :], 13)) for i in range(k)]
        self.attempt = cache(self._attempt)

    def _packed_mask(self, index):
        stream = shake(self.rho_prime_prime + index.to_bytes(2, "little"), 640)
        return unpack(stream, self.parameters[5].bit_length())

    def _attempt(self, number):
        k, columns, tau, beta, omega, gamma1, gamma2, ctilde_bytes = self.parameters
        values = (Q - 1) // (2 * gamma2)

        def high_bits(r):
            return (r % Q + gamma2 - 1) // (2 * gamma2) % values

        indices = range(number * columns, (number + 1) * columns)
        y = tuple(tuple(gamma1 - x for x in self._packed_mask(index)) for index in indices)
        w = np.array(matrix_times(self.rho, y, k))
        w1 = high_bits(w)
        encoded = b"".join(pack(row, 6 if values == 44 else 4) for row in w1.tolist())
        ctilde = shake(self.mu + encoded, ctilde_bytes)
        c = challenge(ctilde, tau)
        cs1, cs2, ct0 = (np.array([multiply(c, x) for x in v]) for v in (self.s1, self.s2, self.t0))
        z, r0 = y + cs1, (w - cs2 - 2 * gamma2 * w1 + Q // 2) % Q - Q // 2
        h = high_bits(w - cs2 + ct0) != w1

        verdicts = {
            "z": abs(z).max() >= gamma1 - beta,
            "ct0": abs(ct0).max() >= gamma2,
            "hints": h.sum() > omega,
        }
        failures = [name for name, fails in verdicts.items() if fails]
        failures += map(tuple, np.argwhere(abs(r0) >= gamma2 - beta).tolist())
        packed = (pack(row, gamma1.bit_length()) for row in ((gamma1 - z) % (2 * gamma1)).tolist())
        hints = bytes(h.nonzero()[1].tolist()).ljust(omega, b"\0")
        hints += bytes((h.sum(axis=1).cumsum() % 256).tolist())
        return Attempt(ctilde + b"".join(packed) + hints, failures)

    def accepts(self, signature):
        """Whether it is, to the bit, the signature of any attempt that passes every test."""
        _, _, _, beta, _, gamma1, _, ctilde_bytes = self.parameters
        packed_z = unpack(signature[ctilde_bytes:], gamma1.bit_length())
        near = abs(self._packed_masks - packed_z).max(axis=1) <= beta
        return any(self.attempt(n) == (signature, []) for n in near.nonzero()[0].tolist())

    @cached_property
    def _packed_masks(self):
        """The first column of each attempt's y, from which z differs by at most beta."""
        columns = self.parameters[1]
        return np.array([self._packed_mask(number * columns) for number in range(MAX_ATTEMPTS)])
