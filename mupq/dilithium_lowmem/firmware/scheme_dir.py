"""Finds out what a directory with pqm4's API holds, and what building it takes."""

import re
import shlex
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from ..base.algorithms import ALGORITHMS, KNOWN
from ..base.errors import BuildError, HarnessError
from ..base.files import read_bounded
from ..base.paths import SOURCE_ROOT
from .platforms import DEFAULT_PLATFORM
from .toolchain import call, cross_tool

REQUIRED = ("crypto_sign_keypair", "crypto_sign", "crypto_sign_open")
DETACHED = ("crypto_sign_signature", "crypto_sign_verify")
OPTIONAL = (*DETACHED, *(f"{name}_ctx" for name in (*REQUIRED[1:], *DETACHED)))
_SIZES = ("CRYPTO_PUBLICKEYBYTES", "CRYPTO_SECRETKEYBYTES", "CRYPTO_BYTES")
_SOURCE_SUFFIXES = (".c", ".s", ".S")
MAX_CONFIG_BYTES = 1 << 20


@dataclass(frozen=True)
class Api:
    """What an api.h offers."""

    namespace: str
    algorithm: str
    has_name: bool  # whether it defines CRYPTO_ALGNAME
    lacks: tuple[str, ...]  # of OPTIONAL

    def program_flags(self) -> list[str]:
        """Fill the gaps, so that every program links. What it lacks returns failure."""
        flags = [f"-D{self.namespace}{function}(...)=(-1)" for function in self.lacks]
        if not self.has_name:
            flags.append(f'-D{self.namespace}CRYPTO_ALGNAME="{self.algorithm}"')
        if self.algorithm not in KNOWN:
            flags.append("-DOTHER_ALGORITHM")  # See inputs.h and timing.h.
        return flags


def plain_name(name: str) -> str:
    """A name that is harmless in a make rule, a path, a table and a spreadsheet."""
    return re.sub(r"[^A-Za-z0-9_.-]+", "-", name).strip("-.")[:60] or "unnamed"


def inspect(directory: Path, cflags: Sequence[str] = ()) -> Api:
    """Raises HarnessError unless the directory is a signature scheme."""
    _check_files(directory)
    header = directory / "api.h"
    flags = [*config_flags(directory, DEFAULT_PLATFORM), *cflags]
    text = _compile(header, [*flags, "-E", "-P", "-dD"], "")
    found = set(re.findall(r"^#define (\w*)CRYPTO_PUBLICKEYBYTES\b", text, re.MULTILINE))
    if len(found) > 1 and "" not in found:
        raise HarnessError(f"{header} has several namespaces, not one: {', '.join(sorted(found))}")
    namespace = min(found, default="")
    words = set(re.findall(r"\w+", text))
    if f"{namespace}CRYPTO_CIPHERTEXTBYTES" in words:
        raise HarnessError(f"{directory} is a key encapsulation scheme; give a signature scheme")
    if missing := [name for name in (*_SIZES, *REQUIRED) if namespace + name not in words]:
        names = ", ".join(namespace + name for name in missing)
        raise HarnessError(f"{header} is not pqm4's signature API: it lacks {names}")

    has_name = f"{namespace}CRYPTO_ALGNAME" in words
    stated = _stated_algorithm(header, flags, namespace) if has_name else None
    algorithm = stated or _algorithm_by_size(header, flags, namespace) or directory.parent.name
    lacks = tuple(name for name in OPTIONAL if namespace + name not in words)
    return Api(namespace, plain_name(algorithm), has_name, lacks)


def config_flags(directory: Path, platform: str) -> list[str]:
    """The CPPFLAGS and CFLAGS that config.mk would give the scheme's images in pqm4."""
    config = directory / "config.mk"
    if not config.exists():
        return []
    # The rules name images after the scheme's place in its own checkout, which it may have left.
    text = read_bounded(config, MAX_CONFIG_BYTES, "a config.mk").decode(errors="replace")
    names = re.findall(r"\belf/([^\s%]+)_%", text)
    own = f"crypto_sign_{directory.parent.name}_{directory.name}"
    name = min(names, key=lambda each: not each.endswith(own), default=plain_name(own))
    makefile = "CPPFLAGS :=\nCFLAGS :=\ninclude config.mk\n"
    makefile += f".PHONY: flags\nflags: elf/{name}_test.elf\n"
    makefile += f"elf/{name}_test.elf:: ; @:$(info flags=$(CPPFLAGS) $(CFLAGS))\n"
    command = ["make", "-r", "-s", "-f", "-", f"PLATFORM={platform}", "flags"]
    try:
        output = call(command, cwd=directory, stdin=makefile)
        flags = shlex.split(output.rpartition("flags=")[2])
    except (BuildError, ValueError) as error:
        raise BuildError(f"cannot read {config}: {error}") from None
    return [_anchored(flag, directory) for flag in flags]


