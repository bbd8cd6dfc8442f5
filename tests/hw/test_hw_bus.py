"""Runs the cocotb tests of hw_bus_bench.py on Icarus Verilog."""

import pytest
from cocotb_tools.check_results import get_results
from cocotb_tools.runner import get_runner

from hw.harness.model import RTL, TOP


@pytest.mark.parametrize(
    "name",
    [
        "protocol",
        "reset_in_mid_operation",
        pytest.param("signing", marks=pytest.mark.long),
        pytest.param("verification", marks=pytest.mark.long),
    ],
)
def test_on_icarus(name, tmp_path, rtl=RTL):
    icarus = get_runner("icarus")
    icarus.build(
        sources=sorted(rtl.glob("*.v")),
        includes=[rtl],
        build_args=["-g2005"],
        hdl_toplevel=TOP,
        build_dir=tmp_path,
        timescale=("1ns", "1ns"),
    )
    quiet = {"PYTHONWARNINGS": "ignore::DeprecationWarning"}  # cocotbext-axi's, by the screenful
    results = icarus.test("hw_bus_bench", TOP, test_filter=rf"\.{name}$", seed=1, extra_env=quiet)
    assert get_results(results) == (1, 0)
