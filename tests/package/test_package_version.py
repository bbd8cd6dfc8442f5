"""dilithium.h has the version: change it there, and the package, CMake and the command follow."""

import re
import shutil
import sys

import pytest

from dilithium_lowmem.base import origin
from dilithium_lowmem.base.paths import SOURCE_ROOT
from tests.support import commands

HEADER = "common/dilithium/include/dilithium.h"
NEXT = "7.18.29"


def output(*command, cwd, **options):
    return commands.run(*command, cwd=cwd, **options)


@pytest.fixture(scope="module")
def next_release(tmp_path_factory):
    root = tmp_path_factory.mktemp("release")
    for name in ("common", "ldscripts", "mupq"):
        shutil.copytree(SOURCE_ROOT / name, root / name)
    for name in ("CMakeLists.txt", "LICENSE", "README.md", "pyproject.toml"):
        shutil.copy(SOURCE_ROOT / name, root)
    header = root / HEADER
    header.write_text(header.read_text().replace(f'"{origin.version()}"', f'"{NEXT}"'))
    return root


def test_a_c_program_sees_the_version():
    command = ("cc", "-E", "-P", "-imacros", HEADER, "-")
    expanded = output(*command, cwd=SOURCE_ROOT, stdin="DILITHIUM_VERSION")
    assert expanded.split()[-1] == f'"{origin.version()}"'
    assert re.fullmatch(r"\d+\.\d+\.\d+", origin.version())  # all that CMake can hold


def test_the_package_follows_the_header(next_release):
    assert output(sys.executable, "-m", "hatchling", "version", cwd=next_release).strip() == NEXT


def test_the_command_follows_the_header(next_release):
    said = output(sys.executable, "-m", "dilithium_lowmem", "--version", cwd=next_release / "mupq")
    assert said.startswith(f"dilithium-lowmem {NEXT} checkout, commit ")


def test_cmake_follows_the_header(next_release, tmp_path):
    output("cmake", "-S", next_release, "-B", tmp_path, cwd=tmp_path)
    assert f"CMAKE_PROJECT_VERSION:STATIC={NEXT}\n" in (tmp_path / "CMakeCache.txt").read_text()
