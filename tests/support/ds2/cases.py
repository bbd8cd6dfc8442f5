"""Fixed inputs for the model, signatures made to order, and the C library to hold against it."""

import itertools
import math
from functools import cache

import numpy as np

from tests.support import compiler
from tests.support.ds2 import binding, model
from tests.support.ds2.builds import PROGRAMS
from tests.support.ds2.ring import hash_of, times
from tests.support.fips204 import N, shake

MESSAGE, CONTEXT = b"Open the vault at noon.", b"tests"
RND = shake(b"rnd", 64)


@cache
def load_probe(fault=None):
    """The library, with the functions of ds2_probe.c that look inside it."""
    flags = "-O2", "-shared", "-fPIC"
    return binding.load(compiler.host_program(PROGRAMS / "ds2_probe.c", *flags, fault=fault))


def fixed(label, length=32):
    return shake(repr(label).encode(), length)


def randoms(number, n):
    return [fixed((number, n, i), 64) for i in range(n)]


@cache
def group_of(number, n):
    return model.Group(model.SETS[number], [(r[:32], r[32:]) for r in randoms(number, n)])


def signers(library, group, message=MESSAGE, context=CONTEXT):
    """The same group in C: each party's workspace, with the message in it, and its share."""
    _, _, shares = binding.generate(library, group.p.number, randoms(group.p.number, group.n))
    parties = []
    for share in shares:
        ws = binding.Workspace(library)
        confirmed = ws.confirm(share, group.key.tr)
        ws.sign_begin(confirmed, message, context)
        parties.append((ws, confirmed))
    return parties


def coin_of(group, i, counter, mu):
    """The coin of that attempt, as a fraction. It is independent of y, r and the challenge."""
    rho_y, _ = model.session_seeds(group, i, counter, RND, mu)
    return int.from_bytes(hash_of(11, rho_y, length=8), "little") / 2**64


def counters_with_coin(group, i, mu, low, high):
    return (c for c in itertools.count() if low <= coin_of(group, i, c, mu) < high)


@cache
def transcript(number, n):
    """mu, and the counters, commitments and responses of an attempt that every party accepts.

    Choosing low coins saves the 39 attempts that sixteen parties may need.
    """
    group = group_of(number, n)
    mu, parties = group.key.mu(MESSAGE, CONTEXT), range(1, n + 1)
    counters = [next(counters_with_coin(group, i, mu, 0, 0.6)) for i in parties]
    sessions = [model.Session(group, i, counters[i - 1], RND, mu) for i in parties]
    commitments = [session.commitment for session in sessions]
    h = model.digest(commitments)
    return mu, counters, commitments, [session.respond(h) for session in sessions]


@cache
def signature_of(number, n):
    mu, _, commitments, responses = transcript(number, n)
    return model.combine(group_of(number, n), mu, commitments, responses)


def seeds_of(n):
    return sorted(fixed(("seed", i)) for i in range(n))


def hollow_key(p, n):
    """With t1 = 0, w does not depend on c, so that any z at all can be made into a signature."""
    return model.PublicKey.of(p, n, fixed("rho"), np.zeros((p.k, N), np.int64))


def close_over(key, w, seeds):
    """The c~ for which the verifier's hash holds, if it arrives at this w."""
    p, mu = key.p, key.mu(MESSAGE, CONTEXT)
    r = sum(model.expand_r(p, seed) for seed in seeds)
    return model.challenge_seed(p, mu, hash_of(9, model.commit(p, mu, w, r)))


def hollow_signature(key, z, seeds):
    return model.encode(key, close_over(key, model.a_bar_times(key.p, key.rho, z), seeds), z, seeds)


def insider_signature(group, y, seeds):
    """One who has every share signs with any mask. Only the bounds can be wrong."""
    p, key = group.p, group.key
    ctilde = close_over(key, model.a_bar_times(p, key.rho, y), seeds)
    c = model.sample_in_ball(ctilde, p.tau)
    z = y + times(c, sum(group.secrets))
    z[p.ell :] -= times(c, group.t0)
    return model.encode(key, ctilde, z, seeds)


def with_norm(p, norm_squared):
    """A z of exactly this squared norm, spread over all its polynomials and both signs."""
    count, spare = N * (p.k + p.ell), 16
    size = math.isqrt(norm_squared // count)
    z, left = np.full(count, size), norm_squared - (count - spare) * size**2
    for at in range(spare):
        z[at] = math.isqrt(left)
        left -= int(z[at]) ** 2
    assert left == 0
    return (z * np.random.RandomState(0).choice([-1, 1], count)).reshape(-1, N)
