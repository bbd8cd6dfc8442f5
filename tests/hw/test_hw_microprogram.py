"""The committed ROMs are the assembler's output, and its schedule keeps the program's meaning."""

from dataclasses import replace

import pytest

from hw.microcode import assemble, isa, layout
from hw.microcode.isa import Instruction, Unit
from hw.microcode.layout import Input, Work
from hw.microcode.program import program
from hw.microcode.schedule import schedule


def test_committed_files_are_current():
    for path, text in assemble.generate().items():
        assert path.read_text() == text, "run python -m hw.microcode"


def flow(code):
    """For each stretch between labels and jumps: who last wrote what each instruction touches."""
    stretches, seen, writer = [], {}, {}
    for item in code:
        if isinstance(item, str) or item.unit == Unit.CONTROL:
            stretches.append((seen, writer, item))
            seen, writer = {}, {}
            continue
        name = item.text, tuple(item.fields.items())
        sources = {cell: writer.get(cell) for cell in item.reads | item.writes}
        seen.setdefault(name, []).append(sources)
        writer.update(dict.fromkeys(item.writes, (name, len(seen[name]))))
    return stretches


def test_reordering_changes_no_operand():
    scheduled = [
        item if isinstance(item, str) or item.unit == Unit.CONTROL else replace(item, wait=False)
        for item in schedule(program())
    ]
    assert scheduled != list(program())
    assert flow(scheduled) == flow(program())


def overlapping(code):
    """The pairs that the sequencer may have running at once."""
    running = {}
    for item in code:
        if isinstance(item, Instruction):
            if item.wait:
                running.clear()
            running[item.unit] = item
            if {Unit.STREAM, Unit.ARITHMETIC} <= running.keys():
                yield running[Unit.STREAM], running[Unit.ARITHMETIC]


def test_the_engines_never_share_a_value_or_a_port():
    pairs = list(overlapping(schedule(program())))
    assert len(pairs) > 100
    for a, b in pairs:
        assert not a.writes & (b.reads | b.writes), (a.text, b.text)
        assert not b.writes & a.reads, (a.text, b.text)
        assert not a.exclusive & b.exclusive, (a.text, b.text)


def test_only_the_matrix_escapes_the_short_wipe():
    """mldsa_wiper.v's last 2,048 addresses: matrix slots from 48, buffer words from 0x800."""
    public = layout.PK, layout.MU, layout.CTILDE, layout.SIG
    outputs = {word for span in public for word in range(span.start, span.end)}
    for item in program():
        for cell in () if isinstance(item, str) else item.writes:
            if isinstance(cell, int):
                assert cell >= 0x800 or cell in outputs, item.text
            elif cell[0] is Input and cell[1] < 48:
                assert item.fields["format"] == isa.Format.UNIFORM, item.text
    assert layout.SK.start == 0x800


def test_operands_that_share_a_bank_are_refused():
    with pytest.raises(ValueError, match="same side"):
        isa.multiply(Work("c", 2, 0), Work("a", 0, 1), Work("b", 1, 1))


def test_a_field_that_overflows_is_refused():
    with pytest.raises(ValueError, match="words = 648"):
        assemble.encode(isa.absorb(layout.PK), {})
