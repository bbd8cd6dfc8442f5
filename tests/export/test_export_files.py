"""An exported directory holds only what it compiles."""

import re
from collections import Counter

import pytest

from dilithium_lowmem.base.paths import SOURCE_ROOT
from dilithium_lowmem.export import layout, tree
from dilithium_lowmem.firmware.toolchain import cross_tool
from tests.support.commands import attempt, run

GLUE = [f"-I{SOURCE_ROOT / name}" for name in ("common", "common/keccak", "common/hal")]


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    root = tmp_path_factory.mktemp("files")
    tree.install(root, layout.entries(), None)
    return root


def compiler(core, *flags):
    return cross_tool("gcc"), f"-mcpu=cortex-{core}", "-mthumb", *GLUE, *flags


def parts(text):
    """The library's files that were joined into this text."""
    return re.findall(r"/\* ==== (\S+) ==== \*/", text)


def unread(directory, *commands):
    """The files, and the parts of files, that no command's preprocessor reaches."""
    sources = [path.name for path in directory.glob("*.[cS]")]
    read = {"LICENSE", "README.md"}
    for each in commands:
        read |= set(run(*each, "-MM", *sources, cwd=directory).split())
        read |= set(parts(run(*each, "-E", "-C", *sources, cwd=directory)))
    held = {name for path in directory.iterdir() for name in (path.name, *parts(path.read_text()))}
    return held - read


@pytest.mark.parametrize("variant", ["m4flowmem", "m4ftiny", "m4fspeed"])
def test_the_cortex_m4_reads_every_file(root, variant):
    assert unread(root / "crypto_sign/ml-dsa-44" / variant, compiler("m4")) == set()


def test_some_core_reads_every_file_of_the_portable_one(root):
    commands = [*map(compiler, ("m4", "m3", "m0")), ("cc", *GLUE)]
    left = unread(root / "mupq/crypto_sign/ml-dsa-44/lowmem", *commands)
    assert left == {"riscv/backend.h", "riscv/wipe_registers.h"}


@pytest.mark.parametrize("directory", layout.DIRECTORIES[::3], ids=lambda each: each.variant)
def test_there_are_few_files_and_no_two_share_a_part(root, directory):
    found = [set(parts(path.read_text())) for path in (root / directory.path).iterdir()]
    assert len(found) <= 12
    holders = Counter(part for each in found for part in each)
    assert "mldsa/sign.h" in holders and max(holders.values()) == 1


@pytest.mark.parametrize(
    ("command", "missing"),
    [
        (compiler("m0"), "armv6m/backend.h"),
        (compiler("m4", "-DDILITHIUM_SMALL_PRODUCT=DILITHIUM_KRONECKER"), "products/kronecker.h"),
    ],
    ids=["another core", "another product"],
)
def test_a_build_that_needs_more_is_told(root, command, missing):
    done = attempt(*command, "-MM", "sign.c", cwd=root / "crypto_sign/ml-dsa-44/m4flowmem")
    assert done.returncode != 0 and f"this build needs {missing}" in done.stderr
