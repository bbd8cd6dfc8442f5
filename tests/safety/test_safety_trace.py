"""On ARM, assembly included: the same branches and addresses for any secrets, and the same operands
in every division and, on the Cortex-M3, every long multiply. On the Cortex-M33, where a skipped
instruction can take less time, also the same operands in the condition of every IT block."""

from functools import partial
from itertools import count, product
from random import Random

import pytest

from dilithium_lowmem.vectors import reference
from tests.support.arm.build import AES, MARKERS, Build, builds, builds_for_every_shape
from tests.support.arm.subject import Subject, mu_of
from tests.support.arm.trace import Tracer
from tests.support.cover import covering
from tests.support.faults import Fault
from tests.support.signing_model import rounds

SEED, ZEROS, ONES = bytes(range(32)), bytes(32), b"\xff" * 32


def sample_without_tables(subject):
    return [case for case in subject.sample() if not case.entries]


def leaks(build, cases_of=sample_without_tables):
    elf = build.elf(MARKERS)
    subject = Subject(build, elf)
    tracer, machine = Tracer(subject, elf, build.core), subject.machine

    def permute(state):
        machine.write(subject.sig, state)
        machine.call(tracer.permutation()[0], subject.sig)

    states = bytes(200), b"\xff" * 200, Random(0).randbytes(200)
    yield tracer.first_difference(*(partial(permute, state) for state in states))
    tracer.leave_out_the_permutation()

    pk, sk = reference.keypair(subject.algorithm, SEED)
    keys = sk, subject.with_other_secrets(sk, "random"), subject.with_other_secrets(sk, 0)
    # One round that is rejected, and one that is accepted.
    messages = (b"%d" % n for n in count())
    message = next(m for m in messages if len(rounds(subject.algorithm, sk, m, ZEROS)) == 2)
    mu = mu_of(sk[64:128], message)
    # Pairs of a function and its arguments before the case, for each of the secrets.
    with_seeds = [(SEED,), (ONES,)]
    with_keys = list(zip(keys, [message] * 3, (ZEROS, SEED, ONES), strict=True))
    runs = {
        "keygen": [(subject.keygen, with_seeds)],
        "sign": [(subject.sign, with_keys[: 2 if build.is_library else 3])],
        "sign_checked": [(subject.sign_checked, [(sk, pk, mu, ZEROS), (keys[1], pk, mu, SEED)])],
        "seed_public_key": [(subject.seed_public_key, with_seeds)],
        "seed_sign": [(subject.seed_sign, [(SEED, mu, ZEROS), (ONES, mu, SEED)])],
    }
    if build.is_library:
        runs["keygen"].append((subject.derive, [keys[:1], keys[1:2]]))
    for case in cases_of(subject):
        subject.set_table_for(case, pk)
        for function, secrets in runs[case.call]:
            found = tracer.first_difference(*(partial(function, *x, case) for x in secrets))
            least = 1 if function == subject.derive else 100 if "sign" in case.call else 1000
            assert len(tracer.recorded) > least, "the declassifications were not seen"
            yield found and f"{case.shape}: {found}"


@pytest.mark.parametrize("build", builds())
@pytest.mark.sample("ml-dsa-44-lowmem/asm m[43] gcc -O3", "ml-dsa-65-lowmem/tiny m4 gcc -O3")
def test_traces_do_not_depend_on_secrets(build):
    assert [each for each in leaks(build) if each] == []


@pytest.mark.long
@pytest.mark.parametrize("build", builds_for_every_shape())
def test_nor_do_they_in_any_shape_of_plan(build):
    assert [each for each in leaks(build, Subject.cases) if each] == []


@pytest.mark.long
@pytest.mark.parametrize(("what", "core"), [("library", "m3"), ("portable library", "m0")])
def test_nor_do_they_in_small_code(what, core):
    build = Build(what, core, flags=("-Os", "-DDILITHIUM_SMALL_CODE"))
    assert [each for each in leaks(build) if each] == []


IT_WAYS = ("m33", "m33-nodsp"), ("gcc", "clang"), ("-Os", "-O2", "-O3")
IT_BUILDS = [
    Build(what, core, compiler, (level,))
    for what, core, compiler, level in covering(
        product(("library", "portable library"), *IT_WAYS), 2
    )
]
IT_BUILDS += [Build("library", "m7", each, ("-O2",)) for each in ("gcc", "clang")]
IT_BUILDS += [Build("ml-dsa-44-lowmem/asm", "m33", flags=("-Os",))]
IT_BUILDS += [
    Build(what, "m33") for what in ("ml-dsa-65-lowmem/tiny", "m4-asm-ntt/dilithium2", AES)
]


@pytest.mark.parametrize("build", IT_BUILDS, ids=str)
@pytest.mark.sample("ml-dsa-44-lowmem/asm m33 gcc -Os")
def test_no_it_block_depends_on_a_secret(build):
    assert [each for each in leaks(build) if each] == []


SIGN_OF_W = "int32_t w0, w1 = decompose(p, &w0, w[i]);"
FAULTS = {
    "an address": (
        "m4",
        Fault(
            "math/rounding.h",
            SIGN_OF_W,
            f"{SIGN_OF_W} (void)((volatile uint8_t *)w1_encoded)[w0 & 1];",
        ),
        "decompose_row",
    ),
    "a division": (
        "m4",
        Fault(
            "math/rounding.h",
            SIGN_OF_W,
            f'{SIGN_OF_W} asm volatile("udiv ip, %0, %0" ::"r"(w0):"ip");',
        ),
        "decompose_row",
    ),
    "an IT block on the M33": (
        "m33",
        Fault(
            "math/rounding.h",
            SIGN_OF_W,
            f'{SIGN_OF_W} asm volatile("cmn %0, %1; it eq; moveq ip, ip" ::"r"(w0),"r"(Q):"cc");',
        ),
        "decompose_row",
    ),
    "a long multiply on the M3": (
        "m3",
        Fault(
            "backend/armv7m/ntt.inc",
            ".macro barrett x",
            ".macro barrett x\n smull r7, r8, \\x, z_low",
        ),
        "ntt_layer",
    ),
    "secrets in the M3's kernels for public data": (
        "m3",
        Fault("mldsa/matrix.h", "&& A->in_verification", "&& A"),
        "public",
    ),
    "a branch in assembly": (
        "m0",
        Fault(
            "backend/armv6m/ntt.inc",
            "lsrs x_low, x_low, #17",
            "lsrs x_low, #17\n bne 99f\nnop\n99:",
        ),
        "ntt_layer",
    ),
}


@pytest.mark.parametrize(("core", "fault", "culprit"), FAULTS.values(), ids=FAULTS)
@pytest.mark.sample("an address", "*kernels for public data")
def test_a_planted_leak_is_found(core, fault, culprit):
    build = Build("ml-dsa-44-lowmem/asm", core, flags=("-O1",), fault=fault)
    assert culprit in next(filter(None, leaks(build)))


@pytest.mark.long
def test_a_leak_planted_in_signing_from_a_seed_is_found():
    old = "add_column_in_quarters(op, &seed->t,"
    leak = "(void)((volatile uint8_t *)op->poly)[seed->s[0]],"
    fault = Fault("mldsa/secret_key.h", old, f"{leak} {old}")
    build = Build("library", flags=("-O1",), fault=fault)
    found = leaks(build, lambda subject: subject.cases("seed_sign: rows 1"))
    assert "from_seed" in next(filter(None, found))
