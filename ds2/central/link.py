"""One board's serial line: a request at a time, sent again until its reply arrives."""

import errno
import os
import secrets
import termios
import threading
import time
from collections import Counter
from dataclasses import dataclass

import serial

from . import protocol
from .protocol import BAUD, END, Command, Reply, Status

POLL_SECONDS = 0.02
QUIET_SECONDS = 0.05  # a board that is sending cannot listen
MAX_FRAME_BYTES = 4096  # twice the longest reply, and more

_PORT_FAULTS = {
    errno.ENOENT: "does not exist; plug the board in, or start it with `ds2 simulate`",
    errno.EAGAIN: "is in use by another program",
    errno.EBUSY: "is in use by another program",
    errno.EACCES: "may not be opened by you; join its group (often dialout) and log in again",
}


class LinkError(Exception):
    """Its text continues a sentence that begins with the board's name."""


@dataclass(frozen=True)
class Patience:
    timeout: float = 120.0  # for one reply
    hello_timeout: float = 10.0
    retries: int = 8  # damaged frames that one request may meet; with 0, nothing is sent again
    resend_after: float = 2.0  # of silence, and twice that each time


# For pseudo-terminals, which lose nothing: however busy the machine, no frame is sent again.
LOSSLESS = Patience(timeout=600, hello_timeout=600, resend_after=600)


@dataclass(frozen=True)
class Traffic:
    """Bytes on the line as the board sees them, and the cycles that it reports."""

    cycles: int = 0
    sent: int = 0
    received: int = 0

    def __sub__(self, earlier: "Traffic") -> "Traffic":
        return Traffic(
            self.cycles - earlier.cycles, self.sent - earlier.sent, self.received - earlier.received
        )


def open_port(url: str) -> serial.Serial:
    """Opens a device or a pyserial URL."""
    try:
        return serial.serial_for_url(
            url, BAUD, timeout=POLL_SECONDS, write_timeout=Patience.timeout, exclusive=True
        )
    except (OSError, ValueError, termios.error) as error:
        fault = _PORT_FAULTS.get(getattr(error, "errno", 0))
        if os.path.isdir(url):  # noqa: PTH112 (it may be a URL)
            fault = "is a directory; name its boards' ports, as in DIRECTORY/*.port"
        raise LinkError(fault or f"is not a usable serial port ({error})") from None


class Link:
    def __init__(self, port: serial.Serial, patience: Patience) -> None:
        self.port, self.patience = port, patience
        self.mishaps: Counter[str] = Counter()  # frames that were lost, damaged or repeated
        self.cancelled = threading.Event()
        self.broken = False
        # From a random start, no reply to an earlier program passes for one to this.
        self.sequence = secrets.randbits(32)
        self._pending, self._heard_at = b"", 0.0
        self._last_heard: tuple[int, int] | None = None
        self._cycles = self._sent = self._received = 0

    @property
    def traffic(self) -> Traffic:
        return Traffic(self._cycles, self._sent, self._received)

    def exchange(self, command: int, arguments: bytes = b"") -> Reply:
        self.sequence = (self.sequence + 1) % 2**32
        self.broken = True
        try:
            reply = self._await_reply(command, arguments)
        except (OSError, termios.error) as error:
            raise LinkError(f"was disconnected ({error})") from None
        self.broken = False
        self._cycles += reply.cycles
        return reply

    def _await_reply(self, command: int, arguments: bytes) -> Reply:
        started = resend_at = time.monotonic()
        interval = self.patience.resend_after
        copies, damaged, heard_before = 0, 0, self._sent
        while not self.cancelled.is_set():
            patience = self.patience
            if time.monotonic() >= resend_at and (patience.retries or not copies):
                request = protocol.request(command, min(copies, 255), self.sequence, arguments)
                self.port.write(request)
                self._received += len(request)
                delivered = time.monotonic() + len(request) * 10 / BAUD
                resend_at, copies = delivered + interval, copies + 1
                interval *= 2
            found = None
            for reply in self._listen():
                if reply is None or reply.status == Status.BAD_FRAME:
                    # What an earlier program or a reset left on the line is nobody's fault.
                    if self._last_heard is not None:
                        self._note("damaged", damaged)
                        damaged += 1
                    resend_at, interval = delivered + QUIET_SECONDS, patience.resend_after
                elif (reply.sequence, reply.copy) == self._last_heard:
                    self._note("repeated", 0)
                elif reply.sequence == self.sequence and not found:
                    found, self._last_heard = reply, (reply.sequence, reply.copy)
            if found:
                if found.copy > damaged and command != Command.HELLO:
                    self.mishaps["lost"] += 1
                return found
            resend_at = max(resend_at, self._heard_at + QUIET_SECONDS)
            timeout = patience.hello_timeout if command == Command.HELLO else patience.timeout
            if time.monotonic() > started + timeout:
                symptom = "sends only noise" if self._sent > heard_before else "is silent"
                raise LinkError(
                    f"{symptom}: no reply in {timeout:g} s. Check its power, wiring and firmware, "
                    "or give a longer --timeout"
                )
        raise LinkError("was interrupted")

    def _note(self, mishap: str, before: int) -> None:
        self.mishaps[mishap] += 1
        if before >= self.patience.retries:
            raise LinkError(f"has a bad line: frames are {mishap}. Check its wiring")

    def _listen(self) -> list[Reply | None]:
        """The replies that have ended by now, with None for a damaged one."""
        if not (fresh := self.port.read(self.port.in_waiting or 1)):
            return []
        self._sent += len(fresh)
        self._heard_at = time.monotonic()
        *frames, pending = (self._pending + fresh).split(END)
        self._pending = pending[:MAX_FRAME_BYTES]
        replies: list[Reply | None] = []
        for contents in map(protocol.unframe, filter(None, frames)):
            if contents is None:
                replies.append(None)
            elif reply := protocol.reply(contents):
                replies.append(reply)
        return replies
