"""Turns an implementation into firmware, through the project's make rules.

Each configuration has a directory of its own, in which make runs. Sources are reached through
symbolic links in it, so make never sees a path with a space. Threads and processes may build at
the same time.
"""

import fcntl
import hashlib
import re
import shlex
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from ..base import files
from ..base.errors import BuildError, HarnessError
from ..base.paths import BUILD_DIR, SOURCE_ROOT
from .platforms import DEFAULT_PLATFORM
from .scheme_dir import config_flags, what_is_missing
from .seal import digest_of, sealed
from .select import Implementation
from .toolchain import call, cross_tool

OPTIMISATIONS = ("speed", "size", "debug")
CLOCKS = ("benchmark", "fast")
# What all implementations share, as glob patterns.
SHARED_PARTS = ("obj/hal/*", "obj/symcrypto*/*", "obj/libsymcrypto*.a", "obj/ds2/**/*")


@dataclass(frozen=True)
class Keccak:
    """A directory with pqm4's Keccak functions, to take the place of common/keccak on the board."""

    directory: Path
    digest: str  # of its sources, which names this Keccak in results

    @classmethod
    def at(cls, directory: Path) -> "Keccak":
        if not directory.is_dir():
            raise HarnessError(f"--keccak-dir {directory} is not a directory")
        if not any(directory.glob("keccakf1600*.[Ssc]")):
            raise HarnessError(
                f"--keccak-dir {directory} has no keccakf1600.S, keccakf1600.s or keccakf1600.c;"
                " in a pqm4 checkout, give its common/"
            )
        suffixes = ".c", ".h", ".S", ".s", ".i", ".inc"
        sources = (x for x in sorted(directory.iterdir()) if x.suffix in suffixes and x.is_file())
        return cls(directory.resolve(), f"sha256:{digest_of(sources)}")


@dataclass(frozen=True)
class Config:
    """Everything that decides how an implementation is compiled."""

    platform: str = DEFAULT_PLATFORM
    opt: str = "speed"
    lto: bool = False
    cflags: tuple[str, ...] = ()
    build_dir: Path = BUILD_DIR
    keccak: Keccak | None = None
    clock: str = "benchmark"  # at which cycles are counted
    semihosting: bool = False  # The image talks through a debugger, and not its UART.
    kernels_tree: Path | None = None  # another commit's tree, which has a kernels.c of its own

    @property
    def directory(self) -> Path:
        settings = self.cflags, self.keccak, self.clock, self.semihosting, self.kernels_tree
        digest = _digest(repr((SOURCE_ROOT, *settings)))
        name = f"{self.platform}-{self.opt}{'-lto' if self.lto else ''}-{digest}"
        return self.build_dir.resolve() / name


def build(
    implementation: Implementation, kind: str, config: Config, *, prelude: str | None = None
) -> Path:
    """Builds mupq/firmware/<kind>.c and returns its ELF file.

    `prelude` is C text that the program sees first. Each prelude gets an image of its own.
    """
    target = f"elf/{implementation.target}_{kind}.elf"
    with _building(implementation, config, target) as variables:
        if prelude is None:
            _make(config, target, **variables)
            return config.directory / target
        digest = _digest(prelude)
        header = f"{implementation.target}-{digest}.h"
        _keep_text(config.directory / header, prelude)
        variables["PROGRAM_CFLAGS"] = f"{variables.get('PROGRAM_CFLAGS', '')} -include {header}"
        _make(config, target, **variables)
        image = config.directory / target
        # Renamed into place, since another process may be reading an earlier copy.
        copy = shutil.copy(image, image.with_suffix(".new"))
        return Path(copy).replace(image.with_suffix(f".{digest}.elf"))


def build_library(implementation: Implementation, config: Config) -> Path:
    """Builds the implementation's archive. libsymcrypto.a lies beside it."""
    target = f"obj/lib{implementation.target}.a"
    with _building(implementation, config, target) as variables:
        _make(config, target, **variables)
    return config.directory / target


def build_target(target: str, config: Config) -> Path:
    """Builds a target that belongs to no implementation."""
    with _making(config, "shared", SHARED_PARTS, target):
        _make(config, target, IMPLEMENTATION_PATH="")
    return config.directory / target


