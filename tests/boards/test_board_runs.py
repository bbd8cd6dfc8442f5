"""The scripts, from the command line through a flasher and a serial port to their tables."""

import json
import re

import pytest

from dilithium_lowmem.firmware.build import Config, build
from dilithium_lowmem.firmware.select import Implementation, select
from dilithium_lowmem.run import make_runner
from dilithium_lowmem.vectors import suites
from dilithium_lowmem.vectors.target import Target
from tests.support import wire
from tests.support.results import load_latest

SCHEME = "ml-dsa-44-lowmem/asm"
SPEED = ("-i1", "--nostack", "--nosize", "--nohashing")


def agreement(output):
    return re.findall(
        r"^\S+ +(\S.*?) +([\d,]+) +([\d,]+) +([-+][\d.]+) % +\d+ %$", output, re.MULTILINE
    )


@pytest.fixture
def shared(bench):
    """Uses the builds that the other tests of the real schemes use."""
    bench.build_dir = Config().build_dir
    return bench


@pytest.mark.parametrize(
    ("platform", "flasher", "clock"),
    [
        ("stm32f4discovery", "st-flash", 24_000_000),
        ("nucleo-l4r5zi", "openocd", 20_000_000),
        ("nucleo-wb55", "openocd", 16_000_000),
    ],
)
@pytest.mark.sample("stm32f4discovery-*")
def test_benchmarks(bench, mock, platform, flasher, clock):
    bench.platform = platform
    status, output = bench.script(
        "benchmarks.py",
        *mock(),
        "-i2",
        "-j4",
        MUPQ_ST_FLASH_ARGS="--serial 'my probe'",
        EXPECTED_ST_FLASH_ARGS=json.dumps(["--serial", "my probe"]),
    )
    assert status == 0, output
    assert bench.flashed == [(flasher, kind) for kind in ("speed", "hashing", "stack")]

    conditions, results = load_latest(bench.results)
    assert (conditions.platform, conditions.runner) == (platform, "board")
    assert (conditions.cycles, conditions.clock_hz) == ("measured", clock)
    [speed], [hashing], [stack] = (results[k].values() for k in ("speed", "hashing", "stack"))
    assert 0 < hashing[0]["sign hash cycles:"] < hashing[0]["sign cycles:"]
    assert 4000 < stack[0]["sign stack usage:"] < 5000
    mean = f"{sum(record['sign cycles:'] for record in speed) // 2:,}"
    assert ("sign", mean, mean, "+0.00") in agreement(output)
    assert len(list(bench.results.glob("transcripts/*/*.txt"))) == 3


@pytest.mark.long
def test_the_aes_engine_is_measured_beside_software(shared):
    shared.platform = "nucleo-wb55"
    status, output = shared.script("benchmarks.py", "dilithium2aes-lowmem", "-i1")
    assert status == 0 and "cycles measured" in output, output
    assert re.search(r"asm +software +1,1\d\d .*\n.*asm +engine +4\d\d ", output)
    assert [row[3] for row in agreement(output)] == ["+0.00"] * 3


@pytest.mark.parametrize(
    ("factor", "error", "verdict", "expected"), [(1.08, -7.4, "MISSES", 3), (1.01, -1, "HOLDS", 0)]
)
def test_the_model_gets_a_verdict(bench, mock, factor, error, verdict, expected):
    bench.wire = wire.Slowed(factor)
    status, output = bench.script("benchmarks.py", *mock(), *SPEED)
    assert status == expected and f"Verdict: the model {verdict}" in output
    assert [float(row[3]) for row in agreement(output)] == pytest.approx([error] * 3, abs=0.3)
    assert load_latest(bench.results)[1]["speed"]


def test_noise_crlf_and_an_earlier_images_output_are_passed_over(bench, mock):
    earlier = b"build 0badf00d\n==========\nERROR\n#\n\xff\x00\x1b[2J"
    bench.on_flash = lambda pid: bench.send(earlier)
    bench.wire = lambda line: line.replace(b"\n", b"\r\n")
    status, output = bench.script("test.py", *mock(), "--flasher", "openocd", "-v")
    assert status == 0 and "1 passed, 0 failed" in output
    assert bench.flashed == [("openocd", "test"), ("openocd", "stack")]
    assert output.count("\nOK Signature") == 30 and r"\xff\x00\x1b[2J" in output
    [transcript] = bench.results.glob("transcripts/*/*_test.1.txt")
    assert transcript.read_bytes().startswith(earlier)


@pytest.mark.long
def test_kernels(shared):
    status, output = shared.script("benchmarks.py", "--kernels", SCHEME)
    assert status == 0 and "measured cycles" in output
    assert [row[3] for row in agreement(output)] == ["+0.00"] * output.count(" 11 %") != []


@pytest.mark.long
@pytest.mark.parametrize("platform", ["stm32f4discovery", "nucleo-l4r5zi"])
def test_testvectors(shared, platform):
    shared.platform = platform
    status, output = shared.script("testvectors.py", SCHEME)
    assert status == 0 and "1 of 1 implementations agree" in output, output
    assert shared.overruns == 0


@pytest.mark.long
@pytest.mark.parametrize("platform", ["stm32f4discovery", "nucleo-l4r5zi"])
def test_input_is_sent_only_when_the_vector_server_waits(shared, platform, monkeypatch):
    shared.platform = platform
    for name, value in shared.environment().items():
        monkeypatch.setenv(name, value)
    runner = make_runner(platform, port=shared.port, timeout=120)
    result = suites.nist_kat(Target(select([SCHEME])[0], Config(platform), runner).server())
    assert (result.count, result.mismatches, shared.overruns) == (1, [], 0)


def test_images_print_different_ids_before_the_start_marker(mock, workshop):
    mock()
    each, config = Implementation.at(workshop / "mock/sound"), Config(build_dir=workshop / "builds")
    runner = make_runner(config.platform)
    texts = [runner.run(build(each, kind, config)).text for kind in ("speed", "stack")]
    ids = {re.match(r"\nbuild ([0-9a-f]{8})\n={26}\n", text)[1] for text in texts}
    assert len(ids) == 2
