"""Gathers an implementation and all that it includes into one directory's worth of files."""

import re
from collections.abc import Collection
from pathlib import Path

from ..base.errors import HarnessError
from .join import INCLUDE, join

COMPILED = (".c", ".s", ".S")  # pqm4 compiles every such file of a directory
PQM4_HEADERS = frozenset({"fips202.h", "keccakf1600.h", "randombytes.h", "hal.h"})


def flatten(
    directory: Path, common: Path, left_out: Collection[str] = (), apart: Collection[str] = ("*",)
) -> dict[str, str]:
    """The text of each file by its flat name.

    Every #include is followed, whatever its #if, unless the file matches a pattern in `left_out`.
    That line becomes an #error, so a build that does need the file is told why it is missing.
    A file of `common` that matches no pattern in `apart` is joined to the file that includes it.
    """
    directory, common = directory.resolve(), common.resolve()
    files: dict[str, str] = {}
    owners: dict[str, Path] = {}  # by lower-case name: some file systems ignore case

    def add(name: str, path: Path) -> str:
        if name.lower() not in owners:
            owners[name.lower()] = path
            files[name] = join(path, replace)
        elif owners[name.lower()] != path:
            raise HarnessError(f"{owners[name.lower()]} and {path} would both become {name}")
        return name

    def replace(includer: Path, line: re.Match[str]) -> Path | str:
        path = (includer.parent / line[2]).resolve()
        if any(map(path.match, left_out)):
            return f'#error "this build needs {line[2]}, which only dilithium-lowmem itself has"'
        if not path.is_file() and line[2] in PQM4_HEADERS:
            return line[0]
        root = directory if path.parent == directory else common
        if not path.is_file() or not path.is_relative_to(root):
            raise HarnessError(f"{includer} includes {line[2]}, which pqm4 would not have")
        if root == common and not any(map(path.match, apart)):
            return path
        return f'{line[1]}"{add(_flat_name(path, root), path)}"'

    add("api.h", directory / "api.h")
    for source in sorted(directory.iterdir()):
        if source.suffix in COMPILED:
            add(source.name, _past_forwarding(source))
    return files


def _flat_name(path: Path, root: Path) -> str:
    """dilithium/base/compiler.h becomes dilithium_base_compiler.h.

    pqm4 puts the directory on the include path of everything in an image. The prefix keeps our
    headers from hiding its own or the C library's.
    """
    name = "_".join(path.relative_to(root).parts)
    return f"{name}.inc" if path.suffix in COMPILED else name


def _past_forwarding(source: Path) -> Path:
    """The file that a source stands for, if it is nothing but an #include."""
    line = INCLUDE.fullmatch(source.read_text(encoding="utf-8").strip())
    return (source.parent / line[2]).resolve() if line else source
