"""Where the modelled cycles went."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import NamedTuple


class Cost(NamedTuple):
    """A function's own cycles, without its callees', and how often it was called or jumped to."""

    cycles: int
    calls: int


class Line(NamedTuple):
    """One instruction of a listed function."""

    runs: int  # also those in which an IT block skipped it
    cycles: int
    stalls: int  # the cycles beyond its own price; negative where it overlaps a neighbour


Section = dict[str, Cost]
Listing = dict[int, Line]  # by address


def merge(sections: Iterable[Mapping[str, Cost]]) -> Section:
    """Adds sections up by function, the most expensive first."""
    total: Section = {}
    for section in sections:
        for name, cost in section.items():
            cycles, calls = total.get(name, (0, 0))
            total[name] = Cost(cycles + cost.cycles, calls + cost.calls)
    return dict(sorted(total.items(), key=lambda item: -item[1].cycles))


@dataclass(frozen=True)
class Profile:
    """A run, cut at each reading of the cycle counter, that is at each hal_get_time().

    sections[n] lies between the nth reading and the next, and its cycles add up to exactly the
    difference of the two. sections[0] starts at reset.
    """

    sections: list[Section]
    listings: list[Listing]  # for each section; empty unless a function is listed

    @property
    def total(self) -> Section:
        return merge(self.sections)
