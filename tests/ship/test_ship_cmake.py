"""The CMake target, from projects outside the checkout."""

import shutil

import pytest

from dilithium_lowmem.base.paths import SOURCE_ROOT
from dilithium_lowmem.firmware.toolchain import cross_tool
from tests.support import tools
from tests.support.compiler import ARM_GCC
from tests.support.ship import CORE_FLAGS, attempt, emulate, firmware_arguments, run, write_consumer

SUBDIRECTORY = f'add_subdirectory("{SOURCE_ROOT}" library)'


def configure(directory, take_in, *options, more=""):
    write_consumer(directory)
    (directory / "CMakeLists.txt").write_text(
        f"cmake_minimum_required(VERSION 3.14)\nproject(user C)\n{take_in}\n"
        "add_executable(user consumer.c)\n"
        f"target_link_libraries(user PRIVATE dilithium::dilithium)\n{more}\n"
    )
    return attempt("cmake", "-S", directory, "-B", directory / "build", *options)


def build(directory, *arguments, **keywords):
    done = configure(directory, *arguments, **keywords)
    assert done.returncode == 0 and "Warning" not in done.stdout, done.stdout
    assert "warning" not in run("cmake", "--build", directory / "build")
    return directory / "build/user"


def test_fetch_content_exposes_only_the_header(tmp_path):
    origin = tmp_path / "origin"
    shutil.copytree(SOURCE_ROOT / "common", origin / "common")
    shutil.copy(SOURCE_ROOT / "CMakeLists.txt", origin)
    git = ["git", "-C", origin, "-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    for step in (["init", "-b", "main"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "All"]):
        run(*git, *step)
    take_in = (
        "include(FetchContent)\n"
        f'FetchContent_Declare(dilithium GIT_REPOSITORY "{origin}" GIT_TAG main)\n'
        "FetchContent_MakeAvailable(dilithium)"
    )
    seen = "$<TARGET_PROPERTY:user,INCLUDE_DIRECTORIES>$<TARGET_PROPERTY:user,COMPILE_OPTIONS>"
    run(build(tmp_path, take_in, more=f'file(GENERATE OUTPUT seen CONTENT "{seen}")'))
    include = tmp_path / "build/_deps/dilithium-src/common/dilithium/include"
    assert (tmp_path / "build/seen").read_text() == str(include)


def test_options_set_by_the_parent_fix_the_build_and_assembly_is_harmless_on_a_host(tmp_path):
    tools.need("clang")
    options = (
        "set(DILITHIUM_ASSEMBLY ON)\n"
        "set(DILITHIUM_ONLY_ALGORITHM ML-DSA-44)\nset(DILITHIUM_ONLY_SETTING lowmem)\n"
    )
    more = "target_compile_definitions(user PRIVATE FIXED)"
    done = configure(tmp_path, options + SUBDIRECTORY, "-DCMAKE_C_COMPILER=clang", more=more)
    assert done.returncode == 0 and "Warning" not in done.stdout, done.stdout
    said = run("cmake", "--build", tmp_path / "build")
    assert said.count("warning:") == 1 and "DILITHIUM_ASSEMBLY has no effect" in said
    run(tmp_path / "build/user")


def test_cross_compiled_by_a_toolchain_file_that_sets_only_c_flags(tmp_path):
    core = "cortex-m0plus"
    flags = " ".join(CORE_FLAGS[core])
    (tmp_path / "arm.cmake").write_text(
        f"set(CMAKE_SYSTEM_NAME Generic)\nset(CMAKE_C_COMPILER {ARM_GCC})\n"
        f'set(CMAKE_C_FLAGS_INIT "{flags}")\n'
        "set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)\n"
    )
    platform = " ".join(f'"{argument}"' for argument in firmware_arguments(core))
    image = build(
        tmp_path,
        SUBDIRECTORY,
        f"-DCMAKE_TOOLCHAIN_FILE={tmp_path}/arm.cmake",
        "-DCMAKE_BUILD_TYPE=MinSizeRel",
        "-DDILITHIUM_ASSEMBLY=ON",
        more=f"target_link_options(user PRIVATE {platform})",
    )
    emulate(core, image)
    linked = run(cross_tool("nm"), image)
    assert "dilithium_armv6m_" in linked and "dilithium_table_expand" not in linked


@pytest.mark.parametrize("name", ["DILITHIUM_ONLY_ALGORITHM", "DILITHIUM_ONLY_SETTING"])
def test_an_unknown_choice_is_refused(tmp_path, name):
    done = configure(tmp_path, SUBDIRECTORY, f"-D{name}=huge")
    assert done.returncode != 0 and f"{name} is 'huge'" in done.stdout


def test_a_build_in_the_source_tree_leaves_the_makefile(tmp_path):
    shutil.copy(SOURCE_ROOT / "CMakeLists.txt", tmp_path)
    (tmp_path / "Makefile").write_text("ours")
    assert "would overwrite the Makefile" in attempt("cmake", ".", cwd=tmp_path).stdout
    assert (tmp_path / "Makefile").read_text() == "ours"
