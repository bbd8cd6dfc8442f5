"""A simulated board that boots real firmware images and models their cycles."""

from .boards import BOARDS
from .errors import SimulationError
from .flash import PowerLoss, open_flash_file
from .machine import DEFAULT_CYCLE_LIMIT, Call, Machine, Run, run
from .peripheral import Serial
from .profile import Cost, Profile, Section, merge
from .skipping import Ending, Skipper
from .stm32 import Faults

__all__ = [
    "BOARDS",
    "DEFAULT_CYCLE_LIMIT",
    "Call",
    "Cost",
    "Ending",
    "Faults",
    "Machine",
    "PowerLoss",
    "Profile",
    "Run",
    "Section",
    "Serial",
    "SimulationError",
    "Skipper",
    "merge",
    "open_flash_file",
    "run",
]
