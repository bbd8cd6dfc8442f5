"""What all runners have in common."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from ..base.errors import RunError

DEFAULT_TIMEOUT = 120.0  # seconds of silence

OnOutput = Callable[[bytes], None]


@dataclass(frozen=True)
class Transcript:
    output: bytes
    # If profiled: each function's own cycles, in a new section at every reading of the clock.
    sections: Sequence[dict[str, int]] = ()

    @property
    def text(self) -> str:
        return self.output.decode("ascii", errors="replace")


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