def size_listing(library: Path, platform: str = DEFAULT_PLATFORM) -> str:
    return call([cross_tool("size", platform), "-t", library])


def hash_functions(config: Config) -> frozenset[str]:
    """The names of the functions in libsymcrypto.a, but for its alias of randombytes."""
    build_target("shared", config)
    nm = cross_tool("nm", config.platform)
    listing = call([nm, "--portability", config.directory / "obj/libsymcrypto.a"])
    return frozenset(re.findall(r"^(\S+) [Tt] ", listing, re.MULTILINE)) - {"PQCLEAN_randombytes"}


def settings(config: Config) -> dict[str, str]:
    """The `compiler` and the `flags` that make uses for this configuration."""
    with _making(config, "shared", SHARED_PARTS, "settings"):
        lines = _make(config, "settings", IMPLEMENTATION_PATH="").splitlines()
    return dict(line.split("=", 1) for line in lines)


@contextmanager
def _building(
    implementation: Implementation, config: Config, target: str
) -> Iterator[dict[str, str]]:
    """Holds the implementation's lock, and gives the variables that describe it to make."""
    build_target("shared", config)
    names = implementation.target, f"{implementation.target}-hashprof"
    parts = [pattern for name in names for pattern in (f"obj/{name}/**/*", f"obj/lib{name}.a")]
    with _making(config, implementation.target, parts, target):
        try:
            yield _link_scheme(implementation, config)
        except BuildError as error:
            if implementation.api and (missing := what_is_missing(str(error))):
                raise BuildError(f"{missing}\n{error}") from None
            raise


@contextmanager
def _making(config: Config, name: str, parts: Sequence[str], target: str) -> Iterator[None]:
    with _locked(config, name), sealed(config.directory / f"{name}.seal", parts, target):
        yield


def _keep_text(path: Path, text: str) -> None:
    """Writes only what differs, since make would compile again for a newer file."""
    if not path.exists() or path.read_bytes() != text.encode():
        files.write(path, text.encode())


def _link_scheme(implementation: Implementation, config: Config) -> dict[str, str]:
    directory, api = implementation.directory, implementation.api
    path = f"schemes/{_digest(str(directory))}/{implementation.make_scheme}/{implementation.impl}"
    _link(config.directory / path, directory)
    if api is None:
        return {"IMPLEMENTATION_PATH": path}
    return {
        "IMPLEMENTATION_PATH": path,
        "MUPQ_NAMESPACE": api.namespace,
        # WERROR is a standard for our own code.
        "SCHEME_CFLAGS": _for_make([*config_flags(directory, config.platform), "-Wno-error"]),
        "PROGRAM_CFLAGS": _for_make(api.program_flags()),
    }


def _for_make(flags: Sequence[str]) -> str:
    return shlex.join(flags).replace("$", "$$")


@contextmanager
def _locked(config: Config, name: str) -> Iterator[None]:
    _link(config.directory / "source", SOURCE_ROOT)
    if config.keccak:
        _link(config.directory / "keccak", config.keccak.directory)
    if config.kernels_tree:
        _link(config.directory / "other", config.kernels_tree)
    with (config.directory / f"{name}.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield


def _make(config: Config, target: str, **variables: str) -> str:
    variables |= {
        "PLATFORM": config.platform,
        "DEBUG": str(int(config.opt == "debug")),
        "OPT_SIZE": str(int(config.opt == "size")),
        "LTO": str(int(config.lto)),
        "EXTRA_CFLAGS": _for_make(config.cflags),
        "KECCAK_DIR": "keccak" if config.keccak else "",
        "CLOCK": config.clock,
        "SEMIHOSTING": str(int(config.semihosting)),
        "KERNELS_TREE": "other" if config.kernels_tree else "",
    }
    assignments = [f"{name}={value}" for name, value in variables.items()]
    return call(["make", "-f", "source/Makefile", *assignments, target], cwd=config.directory)


def _link(link: Path, directory: Path) -> None:
    link.parent.mkdir(parents=True, exist_ok=True)
    with suppress(FileExistsError):
        link.symlink_to(directory)


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="surrogateescape")).hexdigest()[:8]
