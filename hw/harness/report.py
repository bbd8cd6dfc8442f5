"""Measures the accelerator's cycles and area, and fails if one misses its limit."""

import argparse
import json
import re
import sys
import textwrap
from collections.abc import Mapping, Sequence
from statistics import mean

from tabulate import tabulate

from dilithium_lowmem.base import files
from dilithium_lowmem.base.errors import HarnessError
from tools.budgets import BUDGETS

from . import area, cycles
from .area import Area
from .cycles import KEYGEN, ONE_ROUND, SIGNATURE, VERIFICATION, Measurement
from .driver import Driver
from .model import HW, Model, build

MANUAL = HW / "README.md"
STALE = "the manual has other figures: run `make -C hw report ARGS=--write`"
BETWEEN_MARKS = re.compile(r"(?<=<!-- figures -->\n).*?(?=<!-- end of figures -->)", re.DOTALL)

# Gupta, Jati, Chattopadhyay and Jha's figures. Ours must be lower; DSPs may be as many.
PAPER_CYCLES = {KEYGEN: 63_200, ONE_ROUND: 113_900, VERIFICATION: 67_900}
PAPER_AREA = Area(luts=13_975, flip_flops=6_845, block_rams=35, dsps=4)
RESOURCES = "LUTs", "Flip-flops", "Block RAMs (36 Kb)", "DSPs"

SOFTWARE = "m4-asm-ntt/ml-dsa-87", "ml-dsa-87-lowmem/asm", "ml-dsa-87-lowmem/tiny"


def cycle_misses(measured: Measurement) -> list[str]:
    return [
        f"{operation}: {measured.worst(operation):,} cycles, not under {limit:,}"
        for operation, limit in PAPER_CYCLES.items()
        if measured.worst(operation) >= limit
    ]


def area_misses(ours: Area) -> list[str]:
    return [
        f"{name}: {figure:,g}, against the paper's {limit:,g}"
        for name, figure, limit in zip(RESOURCES, ours, PAPER_AREA, strict=True)
        if figure > limit or (figure == limit and name != "DSPs")
    ]


def _paragraph(text: str) -> str:
    return textwrap.fill(text, 100, break_on_hyphens=False)


def _table(headers: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    return tabulate(rows, headers, "github", disable_numparse=True)


def cycle_table(measured: Measurement) -> str:
    rows = []
    for operation in KEYGEN, ONE_ROUND, SIGNATURE, VERIFICATION:
        core, bus, call = measured.mean(operation)
        figures = core, measured.worst(operation), PAPER_CYCLES.get(operation), bus, call
        rows.append([operation, *(f"{each:,}" if each else "" for each in figures)])
    return _table(["Cycles", "Core, mean", "Core, most", "Paper", "Bus", "Whole call"], rows)


def _cycle_method(measured: Measurement) -> str:
    return _paragraph(
        f"The driver runs against the RTL in Verilator, on the software's {len(measured.rounds)}"
        f" benchmark inputs: messages of 59 bytes, and {mean(measured.rounds):.2f} signing rounds"
        " on average. *Core* runs from the command to `DONE`, with the key's check, expanding A and"
        " the wipe. *Bus* is the driver's accesses without its polls, from a master that never"
        " pauses. The message is in both. *Whole call* includes the zeroisation after a key's"
        " export. The paper's core is for round 3 Dilithium5."
    )


def software_table(measured: Measurement) -> str:
    recorded = json.loads(BUDGETS.read_bytes())["figures"]
    ours = [measured.mean(operation) for operation in (KEYGEN, SIGNATURE, VERIFICATION)]
    rows = []
    for name in SOFTWARE:
        pairs = zip(recorded[name]["cycles"], ours, strict=True)
        ratios = [f"{theirs / own.core:.0f} ({theirs / own.call:.0f})" for theirs, own in pairs]
        rows.append([f"`{name}`", *ratios])
    return _table(["Cortex-M4 build", KEYGEN, SIGNATURE, VERIFICATION], rows)


def _area_section(cells: Mapping[str, int]) -> list[str]:
    rows = [
        [name, *(f"{figure:,g}" for figure in figures)]
        for name, figures in (
            (f"This core, estimated by {area.tool_version()}", area.area_of(cells)),
            ("Paper, by Vivado for an Artix-7", PAPER_AREA),
        )
    ]
    method = (
        f"Our area includes the bus, and is from `{area.SYNTHESIS}`, before place and route. The"
        f" LUTs include {cells.get('INV', 0):,} inverters and"
        f" {area.total(cells, area.MEMORY_LUTS):,g} used as RAM or shift registers."
    )
    return [_table(["Area", *RESOURCES], rows), _paragraph(method)]


def document(measured: Measurement, cells: Mapping[str, int]) -> str:
    ratios = (
        "The next table divides the software's modelled cycles by the core's, and in brackets by"
        " the whole call's. These are not ratios of time."
    )
    parts = [cycle_table(measured), _cycle_method(measured), *_area_section(cells)]
    return "\n\n".join([*parts, _paragraph(ratios), software_table(measured)]) + "\n"


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="make -C hw report ARGS=", description=__doc__)
    parser.add_argument("--write", action="store_true", help="put the figures in hw/README.md")
    arguments = parser.parse_args(argv)
    try:
        print("Simulating, then synthesising; this takes a minute or two", file=sys.stderr)
        measured, cells = cycles.measure(Driver(Model(build()))), area.synthesise()
        text = document(measured, cells)
    except HarnessError as error:
        print(f"error: {error}", file=sys.stderr)
        return 1
    print(text, end="")
    if arguments.write:
        page = MANUAL.read_text(encoding="utf-8")
        files.write(MANUAL, BETWEEN_MARKS.sub(lambda _: text, page).encode())
    misses = cycle_misses(measured) + area_misses(area.area_of(cells))
    for miss in misses:
        print(f"error: {miss}", file=sys.stderr)
    return 1 if misses else 0


if __name__ == "__main__":
    sys.exit(main())
