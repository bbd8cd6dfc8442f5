"""Measures every implementation, and rewrites its budget, the manual's tables and pictures.

tests/budgets/budgets.json holds the `limits` that the project promises, which only a person
changes, and the `figures` last measured, which `python -m tools.budgets` records after a change
that was meant to move them. With `--redraw` it measures nothing and uses those recorded.
library_figures.py has the jobs that are no implementation's: the curve, a table, the whole job.

The second ratio needs pqm4's Keccak, which this project does not hold: give `--keccak-dir`. Without
it, a build whose figures have moved loses that ratio, so that no stale one is published.
"""

import argparse
import hashlib
import json
import os
import re
import sys
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT / "mupq"))

from tabulate import tabulate  # noqa: E402

from dilithium_lowmem.base import files  # noqa: E402
from dilithium_lowmem.base.errors import HarnessError  # noqa: E402
from dilithium_lowmem.base.parallel import run_all  # noqa: E402
from dilithium_lowmem.bench import inputs  # noqa: E402
from dilithium_lowmem.bench.measure import Task, measure  # noqa: E402
from dilithium_lowmem.firmware.build import Config, Keccak, settings  # noqa: E402
from dilithium_lowmem.firmware.select import Implementation, discover, select  # noqa: E402
from dilithium_lowmem.report import figures  # noqa: E402
from dilithium_lowmem.report.plot import Plot  # noqa: E402
from dilithium_lowmem.results import peers  # noqa: E402
from dilithium_lowmem.results.store import Figures  # noqa: E402
from dilithium_lowmem.results.timing import DISCOVERY, FAST_HZ, Timing  # noqa: E402
from dilithium_lowmem.run import Simulator, make_runner  # noqa: E402
from tools import library_figures  # noqa: E402
from tools.library_figures import Job  # noqa: E402

BUDGETS = ROOT / "tests" / "budgets" / "budgets.json"
MANUAL = ROOT / "docs" / "performance.md"
AES_MANUAL = ROOT / "docs" / "aes.md"
README = ROOT / "README.md"
PICTURE = ROOT / "docs" / "stack-vs-cycles.svg"
CURVE_PICTURE = ROOT / "docs" / "signing-curve.svg"
PRIVATE = "-DDILITHIUM_PRIVATE_SIGNATURE_BUFFER"
ENGINE = "engine"
SMALL_CORES = {"Cortex-M3": "mps2-an385", "Cortex-M0+": "microbit"}

