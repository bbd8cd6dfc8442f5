"""An exported directory holds only what it compiles, and can be read without this project."""

import re
from collections import Counter

import pytest

from dilithium_lowmem.base.paths import SOURCE_ROOT
from dilithium_lowmem.export import layout, tree
from dilithium_lowmem.export.flatten import SPDX
from dilithium_lowmem.export.join import INCLUDE
from dilithium_lowmem.firmware.toolchain import cross_tool
from tests.support.commands import attempt, run

GLUE = [f"-I{SOURCE_ROOT / name}" for name in ("common", "common/keccak", "common/hal")]


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    root = tmp_path_factory.mktemp("files")
    tree.install(root, layout.entries(layout.PARTS), None)
    return root


@pytest.fixture(scope="module")
def copies(root):
    paths = (path for path in root.glob("*/**/*") if path.is_file() and not path.is_symlink())
    return {path: path.read_text() for path in paths}


def compiler(core, *flags):
    return cross_tool("gcc"), f"-mcpu=cortex-{core}", "-mthumb", *GLUE, *flags


def unread(directory, *commands):
    sources = [path.name for path in directory.glob("*.[cS]")]
    read = {
        word for each in commands for word in run(*each, "-MM", *sources, cwd=directory).split()
    }
    return {path.name for path in directory.iterdir()} - read - {"LICENSE", "README.md"}


@pytest.mark.parametrize("variant", ["m4flowmem", "m4ftiny", "m4fspeed"])
def test_the_cortex_m4_reads_every_file(root, variant):
    builds = (compiler("m4", "-mfloat-abi=hard", level) for level in ("-O3", "-Os"))
    assert unread(root / "crypto_sign/ml-dsa-44" / variant, *builds) == set()


def test_some_core_reads_every_file_of_the_portable_one(root):
    commands = [*(compiler(core, "-O2") for core in ("m4", "m3", "m0")), ("cc", "-O2", *GLUE)]
    left = unread(root / "mupq/crypto_sign/ml-dsa-44/lowmem", *commands)
    assert left and all("riscv" in name for name in left)


def test_each_file_is_one_of_the_librarys_with_only_its_includes_and_citations_changed(copies):
    def code(text):
        lines = re.sub(r"(?s)/\*.*?\*/", "", text).splitlines()
        return [x for x in lines if x.strip() and not INCLUDE.match(x) and "#error" not in x]

    common = SOURCE_ROOT / "common"
    own = {"_".join(path.relative_to(common).parts): path for path in common.rglob("*")}
    exported = [path for path in copies if path.name.startswith(("dilithium_", "keccak_"))]
    assert len(exported) > 20
    for path in exported:
        source = own.get(path.name) or own[path.stem]
        assert code(copies[path]) == code(source.read_text()), path


def test_no_two_files_are_equal(copies):
    assert max(Counter(copies.values()).values()) == 1


def test_each_file_has_its_licence_and_cites_no_page(copies):
    for path, text in copies.items():
        assert path.name == "LICENSE" or SPDX in text.partition("\n")[0], path
        assert not re.search(r"\w\.md\b|\bdocs/|(?<!lowmem's )\b(tools|tests)/\w", text), path


@pytest.mark.parametrize(
    "command",
    [compiler("m0"), compiler("m4", "-DDILITHIUM_SMALL_PRODUCT=DILITHIUM_KRONECKER")],
    ids=["another core", "another product"],
)
def test_a_build_that_needs_more_is_told(root, command):
    done = attempt(*command, "-MM", "sign.c", cwd=root / "crypto_sign/ml-dsa-44/m4flowmem")
    assert done.returncode != 0 and "which only dilithium-lowmem itself has" in done.stderr
