"""Writes files into someone else's tree, and touches only what an earlier export left as it was."""

import hashlib
import json
import os
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from ..base import files
from ..base.errors import HarnessError

MANIFEST = ".dilithium-lowmem-export.json"
FORMAT_VERSION = 1
CONFLICTS_SHOWN = 10
MAX_MANIFEST_BYTES = 4 << 20

# The one file of pqm4's that an export may replace, and where pqm4's is kept then.
KECCAK_PATH = "common/keccakf1600.S"
THEIR_KECCAK = f"{KECCAK_PATH}.orig"

_EXPORTED_PATH = re.compile(r"(mupq/)?crypto_sign(/\w[\w.-]*){3}|common/keccak[\w.]*")


@dataclass(frozen=True)
class Link:
    target: str


Entry = bytes | Link


@dataclass(frozen=True)
class Changes:
    written: int
    removed: int


def is_our_keccak(root: Path) -> bool:
    path = root / KECCAK_PATH
    return path.is_file() and b"from dilithium-lowmem" in path.read_bytes()


def install(root: Path, entries: Mapping[str, Entry], commit: str | None) -> Changes:
    """Brings `root` up to date, or refuses before it has changed anything."""
    earlier = recorded(root)
    wanted = {path: _fingerprint(entry) for path, entry in entries.items()}
    found = {path: _found(root / path) for path in sorted(earlier | wanted)}
    theirs = root / KECCAK_PATH
    has_theirs = theirs.is_file() and not is_our_keccak(root)
    if has_theirs:
        found[KECCAK_PATH] = None  # It is no conflict, and never stale.
    conflicts = list(dict.fromkeys(_conflicts(root, earlier, wanted, found)))
    keeps_theirs = has_theirs and KECCAK_PATH in wanted
    if keeps_theirs and _found(root / THEIR_KECCAK) not in (None, _found(theirs)):
        conflicts.append(f"{THEIR_KECCAK} is in the way of {KECCAK_PATH}")
    _refuse(root, conflicts)
    if keeps_theirs:
        _write(root, THEIR_KECCAK, theirs.read_bytes())

    # A file that already has its new content is no conflict, so an interrupted export can resume.
    written = [path for path in wanted if found[path] != wanted[path]]
    for path in written:
        _write(root, path, entries[path])
    stale = [path for path in earlier if path not in wanted and found[path]]
    for path in stale:
        (root / path).unlink()
        with suppress(OSError):  # not empty
            (root / path).parent.rmdir()
    manifest = {"format": FORMAT_VERSION, "commit": commit, "files": wanted}
    _write(root, MANIFEST, json.dumps(manifest, indent=1, sort_keys=True).encode() + b"\n")
    return Changes(len(written), len(stale))


def _conflicts(
    root: Path, earlier: dict[str, str], wanted: dict[str, str], found: dict[str, str | None]
) -> Iterator[str]:
    for path, state in found.items():
        if state not in (None, earlier.get(path), wanted.get(path)):
            yield f"{path} {'was edited' if path in earlier else 'was not written by the export'}"
    # pqm4 compiles all that an implementation's directory holds, but not all of common/.
    may_hold_more = {Path(path).parent for path in (*earlier, KECCAK_PATH)}
    for directory in sorted({Path(path).parent for path in (*earlier, *wanted)}):
        for parent in (directory, *directory.parents):
            if os.path.lexists(root / parent) and not (root / parent).is_dir():
                yield f"{root / parent} is not a directory"
        for parent in (directory, directory.parent):  # links between levels would miss
            if (root / parent).is_symlink():
                yield f"{parent} is a symbolic link"
        if directory not in may_hold_more and (root / directory).is_dir():
            for other in sorted((root / directory).iterdir()):
                if f"{directory}/{other.name}" not in wanted:
                    yield f"{directory}/{other.name} was not written by the export"


def _refuse(root: Path, conflicts: list[str]) -> None:
    if not conflicts:
        return
    lines = conflicts[:CONFLICTS_SHOWN]
    if len(conflicts) > CONFLICTS_SHOWN:
        lines.append(f"and {len(conflicts) - CONFLICTS_SHOWN} more")
    heading = f"nothing was written to {root}; move these away, or choose another directory:"
    raise HarnessError("\n  ".join([heading, *lines]))


def _fingerprint(entry: Entry) -> str:
    if isinstance(entry, Link):
        return f"link:{entry.target}"
    return f"sha256:{hashlib.sha256(entry).hexdigest()}"


def _found(path: Path) -> str | None:
    if path.is_symlink():
        return _fingerprint(Link(str(path.readlink())))
    if path.is_file():
        return _fingerprint(path.read_bytes())
    return "something else" if path.exists() else None


def _write(root: Path, path: str, entry: Entry) -> None:
    """Renames into place: a file is never half written, nor written through an old link."""
    (root / path).parent.mkdir(parents=True, exist_ok=True)
    draft = root / f"{MANIFEST}.{os.getpid()}"
    try:
        if isinstance(entry, Link):
            draft.symlink_to(entry.target)
        else:
            draft.write_bytes(entry)
        draft.replace(root / path)
    finally:
        draft.unlink(missing_ok=True)


def recorded(root: Path) -> dict[str, str]:
    """What earlier exports have written there: a fingerprint for each path."""
    path = root / MANIFEST
    if not os.path.lexists(path):
        return {}
    try:
        manifest = files.parse_json(files.read_bounded(path, MAX_MANIFEST_BYTES, "that record"))
        if manifest["format"] != FORMAT_VERSION:
            raise HarnessError(f"{path} has format {manifest['format']}, which is unknown here")
        written: dict[str, str] = dict(manifest["files"])
        if not all(map(_EXPORTED_PATH.fullmatch, written)):
            raise ValueError("it names a file outside the implementations")
    except (ValueError, KeyError, TypeError) as error:
        remedy = "delete it and the exported directories, then export again"
        raise HarnessError(f"{path} is damaged ({error}); {remedy}") from None
    return written
