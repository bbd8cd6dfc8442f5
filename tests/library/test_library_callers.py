"""Callers whose buffers overlap or change, and calls that fail. The C files hold the checks."""

import pytest

from tests.support import compiler
from tests.support.commands import attempt, run
from tests.support.faults import Fault
from tests.support.library import OPTIMISED, PROGRAMS, SANITISED, YIELDING, on_host, with_fault

EVERY = [
    pytest.param(algorithm, setting, 8, marks=pytest.mark.long)
    for algorithm, setting in ((44, 1), (44, 2), (44, 3), (65, 1), (5, 2))
]


@pytest.mark.parametrize(("algorithm", "setting", "stride"), [(44, 2, 72), *EVERY])
def test_an_overlap_is_refused_or_harmless(algorithm, setting, stride):
    run(on_host(OPTIMISED, PROGRAMS / "overlaps.c"), algorithm, setting, stride)


@pytest.mark.long
@pytest.mark.parametrize(("algorithm", "setting", "stride"), [(44, 2, 29), *EVERY])
def test_an_input_that_changes_causes_no_stray_access(algorithm, setting, stride):
    run(on_host(SANITISED, PROGRAMS / "changing.c"), algorithm, setting, stride)


PRIVATE = "-DDILITHIUM_PRIVATE_SIGNATURE_BUFFER"


@pytest.mark.parametrize(("algorithm", "setting"), [(44, 1), (44, 3), (65, 2), (5, 1)])
@pytest.mark.parametrize("flags", [SANITISED, ("-O1", PRIVATE)], ids=["sanitised", "private"])
@pytest.mark.sample("private-44-1", "sanitised-44-3")
def test_an_error_destroys_no_input_and_leaves_no_secret(flags, algorithm, setting):
    run(on_host((*flags, YIELDING), PROGRAMS / "errors.c"), algorithm, setting)


CARELESS = {
    "an input is zeroed with its output": (
        Fault("api/call.h", "|| overlaps(out->bytes, out->size, c->in, ALL_INPUTS)", ""),
        "are_right(op->inputs)",
    ),
    "the seed is not put back": (
        Fault("api/keys.h", "if (at < written)", "if (false)"),
        "are_right(op->inputs)",
    ),
    "signing in place is cancelled": (
        Fault("api/signing.h", "s->op.status = PAST_CANCELLING", "(void)s"),
        "op->call()",
    ),
    "rows of w stay in a spared buffer": (
        Fault("api/signing.h", "wipe_output(&job.result, written)", "wipe_output(&job.result, 0)"),
        "outputs_are_blank",
    ),
}


@pytest.mark.long
@pytest.mark.parametrize(("fault", "report"), CARELESS.values(), ids=CARELESS)
def test_a_planted_loss_after_an_error_is_found(fault, report):
    done = attempt(with_fault(fault, PROGRAMS / "errors.c", PRIVATE, YIELDING), 44, 1)
    assert done.returncode == 1 and report in done.stderr


@pytest.mark.long
def test_a_planted_use_of_a_workspace_that_holds_an_input_is_found():
    fault = Fault("api/call.h", "overlaps(w.bytes, w.length, c->in, ALL_INPUTS)", "false")
    done = attempt(with_fault(fault, PROGRAMS / "overlaps.c"), 44, 2, 72)
    assert done.returncode == 1 and done.stderr.startswith("keygen")


@pytest.mark.long
def test_a_planted_trust_in_the_hint_counts_is_found():
    fault = Fault("mldsa/hints.h", "smaller(read_once(counts + row), p->omega)", "counts[row]")
    done = attempt(
        with_fault(fault, PROGRAMS / "changing.c", "-O0", *compiler.SANITISERS), 44, 2, 29
    )
    assert "heap-buffer-overflow" in done.stderr


@pytest.mark.long
def test_a_planted_write_after_a_failed_engine_is_found():
    write = "decompose_early_row(s,"
    fault = Fault("mldsa/sign.h", f"if (must_stop(&s->op.status)) break; {write}", write)
    keccak = compiler.tree_with(None) / "common/keccak/keccakf1600.c"
    done = attempt(with_fault(fault, PROGRAMS / "engine.c", "-O1", keccak), 44, 1, 1000)
    assert done.returncode == 1 and "after[0]" in done.stderr
