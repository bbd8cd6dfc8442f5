"""The comparison and the plot in the forms that a paper takes."""

import csv
import re

import pytest

from dilithium_lowmem.commands import convert
from dilithium_lowmem.report import figures, paper
from dilithium_lowmem.results import peers
from tests.support.results import load_latest
from tests.support.stored import ASM, CONDITIONS, save


@pytest.fixture
def written(tmp_path):
    def write(*words, **changes):
        directory, path = save(tmp_path / "results", **changes), tmp_path / "report"
        assert convert.main([*words, "-o", str(path), "--results-dir", str(directory)]) == 0
        return path.read_bytes()

    return write


def m4f():
    (found,) = (x for x in peers.references("ML-DSA-44", "modelled") if x.timed.name == "pqm4 m4f")
    return found.timed.cycles, found.sized.stack_bytes


def test_csv_has_our_rows_the_peers_and_the_ratios(written):
    rows = list(csv.reader(written("compare", "--as", "csv").decode().splitlines()))
    by_name = {tuple(row[:2]): row for row in rows}
    cycles, stack = m4f()
    assert by_name["ML-DSA-44", ASM][4:] == ["1300", "5000", "1386", "2400", "4800", "2524", ""]
    assert by_name["ML-DSA-44", "pqm4 m4f"][5] == str(cycles[1] // 1000)
    ratios = by_name[ASM, "pqm4 m4f, ML-DSA-44"]
    assert (ratios[4], ratios[7]) == (f"{5e6 / cycles[1]:.2f}", f"{4800 / stack[1]:.2f}")


@pytest.mark.parametrize(
    ("style", "row", "escaped"),
    [
        ("md", f"| ML-DSA-44 | {ASM} | modelled |  | 1,300 | 5,000 |", r"-DA_B=\$x\&% \\input"),
        (
            "tex",
            rf"ML-DSA-44, modelled cycles}}}} \\ {ASM} & 1,300 & 5,000 &",
            r"\_B=\$x\&\% \textbackslash",
        ),
    ],
)
def test_a_table_says_what_it_compares_and_users_text_stays_text(written, style, row, escaped):
    text = " ".join(written("compare", "--as", style, flags=r"-DA_B=$x&% \input").decode().split())
    assert " ".join(row.split()) in text and escaped in text
    assert f"{5e6 / m4f()[0][1]:.2f}" in text and "also compares Keccaks" in text


def test_latex_has_small_tables_with_one_column_of_text(tmp_path):
    one = figures.headline(load_latest(save(tmp_path))[1])[ASM]
    names = [f"ml-dsa-{n}-lowmem/{impl}" for n in (44, 65, 87) for impl in "abcd"]
    algorithms = {name: peers.algorithm_in(name) for name in names}
    text = paper.Comparison.of(CONDITIONS, dict.fromkeys(names, one), algorithms).text("tex")
    tables = re.findall(r"(?s)\\begin\{tabular\}\{@\{\}l(r+)@\{\}\}(.*?)\\end\{tabular\}", text)
    assert [len(columns) for columns, _ in tables] == [7] * 3 + [6] * 6
    for columns, body in tables:
        rows = [line for line in body.splitlines() if line.endswith(r"\\")]
        assert len(rows) <= 25
        assert {row.count("&") for row in rows if "multicolumn" not in row} == {len(columns)}
    assert "-{}-keccak-dir" in text and "--" not in text
    assert "Over BRS paper, Dilithium2 {[}4{]}; modelled over measured" in tables[4][1]


@pytest.mark.parametrize(
    ("kind", "magic"), [("pdf", b"%PDF-"), pytest.param("png", b"\x89PNG", marks=pytest.mark.long)]
)
def test_the_plot_is_a_file_of_its_kind(written, kind, magic):
    picture = written(kind)
    assert picture.startswith(magic) and b"Stack against cycles" in picture


def test_the_summary_of_every_level_fits_one_screen(tmp_path):
    one = figures.headline(load_latest(save(tmp_path))[1])[ASM]
    names = [f"ml-dsa-{n}-lowmem/{impl}" for n in (44, 65, 87) for impl in "abcd"]
    algorithms = {name: peers.algorithm_in(name) for name in [*names, "dilithium2-lowmem/asm"]}
    screen = paper.one_screen(CONDITIONS, dict.fromkeys(algorithms, one), algorithms)
    assert len(screen.splitlines()) <= 29 and max(map(len, screen.splitlines())) <= 100
    assert screen.count("PQClean clean") == screen.count("pqm4 m4fstack") == 3
    assert screen.count("  mldsa-native  ") == 3 and "The peers' cycles are modelled too" in screen
    assert screen.count("1.00 1.00 1.00") == 3
    assert all(name in screen for name in names) and "dilithium2" not in screen
