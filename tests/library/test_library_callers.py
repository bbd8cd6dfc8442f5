"""Callers whose buffers overlap, or change during a call. The C files hold the checks."""

import pytest

from tests.support import compiler
from tests.support.commands import attempt, run
from tests.support.faults import Fault
from tests.support.library import OPTIMISED, PROGRAMS, SANITISED, on_host

EVERY = [
    pytest.param(algorithm, setting, 8, marks=pytest.mark.long)
    for algorithm in (44, 65, 5)
    for setting in (1, 2, 3)
]


@pytest.mark.parametrize(("algorithm", "setting", "stride"), [(44, 2, 72), *EVERY])
def test_an_overlap_is_refused_or_harmless(algorithm, setting, stride):
    run(on_host(OPTIMISED, PROGRAMS / "overlaps.c"), algorithm, setting, stride)


@pytest.mark.long
@pytest.mark.parametrize(("algorithm", "setting", "stride"), [(44, 2, 29), *EVERY])
def test_an_input_that_changes_causes_no_stray_access(algorithm, setting, stride):
    run(on_host(SANITISED, PROGRAMS / "changing.c"), algorithm, setting, stride)


def planted(program, fault, *flags):
    library = compiler.tree_with(fault) / "common/dilithium/dilithium.c"
    return compiler.host_program(PROGRAMS / program, *flags, library, fault=fault)


@pytest.mark.long
def test_a_planted_trust_in_the_hint_counts_is_found():
    fault = Fault("mldsa/hints.h", "smaller(read_once(counts + row), p->omega)", "counts[row]")
    done = attempt(planted("changing.c", fault, "-O0", *compiler.SANITISERS), 44, 2, 29)
    assert "heap-buffer-overflow" in done.stderr


@pytest.mark.long
def test_a_planted_write_after_a_failed_engine_is_found():
    write = "uint8_t *w1 = place_of_early_w1("
    fault = Fault("mldsa/sign.h", f"if (ws->error != DILITHIUM_OK) break; {write}", write)
    keccak = compiler.tree_with(None) / "common/keccak/keccakf1600.c"
    done = attempt(planted("engine.c", fault, "-O1", keccak), 44, 1, 1000)
    assert done.returncode == 1 and "after[0]" in done.stderr
