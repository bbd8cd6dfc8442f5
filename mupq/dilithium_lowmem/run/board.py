"""Runs an image on a real board: flashes it, then talks to it over a serial port."""

import errno
import io
import re
import termios
import time
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import ClassVar

import serial

from ..base.errors import RunError
from ..firmware.parse import PROMPT
from ..firmware.platforms import ST_LINK_PORT, Hardware
from .base import DEFAULT_TIMEOUT, OnOutput, Transcript, silence
from .flash import IMAGE_NAME, Flasher
from .image import write_binary

DEFAULT_PORT = "/dev/ttyUSB0"  # as in pqm4
POLL_SECONDS = 0.05
START_TIMEOUT = 10.0  # an image prints its id 0.7 s after reset
MAX_REPLY_BYTES = 1 << 20  # thrice the longest: ML-DSA-87's test vectors

_BUILD_ID = re.compile(rb"build ([0-9a-f]{8})")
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
            with TemporaryDirectory(prefix=f"{elf.name}.", dir=elf.parent) as directory:
                build_id = write_binary(
                    elf, Path(directory, IMAGE_NAME), self.hardware.flash_address
                )
                self.flasher.write(Path(directory))
            dialogue = _Dialogue(port, self.hardware.wiring, on_output)
            try:
                dialogue.await_start(build_id, self.timeout or START_TIMEOUT)
                dialogue.follow(uart_input, self.timeout or DEFAULT_TIMEOUT)
            except OSError as error:
                message = f"lost {self.port} during the run; check its USB cable ({error})"
                raise RunError(message, dialogue.output) from None
        return Transcript(dialogue.output)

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
            raise RunError(f"the port '{self.port}' {_port_fault(error)}") from None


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


class _Dialogue:
    """What passes over the port from one flashing to the end marker."""

    def __init__(self, port: serial.Serial, wiring: str, on_output: OnOutput | None) -> None:
        self._port, self._wiring, self._on_output = port, wiring, on_output
        self._received = bytearray()
        self._position = 0  # of the first byte that is not yet understood

    @property
    def output(self) -> bytes:
        return bytes(self._received)

    def await_start(self, build_id: str, seconds: float) -> None:
        """Drops all before this image's id. Noise does not extend the wait."""
        wanted, deadline = f"build {build_id}".encode(), time.monotonic() + seconds
        while wanted not in self._received:
            if time.monotonic() > deadline:
                raise RunError(self._why_no_start(build_id, seconds), self.output)
            self._receive()
        # The last one, since a flasher may reset the board more than once.
        del self._received[: self._received.rindex(wanted)]
        self._position = len(wanted)

    def follow(self, uart_input: bytes, seconds: float) -> None:
        """Reads up to the end marker, and sends input as the firmware asks for it."""
        unsent, previous, asked_at = io.BytesIO(uart_input), b"", 0
        while (line := self._line(seconds)) != b"#":
            if b"ERROR" in line:  # after a fault nothing more will come
                raise RunError(f"the firmware reported {line.decode('latin-1')!a}", self.output)
            if _BUILD_ID.search(line):
                raise RunError("the board restarted during the run; check its power", self.output)
            if self._position - asked_at > MAX_REPLY_BYTES:
                raise RunError("the firmware prints without end; is it in a loop?", self.output)
            if previous == PROMPT.encode():
                size = int(line) if re.fullmatch(rb"[0-9]{1,9}", line) else 0
                data = unsent.read(size)
                if not 0 < size == len(data):
                    message = "the firmware asks for input that there is not; check the wiring"
                    raise RunError(message, self.output)
                self._port.write(data)
                asked_at = self._position
            previous = line

    def _line(self, seconds: float) -> bytes:
        """Only a whole line ends a silence, or a floating wire could keep a run alive."""
        deadline = time.monotonic() + seconds
        while (end := self._received.find(b"\n", self._position)) < 0:
            if time.monotonic() > deadline:
                raise silence(seconds, self.output)
            self._receive()
        line, self._position = self._received[self._position : end], end + 1
        return bytes(line).strip()

    def _receive(self) -> None:
        chunk = self._port.read(self._port.in_waiting or 1)
        self._received += chunk
        if chunk and self._on_output:
            self._on_output(chunk)

    def _why_no_start(self, build_id: str, seconds: float) -> str:
        if others := _BUILD_ID.findall(self.output):
            return (
                f"the board runs another image (build {others[-1].decode()}, not {build_id}); "
                "check that the flasher and -u reach the same board"
            )
        # The Nucleos are the boards that speak through their ST-LINK. A line that the image never
        # set up may carry noise, so the hint is not for silence alone.
        hint = _BLANK_NUCLEO if self._wiring == ST_LINK_PORT else ""
        if self._received:
            return (
                f"the board sent no build id within {seconds:g} s; check the ground wire, "
                f"and that the flasher and -u reach the same board{hint}"
            )
        return (
            f"the board was silent for {seconds:g} s after flashing; "
            f"check -p, and that {self._port.port} is {self._wiring}{hint}"
        )
