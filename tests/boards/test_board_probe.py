"""The link through the ST-LINK alone, and `make check-board`."""

import re
import shlex

import pytest

from dilithium_lowmem.base.errors import BoardError
from dilithium_lowmem.commands import bench as benchmarks
from dilithium_lowmem.commands import check_board, test, vectors
from dilithium_lowmem.firmware.build import Config
from dilithium_lowmem.firmware.platforms import PLATFORMS
from dilithium_lowmem.results import board_check
from dilithium_lowmem.run import Probe, flash, probe
from tests.support import commands, tools, wire
from tests.support.firmware import DISCOVERY, NUCLEO, WB55, build
from tests.support.results import load_latest

ECHO = """
int main(void)
{
    static char line[301];
    hal_setup(CLOCK_BENCHMARK);
    hal_receive(line, 300);
    for (int length = 300; length >= 0; length--) {
        line[length] = 0;
        hal_send_str(line);
    }
    return 7;
}
"""
SEMIHOSTING = ("-O2", "-DHAL_SEMIHOSTING")
NO_SUCH_PROBE = "-c 'adapter serial NO-SUCH-PROBE'"  # A real board on this desk is left alone.


@pytest.fixture
def run(bench, monkeypatch, capsys):
    def call(main, *args):
        for name, value in bench.environment().items():
            monkeypatch.setenv(name, value)
        folders = "--build-dir", bench.build_dir, "--results-dir", bench.results
        status = main(list(map(str, ("-p", bench.platform, *args, *folders))))
        return status, "".join(capsys.readouterr())

    return call


def test_qemu_serves_the_firmwares_side_for_lines_of_every_length():
    elf, text = build(ECHO, platform="mps2-an386", flags=SEMIHOSTING), "0123456789" * 30
    qemu = "qemu-system-arm", *PLATFORMS["mps2-an386"].qemu_flags, "-semihosting", "-kernel", elf
    done = commands.attempt(*qemu, "-display", "none", "-serial", "null", stdin=text, timeout=60)
    assert done.returncode == 7
    assert done.stdout == "".join(f"{text[:length]}\n" for length in range(300, -1, -1))


@pytest.mark.parametrize("platform", [DISCOVERY, NUCLEO, WB55])
def test_the_real_openocd_says_that_it_has_no_probe(platform, monkeypatch):
    tools.need("openocd")
    monkeypatch.setenv("MUPQ_OPENOCD_ARGS", NO_SUCH_PROBE)
    with pytest.raises(BoardError, match=r"(?s)USB cable.*OpenOCD init failed") as caught:
        Probe.find(PLATFORMS[platform].hardware).run(build(ECHO, flags=SEMIHOSTING))
    assert caught.value.output == b""  # Its own words stay out of the firmware's.


@pytest.mark.parametrize("platform", [DISCOVERY, NUCLEO, WB55])
def test_the_real_openocd_has_each_command_for_this_target(platform):
    hardware = PLATFORMS[platform].hardware
    names = [re.match(r"arm \w+|\w+", step)[0] for step in probe.script(hardware).split("; ")]
    # Even an `init` that finds no probe adds the target's commands, though they cannot run.
    script = "; ".join(["catch init", *(f"usage {{{name}}}" for name in names), "shutdown"])
    command = "openocd", "-f", hardware.openocd_config, *shlex.split(NO_SUCH_PROBE), "-c", script
    said = commands.run(*command, stderr=commands.STDOUT, timeout=60)
    assert [name for name in names if not re.search(rf"^ *{name}\b", said, re.MULTILINE)] == []


def test_benchmarks_use_it(run, bench, mock):
    status, output = run(benchmarks.main, "--semihosting", *mock(), "-i2", "--nohashing")
    assert status == 0 and "the model HOLDS. All 6 counts" in output, output
    conditions, results = load_latest(bench.results)
    assert (conditions.runner, conditions.cycles) == ("board", "measured") and results["stack"]


@pytest.mark.long
@pytest.mark.parametrize(("main", "said"), [(test.main, "1 passed"), (vectors.main, "1 of 1")])
def test_the_other_scripts_use_it(run, bench, main, said):
    bench.build_dir = Config().build_dir
    status, output = run(main, "--semihosting", "ml-dsa-44-lowmem/asm")
    assert status == 0 and said in output, output


def test_a_core_that_halts_is_reported_with_openocds_words(run, mock):
    status, output = run(benchmarks.main, "--semihosting", *mock("crashes", "CRASHES"), "-i1")
    assert status == 1 and output.count("openocd ended with status 1") == 1
    assert "target halted" in output


def test_an_openocd_that_hangs_is_ended(monkeypatch):
    monkeypatch.setattr(flash, "TIME_LIMIT_SECONDS", 0.2)
    monkeypatch.setattr(probe, "EXIT_SECONDS", 0.01)
    with pytest.raises(BoardError, match="silent"):
        Probe(PLATFORMS[DISCOVERY].hardware, ("sleep", "600")).run(build(ECHO, flags=SEMIHOSTING))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--semihosting -u PORT", "takes no -u"),
        ("--flasher st-flash", "takes no -u or st-flash"),
        ("--run sim", "needs a real board"),
        ("ml-dsa-44-lowmem", "one implementation"),
        ("-p mps2-an386", "not available for mps2-an386"),
    ],
)
def test_check_board_refuses(run, arguments, message):
    status, output = run(check_board.main, *arguments.split())
    assert status == 1 and message in output


def checked(run, bench, *args):
    bench.build_dir = Config().build_dir
    status, output = run(check_board.main, "-i2", *args)
    [path] = bench.results.glob("board-check-*.json")
    assert f"Please send us {path}" in output
    return status, output, board_check.load(path)


@pytest.mark.long
@pytest.mark.parametrize(
    ("platform", "device", "clocks"),
    [(DISCOVERY, "0x413", [24, 168]), (NUCLEO, "0x470", [20]), (WB55, "0x495", [16])],
)
def test_check_board_needs_only_the_probe(run, bench, platform, device, clocks):
    bench.platform = platform
    status, output, check = checked(run, bench)
    assert status == 0 and "the model HOLDS" in output, output
    assert (check.device, check.link, check.failures) == (device, "semihosting", [])
    assert [each.clock_hz // 10**6 for each in check.runs] == clocks
    assert all(row.measured == row.modelled for row in check.rows)
    assert {"sign", "NTT"} <= {row.timed for row in check.rows}


@pytest.mark.long
def test_check_board_takes_a_serial_port_and_notices_a_slow_board(run, bench):
    bench.wire = wire.Slowed(1.08)
    status, output, check = checked(run, bench, "-u", bench.port, "--timeout", "120")
    assert (status, check.link) == (3, "uart") and "MISSES its claimed accuracy in 6 of" in output


@pytest.mark.long
def test_a_wrong_answer_is_in_the_file_and_the_model_gets_no_verdict(run, bench):
    bench.wire = lambda line: re.sub(rb"^data ..", b"data 00", line)
    status, output, check = checked(run, bench, "-u", bench.port, "--timeout", "120")
    assert status == 1 and "FAILED" in output and "HOLDS" not in output
    assert "NIST's known answer" in check.failures[0] and not check.rows
