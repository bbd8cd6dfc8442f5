"""Yosys's estimate of the core's area on a Xilinx 7-series part, before place and route."""

import json
import tempfile
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from dilithium_lowmem.base.errors import BuildError
from dilithium_lowmem.firmware.toolchain import call

from .model import RTL, TOP

SYNTHESIS = "synth_xilinx -family xc7 -flatten -noiopad -nowidelut"

# The LUTs that each primitive occupies. Vivado would fold most inverters into a neighbour, and pack
# pairs of small functions into one LUT; this count does neither.
LOGIC_LUTS = {f"LUT{inputs}": 1 for inputs in range(1, 7)} | {"INV": 1}
MEMORY_LUTS = {
    **dict.fromkeys(("SRL16E", "SRLC32E", "RAM32X1S", "RAM64X1S"), 1),
    **dict.fromkeys(("RAM32X1D", "RAM64X1D", "RAM128X1S"), 2),
    **dict.fromkeys(("RAM32M", "RAM64M", "RAM128X1D", "RAM256X1S"), 4),
}
FLIP_FLOPS = dict.fromkeys(("FDRE", "FDSE", "FDCE", "FDPE"), 1)
BLOCK_RAMS = {"RAMB36E1": 1, "RAMB18E1": 0.5}
DSPS = {"DSP48E1": 1}
# These lie in a slice beside its LUTs, or in the clock tree.
UNCOUNTED = {"CARRY4", "MUXF7", "MUXF8", "BUFG"}


class Area(NamedTuple):
    luts: float
    flip_flops: float
    block_rams: float  # of 36 Kb
    dsps: float


def synthesise(rtl: Path = RTL) -> dict[str, int]:
    """The number of cells of each primitive."""
    sources = " ".join(sorted(path.name for path in rtl.glob("*.v")))
    with tempfile.NamedTemporaryFile() as statistics:
        script = f"read_verilog {sources}; {SYNTHESIS} -top {TOP}; check -assert"
        call(["yosys", "-q", "-p", f"{script}; tee -q -o {statistics.name} stat -json"], cwd=rtl)
        cells: dict[str, int] = json.load(statistics)["design"]["num_cells_by_type"]
    return cells


def total(cells: Mapping[str, int], weights: Mapping[str, float]) -> float:
    return sum(weight * cells.get(name, 0) for name, weight in weights.items())


def area_of(cells: Mapping[str, int]) -> Area:
    """Refuses a primitive that it cannot count, a latch for one."""
    kinds = LOGIC_LUTS | MEMORY_LUTS, FLIP_FLOPS, BLOCK_RAMS, DSPS
    if unknown := set(cells).difference(UNCOUNTED, *kinds):
        raise BuildError(f"Yosys used primitives of unknown area: {', '.join(sorted(unknown))}")
    return Area(*(total(cells, weights) for weights in kinds))


def tool_version() -> str:
    return " ".join(call(["yosys", "-V"]).split()[:2])
