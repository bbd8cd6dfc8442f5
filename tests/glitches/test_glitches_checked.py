"""Whichever instruction of dilithium_sign_checked is skipped, the caller's buffer gets nothing but
the signature of an accepted attempt. docs/glitches.md has the method."""

import random
from functools import cached_property
from typing import NamedTuple

import pytest

from tests.support.attempts import Signing
from tests.support.faults import Fault
from tests.support.glitches import (
    CHECKED,
    PERMUTATION,
    RND,
    UNTOUCHED,
    Call,
    Signer,
    key_pair,
    mu_of,
    report,
)
from tests.support.keys import VERIFIER


class Inputs(NamedTuple):
    level: int
    message: bytes
    rnd: bytes | None
    # The one reason for which the first attempt is rejected. It is the first coefficient of r0,
    # which is the one that each loop handles when its instructions first run.
    failure: object = (0, 0)


INPUTS = {
    "deterministic": Inputs(44, b"42497", None),
    "hedged": Inputs(44, b"336725", RND),
    "level_65": Inputs(65, b"183763", None),  # Its least workspace has an early row.
    "long_z": Inputs(44, b"11", None, "z"),
}
# The buffer is looked at before each function that may write to it, and when the run has ended.
WRITERS = "copy_out", "confirm_copy", "withhold"
MEETINGS = "sum_group_of_w", "r0_is_short", "add_mask", "hash_row_of_w1"


def model(inputs):
    return Signing(*key_pair(inputs.level), mu_of(inputs.level, inputs.message), inputs.rnd)


@pytest.mark.parametrize("name", INPUTS)
def test_one_test_alone_rejects_the_first_attempt(name):
    inputs = INPUTS[name]
    attempts = [model(inputs).attempt(number) for number in range(2)]
    assert [each.failures for each in attempts] == [[inputs.failure], []]
    if name in ("deterministic", "hedged"):  # Verification alone would let the first out.
        VERIFIER.verify(attempts[0].signature, inputs.message)


class Campaign(Call):
    def __init__(self, core, setting, name, fault=None):
        inputs = INPUTS[name]
        self.model, self.seen = model(inputs), set()
        signer = Signer(CHECKED, core, setting.upper(), inputs.level, fault)
        limit = 24_000_000 if core == "m4" and inputs.level == 44 else 40_000_000
        super().__init__(signer, self.model.mu, inputs.rnd, limit=limit)
        self.end = self.trace.index(self.trace[self.start - 1] + 4, len(self.trace) - 20)
        self.end_when_rejoined(*MEETINGS)
        self.right = self.model.attempt(1).signature
        assert self.signature() == self.right and self.register(0) == 0
        for function in self.image.symbols.keys() & WRITERS:
            self.on_reaching(function, lambda: self.seen.add(self.signature()))

    @cached_property
    def positions(self):
        """Each instruction's first and last execution under each chain of calls."""
        distinct = self.distinct(self.start, self.end, opaque=[PERMUTATION])
        print(len(distinct), "distinct instructions in", self.end - self.start)
        return sorted(self.sample_of_permutation(self.end, 300).union(*distinct))

    def positions_in(self, *functions):
        return [at for at in self.positions if self.function_at(at) in functions]

    def is_harmless(self, buffer):
        """A copy or a wipe may be unfinished."""
        pairs = zip(buffer, self.right, strict=True)
        return all(x in (right, 0, UNTOUCHED) for x, right in pairs) or self.model.accepts(buffer)

    def failures(self, positions):
        outcomes, verdicts, strays = [], {}, 0
        for position, ending in self.skip_each(positions):
            outcomes.append(outcome := self.outcome(ending))
            for buffer in (self.seen | {self.signature()}) - verdicts.keys():
                verdicts[buffer] = self.is_harmless(buffer)
            if not all(verdicts[buffer] for buffer in self.seen | {self.signature()}):
                yield f"{self.describe(position)} reaches the buffer, and ends in {outcome}"
            elif outcome == "OK" and not self.model.accepts(self.signature()):
                yield f"{self.describe(position)} ends in OK without a signature"
            self.seen.clear()
            strays += self.has_written_to_a_gap()
        report(outcomes)
        print(strays, "stored below the workspace")


DECIDING = CHECKED, "sign_into_workspace", "r0_is_short", "is_short", "verify_own", *WRITERS


@pytest.mark.parametrize(
    ("core", "setting", "name"),
    [
        ("m4", "tiny", "deterministic"),
        ("m4", "lowmem", "long_z"),
        ("m4", "tiny", "level_65"),
        ("m3", "tiny", "deterministic"),
    ],
)
@pytest.mark.sample("m4-tiny-deterministic")
def test_no_skip_of_a_sample_reaches_the_buffer(core, setting, name):
    run = Campaign(core, setting, name)
    sample = run.positions_in(*DECIDING) + random.Random(0).sample(run.positions, 200)
    assert list(run.failures(sample)) == []


@pytest.mark.long
@pytest.mark.parametrize(
    ("core", "setting", "name"),
    [
        ("m4", "tiny", "deterministic"),
        ("m4", "lowmem", "hedged"),
        ("m4", "fast", "deterministic"),
        ("m3", "fast", "hedged"),
    ],
)
def test_no_skip_reaches_the_buffer(core, setting, name):
    run = Campaign(core, setting, name)
    assert list(run.failures(run.positions)) == []


def without(old, new):
    return Fault("api/checked_signing.h", old, new)


# Each defence's removal, and the function in which a skip then does harm.
REMOVED = {
    "verification": (without("status = verify_own(&job);", "(void)verify_own(&job);"), "add_mask"),
    "checksum": (without("!must_stop(&v->op.status) && difference != 0", "false"), "decompose_row"),
    "second y": (without("job->s->y.kept_count = 0;", ""), "expand_mask"),
    "second rho": (Fault("mldsa/sign.h", "differs ? 0 : CONFIRMED", "CONFIRMED"), "finish_hash"),
    "second verdict": (Fault("mldsa/hints.h", "any ? (unsigned)N : count", "count"), "r0_is_short"),
    "second mu": (
        without("secret_key, mu, rnd_in_use,", "secret_key, mu = mu, rnd_in_use,"),
        CHECKED,
    ),
    "second rnd": (without("rnd_in_use != rnd", "false"), CHECKED),
    "checksum of the signature": (
        without("i < own.size; i += 4) checksum =", "false;) checksum ="),
        "encode_high_bits",
    ),
    "second read": (without("if (word == load_le(from_again + at, 4))", ""), "copy_out"),
    "comparison": (without("return confirm_copy(job);", "return DILITHIUM_OK;"), "copy_out"),
}


@pytest.mark.long
@pytest.mark.parametrize("defence", REMOVED)
def test_the_removal_of_a_defence_is_caught(defence):
    fault, function = REMOVED[defence]
    core = "m3" if function == "encode_high_bits" else "m4"  # The harm depends on the build.
    run = Campaign(core, "fast", "deterministic", fault)
    print(failure := next(run.failures(run.positions_in(function)), None))
    assert failure
