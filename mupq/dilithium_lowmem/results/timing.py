"""What decides whether two counts of cycles may be compared."""

from dataclasses import dataclass

# The revision of the simulator's cycle rules. Raise it when a rule changes, and model the peers
# again. Revision 1 had one set of rules for all Cortex-M4 chips, and no flash wait states.
RULES = 2


@dataclass(frozen=True)
class Timing:
    """The default is the simulated Discovery as pqm4 clocks it."""

    chip: str = "stm32f407"  # whose rules price the Cortex-M4: this one, or "stm32l4r5"
    clock: str = "benchmark"  # or "fast", with flash wait states
    rules: int = RULES


DISCOVERY = Timing()
