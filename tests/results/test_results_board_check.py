"""The converter reads the file of `make check-board`."""

import json
from dataclasses import replace

import pytest

from dilithium_lowmem.base.paths import SOURCE_ROOT
from dilithium_lowmem.bench import agreement
from dilithium_lowmem.bench.agreement import Row
from dilithium_lowmem.commands import convert
from dilithium_lowmem.results import board_check
from tests.support.results import NAME, SIM, lines

BOARD = replace(SIM, runner="board", cycles="measured", rules=None)
FAST = replace(BOARD, clock="fast", clock_hz=168_000_000)


def rows(cycles):
    counts = [cycles, 3 * cycles]
    return [Row(NAME, each, counts, counts, 2) for each in ("keygen", "sign", "verify")]


@pytest.fixture
def check():
    return board_check.BoardCheck(0x10076413, "uart", runs={BOARD: rows(1000), FAST: rows(2000)})


@pytest.fixture
def run(check, tmp_path, capsys):
    def call(*words, edit=lambda text: text, status=0):
        path = tmp_path / "my check.json"
        check.save(path)
        path.write_text(edit(path.read_text()))
        assert convert.main([*words, "--board-check", str(path)]) == status
        return "".join(capsys.readouterr())

    return call


def test_each_clock_is_a_configuration(run):
    for words, mean in ([], 2000), (["--config", "fast"], 4000):
        document = json.loads(run("json", *words))
        assert document["implementations"][NAME]["cycles"]["sign"]["mean"] == mean
        assert (document["cycles"], document["commit"]) == ("measured", "abc")
    assert "choose from" in run("--config", "other", status=1)


@pytest.mark.parametrize("form", ["md", "compare"])
def test_the_chip_and_the_verdict_are_shown(run, form):
    text = run(form)
    assert "device 0x413, revision 0x1007" in text and "HOLDS. All 12 counts" in text


def test_one_execution_beyond_the_claim_decides_though_the_mean_is_within(run, check):
    check.runs[FAST].append(Row(NAME, "NTT", [100, 900], [88, 912], 11))
    text = run("compare")
    assert f"{NAME} NTT 500 500 -12.00 % 11 %" in lines(text) and "in 1 of 7 rows" in text


def test_a_failed_check_gives_its_cause_and_no_figures(run, check):
    check.failures.append("a wrong signature")
    assert "a wrong signature" in run("csv", status=1)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"format": 1', '"format": 2', "upgrade"),
        ('"board check"', '"other"', "is not as"),
        ("1000,", '"1000",', "a row is damaged"),
        ("1000,", "", "a row is damaged"),
        ("}", "", "is not as"),
    ],
)
def test_a_damaged_file_is_refused(run, old, new, message):
    assert message in run(edit=lambda text: text.replace(old, new, 1), status=1)


def test_the_verdict_is_against_what_the_manual_claims():
    manual = " ".join((SOURCE_ROOT / "docs/simulator.md").read_text().split())
    assert f"about {agreement.CLAIM_WITH_KECCAK} % where Keccak dominates" in manual
    assert f"up to {agreement.CLAIM_ELSEWHERE} % optimistic elsewhere" in manual
