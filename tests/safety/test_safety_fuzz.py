"""Hostile bytes, under AddressSanitizer and UBSan. `make test-long` fuzzes for an hour."""

import itertools
import re
from pathlib import Path
from random import Random

import pytest

from tests.support import checkers
from tests.support.faults import Fault

SOURCE = Path(__file__).with_name("fuzz.c")
BUILDS = {
    "speed": ("-O2",),
    "size, narrow, private": (
        *("-Os", "-DDILITHIUM_NARROW_MULTIPLY", "-DDILITHIUM_PRIVATE_SIGNATURE_BUFFER"),
    ),
}
PART_SECONDS, PARTS = 300, 6  # for each build


def corpus(directory):
    """Every alignment of every buffer, in each operation and setting, with a few edits."""
    random = Random(0)
    directory.mkdir()
    for n, (setting, operation, skew) in enumerate(itertools.product(range(3), (0, 7), range(8))):
        header = bytes([n % 7, setting, operation, skew | (7 - skew) << 3, 0])
        (directory / str(n)).write_bytes(header + random.randbytes(3 * (n % 3)))
    return directory


def fuzz(directory, flags, *limits, fault=None):
    # A key that fails all 1,000 rounds takes up to a minute here; an endless loop takes longer.
    limits = "-max_len=256", "-timeout=300", *limits
    return checkers.fuzz(SOURCE, flags, corpus(directory / "corpus"), *limits, fault=fault)


def runs(done):
    assert done.returncode == 0, done.stderr[-4000:]
    return int(re.search(r"^Done (\d+) runs", done.stderr, re.MULTILINE)[1])


@pytest.mark.parametrize("flags", BUILDS.values(), ids=BUILDS)
@pytest.mark.sample("speed")
def test_a_short_run(flags, tmp_path):
    assert runs(fuzz(tmp_path, flags, "-seed=1", "-runs=250")) >= 250


@pytest.mark.long
@pytest.mark.parametrize("flags", BUILDS.values(), ids=BUILDS)
@pytest.mark.parametrize("part", range(PARTS))
def test_part_of_an_hour(flags, part, tmp_path):
    count = runs(fuzz(tmp_path, flags, f"-seed={part + 2}", f"-max_total_time={PART_SECONDS}"))
    print(f"{count} inputs in {PART_SECONDS} s")
    assert count > 1000


def test_a_planted_overrun_is_found(tmp_path):
    fault = Fault(
        "mldsa/verify.h", "for (; at < p->omega; at++)", "for (; at < 99 && hints[99]; at++)"
    )
    done = fuzz(tmp_path, ["-O0"], "-seed=1", "-runs=250", fault=fault)
    assert done.returncode != 0 and "heap-buffer-overflow" in done.stderr
