"""Cycles under other rules, another clock or another Keccak are never mixed or silently compared.

format_1/ holds a run and its reports, as the first release wrote them.
"""

import json
import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from dilithium_lowmem.commands import convert
from tests.support.results import NAME, SIM, lines, load_latest, save

OLD = Path(__file__).with_name("format_1")
FAST = replace(SIM, clock="fast", clock_hz=168_000_000)
OTHER_KECCAK = replace(SIM, keccak="sha256:" + "ab" * 32)
KINDS = pytest.mark.parametrize("kind", ["csv", "json"])


@pytest.fixture
def report(capsys):
    def converted(directory, *arguments):
        assert convert.main([*map(str, arguments), "--results-dir", str(directory)]) == 0
        return capsys.readouterr().out

    return converted


def prose(text):
    return " ".join(text.split())


def test_format_1_opens_whole(report):
    old, new = json.loads((OLD / "report.json").read_text()), json.loads(report(OLD, "json"))
    del new["implementations"][NAME]["milliseconds"]
    assert new == old | {"format": 2, "rules": 1, "clock": "benchmark", "keccak": "own"}
    assert set((OLD / "report.csv").read_text().splitlines()) < set(report(OLD, "csv").splitlines())


def test_format_1_keeps_the_peers_of_its_own_rules(report):
    text = report(OLD, "compare")
    assert f"{NAME} 0.70 1.83 0.68 0.93 3.76 0.99 0.73 1.20 0.45 0.45 0.77 0.34" in lines(text)
    assert "Rules: revision 1; these cycles do not compare" in text


@pytest.mark.parametrize("change", [{"rules": 2}, {"clock": "fast"}, {"keccak": "sha256:00"}])
def test_each_is_a_configuration_of_its_own(tmp_path, change):
    shutil.copytree(OLD, tmp_path, dirs_exist_ok=True)
    old, old_results = load_latest(tmp_path)
    new = replace(old, **change)
    save(tmp_path, new, "ml-dsa-44-lowmem/opt")
    assert load_latest(tmp_path, old.name) == (old, old_results)
    assert list(load_latest(tmp_path, new.name)[1]["speed"]) == ["ml-dsa-44-lowmem/opt"]


@KINDS
def test_a_baseline_of_format_1_counts_only_under_its_rules(tmp_path, report, kind):
    arguments = "compare", "--baseline", OLD / f"report.{kind}"
    assert f"{NAME} {NAME}{' 1.000' * 7}" in lines(report(OLD, *arguments))
    save(tmp_path)
    text = report(tmp_path, *arguments)
    assert f"{NAME} {NAME} - - - 0.828 1.042 0.990 0.902" in lines(text)
    assert "by revision 2 of the rules, the baseline's by revision 1" in prose(text)


@pytest.mark.parametrize("kind", ["csv", "json", "CSV"])
@pytest.mark.parametrize(
    ("ours", "theirs", "is_compared", "note"),
    [
        (FAST, SIM, False, "ours are at the fast clock, the baseline's at the benchmark clock"),
        (SIM, FAST, False, "ours are at the benchmark clock, the baseline's at the fast clock"),
        (FAST, FAST, True, None),
        (SIM, OTHER_KECCAK, True, "The Keccaks differ: ours is this project's"),
        (OTHER_KECCAK, SIM, True, "The Keccaks differ: ours is --keccak-dir sha256:abab"),
        (OTHER_KECCAK, OTHER_KECCAK, True, None),
        (SIM, replace(SIM, platform="nucleo-l4r5zi"), True, "The boards differ"),
    ],
)
def test_a_baseline_says_what_differs(tmp_path, report, kind, ours, theirs, is_compared, note):
    save(tmp_path / "theirs", theirs)
    save(tmp_path / "ours", ours)
    saved = report(tmp_path / "theirs", kind)
    (tmp_path / "base").write_text(saved.upper() if kind.isupper() else saved)
    text = prose(report(tmp_path / "ours", "compare", "--baseline", tmp_path / "base"))
    assert (f"{NAME} {NAME} - - -" not in text) == is_compared
    assert note in text if note else "differ" not in text


@pytest.mark.parametrize(
    ("conditions", "m4f"),
    [
        (SIM, "1,371 3,721 1,363"),
        (replace(SIM, platform="nucleo-l4r5zi"), "1,412 3,812 1,401"),
        (replace(SIM, platform="nucleo-wb55"), "1,412 3,812 1,401"),
        (FAST, "1,848 4,705 1,822"),
    ],
)
def test_the_peers_are_those_of_the_chip_and_the_clock(tmp_path, report, conditions, m4f):
    save(tmp_path, conditions)
    text = report(tmp_path, "compare")
    [modelled] = [row for row in lines(text) if row.startswith("pqm4 m4f, ML-DSA-44 modelled")]
    assert m4f in modelled
    assert ("1,426" in text) == (conditions != FAST)  # pqm4 measures without wait states
    assert "That of this run's rows is this project's" in prose(text)


@pytest.mark.parametrize("kind", ["compare", "md"])
def test_milliseconds(tmp_path, report, kind):
    save(tmp_path, FAST)
    rows = lines(report(tmp_path, kind))
    assert "Milliseconds at 168 MHz, modelled keygen sign verify" in rows
    assert f"{NAME} 5.95 35.71 11.90" in rows
