"""The comparison with the peers as Markdown, CSV or LaTeX, and as one screen for a terminal."""

import csv
import io
import textwrap
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from ..base.algorithms import ALGORITHMS
from ..results import peers
from ..results.store import Conditions, Figures
from . import figures, latex
from .comparison import KEY, SIDES, WIDTH
from .figures import OPERATIONS, printable
from .library import PEER
from .pqm4 import csv_text, markdown_text
from .terminal import COLUMNS, cells, numbers, ratios, table

STYLES = ("md", "csv", "tex")
PEERS_IN_A_TABLE = 3  # of ratios in LaTeX


@dataclass(frozen=True)
class Table:
    header: list[str]
    text_columns: int  # The others hold numbers.
    rows: list[list[str]] = field(default_factory=list)
    # LaTeX cannot break a table across pages, so it gets small ones for each algorithm.
    by_algorithm: dict[str, list[latex.Row]] = field(default_factory=dict)

    def add(self, algorithm: str, words: list[str], row: latex.Row) -> None:
        self.rows.append([*words, *row.numbers])
        self.by_algorithm.setdefault(algorithm, []).append(row)


@dataclass(frozen=True)
class Comparison:
    tables: list[Table]
    notes: list[str]

    @classmethod
    def of(
        cls,
        conditions: Conditions,
        own: Mapping[str, Figures],
        algorithms: Mapping[str, str],
        caveats: Sequence[str] = (),
    ) -> "Comparison":
        basis = conditions.cycles or ""
        sources: dict[peers.Source, int] = {}

        def cite(*cited: peers.Peer | None) -> str:
            numbered = (sources.setdefault(each.source, len(sources) + 1) for each in cited if each)
            return " ".join(f"[{number}]" for number in dict.fromkeys(numbered))

        named = ["Algorithm", "Implementation", "Cycles are", "Source"]
        named += [f"{op} {unit}" for unit in ("kilocycles", "stack") for op in OPERATIONS]
        over = [f"{op} {unit}" for unit in ("cycles", "stack") for op in OPERATIONS]
        listed = Table([*named, "code"], 4)
        divided = Table(["Ratio of", "Over", "Source", *over], 3)

        def add(block: str, words: list[str], counts: list[str]) -> None:
            algorithm, name, kind, source = words
            heading = f"{algorithm}, {kind} cycles" if kind else algorithm
            listed.add(block, words, latex.Row(heading, f"{name} {source}".strip(), counts))

        rerun = peers.in_run(own, algorithms, conditions.cycles)
        for algorithm in sorted({algorithms[name] for name in own}):
            ours = {name: each for name, each in own.items() if algorithms[name] == algorithm}
            for name, each in ours.items():
                add(algorithm, [algorithm, name, basis, ""], cells(each))
            for index, to in enumerate(_references(conditions, algorithm, rerun)):
                peer, source = to.timed, cite(to.timed, to.sized)
                kind = peer.source.cycles if any(peer.cycles) else ""
                if peer not in rerun:
                    add(algorithm, [peer.algorithm, peer.name, kind, source], _peer_cells(to))
                stack = to.sized.stack_bytes if to.sized else None
                divisor = f"{peer.name}, {peer.algorithm}"
                heading = f"Over {divisor} {source}" + (
                    f"; {basis} over {kind}" if basis and kind else ""
                )
                for name in (name for name in ours if name != peer.name):
                    each = ours[name]
                    quotients = ratios(each.cycles, peer.cycles, 2) + ratios(each.stack, stack, 2)
                    divided.add(
                        f"{algorithm} {index // PEERS_IN_A_TABLE}",
                        [name, divisor, source],
                        latex.Row(heading, name, quotients),
                    )

        tables = [listed, divided] if divided.rows else [listed]
        notes = [KEY.replace("the peer above it", "the peer that it names"), *caveats]
        notes += [SIDES.format(figures.keccak_name(conditions.keccak))] if divided.rows else []
        notes += [f"[{number}] {source.description}" for source, number in sources.items()]
        return cls(tables, [*notes, *figures.describe(conditions)])

    def text(self, style: str) -> str:
        return {"md": self._markdown, "csv": self._csv, "tex": self._latex}[style]()

    def _markdown(self) -> str:
        def escape(text: str) -> str:
            return markdown_text(printable(text))

        blocks = []
        for each in self.tables:
            rule = ["---"] * each.text_columns + ["--:"] * (len(each.header) - each.text_columns)
            rows = [each.header, rule, *(map(escape, row) for row in each.rows)]
            blocks.append("\n".join(f"| {' | '.join(row)} |" for row in rows))
        return "\n\n".join([*blocks, "\n".join(f"- {escape(note)}" for note in self.notes)]) + "\n"

    def _csv(self) -> str:
        text = io.StringIO()
        writer = csv.writer(text, lineterminator="\n")
        for each in self.tables:
            writer.writerow(each.header)
            for row in each.rows:
                words = [csv_text(printable(cell)) for cell in row[: each.text_columns]]
                counts = [cell.replace(",", "").strip("-") for cell in row[each.text_columns :]]
                writer.writerow(words + counts)
            writer.writerow([])
        writer.writerows([csv_text(printable(note))] for note in self.notes)
        return text.getvalue()

    def _latex(self) -> str:
        blocks = [
            latex.tabular(each.header[each.text_columns :], rows)
            for each in self.tables
            for rows in each.by_algorithm.values()
        ]
        return "\n\n".join([*blocks, latex.notes(self.notes)]) + "\n"


