"""Key generation, signing and the central element: every byte of the C against the model."""

import numpy as np
import pytest

from tests.support.cover import in_turn
from tests.support.ds2 import binding, model
from tests.support.ds2.binding import Failure, Status
from tests.support.ds2.cases import (
    CONTEXT,
    MESSAGE,
    RND,
    fixed,
    group_of,
    hollow_key,
    randoms,
    seeds_of,
    signature_of,
    signers,
    transcript,
    with_norm,
)
from tests.support.ds2.ring import hash_of, pack
from tests.support.fips204 import N, Q

# Each set meets a few sizes of group. Each other size meets one set.
FEW = 2, 4, 5, 16
GROUPS = [(number, n) for number in model.SETS for n in FEW]
GROUPS += [
    pytest.param(number, n, marks=pytest.mark.long)
    for n, number in in_turn([n for n in model.PARTIES if n not in FEW], model.SETS)
]
each_set = pytest.mark.parametrize("p", model.SETS.values(), ids=model.SETS)


@pytest.fixture(scope="module")
def library(ds2_library):
    return binding.load(ds2_library)


@pytest.fixture
def ws(library):
    return binding.Workspace(library)


def failure_of(call, *arguments):
    with pytest.raises(Failure) as caught:
        call(*arguments)
    return caught.value.status, caught.value.culprits


@pytest.mark.parametrize(("number", "n"), GROUPS)
def test_key_generation_matches(library, ws, number, n):
    group = group_of(number, n)
    rounds, keys, shares = binding.generate(library, number, randoms(number, n))
    assert rounds == [group.rho_hashes, list(group.rhos), group.t_hashes, group.packed_ts]
    assert set(keys) == {group.key.encoded}
    assert ws.public_key(number, group.rhos, group.packed_ts) == group.key.encoded
    assert ws.key_hash(number, group.key.encoded) == group.key.tr
    for i, share in enumerate(shares, 1):
        body = b"DS2S" + bytes([1, number, n, i]) + group.rho + group.key.tr + group.xis[i - 1]
        body += hash_of(12, body, length=32)
        assert share == body + b"\xff" * 16
        assert ws.confirm(share, group.key.tr) == body + hash_of(13, body, length=16)


@pytest.mark.parametrize(("number", "n"), GROUPS)
@pytest.mark.sample("44-*", "65-5", "87-2")
def test_a_signature_matches_and_both_verify_it(library, ws, number, n):
    group = group_of(number, n)
    key, parties = group.key.encoded, signers(library, group)
    mu, counters, commitments, responses = transcript(number, n)
    assert ws.message_hash(group.key.tr, MESSAGE, CONTEXT) == mu
    for (party, share), counter, commitment in zip(parties, counters, commitments, strict=True):
        assert party.commit(share, RND, counter) == commitment
    h = ws.challenge(number, commitments)
    assert h == model.digest(commitments)
    assert [party.respond(share, h) for party, share in parties] == responses
    for i, parts in enumerate(zip(group.packed_ts, commitments, responses, strict=True), 1):
        ws.check(number, key, mu, h, i, *parts)
    signature = ws.combine(number, key, mu, h, group.packed_ts, responses)
    assert signature == signature_of(number, n)
    assert len(signature) == group.p.signature_bytes(n)
    assert model.verify(group.key, MESSAGE, signature, CONTEXT) == []
    assert ws.refusal(number, key, MESSAGE, signature, CONTEXT) is None


@pytest.mark.parametrize("attempts", [24, pytest.param(500, marks=pytest.mark.long)])
@each_set
@pytest.mark.sample("44-*")
def test_responses_and_restarts_match(library, p, attempts):
    group = group_of(p.number, 2)
    (party, share), mu = signers(library, group)[1], group.key.mu(MESSAGE, CONTEXT)
    counters = [0, 2**32, 2**64 - 1, *(int.from_bytes(fixed(a, 8), "big") for a in range(attempts))]
    restarts = 0
    for counter in counters:
        rnd, h = fixed(("rnd", counter), 64), fixed(("h", counter), 64)
        session = model.Session(group, 2, counter, rnd, mu)
        assert party.commit(share, rnd, counter) == session.commitment
        response = party.respond(share, h)
        assert response == session.respond(h)
        restarts += response is None
    assert 0 < restarts < len(counters)


@pytest.mark.parametrize("context_bytes", [0, 1, 70, 255])
@pytest.mark.parametrize("message_bytes", [0, 69, 70, 71, 10_000])
def test_mu_matches(library, ws, context_bytes, message_bytes):
    group = group_of(44, 2)
    context, message = fixed("context", context_bytes), fixed("message", message_bytes)
    mu = group.key.mu(message, context)
    assert ws.message_hash(group.key.tr, message, context) == mu
    party, share = signers(library, group, message, context)[0]
    assert party.commit(share, RND, 0) == model.Session(group, 1, 0, RND, mu).commitment


