"""budgets.json. Only a person changes its limits; recording.py rewrites its figures."""

import json
import re
from typing import Any

from dilithium_lowmem.base import files
from dilithium_lowmem.base.paths import SOURCE_ROOT
from dilithium_lowmem.firmware.build import Config, settings

BUDGETS = SOURCE_ROOT / "tests" / "budgets" / "budgets.json"
# The sections for jobs.py. Those for schemes.py are "limits" and "figures".
JOB_LIMITS, JOB_FIGURES = "library limits", "library figures"
# Some builds record two more means of cycles, under these keys.
FAST, WITH_PQM4 = "at 168 MHz", "with pqm4's Keccak"

Budgets = dict[str, Any]


def load() -> Budgets:
    return dict(json.loads(BUDGETS.read_bytes()))


def save(budgets: Budgets) -> None:
    text = json.dumps(budgets, indent=1)
    text = re.sub(r"\n {3,}|\n {2}(?=\})", " ", text)  # one line for each build
    files.write(BUDGETS, f"{text}\n".encode())


def compiler() -> str:
    """The installed version. Bytes hold only for the one that the file names."""
    return str(re.findall(r"\d+\.\d+\.\d+", settings(Config())["compiler"])[-1])
