"""The distributions of the C library's sampler and rejection step. Every seed is fixed.

Each statistic is a score: its distance from theory in standard errors. Sound code stays within
LIMIT but for a chance of 6 in 100,000 a score; each kind of planted fault passes it.
`pytest -s` prints the scores.
"""

import itertools
import math

import numpy as np
import pytest

from ds2.tools import derive
from tests.support.ds2 import binding, model, ring
from tests.support.ds2.builds import ds2_fault
from tests.support.ds2.cases import (
    CONTEXT,
    MESSAGE,
    RND,
    coin_of,
    counters_with_coin,
    fixed,
    group_of,
    load_probe,
    signers,
)

LIMIT = 4
WIDTHS = 13, 15, 16
SEEDS, ATTEMPTS = 96, 300  # 6.3 million samples; a seed gives 65,536
each_set = pytest.mark.parametrize("p", derive.SETS, ids=lambda p: p.number)


def soak(count):
    return pytest.param(count, marks=pytest.mark.soak)


def long(*values):
    return pytest.param(*values, marks=pytest.mark.long)


@pytest.fixture(scope="module")
def library(ds2_library):
    return binding.load(ds2_library)


def beyond_limit(scores):
    print({name: round(float(score), 2) for name, score in scores.items()})
    return {name for name, score in scores.items() if not abs(score) < LIMIT}


def count_score(hits, trials, chance):
    return (hits - trials * chance) / math.sqrt(trials * chance * (1 - chance))


def chi_square_score(bins, counts, chances):
    """By Wilson and Hilferty's cube root, which makes the statistic all but normal."""
    observed, expected = np.bincount(bins, counts), np.bincount(bins, chances) * counts.sum()
    freedom = len(observed) - 1
    ratio, spread = ((observed - expected) ** 2 / expected).sum() / freedom, 2 / (9 * freedom)
    return (ratio ** (1 / 3) - 1 + spread) / math.sqrt(spread)


def trials_used(poly, e, seed, index):
    """The samples are a subsequence of the stream's candidates: this is where it ends.

    If they are not, it is infinite, and the pass rate's score is NaN, which fails.
    """
    candidates = enumerate(ring.trials(ring.gauss_stream(e, seed, index), e)[0].tolist(), 1)
    for sample in poly.tolist():
        used = next((at for at, value in candidates if value == sample), math.inf)
    return used


