"""What the library's stack and size limits leave to the C of DILITHIUM_SMALL_CODE."""

import pytest

from dilithium_lowmem.base.paths import SOURCE_ROOT
from dilithium_lowmem.firmware.toolchain import cross_tool
from tests.support import compiler
from tests.support.commands import run
from tests.support.firmware import without_fpu

SOURCE = SOURCE_ROOT / "common/keccak/keccakf1600.c"
WARNINGS = ["-std=c99", "-pedantic", "-Wall", "-Wextra", "-Wshadow", "-Wconversion", "-Werror"]


@pytest.mark.parametrize("level", ["-Os", "-O3"])
@pytest.mark.parametrize("core", ["m4", "m0"], ids=["cortex-m4", "cortex-m0plus"])
def test_frames_size_and_calls(core, level):
    flags = [*without_fpu(core), level, "-DKECCAKF1600_PORTABLE", "-DDILITHIUM_SMALL_CODE"]
    [code] = compiler.objects(compiler.ARM_GCC, *WARNINGS, *flags, "-fstack-usage", SOURCE)
    frames = [int(line.split()[-2]) for line in code.with_suffix(".su").read_text().splitlines()]
    assert len(frames) == 3, "a helper that is not inlined adds its frame to the caller's"
    assert max(frames) <= 96
    assert run(cross_tool("nm"), "--undefined-only", code) == ""
    if level == "-Os":
        assert int(run(cross_tool("size"), code).splitlines()[1].split()[0]) <= 650
