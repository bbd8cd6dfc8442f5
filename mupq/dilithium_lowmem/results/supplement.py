"""Tables that other projects in a checkout add to the benchmark report.

A directory NAME beside common/ adds one by having a benchmark.py with
`measure(config: Config, jobs: int) -> Supplement` and `PLATFORMS`, the simulated boards that it
supports. An installed package has no such directory.
"""

import importlib
import sys
from dataclasses import asdict, dataclass
from pathlib import Path
from types import ModuleType
from typing import Any

from ..base.errors import HarnessError
from ..base.paths import SOURCE_ROOT

FORMAT_VERSION = 1


@dataclass(frozen=True)
class Supplement:
    title: str
    columns: list[str]
    rows: dict[str, list[int | None]]  # by label, a figure for each column
    notes: list[str]

    def as_json(self) -> dict[str, Any]:
        return {"format": FORMAT_VERSION, **asdict(self)}

    @classmethod
    def from_json(cls, path: Path, stored: Any) -> "Supplement":
        match stored:
            case {"format": int(version)} if version > FORMAT_VERSION:
                raise HarnessError(f"{path} has format {version}; upgrade dilithium-lowmem")
            case {
                "format": 1,
                "title": str(title),
                "columns": list(columns),
                "rows": dict(rows),
                "notes": list(notes),
            } if all(isinstance(text, str) for text in columns + notes) and all(
                _is_row(row, len(columns)) for row in rows.values()
            ):
                return cls(title, columns, rows, notes)
        raise ValueError("a field is missing or of the wrong type")

    def cells(self) -> list[list[str]]:
        return [
            [label, *("-" if each is None else f"{each:,}" for each in figures)]
            for label, figures in self.rows.items()
        ]


def _is_row(row: Any, width: int) -> bool:
    return (
        isinstance(row, list)
        and len(row) == width
        and all(isinstance(each, int | None) for each in row)
    )


def available() -> list[str]:
    return sorted(path.parent.name for path in SOURCE_ROOT.glob("[a-z]*/benchmark.py"))


def module(name: str) -> ModuleType:
    if str(SOURCE_ROOT) not in sys.path:
        sys.path.append(str(SOURCE_ROOT))
    return importlib.import_module(f"{name}.benchmark")
