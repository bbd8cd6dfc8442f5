"""Stored results: pqm4's files, and a description of each run. See docs/results.md."""

import hashlib
import json
import re
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from datetime import datetime, timedelta, timezone
from pathlib import Path
from typing import Any, get_type_hints

from ..base import files, origin
from ..base.errors import HarnessError, TranscriptError
from ..bench import workspace
from ..firmware import build, parse
from ..firmware.parse import Record
from ..firmware.platforms import core_of, model_caveat
from ..run import Runner
from .supplement import Supplement
from .timing import RULES, Timing, chip_rules, clock_hz

FORMAT_VERSION = 2
OWN_KECCAK = "own"
COMMITS_KECCAK = "that commit's"  # only in the baseline of --against, which is not stored
REPEATED = ("speed", "hashing")  # these have a file for each execution
REMEDY = "run that benchmark again"
MAX_FILE_BYTES = 1 << 20

Results = dict[str, dict[str, list[Record]]]  # kind -> "scheme/implementation" -> executions


@dataclass(frozen=True)
class Conditions:
    """What a run's figures depend on. Figures under different conditions never share a table."""

    platform: str
    runner: str
    cycles: str | None  # "modelled", "measured" or None
    clock_hz: int | None
    compiler: str
    flags: str
    commit: str | None
    inputs: str  # "default", "random" or "sha256:<digest of the file>"
    rules: int | None = RULES  # the simulator's revision; None unless cycles are modelled
    clock: str = "benchmark"  # or "fast"
    keccak: str = OWN_KECCAK  # or "sha256:<digest of the sources>"

    @classmethod
    def of(cls, config: build.Config, runner: Runner, inputs: str) -> "Conditions":
        settings = build.settings(config)
        return cls(
            platform=config.platform,
            runner=runner.name,
            cycles=runner.cycles,
            clock_hz=clock_hz(config.platform, config.clock),
            compiler=settings["compiler"],
            flags=settings["flags"],
            commit=origin.commit(),
            inputs=inputs,
            rules=RULES if runner.cycles == "modelled" else None,
            clock=config.clock,
            keccak=config.keccak.digest if config.keccak else OWN_KECCAK,
        )

    @classmethod
    def from_json(cls, path: Path, description: Any) -> "Conditions":
        """From the object that `as_json` gave, as read from `path`."""
        version = description.get("format") if isinstance(description, dict) else None
        if type(version) is not int or version < 1:
            raise HarnessError(f"{path} is damaged: it states no format")
        if version > FORMAT_VERSION:
            raise HarnessError(
                f"{path} has format {version}, and this version reads up to {FORMAT_VERSION};"
                " upgrade dilithium-lowmem"
            )
        if version == 1:
            description = description | _implied_by_format_1(description.get("cycles"))
        types = get_type_hints(cls)
        for field, expected in types.items():
            if field not in description or not isinstance(description[field], expected):
                raise HarnessError(f"{path} is damaged: '{field}' is missing or of the wrong type")
        return cls(**{field: description[field] for field in types})

    def as_json(self) -> dict[str, Any]:
        caveat = {"caveat": self.caveat} if self.caveat else {}
        return {"format": FORMAT_VERSION, **asdict(self), **caveat}

    @property
    def core(self) -> str:
        return core_of(self.platform)

    @property
    def timing(self) -> Timing:
        """Measured cycles stand beside the peers' under today's rules."""
        return Timing(chip_rules(self.platform), self.clock, self.rules or RULES)

    @property
    def workspace_bytes(self) -> int | None:
        """That of --workspace. It is a compiler flag, so each size is its own configuration."""
        return workspace.size_in(self.flags)

    @property
    def caveat(self) -> str | None:
        return model_caveat(self.platform) if self.cycles == "modelled" else None

    @property
    def name(self) -> str:
        """What users call this configuration. Equal conditions have the same name anywhere."""
        # What format 1 implied is left out, so that its configurations keep their names.
        stated = dict(asdict(self).items() - _implied_by_format_1(self.cycles).items())
        digest = hashlib.sha256(json.dumps(stated, sort_keys=True).encode()).hexdigest()
        fast = "-fast" if self.clock == "fast" else ""
        size = f"-ws{self.workspace_bytes}B" if self.workspace_bytes else ""
        return f"{self.platform}-{self.runner}{fast}{size}-{digest[:8]}"


