"""`make dist`, used as a firmware team would: from a copy, with its own strict flags."""

import re

import pytest

from dilithium_lowmem.base.errors import HarnessError
from dilithium_lowmem.base.paths import SOURCE_ROOT
from dilithium_lowmem.firmware.toolchain import cross_tool
from tests.support import cache
from tests.support.compiler import ARM_GCC, arm_clang, program
from tests.support.ship import (
    BOARDS,
    CORE_FLAGS,
    emulate,
    firmware_arguments,
    make_dist,
    run,
    write_consumer,
)
from tools.dist import amalgamate

STRICT = ["-Wall", "-Wextra", "-Wshadow", "-Wconversion", "-pedantic", "-Werror"]
# Some distributions' compilers add calls of their own to every program.
UNHARDENED = ["-fno-stack-protector", "-U_FORTIFY_SOURCE"]
LIBC = re.compile(r"mem(cpy|move|set)|__aeabi_mem(cpy|move|set|clr)[48]?|_GLOBAL_OFFSET_TABLE_")
LEVELS = ["-Os", *(pytest.param(level, marks=pytest.mark.long) for level in ("-O0", "-O2", "-O3"))]


@pytest.fixture(scope="module")
def dist():
    return cache.directory("dist", lambda path: write_consumer(make_dist(path))) / "dist"


def compiler(family, core):
    if core == "host":
        return [family, *UNHARDENED]
    return [*((ARM_GCC,) if family == "gcc" else arm_clang()), *CORE_FLAGS[core]]


def symbols(core, *arguments):
    listing = run("nm" if core == "host" else cross_tool("nm"), "-g", "-P", *arguments)
    return {match[1] for match in re.finditer(r"^(\S+) [A-Za-z] ", listing, re.MULTILINE)}


def check_symbols(core, objects):
    exported = symbols(core, "--defined-only", *objects)
    assert "dilithium_sign" in exported
    assert [name for name in exported if not name.startswith("dilithium_")] == []
    libgcc = run(*compiler("gcc", core), "-print-libgcc-file-name").strip()
    needed = symbols(core, "-u", *objects) - exported - symbols(core, "--defined-only", libgcc)
    assert [name for name in needed if not LIBC.fullmatch(name)] == []


def test_it_is_four_files_and_make_clean_removes_only_those(tmp_path):
    dist = make_dist(tmp_path)
    names = {"dilithium.c", "dilithium.h", "dilithium_asm.S", "LICENSE"}
    assert {path.name for path in dist.iterdir()} == names
    (dist / "a.whl").touch()
    run("make", "-C", SOURCE_ROOT, "clean", f"BUILD_DIR={tmp_path}")
    assert [path.name for path in dist.iterdir()] == ["a.whl"]


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("family", ["gcc", "clang"])
@pytest.mark.sample("gcc--Os")
def test_on_the_host_from_c_and_from_cplusplus(dist, tmp_path, family, level):
    cc, library = compiler(family, "host"), tmp_path / "dilithium.o"
    run(*cc, "-std=c99", level, *STRICT, "-c", dist / "dilithium.c", "-o", library)
    check_symbols("host", [library])
    cplusplus = {"gcc": "g++", "clang": "clang++"}[family]
    for user in ([family, "-std=c99"], [cplusplus, "-std=c++11", "-xc++"]):
        run(*user, *STRICT, dist / "consumer.c", "-xnone", library, "-o", tmp_path / "program")
        run(tmp_path / "program")


@pytest.mark.parametrize("cplusplus", ["g++", "clang++"])
@pytest.mark.sample("g++")
def test_the_source_itself_compiles_as_cplusplus(dist, tmp_path, cplusplus):
    """Not with -pedantic: the workspace ends in a flexible array."""
    flags = ["-xc++", "-std=c++11", "-Wall", "-Wextra", "-Werror"]
    run(cplusplus, *flags, dist / "dilithium.c", dist / "consumer.c", cwd=tmp_path)
    run(tmp_path / "a.out")


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("assembly", [False, True], ids=["portable", "assembly"])
@pytest.mark.parametrize("core", BOARDS)
@pytest.mark.parametrize("family", ["gcc", "clang"])
@pytest.mark.sample("gcc-cortex-m4-assembly--Os", "clang-cortex-m0plus-assembly--Os")
@pytest.mark.pairwise
def test_on_cortex_m(dist, tmp_path, family, core, assembly, level):
    flags = ["-std=c99", level, *STRICT, *(["-DDILITHIUM_ASSEMBLY"] if assembly else [])]
    sources = [dist / "dilithium.c", *([dist / "dilithium_asm.S"] if assembly else [])]
    run(*compiler(family, core), *flags, "-c", *sources, cwd=tmp_path)
    objects = list(tmp_path.glob("*.o"))
    check_symbols(core, objects)
    if assembly:
        kernels = symbols(core, "--defined-only", tmp_path / "dilithium_asm.o")
        assert "dilithium_keccak_permute" in kernels and any("ntt" in name for name in kernels)

    image = program(
        *compiler("gcc", core), dist / "consumer.c", *objects, *firmware_arguments(core)
    )
    emulate(core, image)


@pytest.mark.parametrize("core", BOARDS)
@pytest.mark.parametrize("name", ["dilithium.c", "dilithium_asm.S"])
@pytest.mark.parametrize("options", [[], ["-DDILITHIUM_ASSEMBLY"]], ids=["portable", "assembly"])
def test_it_preprocesses_to_the_same_as_the_sources(dist, core, name, options):
    preprocess = [*compiler("gcc", core), "-E", "-P", *options]
    original = run(*preprocess, "-Icommon/keccak", f"common/dilithium/{name}", cwd=SOURCE_ROOT)
    assert run(*preprocess, dist / name).split() == original.split()


def test_a_header_is_left_out_only_where_it_is_sure_to_have_been_read(tmp_path):
    (tmp_path / "once.h").write_text("/* A. */\n#ifndef A\n#define A\nguarded\n#endif\n")
    (tmp_path / "each.h").write_text("#ifndef B\n#define B\n#endif\nrepeated\n")
    both = '#include "once.h"\n#include "each.h"\n'
    (tmp_path / "a.c").write_text(f"#if X\n{both}#else\n{both}#endif\n{both}#if Y\n{both}#endif\n")
    text = amalgamate(tmp_path / "a.c")
    assert (text.count("guarded"), text.count("repeated")) == (3, 4)


def test_a_missing_file_is_named(tmp_path):
    (tmp_path / "a.c").write_text('#include "absent.h"\n')
    with pytest.raises(HarnessError, match=r"includes absent\.h"):
        amalgamate(tmp_path / "a.c")
