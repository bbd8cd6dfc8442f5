"""Writes the library as one .c, one .h and one .S, with its licence. It needs no PyPI package."""

import argparse
import re
from pathlib import Path

from dilithium_lowmem.base.checkout import describe
from dilithium_lowmem.base.errors import HarnessError
from dilithium_lowmem.base.files import write as write_whole
from dilithium_lowmem.export.join import join

ROOT = Path(__file__).resolve().parent.parent
LIBRARY = ROOT / "common/dilithium"
HEADER = LIBRARY / "include/dilithium.h"
INCLUDE_PATH = ROOT / "common/keccak"
KEPT = frozenset({"hal.h"})  # only the benchmarks' PROFILE_HASHING reaches it


def amalgamate(path: Path) -> str:
    """The file, with the text of each of our files in place of its #include."""
    return join(path, _replace)


def _replace(includer: Path, include: re.Match[str]) -> Path | str:
    if include[2] in KEPT:
        return include[0]
    included = _find(include[2], includer)
    return f'#include "{HEADER.name}"' if included == HEADER else included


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
