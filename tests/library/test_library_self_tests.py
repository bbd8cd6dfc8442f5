"""The self-tests pass on the library as it is, and fail on each kind of fault that they are for."""

import pytest

from dilithium_lowmem.base.algorithms import ALGORITHMS, named
from dilithium_lowmem.vectors import library
from tests.support import compiler
from tests.support.commands import run
from tests.support.faults import Fault, tree_with
from tests.support.library import PROGRAMS, SANITISED, on_host
from tools import known_answers

PROGRAM = PROGRAMS / "self_tests.c"
LEVELS = 44, 65, 87
TINY, LOWMEM, FAST = library.SETTINGS
SELF_TEST_FAILED = -13

COMPARISON = "bytes_differ(ctilde_prime, input_ctilde(in), ctilde_bytes(p))"
FAULTS = {
    "a wrong root": Fault("math/roots.h", "1815525077", "1815525590"),
    "a wrong Keccak constant": Fault(
        "keccakf1600.c",
        "packed = keccak_round_constants[round];",
        "packed = keccak_round_constants[round] ^ (round == 23);",
        "common/keccak",
    ),
    "a verifier that always accepts": Fault(
        "api/verification.h",
        "status == DILITHIUM_OK ? verify_in_memory(v, signature.bytes) : status;",
        "DILITHIUM_OK;",
    ),
    "no comparison of the challenge": Fault("mldsa/verify.h", COMPARISON, "false"),
    "a verifier that always refuses": Fault("mldsa/verify.h", COMPARISON, "true"),
    "no test of the padding of h": Fault("mldsa/hints.h", "if (hints[at] != 0)", "if (false)"),
    "z at its bound passes": Fault(
        "mldsa/sign.h", "z, gamma1(p) - beta(p))", "z, gamma1(p) - beta(p) + 1)"
    ),
    "r0 at its bound passes": Fault(
        "math/rounding.h", "bound = gamma2(p) - beta(p),", "bound = gamma2(p) - beta(p) + 1,"
    ),
    "one hint too many passes": Fault(
        "mldsa/hints.h", "total + count > p->omega", "total + count > p->omega + 1u"
    ),
    "no test of c t0": Fault("mldsa/sign.h", "return can_exceed ?", "return false ?"),
}


def status(program, level, setting):
    return int(run(program, "status", level, setting))


def with_fault(fault):
    source = tree_with(fault) / "common/dilithium/dilithium.c"
    options = "-Og", "-DDILITHIUM_ONLY_SETTING=DILITHIUM_LOWMEM"
    return compiler.host_program(PROGRAM, *options, source, fault=fault)


def test_the_known_answers_are_those_of_dilithium_py():
    assert known_answers.OUTPUT.read_text() == known_answers.generate()


@pytest.mark.parametrize("setting", library.SETTINGS)
@pytest.mark.parametrize("level", LEVELS)
def test_the_known_answers_come_out(level, setting):
    assert status(on_host(SANITISED, PROGRAM), level, setting) == 0


@pytest.mark.parametrize("promise", ["arguments", "overlaps"])
def test_promise(promise):
    run(on_host(SANITISED, PROGRAM), promise, 44, TINY)


@pytest.mark.parametrize(("level", "setting"), [(44, TINY), (87, FAST)])
def test_the_pairwise_test_uses_the_tables(level, setting):
    run(on_host(SANITISED, PROGRAM), "tables", level, setting)


@pytest.mark.parametrize(("turn", "name"), list(enumerate(ALGORITHMS)))
def test_only_a_true_pair_passes(turn, name):
    number = library.identifier(named(name))
    run(on_host(SANITISED, PROGRAM), "pairs", number, library.SETTINGS[turn % 3])


@pytest.mark.long
@pytest.mark.parametrize("setting", library.SETTINGS)
def test_a_build_of_one_setting_and_level_passes_in_its_own_room(setting):
    flags = (
        f"-DDILITHIUM_ONLY_SETTING={setting}",
        "-DDILITHIUM_ONLY_ALGORITHM=DILITHIUM_ML_DSA_65",
    )
    assert status(on_host((*SANITISED, *flags), PROGRAM), 65, setting) == 0


@pytest.mark.long
def test_the_build_in_which_faults_are_planted_passes_without_them():
    assert [status(with_fault(None), level, LOWMEM) for level in LEVELS] == [0, 0, 0]


@pytest.mark.parametrize("name", FAULTS)
@pytest.mark.sample("a wrong *", "*always accepts")
def test_a_planted_fault_is_found(name):
    levels = [44] if name == "no test of c t0" else LEVELS
    statuses = {status(with_fault(FAULTS[name]), level, LOWMEM) for level in levels}
    assert statuses == {SELF_TEST_FAILED}
