"""Signatures that must be refused, each for its own reason, and the attacks that shaped DS2.

Wherever one can be made, a case has a single fault, so that no other check can stand in.
"""

import ctypes
import math
from dataclasses import replace

import numpy as np
import pytest

from tests.support.ds2 import binding, model
from tests.support.ds2.cases import (
    CONTEXT,
    MESSAGE,
    RND,
    close_over,
    counters_with_coin,
    fixed,
    group_of,
    hollow_key,
    hollow_signature,
    insider_signature,
    load_probe,
    seeds_of,
    signature_of,
    signers,
    transcript,
    with_norm,
)
from tests.support.ds2.ring import centred, gauss, inverse_ntt, norm_squared, ntt, times
from tests.support.fips204 import N, Q

each_set = pytest.mark.parametrize("p", model.SETS.values(), ids=model.SETS)
each_size = pytest.mark.parametrize("n", [2, 4, 5, 16])


@pytest.fixture(scope="module")
def ws(ds2_library):
    return binding.Workspace(binding.load(ds2_library))


@pytest.fixture
def faults(ws):
    """All that the model finds wrong, having checked that the C gives the first as its reason."""

    def find(key, signature, message=MESSAGE, context=CONTEXT):
        found = model.verify(key, message, signature, context)
        refusal = ws.refusal(key.p.number, key.encoded, message, signature, context)
        assert refusal == (found[0] if found else None)
        return found

    return find


def flipped(data, bit):
    at = bit // 8 % len(data)
    return data[:at] + bytes([data[at] ^ 1 << bit % 8]) + data[at + 1 :]


@each_set
def test_lengths(faults, p):
    key, signature = group_of(p.number, 2).key, signature_of(p.number, 2)
    for altered in (
        b"",
        signature[:-1],
        signature[:-32],
        signature + b"\0",
        signature + b"\xff" * 32,
    ):
        assert faults(key, altered) == ["length"]
    for altered in b"", key.encoded[:-1], key.encoded + b"\0":
        assert faults(replace(key, encoded=altered), signature) == ["key length"]
    for other in model.SETS.values():
        assert faults(replace(key, p=other), signature) == ([] if other == p else ["key length"])


@pytest.mark.parametrize("n", [0, 1, 17, 255])
def test_a_group_of_the_wrong_size(faults, n):
    p = model.SETS[44]
    key, z = hollow_key(p, n), np.zeros((8, N), np.int64)
    signature = (
        hollow_signature(key, z, seeds_of(n)) if 0 < n < 255 else bytes(p.signature_bytes(n))
    )
    assert faults(key, signature) == ["n"]


@pytest.mark.parametrize(("n", "first"), [(2, 0), (5, 0), (5, 2), (16, 14)])
def test_exchanged_seeds(faults, n, first):
    key = group_of(44, n).key
    ctilde, z, seeds = model.decode(key, signature_of(44, n))
    seeds[first], seeds[first + 1] = seeds[first + 1], seeds[first]
    assert faults(key, model.encode(key, ctilde, z, seeds)) == ["seed order"]


def test_seeds_compare_as_unsigned_bytes_from_the_first_to_the_last(faults):
    key, z = hollow_key(model.SETS[44], 2), np.zeros((8, N), np.int64)
    for low, high in (
        (bytes(32), bytes(31) + b"\x01"),
        (b"\x7f" + b"\xff" * 31, b"\x80" + bytes(31)),
    ):
        assert faults(key, hollow_signature(key, z, [low, high])) == []
        assert faults(key, hollow_signature(key, z, [high, low])) == ["seed order"]


