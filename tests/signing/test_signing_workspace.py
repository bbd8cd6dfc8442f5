"""Any size of workspace gives the same results. any_workspace.c holds the checks."""

from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support import compiler
from tests.support.arm import shapes
from tests.support.commands import attempt, run
from tests.support.faults import Fault
from tests.support.library import SANITISED, on_host

HERE = Path(__file__).parent
CHECKS = HERE / "any_workspace.c"
ENTRIES = {44: 16, 65: 30, 87: 56, 2: 16, 3: 30, 5: 56}  # of A, by algorithm
BUILDS = {
    "default": (),
    "private": ("-DDILITHIUM_PRIVATE_SIGNATURE_BUFFER",),
    "narrow": ("-DDILITHIUM_NARROW_MULTIPLY",),
}


def check(build, *arguments):
    run(on_host((*SANITISED, *BUILDS[build]), CHECKS), *arguments)


def first_size_of_each_plan(algorithm, table):
    """A plan has no byte to spare there."""
    entries = ENTRIES[algorithm] if table == "public" else table
    sizes = shapes.first_sizes_on_the_host(algorithm, entries)
    assert len(sizes) >= 10
    return sizes


@st.composite
def cases(draw):
    """Plans are dense among the small sizes, so those are drawn as often as all the others."""
    algorithm = draw(st.sampled_from(list(ENTRIES)))
    tables = st.just(0) | st.integers(1, ENTRIES[algorithm])
    table = draw(tables | st.just("public") if algorithm > 5 else tables)
    size = draw(st.integers(1400, 9000) | st.integers(9000, 30_000 + 768 * ENTRIES[algorithm]))
    return algorithm, draw(st.integers(0, 255)), table, size


@pytest.mark.parametrize(
    ("build", "examples"),
    [
        ("default", 25),
        pytest.param("default", 150, marks=pytest.mark.long),
        pytest.param("private", 40, marks=pytest.mark.long),
        pytest.param("narrow", 40, marks=pytest.mark.long),
    ],
)
def test_any_size_gives_the_same_results_and_is_left_wiped(build, examples):
    @settings(max_examples=examples, deadline=None, derandomize=True, database=None)
    @given(cases())
    def holds(case):
        check(build, *case)

    holds()


@pytest.mark.parametrize("table", [0, 6, "public"])  # six entries end within a row at every level
@pytest.mark.parametrize("algorithm", [44, 65, 87])
@pytest.mark.sample("44-0", "44-public")
def test_every_plan_fits_the_least_room_that_it_is_chosen_for(algorithm, table):
    check("default", algorithm, 0, table, *first_size_of_each_plan(algorithm, table))


@pytest.mark.long
@pytest.mark.parametrize("algorithm", [44, 65, 87, 3, 5])
def test_every_plan_that_borrows_rows_from_a_private_buffer(algorithm):
    sizes = first_size_of_each_plan(algorithm, 0)
    check("private", algorithm, 0, 0, *(size for size in sizes if size < 8000))


def test_a_byte_less_than_a_plan_needs_gives_the_plan_before_or_a_refusal():
    sizes = first_size_of_each_plan(44, 0)
    check("default", 44, 0, 0, 0, *(size - 1 for size in sizes[:12] + sizes[-2:]))


FAULTS = {
    "is_wiped_as_far_as_used": Fault(
        "api/signing.h",
        "job->used = bytes_used(s, &r);",
        "job->used = sizeof *s + s->w.row_count * sizeof(poly24);",
    ),
    "heap-buffer-overflow": Fault(
        "mldsa/plan.h",
        "take_from(r, next_bytes);",
        "take_from(r, next_bytes), r->left += next_bytes;",
    ),
}


@pytest.mark.long
@pytest.mark.parametrize("report", FAULTS)
def test_a_plan_that_miscounts_its_room_is_caught(report):
    fault = FAULTS[report]
    library = compiler.tree_with(fault) / "common/dilithium/dilithium.c"
    program = compiler.host_program(CHECKS, "-fsanitize=address", library, fault=fault)
    assert report in attempt(program, 44, 0, 0, *first_size_of_each_plan(44, 0)).stderr