def _implied_by_format_1(cycles: object) -> dict[str, Any]:
    rules = 1 if cycles == "modelled" else None
    return {"rules": rules, "clock": "benchmark", "keccak": OWN_KECCAK}


@dataclass(frozen=True)
class Figures:
    """What comparisons use. Triples hold key generation, signing and verification."""

    cycles: Sequence[int] | None = None  # means
    stack: Sequence[int] | None = None
    code: int | None = None


class Store:
    """Saves the results of one run. Nothing is written before the first of them."""

    def __init__(self, directory: Path, conditions: Conditions) -> None:
        self._directory = directory
        self._conditions = conditions
        self._stamp: str | None = None
        self._counts: dict[str, int] = {}

    def save(self, kind: str, name: str, records: Sequence[Record]) -> None:
        # Execution 0 comes last: readers skip a set that lacks it, as an interrupted one does.
        for index, record in reversed(list(enumerate(records))):
            suffix = f"_{index}" if kind in REPEATED else ""
            self._write(Path(kind, "crypto_sign", name), suffix, parse.record_text(record))
        # pqm4's files do not say how many of them there are, so a lost one would go unnoticed.
        self._counts[f"{kind}/crypto_sign/{name}"] = len(records)
        counts = self._directory / "runs" / f"{self._stamp}.counts"
        files.write(counts, json.dumps(self._counts, indent=1).encode() + b"\n")

    def save_supplement(self, name: str, supplement: Supplement) -> None:
        text = json.dumps(supplement.as_json(), indent=1) + "\n"
        self._write(Path("supplements", name), ".json", text)

    def _write(self, folder: Path, suffix: str, text: str) -> None:
        """A whole file or none, named after this run."""
        self._stamp = self._stamp or self._describe_run()
        directory = self._directory / folder
        directory.mkdir(parents=True, exist_ok=True)
        # pqm4's converter parses every file in a result directory, so drafts stay out of it.
        draft = self._directory / "runs" / f"{self._stamp}.draft"
        files.write(draft, text.encode())
        draft.replace(directory / f"{self._stamp}{suffix}")

    def _describe_run(self) -> str:
        """Claims the first free second from now, in UTC so that later runs sort later."""
        runs = self._directory / "runs"
        runs.mkdir(parents=True, exist_ok=True)
        description = json.dumps(self._conditions.as_json(), indent=1) + "\n"
        time = datetime.now(timezone.utc)
        while True:
            stamp = f"{time:%Y%m%d%H%M%S}"
            try:
                files.write(runs / f"{stamp}.json", description.encode(), replace=False)
                return stamp
            except FileExistsError:
                time += timedelta(seconds=1)


def configurations(directory: Path) -> dict[Conditions, list[str]]:
    """The runs of each configuration. Both come oldest first, so the latest is last."""
    found: dict[Conditions, list[str]] = {}
    faults = []
    for path in sorted(directory.glob("runs/[0-9]*.json")):
        try:
            conditions = _conditions(path)
            found[conditions] = [*found.pop(conditions, []), path.stem]
        except HarnessError as error:
            faults.append(str(error))
    if faults and not found:
        raise HarnessError("\n".join(faults))
    for fault in faults:
        _warn(fault)
    if not found:
        raise HarnessError(f"{directory} holds no results; run a benchmark first")
    return found


def latest(directory: Path, name: str = "") -> tuple[Conditions, list[str]]:
    """The latest configuration whose name contains `name`, and its runs."""
    known = configurations(directory)
    matching = [each for each in known if name.lower() in each.name.lower()]
    if not matching:
        names = ", ".join(each.name for each in reversed(known))
        raise HarnessError(f"{directory} has no configuration '{name}'; choose from: {names}")
    return matching[-1], known[matching[-1]]


