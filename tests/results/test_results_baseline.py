"""A baseline gives the same figures however it was saved, or a message that names the cause."""

import csv
import io
import json

import pytest

from dilithium_lowmem.base.errors import HarnessError
from dilithium_lowmem.report.baseline import compare
from dilithium_lowmem.report.document import as_json
from dilithium_lowmem.results import baseline, peers
from dilithium_lowmem.results.store import Figures
from tests.support.results import NAME, SIM, lines, results


def speed_header(*operations):
    columns = [f"{op} [cycles] ({of})" for op in operations for of in ("mean", "min", "max")]
    return ["Scheme", "Implementation", *columns]


SIZE = [
    "Scheme",
    "Implementation",
    ".text [bytes]",
    ".data [bytes]",
    ".bss [bytes]",
    "Total [bytes]",
]
ROWS = [
    ["Speed Evaluation"],
    ["Key Encapsulation Schemes"],
    speed_header("Key Generation", "Encapsulation", "Decapsulation"),
    ["kem (5 executions)", "ref", *[7] * 9],
    ["Signature Schemes"],
    speed_header("Key Generation", "Sign", "Verify"),
    [
        "ml-dsa-44 (9 executions)",
        "ref",
        2000000,
        1,
        3000000,
        8000000,
        2,
        9000000,
        2500000,
        3,
        2600000,
    ],
    ["Memory Evaluation"],
    ["Signature Schemes"],
    ["Scheme", "Implementation", "Key Generation [bytes]", "Sign [bytes]", "Verify [bytes]"],
    ["ml-dsa-44", "ref", 40000, 50000, 500],
    ["Hashing Evaluation"],
    ["Scheme", "Implementation", "Key Generation [%]", "Sign [%]", "Verify [%]"],
    ["ml-dsa-44", "ref", "70.5", "40.1", "60.0"],
    ["Size Evaluation"],
    ["Key Encapsulation Schemes"],
    SIZE,
    ["kem", "ref", 5, 0, 0, 5],
    ["Signature Schemes"],
    SIZE,
    ["ml-dsa-44", "ref", 8000, 4, 0, 8004],
]
EXPECTED = {"ml-dsa-44/ref": Figures([2000000, 8000000, 2500000], [40000, 50000, 500], 8000)}


def saved(rows=ROWS, number=str, width=11, **dialect):
    text = io.StringIO()
    for row in rows:
        cells = [number(cell) if isinstance(cell, int) else cell for cell in row]
        csv.writer(text, **dialect).writerow(cells + [""] * (width - len(cells)))
    return text.getvalue()


def grouped(mark):
    return lambda n: f"{n:,}".replace(",", mark)


def load(tmp_path, content):
    path = tmp_path / "base.csv"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return baseline.load(path)


SAVED = {
    "plain": saved(lineterminator="\n"),
    "semicolons and points": saved(delimiter=";", number=grouped(".")),
    "tabs in UTF-16": saved(delimiter="\t").encode("utf-16"),
    "byte order mark": saved(ROWS[5:]).encode("utf-8-sig"),
    "all quoted": saved(quoting=csv.QUOTE_ALL),
    "commas": saved(number=grouped(",")),
    "narrow spaces": saved(number=grouped("\u202f")),
    "apostrophes": saved(number=grouped("'")),
    "decimals": saved(number="{:,.2f}".format),
    "no padding": saved(width=0),
    "titles": saved([["Board; rev, 2"], ["Saved", "Monday"], [], *ROWS, ["Total", "", 8000]]),
    "upper case": saved().upper(),
    "empty rows": saved([each for row in ROWS for each in (row, [])], lineterminator="\r"),
    "remarks": saved([[*row, *[""] * (11 - len(row)), "remark"] for row in ROWS]),
    "moved columns": saved([["", *row[::-1]] for row in ROWS]),
}


@pytest.mark.parametrize("how", SAVED)
def test_however_it_was_saved(tmp_path, how):
    loaded = load(tmp_path, SAVED[how])
    assert (loaded.figures, loaded.cycles) == (EXPECTED, None)


JSON = as_json(SIM, results())
REFUSED = {
    "no header with Scheme": "",
    "is not text": b"PK\3\4\24\0\0\0",
    "is Markdown": "# Speed\n| scheme | implementation | sign [cycles] |\n",
    "no figures of a signature scheme": saved(ROWS[:4]),
    r"line 7: 'sign \[cycles\] \(mean\)' holds '8E\+06'": saved().replace("8000000", "8E+06"),
    "line 7: .* is empty": saved().partition("00000,3,")[0],
    "line 11: .* holds '500.5'": saved().replace(",500,", ",500.5,"),
    "line 11: .*more figures": saved().replace("40000", "40,000"),
    "line 10: .*needs one column 'sign": saved().replace("Sign [bytes]", "Stack"),
    "line 22: .*twice": saved([*ROWS, ["ml-dsa-44", "ref", 1, 0, 0, 1]]),
    "over 4194304 bytes": " " * (baseline.MAX_BYTES + 1),
    "damaged JSON": JSON[:50],
    "JSON of another kind": '{"a": 1}',
    "format 3.*upgrade": json.dumps(json.loads(JSON) | {"format": 3}),
    "damaged at 'ml-dsa": JSON.replace("6000000", '"many"'),
}


@pytest.mark.parametrize("message", REFUSED)
def test_anything_else_is_named(tmp_path, message):
    with pytest.raises(HarnessError, match=f"base.csv.*{message}"):
        load(tmp_path, REFUSED[message])


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(HarnessError, match=r"cannot read the baseline .*absent"):
        baseline.load(tmp_path / "absent")


def test_rows_are_matched_by_algorithm_then_level(tmp_path):
    names = (NAME, "m4-asm-ntt/dilithium2", "ml-dsa-65-lowmem/asm")
    algorithms = {name: peers.algorithm_in(name) for name in names}
    text = compare(results(*names), algorithms, SIM, load(tmp_path, saved()))
    for name in names[:2]:
        assert f"{name} ml-dsa-44/ref 0.500 0.750 0.800 0.050 0.100 5.000 1.500" in lines(text)
    prose = " ".join(text.split())
    assert "Our cycles are modelled; the baseline's are of a kind that it does not state" in prose
    assert "nothing to compare with ml-dsa-65-lowmem/asm." in prose
