"""What is particular to `tiny`: the filter on the low bits, and y in a private signature buffer."""

from pathlib import Path

import pytest

from dilithium_lowmem.commands import test
from dilithium_lowmem.commands import vectors as testvectors
from tests.support import compiler
from tests.support.commands import run

PRIVATE = "-DDILITHIUM_PRIVATE_SIGNATURE_BUFFER"


@pytest.fixture(scope="module")
def filter_rate():
    source = Path(__file__).with_name("filter_rate.c")
    return compiler.host_program(source, "-O2")


@pytest.mark.parametrize("rounds", [5000, pytest.param(200_000, marks=pytest.mark.long)])
@pytest.mark.parametrize("level", [44, 65, 87])
def test_the_filter_is_never_wrong_and_rarely_misses(filter_rate, level, rounds):
    counts = run(filter_rate, level, rounds)
    print(counts)
    _, failing, missed, false_alarms = map(int, counts.split())
    assert 0.5 * rounds < failing < 0.75 * rounds
    assert false_alarms == 0
    assert missed < rounds / 1000


@pytest.mark.long
@pytest.mark.parametrize("scheme", ["ml-dsa-44", "ml-dsa-65", "dilithium5"])
def test_a_private_buffer_changes_no_signature(scheme):
    arguments = ["-p", "mps2-an386", f"{scheme}-lowmem/tiny", f"--cflags={PRIVATE}"]
    assert testvectors.main(arguments) == 0
    assert test.main(arguments) == 0
