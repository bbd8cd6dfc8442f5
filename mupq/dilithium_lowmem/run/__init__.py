"""Runners: each turns an image into a transcript, and leaves its meaning to `parse`."""

from ..base.errors import HarnessError
from ..firmware.platforms import PLATFORMS
from ..firmware.toolchain import check_tools_of
from .base import DEFAULT_TIMEOUT, Costs, OnOutput, Runner, Transcript
from .board import DEFAULT_PORT, Board
from .flash import Flasher
from .qemu import Qemu
from .recorder import Recorder
from .simulator import Simulator

__all__ = [
    "DEFAULT_TIMEOUT",
    "Board",
    "Costs",
    "OnOutput",
    "Qemu",
    "Recorder",
    "Runner",
    "Simulator",
    "Transcript",
    "make_runner",
]


def make_runner(
    platform: str,
    name: str | None = None,
    *,
    port: str | None = None,
    flasher: str | None = None,
    timeout: float | None = None,
) -> Runner:
    """The runner called `name`: by default a board if `port` is given, else the platform's own."""
    supported, hardware = PLATFORMS[platform].runners, PLATFORMS[platform].hardware
    name = name or ("board" if port is not None else supported[0])
    if name not in supported:
        choices = " or ".join(supported)
        raise HarnessError(f"--run {name} is not available for {platform}; use --run {choices}")
    check_tools_of(platform)
    if name == "board" and hardware:
        port = DEFAULT_PORT if port is None else port
        board = Board(hardware, port, Flasher.find(hardware, flasher), timeout)
        board.check()
        return board
    if port is not None or flasher:
        raise HarnessError(
            f"-u and --flasher are for a real board, but this run is on {name}; "
            "give -u PORT without --run, or leave them out"
        )
    if name == "sim":
        return Simulator(platform, timeout)
    return Qemu(platform, timeout or DEFAULT_TIMEOUT)
