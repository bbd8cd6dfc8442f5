"""Writes the library as one .c, one .h and one .S, with its licence. It needs no PyPI package."""

import argparse
import re
from pathlib import Path

from dilithium_lowmem.base.checkout import describe
from dilithium_lowmem.base.errors import HarnessError
from dilithium_lowmem.base.files import write as write_whole
from dilithium_lowmem.export.flatten import INCLUDE

ROOT = Path(__file__).resolve().parent.parent
LIBRARY = ROOT / "common/dilithium"
HEADER = LIBRARY / "include/dilithium.h"
INCLUDE_PATH = ROOT / "common/keccak"
KEPT = frozenset({"hal.h"})  # only the benchmarks' PROFILE_HASHING reaches it

CONDITIONAL = re.compile(r"[ \t]*#[ \t]*(if|el|endif)")
GUARD = re.compile(r"\s*(?:/\*(?:(?!\*/).)*\*/\s*)*#ifndef (\w+)\n#define \1\n", re.DOTALL)


def amalgamate(path: Path, present: set[Path] | None = None) -> str:
    """The file, with the text of each of our files in place of its #include.

    `present` has the guarded files that the preprocessor is sure to have read by now, which are
    left out. One that was written inside an #if is sure only until that branch ends.
    """
    text = path.read_text(encoding="utf-8")
    scopes = [set() if present is None else present]
    guarded = _is_guarded(text)
    if guarded:
        scopes[0].add(path)
    lines = []
    for line in text.splitlines():
        if directive := CONDITIONAL.match(line):
            if directive[1] != "if":
                scopes.pop()
            if directive[1] != "endif":
                is_guard = guarded and len(scopes) == 1
                scopes.append(scopes[-1] if is_guard else set(scopes[-1]))
        elif (include := INCLUDE.match(line)) and include[2] not in KEPT:
            included = _find(include[2], path)
            if included in scopes[-1]:
                continue
            if included == HEADER:
                line = f'#include "{HEADER.name}"'
            else:
                line = f"\n/* ==== {included.parent.name}/{included.name} ==== */\n"
                line += amalgamate(included, scopes[-1])
        lines.append(line)
    return re.sub(r"\n{3,}", "\n\n", "\n".join(lines) + "\n")


def _is_guarded(text: str) -> bool:
    """Whether all of the text lies in one #ifndef X, #define X."""
    if not GUARD.match(text):
        return False
    lines, depth = text.rstrip().splitlines(), 0
    for number, line in enumerate(lines, 1):
        if directive := CONDITIONAL.match(line):
            if depth == 1 and directive[1] != "if":
                return number == len(lines)
            depth += {"if": 1, "el": 0, "endif": -1}[directive[1]]
    return False


def _find(name: str, includer: Path) -> Path:
    for directory in (includer.parent, INCLUDE_PATH):
        if (directory / name).is_file():
            return (directory / name).resolve()
    raise HarnessError(f"{includer} includes {name}, which is not part of the library")


def write(directory: Path) -> None:
    banner = (
        f"/* dilithium-lowmem, commit {describe(ROOT) or 'unknown'}. Written by `make dist`.\n"
        " * SPDX-License-Identifier: Apache-2.0 */\n\n"
    )
    sources = (HEADER, LIBRARY / "dilithium.c", LIBRARY / "dilithium_asm.S")
    files = {source.name: banner + amalgamate(source) for source in sources}
    files["LICENSE"] = (ROOT / "LICENSE").read_text(encoding="utf-8")
    directory.mkdir(parents=True, exist_ok=True)
    for name, text in files.items():
        write_whole(directory / name, text.encode())
    print(f"{directory}: {', '.join(files)}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("directory", type=Path)
    try:
        write(parser.parse_args().directory)
    except (HarnessError, OSError) as error:
        parser.exit(1, f"error: {error}\n")
