"""The workspaces that the other checks use really reach every shape of plan."""

import pytest
from unicorn import UC_HOOK_CODE

from dilithium_lowmem.vectors import reference
from tests.support.arm import shapes
from tests.support.arm.build import Build, builds_for_every_shape, symbols
from tests.support.arm.subject import Subject, mu_of
from tests.support.arm.trace import PERMUTATION

SEED = bytes(32)
# From the plan to the room, in mldsa/workspace.h: 16 bytes of counters, a quarter and poly.
PLAN_TO_ROOM = 16 + 256 + 1024


def found(algorithm, call, flags=()):
    cases = shapes.cases(algorithm, flags, calls=[call])
    return {case.shape.removeprefix(f"{call}: ") for case in cases}


@pytest.mark.parametrize(
    ("algorithm", "groups"), [(44, (1, 2, 4)), (65, (1, 2, 3, 6)), (87, (1, 2, 3, 4, 8))], ids=str
)
def test_the_shapes_are_those_of_the_design(algorithm, groups):
    k = groups[-1]
    rows = {f"rows {n}" for n in range(1, k + 1)}
    keeping = {"some kept", "two attempts", "two attempts, some kept"}
    keeping |= {"all kept", "all kept, y packed", "all kept, transformed"}
    signing = rows | {f"rows {k}, {each}" for each in keeping}
    by_table = rows | {f"rows {k}, y packed", f"rows {k}, transformed"}
    assert found(algorithm, "seed_sign") == signing
    assert found(algorithm, "sign") >= signing | {f"{x}, whole table" for x in by_table}
    assert found(algorithm, "sign") >= {
        f"{x}, short table" for x in signing if algorithm != 44 or "two attempts, some" not in x
    }

    whole_rows = {f"rows {n}" for n in groups}
    assert found(algorithm, "seed_public_key") == found(algorithm, "verify_stored") == whole_rows
    products = whole_rows | {"rows 1, in quarters"}
    assert found(algorithm, "keygen") == products
    tabled = {f"{x}, whole table" for x in (*products, f"rows {k}, transformed")}
    assert found(algorithm, "verify") == products | tabled

    private = shapes.cases(algorithm, [shapes.PRIVATE], ["sign: *borrowed*"])
    assert {case.plan.own_rows for case in private} == set(range(1, k))


SAMPLE = ("keygen*", "seed_public_key: rows 2", "verify*rows 4*", "*two attempts", "sign: rows 3")


@pytest.mark.parametrize(
    ("build", "patterns"),
    [
        pytest.param(Build("library", "m4", "clang", ("-O2",)), SAMPLE, id="sample"),
        *(pytest.param(*x.values, ["*"], id=x.id) for x in builds_for_every_shape()),
    ],
)
@pytest.mark.sample("sample")
def test_a_call_on_arm_makes_the_plan_that_its_case_names(build, patterns):
    """The plan is read from the workspace when the call first hashes."""
    elf = build.elf()
    subject = Subject(build, elf)
    algorithm = subject.algorithm
    pk, sk = reference.keypair(algorithm, SEED)
    signature = reference.signature(algorithm, sk, b"", SEED)
    [permutation] = (address for name, address, _ in symbols(elf) if name in PERMUTATION)
    calls = {
        "keygen": lambda case: subject.keygen(SEED, case),
        "sign": lambda case: subject.sign(sk, b"", SEED, case),
        "seed_public_key": lambda case: subject.seed_public_key(SEED, case),
        "seed_sign": lambda case: subject.seed_sign(SEED, mu_of(sk[64:128], b""), SEED, case),
        "verify": lambda case: subject.verify(pk, b"", signature, case),
        "verify_stored": lambda case: subject.verify(pk, b"", signature, case),
    }

    seen = {}

    def read_plan(*_):
        plan = sum(subject.workspace(case)) - case.room - PLAN_TO_ROOM
        seen.setdefault(case.shape, shapes.Plan(*subject.machine.read(plan, len(case.plan))))

    subject.cpu.hook_add(UC_HOOK_CODE, read_plan, None, permutation, permutation)
    subject.cpu.ctl_flush_tb()
    for case in subject.cases(*patterns, calls=shapes.CALLS):
        subject.set_table_for(case, pk)
        assert calls[case.call](case).r0 == 0, case.shape
        assert seen[case.shape] == case.plan, case.shape
        assert subject.machine.read(subject.sig, len(signature)) == signature or "key" in case.call
