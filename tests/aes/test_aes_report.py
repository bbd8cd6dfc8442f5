"""benchmarks.py sets software beside the engine and the thesis, and says what is modelled."""

import json
import re

import pytest

from dilithium_lowmem.commands import bench

NAME = "dilithium2aes-lowmem/asm"
THESIS = "thesis, Dilithium2 engine 7,000 14,200 - 8,900 14 KB 26 KB 14 KB"


def report(tmp_path, capsys, *arguments):
    assert bench.main([NAME, "-i1", "--results-dir", str(tmp_path), *arguments]) == 0
    return [" ".join(line.split()) for line in capsys.readouterr().out.splitlines()]


def row(lines, kind):
    found = [line.split()[2:] for line in lines if line.startswith(f"{NAME} {kind} ")]
    return [
        cell if cell == "-" else int(cell.replace(",", "")) for cells in found for cell in cells
    ]


@pytest.mark.long
def test_the_engines_board_shows_both(tmp_path, capsys):
    lines = report(tmp_path, capsys, "-p", "nucleo-wb55")
    software, engine = row(lines, "software"), row(lines, "engine")
    assert len(engine) == 7 and all(a > b for a, b in zip(software, engine, strict=True))
    assert engine[1] == engine[2], "the first input takes one round"
    assert THESIS in lines and any("not part of FIPS 204" in line for line in lines)
    [run] = tmp_path.glob("runs/*.json")
    assert "AES engine is modelled" in json.loads(run.read_text())["caveat"]


@pytest.mark.long
def test_other_boards_use_software_and_count_it_as_hashing(tmp_path, capsys):
    lines = report(tmp_path, capsys, "--random-inputs")
    assert row(lines, "software")[1] == "-" and not row(lines, "engine") and THESIS in lines
    shares = [float(share) for line in lines for share in re.findall(r"(\d+\.\d) %", line)]
    assert len(shares) == 3 and min(shares) > 55
