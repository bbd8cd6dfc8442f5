"""Runs an image on QEMU."""

import os
import selectors
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar

from ..base.errors import RunError
from ..base.prerequisites import not_installed
from ..firmware.platforms import PLATFORMS
from .base import DEFAULT_TIMEOUT, OnOutput, Transcript, silence


@dataclass(frozen=True)
class Qemu:
    name: ClassVar[str] = "qemu"
    cycles: ClassVar[str | None] = None

    platform: str
    timeout: float = DEFAULT_TIMEOUT
    options: tuple[str, ...] = ()  # after the platform's own, which they overrule

    def run(
        self,
        elf: Path,
        *,
        uart_input: bytes = b"",
        profile: bool = False,
        on_output: OnOutput | None = None,
    ) -> Transcript:
        # QEMU's UART takes input slowly, so the HAL reads standard input by semihosting. With
        # -nographic or a stdio port, QEMU would consume that input itself.
        platform = PLATFORMS[self.platform]
        command = [platform.qemu_system, *platform.qemu_flags]
        command += ["-display", "none", "-monitor", "none"]
        command += ["-serial", "file:/dev/stdout", "-semihosting", "-kernel", str(elf)]
        command += self.options
        with tempfile.TemporaryFile() as stdin, tempfile.TemporaryFile() as stderr:
            stdin.write(uart_input)
            stdin.seek(0)
            try:
                qemu = subprocess.Popen(command, stdin=stdin, stdout=subprocess.PIPE, stderr=stderr)
            except FileNotFoundError:
                raise RunError(not_installed(command[0])) from None
            with qemu:
                try:
                    output = self._read(qemu, on_output)
                    status = qemu.wait()
                finally:
                    qemu.kill()
            if status:
                stderr.seek(0)
                detail = stderr.read().decode(errors="replace")
                if "Lockup" in detail:
                    detail = f"the core locked up, as it can after a stack overflow\n{detail}"
                raise RunError(f"QEMU ended with status {status}\n{detail}".rstrip(), output)
        return Transcript(output)

    def _read(self, qemu: "subprocess.Popen[bytes]", on_output: OnOutput | None) -> bytes:
        assert qemu.stdout is not None
        output = bytearray()
        with selectors.DefaultSelector() as selector:
            selector.register(qemu.stdout, selectors.EVENT_READ)
            while selector.select(self.timeout):
                chunk = os.read(qemu.stdout.fileno(), 1 << 16)
                if not chunk:
                    return bytes(output)
                output += chunk
                if on_output:
                    on_output(chunk)
        # QEMU has no guard between the stack and the static data, and the HAL's is read too late.
        cause = "on QEMU, a stack overflow into the static data can also end so"
        raise RunError(f"{silence(self.timeout, b'')}\n{cause}", bytes(output))
