"""Measures every implementation, and rewrites its budget, the manual's tables and its plot.

tests/budgets/budgets.json holds the `limits` that the project promises, which only a person
changes, and the `figures` last measured, which `python -m tools.budgets` records after a change
that was meant to move them. With `--redraw` it measures nothing and uses those recorded.
"""

import argparse
import json
import os
import re
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT / "mupq"))

from tabulate import tabulate  # noqa: E402

from dilithium_lowmem.base.errors import HarnessError  # noqa: E402
from dilithium_lowmem.base.parallel import run_all  # noqa: E402
from dilithium_lowmem.bench import inputs  # noqa: E402
from dilithium_lowmem.bench.measure import Task, measure  # noqa: E402
from dilithium_lowmem.firmware.build import Config, settings  # noqa: E402
from dilithium_lowmem.firmware.select import Implementation, discover, select  # noqa: E402
from dilithium_lowmem.report import figures  # noqa: E402
from dilithium_lowmem.report.plot import Plot  # noqa: E402
from dilithium_lowmem.results import peers  # noqa: E402
from dilithium_lowmem.results.store import Figures  # noqa: E402
from dilithium_lowmem.run import make_runner  # noqa: E402

BUDGETS = ROOT / "tests" / "budgets" / "budgets.json"
MANUAL = ROOT / "docs" / "performance.md"
AES_MANUAL = ROOT / "docs" / "aes.md"
README = ROOT / "README.md"
PICTURE = ROOT / "docs" / "stack-vs-cycles.svg"
PRIVATE = "-DDILITHIUM_PRIVATE_SIGNATURE_BUFFER"
ENGINE = "engine"
SMALL_CORES = {"Cortex-M3": "mps2-an385", "Cortex-M0+": "microbit"}


@dataclass(frozen=True)
class Build:
    implementation: Implementation
    variant: str = ""  # "private buffer", ENGINE, or one of SMALL_CORES

    @property
    def name(self) -> str:
        return ", ".join(filter(None, (self.implementation.name, self.variant)))

    @property
    def setting(self) -> str:
        """Its key among the limits."""
        each = self.implementation
        plain = each.impl if each.scheme.endswith("-lowmem") else each.scheme
        return ", ".join(filter(None, ("AES" if self.is_aes else plain, self.variant)))

    @property
    def is_aes(self) -> bool:
        return "aes" in self.implementation.scheme

    @property
    def config(self) -> Config:
        if self.variant in SMALL_CORES:
            return Config(SMALL_CORES[self.variant])
        if self.variant == ENGINE:
            return Config("nucleo-wb55")
        return Config(cflags=(PRIVATE,) if self.variant else ())

    @property
    def level(self) -> int:
        """0, 1 or 2."""
        algorithm = self.implementation.algorithm.removesuffix("-AES")
        return next(i for i, names in enumerate(peers.LEVELS) if algorithm in names)

    def peer(self, name: str, cycles: str) -> peers.Peer:
        """The ML-DSA figures of that level: round 3.1 does the same work."""
        wanted = (peers.LEVELS[self.level][0], name, cycles)
        return next(
            each
            for each in peers.load()
            if (each.algorithm, each.implementation, each.source.cycles) == wanted
        )


def builds() -> list[Build]:
    found = discover()
    tiny = [each for each in found if each.impl == "tiny" and each.scheme.startswith("ml-dsa")]
    [small] = select(["ml-dsa-44-lowmem/asm"])
    return [
        *(Build(each) for each in found),
        *(Build(each, "private buffer") for each in tiny),
        *(Build(small, core) for core in SMALL_CORES),
        *(Build(each, ENGINE) for each in found if Build(each).is_aes),
    ]


def compiler() -> str:
    return str(re.findall(r"\d+\.\d+\.\d+", settings(Config())["compiler"])[-1])


def figures_of(build: Build) -> dict[str, Any]:
    each, config = build.implementation, build.config
    runner = make_runner(config.platform, "sim")
    fixed = tuple(inputs.load(inputs.DEFAULT_INPUTS, each.algorithm))
    records = {
        kind: measure(Task(each, kind, config, runner, used)).records[kind]
        for kind, used in (("speed", fixed), ("stack", fixed[:1]), ("size", ()))
    }
    text, data, bss, _ = figures.maxima("size", records["size"])
    cycles = figures.cycles(records["speed"])
    return {
        "cycles": [mean for mean, _, _ in cycles],
        **({"one round": cycles[1][1]} if build.is_aes else {}),
        "stack": figures.maxima("stack", records["stack"]),
        "code": text,
        "static": data + bss,
    }