def one_screen(
    conditions: Conditions, own: Mapping[str, Figures], algorithms: Mapping[str, str]
) -> str | None:
    """Our ML-DSA beside the peers', with which a run of all schemes ends."""
    rows, kinds = [], {}
    for algorithm in (name for name, each in ALGORITHMS.items() if each.is_ml_dsa):
        ours = {name: each for name, each in own.items() if algorithms[name] == algorithm}
        known = [to for to in _references(conditions, algorithm) if ours]
        known = [to for to in known if to.timed.algorithm == algorithm and to.sized]
        unit = next((to.timed.cycles for to in known if to.timed.implementation == PEER), None)
        for name, each in ours.items():
            rows.append([name, *cells(each), " ".join(ratios(each.cycles, unit, 2))])
        for to in known:
            quotients = " ".join(ratios(to.timed.cycles, unit, 2))
            rows.append([f"  {to.timed.name}", *_peer_cells(to), quotients])
            kinds[to.timed.name] = to.timed.source.cycles
    if not rows:
        return None
    title = f"Our cycles are {conditions.cycles}" if conditions.cycles else ""
    header = [["ML-DSA in summary", *COLUMNS[0], "cycles over"], [title, *COLUMNS[1], f"{PEER}'s"]]
    key = "Code leaves out Keccak, and stack the keys and the signature."
    if kinds:
        key = (
            f"The peers' cycles are {_kinds(kinds, conditions.cycles)}, and are with pqm4's Keccak."
            f" mldsa-native is its reduced-RAM build. {key}"
        )
    return f"{table(header, rows, 1)}\n{textwrap.fill(key, WIDTH)}"


def _kinds(by_peer: Mapping[str, str], ours: str | None) -> str:
    usual, _ = Counter(by_peer.values()).most_common(1)[0]
    others = "".join(f" ({name}'s {kind})" for name, kind in by_peer.items() if kind != usual)
    return f"{usual}{' too' if usual == ours else ''}{others}"


def _references(
    conditions: Conditions, algorithm: str, rerun: Sequence[peers.Peer] = ()
) -> list[peers.Reference]:
    return peers.references(algorithm, conditions.cycles, conditions.core, conditions.timing, rerun)


def _peer_cells(to: peers.Reference) -> list[str]:
    sized = to.sized or to.timed
    return [*numbers(to.timed.cycles, 1000), *sized.stack_text, *numbers([sized.code])]
