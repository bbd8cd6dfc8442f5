"""Writes an image to a board and restarts it, with st-flash or OpenOCD."""

import os
import shlex
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path

from ..base.errors import BoardError, HarnessError
from ..firmware.platforms import Hardware
from .image import IMAGE_NAME

DEBIAN_PACKAGES = {"st-flash": "stlink-tools", "openocd": "openocd"}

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
        address = f"{hardware.flash_address:#x}"
        if name == "openocd":
            return cls(name, openocd(hardware, f"program {IMAGE_NAME} {address} verify reset exit"))
        own = _words("MUPQ_ST_FLASH_ARGS")
        return cls(name, (_program(name), *own, "--reset", "write", IMAGE_NAME, address))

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
            raise BoardError(
                f"{self.name} did not end within {TIME_LIMIT_SECONDS} s; plug the board in again"
            ) from None
        except OSError as error:
            raise BoardError(f"{self.command[0]} cannot be started: {error.strerror}") from None
        if done.returncode:
            raise BoardError(failure(self.name, done.returncode, done.stdout))


def openocd(hardware: Hardware, script: str) -> tuple[str, ...]:
    """The command that runs this Tcl on the board."""
    config = "-f", str(hardware.openocd_config)
    return _program("openocd"), *config, *_words("MUPQ_OPENOCD_ARGS"), "-c", script


def failure(name: str, status: int, log: str) -> str:
    said = "".join(f"\n  {line}" for line in log.splitlines()[-LINES_SHOWN:])
    return (
        f"{name} ended with status {status}; "
        f"check the ST-LINK's USB cable, and that no debugger holds it{said}"
    )


def _program(name: str) -> str:
    if not (program := shutil.which(name)):
        package = DEBIAN_PACKAGES[name]
        raise HarnessError(f"{name} is not on PATH; install it (Debian's package: {package})")
    return str(Path(program).absolute())


def _words(variable: str) -> list[str]:
    try:
        return shlex.split(os.environ.get(variable, ""))
    except ValueError as error:
        raise HarnessError(f"{variable} cannot be split into words: {error}") from None
