"""Runs an image on a real board through its ST-LINK alone.

One run of OpenOCD flashes the image and then serves its semihosting requests. The firmware's lines
come on OpenOCD's standard output, and OpenOCD's own on its standard error.
"""

import os
import select
import subprocess
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar

from ..base.errors import BoardError
from ..firmware.platforms import Hardware
from . import flash
from .base import DEFAULT_TIMEOUT, OnOutput, Transcript
from .dialogue import POLL_SECONDS, Dialogue
from .image import IMAGE_NAME, staged

EXIT_SECONDS = 2
_FOR_EVER_MS = 2_000_000_000
_ADVICE = "check -p, and plug the board in again"


def script(hardware: Hardware) -> str:
    steps = (
        f"program {IMAGE_NAME} {hardware.flash_address:#x} verify",
        "reset halt",  # Flashing has changed the clocks.
        "arm semihosting enable",
        "resume",
        # This polls without a pause, where OpenOCD's idle loop would serve ten requests a second.
        # It does not return for a request, and the image's last one ends OpenOCD.
        f"wait_halt {_FOR_EVER_MS}",
        "shutdown error",  # The core has halted for another reason, such as a lock-up.
    )
    return "; ".join(steps)


@dataclass(frozen=True)
class Probe:
    """Its images must be built with Config.semihosting."""

    name: ClassVar[str] = "board"
    cycles: ClassVar[str | None] = "measured"

    hardware: Hardware
    command: tuple[str, ...]
    timeout: float | None = None

    @classmethod
    def find(cls, hardware: Hardware, timeout: float | None = None) -> "Probe":
        return cls(hardware, flash.openocd(hardware, script(hardware)), timeout)

    def run(
        self,
        elf: Path,
        *,
        uart_input: bytes = b"",
        profile: bool = False,
        on_output: OnOutput | None = None,
    ) -> Transcript:
        with (
            staged(elf, self.hardware.flash_address) as (directory, build_id),
            (directory / "openocd.log").open("w+", errors="replace") as log,
            subprocess.Popen(
                self.command,
                cwd=directory,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=log,
                bufsize=0,
            ) as openocd,
        ):
            assert openocd.stdin is not None
            dialogue = Dialogue(lambda: _read(openocd), openocd.stdin.write, on_output)
            try:
                dialogue.await_start(build_id, flash.TIME_LIMIT_SECONDS, lambda: _ADVICE)
                dialogue.follow(uart_input, self.timeout or DEFAULT_TIMEOUT)
            except (EOFError, BrokenPipeError):
                status = _end(openocd)
                log.seek(0)
                message = flash.failure("openocd", status, log.read())
                raise BoardError(message, dialogue.output) from None
            finally:
                _end(openocd)
        return Transcript(dialogue.output)


def _read(openocd: "subprocess.Popen[bytes]") -> bytes:
    assert openocd.stdout is not None
    if not select.select([openocd.stdout], [], [], POLL_SECONDS)[0]:
        return b""
    if chunk := os.read(openocd.stdout.fileno(), 1 << 16):
        return chunk
    raise EOFError


def _end(openocd: "subprocess.Popen[bytes]") -> int:
    """Lets it end by itself if it will, since a kill can cut a transfer to the probe in two."""
    try:
        with suppress(subprocess.TimeoutExpired):
            openocd.wait(EXIT_SECONDS)
    finally:
        openocd.kill()
    return openocd.wait()
