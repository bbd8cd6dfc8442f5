"""What the export holds: pqm4's directories, with links between the levels."""

import re
from dataclasses import dataclass

from ..base.paths import SOURCE_ROOT
from .flatten import flatten
from .tree import Entry, Link

SCHEMES = ("ml-dsa-44", "ml-dsa-65", "ml-dsa-87")

# pqm4's name -> its place there, and the directory under our crypto_sign/.
VARIANTS = {
    "m4flowmem": ("crypto_sign", "{}-lowmem/asm"),
    "m4ftiny": ("crypto_sign", "{}-lowmem/tiny"),
    "m4fspeed": ("crypto_sign", "m4-asm-ntt/{}"),
    "lowmem": ("mupq/crypto_sign", "{}-lowmem/opt"),
}

# What no build in pqm4 compiles, and what else a directory with the Cortex-M4's assembly does not.
_NEVER_COMPILED = ("products/kronecker.h", "products/small_ntt.h", "xof/shake_engine.h")
_OTHER_CORES = ("armv6m/*", "armv7m/*", "host/*", "riscv/*", "math/multiply_narrow.h")

# These stay files: the interfaces, the library behind them, and what several of those include.
_APART = (
    *("pqm4/api.h", "pqm4/scheme.h", "include/dilithium.h", "api/api.h"),
    *("backend/backend.h", "base/compiler.h", "base/symbols.h"),
)

# The depth of the wipe in an export that GCC builds for the Cortex-M4, from its one home.
_DEPTHS = (SOURCE_ROOT / "common/dilithium/backend/stack_depth.h").read_text(encoding="utf-8")
STACK_WIPE_BYTES = int(re.findall(r"(\d+) /\* The export,", _DEPTHS)[0])

_WIPE_SETTING = """\
/* Here the deepest chain of frames ends in pqm4's Keccak. See backend/stack_depth.h. */
#define STACK_OF_EXPORT
#define ONLY_THE_SPARSE_PRODUCT

"""

_README = """\
# {variant}

ML-DSA (FIPS 204) from dilithium-lowmem, under the Apache License 2.0.

| File | Holds |
|---|---|
| `api.h`, `sign.c` | The choice of the parameter set, and of the memory setting |
| `dilithium_pqm4_*.h` | pqm4's functions, which call those of `dilithium_include_dilithium.h` |
| `dilithium_api_api.h` | The library, as static functions, from the arithmetic upwards |
| The others | What depends on the core and the compiler |

In dilithium-lowmem these are many small files under `common/dilithium/`, and `docs/` is there too.
Comments use those files' names. Search for `==== mldsa/sign.h` to find where that one begins.
"""


@dataclass(frozen=True)
class Directory:
    scheme: str
    variant: str

    @property
    def path(self) -> str:
        return f"{VARIANTS[self.variant][0]}/{self.scheme}/{self.variant}"


DIRECTORIES = tuple(Directory(scheme, variant) for variant in VARIANTS for scheme in SCHEMES)


def entries() -> dict[str, Entry]:
    """Everything to write, by its path below the destination.

    Links stay within a variant, so that any variant can be taken without the others.
    """
    result: dict[str, Entry] = {}
    for directory in DIRECTORIES:
        first = Directory(SCHEMES[0], directory.variant)
        for name, text in _files(directory).items():
            entry: Entry = text.encode()
            if result.get(f"{first.path}/{name}") == entry:
                entry = Link(f"../../{first.scheme}/{first.variant}/{name}")
            result[f"{directory.path}/{name}"] = entry
    return result


def _files(directory: Directory) -> dict[str, str]:
    source = SOURCE_ROOT / "crypto_sign" / VARIANTS[directory.variant][1].format(directory.scheme)
    cores = _OTHER_CORES if directory.variant.startswith("m4f") else ("arm/aes.h",)
    files = flatten(source, SOURCE_ROOT / "common", (*_NEVER_COMPILED, *cores), _APART)
    head, include, rest = files["sign.c"].partition("#include")
    return files | {
        "sign.c": f"{head}\n{_WIPE_SETTING}{include}{rest}",
        "LICENSE": (SOURCE_ROOT / "LICENSE").read_text(encoding="utf-8"),
        "README.md": _README.format(variant=directory.variant),
    }
