"""What all runners have in common."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Protocol

from ..base.errors import RunError

DEFAULT_TIMEOUT = 120.0  # seconds of silence

OnOutput = Callable[[bytes], None]


@dataclass(frozen=True)
class Costs:
    """The simulator's profile of a part of a run."""

    # By function, without its callees.
    cycles: Counter[str] = field(default_factory=Counter)
    calls: Counter[str] = field(default_factory=Counter)
    # By address, the runs, cycles and stalls of each instruction of the listed function.
    lines: dict[int, tuple[int, ...]] = field(default_factory=dict)

    def add(self, other: "Costs") -> None:
        self.cycles.update(other.cycles)
        self.calls.update(other.calls)
        for address, line in other.lines.items():
            earlier = self.lines.get(address, (0,) * len(line))
            self.lines[address] = tuple(map(sum, zip(earlier, line, strict=True)))


@dataclass(frozen=True)
class Transcript:
    output: bytes
    sections: Sequence[Costs] = ()  # if profiled; a new one starts at every reading of the clock

    @property
    def text(self) -> str:
        return self.output.decode("ascii", errors="replace")

    @property
    def listed_addresses(self) -> set[int]:
        return {address for section in self.sections for address in section.lines}


class Runner(Protocol):
    @property
    def name(self) -> str:
        """As given to --run."""

    @property
    def cycles(self) -> str | None:
        """Either "modelled" or "measured", or None if it counts none."""

    def run(
        self,
        elf: Path,
        *,
        uart_input: bytes = b"",
        profile: bool = False,
        on_output: OnOutput | None = None,
    ) -> Transcript:
        """Runs an image to its end, or raises RunError."""


def silence(seconds: float, output: bytes) -> RunError:
    return RunError(
        f"the firmware was silent for {seconds:g} s; it has stopped, or needs a longer --timeout",
        output,
    )
