"""What passes between the host and a real board, from one flashing to the end marker."""

import io
import re
import time
from collections.abc import Callable

from ..base.errors import BoardError, RunError
from ..firmware.parse import PROMPT
from .base import OnOutput, silence

POLL_SECONDS = 0.05
MAX_REPLY_BYTES = 1 << 20  # thrice the longest: ML-DSA-87's test vectors

_BUILD_ID = re.compile(rb"build ([0-9a-f]{8})")


class Dialogue:
    """`read` returns what has arrived, after waiting up to POLL_SECONDS for it."""

    def __init__(
        self,
        read: Callable[[], bytes],
        write: Callable[[bytes], object],
        on_output: OnOutput | None,
    ) -> None:
        self._read, self._write, self._on_output = read, write, on_output
        self._received = bytearray()
        self._position = 0  # of the first byte that is not yet understood

    @property
    def output(self) -> bytes:
        return bytes(self._received)

    def await_start(self, build_id: str, seconds: float, advice: Callable[[], str]) -> None:
        """Drops all before this image's id. Noise does not extend the wait."""
        wanted, deadline = f"build {build_id}".encode(), time.monotonic() + seconds
        while wanted not in self._received:
            if time.monotonic() > deadline:
                raise BoardError(self._why_no_start(build_id, seconds, advice), self.output)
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
                self._write(data)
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
        chunk = self._read()
        self._received += chunk
        if chunk and self._on_output:
            self._on_output(chunk)

    def _why_no_start(self, build_id: str, seconds: float, advice: Callable[[], str]) -> str:
        if others := _BUILD_ID.findall(self.output):
            return (
                f"the board runs another image (build {others[-1].decode()}, not {build_id}); "
                "check that the flasher and -u reach the same board"
            )
        if self._received:
            return f"the board sent no build id within {seconds:g} s; {advice()}"
        return f"the board was silent for {seconds:g} s after flashing; {advice()}"
