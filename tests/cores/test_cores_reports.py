"""Every report labels these cores' cycles, and compares them only with the same core's."""

import json
from dataclasses import replace

import pytest

from dilithium_lowmem.commands import bench, convert
from tests.support.results import NAME, SIM, lines, save

CAVEAT = "not checked against silicon"
M4_PEERS = ("m4fstack", "BRS", "cc2c1b9")
CORES = pytest.mark.parametrize("platform", ["mps2-an385", "microbit"])


@pytest.fixture
def report(tmp_path, capsys):
    def run(platform, *arguments):
        save(tmp_path / platform, replace(SIM, platform=platform))
        assert convert.main([*arguments, "--results-dir", str(tmp_path / platform)]) == 0
        return capsys.readouterr().out

    return run


@CORES
@pytest.mark.parametrize("kind", ["md", "csv", "json", "compare", "list", "svg"])
def test_every_format_is_labelled_and_has_no_m4_peer(report, platform, kind):
    text = report(platform, kind)
    assert CAVEAT in text
    assert not [peer for peer in M4_PEERS if peer in text]


def test_the_m4_keeps_its_peers_alone(report):
    text = report("stm32f4discovery", "compare")
    assert all(peer in text for peer in M4_PEERS)
    assert not [word for word in (CAVEAT, "Hwang", "wolfSSL") if word in text]


def test_ratios_to_the_peers_on_the_same_core(report):
    assert f"{NAME} 0.65 1.32 1.33" in lines(report("mps2-an385", "compare"))
    assert f"{NAME} 0.20 0.30 0.36 - - 0.25" in lines(report("microbit", "compare"))


@pytest.mark.parametrize("kind", ["csv", "json"])
@pytest.mark.parametrize("other", ["microbit", "mps2-an385", "stm32f4discovery"])
def test_a_baselines_cycles_count_only_on_the_same_core(report, tmp_path, kind, other):
    baseline = tmp_path / f"baseline.{kind}"
    baseline.write_text(report(other, kind))
    text = lines(report("microbit", "compare", "--baseline", str(baseline)))
    cycles = "1.000 1.000 1.000" if other == "microbit" else "- - -"
    assert f"{NAME} {NAME} {cycles} 1.000 1.000 1.000 1.000" in text
    assert ("Cycles are not compared" in " ".join(text)) == (other != "microbit")


@pytest.mark.long
@pytest.mark.parametrize(
    ("platform", "name"), [("mps2-an385", NAME), ("microbit", "ml-dsa-44-lowmem/tiny")]
)
def test_benchmarks_on_the_simulator(tmp_path, capsys, platform, name):
    arguments = ["-p", platform, "--run", "sim", "-j", "1", "--results-dir", str(tmp_path), name]
    assert bench.main([*arguments, "-i", "1", "--profile"]) == 0
    text = capsys.readouterr().out
    assert CAVEAT in text
    assert "KeccakF1600_StatePermute" in text
    assert {"speed", "stack", "hashing", "size"} <= {path.name for path in tmp_path.iterdir()}
    [run] = tmp_path.glob("runs/*.json")
    assert CAVEAT in json.loads(run.read_text())["caveat"]

    assert bench.main([*arguments, "--kernels"]) == 0
    text = capsys.readouterr().out
    assert CAVEAT in text
    assert "multiply-accumulate" in text
