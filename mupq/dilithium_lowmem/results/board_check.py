"""The one file that `make check-board` writes. See docs/boards.md."""

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from ..base import files
from ..base.errors import HarnessError
from ..bench.agreement import Row
from .store import MAX_FILE_BYTES, Conditions
from .timing import RULES

FORMAT_VERSION = 1
KIND = "board check"


@dataclass(frozen=True)
class BoardCheck:
    chip_id: int  # DBGMCU_IDCODE
    link: str  # "semihosting" or "uart"
    rules: int = RULES  # of the modelled cycles
    runs: dict[Conditions, list[Row]] = field(default_factory=dict)  # one for each clock
    failures: list[str] = field(default_factory=list)  # such as wrong answers

    @property
    def device(self) -> str:
        return f"{self.chip_id & 0xFFF:#05x}"

    @property
    def revision(self) -> str:
        return f"{self.chip_id >> 16:#06x}"

    @property
    def rows(self) -> list[Row]:
        return [row for rows in self.runs.values() for row in rows]

    def save(self, path: Path) -> None:
        runs = [
            {"conditions": conditions.as_json(), "rows": [asdict(row) for row in rows]}
            for conditions, rows in self.runs.items()
        ]
        head = {"format": FORMAT_VERSION, "kind": KIND}
        chip = {"chip_id": self.chip_id, "device": self.device, "revision": self.revision}
        rest = {"link": self.link, "rules": self.rules, "failures": self.failures, "runs": runs}
        files.write(path, json.dumps(head | chip | rest, indent=1).encode() + b"\n")


def load(path: Path) -> BoardCheck:
    try:
        document = files.parse_json(files.read_bounded(path, MAX_FILE_BYTES, "a board check"))
        match document:
            case {"kind": "board check", "format": int(version)} if version > FORMAT_VERSION:
                raise HarnessError(f"{path} has format {version}; upgrade dilithium-lowmem")
            case {
                "kind": "board check",
                "chip_id": int(chip_id),
                "link": str(link),
                "rules": int(rules),
                "failures": list(failures),
                "runs": [_, *_] as runs,
            }:
                found = dict(_run(path, run) for run in runs)
                return BoardCheck(chip_id, link, rules, found, list(map(str, failures)))
        raise ValueError("a field is missing or of the wrong type")
    except ValueError as error:
        raise HarnessError(f"{path} is not as `make check-board` wrote it: {error}") from None


def _run(path: Path, stored: Any) -> tuple[Conditions, list[Row]]:
    match stored:
        case {"conditions": conditions, "rows": list(rows)}:
            return Conditions.from_json(path, conditions), [_row(row) for row in rows]
    raise ValueError("a run lacks its conditions or its rows")


def _row(stored: Any) -> Row:
    match stored:
        case {
            "implementation": str(name),
            "timed": str(timed),
            "measured": [_, *_] as measured,
            "modelled": list(modelled),
            "claim": int(claim),
        } if (
            name.count("/") == 1
            and len(measured) == len(modelled)
            and all(type(n) is int and 0 < n < 1 << 64 for n in (*measured, *modelled, claim))
        ):
            return Row(name, timed, list(measured), modelled, claim)
    raise ValueError("a row is damaged")
