"""Builds the library and programs on it, for this machine and for the simulated boards."""

import os

from dilithium_lowmem.base.paths import SOURCE_ROOT
from tests.support import compiler, firmware
from tests.support.faults import tree_with

PROGRAMS = SOURCE_ROOT / "tests/library"
LIBRARY = SOURCE_ROOT / "common/dilithium"
KECCAK = SOURCE_ROOT / "common/keccak"
FIRMWARE = SOURCE_ROOT / "mupq/firmware"

COMMON = ("-std=c99", "-Wall", "-Wextra", f"-I{LIBRARY / 'include'}", f"-I{KECCAK}")
COMMON += ("-ffunction-sections", "-fdata-sections")
COMMON += ("-Werror",) if os.environ.get("WERROR") == "1" else ()
OPTIMISED = ("-O2",)
SANITISED = ("-Os", "-g1", *compiler.SANITISERS)
YIELDING = "-DDILITHIUM_YIELD=on_yield"

# These call the other functions of dilithium.h, so their own frames come on top of those limits.
SELF_TESTS = "dilithium_self_test", "dilithium_self_test_verifier", "dilithium_check_key_pair"
SELF_TEST_FRAMES = 192


def host_library(flags):
    [library] = compiler.objects("cc", *COMMON, *flags, LIBRARY / "dilithium.c")
    return library


def on_host(flags, *program):
    """Links with the library, which is compiled apart and sees only `flags`."""
    library = host_library(flags)
    return compiler.program("cc", *COMMON, *flags, *program, library, "-Wl,--gc-sections")


def with_fault(fault, program, *flags):
    """Links with a library that has the fault, and is quickly built."""
    library = tree_with(fault) / "common/dilithium/dilithium.c"
    return compiler.host_program(program, *flags, library, fault=fault)


def on_board(platform, *arguments):
    """Links with a platform's HAL and the small C library, as the project's own images are."""
    return firmware.link(platform, *COMMON, "--specs=nano.specs", "-Wl,--gc-sections", *arguments)
