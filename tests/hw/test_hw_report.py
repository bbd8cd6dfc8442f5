"""The accelerator keeps to its limits, and its manual shows today's figures."""

import pytest

from dilithium_lowmem.base.errors import BuildError
from hw.harness import area, cycles, report
from hw.harness.cycles import Measurement, Sample
from tests.support import tools
from tests.support.hw.planted import need_verilator


def test_cycles(driver):
    measured = cycles.measure(driver)
    assert report.cycle_misses(measured) == []
    assert report.cycle_table(measured) in report.MANUAL.read_text(encoding="utf-8"), report.STALE


@pytest.mark.long
def test_the_whole_report(capsys):
    need_verilator()
    tools.need("yosys")
    assert report.main([]) == 0
    page = report.MANUAL.read_text(encoding="utf-8")
    if area.tool_version() not in page:
        pytest.skip("the limits hold; the manual's area is from another version of Yosys")
    assert capsys.readouterr().out == report.BETWEEN_MARKS.search(page)[0], report.STALE


def test_a_missed_limit_is_noticed():
    def measured(excess):
        limits = report.PAPER_CYCLES.items()
        return Measurement({k: [Sample(1, 0, 0), Sample(v + excess, 0, 0)] for k, v in limits}, [])

    assert [len(report.cycle_misses(measured(excess))) for excess in (-1, 0)] == [0, 3]
    assert report.area_misses(area.Area(13_974, 6_844, 34.5, 4)) == []
    assert len(report.area_misses(area.Area(13_975, 6_845, 35, 5))) == 4


def test_every_kind_of_cell_counts():
    cells = {"LUT2": 1, "LUT6": 10, "INV": 100, "SRL16E": 1000, "RAM64M": 2500, "CARRY4": 9}
    cells |= {"FDRE": 1, "FDSE": 2, "RAMB36E1": 2, "RAMB18E1": 3, "DSP48E1": 4}
    assert area.area_of(cells) == (11_111, 3, 3.5, 4)
    with pytest.raises(BuildError, match="LDCE"):
        area.area_of(cells | {"LDCE": 1})