@pytest.mark.parametrize(("n", "also"), [(2, ["norm of r"]), (16, [])])
def test_a_repeated_seed(faults, n, also):
    """The repeat adds 2/n to the squared norm of r, whose bound leaves room for 1/8."""
    key, seeds = hollow_key(model.SETS[44], n), seeds_of(n)
    seeds[-1] = seeds[-2]
    r = sum(model.expand_r(key.p, seed) for seed in seeds)
    assert norm_squared(r) / (n * key.p.r_bound) == pytest.approx((1 + 2 / n) * 8 / 9, rel=0.04)
    signature = hollow_signature(key, np.zeros((8, N), np.int64), seeds)
    assert faults(key, signature) == ["seed order", *also]


@each_size
@each_set
def test_z_may_reach_its_bound_and_no_more(faults, p, n):
    key = hollow_key(p, n)
    for excess, expected in (0, []), (1, ["norm of z"]):
        z = with_norm(p, p.z_bound(n) + excess)
        assert faults(key, hollow_signature(key, z, seeds_of(n))) == expected


@each_set
def test_a_long_z_under_a_real_key(faults, p):
    group = group_of(p.number, 2)
    for share, expected in (0.93, []), (1.02, ["norm of z"]):
        y = with_norm(p, int(share * p.z_bound(2)))
        assert faults(group.key, insider_signature(group, y, seeds_of(2))) == expected


@pytest.mark.parametrize("n", [2, 5])
@each_set
def test_extreme_coefficients(faults, p, n):
    group, half = group_of(p.number, n), 2 ** (p.z_bits(n) - 1)
    key, z = hollow_key(p, n), np.zeros((p.k + p.ell, N), np.int64)
    z[0, 0], z[p.ell - 1, -1], z[p.ell, 0], z[-1, -1] = -half, half - 1, half - 1, -half
    assert faults(key, hollow_signature(key, z, seeds_of(n))) == []
    # The first of these has a squared norm of zero modulo 2^32, and modulo 2^48.
    for value in -half, half - 1:
        signature = hollow_signature(key, np.full_like(z, value), seeds_of(n))
        assert faults(key, signature) == ["norm of z"]
    top = model.PublicKey.of(p, n, group.rho, np.full((p.k, N), 1023))
    assert faults(top, hollow_signature(top, z, seeds_of(n))) == ["hash"]


@each_set
def test_r_may_reach_its_bound_and_no_more(p):
    """No seeds within reach give a long r, so here the bound comes down to meet an honest one."""
    probe = load_probe()
    ws, bound = binding.Workspace(probe), ctypes.c_uint64.in_dll(probe, "probe_r_bound")
    group, signature = group_of(p.number, 2), signature_of(p.number, 2)
    mu, _, commitments, responses = transcript(p.number, 2)
    key, h = group.key.encoded, model.digest(commitments)
    rs = [model.expand_r(p, response[-32:]) for response in responses]
    check = p.number, key, mu, h, 2, group.packed_ts[1], commitments[1], responses[1]
    try:
        bound.value = norm_squared(sum(rs))
        assert ws.refusal(p.number, key, MESSAGE, signature, CONTEXT) is None
        bound.value -= 1
        assert ws.refusal(p.number, key, MESSAGE, signature, CONTEXT) == "norm of r"
        assert ws.combine(p.number, key, mu, h, group.packed_ts, responses) is None
        bound.value = norm_squared(rs[1])
        ws.check(*check)
        bound.value -= 1
        with pytest.raises(binding.Failure) as caught:
            ws.check(*check)
        assert caught.value.args == (binding.Status.NORM, [2])
    finally:
        bound.value = 0


@each_set
def test_altered_inputs(faults, p):
    key, signature = group_of(p.number, 2).key, signature_of(p.number, 2)
    assert faults(key, signature) == []
    z_at, seeds_at = 8 * p.ctilde_bytes, 8 * (len(signature) - 64)
    for bit in 0, z_at - 1, z_at, seeds_at - p.z_bits(2), seeds_at + 255, -1:
        assert faults(key, flipped(signature, bit)) == ["hash"]
    for bit in 8, 8 * 33 - 1, 8 * 33, -1:
        assert faults(replace(key, encoded=flipped(key.encoded, bit)), signature) == ["hash"]
    assert faults(replace(key, encoded=flipped(key.encoded, 0)), signature) == ["length"]
    for message, context in (
        (flipped(MESSAGE, -1), CONTEXT),
        (MESSAGE + b"\0", CONTEXT),
        (MESSAGE, flipped(CONTEXT, 0)),
        (MESSAGE, b""),
        (CONTEXT[-1:] + MESSAGE, CONTEXT[:-1]),
    ):
        assert faults(key, signature, message, context) == ["hash"]


