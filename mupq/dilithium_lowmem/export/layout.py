"""What the export holds: pqm4's directories, in which equal files are links to one copy."""

import posixpath
from collections.abc import Collection
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from ..base.paths import SOURCE_ROOT
from ..firmware.platforms import DEFAULT_PLATFORM, PLATFORMS
from ..firmware.toolchain import call, cross_tool
from .flatten import COMPILED, SPDX, flatten, past_forwarding, read_by
from .tree import KECCAK_PATH, Entry, Link, is_our_keccak

COMMON = SOURCE_ROOT / "common"
SCHEMES = ("ml-dsa-44", "ml-dsa-65", "ml-dsa-87")

# pqm4's name -> its place there, and the directory under our crypto_sign/. Links lead to the first
# copy of a file, and mupq comes first because it is a repository that must stand alone.
VARIANTS = {
    "lowmem": ("mupq/crypto_sign", "{}-lowmem/opt"),
    "m4flowmem": ("crypto_sign", "{}-lowmem/asm"),
    "m4ftiny": ("crypto_sign", "{}-lowmem/tiny"),
    "m4fspeed": ("crypto_sign", "m4-asm-ntt/{}"),
}
KECCAK = "keccak"
PARTS = (*VARIANTS, KECCAK)

# The builds whose files a directory holds. For the portable one, the preprocessor also plays a
# RISC-V core and a host.
_M4 = (*PLATFORMS[DEFAULT_PLATFORM].arch_flags, "-DMUPQ", "-DPQM4")
_IN_PQM4 = ((*_M4, "-O3"), (*_M4, "-Os", "-DPROFILE_HASHING"))
_NO_ARM = ("-marm", "-U__arm__", "-U__ARM_ARCH", "-O2")
_ELSEWHERE = (
    *((f"-mcpu=cortex-{core}", "-mthumb", "-O2") for core in ("m3", "m0")),
    (*_NO_ARM, "-D__riscv", "-D__riscv_xlen=32"),
    (*_NO_ARM, "-D__x86_64__", "-D__linux__"),
)

# The macros that sign.c gains, with their reasons.
_README = f"""\
<!-- {SPDX} -->
# {{variant}}

ML-DSA (FIPS 204) from dilithium-lowmem, under the Apache License 2.0.

`api.h` chooses the parameter set, and `sign.c` the memory setting. `sign.c` includes the library,
which is one translation unit of static functions. Each of its files has its folder in its name:
what a comment calls `FOLDER/NAME.h` is `dilithium_FOLDER_NAME.h`.

A file that another level or variant has too is a link to it.
"""

_KECCAK_HEAD = f"""\
/* {SPDX} */
/* Keccak-f[1600] from dilithium-lowmem, in place of pqm4's. */
"""


@dataclass(frozen=True)
class Directory:
    scheme: str
    variant: str

    @property
    def path(self) -> str:
        return f"{VARIANTS[self.variant][0]}/{self.scheme}/{self.variant}"


DIRECTORIES = tuple(Directory(scheme, variant) for variant in VARIANTS for scheme in SCHEMES)


def parts_in(root: Path, written: Collection[str]) -> set[str]:
    """The parts of which an earlier export wrote these paths, unless the user has removed them."""
    found = {
        each.variant
        for each in DIRECTORIES
        if f"{each.path}/api.h" in written and (root / each.path).is_dir()
    }
    return found | {KECCAK} if is_our_keccak(root) else found


def entries(parts: Collection[str] = tuple(VARIANTS)) -> dict[str, Entry]:
    """Everything to write, by its path below the destination."""
    result: dict[str, Entry] = {}
    first: dict[tuple[str, str], str] = {}  # by name and text, where the one copy is
    for directory in (each for each in DIRECTORIES if each.variant in parts):
        for name, text in _files(directory).items():
            path = f"{directory.path}/{name}"
            copy = first.setdefault((name, text), path)
            link = Link(posixpath.relpath(copy, directory.path))
            result[path] = text.encode() if copy == path else link
    return result | _keccak() if KECCAK in parts else result


@cache
def _files(directory: Directory) -> dict[str, str]:
    source = SOURCE_ROOT / "crypto_sign" / VARIANTS[directory.variant][1].format(directory.scheme)
    compiled = [path for path in sorted(source.iterdir()) if path.suffix in COMPILED]
    builds = _IN_PQM4 if directory.variant.startswith("m4f") else _IN_PQM4 + _ELSEWHERE
    needed = read_by(compiled, builds)
    roots = {"api.h": source / "api.h"} | {path.name: past_forwarding(path) for path in compiled}
    files = flatten(roots, COMMON, needed)
    return files | {
        "LICENSE": (SOURCE_ROOT / "LICENSE").read_text(encoding="utf-8"),
        "README.md": _README.format(variant=directory.variant),
    }


def _keccak() -> dict[str, Entry]:
    """pqm4's make files name its one source, so that source includes ours."""
    preprocess = cross_tool("gcc"), *_M4, "-E", "-P"
    sources = sorted(COMMON.glob("keccak/*.S"))
    sources = [each for each in sources if "KeccakF1600_" in call([*preprocess, each])]
    roots = {f"keccak_{source.name}.inc": source for source in sources}
    files = flatten(roots, COMMON, read_by(sources, _IN_PQM4))
    folder, name = posixpath.split(KECCAK_PATH)
    files[name] = _KECCAK_HEAD + "".join(f'#include "{root}"\n' for root in roots)
    return {f"{folder}/{name}": text.encode() for name, text in files.items()}
