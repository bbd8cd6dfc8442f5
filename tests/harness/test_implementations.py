"""The test program on the real implementations. QEMU, being faster, runs most of them."""

import re

import pytest

from dilithium_lowmem.commands import bench, test
from dilithium_lowmem.firmware.select import discover

NAMES = [each.name for each in discover()]
SAMPLE = "ml-dsa-44-lowmem/asm"


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.sample("ml-dsa-44-lowmem/asm")
def test_on_qemu(name):
    assert test.main(["-p", "mps2-an386", name]) == 0


@pytest.mark.parametrize(
    "name",
    [name if name == SAMPLE else pytest.param(name, marks=pytest.mark.long) for name in NAMES],
)
def test_on_the_simulator(name):
    assert test.main([name]) == 0


def test_benchmark_finds_keccak_dominant(tmp_path, capsys):
    assert bench.main([SAMPLE, "-i1", "--results-dir", str(tmp_path)]) == 0
    shares = re.findall(r"([\d.]+) %", capsys.readouterr().out)
    assert len(shares) == 3 and all(50 < float(share) < 95 for share in shares)
