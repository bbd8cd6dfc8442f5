"""benchmarks.py and convert_benchmarks.py, from the command line to the tables."""

import csv
import json
import re

import pytest

from dilithium_lowmem.bench import inputs
from dilithium_lowmem.firmware import parse
from dilithium_lowmem.firmware.build import Config, build
from dilithium_lowmem.firmware.select import Implementation
from dilithium_lowmem.run import make_runner
from tests.support.project import Project
from tests.support.results import load_latest

SPEED_ONLY = ("--nostack", "--nosize", "--nohashing")


def bench(project, directory, *args):
    done = project.script("benchmarks.py", "--results-dir", directory, *args)
    assert done.returncode == 0, done.stderr
    return done.stdout, *load_latest(directory)


def signing_cycles(results):
    return [record["sign cycles:"] for record in results["speed"]["mock/opt"]]


def test_default_run(project, tmp_path):
    output, conditions, results = bench(project, tmp_path, "mock/opt", "--profile")

    assert (conditions.platform, conditions.runner) == ("stm32f4discovery", "sim")
    assert (conditions.cycles, conditions.clock_hz) == ("modelled", 24_000_000)
    assert "-O3" in conditions.flags and "gcc" in conditions.compiler
    assert 4000 < results["stack"]["mock/opt"][0]["sign stack usage:"] < 5000
    assert results["size"]["mock/opt"][0][".bss bytes:"] == 0

    # The mock's time shows which seed, message and rnd it saw.
    fixed = inputs.load(inputs.DEFAULT_INPUTS, "Dilithium2")
    extra_hashes = [(each.seed[0] + each.message[0]) % 8 for each in fixed]
    cycles = signing_cycles(results)
    step = (max(cycles) - min(cycles)) / (max(extra_hashes) - min(extra_hashes))
    assert [min(extra_hashes) + round((n - min(cycles)) / step) for n in cycles] == extra_hashes

    rows = [" ".join(line.split()) for line in output.splitlines()]
    assert any(row.startswith(f"sign {sum(cycles) // 16:,} {min(cycles):,}") for row in rows)
    assert any(row.startswith("mock/opt modelled") for row in rows)
    assert any(row.startswith("verify KeccakF1600_StatePermute") for row in rows)
    assert "pqm4 m4fstack, ML-DSA-44 modelled [1] 1,738 11,691 3,099 - - - -" in rows
    assert (
        "pqm4 m4fstack, ML-DSA-44 measured [2] 1,799 12,134 3,242 4,408 5,080 2,712 24,844" in rows
    )

    text = project.script("convert_benchmarks.py", "csv", "--results-dir", tmp_path).stdout
    table = list(csv.reader(text.splitlines()))
    assert {len(row) for row in table} == {11}
    speed = next(row for row in table if row[:2] == ["mock (16 executions)", "opt"])
    assert speed[5:8] == [str(sum(cycles) // 16), str(min(cycles)), str(max(cycles))]
    assert "cycles are modelled" in text

    text = project.script("convert_benchmarks.py", "md", "--results-dir", tmp_path).stdout
    assert f"AVG: {sum(cycles) // 16:,} <br /> MIN: {min(cycles):,} <br />" in text
    assert "cycles are modelled" in text


def test_the_profile_counts_calls_and_lists_a_function(project, tmp_path):
    function = "KeccakF1600_StatePermute"
    output, *_ = bench(
        project, tmp_path, "mock/opt", "-i2", *SPEED_ONLY, "--instructions", function
    )
    assert re.search(rf"^verify +{function} +([\d,]+) +[\d.]+ % +1 +\1$", output, re.MULTILINE)
    assert re.search(r"^800\w{4} +keccak\S+:\d+ +eor\S* r\d+, .* \d+ +\d+$", output, re.MULTILINE)


@pytest.mark.long
@pytest.mark.parametrize("clock", ["benchmark", "fast"])
def test_figures_do_not_depend_on_cores_or_profiling(project, tmp_path, clock):
    args = "mock/opt", "-i3", "--clock", clock
    _, _, one = bench(project, tmp_path / "1", *args, "-j1", *SPEED_ONLY)
    _, _, three = bench(project, tmp_path / "3", *args, "-j3", "--nostack")
    assert one["speed"] == three["speed"]


@pytest.mark.long
def test_profile_agrees_with_the_hashing_program(project, tmp_path):
    _, _, results = bench(project, tmp_path, "mock/opt", "-i1", "--nostack", "--nosize")
    mock = Implementation.at(project.root / "crypto_sign/mock/opt")
    prelude = inputs.prelude(inputs.load(inputs.DEFAULT_INPUTS, "Dilithium2")[:1])
    elf = build(mock, "hashing", Config(build_dir=tmp_path), prelude=prelude)
    [timed] = parse.records("hashing", make_runner("stm32f4discovery").run(elf).text, 1)
    [profiled] = results["hashing"]["mock/opt"]
    assert profiled["keypair hash cycles:"] == timed["keypair hash cycles:"] == 0
    for label in parse.HASH_CYCLES[1:]:
        assert profiled[label] == pytest.approx(timed[label], rel=0.05)


def test_own_inputs_repeat_to_fill_the_iterations(project, tmp_path):
    entries = [{"seed": f"{n:02x}" * 32, "message": "00" * 59} for n in (0, 7)]
    path = tmp_path / "inputs.json"
    path.write_text(json.dumps({"dilithium2": entries}), encoding="utf-8-sig")
    args = ("mock/opt", "--inputs", path, "-i4", *SPEED_ONLY)
    output, conditions, results = bench(project, tmp_path, *args)
    quick, slow, *again = signing_cycles(results)
    assert quick < slow and again == [quick, slow]
    assert conditions.inputs.startswith("sha256:") and "not comparable" in output


def test_qemu_reports_no_cycles(project, tmp_path):
    output, conditions, results = bench(project, tmp_path, "-p", "mps2-an386", "mock/opt")
    assert conditions.cycles is None and "QEMU" in output
    assert not results["speed"] and not results["hashing"]
    assert results["stack"]["mock/opt"][0]["sign stack usage:"] > 4000


def test_failures_store_nothing_and_stop_no_other(project, tmp_path):
    project.add("failing/rejects", "REJECTS_ALL")
    project.add("failing/typo", "NO_SUCH_NAME")
    args = ("failing", "mock/asm", "-i1", "--nosize", "--results-dir", tmp_path)
    done = project.script("benchmarks.py", *args)
    assert done.returncode == 1
    assert "NO_SUCH_NAME" in done.stderr and "did not verify" in done.stderr
    _, results = load_latest(tmp_path)
    assert {name for by_name in results.values() for name in by_name} == {"mock/asm"}


def test_baseline(project, tmp_path):
    args = ("mock/opt", "-i1", *SPEED_ONLY)
    bench(project, tmp_path, *args)
    earlier = tmp_path / "earlier run.json"
    earlier.write_text(
        project.script("convert_benchmarks.py", "json", "--results-dir", tmp_path).stdout
    )
    assert earlier.name in bench(project, tmp_path, *args, "--baseline", earlier)[0]

    done = project.script("benchmarks.py", *args, "--baseline", "absent.csv")
    assert done.returncode == 1 and "absent.csv" in done.stderr and not done.stdout


@pytest.mark.long
def test_make_clean_keeps_results_and_transcripts(project, tmp_path):
    own = Project(tmp_path / "own")
    assert own.script("benchmarks.py", "mock/opt", "-i1", *SPEED_ONLY).returncode == 0
    kept = set((own.root / "benchmarks").rglob("*"))
    assert {"speed", "transcripts"} <= {path.name for path in kept}
    assert own.make("clean").returncode == 0 and not (own.root / "obj").exists()
    assert set((own.root / "benchmarks").rglob("*")) == kept


@pytest.mark.parametrize(
    ("args", "message"),
    [
        (["mokc"], "did you mean 'mock'"),
        (["mock", "--nostak"], "unknown flag '--nostak'; did you mean '--nostack'?"),
        (["--timeot=3"], "did you mean '--timeout'?"),
        (["-p", "nucleo-l4r5"], "did you mean 'nucleo-l4r5zi'?"),
        (["mock", "--timeout", "nan"], "seconds"),
        (["mock", "--flasher", "openocd"], "for a real board"),
        (["mock", "-p", "mps2-an386", "-u", "absent"], "not available for mps2-an386"),
        (["mock", "--run", "qemu"], "not available for stm32f4discovery"),
        (["mock", "-p", "mps2-an386", "--profile"], "needs the simulator"),
        (["mock", "-i", "0"], "whole number"),
        (["mock", "--inputs", "absent.json"], "absent.json"),
        (["mock", "--inputs", __file__], "is not JSON"),
    ],
)
def test_bad_arguments(project, args, message):
    done = project.script("benchmarks.py", *args)
    assert done.returncode != 0 and message in done.stderr
