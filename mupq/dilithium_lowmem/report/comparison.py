"""Our figures beside the peers', and the ratios between them: a screen for each level."""

import math
import textwrap
from collections.abc import Iterator, Mapping, Sequence
from typing import TypeVar

from ..firmware.platforms import M4
from ..results import peers
from ..results.store import OWN_KECCAK, Figures
from ..results.timing import DISCOVERY, Timing
from .figures import keccak_name, printable
from .terminal import COLUMNS, cells, numbers, ratios, table

WIDTH = 100
MAX_PEERS_IN_A_TABLE = 4
KEY = (
    "Cycles are means, in thousands. Stack and code are bytes; code excludes Keccak. A ratio is"
    " the row's figure over that of the peer above it, for keygen, sign and verify: below 1 is"
    " better. Where a source lacks the algorithm, the other version at that level stands in."
)
SIDES = (
    "A ratio also compares Keccaks. That of this run's rows is {}, and that of a peer is its"
    " source's. --keccak-dir puts one Keccak under our schemes and those of --scheme-dir."
)

Notes = dict[peers.Source, int]  # the number of each source that has been cited
Column = TypeVar("Column")


def beside_peers(
    own: Mapping[str, Figures],
    algorithms: Mapping[str, str],
    basis: str | None,
    core: str = M4,
    timing: Timing = DISCOVERY,
    keccak: str = OWN_KECCAK,
) -> str:
    notes: Notes = {}
    blocks = []
    rerun = peers.in_run(own, algorithms, basis)
    for level in sorted({peers.level_of(algorithms[name]) for name in own}):
        chosen = {name: each for name, each in own.items() if algorithms[name] in level}
        blocks.append(_figures(level, chosen, basis, peers.load(core, timing, rerun), notes))
        references = {
            name: [
                to
                for to in peers.references(algorithms[name], basis, core, timing, rerun)
                if chosen.keys() != {to.timed.name}  # A peer that ran alone is no one's divisor.
            ]
            for name in chosen
        }
        if any(references.values()):
            timed = {
                name: [to for to in references[name] if any(to.timed.cycles)] for name in chosen
            }
            if basis and any(timed.values()) and any(each.cycles for each in chosen.values()):
                blocks += [_cycle_ratios(chosen, some, basis, notes) for some in _in_parts(timed)]
            sized = {name: [to.sized for to in references[name] if to.sized] for name in chosen}
            if any(sized.values()) and any(each.stack for each in chosen.values()):
                blocks += [_stack_ratios(chosen, some, notes) for some in _in_parts(sized)]
    lines = textwrap.wrap(KEY, WIDTH)
    if notes:
        sides = printable(SIDES.format(keccak_name(keccak)))
        lines += textwrap.wrap(sides, WIDTH, break_on_hyphens=False)
    for source, number in notes.items():
        lines += textwrap.wrap(f"[{number}] {source.description}", WIDTH, subsequent_indent="    ")
    return "\n\n".join([*blocks, "\n".join(lines)])


def _in_parts(columns: Mapping[str, list[Column]]) -> Iterator[dict[str, list[Column]]]:
    """Spreads each row's peers evenly over as few tables as fit the width."""
    count = max(map(len, columns.values()))
    size = math.ceil(count / math.ceil(count / MAX_PEERS_IN_A_TABLE))
    for start in range(0, count, size):
        yield {name: row[start : start + size] for name, row in columns.items()}


def _figures(
    level: tuple[str, ...],
    own: Mapping[str, Figures],
    basis: str | None,
    known: list[peers.Peer],
    notes: Notes,
) -> str:
    rows = [
        [name, basis if each.cycles and basis else "", *cells(each)] for name, each in own.items()
    ]
    others = [peer for peer in known if peer.algorithm in level]
    order = [peer.name for peer in others]
    rows += [[]] if others else []
    for peer in sorted(others, key=lambda each: order.index(each.name)):
        figures = cells(Figures(code=peer.code))
        figures[:3] = numbers(peer.cycles, 1000)
        figures[3:6] = peer.stack_text
        cited = f"{peer.source.cycles if any(peer.cycles) else ''} {_cite(peer, notes)}".strip()
        rows.append([f"{peer.name}, {peer.algorithm}", cited, *figures])
    return table([["", "", *COLUMNS[0]], [" and ".join(level), "Cycles are", *COLUMNS[1]]], rows, 2)


def _cycle_ratios(
    own: Mapping[str, Figures],
    references: Mapping[str, list[peers.Reference]],
    basis: str,
    notes: Notes,
) -> str:
    columns = [each.timed for each in next(iter(references.values()))]
    header = [
        ["Cycle ratios", *(peer.name for peer in columns)],
        [f"{basis}, over", *(f"{peer.source.cycles} {_cite(peer, notes)}" for peer in columns)],
    ]
    rows = [
        [name, *(_cell(name, each.cycles, to.timed, to.timed.cycles) for to in references[name])]
        for name, each in own.items()
    ]
    return table(header, rows, 1)


def _stack_ratios(
    own: Mapping[str, Figures], sized: Mapping[str, list[peers.Peer]], notes: Notes
) -> str:
    columns = next(iter(sized.values()))
    header = ["Stack ratios", *(f"{peer.name} {_cite(peer, notes)}" for peer in columns)]
    rows = [
        [name, *(_cell(name, each.stack, to, to.stack_bytes) for to in sized[name])]
        for name, each in own.items()
    ]
    return table([header], rows, 1)


def _cell(
    name: str, ours: Sequence[int] | None, peer: peers.Peer, theirs: Sequence[int | None] | None
) -> str:
    triple = [] if peer.name == name else ratios(ours, theirs, 2)
    return "  " + " ".join(f"{each:>4}" for each in triple)


def _cite(peer: peers.Peer, notes: Notes) -> str:
    return f"[{notes.setdefault(peer.source, len(notes) + 1)}]"
