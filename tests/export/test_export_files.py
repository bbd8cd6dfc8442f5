"""An exported directory holds only what it compiles."""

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


def listing(core, *flags):
    return cross_tool("gcc"), f"-mcpu=cortex-{core}", "-mthumb", *GLUE, *flags, "-MM"


def unread(directory, *commands):
    sources = [path.name for path in directory.glob("*.[cS]")]
    read = {word for each in commands for word in run(*each, *sources, cwd=directory).split()}
    return {path.name for path in directory.iterdir()} - read - {"LICENSE", "README.md"}


@pytest.mark.parametrize("variant", ["m4flowmem", "m4ftiny", "m4fspeed"])
def test_the_cortex_m4_reads_every_file(root, variant):
    assert unread(root / "crypto_sign/ml-dsa-44" / variant, listing("m4")) == set()


def test_some_core_reads_every_file_of_the_portable_one(root):
    commands = [*map(listing, ("m4", "m3", "m0")), ("cc", *GLUE, "-MM")]
    left = unread(root / "mupq/crypto_sign/ml-dsa-44/lowmem", *commands)
    assert left == {"dilithium_backend_riscv_backend.h", "dilithium_backend_riscv_wipe_registers.h"}


@pytest.mark.parametrize(
    ("command", "missing"),
    [
        (listing("m0"), "armv6m/backend.h"),
        (listing("m4", "-DDILITHIUM_SMALL_PRODUCT=DILITHIUM_KRONECKER"), "products/kronecker.h"),
    ],
    ids=["another core", "another product"],
)
def test_a_build_that_needs_more_is_told(root, command, missing):
    done = attempt(*command, "sign.c", cwd=root / "crypto_sign/ml-dsa-44/m4flowmem")
    assert done.returncode != 0 and f"this build needs {missing}" in done.stderr