def sampler_scores(library, e, seeds):
    ws, sigma = binding.Workspace(library), 2**e
    values = np.arange(-10 * sigma, 10 * sigma + 1)
    chances = np.exp(-((values / sigma) ** 2) / 2)
    chances /= chances.sum()
    counts, neighbours = np.zeros_like(values), 0
    for number in range(seeds):
        seed = fixed(("sampler", number), 32 if e == 13 else 64)
        polys = ws.gauss(e, seed, 256)
        samples = polys.ravel()
        np.add.at(counts, samples + 10 * sigma, 1)
        neighbours += samples @ np.roll(samples, 1) / sigma**2
    total, used = counts.sum(), sum(trials_used(poly, e, seed, j) for j, poly in enumerate(polys))

    def weight(chosen):
        return count_score(counts[chosen].sum(), total, chances[chosen].sum())

    # Sixteen bins to each step of the sampler's staircase, out to four sigma.
    bins = np.clip(values * 32 // sigma, -129, 128) + 129
    return {
        "shape": chi_square_score(bins, counts, chances),
        "low bits": chi_square_score(values % 256, counts, chances),
        "variance": (counts @ (values / sigma) ** 2 - total) / math.sqrt(2 * total),
        "mean": counts @ values / sigma / math.sqrt(total),
        "symmetry": count_score(counts[values < 0].sum(), counts[values != 0].sum(), 1 / 2),
        "zero": weight(values == 0),
        "beyond 3 sigma": weight(abs(values) > 3 * sigma),
        "beyond 4.5 sigma": weight(abs(values) > 4.5 * sigma),
        "neighbours": neighbours / math.sqrt(total),
        "pass rate": count_score(polys.size, used, derive.pass_rate()),
    }


@pytest.mark.parametrize("seeds", [SEEDS, soak(2048)])
@pytest.mark.parametrize("e", WIDTHS)
@pytest.mark.sample("13-*")
def test_the_sampler_is_gaussian(library, e, seeds):
    assert not beyond_limit(sampler_scores(library, e, seeds))


def attempts_of(library, p, counters):
    """For each attempt of party 1 in C: its coin, its verdict, and two lengths in units of sigma.

    They are those of v = c * s and of z's component along v. A z that the C withholds is the
    model's, which is the C's whenever there is one to compare.
    """
    group = group_of(p.number, 2)
    (ws, share), mu = signers(library, group)[0], group.key.mu(MESSAGE, CONTEXT)
    rows = []
    for counter in counters:
        h = fixed(("h", counter), 64)
        ws.commit(share, RND, counter)
        response = ws.respond(share, h)
        v = ring.times(model.challenge(group.p, mu, h), group.secrets[0])
        z = model.Session(group, 1, counter, RND, mu).y + v
        assert response is None or np.array_equal(model.split_response(group.p, response)[0], z)
        length = math.sqrt(ring.norm_squared(v))
        along = (z * v).sum() / length
        coin = coin_of(group, 1, counter, mu)
        rows.append((coin, response is not None, length / p.sigma, along / p.sigma))
    return np.array(rows).T


def plain_scores(library, p, count):
    _, accepted, _, along = attempts_of(library, p, range(count))
    kept = along[accepted == 1]
    print(f"accepted {accepted.mean():.4f} of {count}, where 1/M is {1 / p.m:.4f}")
    return {
        "acceptance": count_score(accepted.sum(), count, 1 / p.m),
        "correlation": kept.sum() / math.sqrt(len(kept)),
    }


def close_call_scores(library, p, count):
    """The same two questions, asked of the attempts on which they turn.

    Unrejected, z leans along v by |v| / sigma, about 0.012 of its spread: plain sampling needs
    100,000 attempts to notice. But the coin is independent of z and v, and one far from 1/M settles
    the verdict whatever they are. So only coins in a band around 1/M are tried. A blind verdict,
    coin < 1/M, would leave the whole lean, and a mean `along * verdict` of |v| / (sigma M). Where
    the real verdict differs from it, all that must be taken back. The band's edges lose 0.3 %.
    """
    group, rate = group_of(p.number, 2), 1 / p.m
    reach = 3 * rate * p.t / 1.3 / p.sigma
    mu = group.key.mu(MESSAGE, CONTEXT)
    band = counters_with_coin(group, 1, mu, rate - reach, rate + reach)
    coin, accepted, lean, along = attempts_of(library, p, itertools.islice(band, count))
    overruled = (coin < rate) - accepted
    removed = 2 * reach * along * overruled / (rate * lean.mean())
    # With u normal and the coin uniform on -3..3, each is 6 |u| with the chance |u| / 6, else 0.
    error = math.sqrt((6 * math.sqrt(8 / math.pi) - 1) / count)
    print(f"removed {removed.mean():.2f} +- {error:.2f} of the lean")
    return {
        "acceptance": overruled.sum() / math.sqrt(count * math.sqrt(2 / math.pi) / 6),
        "correlation": (removed.mean() - 1) / error,
    }


@pytest.mark.parametrize("count", [150, soak(4000)])
@each_set
@pytest.mark.sample("65-*")
def test_one_attempt_in_m_is_accepted(library, p, count):
    assert not beyond_limit(plain_scores(library, p, count))


@pytest.mark.parametrize("count", [ATTEMPTS, soak(4000)])
@each_set
@pytest.mark.sample("44-*")
def test_an_accepted_z_is_uncorrelated_with_the_share(library, p, count):
    assert not beyond_limit(close_call_scores(library, p, count))


def in_sampler(old, new):
    return ds2_fault("gauss.h", old, new)


SAMPLER_FAULTS = {
    "minus zero kept": (in_sampler("& ~minus_zero", ""), {"zero"}),
    "u halved in m": (
        in_sampler("u * (u + (x << e))", "u * (u / 2 + (x << e))"),
        {"shape", "pass rate"},
    ),
    "half a percent too wide": (
        in_sampler("(size ^ sign) - sign", "((size + size / 200) ^ sign) - sign"),
        {"variance", "beyond 3 sigma"},
    ),
    "one minus in 128 lost": (
        in_sampler("(int32_t)(pair << 16)", "(int32_t)(trial[0] < 2 ? 0 : pair << 16)"),
        {"mean", "symmetry"},
    ),
    "short table": (in_sampler("x += 1 - borrow;", "x += j < 8 && !borrow;"), {"beyond 4.5 sigma"}),
    "one u in 16 made even": (
        in_sampler("(x << (e - 1)) + u)", "(x << (e - 1)) + (trial[0] < 16 ? u & ~1u : u))"),
        {"low bits"},
    ),
}


@pytest.mark.long
@pytest.mark.parametrize("name", SAMPLER_FAULTS)
def test_a_planted_bias_in_the_sampler_is_caught(name):
    fault, caught_by = SAMPLER_FAULTS[name]
    library = load_probe(fault)
    assert caught_by <= beyond_limit(sampler_scores(library, 13, SEEDS))


EXPONENT = "excess(m->z_norm + (24 * t << e) + t * t, m->y_norm)"
BLIND = ds2_fault("sign.h", EXPONENT, "(24 * t << e) + t * t")
BACKWARDS = ds2_fault("sign.h", EXPONENT, "excess(m->y_norm + (24 * t << e) + t * t, m->z_norm)")
LENIENT = ds2_fault("sign.h", "24 * t", "22 * t")
NEVER = ds2_fault("sign.h", EXPONENT, "0")


@pytest.mark.long
@pytest.mark.parametrize(
    ("fault", "scores", "caught_by"),
    [
        (BLIND, close_call_scores, "correlation"),
        long(BACKWARDS, close_call_scores, "correlation"),
        long(LENIENT, close_call_scores, "acceptance"),
        long(NEVER, plain_scores, "acceptance"),
    ],
    ids=["blind to v", "sign of v", "M 1.6 % low", "no rejection"],
)
def test_a_planted_bias_in_the_rejection_step_is_caught(fault, scores, caught_by):
    library = load_probe(fault)
    assert caught_by in beyond_limit(scores(library, derive.SETS[0], ATTEMPTS))
