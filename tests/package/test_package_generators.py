"""A generator that meets a full disk leaves the committed files as they were."""

import resource
import shutil
import sys

import pytest

from dilithium_lowmem.base.paths import SOURCE_ROOT
from tests.support.commands import attempt

FOLDERS = ("common", "ds2", "hw", "mupq", "tools")


def contents(root):
    return {path: path.read_bytes() for path in root.rglob("*") if path.is_file()}


def fill_the_disk():
    resource.setrlimit(resource.RLIMIT_FSIZE, (64, 64))


@pytest.mark.parametrize(
    "command",
    [
        "tools.roots",
        "tools.aes",
        "tools.keccak",
        "ds2.tools.gauss_tables",
        "ds2.tools.derive --write",
        "hw.microcode",
    ],
)
@pytest.mark.sample("tools.roots")
def test_no_file_is_cut_short(tmp_path, command):
    for name in FOLDERS:
        ignore = shutil.ignore_patterns("__pycache__", "obj")
        shutil.copytree(SOURCE_ROOT / name, tmp_path / name, ignore=ignore)
    before = contents(tmp_path)
    python = sys.executable, "-B", "-E", "-m"
    done = attempt(*python, *command.split(), cwd=tmp_path, preexec_fn=fill_the_disk)
    assert done.returncode != 0 and f"File too large: '{tmp_path.resolve()}" in done.stderr
    assert contents(tmp_path) == before
