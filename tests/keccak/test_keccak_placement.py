"""Where the code lies: the permutation in a section of the user's, and the hot loops on words."""

from itertools import pairwise
from pathlib import Path

import pytest

from dilithium_lowmem.base.paths import SOURCE_ROOT
from tests.support import compiler
from tests.support.arm.build import disassemble, symbols
from tests.support.firmware import CORES, DISCOVERY, link
from tests.support.library import LIBRARY
from tests.support.ship import CORE_FLAGS, emulate, firmware_arguments

HERE = Path(__file__).parent
SMALL = "-DDILITHIUM_SMALL_CODE"
ASSEMBLY = "-DDILITHIUM_ASSEMBLY", LIBRARY / "dilithium_asm.S"


@pytest.mark.parametrize(
    ("core", "options"),
    [
        pytest.param("cortex-m4", ASSEMBLY, id="ARMv7-M"),
        pytest.param("cortex-m4", (), id="C"),
        pytest.param("cortex-m4", [SMALL], id="small C", marks=pytest.mark.long),
        pytest.param("cortex-m4", [SMALL, *ASSEMBLY], id="small ARMv7-M", marks=pytest.mark.long),
        pytest.param("cortex-m0plus", ASSEMBLY, id="ARMv6-M", marks=pytest.mark.long),
    ],
)
def test_the_permutation_runs_from_ram(core, options):
    command = compiler.ARM_GCC, *CORE_FLAGS[core], "-Os", "-ffunction-sections"
    paths = f"-I{LIBRARY}", f"-I{LIBRARY / 'include'}", "-Icommon/keccak"
    section = "-DDILITHIUM_KECCAK_SECTION=.fast_ram"
    code = compiler.objects(*command, *paths, section, *options, HERE / "in_ram.c")
    script = f"-T{HERE / 'in_ram.ld'}"
    emulate(core, compiler.program(*command, *code, *firmware_arguments(core), script))


@pytest.mark.parametrize(
    "flags", [CORES["m4"], CORES["m3"], (*CORES["m4"], "-mno-unaligned-access")], ids=" ".join
)
def test_loops_start_on_a_word_and_no_load_follows_a_store_in_them(flags):
    sources = sorted(SOURCE_ROOT.glob("common/keccak/*.S"))
    assembly = compiler.objects(compiler.ARM_GCC, *flags, *sources)
    elf = link(DISCOVERY, "-O2", HERE / "twin.c", *assembly)
    spans = [range(at, at + size) for name, at, size in symbols(elf) if "KeccakF1600" in name]
    code = [each for each in disassemble(elf) if any(each.address in span for span in spans)]
    branches = [each for each in code if each.name in ("bne", "bcs")]
    loops = [(int(each.operands.split()[0], 16), each.address) for each in branches]
    loops = [(start, end) for start, end in loops if start < end]
    assert len(loops) == 4  # the rounds, two of extraction and one of absorption
    for start, end in loops:
        assert start % 4 == 0
        body = [each for each in code if start <= each.address <= end]
        for first, second in pairwise(body):
            assert not (first.name.startswith("st") and second.name.startswith("ld")), second
