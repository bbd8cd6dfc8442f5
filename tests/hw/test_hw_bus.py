"""Runs the cocotb tests of support/hw/bus_bench.py on Icarus Verilog."""

import pytest

from hw.harness.model import RTL, TOP
from tests.support import tools
from tests.support.hw.planted import rtl_with

BENCH = "tests.support.hw.bus_bench"


def simulate(name, rtl, directory):
    tools.need("iverilog", "cocotb", "cocotbext.axi")
    from cocotb_tools.check_results import get_results
    from cocotb_tools.runner import get_runner

    icarus = get_runner("icarus")
    icarus.build(
        sources=sorted(rtl.glob("*.v")),
        includes=[rtl],
        build_args=["-g2005"],
        hdl_toplevel=TOP,
        build_dir=directory,
        timescale=("1ns", "1ns"),
    )
    quiet = {"PYTHONWARNINGS": "ignore::DeprecationWarning"}  # cocotbext-axi's, by the screenful
    results = icarus.test(BENCH, TOP, test_filter=rf"\.{name}$", seed=1, extra_env=quiet)
    assert get_results(results) == (1, 0)


@pytest.mark.long
@pytest.mark.parametrize(
    "name",
    [
        "protocol",
        "reset_in_mid_operation",
        "signing",
        "verification",
    ],
)
def test_on_icarus(name, tmp_path):
    simulate(name, RTL, tmp_path)


@pytest.mark.long
def test_a_response_that_does_not_wait_is_caught(tmp_path, capfd):
    with pytest.raises(SystemExit):
        simulate("protocol", rtl_with("axi_slave", "(bvalid && bready)", "bvalid"), tmp_path)
    assert "b changed while it waited" in capfd.readouterr().out
