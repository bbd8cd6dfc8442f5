"""In host builds: no branch or address depends on a secret, and hostile bytes do no harm."""

import itertools
import re
from random import Random

import pytest

from dilithium_lowmem.base.paths import SOURCE_ROOT
from tests.support import checkers
from tests.support.ds2.builds import PROGRAMS, ds2_fault

LONG = pytest.mark.long

# ---- Valgrind


def valgrind(compiler, level, sets, fault=None):
    return checkers.valgrind(PROGRAMS / "ds2_constant_time.c", compiler, [level], sets, fault)


def builds():
    yield pytest.param("clang", "-O2", ["44"], id="clang -O2 44")
    yield pytest.param("gcc", "-O3", ["65"], id="gcc -O3 65")
    # One binary has all three sets, so they take turns. Without optimisation the smallest runs.
    turns = itertools.cycle(["87", "65", "44"])
    for compiler in "gcc", "clang":
        for level in "-O0", "-O1", "-O2", "-O3", "-Os":
            sets = ["44" if level == "-O0" else next(turns)]
            yield pytest.param(compiler, level, sets, id=f"{compiler} {level}", marks=LONG)


@pytest.mark.parametrize(("compiler", "level", "sets"), list(builds()))
@pytest.mark.sample("clang -O2 44")
def test_no_secret_reaches_a_branch_or_an_address(compiler, level, sets):
    done = valgrind(compiler, level, sets)
    assert done.returncode == 0, done.stderr


LEAKS = [
    pytest.param(
        ds2_fault("gauss.h", "*next++ += (size ^ sign) - sign;", "*next++ += sign ? -size : size;"),
        "add_trials",
        id="the sign of a sample",
    ),
    pytest.param(
        ds2_fault("sign.h", "return coin_accepts(", "return !beyond && coin_accepts("),
        "accepts",
        id="which test rejects",
        marks=LONG,
    ),
]


@pytest.mark.parametrize(("fault", "culprit"), LEAKS)
def test_a_planted_leak_is_reported(fault, culprit):
    done = valgrind("gcc", "-O0", ["44"], fault)
    assert done.returncode == 1 and re.search(rf"Conditional jump.*\n.*: {culprit} ", done.stderr)


def test_every_declassification_gives_its_reason():
    sources = "".join(path.read_text() for path in (SOURCE_ROOT / "ds2/src").glob("*.h"))
    explained = re.findall(r"/\* Public: [^\n]*\n\s*DECLASSIFY\(", sources)
    assert len(explained) == sources.count("DECLASSIFY(") > 5


# ---- libFuzzer, with AddressSanitizer and UBSan

SIGNATURE, PUBLIC_KEY, SHARE, RESEALED_SHARE, KEY_PART, RESPONSE = TARGETS = range(6)


def corpus(directory, sets):
    """Each target whole, a byte longer, a byte shorter, filled, and with a few edits."""
    random = Random(0)
    directory.mkdir()
    changes = [b"\0\0", b"\1\0", b"\xff\0", b"\0\x88", b"\0\x77", b"\0\0\7\0\x10", b"\0\0\0\0\x0e"]
    for n, (index, target, change) in enumerate(itertools.product(range(sets), TARGETS, changes)):
        (directory / str(n)).write_bytes(bytes([index, target, random.randrange(40)]) + change)
    return directory


def fuzz(directory, sets, *limits, fault=None):
    flags, inputs = ("-Os", f"-DSETS={sets}"), corpus(directory / "corpus", sets)
    return checkers.fuzz(
        PROGRAMS / "ds2_fuzz.c", flags, inputs, "-max_len=64", *limits, fault=fault
    )


@pytest.mark.long
@pytest.mark.parametrize(("sets", "runs"), [(1, 120), (3, 5000)])
def test_what_is_edited_is_refused(sets, runs, tmp_path):
    done = fuzz(tmp_path, sets, "-seed=1", f"-runs={runs}")
    assert done.returncode == 0 and f"Done {runs} runs" in done.stderr, done.stderr[-4000:]


BUGS = [
    pytest.param(
        ds2_fault(
            "share.h",
            "bool differs =",
            "(void)((const volatile uint8_t *)share)[at + length]; bool differs =",
        ),
        "heap-buffer-overflow",
        id="a read past the share",
    ),
    pytest.param(
        ds2_fault("share.h", "return in_range &&", "return"),
        "info.party",
        id="a party out of range",
        marks=LONG,
    ),
    pytest.param(
        ds2_fault("verify.h", "length > DS2_PUBLIC_KEY_BYTES(ws->set) - ws->taken", "false"),
        "verifies(g, v, signature",
        id="a long key",
    ),
    pytest.param(
        ds2_fault(
            "encoding.h",
            "sum += (int64_t)poly[i] * poly[i];",
            "sum += poly[i] / 8 * (poly[i] / 8) * 64LL;",
        ),
        "signed integer overflow",
        id="a square that only hostile input overflows",
        marks=LONG,
    ),
]


@pytest.mark.long
@pytest.mark.parametrize(("fault", "report"), BUGS)
def test_a_planted_bug_is_found(fault, report, tmp_path):
    done = fuzz(tmp_path, 1, "-seed=1", "-runs=120", fault=fault)
    assert done.returncode != 0 and report in done.stderr, done.stderr[-4000:]
