"""dilithium_self_test_verifier passes on the library as it is, and fails on a lax verifier."""

import pytest
from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric import mldsa

from dilithium_lowmem.vectors import library
from tests.support import compiler
from tests.support.commands import run
from tests.support.faults import Fault, tree_with
from tests.support.library import PROGRAMS, SANITISED, on_host
from tools import verifier_answers

PROGRAM = PROGRAMS / "verifier_self_test.c"
LEVELS = 44, 65, 87
TINY, _, FAST = library.SETTINGS
SELF_TEST_FAILED = -13

NORM = "uint32_t allowed ="
COMPARISON = "bytes_differ(ctilde_prime, input_ctilde(in), ctilde_bytes(p))"
FAULTS = {
    "z at its bound passes": Fault("math/packing.h", NORM, f"beta--; {NORM}"),
    "z below its bound fails": Fault("math/packing.h", NORM, f"beta++; {NORM}"),
    "any key passes": Fault("mldsa/signed_input.h", "bytes_differ(tr, in->key, MAX_TR_BYTES)", "0"),
    "no comparison of the challenge": Fault("mldsa/verify.h", COMPARISON, "false"),
    "no test of the padding of h": Fault("mldsa/hints.h", "if (hints[at] != 0)", "if (false)"),
    "a wrong root": Fault("math/roots.h", "1815525077", "1815525590"),
}


def test_the_answers_are_current():
    assert verifier_answers.OUTPUT.read_text() == verifier_answers.generate()


@pytest.mark.parametrize("level", LEVELS)
def test_a_second_implementation_agrees_with_the_answers(level):
    answers = verifier_answers.answers_of(verifier_answers.SCHEMES[level])
    key = getattr(mldsa, f"MLDSA{level}PublicKey").from_public_bytes(answers.public_key)
    key.verify(answers.signature, verifier_answers.MESSAGE, verifier_answers.CONTEXT)
    between_the_ends = slice(verifier_answers.HEAD_BYTES, -verifier_answers.TAIL_BYTES)
    for forgery in answers.forgeries.values():
        assert forgery[between_the_ends] == answers.signature[between_the_ends]
        with pytest.raises(InvalidSignature):
            key.verify_mu(forgery, answers.mu)


@pytest.mark.parametrize("setting", [TINY, FAST])
@pytest.mark.parametrize("level", LEVELS)
def test_the_known_answers_come_out(level, setting):
    assert int(run(on_host(SANITISED, PROGRAM), level, setting)) == 0


@pytest.mark.parametrize("name", FAULTS)
@pytest.mark.sample("z at its bound passes")
def test_a_planted_fault_is_found(name):
    source = tree_with(FAULTS[name]) / "common/dilithium/dilithium.c"
    program = compiler.host_program(PROGRAM, "-O0", source, fault=FAULTS[name])
    assert {int(run(program, level, TINY)) for level in LEVELS} == {SELF_TEST_FAILED}
