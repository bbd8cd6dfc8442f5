"""The Thumb-2 kernels avoid the stalls between neighbouring instructions of docs/simulator.md."""

import re
from itertools import pairwise

import pytest

from tests.support import compiler
from tests.support.arm.build import disassemble
from tests.support.faults import Fault, tree_with
from tests.support.firmware import CORES

BRANCH = re.compile(r"b(eq|ne|cs|cc|mi|pl|hi|ls|ge|lt|gt|le)?")


def kernels(core, fault=None):
    """Every function starts at address 0 of its own section, which is word-aligned."""
    source = tree_with(fault) / "common/dilithium/extras/aes/kernels.S"
    [assembled] = compiler.objects(compiler.ARM_GCC, *CORES[core], source)
    return disassemble(assembled)


def loop_starts(code):
    targets = (
        (x.address, int(x.operands.split()[0], 16), x) for x in code if BRANCH.fullmatch(x.name)
    )
    return [(target, each.operands) for address, target, each in targets if target <= address]


def stalled_loads(code):
    pairs = pairwise(code)
    return [
        b for a, b in pairs if a.name == "str" and b.name.startswith("ld") and "[r0" in a.operands
    ]


@pytest.mark.parametrize("core", ["m4", "m3"])
def test_every_loop_starts_at_a_word_boundary(core):
    starts = loop_starts(kernels(core))
    assert len(starts) > 12
    assert [name for target, name in starts if target % 4] == []


def test_a_planted_narrow_instruction_is_noticed():
    fault = Fault("backend/arm/ntt_passes.inc", "cmp.w at, temp", "cmp at, temp")
    assert any(target % 4 for target, _ in loop_starts(kernels("m4", fault)))


def test_no_load_follows_the_store_of_a_coefficient_on_the_m4():
    assert stalled_loads(kernels("m4")) == []
