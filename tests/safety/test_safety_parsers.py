"""Seeded properties of the transcript and CSV parsers: the right figures, or a message."""

import csv
import io

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from dilithium_lowmem.base.errors import HarnessError
from dilithium_lowmem.firmware import parse
from dilithium_lowmem.results import baseline
from tests.support import wire

seeded = settings(
    max_examples=150,
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)

counts = st.integers(1, 10**10)
records = st.lists(
    st.fixed_dictionaries(dict.fromkeys(parse.CYCLES, counts)), min_size=1, max_size=4
)
endings = st.sampled_from(["\n", "\r\n"])
noise = st.text(st.characters(exclude_characters="=", codec="utf-8"), max_size=40)
edits = st.lists(
    st.tuples(st.integers(0, 2000), st.integers(0, 3), st.binary(max_size=4)), max_size=4
)


def transcript(values, ending="\n", before=""):
    body = "".join(wire.figures(each) + "+\n" for each in values)
    return before + f"{'=' * 26}\n{body}#\n".replace("\n", ending)


def edited(data, changes):
    for at, length, new in changes:
        at %= len(data) + 1
        data = data[:at] + new + data[at + length :]
    return data


def check_no_prefix_passes(values):
    text = transcript(values)
    for length in range(len(text) - 1):
        with pytest.raises(HarnessError):
            parse.records("speed", text[:length], len(values))


@seeded
@given(records, endings, noise)
def test_a_transcript_gives_back_its_figures(values, ending, before):
    assert parse.records("speed", transcript(values, ending, before), len(values)) == values


@settings(seeded, max_examples=15)
@given(records)
def test_a_transcript_that_is_cut_anywhere_is_refused(values):
    check_no_prefix_passes(values)


def test_a_parser_that_needs_no_end_marker_is_caught(monkeypatch):
    strict = parse.body
    monkeypatch.setattr(parse, "body", lambda text: strict(text + "\n#\n"))
    with pytest.raises(pytest.fail.Exception):
        check_no_prefix_passes([dict.fromkeys(parse.CYCLES, 1234)])


@seeded
@given(records, edits)
def test_a_damaged_transcript_gives_the_right_figures_or_a_message(values, changes):
    text = edited(transcript(values).encode(), changes).decode("ascii", errors="replace")
    try:
        found = parse.records("speed", text, len(values))
    except HarnessError as error:
        assert str(error)
    else:
        assert found == values


names = st.from_regex(r"s[a-z0-9-]{0,8}[0-9]", fullmatch=True)
tables = st.dictionaries(names, st.lists(counts, min_size=9, max_size=9), min_size=1, max_size=4)
dialects = st.tuples(
    st.sampled_from(",;\t"),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    endings,
    st.sampled_from(["", ",", ".", " "]),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
    st.sampled_from([str, str.upper, str.title]),
)


def spreadsheet(table, dialect):
    separator, quoting, ending, grouping, encoding, case = dialect
    text = io.StringIO()
    writer = csv.writer(text, delimiter=separator, quoting=quoting, lineterminator=ending)
    writer.writerows([["My results"], []])
    writer.writerow(map(case, ["scheme", "implementation", *baseline.TABLES["cycles"]]))
    for name, row in table.items():
        cells = [f"{x:,}".replace(",", grouping) for x in row]
        writer.writerows([[f"{name} (10 executions)", "m4f", *cells], [""] * 11])
    return text.getvalue().encode(encoding)


@seeded
@given(tables, dialects)
def test_a_csv_gives_back_its_figures_however_it_was_saved(tmp_path, table, dialect):
    (tmp_path / "b.csv").write_bytes(spreadsheet(table, dialect))
    found = {name: each.cycles for name, each in baseline.load(tmp_path / "b.csv").figures.items()}
    assert found == {f"{name}/m4f": row[:3] for name, row in table.items()}


def test_a_reader_that_drops_grouped_digits_is_caught(tmp_path, monkeypatch):
    monkeypatch.setattr(baseline, "_count", lambda _column, cell: int(cell.partition(".")[0]))
    check = test_a_csv_gives_back_its_figures_however_it_was_saved.hypothesis.inner_test
    with pytest.raises(AssertionError):
        check(tmp_path, {"s1": [1234] * 9}, (";", csv.QUOTE_ALL, "\n", ".", "utf-8", str))


@seeded
@given(st.builds(edited, st.builds(spreadsheet, tables, dialects), edits) | st.binary())
def test_a_damaged_csv_gives_figures_or_a_message(tmp_path, data):
    (tmp_path / "b.csv").write_bytes(data)
    try:
        assert baseline.load(tmp_path / "b.csv").figures
    except HarnessError as error:
        assert "b.csv" in str(error)
