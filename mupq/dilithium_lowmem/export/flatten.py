"""Gathers an implementation and all that it includes into one directory's worth of files."""

import re
from collections.abc import Collection
from pathlib import Path

from ..base.errors import HarnessError

COMPILED = (".c", ".s", ".S")  # pqm4 compiles every such file of a directory
PQM4_HEADERS = frozenset({"fips202.h", "keccakf1600.h", "randombytes.h", "hal.h"})

INCLUDE = re.compile(r'^([ \t]*#[ \t]*include[ \t]*)"([^"]+)"', re.MULTILINE)


def flatten(directory: Path, common: Path, left_out: Collection[str] = ()) -> dict[str, str]:
    """The text of each file by its flat name.

    Every #include is followed, whatever its #if, unless the file matches a pattern in `left_out`.
    That line becomes an #error, so a build that does need the file is told why it is missing.
    """
    directory, common = directory.resolve(), common.resolve()
    files: dict[str, str] = {}
    owners: dict[str, Path] = {}  # by lower-case name: some file systems ignore case

    def add(name: str, path: Path) -> str:
        if name.lower() not in owners:
            owners[name.lower()] = path
            text = path.read_text(encoding="utf-8")
            files[name] = INCLUDE.sub(lambda line: rewrite(path, line), text)
        elif owners[name.lower()] != path:
            raise HarnessError(f"{owners[name.lower()]} and {path} would both become {name}")
        return name

    def rewrite(includer: Path, line: re.Match[str]) -> str:
        if any((includer.parent / line[2]).resolve().match(pattern) for pattern in left_out):
            return f'#error "this build needs {line[2]}, which only dilithium-lowmem itself has"'
        return f'{line[1]}"{follow(includer, line[2])}"'

    def follow(includer: Path, included: str) -> str:
        path = (includer.parent / included).resolve()
        if not path.is_file() and included in PQM4_HEADERS:
            return included
        if not path.is_file() or not (path.parent == directory or path.is_relative_to(common)):
            raise HarnessError(f"{includer} includes {included}, which pqm4 would not have")
        return add(_flat_name(path, directory if path.parent == directory else common), path)

    add("api.h", directory / "api.h")
    for source in sorted(directory.iterdir()):
        if source.suffix in COMPILED:
            add(source.name, _past_forwarding(source))
    return files


def _flat_name(path: Path, root: Path) -> str:
    """dilithium/math/field.h becomes dilithium_math_field.h.

    pqm4 puts the directory on the include path of everything in an image. The prefix keeps our
    headers from hiding its own or the C library's.
    """
    name = "_".join(path.relative_to(root).parts)
    return f"{name}.inc" if path.suffix in COMPILED else name


def _past_forwarding(source: Path) -> Path:
    """The file that a source stands for, if it is nothing but an #include."""
    line = INCLUDE.fullmatch(source.read_text(encoding="utf-8").strip())
    return (source.parent / line[2]).resolve() if line else source
