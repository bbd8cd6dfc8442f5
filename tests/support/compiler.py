"""Compiles and links, each file once in a run.

An object's key is its command and its preprocessed source, so it covers every header. A program's
key is its command and the bytes of its inputs. Relative paths start at the project's root.
"""

import ctypes
import hashlib
from functools import cache as memoised
from pathlib import Path

from dilithium_lowmem.base.paths import SOURCE_ROOT
from dilithium_lowmem.firmware.toolchain import cross_tool
from tests.support import cache, tools
from tests.support.commands import attempt, run
from tests.support.faults import tree_with

ARM_GCC = cross_tool("gcc")
# With the library's assertions of ranges. Those branch on secrets and take room, so no build whose
# timing, residue, stack, size or cycles are examined may have them.
SANITISERS = ("-fsanitize=address,undefined", "-fno-sanitize-recover=all", "-DDILITHIUM_DEBUG")
# Comparisons inside a hash guide nothing, and tracing them is most of the fuzzer's run.
FUZZER = ("-g1", *SANITISERS, "-fsanitize=fuzzer", "-fno-sanitize-coverage=trace-cmp")

_SOURCES, _BINARIES = (".c", ".S"), (".o", ".a", ".so")
_FOR_THE_LINKER = ("-Wl,", "-L", "-T", "-nostartfiles", "-nostdlib", "-shared")


def objects(*command):
    """Compiles each source of a compiler's command. An option and its value are one word."""
    flags = [x for x in _flags(command) if not x.startswith(_FOR_THE_LINKER) and x != "-r"]
    return [
        _object(flags, path) if path.suffix in _SOURCES else SOURCE_ROOT / path
        for path in map(Path, filter(_is_input, command))
    ]


def program(*command):
    """Compiles and links what a compiler's command names, and returns the result's path."""
    flags, inputs = _flags(command), objects(*command)
    scripts = [SOURCE_ROOT / flag.removeprefix("-T") for flag in flags if flag.startswith("-T")]
    key = flags, [hashlib.sha256(path.read_bytes()).digest() for path in inputs + scripts]
    return cache.file(key, "program", lambda out: run(*flags, *inputs, "-o", out, cwd=SOURCE_ROOT))


def host_program(source, *flags, compiler="gcc", fault=None):
    """A program that includes the project's sources, as they are or with a fault planted."""
    root = tree_with(fault)
    folders = "", "common", "common/keccak", "common/dilithium/include"
    return program(compiler, *flags, *(f"-I{root / each}" for each in folders), source)


def shared_library(source, *flags, fault=None):
    return ctypes.CDLL(host_program(source, *flags, "-shared", "-fPIC", fault=fault))


def fuzzer(source, *flags, fault=None):
    if not _has_libfuzzer():
        tools.lacking("Clang's libFuzzer, which is not installed")
    return host_program(source, *FUZZER, *flags, compiler="clang", fault=fault)


@memoised
def arm_clang():
    """Clang for bare ARM, with the headers of GCC's C library."""
    dependencies = run(ARM_GCC, "-M", "-include", "string.h", "-xc", "/dev/null").split()
    newlib = next(Path(name).parent for name in dependencies if name.endswith("/string.h"))
    return "clang", "--target=arm-none-eabi", f"-isystem{newlib}"


@memoised
def _has_libfuzzer():
    source = cache.text_file("empty.c", "int LLVMFuzzerTestOneInput(void) { return 0; }\n")
    return attempt("clang", *FUZZER, source, "-o", "/dev/null").returncode == 0


def _is_input(argument):
    if isinstance(argument, Path):
        return True
    return not argument.startswith("-") and argument.endswith(_SOURCES + _BINARIES)


def _flags(command):
    return [str(argument) for argument in command if not _is_input(argument)]


def _object(flags, source):
    key = flags, run(*flags, "-E", source, cwd=SOURCE_ROOT)
    return cache.file(
        key, f"{source.name}.o", lambda out: run(*flags, "-c", source, "-o", out, cwd=SOURCE_ROOT)
    )
