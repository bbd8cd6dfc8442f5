"""The builds under sanitisers assert the ranges of coefficients, and no other build does."""

import signal

import pytest

from dilithium_lowmem.vectors import library
from tests.support import compiler
from tests.support.commands import attempt, run
from tests.support.faults import Fault, tree_with
from tests.support.library import COMMON, OPTIMISED, PROGRAMS, SANITISED, host_library

# Adding q changes nothing modulo q, but leaves the range that the inverse NTT promises.
TRANSFORM = "inverse_ntt_kernel(poly, ntt_roots + sizeof ntt_roots / sizeof ntt_roots[0]);"
TOO_LARGE = Fault("math/ntt.h", TRANSFORM, f"{TRANSFORM} poly[0] += poly[0] < 0 ? Q : 0;")


def sign_with(fault):
    source = tree_with(fault) / "common/dilithium/dilithium.c"
    program = compiler.program("cc", *COMMON, *SANITISED, "-O0", PROGRAMS / "accumulate.c", source)
    return attempt(program, 44, library.FAST, stdin=bytes(32), text=False)


@pytest.mark.long
def test_a_planted_range_fault_trips_an_assertion():
    done = sign_with(TOO_LARGE)
    assert done.returncode == -signal.SIGABRT
    assert b"inverse_ntt: Assertion `all_below" in done.stderr


def test_only_the_builds_under_sanitisers_assert():
    assert "__assert_fail" in run("nm", "--undefined-only", host_library(SANITISED))
    assert "__assert_fail" not in run("nm", "--undefined-only", host_library(OPTIMISED))
