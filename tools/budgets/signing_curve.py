"""The README's picture: signing's cycles over its RAM at each level, with the peers as points."""

import io
import textwrap

import matplotlib.style
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from dilithium_lowmem.report.plot import COLOURS, PEER_COLOUR, PEER_MARKERS, STYLE
from dilithium_lowmem.results import peers

from .jobs import ALGORITHMS, CURVE, KIB, SIZES, Job
from .stored import Budgets

TITLE = "Signing's cycles over its workspace"
OURS = "dilithium-lowmem"
SIGNING = 1  # its index within a triple

Series = dict[str, list[tuple[int, int]]]  # by name: bytes of RAM, and cycles


def series(budgets: Budgets, algorithm: str) -> Series:
    own = [Job(algorithm, CURVE, size).recorded(budgets) for size in SIZES]
    found = {OURS: [(each["stack"][SIGNING], each["cycles"][SIGNING]) for each in own]}
    for each in peers.references(algorithm, "modelled"):
        stack, cycles = each.sized and each.sized.stack_bytes, each.timed.cycles[SIGNING]
        if stack and cycles:
            found[f"{each.timed.name} ({each.timed.source.cycles})"] = [(stack[SIGNING], cycles)]
    return found


def caption(budgets: Budgets) -> str:
    return (
        "Lower left is better. RAM leaves out keys, signatures and messages. Our marks are"
        " modelled means over the default inputs on a simulated STM32F4 Discovery, by GCC"
        f" {budgets['compiler']} at -O3, with this project's Keccak; the line only joins them."
        " PQClean's and pqm4's cycles are modelled alike, with pqm4's Keccak, and their stack is"
        " that of pqm4's benchmarks.md. mldsa-native, in its reduced-RAM build, is modelled alike."
        " BRS is Bos, Renes and Sprenkels: round 3.1, measured in C"
        " with an older Keccak."
    )


def description(budgets: Budgets) -> str:
    """All that the picture shows, in words. The SVG carries it."""
    lines = [
        f"{algorithm}, {name}: " + "; ".join(f"{cycles} cycles in {ram} B" for ram, cycles in marks)
        for algorithm in ALGORITHMS
        for name, marks in series(budgets, algorithm).items()
    ]
    return "\n".join([*lines, caption(budgets)])


def as_svg(budgets: Budgets) -> str:
    with matplotlib.style.context(["default", STYLE]):
        figure = Figure(figsize=(10, 4.4), layout="constrained")
        panels = figure.subplots(1, len(ALGORITHMS))
        for axes, algorithm in zip(panels, ALGORITHMS, strict=True):
            _draw(axes, series(budgets, algorithm))
            axes.set_title(f"Signing, {algorithm}", fontsize=10.5)
        panels[0].set_ylabel("Million cycles")
        handles, labels = panels[0].get_legend_handles_labels()
        figure.legend(handles, labels, loc="outside upper center", ncols=3, frameon=False)
        text = textwrap.fill(caption(budgets), 165)
        figure.supxlabel(text, x=0.01, ha="left", fontsize=8, color=PEER_COLOUR)
        svg = io.StringIO()
        metadata = {"Title": TITLE, "Description": description(budgets)}
        figure.savefig(svg, format="svg", metadata={**metadata, "Date": None, "Creator": None})
    return svg.getvalue()


def _draw(axes: Axes, shown: Series) -> None:
    for (name, marks), marker in zip(shown.items(), "o" + PEER_MARKERS, strict=True):
        axes.plot(
            [ram / KIB for ram, _ in marks],
            [cycles / 1e6 for _, cycles in marks],
            label=name,
            marker=marker,
            color=COLOURS[0] if name == OURS else PEER_COLOUR,
            linestyle="-" if name == OURS else "",
            fillstyle="none" if name.endswith("(measured)") else "full",
        )
    axes.set_xscale("log", base=2)
    axes.set_xticks([2**power for power in range(1, 8)])
    axes.xaxis.set_major_formatter("{x:g}")
    axes.set_xlabel("Workspace and stack (KiB)")
    axes.set_ylim(bottom=0)
    axes.grid(color="#e6e6e6")
