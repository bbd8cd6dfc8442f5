"""Stored results and baselines that were cut short or lost are named, and the rest still open."""

import errno
import os

import pytest

from dilithium_lowmem.base.errors import HarnessError
from dilithium_lowmem.commands import convert
from dilithium_lowmem.results import baseline
from tests.support.stored import ASM, save


@pytest.fixture
def report(capsys):
    def run(directory, *words):
        assert convert.main([*map(str, words), "--results-dir", str(directory)]) == 0
        printed = capsys.readouterr()
        return " ".join(printed.out.split()), printed.err

    return run


def cut(path, length):
    path.write_bytes(path.read_bytes()[:length])


@pytest.mark.parametrize(
    ("pattern", "damage", "complaint"),
    [
        ("*_3", lambda path: cut(path, -4), "ends within a number"),
        ("*_3", lambda path: cut(path, 0), "is damaged"),
        ("*_3", lambda path: os.truncate(path, 2**30), "over 1048576 bytes"),
        ("*_0", os.unlink, "is missing"),
        ("*_15", os.unlink, "is missing"),
    ],
    ids=["cut", "empty", "huge", "first lost", "last lost"],
)
def test_a_damaged_result_is_named_and_left_out(tmp_path, report, pattern, damage, complaint):
    (path,) = (save(tmp_path) / "speed/crypto_sign" / ASM).glob(pattern)
    damage(path)
    table, warnings = report(tmp_path, "csv")
    assert str(path) in warnings and complaint in warnings and warnings.count("\n") == 1
    assert "(16 executions),opt" in table and "executions),asm" not in table
    assert "ml-dsa-44-lowmem,asm,2400" in table


@pytest.mark.parametrize("text", ["", '{"format": 2, "plat', "[" * 100_000])
def test_a_damaged_description_costs_only_its_run(tmp_path, report, text):
    (save(tmp_path) / "runs/99990101000000.json").write_text(text)
    table, warnings = report(tmp_path, "csv")
    assert "99990101000000.json is damaged" in warnings and "(16 executions),asm" in table


def test_a_full_disk_leaves_no_file(tmp_path, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OSError, match="No space"):
        save(tmp_path)
    assert [path for path in tmp_path.rglob("*") if path.is_file()] == []


def test_a_baseline_that_ends_within_a_number_is_refused(tmp_path, report):
    path = tmp_path / "baseline.csv"
    report(save(tmp_path), "csv", "-o", path)
    text = path.read_text()
    path.write_text(text[: text.rindex(",2524") + 3])
    with pytest.raises(HarnessError, match=r"baseline\.csv, line \d+: .* ends within a number"):
        baseline.load(path)


@pytest.mark.parametrize("kind", ["csv", "json"])
@pytest.mark.parametrize(
    ("other", "warning"),
    [
        ({}, None),
        ({"executions": 1}, "we ran 16, the baseline 1"),
        ({"inputs": "random"}, "ours are default, the baseline's are random"),
        ({"compiler": "gcc 13"}, "the compilers differ"),
        ({"flags": "-Os"}, "the compiler's flags differ"),
    ],
    ids=str,
)
def test_sides_that_differ_get_a_warning(tmp_path, report, kind, other, warning):
    report(save(tmp_path / "then", **other), kind, "-o", tmp_path / "baseline")
    text, _ = report(save(tmp_path / "now"), "compare", "--baseline", tmp_path / "baseline")
    assert text.count("Warning:") == bool(warning) and (warning or "1.000") in text
