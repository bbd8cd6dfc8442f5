"""Runners: each turns an image into a transcript, and leaves its meaning to `parse`."""

from ..base.errors import HarnessError
from ..firmware.platforms import PLATFORMS
from ..firmware.toolchain import check_tools_of
from .base import DEFAULT_TIMEOUT, Costs, OnOutput, Runner, Transcript
from .board import DEFAULT_PORT, Board
from .flash import Flasher
from .probe import Probe
from .qemu import Qemu
from .recorder import Recorder
from .simulator import Simulator

__all__ = [
    "DEFAULT_TIMEOUT",
    "Board",
    "Costs",
    "OnOutput",
    "Probe",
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
    semihosting: bool = False,
    timeout: float | None = None,
) -> Runner:
    """The runner called `name`: by default a board if there is a link, else the platform's own."""
    supported, hardware = PLATFORMS[platform].runners, PLATFORMS[platform].hardware
    name = name or ("board" if port is not None or semihosting else supported[0])
    if name not in supported:
        choices = " or ".join(supported)
        raise HarnessError(f"--run {name} is not available for {platform}; use --run {choices}")
    check_tools_of(platform)
    if name == "board" and hardware and semihosting:
        if port is not None or flasher not in (None, "openocd"):
            raise HarnessError("--semihosting goes through OpenOCD, and takes no -u or st-flash")
        return Probe.find(hardware, timeout)
    if name == "board" and hardware:
        port = DEFAULT_PORT if port is None else port
        board = Board(hardware, port, Flasher.find(hardware, flasher), timeout)
        board.check()
        return board
    if port is not None or flasher or semihosting:
        raise HarnessError(
            f"-u, --semihosting and --flasher are for a real board, but this run is on {name}; "
            "give -u PORT or --semihosting without --run, or leave them out"
        )
    if name == "sim":
        return Simulator(platform, timeout)
    return Qemu(platform, timeout or DEFAULT_TIMEOUT)
