"""Finds implementations and picks those that a user names."""

import difflib
import hashlib
import itertools
import os
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from ..base.errors import HarnessError
from ..base.paths import SOURCE_ROOT
from . import scheme_dir
from .toolchain import expand_macro


@dataclass(frozen=True, order=True)
class Implementation:
    """A directory <scheme>/<impl> with pqm4's API."""

    scheme: str
    impl: str
    directory: Path
    api: scheme_dir.Api | None = field(default=None, compare=False)  # if it is not one of ours

    @classmethod
    def at(cls, directory: Path) -> "Implementation":
        directory = directory.resolve()
        return cls(directory.parent.name, directory.name, directory)

    @property
    def name(self) -> str:
        return f"{self.scheme}/{self.impl}"

    @property
    def make_scheme(self) -> str:
        """The scheme as make knows it. Outside directories of one name must not share objects."""
        if self.api is None:
            return self.scheme
        return f"{self.scheme}-{hashlib.sha256(bytes(self.directory)).hexdigest()[:8]}"

    @property
    def target(self) -> str:
        """The name in make's targets."""
        return f"crypto_sign_{self.make_scheme}_{self.impl}"

    @property
    def algorithm(self) -> str:
        """CRYPTO_ALGNAME, such as "ML-DSA-44" or "Dilithium2"."""
        if self.api:
            return self.api.algorithm
        header = self.directory / "api.h"
        literals = re.findall(r'"([^"]*)"', expand_macro(header, "CRYPTO_ALGNAME"))
        if not literals:
            raise HarnessError(f"{header} does not define CRYPTO_ALGNAME as a string")
        return "".join(literals)


def discover(root: Path = SOURCE_ROOT) -> list[Implementation]:
    return sorted(Implementation.at(api.parent) for api in root.glob("crypto_sign/*/*/api.h"))


def select(
    names: Sequence[str] = (),
    *,
    exclude: bool = False,
    scheme_dirs: Sequence[Path] = (),
    cflags: Sequence[str] = (),
    root: Path = SOURCE_ROOT,
) -> list[Implementation]:
    """Those named as `scheme` or `scheme/implementation`; all, if none is named.

    `scheme_dirs`, whose headers may need `cflags`, are added. If no name is given to keep, only
    ours of the same algorithms stand beside them.
    """
    available, added = _with_directories(discover(root), scheme_dirs, cflags)
    known = {name for each in available for name in (each.scheme, each.name)}
    # A shell completes a name to its directory.
    wanted = {name.removeprefix("./").removeprefix("crypto_sign/").rstrip("/") for name in names}
    for name in sorted(wanted - known):
        nearest = difflib.get_close_matches(name.lower(), known, n=1)
        schemes = ", ".join(sorted({each.scheme for each in available}))
        hint = f"did you mean '{nearest[0]}'?" if nearest else f"choose from: {schemes}"
        raise HarnessError(f"unknown scheme '{name}'; {hint}")
    algorithms = {each.algorithm for each in added}

    def by_default(each: Implementation) -> bool:
        if wanted and not exclude:
            return each in added
        return not added or each.algorithm in algorithms

    chosen = [
        each
        for each in available
        if (not exclude if wanted & {each.scheme, each.name} else by_default(each))
    ]
    if not chosen:
        raise HarnessError("no implementation is selected")
    return chosen


def _with_directories(
    ours: list[Implementation], directories: Sequence[Path], cflags: Sequence[str]
) -> tuple[list[Implementation], list[Implementation]]:
    """Returns all implementations, and those in `directories`. No two share a name."""
    everything = {each.directory: each for each in ours}
    added = []
    for directory in directories:
        # The names come from the path as typed, since a link is often named better than its target.
        typed = Path(os.path.normpath(Path.cwd() / directory))
        real = Path(os.path.realpath(directory))
        if real not in everything:
            api = scheme_dir.inspect(real, cflags)
            scheme, impl = map(scheme_dir.plain_name, (typed.parent.name, typed.name))
            taken = {each.name.lower() for each in everything.values()}
            spellings = itertools.chain([impl], (f"{impl}-{n}" for n in itertools.count(2)))
            impl = next(each for each in spellings if f"{scheme}/{each}".lower() not in taken)
            everything[real] = Implementation(scheme, impl, real, api)
        added.append(everything[real])
    return list(everything.values()), added
