"""--clock fast and --keccak-dir, from the command line to the stored result."""

import shutil

import pytest

from dilithium_lowmem import sim
from dilithium_lowmem.base.paths import SOURCE_ROOT
from dilithium_lowmem.commands import bench
from dilithium_lowmem.results.timing import clock_hz
from tests.support import firmware
from tests.support.project import MOCK
from tests.support.results import load_latest

KECCAK = SOURCE_ROOT / "common" / "keccak"
ONE_SPEED_RUN = "--nostack", "--nosize", "-i", "1", "-j", "1"
PERMUTE = "KeccakF1600_StatePermute"


@pytest.fixture(scope="module")
def scheme(tmp_path_factory):
    directory = shutil.copytree(MOCK, tmp_path_factory.mktemp("schemes") / "mock" / "opt")
    (directory / "fault.h").write_text("#define FAULT NONE\n")
    return "--scheme-dir", directory, "--build-dir", directory.parent / "builds", "mock/opt"


@pytest.fixture
def run(tmp_path, capsys):
    def benchmark(*arguments, status=0):
        results = tmp_path / "results"
        command = [*map(str, arguments), *ONE_SPEED_RUN, "--results-dir", str(results)]
        assert bench.main(command) == status
        printed = capsys.readouterr()
        return printed.err if status else (printed.out, *load_latest(results))

    return benchmark


def signing(results):
    return results["speed"]["mock/opt"][0]["sign cycles:"]


@pytest.fixture
def slower_keccak(tmp_path):
    """Our portable permutation under pqm4's file name, with a loop to recognise it by."""
    directory = tmp_path / "their keccak"
    directory.mkdir()
    (directory / "keccakf1600.c").write_text(f"""
#define KECCAKF1600_PORTABLE
#define {PERMUTE} inner
#include "{KECCAK / "keccakf1600.c"}"
#undef {PERMUTE}
__attribute__((noinline)) void dawdle(void) {{ for (volatile int i = 0; i < 999; i++) {{}} }}
void {PERMUTE}(uint64_t *state) {{ dawdle(); inner(state); }}
""")
    return directory


def test_both_reach_the_image_and_the_result(run, scheme, slower_keccak):
    arguments = "--clock", "fast", "--keccak-dir", slower_keccak, "--profile"
    text, conditions, results = run(*scheme, *arguments)
    assert (conditions.clock, conditions.clock_hz) == ("fast", 168_000_000)
    assert f" {signing(results) / 168_000:,.2f}\n" in text
    assert f"Keccak: --keccak-dir {conditions.keccak[:23]}" in text and "dawdle" in text


@pytest.mark.long
def test_the_fast_clock_costs_its_wait_states(run, scheme):
    plain, fast = (run(*scheme, "--clock", clock)[2] for clock in ("benchmark", "fast"))
    [plain], [fast] = plain["hashing"]["mock/opt"], fast["hashing"]["mock/opt"]
    assert 1.2 < fast["sign hash cycles:"] / plain["sign hash cycles:"] < 1.6  # Keccak's share


@pytest.mark.long
def test_another_keccak_goes_under_our_schemes_too(run, slower_keccak):
    arguments = "ml-dsa-44-lowmem/asm", "--keccak-dir", slower_keccak, "--profile"
    text, first, _ = run(*arguments)
    assert "dawdle" in text
    source = slower_keccak / "keccakf1600.c"
    source.write_text(source.read_text().replace("dawdle", "linger"))
    text, second, _ = run(*arguments)
    assert "linger" in text and first.keccak != second.keccak


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--keccak-dir", KECCAK / "absent"], "is not a directory"),
        (["--keccak-dir", SOURCE_ROOT / "docs"], "has no keccakf1600.S"),
        (["--clock", "fast", "-p", "nucleo-l4r5zi"], "does not model the flash wait states"),
        (["--clock", "fast", "ds2"], "no --keccak-dir or --clock fast"),
    ],
)
def test_what_cannot_be_done_is_refused(run, arguments, message):
    assert message in run(*arguments, status=1)


@pytest.mark.parametrize("platform", [firmware.DISCOVERY, firmware.NUCLEO, firmware.WB55])
def test_the_fast_clocks_are_the_hals(platform, monkeypatch):
    speeds, check = [], sim.stm32.ClockTree.check_speeds

    def noting(clocks):
        speeds.append(clocks.core_hz)
        check(clocks)

    monkeypatch.setattr(sim.stm32.ClockTree, "check_speeds", noting)
    program = firmware.build("int main(void) { hal_setup(CLOCK_FAST); }", platform=platform)
    sim.run(program, platform)
    assert speeds[-1] == clock_hz(platform, "fast")
