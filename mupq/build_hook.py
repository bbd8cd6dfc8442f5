"""Puts the firmware sources into the wheel, with a stamp that says where they came from."""

import hashlib
import json
import runpy
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

SOURCES = ("Makefile", "LICENSE", "common", "crypto_sign", "ldscripts", "mupq/mk", "mupq/firmware")
STAMP = "stamp.json"


class SourcesHook(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self._scratch = tempfile.TemporaryDirectory()
        if version == "editable":  # runs from the checkout
            return
        root = Path(self.root)
        paths = [path for name in SOURCES for path in (root / name, *(root / name).rglob("*"))]
        files = {path.relative_to(root).as_posix(): path for path in paths if path.is_file()}
        digest = hashlib.sha256()
        for name in sorted(files):
            digest.update(name.encode() + hashlib.sha256(files[name].read_bytes()).digest())

        stamp = Path(self._scratch.name) / STAMP
        stamp.write_text(json.dumps({"commit": _commit(root), "digest": digest.hexdigest()[:12]}))
        if self.target_name == "sdist":
            build_data["force_include"][str(stamp)] = STAMP
            return
        for name, path in (files | {STAMP: stamp}).items():
            build_data["force_include"][str(path)] = f"dilithium_lowmem/source/{name}"

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self._scratch.cleanup()


def _commit(root: Path) -> Any:
    if (root / STAMP).exists():  # an unpacked sdist
        return json.loads((root / STAMP).read_bytes())["commit"]
    return runpy.run_path(str(root / "mupq/dilithium_lowmem/base/checkout.py"))["describe"](root)
