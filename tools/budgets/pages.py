"""The tables and the plot that the stored figures give, and where the manual shows them."""

import re
from pathlib import Path

from tabulate import tabulate

from dilithium_lowmem.base.paths import SOURCE_ROOT
from dilithium_lowmem.report.library import PEER, peer_buffers
from dilithium_lowmem.report.plot import Plot
from dilithium_lowmem.results import peers
from dilithium_lowmem.results.store import Figures
from dilithium_lowmem.results.timing import DISCOVERY, FAST_HZ, Timing

from .jobs import ALGORITHMS, CURVE, KIB, PUBLIC_TABLE, SIZES, WHOLE_JOB, Job, peer, ram
from .schemes import SMALL_CORES, Build, builds
from .stored import FAST, WITH_PQM4, Budgets

MANUAL = SOURCE_ROOT / "docs" / "performance.md"
AES_MANUAL = SOURCE_ROOT / "docs" / "aes.md"
README = SOURCE_ROOT / "README.md"
PICTURE = SOURCE_ROOT / "docs" / "stack-vs-cycles.svg"
CURVE_PICTURE = SOURCE_ROOT / "docs" / "signing-curve.svg"
FAST_DISCOVERY = Timing(clock="fast")
PURPOSES = {"tiny": "Least RAM", "asm": "Low RAM", "opt": "Low RAM, in C", "m4-asm-ntt": "Fastest"}


def markdown(headers: list[str], rows: list[list[str]]) -> str:
    return tabulate(rows, headers, "github", disable_numparse=True)


def triple(values: list[int], unit: int = 1) -> str:
    return " / ".join(f"{round(value / unit):,}" for value in values)


def milliseconds(cycles: list[int]) -> str:
    return " / ".join(f"{1000 * each / FAST_HZ[DISCOVERY.chip]:.1f}" for each in cycles)


def ratios(
    budgets: Budgets, build: Build, key: str, timing: Timing = DISCOVERY
) -> list[tuple[str, str]]:
    """The recorded cycles under `key`, if any, over those of the peers that its limits name."""
    cycles = budgets["figures"][build.name].get(key)
    limits = budgets["limits"][build.setting].get("cycles", []) if cycles else []
    return [
        (f"{cycles[i] / 1000 / build.peer(name, 'modelled', timing).kilocycles[i]:.2f}", name)
        for i, (_, name) in enumerate(limits)
    ]


def with_peers(found: list[tuple[str, str]]) -> str:
    return " / ".join(f"{ratio} `{name}`" for ratio, name in found)


def table(budgets: Budgets, chosen: list[Build]) -> str:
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
    return markdown(headers, rows)


def headline_table(budgets: Budgets, chosen: list[Build]) -> str:
    """The README's, which has one number in each cell."""

    def row(name: str, cycles: list[int], stack: list[int]) -> list[str]:
        return [name, f"{stack[1]:,}", f"{stack[2]:,}", *(f"{each / 1e6:.2f}" for each in cycles)]

    own = {each.setting: budgets["figures"][each.name] for each in chosen}
    rows = [
        row(f"**{purpose}** (`{setting}`)", own[setting]["cycles"], own[setting]["stack"])
        for setting, purpose in PURPOSES.items()
    ]
    for name in ("m4fstack", "m4f", "clean"):
        project = chosen[0].peer(name, "modelled").project
        rows.append(row(f"{project} `{name}`", *peer(ALGORITHMS[0], name)))
    headers = ["Build", "RAM to sign", "RAM to verify", "Key generation", "Signing", "Verification"]
    align = ["left", *["right"] * 5]
    return tabulate(rows, headers, "pipe", disable_numparse=True, colalign=align)


def fast_table(budgets: Budgets, chosen: list[Build]) -> str:
    def row(name: str, cycles: list[int], ratio: str = "") -> list[str]:
        return [name, triple(cycles, 1000), milliseconds(cycles), ratio]

    rows = []
    for build in sorted(chosen, key=lambda each: each.setting):
        ratio = with_peers(ratios(budgets, build, FAST, FAST_DISCOVERY))
        rows.append(row(f"`{build.name}`", budgets["figures"][build.name][FAST], ratio))
    for name in ("clean", "m4f", "m4fstack"):
        theirs = chosen[0].peer(name, "modelled", FAST_DISCOVERY)
        rows.append(row(f"{theirs.project} `{name}`", [each or 0 for each in theirs.cycles]))
    headers = ["ML-DSA-44", "Modelled kilocycles", "Milliseconds", "Ratio, with our Keccak"]
    return markdown(headers, rows)


