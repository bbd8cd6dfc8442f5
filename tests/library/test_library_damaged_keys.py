"""No damaged key gives a signature that tells of s1. damaged_keys.c holds the checks.

tests/support/contract.py has the same for pqm4's API, and so for the AES variant and the assembly.
"""

import pytest

from dilithium_lowmem.vectors import library
from tests.support.commands import attempt, run
from tests.support.cover import in_turn
from tests.support.faults import Fault
from tests.support.library import OPTIMISED, PROGRAMS, on_host, with_fault

PROGRAM = PROGRAMS / "damaged_keys.c"
TINY, LOWMEM, FAST = library.SETTINGS
# Of rho and s1 together, by algorithm.
BITS = {44: 3328, 65: 5376, 87: 5632, 2: 3328, 3: 5376, 5: 5632}
TABLES = "without_a_table", "with_a_short_table", "with_a_whole_table"


def refused(table, algorithm, setting, stride):
    return int(run(on_host(OPTIMISED, PROGRAM), table, algorithm, setting, stride))


@pytest.mark.parametrize(
    ("algorithm", "setting"), [(44, LOWMEM), (44, FAST), *in_turn(BITS, library.SETTINGS)]
)
@pytest.mark.sample("44-*")
def test_every_flip_of_rho_and_s1_is_refused(algorithm, setting):
    assert refused("without_a_table", algorithm, setting, 1) == BITS[algorithm]


@pytest.mark.parametrize("algorithm", BITS)
def test_so_is_a_sample_in_every_setting_and_with_a_table(algorithm):
    for setting in library.SETTINGS:
        for table in TABLES:
            assert refused(table, algorithm, setting, 61) > 50


@pytest.mark.parametrize(("algorithm", "stride"), [(44, 1), (3, 7), (87, 23)])
def test_a_rho_that_flickers_gives_the_right_signature_or_none(algorithm, stride):
    for setting in library.SETTINGS:
        run(on_host(OPTIMISED, PROGRAM), "flicker", algorithm, setting, stride)


PLAN = "plan_signing(s, &r);"
FAULTS = {
    "no check of the key": (
        Fault("mldsa/sign.h", "check_secret_key(&s->op, &s->w, key);", ""),
        "without_a_table",
        "== DILITHIUM_ERROR_KEY",
    ),
    "A is sampled from the key's own rho": (
        Fault("api/signing.h", PLAN, f"{PLAN} s->A.rho = sk;"),
        "flicker",
        "same(out, f.signature)",
    ),
}


@pytest.mark.parametrize("name", FAULTS)
@pytest.mark.sample("no check of the key")
def test_a_planted_fault_is_found(name):
    fault, promise, report = FAULTS[name]
    done = attempt(with_fault(fault, PROGRAM), promise, 44, LOWMEM, 1)
    assert done.returncode == 1 and report in done.stderr
