"""DS2's table in the benchmark report: `./benchmarks.py ds2`.

`make ds2-figures` measures it and rewrites the block of figures in ds2/README.md.
"""

import os
import random
import re
from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from dilithium_lowmem import sim
from dilithium_lowmem.base import files
from dilithium_lowmem.base.errors import HarnessError
from dilithium_lowmem.base.parallel import run_all
from dilithium_lowmem.firmware import build
from dilithium_lowmem.firmware.build import Config
from dilithium_lowmem.report import document
from dilithium_lowmem.results.supplement import Supplement

from .central import keys, programs, shares, signing
from .central.boards import PLATFORM, SimulatedBoard
from .central.link import LOSSLESS
from .central.native import Library
from .central.party import connect

PLATFORMS = (PLATFORM,)
MANUAL = Path(__file__).with_name("README.md")
METHOD = "`./benchmarks.py ds2` measures them, and `make ds2-figures` rewrites this table."
PARTIES, MESSAGE = 2, bytes(32)

# A field of Figures, its label, its unit, and the thesis's figures for (4,4), (6,5) and (8,7).
ROWS: list[tuple[str, str, int, tuple[int | None, ...]]] = [
    ("ram", "RAM, bytes", 1, (80_000, 134_000, 206_000)),
    ("stack", "of it stack", 1, (None,) * 3),
    ("attempt", "attempt, kcycles", 1000, (4_400_000, None, None)),
    ("commitment", "commitment, kcycles", 1000, (4_180_000, 8_540_000, None)),
    ("gaussian", "Gaussian poly., kcycles", 1000, (2_700, None, None)),
    ("uniform", "uniform poly., kcycles", 1000, (2_600, None, None)),
    ("keygen", "key generation, kcycles", 1000, (None,) * 3),
    ("verify", "verification, kcycles", 1000, (None,) * 3),
    ("line_bytes", "attempt, bytes on line", 1, (17_800, None, None)),
    ("signature_bytes", "signature, bytes", 1, (None,) * 3),
]
NOTES = [
    "Ours are for each of two secure elements, on simulated STM32F4 Discovery boards; cycles are"
    " modelled. RAM is the whole firmware's static data and deepest stack, verification included."
    " An attempt is a commitment and an accepted response; its cycles leave out the serial line"
    " and the flash's wait states and busy time, and its bytes are both directions, with framing.",
    "The thesis (Shapoval) measured an STM32WB55 at 64 MHz, and gives RAM by formula; its (8,7)"
    " never ran, and its bytes are our estimate. The work differs, and so do the parameters: at"
    " (4,4) the thesis expands 276 Gaussian and 1,104 uniform polynomials for a commitment, and"
    " DS2-44 expands 56 and 400.",
    "DS2 is experimental, and its signatures are not ML-DSA's.",
]


@dataclass(frozen=True)
class Figures:
    """The larger of the two boards', from fixed seeds."""

    ram: int
    stack: int
    attempt: int
    keygen: int
    verify: int
    line_bytes: int
    signature_bytes: int


def measure_set(config: Config, parameter_set: int) -> Figures:
    library = Library(programs.library(config))
    firmware = programs.firmware(parameter_set, config)
    with TemporaryDirectory(prefix="ds2-") as scratch, ExitStack() as stack:
        ports = []
        for number in range(PARTIES):
            board = SimulatedBoard(firmware, Path(scratch, f"{number}.flash"))
            board.entropy = random.Random(number)
            ports.append(stack.enter_context(board).port)
        parties = stack.enter_context(connect(ports, LOSSLESS, print))
        for party in parties:
            party.link.sequence = 0  # it decides which bytes need an escape
        group_file = Path(scratch, "group")
        key = shares.generate(parties, parameter_set, group_file, Path(scratch, "key"), library)
        keygen = max(party.link.traffic.cycles for party in parties)
        shares.confirm(parties, key, lambda _: None)
        signed = signing.sign(parties, keys.load_group(group_file), b"", [MESSAGE], library)
        before = parties[0].link.traffic
        if not signing.verify_on(parties[0], key, b"", [MESSAGE], signed.signature):
            raise HarnessError(f"the board refuses a signature of DS2-{parameter_set}")
        verify = (parties[0].link.traffic - before).cycles
        reports = [party.hello() for party in parties]
    return Figures(
        ram=max(report.ram_bytes for report in reports),
        stack=max(report.stack_bytes for report in reports),
        attempt=max(spent.cycles for spent in signed.last_attempt),
        keygen=keygen,
        verify=verify,
        line_bytes=max(spent.sent + spent.received for spent in signed.last_attempt),
        signature_bytes=len(signed.signature),
    )


def measure_blocks(config: Config) -> dict[str, int]:
    lines = sim.run(programs.blocks(config), PLATFORM).output.decode().splitlines()
    return {name: int(cycles) for name, cycles in map(str.split, lines)}


def _column(config: Config, parameter_set: int | None) -> dict[str, int]:
    try:
        return vars(measure_set(config, parameter_set)) if parameter_set else measure_blocks(config)
    except sim.SimulationError as error:
        raise HarnessError(str(error)) from None


def measure(config: Config, jobs: int) -> Supplement:
    measured = {}
    tasks = [*reversed(keys.SETS), None]
    for task, outcome in run_all(partial(_column, config), tasks, jobs=jobs, label="ds2"):
        if isinstance(outcome, HarnessError):
            raise outcome
        measured[task] = outcome
    blocks = measured[None]
    ours = [
        measured[each] | blocks | {"commitment": blocks[f"commitment{each}"]} for each in keys.SETS
    ]
    return Supplement(
        title="DS2 multi-signature",
        columns=[*(f"DS2-{each}" for each in keys.SETS), "thesis 4,4", "thesis 6,5", "thesis 8,7"],
        rows={
            label: [*(round(column[field] / unit) for column in ours), *thesis]
            for field, label, unit, thesis in ROWS
        },
        notes=NOTES,
    )


def main() -> None:
    config = Config()
    table = document.supplement_markdown(measure(config, os.cpu_count() or 1))
    compiler = build.settings(config)["compiler"]
    block = f"{table}\nBuilt by `{compiler}` at -O3.\n{METHOD}\n"
    pattern = r"(?s)(?<=<!-- figures -->\n).*(?=<!-- end of figures -->)"
    files.write(MANUAL, re.sub(pattern, lambda _: block, MANUAL.read_text("utf-8")).encode())


if __name__ == "__main__":
    main()
