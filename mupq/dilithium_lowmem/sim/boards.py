"""The boards that can be simulated: the platforms that name a model of their chip."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from ..firmware.platforms import M0PLUS, M3, M4, NOWHERE, PLATFORMS, Platform, Region
from . import qemu_boards, stm32f407, stm32l4r5, stm32wb55
from .cores import CORTEX_M0PLUS, CORTEX_M3, CORTEX_M4, STM32F407_CORTEX_M4, Core
from .peripheral import Bus, Chip, Serial
from .stm32 import Faults


@dataclass(frozen=True)
class Board:
    flash: Region
    ram: tuple[Region, ...]  # in rising order
    core: Core
    connect: Callable[[Chip, Serial, Faults], Bus]
    semihosting: bool = False
    prices_wait_states: bool = False
    executable_ram: Region = NOWHERE


class Model(NamedTuple):
    """A chip's peripherals. Its memory is the linker script's, unless `ram` gives it more."""

    connect: Callable[[Chip, Serial, Faults], Bus]
    ram: tuple[Region, ...] = ()
    core: Core | None = None  # where the chip has cycle rules of its own
    prices_wait_states: bool = False


CORES = {M4: CORTEX_M4, M3: CORTEX_M3, M0PLUS: CORTEX_M0PLUS}
MODELS = {
    # The CCM, and SRAM1 with SRAM2. The linker script uses SRAM1 alone.
    "stm32f407": Model(
        stm32f407.connect,
        ram=(Region(0x10000000, 64 * 1024), Region(0x20000000, 128 * 1024)),
        core=STM32F407_CORTEX_M4,
        prices_wait_states=True,
    ),
    "stm32l4r5": Model(stm32l4r5.connect),  # without SRAM2's second address, 0x10000000
    "stm32wb55": Model(stm32wb55.connect),
    "mps2": Model(qemu_boards.connect_mps2),
    "nrf51": Model(qemu_boards.connect_microbit),
}


def _board(platform: Platform, model: Model) -> Board:
    return Board(
        flash=platform.flash,
        ram=model.ram or (platform.ram,),
        core=model.core or CORES[platform.core],
        connect=model.connect,
        semihosting="qemu" in platform.runners,  # the HAL of QEMU's boards reads and exits by it
        prices_wait_states=model.prices_wait_states,
        # The others fetch from it over the system bus, which is what waits.h describes.
        executable_ram=NOWHERE if platform.core == M0PLUS else platform.ram,
    )


BOARDS = {
    name: _board(platform, MODELS[platform.sim_model])
    for name, platform in PLATFORMS.items()
    if platform.sim_model
}
