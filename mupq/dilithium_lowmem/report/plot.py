"""Stack against cycles, ours and the peers', as SVG: a panel for each operation and level."""

import io
import itertools
import textwrap
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from ..base.errors import HarnessError
from ..firmware.platforms import M4
from ..results import peers
from ..results.store import Figures
from ..results.timing import DISCOVERY, Timing
from .figures import printable

if TYPE_CHECKING:
    from matplotlib.axes import Axes

OPERATIONS = {"Signing": 1, "Verification": 2, "Key generation": 0}  # index within a triple
# Okabe and Ito's colours, which colour-blind readers can tell apart.
COLOURS = ("#0072b2", "#009e73", "#d55e00", "#e69f00", "#cc79a7", "#56b4e9")
OWN_MARKERS, PEER_MARKERS, PEER_COLOUR = "opPh*", "s^vXD", "#555555"
STYLE: dict[Any, Any] = {
    "font.size": 10,
    "svg.fonttype": "none",  # text stays text
    "svg.hashsalt": "stack-vs-cycles",  # equal figures give an equal file
    "text.parse_math": False,  # a $ in a name is a $
    "axes.spines.top": False,
    "axes.spines.right": False,
}


@dataclass(frozen=True)
class Point:
    series: str  # the same for an implementation at every level
    level: tuple[str, ...]
    basis: str
    cycles: Sequence[int]
    stack: Sequence[int]
    peer: bool
    stack_text: Sequence[str] = ()  # where its source is less precise than `stack`


@dataclass(frozen=True)
class Plot:
    points: list[Point]
    caption: str

    @classmethod
    def of(
        cls,
        own: Mapping[str, Figures],
        algorithms: Mapping[str, str],
        basis: str | None,
        note: str,
        core: str = M4,
        timing: Timing = DISCOVERY,
    ) -> "Plot":
        points = [
            Point(
                _series(name, algorithms[name]),
                peers.level_of(algorithms[name]),
                basis,
                f.cycles,
                f.stack,
                False,
            )
            for name, f in own.items()
            if basis and f.cycles and f.stack
        ]
        if not points:
            raise HarnessError("no implementation has both cycles and stack; benchmark both")
        cited: dict[peers.Source, dict[str, str]] = {}  # what each peer takes from a source
        rerun = peers.in_run(own, algorithms, basis)
        for level in sorted({point.level for point in points}):
            for each in peers.references(level[0], basis, core, timing, rerun):
                timed, sized = each.timed, each.sized
                cycles = [count for count in timed.cycles if count]
                if not sized or len(cycles) < len(OPERATIONS) or timed in rerun:
                    continue  # It has no place in some panel, or has its marks already.
                stack = sized.stack_bytes or ()
                text = sized.stack_text if sized.stack_kib else ()
                points.append(
                    Point(timed.name, level, timed.source.cycles, cycles, stack, True, text)
                )
                cited.setdefault(timed.source, {})[timed.name] = "Cycles"
                both = sized.source == timed.source
                cited.setdefault(sized.source, {})[timed.name] = (
                    "Cycles and stack" if both else "Stack"
                )
        lines = [note]
        for source, taken in cited.items():
            for what in sorted(set(taken.values())):
                names = ", ".join(name for name in taken if taken[name] == what)
                lines.append(f"{what} of {names}: {source.description}.")
        return cls(points, "\n".join(map(printable, lines)))

    def description(self) -> str:
        """All that the picture shows, in words. The SVG carries it."""
        lines = [
            f"{point.series}, {point.level[0]}: {point.basis} cycles {list(point.cycles)},"
            f" stack [{', '.join(map(str, point.stack_text or point.stack))}]"
            for point in self.points
        ]
        return "\n".join([*map(printable, lines), self.caption])

    def as_svg(self) -> str:
        return self.as_file("svg").decode()

    def as_file(self, kind: str) -> bytes:
        """`kind` is svg, pdf or png. The file has no date, so equal results give equal bytes."""
        # Importing matplotlib takes a second, which the other reports need not wait for.
        import matplotlib.style
        from matplotlib.figure import Figure

        levels = sorted({point.level for point in self.points})
        styles = self._styles()
        with matplotlib.style.context(["default", STYLE]):
            figure = Figure(figsize=(max(10, 10 * len(levels) / 3), 9), layout="constrained")
            grid = figure.subplots(3, len(levels), sharey="row", squeeze=False)
            handles = {}
            for row, (operation, index) in zip(grid, OPERATIONS.items(), strict=True):
                for axes, level in zip(row, levels, strict=True):
                    shown = [point for point in self.points if point.level == level]
                    for point in shown:
                        x, y = point.cycles[index] / 1e6, point.stack[index] / 1024
                        label = f"{point.series} ({point.basis})"
                        [handles[label]] = axes.plot(x, y, **styles[point.series])
                    axes.set_title(f"{operation}, {printable(level[0])}", fontsize=10.5)
                    _scale(axes, max(point.cycles[index] for point in shown) / 1e6)
                row[0].set_ylabel("Stack (KiB)")
            for axes in grid[-1]:
                axes.set_xlabel("Million cycles")
            figure.legend(
                handles.values(), handles, loc="outside upper center", ncols=3, frameon=False
            )
            key = "Lower left is better. Filled marks have modelled cycles, hollow ones measured."
            lines = [key, *self.caption.split("\n")]
            caption = "\n".join(textwrap.fill(line, 150) for line in lines)
            figure.supxlabel(caption, x=0.01, ha="left", fontsize=8, color=PEER_COLOUR)
            about: dict[str, dict[str, str | None]] = {
                "svg": {"Description": self.description(), "Date": None, "Creator": None},
                "pdf": {"Subject": self.description(), "CreationDate": None},
                "png": {"Description": self.description()},
            }
            file = io.BytesIO()
            metadata = {"Title": "Stack against cycles", **about[kind]}
            figure.savefig(file, format=kind, dpi=200, metadata=metadata)
        return file.getvalue()

    def _styles(self) -> dict[str, dict[str, Any]]:
        own = zip(itertools.cycle(COLOURS), itertools.cycle(OWN_MARKERS))
        others = zip(itertools.repeat(PEER_COLOUR), itertools.cycle(PEER_MARKERS))
        styles: dict[str, dict[str, Any]] = {}
        for point in self.points:
            if point.series not in styles:
                colour, marker = next(others if point.peer else own)
                styles[point.series] = {
                    "color": colour,
                    "marker": marker,
                    "markersize": 6 if point.peer else 8,
                    "fillstyle": "full" if point.basis == "modelled" else "none",
                    "linestyle": "",
                }
        return styles


def _scale(axes: "Axes", slowest: float) -> None:
    axes.set_xlim(0, 1.08 * slowest)
    axes.set_yscale("log", base=2)
    axes.locator_params(axis="y", numticks=16)
    axes.set_ymargin(0.08)
    axes.yaxis.set_major_formatter("{x:g}")
    axes.grid(color="#e6e6e6")


def _series(name: str, algorithm: str) -> str:
    """ml-dsa-44-lowmem/asm is lowmem/asm at every level.

    Dilithium2 shares the panel of ML-DSA-44, so its marks need a name of their own.
    """
    series = printable(peers.IN_NAME.sub("", name).strip("-_/") or name)
    return series if algorithm == peers.level_of(algorithm)[0] else f"{series}, round 3.1"
