"""The boards that firmware is built for, and what can run their images."""

from dataclasses import dataclass
from pathlib import Path

from ..base.paths import DATA

M4, M3, M0PLUS = "Cortex-M4", "Cortex-M3", "Cortex-M0+"


@dataclass(frozen=True)
class Hardware:
    """What flashing a real board and listening to it take."""

    flashers: tuple[str, ...]  # the first is the default
    openocd_config: Path
    wiring: str  # where its UART comes out
    flash_address: int = 0x08000000
    baud: int = 38400


@dataclass(frozen=True)
class Platform:
    runners: tuple[str, ...]  # the first is the default
    benchmark_clock_hz: int | None  # None where time means nothing
    hardware: Hardware | None = None  # None where only an emulator exists
    core: str = M4  # that the code is compiled for, and that the simulator prices
    qemu_options: tuple[str, ...] = ()
    has_aes_engine: bool = False


UNCHECKED = "modelled from Arm's documented timings, and not checked against silicon"
# What every report says of a core's modelled cycles. The Cortex-M4's rules are fitted to silicon.
MODEL_CAVEATS = {
    M3: f"{M3} cycles are {UNCHECKED}; long multiplies and divisions take their worst case",
    M0PLUS: f"{M0PLUS} cycles are {UNCHECKED}; the single-cycle multiplier is assumed",
}

AES_ENGINE_CAVEAT = (
    "The AES engine is modelled from ST's documented latency, and not checked against silicon"
)

DEFAULT_PLATFORM = "stm32f4discovery"
ST_LINK_PORT = "the serial port of the board's own ST-LINK, usually /dev/ttyACM0"

PLATFORMS = {
    "stm32f4discovery": Platform(
        runners=("sim", "board"),
        benchmark_clock_hz=24_000_000,
        hardware=Hardware(
            flashers=("st-flash", "openocd"),
            openocd_config=DATA / "openocd" / "stm32f4discovery.cfg",
            wiring="a 3.3 V serial adapter with its RX on PA2, its TX on PA3, and ground",
        ),
    ),
    "nucleo-l4r5zi": Platform(
        runners=("sim", "board"),
        benchmark_clock_hz=20_000_000,
        hardware=Hardware(
            flashers=("openocd",),
            openocd_config=DATA / "openocd" / "nucleo-l4r5zi.cfg",
            wiring=ST_LINK_PORT,
        ),
    ),
    "nucleo-wb55": Platform(
        runners=("sim", "board"),
        benchmark_clock_hz=16_000_000,
        hardware=Hardware(
            flashers=("openocd",),
            openocd_config=DATA / "openocd" / "nucleo-wb55.cfg",
            wiring=ST_LINK_PORT,
        ),
        has_aes_engine=True,
    ),
    "mps2-an386": Platform(runners=("qemu",), benchmark_clock_hz=None),
    "mps2-an385": Platform(runners=("qemu", "sim"), benchmark_clock_hz=25_000_000, core=M3),
    "microbit": Platform(
        runners=("qemu", "sim"),
        benchmark_clock_hz=16_000_000,
        core=M0PLUS,  # QEMU has a Cortex-M0, with the same instructions
        qemu_options=("-global", "nrf51-soc.sram-size=65536"),
    ),
    "stm32vldiscovery": Platform(runners=("qemu",), benchmark_clock_hz=None, core=M3),
}


def core_of(platform: str) -> str:
    """Stored results may name a platform of a later version, which then compares with no other."""
    return PLATFORMS[platform].core if platform in PLATFORMS else f"core of {platform}"


def model_caveat(platform: str) -> str | None:
    has_engine = platform in PLATFORMS and PLATFORMS[platform].has_aes_engine
    return AES_ENGINE_CAVEAT if has_engine else MODEL_CAVEATS.get(core_of(platform))
