"""Nothing that depends on a secret is left behind."""

from functools import partial
from itertools import count

import pytest

from dilithium_lowmem.keys import table
from dilithium_lowmem.vectors import reference
from tests.support.arm.build import YIELD, Build, builds, builds_for_every_shape
from tests.support.arm.subject import RAM, Subject, mu_of, what_is_left
from tests.support.contract import flipped
from tests.support.faults import Fault
from tests.support.signing_model import rounds

SEEDS = bytes(range(32)), bytes(range(100, 132))


class TwoRuns:
    """Runs each operation on two unrelated secrets. Whatever then differs came from them."""

    def __init__(self, build):
        self.subject = Subject(build, build.elf())
        pairs = [reference.keypair(self.subject.algorithm, seed) for seed in SEEDS]
        self.pks, self.sks = zip(*pairs, strict=True)

    def differences(self, name, operation, succeeds=True):
        a, b = (what_is_left(self.subject, partial(operation, i), succeeds) for i in range(2))
        places = [f"{RAM + 4 * x:#x}" if type(x) is int else x for x in a if a[x] != b[x]]
        return [f"{name}: {', '.join(places[:8])}"] if places else []

    def message(self, i):
        """The first key takes one attempt, and the second two."""
        algorithm, messages = self.subject.algorithm, (b"%03d" % n for n in count())
        return next(
            m for m in messages if len(rounds(algorithm, self.sks[i], m, SEEDS[i])) == 1 + i
        )

    def call(self, case, i, failing_callback=0):
        subject, seed, sk = self.subject, SEEDS[i], self.sks[i]
        subject.set_table_for(case, self.pks[i])
        subject.fail_callback(failing_callback)
        if case.call == "keygen":
            return subject.keygen(seed, case)
        if case.call == "sign":
            return subject.sign(sk, self.message(i), seed, case)
        if case.call == "seed_public_key":
            return subject.seed_public_key(seed, case, not failing_callback)
        mu = mu_of(sk[64:128], self.message(i))
        if case.call == "sign_checked":
            return subject.sign_checked(sk, self.pks[i], mu, seed, case)
        return subject.seed_sign(seed, mu, seed, case, not failing_callback)

    def derive(self, case, i, last_byte=b""):
        sk = self.sks[i]
        return self.subject.derive(sk[: len(sk) - len(last_byte)] + last_byte, case)

    def after_success(self, cases):
        for case in cases:
            yield from self.differences(case.shape, partial(self.call, case))
            if case.call == "keygen" and self.subject.is_library:
                yield from self.differences(f"{case.shape}, check", partial(self.derive, case))

    def after_failure(self):
        subject, failed = self.subject, partial(self.differences, succeeds=False)
        first = {case.call: case for case in reversed(subject.sample())}

        def sign(i, context_length=0):
            return subject.sign(
                self.sks[i], self.message(i), SEEDS[i], first["sign"], context_length
            )

        def sign_with_a_damaged_key(i):
            return subject.sign(flipped(self.sks[i], 0), b"", SEEDS[i], first["sign"])

        def sign_for_the_other_public_key(i):
            keys, mu = (self.sks[i], self.pks[1 - i]), mu_of(self.sks[i][64:128], self.message(i))
            return subject.sign_checked(*keys, mu, SEEDS[i], first["sign_checked"])

        def sign_with_a_bad_table(i):
            rho = self.sks[i][:32]
            level = {44: 2, 65: 3, 87: 5}[subject.number]
            subject.set_table(table.seal(rho + table.entry(rho, 0, 0)[:-3] + b"\xff" * 3, level))
            return sign(i)

        subject.set_table(b"")
        yield from failed("a damaged key", sign_with_a_damaged_key)
        if subject.algorithm.is_ml_dsa:
            yield from failed("a long context", partial(sign, context_length=256))
        if subject.is_library:
            yield from failed("a bad key", partial(self.derive, first["keygen"], last_byte=b"x"))
            yield from failed("another public key", sign_for_the_other_public_key)
            yield from failed("a bad table", sign_with_a_bad_table)
            for call in "seed_public_key", "seed_sign":
                operation = partial(self.call, first[call], failing_callback=2)
                yield from failed(f"{call}, a failing callback", operation)
        else:
            subject.machine.write("generator_status", b"\1")
            yield from failed("key generation, no randomness", partial(self.call, first["keygen"]))
            if subject.algorithm.is_ml_dsa:
                yield from failed("signing, no randomness", sign)


def residues(build):
    runs = TwoRuns(build)
    return [*runs.after_success(runs.subject.sample()), *runs.after_failure()]


@pytest.mark.parametrize("build", builds())
@pytest.mark.sample("library m4 clang -O2 44", "ml-dsa-44-lowmem/asm m4 gcc -O3")
def test_nothing_that_depends_on_a_secret_is_left(build):
    assert residues(build) == []


@pytest.mark.long
@pytest.mark.parametrize("build", builds_for_every_shape())
def test_nor_is_anything_in_any_shape_of_plan(build):
    runs = TwoRuns(build)
    assert list(runs.after_success(runs.subject.cases())) == []


@pytest.mark.long
def test_nor_is_anything_after_cancelling():
    """In the stack and the registers, which the tests on the host cannot see."""
    runs = TwoRuns(Build("library", flags=("-O2", YIELD)))
    for case in runs.subject.sample():
        for number in 1, 7, 20:
            cancelled = partial(runs.call, case, failing_callback=number)
            assert runs.differences(f"{case.shape}, at {number}", cancelled, succeeds=False) == []


@pytest.mark.long
def test_a_second_attempt_that_is_not_wiped_is_found():
    fault = Fault("mldsa/plan.h", "take_from(r, next_bytes)", "take_from(r, next_bytes - 8)")
    runs = TwoRuns(Build("library", flags=("-O1",), fault=fault))
    assert list(runs.after_success(runs.subject.cases("sign: rows 4"))) == []
    assert list(runs.after_success(runs.subject.cases("sign: rows 4, two attempts"))) != []


FORGOTTEN = {
    "the end of the workspace": Fault(
        "api/call.h", "clear_words(workspace, used)", "clear_words(workspace, used - 8)"
    ),
    "the dead stack": Fault("api/wipe_traces.h", "dead[STACK_WIPE_BYTES / 4]", "dead[16]"),
    "an FPU register": Fault(
        "math/rounding.h",
        "flagged[i] = flag_low_bits(w0, w1);",
        'flagged[i] = flag_low_bits(w0, w1); asm volatile("vmov s17, %0" ::"r"(w0));',
    ),
}


@pytest.mark.parametrize("fault", FORGOTTEN.values(), ids=FORGOTTEN)
@pytest.mark.sample("the dead stack")
def test_a_planted_residue_is_found(fault):
    assert residues(Build("ml-dsa-44-lowmem/asm", flags=("-O1",), fault=fault)) != []