def triple(values: list[int], unit: int = 1) -> str:
    return " / ".join(f"{round(value / unit):,}" for value in values)


def table(budgets: dict[str, Any], chosen: list[Build]) -> str:
    rows = []
    for build in sorted(chosen, key=lambda each: (each.implementation.algorithm, each.setting)):
        own = budgets["figures"][build.name]
        ratios = [
            f"{own['cycles'][i] / 1000 / build.peer(peer, 'modelled').kilocycles[i]:.2f} `{peer}`"
            for i, (_, peer) in enumerate(budgets["limits"][build.setting].get("cycles", []))
        ]
        cycles, stack = triple(own["cycles"], 1000), triple(own["stack"])
        rows.append([f"`{build.name}`", cycles, " / ".join(ratios), stack, f"{own['code']:,}"])
    headers = [
        "Implementation",
        "Modelled kilocycles",
        "Ratio to the peer",
        "Stack (B)",
        "Code (B)",
    ]
    return tabulate(rows, headers, "github", disable_numparse=True)


def aes_table(budgets: dict[str, Any], chosen: list[Build]) -> str:
    rows = []
    for build in sorted(chosen, key=lambda each: each.name):
        own = budgets["figures"][build.name]
        cycles = [triple(own["cycles"], 1000), triple([own["one round"]], 1000)]
        name = f"`{build.implementation.name}`"
        rows.append([name, build.variant or "software", *cycles, triple(own["stack"])])
        rows[-1].append(f"{own['code']:,}")
    headers = ["Implementation", "AES", "Modelled kilocycles", "One round", "Stack (B)", "Code (B)"]
    return tabulate(rows, headers, "github", disable_numparse=True)


def pages(budgets: dict[str, Any]) -> dict[Path, str]:
    """The documents, with the tables that these figures give."""
    headline = [each for each in builds() if "ml-dsa-44" in each.name and not each.variant]
    tables = {
        MANUAL: table(budgets, [each for each in builds() if not each.is_aes]),
        AES_MANUAL: aes_table(budgets, [each for each in builds() if each.is_aes]),
        README: table(budgets, headline),
    }
    between_marks = re.compile(r"(?<=<!-- figures -->\n).*?(?=<!-- end -->)", re.DOTALL)
    return {path: between_marks.sub(text + "\n", path.read_text()) for path, text in tables.items()}


def plot(budgets: dict[str, Any]) -> Plot:
    """Only ML-DSA: round 3.1's marks would hide behind its."""
    algorithms = {name: peers.algorithm_in(name) for name in budgets["figures"]}
    own = {
        name: Figures(each["cycles"], each["stack"])
        for name, each in budgets["figures"].items()
        if algorithms[name].startswith("ML-DSA") and not name.endswith(tuple(SMALL_CORES))
    }
    note = (
        "In colour: this project on a simulated STM32F4 Discovery, mean over the default inputs;"
        f" GCC {budgets['compiler']} at -O3."
    )
    return Plot.of(own, algorithms, "modelled", note)


def record(budgets: dict[str, Any]) -> None:
    measured = {}
    for build, outcome in run_all(figures_of, builds(), jobs=os.cpu_count() or 1, label="builds"):
        if isinstance(outcome, HarnessError):
            sys.exit(f"{build.name}: {outcome}")
        measured[build.name] = outcome
    budgets |= {"compiler": compiler(), "figures": dict(sorted(measured.items()))}
    text = json.dumps(budgets, indent=1)
    BUDGETS.write_text(re.sub(r"\n {3,}|\n {2}(?=\})", " ", text) + "\n")  # one line for each build


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("--redraw", action="store_true", help="use the recorded figures")
    budgets = json.loads(BUDGETS.read_bytes())
    if not parser.parse_args().redraw:
        record(budgets)
    for path, page in pages(budgets).items():
        path.write_text(page)
    PICTURE.write_text(plot(budgets).as_svg(), encoding="utf-8")


if __name__ == "__main__":
    main()