def aes_table(budgets: Budgets, chosen: list[Build]) -> str:
    rows = []
    for build in sorted(chosen, key=lambda each: each.name):
        own = budgets["figures"][build.name]
        cycles = [triple(own["cycles"], 1000), triple([own["one round"]], 1000)]
        name = f"`{build.implementation.name}`"
        rows.append([name, build.variant or "software", *cycles, triple(own["stack"])])
        rows[-1].append(f"{own['code']:,}")
    headers = ["Implementation", "AES", "Modelled kilocycles", "One round", "Stack (B)", "Code (B)"]
    return markdown(headers, rows)


def curve_table(budgets: Budgets) -> str:
    rows = []
    for size in SIZES:
        row = [f"{size:,} B" if size % KIB else f"{size // KIB} KiB"]
        for algorithm in ALGORITHMS:
            cycles = Job(algorithm, CURVE, size).recorded(budgets)["cycles"]
            row += [triple(cycles, 1000), f"{cycles[1] / peer(algorithm, 'm4f')[0][1]:.2f}"]
        rows.append(row)
    headers = [text for each in ALGORITHMS for text in (each, "Signing, of `m4f`")]
    return markdown(["Workspace", *headers], rows)


def public_table_table(budgets: Budgets) -> str:
    rows = []
    for algorithm in ALGORITHMS:
        own = Job(algorithm, PUBLIC_TABLE).recorded(budgets)
        for i, size in enumerate(own["workspace"]):
            sizes = [f"{each:,}" for each in (own["table"], size, own["stack"][i])]
            cycles = [triple([own[key][i]], 1000) for key in ("without", "cycles", FAST)]
            time = milliseconds([own[FAST][i]])
            rows.append([algorithm, *sizes, *cycles, time])
    sizes = ["Table (B)", "Workspace (B)", "Stack (B)"]
    cycles = ["Kilocycles without", "With the table", "At 168 MHz"]
    return markdown(["Algorithm", *sizes, *cycles, "Milliseconds"], rows)


def whole_job_table(budgets: Budgets) -> str:
    rows = []
    for algorithm in ALGORITHMS:
        own = Job(algorithm, WHOLE_JOB).recorded(budgets)
        cycles, stack = peer(algorithm, PEER)
        theirs = [sum(pair) for pair in zip(stack, peer_buffers(algorithm), strict=True)]
        ratios = " / ".join(f"{a / b:.2f}" for a, b in zip(own["cycles"], cycles, strict=True))
        details = triple(own["cycles"], 1000), triple(own["workspace"])
        rows.append([algorithm, triple(ram(own)), triple(theirs), ratios, *details])
    headers = ["Algorithm", "Our RAM (B)", f"`{PEER}` with its buffers", f"Cycles, of `{PEER}`"]
    return markdown([*headers, "Modelled kilocycles", "Our workspace (B)"], rows)


def filled(page: str, mark: str, text: str) -> str:
    return re.sub(rf"(?s)(?<=<!-- {mark} -->\n).*?(?=<!-- end -->)", text + "\n", page, count=1)


def is_ml_dsa(build: Build) -> bool:
    return peers.algorithm_in(build.name).startswith("ML-DSA")


def texts(budgets: Budgets) -> dict[Path, str]:
    """The documents, with the tables that these figures give."""
    headline = [each for each in builds() if each.is_headline]
    tables = {
        MANUAL: table(budgets, [each for each in builds() if is_ml_dsa(each)]),
        AES_MANUAL: aes_table(budgets, [each for each in builds() if each.is_aes]),
        README: headline_table(budgets, headline),
    }
    found = {path: filled(path.read_text(), "figures", text) for path, text in tables.items()}
    for mark, text in (
        ("fast figures", fast_table(budgets, headline)),
        ("curve", curve_table(budgets)),
        ("public table", public_table_table(budgets)),
        ("whole job", whole_job_table(budgets)),
    ):
        found[MANUAL] = filled(found[MANUAL], mark, text)
    times = milliseconds(budgets["figures"]["ml-dsa-44-lowmem/asm"][FAST][1:2])
    found[README] = re.sub(r"(?<=<!-- milliseconds -->)[^<]*", times, found[README])
    return found


def plot(budgets: Budgets) -> Plot:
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
