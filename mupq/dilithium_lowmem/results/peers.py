"""Other projects' figures, from data/peers.json."""

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from ..base.paths import DATA
from ..firmware.platforms import M4
from .store import Figures
from .timing import DISCOVERY, Timing

# Both versions of the scheme at a level do nearly the same work, so they are compared together.
LEVELS = (("ML-DSA-44", "Dilithium2"), ("ML-DSA-65", "Dilithium3"), ("ML-DSA-87", "Dilithium5"))

# An algorithm within a directory's name. Dilithium2-AES and its like are levels of their own.
IN_NAME = re.compile(r"(ml[-_]?dsa[-_]?(44|65|87)|dilithium[235])(?!\d)([-_]?aes)?", re.IGNORECASE)


@dataclass(frozen=True)
class Source:
    cycles: str  # "modelled", "measured", or just "published"
    description: str
    core: str = M4
    clock: str = "benchmark"
    rules: int | None = None  # of modelled cycles
    chip: str | None = None  # that was modelled or measured, where that matters

    def is_of(self, chip: str) -> bool:
        """Revision 1 of the rules had one model for every chip."""
        return self.chip == chip or (self.chip is None and self.rules is not None)

    def is_modelled_otherwise(self, timing: Timing) -> bool:
        is_alike = self.rules == timing.rules and self.chip in (None, timing.chip)
        return self.rules is not None and not is_alike


@dataclass(frozen=True)
class Peer:
    """Lists hold key generation, signing and verification."""

    algorithm: str
    project: str
    implementation: str
    source: Source
    kilocycles: list[int | None]
    stack: list[int] | None = None
    stack_kib: list[float] | None = None  # where the source gives nothing finer
    code: int | None = None

    @property
    def name(self) -> str:
        return f"{self.project} {self.implementation}".strip()

    @property
    def cycles(self) -> list[int | None]:
        return [each and 1000 * each for each in self.kilocycles]

    @property
    def stack_bytes(self) -> list[int] | None:
        """For ratios and plots."""
        return [round(1024 * each) for each in self.stack_kib] if self.stack_kib else self.stack

    @property
    def stack_text(self) -> list[str]:
        """As precise as its source, and no more."""
        if self.stack_kib:
            return [f"{each} KiB" for each in self.stack_kib]
        return [f"{each:,}" for each in self.stack] if self.stack else ["-"] * 3


@dataclass(frozen=True)
class Reference:
    """The rows of one peer that our cycles and our stack are compared with."""

    timed: Peer
    sized: Peer | None


def level_of(algorithm: str) -> tuple[str, ...]:
    return next((level for level in LEVELS if algorithm in level), (algorithm,))


def algorithm_in(name: str) -> str:
    """The algorithm that "scheme/implementation" spells out; failing that, the scheme."""
    match = IN_NAME.search(name)
    if not match:
        return name.partition("/")[0]
    plain = f"ML-DSA-{match[2]}" if match[2] else match[1].capitalize()
    return f"{plain}-AES" if match[3] else plain


def in_run(
    own: Mapping[str, Figures], algorithms: Mapping[str, str], basis: str | None
) -> list[Peer]:
    """The peers that this run has measured itself: those of --scheme-dir with a peer's name."""
    source = Source(basis or "", "this run")
    stored = {(peer.algorithm, peer.implementation) for peer in load()}
    return [
        Peer(
            algorithms[name],
            "",
            name,
            source,
            [round(n / 1000) for n in each.cycles] if each.cycles else [None] * 3,
            list(each.stack) if each.stack else None,
        )
        for name, each in own.items()
        if (algorithms[name], name.partition("/")[2]) in stored
    ]


def load(core: str = M4, timing: Timing = DISCOVERY, rerun: Sequence[Peer] = ()) -> list[Peer]:
    """The peers' figures that compare with ours on this core and under this timing.

    A row from another clock keeps only its stack and code. The peers of `rerun` have no row.
    """
    data = json.loads((DATA / "peers.json").read_bytes())
    sources = {name: Source(**source) for name, source in data["sources"].items()}
    rows = [Peer(**row | {"source": sources[row["source"]]}) for row in data["figures"]]
    replaced = {(level_of(each.algorithm), each.name.partition("/")[2]) for each in rerun}
    return [
        row if row.source.clock == timing.clock else replace(row, kilocycles=[None] * 3)
        for row in rows
        if row.source.core == core and not row.source.is_modelled_otherwise(timing)
        if row.source.clock == timing.clock or row.stack_bytes
        if (level_of(row.algorithm), row.implementation) not in replaced
    ]


def references(
    algorithm: str,
    basis: str | None,
    core: str = M4,
    timing: Timing = DISCOVERY,
    rerun: Sequence[Peer] = (),
) -> list[Reference]:
    """For each peer at this level, the cycles that are most like ours: those of the same chip, and
    of the same basis if it has both.

    The source is chosen before the version of the scheme, so a level has one source for a peer.
    """
    by_name: dict[str, list[Peer]] = {}
    for peer in (*load(core, timing, rerun), *rerun):
        if peer.algorithm in level_of(algorithm):
            by_name.setdefault(peer.name, []).append(peer)
    found = []
    for rows in by_name.values():
        counted = [row for row in rows if any(row.kilocycles)] or rows
        alike = [row for row in counted if row.source.is_of(timing.chip)] or counted
        source = next((row for row in alike if row.source.cycles == basis), alike[0]).source
        timed = [row for row in rows if row.source == source]
        same = next((row for row in timed if row.algorithm == algorithm), timed[0])
        found.append(Reference(same, next((row for row in rows if row.stack_bytes), None)))
    return found
