"""Runs an image on a real board: flashes it, then talks to it over a serial port."""

import errno
import termios
from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar

import serial

from ..base.errors import BoardError
from ..firmware.platforms import ST_LINK_PORT, Hardware
from .base import DEFAULT_TIMEOUT, OnOutput, Transcript
from .dialogue import POLL_SECONDS, Dialogue
from .flash import Flasher
from .image import staged

DEFAULT_PORT = "/dev/ttyUSB0"  # as in pqm4
START_TIMEOUT = 10.0  # an image prints its id 0.7 s after reset

# The STM32L4R5 and the STM32WB55 note at power-up that their flash is empty, and no reset clears
# that note (ST's AN2606 calls it the empty check).
_BLANK_NUCLEO = (
    ". A Nucleo that was powered up with blank flash starts ST's ROM loader instead of the image: "
    "unplug it, plug it in again and repeat the command"
)


@dataclass(frozen=True)
class Board:
    name: ClassVar[str] = "board"
    cycles: ClassVar[str | None] = "measured"

    hardware: Hardware
    port: str
    flasher: Flasher
    timeout: float | None = None

    def check(self) -> None:
        """Fails now if the port cannot be used."""
        self._open().close()

    def run(
        self,
        elf: Path,
        *,
        uart_input: bytes = b"",
        profile: bool = False,
        on_output: OnOutput | None = None,
    ) -> Transcript:
        # The port is opened first: its lock keeps another run from flashing over this one.
        with self._open() as port:
            with staged(elf, self.hardware.flash_address) as (directory, build_id):
                self.flasher.write(directory)
            dialogue = Dialogue(lambda: port.read(port.in_waiting or 1), port.write, on_output)
            try:
                seconds = self.timeout or START_TIMEOUT
                dialogue.await_start(build_id, seconds, lambda: self._advice(dialogue.output))
                dialogue.follow(uart_input, self.timeout or DEFAULT_TIMEOUT)
            except OSError as error:
                message = f"lost {self.port} during the run; check its USB cable ({error})"
                raise BoardError(message, dialogue.output) from None
        return Transcript(dialogue.output)

    def _advice(self, received: bytes) -> str:
        # The Nucleos are the boards that speak through their ST-LINK. A line that the image never
        # set up may carry noise, so the hint is not for silence alone.
        hint = _BLANK_NUCLEO if self.hardware.wiring == ST_LINK_PORT else ""
        if received:
            return f"check the ground wire, and that the flasher and -u reach the same board{hint}"
        return f"check -p, and that {self.port} is {self.hardware.wiring}{hint}"

    def _open(self) -> serial.Serial:
        """Also discards what has arrived so far."""
        try:
            return serial.Serial(
                self.port,
                self.hardware.baud,
                timeout=POLL_SECONDS,
                write_timeout=DEFAULT_TIMEOUT,
                exclusive=True,
            )
        except (OSError, termios.error) as error:
            raise BoardError(f"the port '{self.port}' {_port_fault(error)}") from None


def _port_fault(error: Exception) -> str:
    match getattr(error, "errno", None):
        case errno.ENOENT | errno.ENODEV | errno.ENXIO:
            return "does not exist; plug it in, or name another with -u (see /dev/serial/by-id/)"
        case errno.EBUSY | errno.EAGAIN:
            return "is busy; close the terminal program or the other run that holds it"
        case errno.EACCES | errno.EPERM:
            return "may not be opened by you; join its group (often dialout) and log in again"
        case _:
            return f"is not a usable serial port; name another with -u ({error})"
