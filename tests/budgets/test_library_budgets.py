"""The curve, a public key's table and the whole job keep to their limits and their figures."""

import copy
from itertools import pairwise
from xml.etree import ElementTree

import pytest

from tests.support.arm import shapes
from tools.budgets import jobs, pages, signing_curve, stored
from tools.budgets.jobs import ALGORITHMS, CURVE, PUBLIC_TABLE, SIZES, WHOLE_JOB, Job

BUDGETS = stored.load()
JOBS = jobs.jobs()
SAMPLE = [
    Job("ML-DSA-44", CURVE, 8192),
    Job("ML-DSA-44", PUBLIC_TABLE),
    Job("ML-DSA-44", WHOLE_JOB),
]
TOLERANCE = 0.005  # of cycles: where the linker puts a loop moves them a little
# Each size is a build of its own, so two sizes with one plan differ by a few instructions.
SAME_PLAN = 0.001


def advice(job):
    return f"if this is meant, run `python -m tools.budgets --only '{job.name}'`"


def case(job):
    return pytest.param(job, id=job.name, marks=() if job in SAMPLE else pytest.mark.long)


def needs_the_recorded_compiler():
    if stored.compiler() != BUDGETS["compiler"]:
        pytest.skip(f"the figures are recorded for GCC {BUDGETS['compiler']}")


@pytest.mark.parametrize("job", [case(job) for job in JOBS])
@pytest.mark.sample("ML-DSA-44, public table")
def test_budget(job):
    own, recorded = jobs.figures_of(job), job.recorded(BUDGETS)
    over = jobs.excesses(BUDGETS, job, own)
    assert [each for each in over if each[0] == "cycles"] == []
    needs_the_recorded_compiler()
    assert over == []
    for key, figure in own.items():
        tolerance = TOLERANCE if key in ("cycles", "without") else 0
        assert figure == pytest.approx(recorded[key], rel=tolerance), advice(job)


@pytest.mark.long
@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_a_table_at_168_mhz_takes_the_recorded_cycles(algorithm):
    needs_the_recorded_compiler()
    job = Job(algorithm, PUBLIC_TABLE)
    recorded = job.recorded(BUDGETS)[stored.FAST]
    assert jobs.fast_cycles(job) == pytest.approx(recorded, rel=TOLERANCE), advice(job)


@pytest.mark.parametrize("job", JOBS, ids=lambda job: job.name)
def test_the_recorded_figures_keep_to_their_limits(job):
    assert jobs.excesses(BUDGETS, job, job.recorded(BUDGETS)) == []


def test_every_size_with_a_limit_is_measured():
    limited = BUDGETS[stored.JOB_LIMITS][CURVE]["signing, of m4f"]
    assert limited and set(map(int, limited)) <= set(SIZES)


@pytest.mark.parametrize(
    ("job", "key", "what"),
    [*((job, "cycles", "cycles") for job in SAMPLE), (SAMPLE[-1], "stack", "RAM")],
)
def test_an_excess_is_noticed(job, key, what):
    own = job.recorded(BUDGETS)
    worse = own | {key: [2 * figure for figure in own[key]]}
    assert {each[0] for each in jobs.excesses(BUDGETS, job, worse)} == {what}


def slowdowns(curve):
    """The sizes at which an operation is slower than at the size before, as (size, operation)."""
    return [
        (larger, operation)
        for smaller, larger in pairwise(sorted(curve))
        for operation, (before, after) in enumerate(zip(curve[smaller], curve[larger], strict=True))
        if after > before * (1 + SAME_PLAN)
    ]


def recorded_curve(algorithm):
    return {size: Job(algorithm, CURVE, size).recorded(BUDGETS)["cycles"] for size in SIZES}


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_more_room_is_never_slower(algorithm):
    assert slowdowns(recorded_curve(algorithm)) == []
    small, large = Job(algorithm, PUBLIC_TABLE).recorded(BUDGETS)["cycles"]
    assert large < small


def test_a_slowdown_is_noticed():
    assert slowdowns({8: [900, 900], 16: [900, 902], 24: [800, 800]}) == [(16, 1)]


@pytest.mark.long
@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_more_room_is_never_slower_where_the_plan_changes(algorithm):
    needs_the_recorded_compiler()
    turns = [SIZES[0] + extra for extra in shapes.turns_of_signing(int(algorithm[-2:]))]
    assert len(turns) >= 7  # three or more rows, a second attempt and its end, and two forms of y
    sizes = [size for turn in turns for size in (turn - 8, turn)]
    more = {size: jobs.mean_cycles(Job(algorithm, CURVE, size)) for size in sizes}
    assert slowdowns(recorded_curve(algorithm) | more) == []


def drawn():
    return ElementTree.parse(pages.CURVE_PICTURE).findtext(".//{*}description")


def test_the_picture_shows_the_recorded_curve():
    assert drawn() == signing_curve.description(BUDGETS), "run `python -m tools.budgets --redraw`"
    changed = copy.deepcopy(BUDGETS)
    SAMPLE[0].recorded(changed)["cycles"][1] += 1
    assert drawn() != signing_curve.description(changed)
