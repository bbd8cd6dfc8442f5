"""dilithium_sign_checked, while no instruction is skipped. checked.c holds the checks.

In each of them another task reads and overwrites the signature buffer at every yield.
"""

import pytest

from dilithium_lowmem.vectors import library
from tests.support.commands import attempt, run
from tests.support.faults import Fault
from tests.support.library import PROGRAMS, SANITISED, YIELDING, on_host, with_fault

PROGRAM = PROGRAMS / "checked.c"
ALGORITHMS = 44, 65, 87, 2, 3, 5
PROMISES = "same_bytes", "damaged_keys", "other_public_keys"


@pytest.mark.parametrize("shift", range(3))
@pytest.mark.parametrize("promise", PROMISES)
@pytest.mark.sample("*-0")
def test_promise(promise, shift):
    """The settings take turns, and the three shifts give each algorithm all of them."""
    for turn, algorithm in enumerate(ALGORITHMS):
        setting = library.SETTINGS[(turn + turn // 3 + PROMISES.index(promise) + shift) % 3]
        run(on_host((*SANITISED, YIELDING), PROGRAM), promise, algorithm, setting)


VERIFY = "status = verify_own(&job);"
FAULTS = {
    "no verification": (VERIFY, "(void)0;", "other_public_keys", "DILITHIUM_ERROR_FAULT"),
    "an early copy": (VERIFY, f"copy_out(&job), {VERIFY}", "same_bytes", "scribble"),
}


@pytest.mark.long
@pytest.mark.parametrize("name", FAULTS)
def test_a_planted_fault_is_found(name):
    old, new, promise, report = FAULTS[name]
    program = with_fault(Fault("api/checked_signing.h", old, new), PROGRAM, YIELDING)
    done = attempt(program, promise, 44, library.LOWMEM)
    assert done.returncode == 1 and report in done.stderr
