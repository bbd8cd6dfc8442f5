"""The converter's formats and its choice of configuration."""

import csv
import io
import json
from contextlib import redirect_stdout
from dataclasses import replace
from xml.etree import ElementTree

import pytest

from dilithium_lowmem.commands import convert
from tests.support.results import NAME, SIM, lines, save

BOARD = replace(SIM, runner="board", cycles="measured")


@pytest.fixture
def run(tmp_path, capsys):
    def converted(*args, status=0):
        assert convert.main([*map(str, args), "--results-dir", str(tmp_path)]) == status
        printed = capsys.readouterr()
        return printed.err if status else printed.out

    return converted


def test_csv_has_pqm4s_cells_and_labels_apart(tmp_path, run):
    save(tmp_path)
    rows = run("csv").splitlines()
    assert [row for row in rows if row.startswith("ml-dsa")] == [
        "ml-dsa-44-lowmem (2 executions),asm,1000000,1000000,1000000,"
        "6000000,4000000,8000000,2000000,2000000,2000000",
        "ml-dsa-44-lowmem,asm,2000,5000,2500,,,,,,",
        "ml-dsa-44-lowmem,asm,50.0,9.4,25.0,,,,,,",
        "ml-dsa-44-lowmem,asm,12000,0,8,12008,,,,,",
    ]
    assert {len(row) for row in csv.reader(rows)} == {11}
    assert "Commit: abc,,,,,,,,,," in rows


def test_json(tmp_path, run):
    save(tmp_path)
    document = json.loads(run("JSON"))
    assert (document["format"], document["cycles"], document["flags"]) == (2, "modelled", "-O3")
    entry = document["implementations"][NAME]
    assert entry["cycles"]["sign"] == {"mean": 6_000_000, "min": 4_000_000, "max": 8_000_000}
    assert entry["milliseconds"] == {"keygen": 41.667, "sign": 250.0, "verify": 83.333}
    assert entry["stack"] == {"keygen": 2000, "sign": 5000, "verify": 2500}
    assert entry["size"] == {"text": 12000, "data": 0, "bss": 8, "total": 12008}
    assert (entry["executions"], entry["hashing_percent"]["keygen"]) == (2, 50.0)


def test_the_latest_configuration_or_a_named_one(tmp_path, run):
    assert "holds no results" in run("md", status=1)
    save(tmp_path, SIM)
    save(tmp_path, BOARD, scale=3)
    assert "AVG: 18,000,000" in run("md") and "modelled" not in run("md")
    for name in (SIM.name, SIM.name[-8:].upper(), "sim"):
        assert "AVG: 6,000,000" in run("md", "--config", name)
    titles = [line for line in run("list").splitlines() if line.startswith("Configuration")]
    assert titles == [f"Configuration: {BOARD.name} (latest)", f"Configuration: {SIM.name}"]
    assert SIM.name in run("md", "--config", "nucleo", status=1)


def test_users_text_stays_text(tmp_path, run):
    save(tmp_path, replace(SIM, flags="-DA=`b`\n=1"), "=SUM(1,2)/@a|<b>$x$_\x1b")
    rows = list(csv.reader(run("csv").splitlines()))
    assert ["'=SUM(1,2)", r"'@a|<b>$x$_\x1b"] in [row[:2] for row in rows]
    assert not any(cell.startswith(tuple("=+-@")) for row in rows for cell in row)
    assert r"| =SUM(1,2) | @a\|\<b\>\$x\$\_\\x1b |" in run("md")
    assert r"- Flags: -DA=\`b\`\\n=1" in run("md").splitlines()
    assert "\x1b" not in run("compare")


def test_svg(tmp_path, run):
    save(tmp_path, SIM, NAME, "ml-dsa-44/_$a$<b>")
    picture = ElementTree.fromstring(run("svg"))
    texts = {each.text for each in picture.iterfind(".//{*}text")}
    assert {"lowmem/asm (modelled)", "$a$<b> (modelled)", "BRS paper (measured)"} <= texts
    shown = picture.findtext(".//{*}description")
    assert "asm, ML-DSA-44: modelled cycles [1000000, 6000000, 2000000], stack [2000," in shown
    assert "m4f, ML-DSA-44: modelled cycles [1371000, 3721000, 1363000], stack [38296," in shown


def test_round_3_has_marks_of_its_own_beside_ml_dsa(tmp_path, run):
    save(tmp_path, SIM, NAME, "dilithium2-lowmem/asm")
    texts = {each.text for each in ElementTree.fromstring(run("svg")).iterfind(".//{*}text")}
    assert {"lowmem/asm (modelled)", "lowmem/asm, round 3.1 (modelled)"} <= texts


def test_only_narrows_a_report(tmp_path, run):
    save(tmp_path, SIM, NAME, "dilithium2-lowmem/asm")
    for form in (["csv"], ["compare", "--as", "tex"]):
        assert "dilithium2-lowmem" in run(*form)
        narrowed = run(*form, "--only", "ML-DSA")
        assert "ml-dsa-44-lowmem" in narrowed and "dilithium2-lowmem" not in narrowed
    assert "contains 'falcon'" in run("--only", "falcon", status=1)


def test_a_terminal_that_lacks_a_letter_is_no_traceback(tmp_path, run):
    save(tmp_path, replace(SIM, flags="-I/home/zo\xeb"))
    with redirect_stdout(io.TextIOWrapper(io.BytesIO(), "ascii")):
        assert "PYTHONUTF8=1" in run("md", status=1)


def test_svg_needs_cycles(tmp_path, run):
    save(tmp_path, replace(SIM, runner="qemu", cycles=None, clock_hz=None))
    assert "both cycles and stack" in run("svg", status=1)


@pytest.mark.parametrize("kind", ["csv", "json"])
def test_own_output_serves_as_a_baseline(tmp_path, run, kind):
    save(tmp_path, SIM, NAME, "ml-dsa-44-lowmem/opt", scale=2)
    earlier = tmp_path / "earlier"
    earlier.write_text(run(kind))
    save(tmp_path, BOARD, scale=3)
    for form in ("compare", "md"):
        text = run(form, "--baseline", earlier)
        assert f"{NAME} {NAME} 1.500 1.500 1.500 1.000 1.000 1.000 1.000" in lines(text)
        assert "Our cycles are measured; the baseline's are modelled." in text
        assert "lowmem/opt" not in text
    assert run(kind, "--baseline", earlier) == run(kind)
