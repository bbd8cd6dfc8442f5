"""What decides whether two counts of cycles may be compared."""

from dataclasses import dataclass

from ..base.errors import HarnessError
from ..firmware.platforms import PLATFORMS

# The revision of the simulator's cycle rules. Raise it when a rule changes, and model the peers
# again. Revision 1 had one set of rules for all Cortex-M4 chips, and no flash wait states.
RULES = 2
# What each chip's HAL makes of CLOCK_FAST.
FAST_HZ = {"stm32f407": 168_000_000, "stm32l4r5": 120_000_000, "stm32wb55": 64_000_000}


@dataclass(frozen=True)
class Timing:
    """The default is the simulated Discovery as pqm4 clocks it."""

    chip: str = "stm32f407"  # whose rules price the Cortex-M4: this one, or "stm32l4r5"
    clock: str = "benchmark"  # or "fast", with flash wait states
    rules: int = RULES


DISCOVERY = Timing()


def chip_rules(platform: str) -> str:
    """Only the STM32F407 is known to beat the STM32L4R5, so the rest are priced as that."""
    is_f407 = platform in PLATFORMS and PLATFORMS[platform].sim_model == "stm32f407"
    return "stm32f407" if is_f407 else "stm32l4r5"


def clock_hz(platform: str, clock: str) -> int | None:
    if clock != "fast":
        return PLATFORMS[platform].benchmark_clock_hz
    if hertz := FAST_HZ.get(PLATFORMS[platform].sim_model or ""):
        return hertz
    known = [name for name, each in PLATFORMS.items() if each.sim_model in FAST_HZ]
    raise HarnessError(f"{platform} has no fast clock; --clock fast needs {' or '.join(known)}")
