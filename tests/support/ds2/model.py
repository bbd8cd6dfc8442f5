"""DS2 in Python, written from the scheme's description and not from the C, to test the C against.

Every party's secrets are at hand and all randomness is an argument, so that a test can replay it.
"""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import pairwise

import numpy as np
from dilithium_py import ml_dsa

from tests.support.ds2.ring import (
    accepts,
    centred,
    gauss,
    hash_of,
    inverse_ntt,
    norm_squared,
    ntt,
    pack,
    sample_in_ball,
    times,
    uniform,
    unpack,
)
from tests.support.fips204 import N, Q

D = 13
R_WIDTH = 13
PARTIES = range(2, 17)


class Refused(Exception):
    """Its arguments are the reason and, where one is at fault, the party."""


@dataclass(frozen=True)
class Set:
    number: int
    k: int
    ell: int
    eta: int
    tau: int
    ctilde_bytes: int
    t: int
    e: int

    @property
    def sigma(self):
        return 2**self.e

    @property
    def share_bound(self):
        """Squared, as are the next two."""
        return 384 * (self.k + self.ell) * self.sigma**2

    def z_bound(self, n):
        return n * self.share_bound + self.tau * self.k * 2**31

    @property
    def r_bound(self):
        return 4032 * self.k * 4**R_WIDTH

    def z_bits(self, n):
        return self.e + 4 + (1 if n <= 4 else 2)

    @property
    def public_key_bytes(self):
        return 33 + 320 * self.k

    def signature_bytes(self, n):
        return self.ctilde_bytes + 32 * (self.k + self.ell) * self.z_bits(n) + 32 * n


SETS = {
    44: Set(44, 4, 4, 2, 39, 32, 520, 15),
    65: Set(65, 6, 5, 4, 49, 48, 1250, 16),
    87: Set(87, 8, 7, 2, 60, 64, 880, 16),
}


@lru_cache(8)
def expand_a(p, rho):
    return np.array([[uniform(rho, a, b) for b in range(p.ell)] for a in range(p.k)])


def a_bar_times(p, rho, vector):
    """[A | I] * vector mod q."""
    product = inverse_ntt((expand_a(p, rho) * ntt(vector[: p.ell])).sum(axis=1))
    return (product + vector[p.ell :]) % Q


def expand_s(p, seed):
    halves = getattr(ml_dsa, f"ML_DSA_{p.number}")._expand_vector_from_seed(seed)
    rows = [
        half[j, 0].coeffs
        for half, size in zip(halves, (p.ell, p.k), strict=True)
        for j in range(size)
    ]
    return centred(np.array(rows))


def power2round(t):
    t1 = t + 2 ** (D - 1) - 1 >> D
    return t1, t - (t1 << D)


def unpack_residues(data):
    polys = unpack(data, 23)
    if polys.max() >= Q:
        raise Refused("encoding")
    return polys


@dataclass(frozen=True)
class PublicKey:
    p: Set
    encoded: bytes

    @classmethod
    def of(cls, p, n, rho, t1):
        return cls(p, bytes([n]) + rho + pack(t1, 10))

    @property
    def n(self):
        return self.encoded[0]

    @property
    def rho(self):
        return self.encoded[1:33]

    @property
    def t1(self):
        return unpack(self.encoded[33:], 10)

    @property
    def tr(self):
        return hash_of(4, self.p.number, self.encoded)

    def mu(self, message, context=b""):
        if len(context) > 255:
            raise Refused("context")
        return hash_of(8, self.tr, len(context), context, message)


class Group:
    """An honest key generation from each party's (rho_i, xi_i). Party i is at index i - 1."""

    def __init__(self, p, draws):
        self.p, self.n = p, len(draws)
        self.rhos, self.xis = zip(*draws, strict=True)
        # The four broadcasts are rho_hashes, rhos, t_hashes and packed_ts.
        self.rho_hashes = [hash_of(0, self.n, i, rho) for i, rho in enumerate(self.rhos, 1)]
        self.rho = hash_of(1, *self.rhos, length=32)
        self.secrets = [
            expand_s(p, hash_of(2, p.number, self.n, i, self.rho, xi))
            for i, xi in enumerate(self.xis, 1)
        ]
        self.ts = [a_bar_times(p, self.rho, s) for s in self.secrets]
        self.packed_ts = [pack(t, 23) for t in self.ts]
        self.t_hashes = [hash_of(3, self.rho, i, t) for i, t in enumerate(self.packed_ts, 1)]
        t1, self.t0 = power2round(sum(self.ts) % Q)
        self.key = PublicKey.of(p, self.n, self.rho, t1)


@lru_cache(4)
def commitment_key(p, mu):
    kappa = hash_of(5, mu, length=32)
    key = np.zeros((2 * p.k, 14 * p.k, N), np.int64)
    for a in range(2 * p.k):
        key[a, a] = 1
        for b in range(p.k if a < p.k else 2 * p.k, 14 * p.k):
            key[a, b] = uniform(kappa, a, b)
    return key


