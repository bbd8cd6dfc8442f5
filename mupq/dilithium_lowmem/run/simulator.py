"""Runs an image on the simulated board."""

import signal
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar

from ..base.errors import RunError
from .base import Costs, OnOutput, Transcript, silence


@dataclass(frozen=True)
class Simulator:
    name: ClassVar[str] = "sim"
    cycles: ClassVar[str | None] = "modelled"

    platform: str
    timeout: float | None = None  # seconds of silence; only the main thread can have one
    cycle_limit: int = 20_000_000_000
    wait_states: bool = False  # whether to price those that the firmware sets for its flash
    debugger: bool = False  # whether an STM32's image may use semihosting
    listed: str | None = None  # the function of which a profile has each instruction

    @property
    def can_price_wait_states(self) -> bool:
        from .. import sim

        return sim.BOARDS[self.platform].prices_wait_states

    def run(
        self,
        elf: Path,
        *,
        uart_input: bytes = b"",
        profile: bool = False,
        on_output: OnOutput | None = None,
    ) -> Transcript:
        from .. import sim  # loading Unicorn is slow, and only this runner needs it

        watchdog = _watchdog(self.timeout, on_output) if self.timeout else nullcontext(on_output)
        try:
            with watchdog as heard:
                result = sim.run(
                    elf,
                    self.platform,
                    uart_input=uart_input,
                    cycle_limit=self.cycle_limit,
                    profile=profile,
                    listed=self.listed if profile else None,
                    on_output=heard,
                    wait_states=self.wait_states,
                    debugger=self.debugger,
                )
        except sim.SimulationError as error:
            raise RunError(str(error), error.output) from error
        if not result.profile:
            return Transcript(result.output)
        sections = [
            Costs(
                Counter({name: cost.cycles for name, cost in section.items()}),
                Counter({name: cost.calls for name, cost in section.items()}),
                {address: tuple(line) for address, line in listing.items()},
            )
            for section, listing in zip(
                result.profile.sections, result.profile.listings, strict=True
            )
        ]
        return Transcript(result.output, sections)


@contextmanager
def _watchdog(seconds: float, on_output: OnOutput | None) -> Iterator[OnOutput]:
    """Raises RunError in the block unless the function that it gives is called now and then."""
    output = bytearray()

    def heard(chunk: bytes) -> None:
        signal.setitimer(signal.ITIMER_REAL, seconds)
        output.extend(chunk)
        if on_output:
            on_output(chunk)

    def expired(*_: object) -> None:
        raise silence(seconds, bytes(output))

    previous = signal.signal(signal.SIGALRM, expired)
    signal.setitimer(signal.ITIMER_REAL, seconds)
    try:
        yield heard
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, previous)
