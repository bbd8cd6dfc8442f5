"""Other projects' figures, from data/peers.json."""

import json
import re
from dataclasses import dataclass, replace

from ..base.paths import DATA
from ..firmware.platforms import M4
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
    rules: int | None = None  # of modelled cycles,
    chip: str | None = None  # and the chip, where those rules depend on it

    def is_modelled_otherwise(self, timing: Timing) -> bool:
        return self.rules not in (None, timing.rules) or self.chip not in (None, timing.chip)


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
        return f"{self.project} {self.implementation}"

    @property
    def cycles(self) -> list[int | None]:
        return [each and 1000 * each for each in self.kilocycles]

    @property
    def stack_bytes(self) -> list[int] | None:
        return [round(1024 * each) for each in self.stack_kib] if self.stack_kib else self.stack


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


def load(core: str = M4, timing: Timing = DISCOVERY) -> list[Peer]:
    """The peers' figures that compare with ours on this core and under this timing.

    A row from another clock keeps only its stack and code.
    """
    data = json.loads((DATA / "peers.json").read_bytes())
    sources = {name: Source(**source) for name, source in data["sources"].items()}
    rows = [Peer(**row | {"source": sources[row["source"]]}) for row in data["figures"]]
    return [
        row if row.source.clock == timing.clock else replace(row, kilocycles=[None] * 3)
        for row in rows
        if row.source.core == core and not row.source.is_modelled_otherwise(timing)
        if row.source.clock == timing.clock or row.stack_bytes
    ]


def references(
    algorithm: str, basis: str | None, core: str = M4, timing: Timing = DISCOVERY
) -> list[Reference]:
    """For each peer at this level, cycles of the same basis as ours wherever it has them.

    The source is chosen before the version of the scheme, so a level has one source for a peer.
    """
    by_name: dict[str, list[Peer]] = {}
    for peer in load(core, timing):
        if peer.algorithm in level_of(algorithm):
            by_name.setdefault(peer.name, []).append(peer)
    found = []
    for rows in by_name.values():
        counted = [row for row in rows if any(row.kilocycles)] or rows
        source = next((row for row in counted if row.source.cycles == basis), counted[0]).source
        timed = [row for row in rows if row.source == source]
        same = next((row for row in timed if row.algorithm == algorithm), timed[0])
        found.append(Reference(same, next((row for row in rows if row.stack_bytes), None)))
    return found