def _anchored(flag: str, directory: Path) -> str:
    """A relative -I starts at the checkout's root, which is somewhere above the directory."""
    if not flag.startswith("-I") or flag == "-I":
        return flag
    candidates = (base / flag[2:] for base in (directory, *directory.parents))
    return next((f"-I{path}" for path in candidates if path.is_dir()), flag)


def _check_files(directory: Path) -> None:
    if not directory.is_dir():
        fault = "is not a directory" if directory.exists() else "does not exist"
        raise HarnessError(f"{directory} {fault}; --scheme-dir takes the directory that has api.h")
    files = sorted(path for path in directory.iterdir() if not path.name.startswith("."))
    for path in files:
        if path.suffix in (*_SOURCE_SUFFIXES, ".h", ".mk") and not path.exists():
            raise HarnessError(
                f"{path} is a link to {path.readlink()}, which does not exist; "
                "use the directory inside its checkout, or copy it with `cp -rL`"
            )
    if not (directory / "api.h").is_file():
        below = sorted(directory.glob("*/api.h")) or sorted(directory.glob("*/*/api.h"))
        hint = f"did you mean {below[0].parent}?" if below else "it is not a pqm4 scheme"
        raise HarnessError(f"{directory} has no api.h; {hint}")
    sources = [path for path in files if path.suffix in _SOURCE_SUFFIXES]
    if not sources:
        raise HarnessError(f"{directory} has no .c, .s or .S file; subdirectories are not built")
    for path in sources:
        if not re.fullmatch(r"[\w.+-]+", path.name):
            raise HarnessError(f"make cannot build {path}; use only letters, digits and _.+- in it")


def _compile(header: Path, flags: Sequence[str], source: str) -> str:
    includes = [f"-I{SOURCE_ROOT / name}" for name in ("common", "common/keccak", "common/hal")]
    command = [cross_tool("gcc"), "-mcpu=cortex-m4", "-mthumb", "-DMUPQ", "-DPQM4", *includes]
    command += [f"-I{header.parent}", *flags, "-w", "-include", str(header)]
    try:
        return call([*command, "-x", "c", "-o", "-", "-"], stdin=source)
    except BuildError as error:
        raise BuildError(f"cannot compile {header}: {error}") from None


def _stated_algorithm(header: Path, flags: Sequence[str], namespace: str) -> str:
    text = _compile(header, [*flags, "-E", "-P"], f"{namespace}CRYPTO_ALGNAME")
    name = "".join(re.findall(r'"([^"]*)"', text.strip().rpartition("\n")[2]))
    spellings = {re.sub(r"[\W_]", "", known).lower(): known for known in KNOWN}
    return spellings.get(re.sub(r"[\W_]", "", name).lower(), name)


def _algorithm_by_size(header: Path, flags: Sequence[str], namespace: str) -> str | None:
    operands = ", ".join(f'"i"({namespace}{name})' for name in _SIZES)
    source = f'void sizes(void) {{ __asm__("@ sizes %c0 %c1 %c2" : : {operands}); }}'
    assembly = _compile(header, [*flags, "-fno-lto", "-S"], source)
    for each in ALGORITHMS.values():
        sizes = f"{each.public_key_bytes} {each.secret_key_bytes} {each.signature_bytes}"
        if f"@ sizes {sizes}\n" in assembly:
            return each.name
    return None


def what_is_missing(diagnostics: str) -> str | None:
    """Names the headers and functions for want of which a scheme did not build."""
    headers = re.findall(r"fatal error: (\S+): No such file", diagnostics)
    functions = re.findall(r"undefined reference to [`']([^']+)'", diagnostics)
    if not headers and not functions:
        return None
    if "_sbrk" in functions:  # The linker names the system calls, not what the scheme called.
        return "it needs the C library's heap or files (malloc, printf), which the firmware lacks"
    return (
        f"it needs {', '.join(dict.fromkeys(headers + functions))}, which this project does not"
        " have. It supplies fips202.h, keccakf1600.h, randombytes.h and compat.h; put anything"
        " else, such as SHA-2 or AES, into the scheme's directory"
    )
