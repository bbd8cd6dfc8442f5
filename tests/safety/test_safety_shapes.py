"""The workspaces that the other checks use really reach every shape of plan."""

import pytest
from unicorn import UC_HOOK_CODE

from dilithium_lowmem.vectors import reference
from tests.support.arm import shapes
from tests.support.arm.build import HERE, Build, builds_for_every_shape, symbols
from tests.support.arm.subject import Subject, mu_of
from tests.support.arm.trace import PERMUTATION

SEED = bytes(32)
STRUCT_BYTES = 2048  # No plan lies further into its workspace.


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
    signing |= {f"rows {k}, some kept, the rest cached"}
    assert found(algorithm, "sign") >= signing | {f"{x}, whole table" for x in by_table}
    assert found(algorithm, "sign") >= {f"{x}, short table" for x in signing}
    assert found(algorithm, "sign") >= {f"{x}, the rest cached, short table" for x in rows}
    assert found(algorithm, "sign_checked") >= {
        x for x in signing if x.startswith(f"rows {k}") and "y packed" not in x
    }

    assert found(algorithm, "seed_public_key") == rows
    assert found(algorithm, "keygen") == rows | {"rows 1, in quarters"}
    whole_rows = {f"rows {n}{c}" for n in groups for c in ("", ", NTT(c) kept")}
    assert found(algorithm, "verify_stored") == whole_rows
    products = whole_rows | {"rows 1, in quarters"}
    tabled = {f"{x}, whole table" for x in (*products, f"rows {k}, transformed")}
    assert found(algorithm, "verify") == products | tabled

    private = shapes.cases(algorithm, [shapes.PRIVATE], ["sign: *borrowed*"])
    assert {case.plan.own_rows for case in private} == set(range(1, k))
    checked = shapes.cases(algorithm, [], ["sign_checked: *borrowed*"])
    assert {case.plan.own_rows for case in checked} == set(range(1, k))


@pytest.mark.parametrize("algorithm", [44, 65, 87])
def test_the_sample_keeps_tails_of_a_and_of_y(algorithm):
    plans = [case.plan for case in shapes.sample(algorithm) if case.call == "sign"]
    assert {plan.caches_whole_entries for plan in plans if plan.cached} == {0, 1}
    assert any(plan.tails_of_y and plan.cached for plan in plans)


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
    """The plan is read from the workspace as it is at the first challenge, or the first hash."""
    elf = build.elf(HERE / "plan_reader.c")
    subject = Subject(build, elf)
    algorithm = subject.algorithm
    pk, sk = reference.keypair(algorithm, SEED)
    signature = reference.signature(algorithm, sk, b"", SEED)
    [permutation] = (address for name, address, _ in symbols(elf) if name in PERMUTATION)
    [challenge] = (address for name, address, _ in symbols(elf) if name == "sample_in_ball")
    mu = mu_of(sk[64:128], b"")
    calls = {
        "keygen": lambda case: subject.keygen(SEED, case),
        "sign": lambda case: subject.sign(sk, b"", SEED, case),
        "sign_checked": lambda case: subject.sign_checked(sk, pk, mu, SEED, case),
        "seed_public_key": lambda case: subject.seed_public_key(SEED, case),
        "seed_sign": lambda case: subject.seed_sign(SEED, mu, SEED, case),
        "verify": lambda case: subject.verify(pk, b"", signature, case),
        "verify_stored": lambda case: subject.verify(pk, b"", signature, case),
    }

    seen = {}

    def keep_workspace(_cpu, address, *_):
        if (case, address) not in seen:
            start = subject.memory + subject.before_the_plan(case)
            seen[case, address] = subject.machine.read(start, STRUCT_BYTES)

    for address in permutation, challenge:
        subject.cpu.hook_add(UC_HOOK_CODE, keep_workspace, None, address, address)
    subject.cpu.ctl_flush_tb()
    for case in subject.cases(*patterns, calls=shapes.CALLS):
        subject.set_table_for(case, pk)
        assert calls[case.call](case).r0 == 0, case.shape
        assert subject.machine.read(subject.sig, len(signature)) == signature or "key" in case.call
        subject.machine.write(
            subject.memory, seen[case, permutation if "key" in case.call else challenge]
        )
        subject.machine.call(
            "read_plan", subject.hash, shapes.CALLS.index(case.call), subject.memory
        )
        assert shapes.Plan(*subject.machine.read(subject.hash, len(case.plan))) == case.plan, (
            case.shape
        )
