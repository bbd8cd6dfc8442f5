"""No one skipped instruction makes a signer use a rho'' that others know.

Such a signature would verify, and give away all of s1. docs/glitches.md has the method.
"""

import random

import pytest

from dilithium_lowmem import sim
from tests.support.faults import Fault
from tests.support.fips204 import shake
from tests.support.glitches import (
    PERMUTATION,
    RND,
    SEEDED,
    STORED,
    Call,
    Signer,
    key_pair,
    mu_of,
    report,
)
from tests.support.keys import SEED, SK, flipped

MU = mu_of(44, b"a message")
LIMIT = 8_000_000  # twice the halfwords that the slowest signer runs before its first test
WAYS, MODES = {"stored": STORED, "seed": SEEDED}, {"hedged": RND, "deterministic": None}


class Watched(Call):
    """A call up to its first test of r0. `used` collects each rho'' from which y is expanded."""

    def __init__(self, signer, rnd, **inputs):
        super().__init__(signer, MU, rnd, limit=LIMIT, until="r0_is_short", **inputs)
        self.used = set()
        self.first_use = self.entry_of("expand_mask")
        for function in "expand_mask", "add_mask":
            self.on_reaching(function, self.note_mask)

    def note_mask(self):
        self.used.add(self.third_argument())

    def third_argument(self):
        """That is rho'' for the functions of the mask, and s2 for the test of r0."""
        try:
            return self.read(self.register(2), 64)
        except sim.SimulationError:
            return None

    def skipping(self, positions):
        self.used.clear()
        for position, ending in self.skip_each(positions):
            yield position, self.outcome(ending)
            self.used.clear()


def earlier_state(signer, rnd):
    """What a call with a key that others know leaves if it is cut off with rho'' just confirmed."""
    known = {"seed": bytes(32), "secret_key": key_pair(44, bytes(32))[1]}
    after = "check_first_row" if signer.way == STORED else "sign_to_sink"
    call = Call(signer, MU, rnd, limit=LIMIT, until=after, **known)
    call.run_without_fault()
    return call.workspace()


def old_workspace(signer, rnd, before):
    if before == "earlier":
        return earlier_state(signer, rnd)
    return {"zeros": b"\0", "ones": b"\xff"}[before] * 8192


def positions(call):
    """Every execution before y is first expanded. In the check of the key, which is long and does
    not handle rho'', only each instruction's first and last; and a sample of the permutation."""
    end = call.entry_of("check_first_row") if call.signer.way == STORED else call.first_use
    chosen = {at for at in range(call.start, end) if not call.is_in_permutation(at)}
    chosen.update(*call.distinct(end, call.first_use + 1, opaque=[PERMUTATION]))
    return sorted(chosen | call.sample_of_permutation(end, 200))


def other_secrets(way):
    """Each differs in one word of K or of the seed, so that rho'' must depend on all eight."""
    for at in range(0, 32, 4):
        yield {"secret_key": flipped(SK, 32 + at)} if way == STORED else {"seed": flipped(SEED, at)}


def leaks(signer, rnd, before, choose=lambda _call, every: every):
    workspace = old_workspace(signer, rnd, before)
    call = Watched(signer, rnd, old_workspace=workspace)
    call.end_when_rejoined("expand_mask")
    right = shake(SK[32:64] + (rnd or bytes(32)) + MU, 64)
    assert call.used == {right}

    outcomes, suspects = [], {}
    for position, outcome in call.skipping(choose(call, positions(call))):
        outcomes.append(outcome)
        if outcome not in ("ERROR", "CRASH") and (wrong := call.used - {right}):
            suspects[position] = wrong, call.third_argument()
    report(outcomes)

    # Up to the first use of rho'', every key runs the same instructions. A run that has lost the
    # whole seed, so that its s is not the key's either, has nothing to give away.
    known, shows_secret = set(), set()
    for secret in other_secrets(signer.way) if suspects else ():
        other = Watched(signer, rnd, old_workspace=workspace, **secret)
        assert other.trace[: other.first_use] == call.trace[: call.first_use]
        for position, _ in other.skipping(suspects):
            wrong, s2 = suspects[position]
            if wrong & other.used:
                known.add(position)
            if signer.way == STORED or s2 != other.third_argument():
                shows_secret.add(position)
    print(len(suspects), "with another rho'',", len(known - shows_secret), "with another key")
    return [call.describe(position) for position in sorted(known & shows_secret)]


def deciding(call, every):
    """The instructions of the functions that derive and compare, and a few of the rest."""
    own = call.signer.way, "finish_rho_prime_prime", "confirm_rho_prime_prime", "finish_hash"
    own += "start_hash_with_encoded_k", "start_hash_with_k_of_seed", "open_seed"
    chosen = [at for at in every if call.function_at(at) in own]
    return chosen + random.Random(0).sample(every, 40)


@pytest.mark.parametrize(
    ("core", "way", "mode", "before"),
    [("m3", "stored", "hedged", "zeros"), ("m4", "seed", "deterministic", "earlier")],
)
def test_no_skip_of_a_sample_makes_rho_known(core, way, mode, before):
    assert leaks(Signer(WAYS[way], core), MODES[mode], before, deciding) == []


@pytest.mark.long
@pytest.mark.parametrize("before", ["zeros", "ones", "earlier"])
@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("core", ["m4", "m3"])
@pytest.mark.pairwise
def test_no_skip_makes_rho_known(core, way, mode, before):
    assert leaks(Signer(WAYS[way], core), MODES[mode], before) == []


REMOVED = {
    "comparison": Fault("mldsa/sign.h", "differs ? 0 : CONFIRMED", "CONFIRMED"),
    "failed start": Fault("mldsa/mask.h", "y->confirmation != CONFIRMED", "false"),
    "second K": Fault(
        "mldsa/secret_key.h", "open_seed(op, seed);", "if (seed->rho[0] == 0) open_seed(op, seed);"
    ),
}


@pytest.mark.parametrize(
    ("defence", "way"), [("comparison", "stored"), ("failed start", "seed"), ("second K", "seed")]
)
@pytest.mark.sample("comparison-stored")
def test_the_removal_of_a_defence_is_caught(defence, way):
    assert leaks(Signer(WAYS[way], "m3", fault=REMOVED[defence]), RND, "zeros", deciding)
