"""The boards that firmware is built for, and what can run their images.

No board is described here. Each is read from its file in mupq/mk/platforms/, which make includes,
and from its linker script. mupq/mk/board-defaults.mk explains the settings.
"""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from ..base.errors import HarnessError
from ..base.paths import DATA, SOURCE_ROOT

M4, M3, M0PLUS = "Cortex-M4", "Cortex-M3", "Cortex-M0+"
DEFAULT_PLATFORM = "stm32f4discovery"
BAUD = 38400  # pqm4's, on every board

UNCHECKED = "modelled from Arm's documented timings, and not checked against silicon"
# What every report says of a core's modelled cycles. The Cortex-M4's rules are fitted to silicon.
MODEL_CAVEATS = {
    M3: f"{M3} cycles are {UNCHECKED}; long multiplies and divisions take their worst case",
    M0PLUS: f"{M0PLUS} cycles are {UNCHECKED}; the single-cycle multiplier is assumed",
}

AES_ENGINE_CAVEAT = (
    "The AES engine is modelled from ST's documented latency, and not checked against silicon"
)

_SETTING = re.compile(r"(\w+)\s*:=\s*([^$#\\]*)")
_UNITS = {"": 1, "K": 1 << 10, "M": 1 << 20}


def _settings(path: Path) -> dict[str, str]:
    """Refuses a line that make might understand otherwise than we do."""
    settings = {}
    for number, line in enumerate(path.read_text("utf-8").splitlines(), 1):
        if setting := _SETTING.fullmatch(line.strip()):
            settings[setting[1]] = setting[2]
        elif line.strip() and not line.lstrip().startswith("#"):
            raise HarnessError(f"{path}:{number}: expected `NAME := plain text`, or a comment")
    return settings


_DEFAULTS = _settings(SOURCE_ROOT / "mupq/mk/board-defaults.mk")
ST_LINK_PORT = _DEFAULTS["WIRING"]


class Region(NamedTuple):
    start: int
    size: int

    @property
    def end(self) -> int:
        return self.start + self.size

    def holds(self, address: int, size: int = 1) -> bool:
        return self.start <= address <= self.end - size


NOWHERE = Region(0, 0)


@dataclass(frozen=True)
class Hardware:
    """What flashing a real board and listening to it take."""

    flashers: tuple[str, ...]  # the first is the default
    openocd_config: Path
    wiring: str  # where its UART comes out
    flash_address: int = 0x08000000
    baud: int = BAUD


@dataclass(frozen=True)
class Platform:
    runners: tuple[str, ...]  # the first is the default
    benchmark_clock_hz: int | None  # None where time means nothing
    hardware: Hardware | None = None  # None where only an emulator exists
    core: str = M4  # that the code is compiled for, and that the simulator prices
    qemu_options: tuple[str, ...] = ()  # besides the machine
    has_aes_engine: bool = False

    toolchain: str = _DEFAULTS["TOOLCHAIN"]
    arch_flags: tuple[str, ...] = ()
    libc_flags: tuple[str, ...] = ()
    hal_sources: tuple[Path, ...] = ()
    aes_driver: Path | None = None
    linker_script: Path = Path()
    flash: Region = NOWHERE  # the two regions of the linker script
    ram: Region = NOWHERE
    qemu_system: str = _DEFAULTS["QEMU_SYSTEM"]
    qemu_machine: str | None = None
    sim_model: str | None = None

    @property
    def qemu_flags(self) -> tuple[str, ...]:
        return ("-M", self.qemu_machine, *self.qemu_options) if self.qemu_machine else ()


def read_platforms(root: Path) -> dict[str, Platform]:
    """The boards of the source tree at `root`: the default, then the others by name."""
    paths = (root / "mupq/mk/platforms").glob("*.mk")
    return {
        path.stem: _platform(root, path)
        for path in sorted(paths, key=lambda path: (path.stem != DEFAULT_PLATFORM, path.stem))
        if re.search(r"^\s*CORE\b", path.read_text("utf-8", "replace"), re.MULTILINE)
    }


def _platform(root: Path, path: Path) -> Platform:
    board = _DEFAULTS | _settings(path)
    if unknown := sorted(board.keys() - _DEFAULTS.keys()):
        raise HarnessError(f"{path} sets {', '.join(unknown)}, which board-defaults.mk lacks")
    qemu, clock = board["QEMU_FLAGS"].split(), board["BENCHMARK_CLOCK_HZ"]
    if qemu and (len(qemu) < 2 or qemu[0] != "-M"):
        raise HarnessError(f"{path}: QEMU_FLAGS must start with `-M MACHINE`")
    if clock and not clock.isdecimal():
        raise HarnessError(f"{path}: BENCHMARK_CLOCK_HZ must be digits alone, not `{clock}`")
    script = root / board["LDSCRIPT"]
    if not script.is_file():
        raise HarnessError(f"{path}: LDSCRIPT is `{board['LDSCRIPT']}`, which is no file")
    runners = {"qemu": qemu, "sim": board["SIM_MODEL"], "board": board["FLASHERS"]}
    if not any(runners.values()):
        raise HarnessError(f"{path} needs QEMU_FLAGS, SIM_MODEL or FLASHERS, or nothing can run it")

    flash = _region(script, "FLASH")
    hardware = Hardware(
        flashers=tuple(board["FLASHERS"].split()),
        openocd_config=DATA / "openocd" / f"{path.stem}.cfg",
        wiring=board["WIRING"],
        flash_address=flash.start,
    )
    return Platform(
        runners=tuple(name for name, setting in runners.items() if setting),
        benchmark_clock_hz=int(clock) if clock else None,
        hardware=hardware if hardware.flashers else None,
        core=board["CORE"],
        qemu_options=tuple(qemu[2:]),
        has_aes_engine=bool(board["AES_DRIVER"]),
        toolchain=board["TOOLCHAIN"],
        arch_flags=tuple(board["ARCH_FLAGS"].split()),
        libc_flags=tuple(board["LIBC_FLAGS"].split()),
        hal_sources=tuple(root / name for name in board["HAL_SOURCES"].split()),
        aes_driver=root / board["AES_DRIVER"] if board["AES_DRIVER"] else None,
        linker_script=script,
        flash=flash,
        ram=_region(script, "RAM"),
        qemu_system=board["QEMU_SYSTEM"],
        qemu_machine=qemu[1] if qemu else None,
        sim_model=board["SIM_MODEL"] or None,
    )


def _region(script: Path, name: str) -> Region:
    number = r"(0x[0-9A-Fa-f]+|0|[1-9][0-9]*)"
    line = rf"^\s*{name}\b.*:\s*ORIGIN\s*=\s*{number}\s*,\s*LENGTH\s*=\s*{number}([KM]?)\s*(/\*|$)"
    found = re.search(line, script.read_text("utf-8"), re.MULTILINE)
    if not found:
        raise HarnessError(f"{script} needs a line like `{name} : ORIGIN = 0x1000, LENGTH = 64K`")
    return Region(int(found[1], 0), int(found[2], 0) * _UNITS[found[3]])


PLATFORMS = read_platforms(SOURCE_ROOT)


def core_of(platform: str) -> str:
    """Stored results may name a platform of a later version, which then compares with no other."""
    return PLATFORMS[platform].core if platform in PLATFORMS else f"core of {platform}"


def model_caveat(platform: str) -> str | None:
    has_engine = platform in PLATFORMS and PLATFORMS[platform].has_aes_engine
    return AES_ENGINE_CAVEAT if has_engine else MODEL_CAVEATS.get(core_of(platform))
