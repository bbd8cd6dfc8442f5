"""Hostile bytes, under AddressSanitizer and UBSan. `make soak` fuzzes for an hour."""

import itertools
import re
from pathlib import Path
from random import Random

import pytest

from tests.support import checkers, tools
from tests.support.arm import shapes
from tests.support.faults import Fault

SOURCE = Path(__file__).with_name("fuzz.c")
BUILDS = {
    "speed": ("-O2",),
    "size, narrow, private": ("-Os", "-DDILITHIUM_NARROW_MULTIPLY", shapes.PRIVATE),
}
PART_SECONDS, PARTS = 300, 6  # for each build
# As fuzz.c numbers them. Its signer also checks the key, which has the plan of key generation.
ALGORITHMS = (44, 65, 87, 2, 3, 5)
CALLS = {"verify": 0, "verify_stored": 8, "seed_public_key": 12, "seed_sign": 13, "sign": 15}


def corpus(directory, flags, algorithms):
    """Every shape of plan of those algorithms, and for each algorithm its first and last shape of
    signing and verifying. Each call gets every alignment of every buffer, and a few edits."""
    random = Random(0)
    directory.mkdir()
    numbers = itertools.count()
    for call, value in CALLS.items():
        chosen = [(x, case) for x in algorithms for case in shapes.cases(x, flags, calls=[call])]
        if call in ("sign", "verify"):
            chosen += [(x, shapes.cases(x, flags, calls=[call])[-(x % 2)]) for x in ALGORITHMS]
        turns = max(len(chosen), 24 if call.startswith("verify") else 8)
        for turn, (algorithm, case) in zip(range(turns), itertools.cycle(chosen)):
            skews = turn % 8 | (7 - turn % 8) << 3
            header = bytes([ALGORITHMS.index(algorithm), value, case.entries, skews, 0])
            header += (case.extra // 8).to_bytes(2, "little")
            # An edited signature is refused early, so each shape first verifies a valid one.
            is_first = call.startswith("verify") and turn < len(chosen)
            edits = random.randbytes(0 if is_first else 3 * (turn % 3))
            (directory / str(next(numbers))).write_bytes(header + edits)
    return directory


def fuzz(directory, flags, *limits, algorithms=(44,), fault=None):
    tools.need("clang")
    # A key that fails all 1,000 rounds takes up to a minute here; an endless loop takes longer.
    limits = "-max_len=256", "-timeout=300", *limits
    inputs = corpus(directory / "corpus", flags, algorithms)
    return checkers.fuzz(SOURCE, flags, inputs, *limits, fault=fault)


def runs(done):
    assert done.returncode == 0, done.stderr[-4000:]
    return int(re.search(r"^Done (\d+) runs", done.stderr, re.MULTILINE)[1])


@pytest.mark.parametrize("flags", BUILDS.values(), ids=BUILDS)
@pytest.mark.sample("speed")
def test_a_short_run(flags, tmp_path):
    assert runs(fuzz(tmp_path, flags, "-seed=1", "-runs=250")) >= 250


@pytest.mark.soak
@pytest.mark.parametrize("flags", BUILDS.values(), ids=BUILDS)
@pytest.mark.parametrize("part", range(PARTS))
def test_part_of_an_hour(flags, part, tmp_path):
    limits = f"-seed={part + 2}", f"-max_total_time={PART_SECONDS}"
    count = runs(fuzz(tmp_path, flags, *limits, algorithms=[ALGORITHMS[part % 3]]))
    print(f"{count} inputs in {PART_SECONDS} s")
    assert count > 1000


OVERRUNS = {
    "of the hints": Fault(
        "mldsa/hints.h", "for (; at < p->omega; at++)", "for (; at < 99 && hints[99]; at++)"
    ),
    "of the second attempt": Fault(
        "mldsa/sign.h",
        "rows, p->k * sizeof(poly24)",
        "rows, p->k * sizeof(poly24) + 32 * !s->A.kept_count",
    ),
}


@pytest.mark.long
@pytest.mark.parametrize("fault", OVERRUNS.values(), ids=OVERRUNS)
def test_a_planted_overrun_is_found(fault, tmp_path):
    done = fuzz(tmp_path, ["-O0"], "-seed=1", "-runs=250", fault=fault)
    assert done.returncode != 0 and "heap-buffer-overflow" in done.stderr
