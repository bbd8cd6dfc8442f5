"""The test program on the real implementations. QEMU, being faster, runs most of them."""

import re

import pytest

from dilithium_lowmem.commands import bench, test
from dilithium_lowmem.firmware.select import discover
from tests.support.implementations import sample

NAMES = [each.name for each in discover()]
SAMPLE = "ml-dsa-44-lowmem/asm"


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.sample("ml-dsa-44-lowmem/asm")
def test_on_qemu(name):
    assert test.main(["-p", "mps2-an386", name]) == 0


@pytest.mark.parametrize("name", dict.fromkeys([SAMPLE, *(each.name for each in sample(1))]))
@pytest.mark.sample(SAMPLE)
def test_on_the_simulator(name):
    assert test.main([name]) == 0


def test_benchmark_finds_keccak_dominant(tmp_path, capsys):
    assert bench.main([SAMPLE, "-i1", "--results-dir", str(tmp_path)]) == 0
    shares = re.findall(r"([\d.]+) %", capsys.readouterr().out)
    assert len(shares) == 3 and all(50 < float(share) < 95 for share in shares)