@each_set
def test_rounding_matches_at_its_edges(ws, p):
    edges = np.array(
        [0, 1, 4095, 4096, 4097, 8191, 8192, Q - 4098, Q - 4097, Q - 4096, Q - 2, Q - 1]
    )
    t = np.resize(edges, (p.k, N))
    parts = [pack((t + 15) % Q, 23), *[pack(np.full_like(t, Q - 1), 23)] * 15]
    rhos = seeds_of(16)
    key = model.PublicKey.of(p, 16, hash_of(1, *rhos, length=32), model.power2round(t)[0])
    assert ws.public_key(p.number, rhos, parts) == key.encoded


@pytest.mark.parametrize("value", [Q, 2**23 - 1])
def test_a_residue_of_q_or_more_names_its_party(ws, value):
    _, _, commitments, _ = transcript(44, 4)
    polys = model.unpack_residues(commitments[2])
    polys[-1, -1] = value
    altered = [*commitments[:2], pack(polys, 23), commitments[3]]
    assert failure_of(ws.challenge, 44, altered) == (Status.ENCODING, [3])
    with pytest.raises(model.Refused, match="encoding"):
        model.digest(altered)


@pytest.mark.parametrize("at", [0, 2500, -33, -1], ids=["z first", "z middle", "z last", "seed"])
def test_a_wrong_opening_names_its_party(ws, at):
    group, (mu, _, commitments, responses) = group_of(44, 4), transcript(44, 4)
    altered = bytearray(responses[2])
    altered[at] ^= 1
    responses = [*responses[:2], bytes(altered), responses[3]]
    with pytest.raises(model.Refused) as caught:
        model.combine(group, mu, commitments, responses)
    assert caught.value.args == ("opening", 3)
    arguments = group.key.encoded, mu, model.digest(commitments), 3, group.packed_ts[2]
    failure = failure_of(ws.check, 44, *arguments, commitments[2], responses[2])
    assert failure == (Status.OPENING, [3])


class Hollow:
    """Parties whose shares are all zero, so that each can open its commitment with any z."""

    def __init__(self, p, zs, seeds):
        self.p, self.n, self.key, self.mu = p, len(zs), hollow_key(p, len(zs)), fixed("mu", 64)
        self.rho, self.t0 = self.key.rho, self.key.t1
        self.ts = [self.t0] * self.n
        self.commitments, self.responses = [], []
        for z, seed in zip(zs, seeds, strict=True):
            w = model.a_bar_times(p, self.rho, z)
            self.commitments.append(model.commit(p, self.mu, w, model.expand_r(p, seed)))
            self.responses.append(pack(z, p.e + 4) + seed)

    def in_model(self):
        return model.combine(self, self.mu, self.commitments, self.responses)

    def in_c(self, ws):
        common = self.p.number, self.key.encoded, self.mu, model.digest(self.commitments)
        parts = [pack(t, 23) for t in self.ts]
        for i, values in enumerate(zip(parts, self.commitments, self.responses, strict=True), 1):
            ws.check(*common, i, *values)
        return ws.combine(*common, parts, self.responses)


@each_set
def test_a_response_may_reach_its_bound_and_no_more(ws, p):
    inside, outside = (with_norm(p, p.share_bound + excess) for excess in (0, 1))
    group = Hollow(p, [-inside // 2, inside], seeds_of(2))
    assert group.in_c(ws) == group.in_model() is not None
    group = Hollow(p, [-inside // 2, outside], seeds_of(2))
    assert failure_of(group.in_c, ws) == (Status.NORM, [2])
    with pytest.raises(model.Refused, match="norm of z"):
        group.in_model()


@each_set
def test_short_responses_with_a_long_sum_restart(ws, p):
    group = Hollow(p, [with_norm(p, p.share_bound)] * 2, seeds_of(2))
    assert group.in_model() is None
    assert group.in_c(ws) is None


@pytest.mark.parametrize(
    ("total", "fits"), [(-(2**19), 1), (-(2**19) - 1, 0), (2**19 - 1, 1), (2**19, 0)]
)
def test_a_sum_that_does_not_fit_restarts(ws, total, fits):
    zs = np.zeros((3, 8, N), np.int64)
    zs[:, -1, -1] = total // 3, total // 3, total - 2 * (total // 3)
    group = Hollow(model.SETS[44], zs, seeds_of(3))
    signature = group.in_c(ws)
    assert signature == group.in_model()
    assert (signature is not None) == fits


def test_equal_seeds_name_both_parties(ws):
    first, second = seeds_of(2)
    group = Hollow(model.SETS[44], np.zeros((3, 8, N), np.int64), [first, second, first])
    assert failure_of(group.in_c, ws) == (Status.EQUAL_SEEDS, [1, 3])
    with pytest.raises(model.Refused) as caught:
        group.in_model()
    assert caught.value.args == ("equal seeds", 1, 3)