def commit(p, mu, w, r):
    rows = (commitment_key(p, mu) * ntt(r)).sum(axis=1)
    rows[p.k :] += ntt(w)
    return pack(rows % Q, 23)


@lru_cache(32)
def expand_r(p, seed):
    return gauss(R_WIDTH, seed, 14 * p.k)


def digest(commitments):
    """h."""
    return hash_of(9, pack(sum(map(unpack_residues, commitments)) % Q, 23))


def challenge_seed(p, mu, h):
    return hash_of(6, mu, h, length=p.ctilde_bytes)


def challenge(p, mu, h):
    return sample_in_ball(challenge_seed(p, mu, h), p.tau)


def session_seeds(group, i, counter, rnd, mu):
    seeds = hash_of(10, group.xis[i - 1], counter.to_bytes(8, "little"), rnd, mu, length=96)
    return seeds[:64], seeds[64:]


class Session:
    """Party i's attempt. Unlike a secure element, it answers as often as it is asked."""

    def __init__(self, group, i, counter, rnd, mu):
        self.p, self.rho, self.s, self.mu = group.p, group.rho, group.secrets[i - 1], mu
        self.rho_y, self.rho_r = session_seeds(group, i, counter, rnd, mu)
        self.y = gauss(self.p.e, self.rho_y, self.p.k + self.p.ell)

    @cached_property
    def commitment(self):
        w = a_bar_times(self.p, self.rho, self.y)
        return commit(self.p, self.mu, w, expand_r(self.p, self.rho_r))

    def respond(self, h):
        """The response, or None for a restart."""
        p = self.p
        v = times(challenge(p, self.mu, h), self.s)
        z = self.y + v
        a = 2 * int((z * v).sum()) - norm_squared(v) + 24 * p.sigma * p.t + p.t**2
        if (
            accepts(hash_of(11, self.rho_y, length=8), min(max(a, 0), 10 * p.sigma**2), p.e)
            and norm_squared(v) <= p.t**2
            and norm_squared(z) <= p.share_bound
            and abs(z).max() < 8 * p.sigma
        ):
            return pack(z, p.e + 4) + self.rho_r
        return None


def split_response(p, response):
    return unpack(response[:-32], p.e + 4, signed=True), response[-32:]


def fits(z, bits):
    return -(2 ** (bits - 1)) <= z.min() and z.max() < 2 ** (bits - 1)


def encode(key, ctilde, z, seeds):
    """Keeps the low bits of a coefficient that does not fit, and the order of the seeds."""
    return ctilde + pack(z, key.p.z_bits(key.n)) + b"".join(seeds)


def decode(key, signature):
    p, end = key.p, len(signature) - 32 * key.n
    z = unpack(signature[p.ctilde_bytes : end], p.z_bits(key.n), signed=True)
    seeds = [signature[at : at + 32] for at in range(end, len(signature), 32)]
    return signature[: p.ctilde_bytes], z, seeds


def combine(group, mu, commitments, responses):
    """The signature, or None for a restart. Raises Refused with the party that cheated."""
    p, h = group.p, digest(commitments)
    c = challenge(p, mu, h)
    zs, seeds = zip(*(split_response(p, response) for response in responses), strict=True)
    for i, (z, seed, t, commitment) in enumerate(
        zip(zs, seeds, group.ts, commitments, strict=True), 1
    ):
        r = expand_r(p, seed)
        if norm_squared(z) > p.share_bound:
            raise Refused("norm of z", i)
        if norm_squared(r) > p.r_bound:
            raise Refused("norm of r", i)
        if commit(p, mu, a_bar_times(p, group.rho, z) - times(c, t), r) != commitment:
            raise Refused("opening", i)
        if seeds.index(seed) + 1 != i:
            raise Refused("equal seeds", seeds.index(seed) + 1, i)
    z = sum(zs)
    z[p.ell :] -= times(c, group.t0)
    parts = challenge_seed(p, mu, h), z, sorted(seeds)
    if fits(z, p.z_bits(group.n)) and not faults(group.key, mu, *parts):
        return encode(group.key, *parts)
    return None


def faults(key, mu, ctilde, z, seeds):
    """Every condition that a decoded signature fails, in the verifier's order."""
    p = key.p
    r = sum(expand_r(p, seed) for seed in seeds)
    w = a_bar_times(p, key.rho, z) - times(sample_in_ball(ctilde, p.tau), key.t1 << D)
    failed = {
        "seed order": any(first >= second for first, second in pairwise(seeds)),
        "norm of z": norm_squared(z) > p.z_bound(key.n),
        "norm of r": norm_squared(r) > key.n * p.r_bound,
        "hash": ctilde != challenge_seed(p, mu, hash_of(9, commit(p, mu, w, r))),
    }
    return [reason for reason, fails in failed.items() if fails]


def verify(key, message, signature, context=b""):
    """The reasons to refuse the signature: none if it is valid."""
    if len(key.encoded) != key.p.public_key_bytes:
        return ["key length"]
    if key.n not in PARTIES:
        return ["n"]
    if len(signature) != key.p.signature_bytes(key.n):
        return ["length"]
    return faults(key, key.mu(message, context), *decode(key, signature))
