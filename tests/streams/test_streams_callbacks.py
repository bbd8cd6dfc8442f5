"""Sinks, sources and cancelling, on the host. The checks are in the C files."""

import pytest

from dilithium_lowmem.base.paths import SOURCE_ROOT
from tests.support.commands import attempt, run
from tests.support.faults import Fault
from tests.support.library import OPTIMISED, YIELDING, on_host

# A build for speed with the narrow multiplier finds c t1 without the NTT, and so yields and reads
# at other times.
SPARSE = "-O1", "-DDILITHIUM_NARROW_MULTIPLY"
each_level = pytest.mark.parametrize("level", [44, 65, 87])


@pytest.mark.parametrize("promise", ["same_results_from_a_seed", "same_verdicts_from_storage"])
@pytest.mark.parametrize(("level", "step"), [(44, 1101), (44, 251), (65, 501), (87, 701)])
@pytest.mark.sample("44-1101-*")
def test_over_a_range_of_workspaces(program, level, step, promise):
    run(program("callbacks.c"), promise, level, step)


@pytest.mark.parametrize(
    "promise", ["failing_source", "lying_source", "failing_sink", "overlaps_with_a_seed"]
)
@each_level
@pytest.mark.sample("44-*")
def test_a_caller_that_misbehaves(program, level, promise):
    run(program("callbacks.c"), promise, level)


@pytest.mark.long
@pytest.mark.parametrize("promise", ["failing_source", "lying_source"])
def test_a_source_that_misbehaves_with_the_other_method_for_c_t1(program, promise):
    run(program("callbacks.c", *SPARSE), promise, 44)


@each_level
def test_hashes_are_those_of_the_other_functions(program, level):
    run(program("callbacks.c"), "same_hashes", level)


@each_level
@pytest.mark.parametrize("what", ["a_seed", "storage", "a_hash"])
def test_bad_arguments(program, level, what):
    run(program("callbacks.c"), f"bad_arguments_with_{what}", level)


@pytest.mark.long
def test_a_sink_that_gets_a_rejected_attempt_is_caught(program):
    fault = Fault(
        "mldsa/signature_output.h", "return !out->is_sink && (", "return out->is_sink || ("
    )
    done = attempt(program("callbacks.c", fault=fault), "same_results_from_a_seed", 44, 251)
    assert "seen.expected" in done.stderr


@pytest.mark.parametrize(("level", "step"), [(44, 211), (44, 31), (65, 307), (87, 701)])
@pytest.mark.sample("44-211")
def test_cancelling_leaves_nothing(program, level, step):
    run(program("cancel.c", YIELDING), level, step)


@pytest.mark.long
@pytest.mark.parametrize("flags", [OPTIMISED, SPARSE], ids=["by NTT", "sparse"])
def test_cancelling_at_every_call_leaves_nothing(flags):
    """Under the sanitisers this would take minutes."""
    run(on_host((*flags, YIELDING), SOURCE_ROOT / "tests/streams/cancel.c"), 44, 1)
