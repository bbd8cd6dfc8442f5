"""A copy of the project with mock schemes, driven as a user would."""

import os
import shutil
import sys
from pathlib import Path

from dilithium_lowmem.base.paths import SOURCE_ROOT
from tests.support.commands import attempt

MOCK = Path(__file__).parent / "mock"


class Project:
    def __init__(self, root):
        self.root = root
        for name in ("common", "mupq", "ldscripts"):
            ignore = shutil.ignore_patterns("__pycache__")
            shutil.copytree(SOURCE_ROOT / name, root / name, ignore=ignore)
        for path in [SOURCE_ROOT / "Makefile", *SOURCE_ROOT.glob("*.py")]:
            shutil.copy(path, root)
        self.add("mock/opt")
        self.add("mock/asm")

    def add(self, name, fault="NONE"):
        directory = self.root / "crypto_sign" / name
        shutil.copytree(MOCK, directory)
        (directory / "fault.h").write_text(f"#define FAULT {fault}\n")
        return directory

    def script(self, name, *args):
        """Runs from another directory than the project's."""
        done = attempt(sys.executable, self.root / name, *args, cwd=self.root.parent)
        assert "Traceback" not in done.stderr, done.stderr
        return done

    def make(self, *args):
        return attempt("make", *args, cwd=self.root, env={"PATH": os.environ["PATH"]})
