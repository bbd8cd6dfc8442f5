"""Each way of proving finds a fault that is planted in a copy of the library."""

import sys

import pytest

from dilithium_lowmem.base.paths import SOURCE_ROOT
from tests.support import tools
from tests.support.commands import attempt
from tests.support.faults import Fault, tree_with

# Each fault, the proof that must fail, and what that must say.
PLANTED = {
    "overflow": (
        Fault("mldsa/verify.h", "poly[i] = reduce(poly[i]);", "poly[i] = reduce(poly[i] * 8 / 8);"),
        "subtract_c_t1_from_poly",
        "signed overflow",
    ),
    "overrun": (
        Fault("mldsa/hints.h", "end < at || end > p->omega", "end < at"),
        "hints_are_canonical",
        "accessing uninitialized left-value",  # All beyond what the contract gives is unknown.
    ),
    "overrun of the signature": (
        Fault("mldsa/verify.h", "(p, sig + sig_hints(p))", "(p, sig + sig_hints(p) + 1)"),
        "verify 44 lowmem",
        "function hints_are_canonical: precondition",
    ),
    "overrun of the workspace": (
        Fault("mldsa/verify.h", "(uint8_t *)ws_row(ws, index);", "(uint8_t *)ws_row(ws, 8);"),
        "verify_stored 44 lowmem",
        "got status invalid",
    ),
    "bad shift": (
        Fault("mldsa/sampling.h", "signs[term / 8] >> term % 8", "signs[term / 8] >> term"),
        "sample_in_ball",
        "invalid RHS operand for shift",
    ),
    "sum that is not cleared": (
        Fault("mldsa/verify.h", "rows_in_group(ws, first) * POLY24_BYTES", "POLY24_BYTES - 8"),
        "verify 44 lowmem",
        "function sample_and_accumulate: precondition",
    ),
    "write that the contract does not allow": (
        Fault("mldsa/hints.h", "*hinted = use_hint", "w[N] = 0, *hinted = use_hint"),
        "use_hints_of_row",
        "assigns got status",
    ),
    "overrun in a loop of any length": (
        Fault("xof/sponge.h", "take = *rate - at;", "take = *rate - at + 1;"),
        "absorb_into_lanes",
        "Goal typed",
    ),
    "result out of range": (
        Fault("math/field.h", "a + (Q & negative_mask(a))", "a + (Q & negative_mask(a - 1))"),
        "lift",
        "the contract of lift fails for",
    ),
    "overflow in signing": (
        Fault("mldsa/sign_steps.h", "x[i] -= 2 * cs2[i];", "x[i] = 256 * x[i] - 2 * cs2[i];"),
        "update_r0_and_test",
        "signed overflow",
    ),
}


@pytest.mark.sample("overrun of the signature")
@pytest.mark.parametrize("name", PLANTED)
def test_a_planted_fault_is_found(name, tmp_path):
    tools.need("frama-c", "why3", "cvc4")
    fault, proof, finding = PLANTED[name]
    options = "--common", tree_with(fault) / "common", "--out", tmp_path, "--only", f"^{proof}$"
    done = attempt(sys.executable, "-m", "tools.prove", *options, cwd=SOURCE_ROOT)
    assert done.returncode == 1
    assert f"FAILED  {proof}  " in done.stdout, done.stderr
    assert finding in done.stdout