def test_a_context_too_long_for_its_length_byte(ws):
    key = group_of(44, 2).key
    with pytest.raises(binding.Failure) as caught:
        ws.refusal(44, key.encoded, MESSAGE, signature_of(44, 2), bytes(256))
    assert caught.value.status == binding.Status.ARGUMENT


def forge(key):
    """Commit to any w, zero the first l polynomials of z, and solve for the other k."""
    p, seeds = key.p, seeds_of(key.n)
    w = gauss(13, fixed("w"), p.k)
    ctilde = close_over(key, w, seeds)
    rest = centred(w + times(model.sample_in_ball(ctilde, p.tau), key.t1 << model.D))
    return ctilde, np.vstack([np.zeros((p.ell, N), np.int64), rest]), seeds


@pytest.mark.parametrize("n", [2, 5, 16])
@each_set
def test_the_keyless_forgery(faults, p, n):
    key = group_of(p.number, n).key
    ctilde, z, seeds = forge(key)
    assert model.faults(key, key.mu(MESSAGE, CONTEXT), ctilde, z, seeds) == ["norm of z"]
    assert math.sqrt(norm_squared(z)) == pytest.approx(Q * math.sqrt(N * p.k / 12), rel=0.05)
    if (p.number, n) == (44, 5):
        assert math.sqrt(norm_squared(z)) < 13517347 * n**1.5  # the bound in the thesis's code

    # Its coefficients need 23 bits, so it reaches a verifier only cut to size, one way or another.
    half = 2 ** (p.z_bits(n) - 1)
    assert not model.fits(z, p.z_bits(n))
    for cut in z, z.clip(-half, half - 1):
        assert faults(key, model.encode(key, ctilde, cut, seeds)) == ["norm of z", "hash"]


@each_set
def test_only_the_norm_stops_a_keyless_forgery_that_can_be_encoded(faults, p):
    """A made-up key, with one coefficient in each row of t1, sets the forgery's length."""
    t1 = np.zeros((p.k, N), np.int64)
    for value, expected in (16, []), (120, ["norm of z"]):
        t1[:, 0] = value << p.e - 15
        key = model.PublicKey.of(p, 16, fixed("rho"), t1)
        assert faults(key, model.encode(key, *forge(key))) == expected


@each_set
def test_one_mask_under_two_challenges_gives_the_share_so_the_c_answers_once(ws, p):
    group = group_of(p.number, 2)
    mu, hs = group.key.mu(MESSAGE, CONTEXT), [fixed(("h", i), 64) for i in range(2)]
    counter = next(counters_with_coin(group, 1, mu, 0, 0.6))
    session = model.Session(group, 1, counter, RND, mu)
    z, other_z = (model.split_response(p, session.respond(h))[0] for h in hs)
    c, other_c = (model.challenge(p, mu, h) for h in hs)
    inverse = np.array([pow(int(value), -1, Q) for value in ntt(c - other_c)])
    assert np.array_equal(centred(inverse_ntt(ntt(z - other_z) * inverse)), group.secrets[0])

    party, share = signers(ws.library, group)[0]
    party.commit(share, RND, counter)
    assert party.respond(share, hs[0]) == session.respond(hs[0])
    with pytest.raises(binding.Failure) as caught:
        party.respond(share, hs[1])
    assert caught.value.status == binding.Status.NO_SESSION
    assert party.output() == b""
