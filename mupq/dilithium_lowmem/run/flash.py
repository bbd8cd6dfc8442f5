"""Writes an image to a board and restarts it, with st-flash or OpenOCD."""

import os
import shlex
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path

from ..base.errors import HarnessError, RunError
from ..firmware.platforms import Hardware

DEBIAN_PACKAGES = {"st-flash": "stlink-tools", "openocd": "openocd"}

IMAGE_NAME = "image.bin"  # given without its directory, which OpenOCD would read as Tcl
TIME_LIMIT_SECONDS = 120
LINES_SHOWN = 20


def flasher_name(hardware: Hardware, wanted: str | None = None) -> str:
    """The board's default flasher, unless another of its flashers is wanted."""
    name = wanted or hardware.flashers[0]
    if name not in hardware.flashers:
        raise HarnessError(f"this board is not flashed with {name}; leave out --flasher")
    return name


@dataclass(frozen=True)
class Flasher:
    name: str
    command: tuple[str, ...]

    @classmethod
    def find(cls, hardware: Hardware, name: str | None = None) -> "Flasher":
        name = flasher_name(hardware, name)
        program = shutil.which(name)
        if not program:
            package = DEBIAN_PACKAGES[name]
            raise HarnessError(f"{name} is not on PATH; install it (Debian's package: {package})")
        address = f"{hardware.flash_address:#x}"
        if name == "st-flash":
            arguments = [*_st_flash_args(), "--reset", "write", IMAGE_NAME, address]
        else:
            script = f"program {IMAGE_NAME} {address} verify reset exit"
            arguments = ["-f", str(hardware.openocd_config), "-c", script]
        return cls(name, (str(Path(program).absolute()), *arguments))

    def write(self, directory: Path) -> None:
        """Flashes the file IMAGE_NAME in `directory`."""
        try:
            done = subprocess.run(
                self.command,
                cwd=directory,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                errors="replace",
                timeout=TIME_LIMIT_SECONDS,
            )
        except subprocess.TimeoutExpired:
            raise RunError(
                f"{self.name} did not end within {TIME_LIMIT_SECONDS} s; plug the board in again"
            ) from None
        except OSError as error:
            raise RunError(f"{self.command[0]} cannot be started: {error.strerror}") from None
        if done.returncode:
            said = "".join(f"\n  {line}" for line in done.stdout.splitlines()[-LINES_SHOWN:])
            raise RunError(
                f"{self.name} ended with status {done.returncode}; "
                f"check the ST-LINK's USB cable, and that no debugger holds it{said}"
            )


def _st_flash_args() -> list[str]:
    try:
        return shlex.split(os.environ.get("MUPQ_ST_FLASH_ARGS", ""))
    except ValueError as error:
        raise HarnessError(f"MUPQ_ST_FLASH_ARGS cannot be split into words: {error}") from None
