"""The vectors, the scripts and the HAL on the cores that only QEMU runs."""

import re
import sys

import pytest

from dilithium_lowmem.base import prerequisites
from dilithium_lowmem.base.errors import BuildError, RunError
from dilithium_lowmem.base.paths import SOURCE_ROOT
from dilithium_lowmem.firmware.build import Config
from dilithium_lowmem.firmware.select import select
from dilithium_lowmem.run import Qemu, make_runner
from dilithium_lowmem.vectors import suites
from dilithium_lowmem.vectors.checks import Result
from tests.support import cache
from tests.support.commands import run
from tests.support.contract import contract_vectors
from tests.support.cores import M23, M33_WITHOUT_DSP, QEMU_ONLY, RV32, Firmware, need_tools_of
from tests.support.cover import in_turn
from tests.support.implementations import algorithm_of, arm

# Every core meets every setting and every level.
NAMES = "ml-dsa-44-lowmem/asm", "ml-dsa-65-lowmem/tiny", "m4-asm-ntt/ml-dsa-87"


def server_of(platform, name):
    need_tools_of(platform)
    [implementation] = select([name])
    return arm(implementation, Config(platform=platform)).server()


@pytest.mark.long
@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("platform", QEMU_ONLY)
def test_nist_kat_and_rare_paths(platform, name):
    server = server_of(platform, name)
    assert suites.nist_kat(server) == Result(1)
    result = suites.rare_paths(server)
    assert result.count >= 13
    assert result.mismatches == []


@pytest.mark.long
@pytest.mark.parametrize(("platform", "name"), in_turn(QEMU_ONLY, NAMES))
def test_contract(platform, name):
    server, result = server_of(platform, name), Result()
    assert server.check(contract_vectors(algorithm_of(select([name])[0])), result)
    assert result.mismatches == []


@pytest.mark.long
@pytest.mark.parametrize("platform", QEMU_ONLY)
def test_the_scripts(platform, tmp_path):
    need_tools_of(platform)

    def script(name, *arguments):
        common = "-p", platform, "--results-dir", tmp_path
        return run(sys.executable, SOURCE_ROOT / name, *common, *arguments)

    assert "1 passed, 0 failed" in script("test.py", NAMES[0])
    assert script("testvectors.py", NAMES[0]).count("ok ") == 1
    script("benchmarks.py", "--nospeed", "--nohashing", NAMES[0])
    [stored] = (path for path in (tmp_path / "stack").rglob("*") if path.is_file())
    stack = [int(n) for n in re.findall(r"^\d+$", stored.read_text(), re.MULTILINE)]
    assert len(stack) == 3 and all(2000 < each < 9000 for each in stack)


def failure(platform, statement):
    text = f'#include "hal.h"\nint main(void) {{ hal_setup(CLOCK_FAST); {statement}; return 0; }}\n'
    elf = Firmware(platform).elf(cache.text_file("fault.c", text))
    with pytest.raises(RunError, match="status 1") as caught:
        Qemu(platform, 20).run(elf)
    return caught.value.output.decode()


@pytest.mark.long
@pytest.mark.parametrize(
    ("platform", "statement"),
    [
        *((platform, "__builtin_trap()") for platform in QEMU_ONLY),
        (M23, '__asm__ volatile("ldr r0, [%0]" : : "l"(0x38000001) : "r0")'),
        (M33_WITHOUT_DSP, '__asm__ volatile(".inst.w 0xFBE20163" ::: "r0", "r1")'),  # UMAAL
    ],
)
def test_a_fault_is_reported_and_the_core_lacks_what_it_should(platform, statement):
    assert failure(platform, statement).startswith("ERROR fault: ")


@pytest.mark.parametrize(
    ("installed", "remedy"),
    [(False, f"make setup PLATFORM={RV32}"), (True, "picolibc-riscv64-unknown-elf")],
)
def test_missing_riscv_tools_are_named(installed, remedy, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(prerequisites, "INSTALLED", installed)
    with pytest.raises(BuildError, match=f"riscv64-unknown-elf-gcc is not installed.*{remedy}"):
        make_runner(RV32)
