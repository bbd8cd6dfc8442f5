"""The C library's building blocks against the model, and both against their definitions."""

import ctypes
import random
from decimal import Decimal, localcontext

import numpy as np
import pytest

from dilithium_lowmem.keys import table
from tests.support import fips204
from tests.support.ds2 import binding, model, ring
from tests.support.ds2.cases import fixed, load_probe, seeds_of
from tests.support.fips204 import N, Q

WIDTHS = 13, 15, 16


@pytest.fixture(scope="module")
def ws(ds2_library):
    return binding.Workspace(binding.load(ds2_library))


@pytest.fixture(scope="module")
def probe():
    return load_probe()


def exp_inputs(e, count):
    top, generator = 10 * 4**e, random.Random(e)
    near_powers = [2**bit + step for bit in range(2 * e + 4) for step in (-1, 0, 1)]
    return [*near_powers, top - 1, top, *(generator.randint(0, top) for _ in range(count))]


def test_the_models_ring_is_that_of_fips_204():
    poly = ring.uniform(fixed("ring"), 2, 3)
    assert poly.tolist() == fips204.unpack(table.entry(fixed("ring"), 2, 3), 24)
    assert ring.ntt(poly).tolist() == fips204.ntt(poly.tolist())
    assert ring.inverse_ntt(poly).tolist() == fips204.ntt(poly.tolist(), inverse=True)
    assert ring.pack(poly, 23) == fips204.pack(poly.tolist(), 23)


@pytest.mark.parametrize("count", [10_000, pytest.param(500_000, marks=pytest.mark.long)])
@pytest.mark.parametrize("e", WIDTHS)
def test_exp_matches_to_the_bit(ws, e, count):
    for m in exp_inputs(e, count):
        assert ws.library.ds2_block_exp(m, e) == ring.exp(m, e), m


@pytest.mark.parametrize("e", WIDTHS)
def test_exp_is_within_2_to_the_minus_56_of_the_exponential(ws, e):
    with localcontext() as context:
        context.prec = 40
        for m in exp_inputs(e, 3000):
            exact = 2**63 * (Decimal(-m) / 2 ** (2 * e + 1)).exp()
            assert abs(ws.library.ds2_block_exp(m, e) - exact) <= 2 ** (63 - 56), m
    assert ws.library.ds2_block_exp(0, e) == 2**63


def edge_trials(e):
    """Each side of every threshold, with u and the sign at their ends and the coin on its edge."""
    picks = [0, 2**72 - 1, *(bound + step for bound in ring.CUMULATIVE for step in (-1, 0))]
    picks += [bound - 2**bit for bound in ring.CUMULATIVE for bit in (8, 40)]
    for pick in picks:
        x = sum(bound <= pick for bound in ring.CUMULATIVE)
        for pair in 0, 1, 0x4000, 0x7FFF, 0x8000, 0x8001, 0xC000, 0xFFFF:
            u = pair % 2 ** (e - 1)
            edge = 2 * ring.exp(u * (u + x * 2**e), e)
            for coin in 0, edge - 1, min(edge, 2**64 - 1), 2**64 - 1:
                yield (pick | pair << 72 | coin << 88).to_bytes(19, "little")


@pytest.mark.parametrize("e", WIDTHS)
def test_trials_match_at_every_edge(probe, e):
    cases, value = list(edge_trials(e)), ctypes.c_int32()
    expected = [ring.trial(case, e) for case in cases]
    found = [value.value if probe.probe_trial(ctypes.byref(value), c, e) else None for c in cases]
    assert found == expected
    assert {None, 0, 10 * 2**e - 1, 1 - 10 * 2**e} <= set(found)
    values, passed = ring.trials(b"".join(cases), e)
    assert [v if ok else None for v, ok in zip(values, passed, strict=True)] == expected


@pytest.mark.parametrize("seed_bytes", [32, 64])
@pytest.mark.parametrize("e", WIDTHS)
def test_gauss_matches(ws, e, seed_bytes):
    seed = fixed("gauss", seed_bytes)
    polys = ws.gauss(e, seed, 256)
    assert np.array_equal(polys, ring.gauss(e, seed, 256))
    stream = ring.gauss_stream(e, seed, 255)
    one_by_one = (ring.trial(stream[at : at + 19], e) for at in range(0, len(stream), 19))
    assert polys[255].tolist() == [value for value in one_by_one if value is not None][:N]


def test_uniform_entries_match(ws):
    for row, column in np.ndindex(16, 112):
        seed = fixed("kappa")
        assert np.array_equal(ws.uniform(seed, row, column), ring.uniform(seed, row, column))


@pytest.mark.parametrize(("fill", "n"), [(None, 1), (Q, 2), (-Q, 5), (Q - 1, 16)])
@pytest.mark.parametrize("p", model.SETS.values(), ids=model.SETS)
def test_commit_matches(ws, p, fill, n):
    w = np.full((p.k, N), fill) if fill else np.random.RandomState(0).randint(-Q, Q, (p.k, N))
    mu, seeds = fixed("mu", 64), seeds_of(n)
    r = sum(model.expand_r(p, seed) for seed in seeds)
    assert ws.commit_to(p.number, mu, w, seeds) == model.commit(p, mu, w, r)


@pytest.mark.parametrize("p", model.SETS.values(), ids=model.SETS)
def test_the_rejection_step_decides_at_exactly_its_bounds(probe, p):
    ws, y_seed = binding.Workspace(probe), fixed("y", 64)

    def verdict(a=0, v_norm=p.t**2, z_norm=p.share_bound, too_wide=0):
        # 2 <z, v> - |v|^2 = |z|^2 - |z - v|^2
        y_norm = z_norm + 24 * p.sigma * p.t + p.t**2 - a
        norms = (ctypes.c_uint64 * 3)(v_norm, y_norm, z_norm)
        return probe.probe_verdict(ws.memory, p.number, y_seed, norms, too_wide)

    assert verdict() == verdict(a=-1) == verdict(a=-(2**45)) == 1
    assert verdict(v_norm=p.t**2 + 1) == 0
    assert verdict(z_norm=p.share_bound + 1) == 0
    assert verdict(too_wide=1) == 0

    coin = ring.hash_of(11, y_seed, length=8)
    passes, fails = 0, 10 * p.sigma**2
    while fails - passes > 1:
        middle = (passes + fails) // 2
        passes, fails = (middle, fails) if ring.accepts(coin, middle, p.e) else (passes, middle)
    assert (verdict(a=passes), verdict(a=fails)) == (1, 0)
    # Without the clamp, this would wrap to an exponent of zero.
    assert verdict(a=16 * p.sigma**2) == 0