# Two more means of cycles that some builds record, under these keys.
FAST, WITH_PQM4 = "at 168 MHz", "with pqm4's Keccak"
FAST_DISCOVERY = Timing(clock="fast")
# Of common/keccakf1600.S at pqm4's commit cc2c1b9, which the peers have, with LF line ends.
PQM4_KECCAK_SHA256 = "3fdae37c6f3f816bc280f35001b05f63770f9cdc56b7d5f226fa43166fe315da"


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
    def has_second_ratio(self) -> bool:
        """Round 3.1 does the same work, so it is not simulated twice."""
        return self.implementation.algorithm.startswith("ML-DSA") and not self.variant

    @property
    def is_headline(self) -> bool:
        return self.has_second_ratio and self.level == 0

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

    def peer(self, name: str, cycles: str, timing: Timing = DISCOVERY) -> peers.Peer:
        """The ML-DSA figures of that level: round 3.1 does the same work."""
        wanted = (peers.LEVELS[self.level][0], name, cycles)
        return next(
            each
            for each in peers.load(timing=timing)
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


def mean_cycles(build: Build, config: Config) -> list[int]:
    runner = Simulator(config.platform, wait_states=config.clock == "fast")
    fixed = tuple(inputs.load(inputs.DEFAULT_INPUTS, build.implementation.algorithm))
    records = measure(Task(build.implementation, "speed", config, runner, fixed)).records["speed"]
    return [mean for mean, _, _ in figures.cycles(records)]


def fast_cycles(build: Build) -> list[int]:
    return mean_cycles(build, replace(build.config, clock="fast"))


def all_figures_of(keccak: Keccak | None, build: Build) -> dict[str, Any]:
    found = figures_of(build)
    if build.is_headline:
        found[FAST] = fast_cycles(build)
    if keccak and build.has_second_ratio:
        found[WITH_PQM4] = mean_cycles(build, replace(build.config, keccak=keccak))
    return found


def ratios(
    budgets: dict[str, Any], build: Build, key: str, timing: Timing = DISCOVERY
) -> list[tuple[str, str]]:
    """The recorded cycles under `key`, if any, over those of the peers that its limits name."""
    cycles = budgets["figures"][build.name].get(key)
    limits = budgets["limits"][build.setting].get("cycles", []) if cycles else []
    return [
        (f"{cycles[i] / 1000 / build.peer(peer, 'modelled', timing).kilocycles[i]:.2f}", peer)
        for i, (_, peer) in enumerate(limits)
    ]


def with_peers(found: list[tuple[str, str]]) -> str:
    return " / ".join(f"{ratio} `{peer}`" for ratio, peer in found)


def triple(values: list[int], unit: int = 1) -> str:
    return " / ".join(f"{round(value / unit):,}" for value in values)


def table(budgets: dict[str, Any], chosen: list[Build]) -> str:
    rows = []
    for build in sorted(chosen, key=lambda each: (each.implementation.algorithm, each.setting)):
        own = budgets["figures"][build.name]
        first = with_peers(ratios(budgets, build, "cycles"))
        second = " / ".join(ratio for ratio, _ in ratios(budgets, build, WITH_PQM4))
        cycles, stack = triple(own["cycles"], 1000), triple(own["stack"])
        rows.append([f"`{build.name}`", cycles, first, second, stack, f"{own['code']:,}"])
    headers = [
        "Implementation",
        "Modelled kilocycles",
        "Ratio, with our Keccak",
        "With pqm4's",
        "Stack (B)",
        "Code (B)",
    ]
    return tabulate(rows, headers, "github", disable_numparse=True)


def milliseconds(cycles: list[int]) -> str:
    return " / ".join(f"{1000 * each / FAST_HZ[DISCOVERY.chip]:.1f}" for each in cycles)


def fast_table(budgets: dict[str, Any], chosen: list[Build]) -> str:
    def row(name: str, cycles: list[int], ratio: str = "") -> list[str]:
        return [name, triple(cycles, 1000), milliseconds(cycles), ratio]

    rows = []
    for build in sorted(chosen, key=lambda each: each.setting):
        ratio = with_peers(ratios(budgets, build, FAST, FAST_DISCOVERY))
        rows.append(row(f"`{build.name}`", budgets["figures"][build.name][FAST], ratio))
    for name in ("clean", "m4f", "m4fstack"):
        peer = chosen[0].peer(name, "modelled", FAST_DISCOVERY)
        rows.append(row(f"{peer.project} `{name}`", [each or 0 for each in peer.cycles]))
    headers = ["ML-DSA-44", "Modelled kilocycles", "Milliseconds", "Ratio, with our Keccak"]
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
    headline = [each for each in builds() if each.is_headline]
    tables = {
        MANUAL: table(budgets, [each for each in builds() if not each.is_aes]),
        AES_MANUAL: aes_table(budgets, [each for each in builds() if each.is_aes]),
        README: table(budgets, headline),
    }
    texts = {path: filled(path.read_text(), "figures", text) for path, text in tables.items()}
    for path, mark, text in (
        (MANUAL, "fast figures", fast_table(budgets, headline)),
        (MANUAL, "curve", library_figures.curve_table(budgets)),
        (MANUAL, "public table", library_figures.public_table_table(budgets)),
        (MANUAL, "whole job", library_figures.whole_job_table(budgets, in_detail=True)),
        (README, "whole job", library_figures.whole_job_table(budgets, in_detail=False)),
    ):
        texts[path] = filled(texts[path], mark, text)
    times = milliseconds(budgets["figures"]["ml-dsa-44-lowmem/asm"][FAST])
    texts[README] = re.sub(r"(?<=<!-- milliseconds -->)[^<]*", times, texts[README])
    return texts


def filled(page: str, mark: str, text: str) -> str:
    return re.sub(rf"(?s)(?<=<!-- {mark} -->\n).*?(?=<!-- end -->)", text + "\n", page, count=1)


def plot(budgets: dict[str, Any]) -> Plot:
    """Only ML-DSA: round 3.1's marks would hide behind its."""
    algorithms = {name: peers.algorithm_in(name) for name in budgets["figures"]}
    own = {
        name: Figures(each["cycles"], each["stack"])
        for name, each in sorted(budgets["figures"].items())
        if algorithms[name].startswith("ML-DSA") and not name.endswith(tuple(SMALL_CORES))
    }
    note = (
        "In colour: this project on a simulated STM32F4 Discovery, mean over the default inputs;"
        f" GCC {budgets['compiler']} at -O3, with this project's Keccak."
    )
    return Plot.of(own, algorithms, "modelled", note)


def pqm4_keccak(directory: Path) -> Keccak:
    keccak, permutation = Keccak.at(directory), directory / "keccakf1600.S"
    text = permutation.read_bytes() if permutation.is_file() else b""
    if hashlib.sha256(text.replace(b"\r\n", b"\n")).hexdigest() != PQM4_KECCAK_SHA256:
        raise HarnessError(f"{permutation} is not pqm4's of commit cc2c1b9, which the peers have")
    return keccak


def keeping_second_ratio(new: dict[str, Any], old: dict[str, Any]) -> dict[str, Any]:
    """`new`, with the old cycles under pqm4's Keccak if nothing else has changed."""
    merged = {WITH_PQM4: old[WITH_PQM4]} | new if WITH_PQM4 in old else new
    return old if merged == old else new


def measured(keccak: Keccak | None, each: Build | Job) -> dict[str, Any]:
    if isinstance(each, Job):
        return library_figures.all_figures_of(each)
    return all_figures_of(keccak, each)


def save(budgets: dict[str, Any]) -> None:
    text = json.dumps(budgets, indent=1)
    text = re.sub(r"\n {3,}|\n {2}(?=\})", " ", text)  # one line for each build
    files.write(BUDGETS, f"{text}\n".encode())


def record(budgets: dict[str, Any], keccak: Keccak | None = None, only: str = "") -> None:
    """Saves after each build, so that an interrupted run keeps what it has measured."""
    known: dict[str, list[Build] | list[Job]] = {
        "figures": builds(),
        library_figures.FIGURES: library_figures.jobs(),
    }
    chosen: list[Build | Job] = []
    for text in only.lower().split("|"):
        found = [each for kind in known.values() for each in kind if text in each.name.lower()]
        if not found:
            sys.exit(f"no build's name contains '{text}'")
        chosen += [each for each in found if each not in chosen]
    budgets["compiler"] = compiler()
    task = partial(measured, keccak)
    for each, outcome in run_all(task, chosen, jobs=os.cpu_count() or 1, label="builds"):
        if isinstance(outcome, HarnessError):
            sys.exit(f"{each.name}: {outcome}")
        section = library_figures.FIGURES if isinstance(each, Job) else "figures"
        new = keeping_second_ratio(outcome, budgets[section].get(each.name, {}))
        if isinstance(each, Build) and each.has_second_ratio and WITH_PQM4 not in new:
            print(f"{each.name} has no second ratio; --keccak-dir records it", file=sys.stderr)
        now = budgets[section] | {each.name: new}
        budgets[section] = {
            other.name: now[other.name] for other in known[section] if other.name in now
        }
        save(budgets)


def main() -> None:
    from tools import signing_curve  # it imports matplotlib, for which the tests need not wait

    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    add = parser.add_argument
    add("--redraw", action="store_true", help="use the recorded figures")
    add("--keccak-dir", type=Path, metavar="PATH", help="pqm4's common/, for the second ratio")
    add("--only", default="", metavar="TEXT[|TEXT...]", help="the builds whose names contain one")
    args = parser.parse_args()
    if args.redraw and (args.keccak_dir or args.only):
        parser.error("--redraw measures nothing, so it takes no --keccak-dir or --only")
    budgets = json.loads(BUDGETS.read_bytes())
    if not args.redraw:
        try:
            keccak = pqm4_keccak(args.keccak_dir) if args.keccak_dir else None
        except HarnessError as error:
            sys.exit(str(error))
        record(budgets, keccak, args.only)
    for path, page in pages(budgets).items():
        files.write(path, page.encode())
    files.write(PICTURE, plot(budgets).as_svg().encode())
    files.write(CURVE_PICTURE, signing_curve.as_svg(budgets).encode())


if __name__ == "__main__":
    main()
