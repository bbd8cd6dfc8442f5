"""Each way of proving finds a fault that is planted in a copy of the library."""

import sys

import pytest

from dilithium_lowmem.base.paths import SOURCE_ROOT
from tests.support import tools
from tests.support.commands import attempt
from tests.support.faults import Fault, tree_with
from tools.prove import catalogue

WHOLE_WORDS = Fault(
    "api/call.h",
    "absorb_long(status, hash, c->in[IN_MESSAGE].bytes, c->in[IN_MESSAGE].length);",
    "absorb_long(status, hash, c->in[IN_MESSAGE].bytes, (c->in[IN_MESSAGE].length + 3) / 4 * 4);",
)
ABSORBS_TOO_MUCH = "function absorb_into_lanes: precondition"

# Each fault, the proof that must fail, and what that must say.
PLANTED = {
    "overflow": (
        Fault("mldsa/sparse_product.h", "w[i] = reduce(w[i]);", "w[i] = reduce(w[i] * 8 / 8);"),
        "subtract_c_t1_sparse",
        "signed overflow",
    ),
    "overrun": (
        Fault("mldsa/hints.h", "end < at || end > p->omega", "end < at"),
        "hints_are_canonical",
        "out of bounds read",
    ),
    "copy from beyond the hints": (
        Fault(
            "mldsa/hints.h",
            "unsigned at = 0; DO_NOT_UNROLL for (unsigned row",
            "unsigned at = 0; uint8_t copy[128]; memcpy(copy, hints, 128); for (unsigned row",
        ),
        "hints_are_canonical",
        "function memcpy: precondition 'valid_src' got status invalid",
    ),
    "signature of any length": (
        Fault("api/verification.h", "c->in[IN_OTHER].length != sig_bytes(p)", "false"),
        "verify 44 lowmem",
        "function hints_are_canonical: precondition",
    ),
    "short key": (
        Fault("api/call.h", "c->in[IN_KEY].length == length", "c->in[IN_KEY].length <= length"),
        "verify 44 lowmem",
        "function absorb_into_lanes: precondition",
    ),
    "message read to a whole word": (WHOLE_WORDS, "verify 44 lowmem", ABSORBS_TOO_MUCH),
    "message read to a whole word, in signing": (WHOLE_WORDS, "sign 44 fast", ABSORBS_TOO_MUCH),
    "overrun of the signature": (
        Fault("mldsa/signed_input.h", "signature + sig_hints(p)", "signature + sig_hints(p) + 1"),
        "verify 44 lowmem",
        "function hints_are_canonical: precondition",
    ),
    "overrun of the workspace": (
        Fault("mldsa/matrix_product.h", "product->rows + index", "product->rows + index + 1"),
        "verify_stored 44 lowmem",
        "got status invalid",
    ),
    "overrun in the branch of store_le that ARM takes": (
        Fault("backend/little_endian.h", "if (length > 3) { /*", "if (length > 2) { /*"),
        "store_le",
        "function memcpy: precondition 'valid_dest' got status invalid",
    ),
    "bad shift": (
        Fault("mldsa/sampling.h", "signs[term / 8] >> term % 8", "signs[term / 8] >> term"),
        "sample_in_ball",
        "invalid RHS operand for shift",
    ),
    "sum that is not cleared": (
        Fault("mldsa/matrix_product.h", "row), sizeof(poly24))", "row), sizeof(poly24) - 8)"),
        "verify 44 lowmem",
        "function sample_and_accumulate: precondition",
    ),
    "write that the contract does not allow": (
        Fault(
            "mldsa/hints.h", "*hinted = use_hint", "((uint8_t *)hints)[0] = 0, *hinted = use_hint"
        ),
        "use_hints_of_row",
        "assigns got status",
    ),
    "overrun in a loop of any length": (
        Fault("xof/sponge.h", "take = *rate - at;", "take = *rate - at + 1;"),
        "absorb_into_lanes",
        "Goal typed",
    ),
    "result out of range": (
        Fault("math/field.h", "a + (Q & negative_mask(a))", "a + ((Q - 1) & negative_mask(a))"),
        "lift",
        "the contract of lift fails for",
    ),
    "overflow in signing": (
        Fault("math/rounding.h", "x[i] -= 2 * cs2[i];", "x[i] = 256 * x[i] - 2 * cs2[i];"),
        "compute_r0_and_test",
        "signed overflow",
    ),
}


@pytest.mark.parametrize("name", PLANTED)
def test_each_fault_can_be_planted_and_names_a_proof(name):
    fault, proof, _ = PLANTED[name]
    source = (SOURCE_ROOT / fault.folder / fault.file).read_text()
    assert " ".join(fault.old.split()) in " ".join(source.split())
    assert proof in {each.name for each in catalogue.everything()}


@pytest.mark.sample("copy from beyond the hints")
@pytest.mark.parametrize("name", PLANTED)
def test_a_planted_fault_is_found(name, tmp_path):
    tools.need("frama-c", "why3", "cvc4")
    fault, proof, finding = PLANTED[name]
    options = "--common", tree_with(fault) / "common", "--out", tmp_path, "--only", f"^{proof}$"
    done = attempt(sys.executable, "-m", "tools.prove", *options, cwd=SOURCE_ROOT)
    assert done.returncode == 1
    assert f"FAILED  {proof}  " in done.stdout, done.stderr
    assert finding in done.stdout
