"""Keeps the first release's module names working. Each imports as the module that has its job now.

Nothing is loaded before it is asked for, so an old name needs no more packages than its new one.
"""

import importlib
import sys
from collections.abc import Sequence
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from types import ModuleType

RENAMED = {
    "aes_bench": "commands.aes_bench",
    "agreement": "bench.agreement",
    "baseline": "results.baseline",
    "build": "firmware.build",
    "checkout": "base.checkout",
    "cli": "commands.cli",
    "errors": "base.errors",
    "inputs": "bench.inputs",
    "kernels": "commands.kernels",
    "keyfile": "keys.keyfile",
    "measure": "bench.measure",
    "origin": "base.origin",
    "parallel": "base.parallel",
    "parse": "firmware.parse",
    "paths": "base.paths",
    "peers": "results.peers",
    "pkix": "keys.pkix",
    "platforms": "firmware.platforms",
    "prerequisites": "base.prerequisites",
    "scheme_dir": "firmware.scheme_dir",
    "select": "firmware.select",
    "store": "results.store",
    "supplement": "results.supplement",
    "table": "keys.table",
    "toolchain": "firmware.toolchain",
    "vectors.algorithms": "base.algorithms",
    "vectors.command": "commands.vectors",
}

_NEW_NAMES = {f"{__package__}.{old}": f"{__package__}.{new}" for old, new in RENAMED.items()}


class OldNames(MetaPathFinder, Loader):
    """An entry for sys.meta_path."""

    def find_spec(
        self, fullname: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        return ModuleSpec(fullname, self) if fullname in _NEW_NAMES else None

    def exec_module(self, module: ModuleType) -> None:
        # An import yields what sys.modules holds afterwards, so both names give one object.
        sys.modules[module.__name__] = importlib.import_module(_NEW_NAMES[module.__name__])


def old_attribute(name: str) -> ModuleType:
    """Serves `dilithium_lowmem.build` to a program that relied on another module to import it."""
    if name not in RENAMED:
        raise AttributeError(f"module {__package__!r} has no attribute {name!r}")
    return importlib.import_module(f"{__package__}.{name}")