def load_runs(directory: Path, runs: Sequence[str]) -> Results:
    """Each implementation's newest results among these runs. Runs are never mixed in a figure.

    A result that is cut short or lost is named on standard error, and left out.
    """
    results: Results = {kind: {} for kind in parse.LABELS}
    for folder, counts in sorted(_finished_saves(directory, runs).items()):
        kind, _, name = folder.split("/", 2)
        if counts and kind in results:
            run = max(counts)
            with _skipping_if_damaged():
                paths = (_file(directory, folder, run, index) for index in range(counts[run]))
                results[kind][name] = [_execution(kind, path) for path in paths]
    return results


def _finished_saves(directory: Path, runs: Sequence[str]) -> dict[str, dict[str, int]]:
    """By folder, and then by run: how many executions there should be."""
    stored: dict[str, dict[str, int]] = {}
    for path in directory.glob("*/crypto_sign/*/*/*"):
        match = re.fullmatch(r"(\d+)(?:_(\d+))?", path.name)
        if match and match[1] in runs:
            counts = stored.setdefault(path.parent.relative_to(directory).as_posix(), {})
            counts[match[1]] = max(counts.get(match[1], 0), int(match[2] or 0) + 1)
    # An interrupted save has no execution 0 and is not counted, so an earlier run then stands.
    finished = {
        folder: {run: n for run, n in counts.items() if _file(directory, folder, run, 0).exists()}
        for folder, counts in stored.items()
    }
    for run in runs:
        with _skipping_if_damaged():
            for folder, count in _counts(directory / "runs" / f"{run}.counts").items():
                finished.setdefault(folder, {})[run] = count
    return finished


def load_supplements(directory: Path, runs: Sequence[str]) -> dict[str, Supplement]:
    """The newest of each among these runs."""
    paths = sorted(directory.glob("supplements/*/*.json"))
    supplements = {}
    for name, path in {path.parent.name: path for path in paths if path.stem in runs}.items():
        with _skipping_if_damaged(), _reading(path, REMEDY):
            supplements[name] = Supplement.from_json(path, files.parse_json(_contents(path)))
    return supplements


def _file(directory: Path, folder: str, run: str, index: int) -> Path:
    return directory / folder / (f"{run}_{index}" if folder.startswith(REPEATED) else run)


def _execution(kind: str, path: Path) -> Record:
    with _reading(path, REMEDY):
        text = _contents(path).decode(errors="replace")
        record = parse.record(kind, text)
        if text[-1].isdigit():  # We end every line, so this number may have lost digits.
            raise ValueError("it ends within a number")
        return record


def _counts(path: Path) -> dict[str, int]:
    """Runs of format 1 have none."""
    if not path.exists():
        return {}
    with _reading(path, "delete it, and that run still opens"):
        counts = files.parse_json(_contents(path))
        if not isinstance(counts, dict) or not all(
            re.fullmatch(r"\w+/crypto_sign(/\w[^/]*){2}", folder) and type(n) is int and n > 0
            for folder, n in counts.items()
        ):
            raise ValueError("it does not list results")
        return counts


def _conditions(path: Path) -> Conditions:
    with _reading(path, "delete it to drop that run"):
        return Conditions.from_json(path, files.parse_json(_contents(path)))


def _contents(path: Path) -> bytes:
    return files.read_bounded(path, MAX_FILE_BYTES, "a stored result")


@contextmanager
def _reading(path: Path, remedy: str) -> Iterator[None]:
    try:
        yield
    except FileNotFoundError:
        raise HarnessError(f"{path} is missing; {remedy}") from None
    except (ValueError, TranscriptError, OSError) as error:
        raise HarnessError(f"{path} is damaged: {error}; {remedy}") from None


@contextmanager
def _skipping_if_damaged() -> Iterator[None]:
    """One file that cannot be read must not keep the others from opening."""
    try:
        yield
    except HarnessError as error:
        _warn(str(error))


def _warn(text: str) -> None:
    print(f"warning: {text}", file=sys.stderr)
