"""Gives sources, and the files that they include, flat names in one directory."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from pathlib import Path

from ..base.errors import HarnessError
from ..firmware.toolchain import call, cross_tool
from .join import INCLUDE

COMPILED = (".c", ".s", ".S")  # pqm4 compiles every such file of a directory
PQM4_HEADERS = frozenset({"fips202.h", "keccakf1600.h", "randombytes.h", "hal.h"})
SPDX = "SPDX-License-Identifier: Apache-2.0"

_PAGE = re.compile(r"\b[\w/-]+\.md\b(#[\w-]+)?")
_FOLDER = re.compile(r"\b(tools|tests|proofs|examples)/(?=\w)")


def read_by(sources: Sequence[Path], builds: Iterable[Sequence[str]]) -> set[Path]:
    """The files that the preprocessor reads in any of these builds. The sources share a folder."""
    directory, names = sources[0].parent, [source.name for source in sources]
    found = set()
    for flags in builds:
        rules = call([cross_tool("gcc"), *flags, "-MM", "-MG", *names], cwd=directory)
        found |= {(directory / word).resolve() for word in rules.split()}
    return {path for path in found if path.is_file()}


def flatten(roots: Mapping[str, Path], common: Path, needed: Collection[Path]) -> dict[str, str]:
    """The text of each file by its flat name, from `roots`, whose names are given.

    An #include of a file that is not `needed` becomes an #error, so that a build which does need
    it is told why it is missing.
    """
    common = common.resolve()
    names = {path.resolve(): name for name, path in roots.items()}
    files: dict[str, str] = {}
    owners: dict[str, Path] = {}  # by lower-case name: some file systems ignore case

    def add(path: Path) -> str:
        name = names.get(path) or _flat_name(path, common)
        if name.lower() not in owners:
            owners[name.lower()] = path
            text = _cite_only_what_is_there(path.read_text(encoding="utf-8"))
            files[name] = f"/* {SPDX} */\n" + INCLUDE.sub(lambda line: rewrite(path, line), text)
        elif owners[name.lower()] != path:
            raise HarnessError(f"{owners[name.lower()]} and {path} would both become {name}")
        return name

    def rewrite(includer: Path, line: re.Match[str]) -> str:
        path = (includer.parent / line[2]).resolve()
        if not path.is_file() and line[2] in PQM4_HEADERS:
            return line[0]
        if not path.is_file() or not (path in names or path.is_relative_to(common)):
            raise HarnessError(f"{includer} includes {line[2]}, which pqm4 would not have")
        if path not in needed:
            missing = path.relative_to(common).as_posix()
            return f'#error "this build needs {missing}, which only dilithium-lowmem itself has"'
        return f'{line[1]}"{add(path)}"'

    for path in names:
        add(path)
    return files


def past_forwarding(source: Path) -> Path:
    """The file that a source stands for, if it is nothing but an #include."""
    line = INCLUDE.fullmatch(source.read_text(encoding="utf-8").strip())
    return (source.parent / line[2]).resolve() if line else source


def _flat_name(path: Path, common: Path) -> str:
    """dilithium/base/compiler.h becomes dilithium_base_compiler.h.

    pqm4 puts the directory on the include path of everything in an image. The prefix keeps our
    headers from hiding its own or the C library's.
    """
    name = "_".join(path.relative_to(common).parts)
    return f"{name}.inc" if path.suffix in COMPILED else name


def _cite_only_what_is_there(text: str) -> str:
    """The manual, the generators and the tests stay behind, so comments say whose they are."""
    return _FOLDER.sub(r"dilithium-lowmem's \g<0>", _PAGE.sub("dilithium-lowmem's manual", text))
