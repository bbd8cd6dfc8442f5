"""No branch and no address depends on a secret, in host builds."""

import re
from pathlib import Path

import pytest

from tests.support import checkers, tools
from tests.support.arm import shapes
from tests.support.faults import Fault
from tests.support.library import LIBRARY

NARROW = "-DDILITHIUM_NARROW_MULTIPLY"
SOURCE = Path(__file__).with_name("constant_time.c")
OPTIONS = {
    "default": (),
    "narrow, private, small NTT": (NARROW, shapes.PRIVATE, "-DDILITHIUM_SMALL_PRODUCT=2"),
    "Kronecker": ("-DDILITHIUM_SMALL_PRODUCT=3",),
    "AES": ("-DWITH_AES_SAMPLERS",),
    "yielding": ("-DDILITHIUM_YIELD=carry_on",),
}
LEVELS = ("-O0", "-O1", "-O2", "-O3", "-Os")
# One binary has all six algorithms. Each half reaches the code of every level and both versions.
HALVES = {"44 3 87": (44, 3, 87), "2 65 5": (2, 65, 5)}


def valgrind(compiler, flags, algorithms, fault=None, cases_of=shapes.sample):
    tools.need("valgrind")
    arguments = [
        word
        for algorithm in algorithms
        for case in cases_of(algorithm, flags)
        for word in (algorithm, case.call, case.entries, case.extra)
    ]
    return checkers.valgrind(SOURCE, compiler, flags, arguments, fault)


@pytest.mark.parametrize("algorithms", HALVES.values(), ids=HALVES)
@pytest.mark.parametrize("options", OPTIONS.values(), ids=OPTIONS)
@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("compiler", ["gcc", "clang"])
@pytest.mark.sample("gcc--Os-narrow, private, small NTT-*")
@pytest.mark.pairwise
def test_no_secret_reaches_a_branch_or_an_address(compiler, level, options, algorithms):
    done = valgrind(compiler, (level, *options), algorithms)
    assert done.returncode == 0, done.stderr


@pytest.mark.parametrize(
    ("compiler", "flags", "algorithm"),
    [
        ("gcc", ("-O2",), 44),
        ("gcc", ("-O2",), 87),
        ("clang", ("-O2", *OPTIONS["yielding"]), 65),
        ("gcc", ("-Os", *OPTIONS["narrow, private, small NTT"]), 65),
    ],
    ids=["gcc 44", "gcc 87", "clang yielding 65", "gcc private 65"],
)
@pytest.mark.sample("gcc 44")
def test_nor_does_one_in_any_shape_of_plan(compiler, flags, algorithm):
    done = valgrind(compiler, flags, [algorithm], cases_of=shapes.cases)
    assert done.returncode == 0, done.stderr


FAULTS = {
    "a branch": (
        Fault("math/field.h", "return a + (Q & negative_mask(a));", "if (a < 0) a += Q; return a;"),
        "Conditional jump",
    ),
    "an address": (
        Fault("mldsa/early_rejection.h", "secret_lookup(cs2, record & 0xFF)", "cs2[record & 0xFF]"),
        "Use of uninitialised value",
    ),
    "a branch on the second attempt": (
        Fault("mldsa/matrix.h", "&& done > 0", "&& done > 0 && product->next->y_hat[0] != Q"),
        "Conditional jump",
    ),
    "a branch on a tail of y": (
        Fault(
            "mldsa/mask.h",
            "if (place.head == 0)",
            "if (place.head == 0 || (place.tail != NULL && *(uint32_t *)place.tail == 0))",
        ),
        "Conditional jump",
    ),
    "a branch in the check of the key": (
        Fault("mldsa/secret_key.h", "DECLASSIFY(&is_damaged, sizeof is_damaged);", ""),
        "Conditional jump",
    ),
    "t0 for the sink": (
        Fault("mldsa/keygen.h", "&g->sink, out,", "&g->sink, out + 512,"),
        "Uninitialised byte(s) found during client check",
    ),
}


@pytest.mark.parametrize(("fault", "report"), FAULTS.values(), ids=FAULTS)
@pytest.mark.sample("a branch")
def test_a_planted_leak_is_reported(fault, report):
    done = valgrind("gcc", ["-O0"], [44], fault)
    assert done.returncode == 1 and report in done.stderr


@pytest.mark.long
def test_a_secret_key_in_the_aes_tables_is_reported():
    fault = Fault("mldsa/sampling.h", "FROM_SECRET, rho_prime", "FROM_RHO, rho_prime")
    done = valgrind("gcc", ["-O1", *OPTIONS["AES"]], [2], fault)
    assert done.returncode == 1 and "aes_tabled_start" in done.stderr


def test_every_declassification_gives_its_reason():
    uses = []
    for path in LIBRARY.rglob("*.h"):
        lines = path.read_text().splitlines()
        for at, line in enumerate(lines):
            if re.match(r"\s+DECLASSIFY\(", line):
                uses.append((f"{path.name}:{at + 1}", "Public:" in "".join(lines[at - 3 : at + 1])))
    assert len(uses) >= 8 and [where for where, has_reason in uses if not has_reason] == []
