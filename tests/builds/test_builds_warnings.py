"""The library compiles without a warning whatever macros a platform has, and for each algorithm."""

import pytest

from dilithium_lowmem.base.paths import SOURCE_ROOT
from tests.support.builds import ASSEMBLY_FILE, C_FILE, INCLUDES, LIBRARY, arm_compiler
from tests.support.commands import attempt, run
from tools import own_names

STRICT = "-Wall", "-Wextra", "-Werror", *INCLUDES, f"-I{SOURCE_ROOT}/common"
# CMSIS, vendors' libraries, RTOSes and C libraries define these.
COMMON = """AES ALIGN ALWAYS_INLINE ARRAY_SIZE ASSERT B0 BIT CLAMP CRC DEBUG ENABLE ERROR FALSE
FLASH GCC HASH I IN INLINE KB MAX MIN OK OUT PACKED PI RESET RNG ROUND_UP SET STATIC STATIC_ASSERT
SUCCESS TRUE UNUSED WEAK"""
ALGORITHMS = "ML_DSA_44", "ML_DSA_65", "ML_DSA_87", "ROUND3_2", "ROUND3_3", "ROUND3_5"
SCHEMES = SOURCE_ROOT / "crypto_sign"
UNITS = {
    "library": [C_FILE],
    "library, small": [C_FILE, "-DDILITHIUM_SMALL_CODE", "-DDILITHIUM_YIELD=yield"],
    "library, debug": [C_FILE, "-DDILITHIUM_DEBUG", "-DDILITHIUM_ASSEMBLY"],
    "kronecker": [C_FILE, "-DDILITHIUM_SMALL_PRODUCT=DILITHIUM_KRONECKER"],
    "scheme": [SCHEMES / "ml-dsa-44-lowmem/asm/sign.c", "-DDILITHIUM_MATRIX_TABLE"],
    "scheme, hashing": [SCHEMES / "ml-dsa-44-lowmem/tiny/sign.c", "-DPROFILE_HASHING"],
    "scheme, AES": [SCHEMES / "dilithium2aes-lowmem/asm/sign.c"],
    "scheme, AES engine": [SCHEMES / "dilithium2aes-lowmem/asm/sign.c", "-DDILITHIUM_AES_ENGINE"],
}


def compiler(name):
    family, _, core = name.partition(" ")
    return (*arm_compiler(family), f"-mcpu=cortex-{core}") if core else (family,)


def macros():
    """Every name at risk, as a macro that no use of the name survives."""
    names = sorted({*own_names.names(), *own_names.SMALL_MACROS, *COMMON.split()})
    return "".join(f"#undef {name}\n#define {name} ) taken (\n" for name in names)


@pytest.fixture
def platform(tmp_path):
    """Flags under which each header that is not ours ends by defining all those macros."""
    (tmp_path / "taken.h").write_text(f"#pragma GCC system_header\n{macros()}")
    for name in "assert.h", "string.h":
        text = f'#ifdef REAL\n#include_next <{name}>\n#else\n#include "taken.h"\n#endif\n'
        (tmp_path / name).write_text(f"#pragma GCC system_header\n{text}")
    for name, line in {
        "randombytes.h": "int randombytes(uint8_t *, size_t);",
        "hal.h": "uint64_t hal_get_time(void);",
    }.items():
        (tmp_path / name).write_text(f'#pragma once\n{line}\n#include "taken.h"\n')
    headers = "".join(f"#include <{x}.h>\n" for x in ("assert", "limits", "stdint", "string"))
    (tmp_path / "forced.h").write_text(f'#define REAL\n{headers}#undef REAL\n#include "taken.h"\n')
    return f"-I{tmp_path}", "-include", tmp_path / "forced.h"


def test_the_list_of_names_is_current():
    assert own_names.OUTPUT.read_text() == own_names.generate(), "run `python -m tools.own_names`"


@pytest.mark.parametrize("name", ["gcc m4", "clang m0plus", "gcc"])
@pytest.mark.parametrize("unit", UNITS)
@pytest.mark.sample("*gcc m4", "library-*")
def test_no_macro_of_a_platform_reaches_the_c(platform, name, unit):
    run(*compiler(name), *platform, *STRICT, "-O2", "-fsyntax-only", *UNITS[unit])


@pytest.mark.parametrize("core", ["m0plus", "m3", "m4"])
@pytest.mark.parametrize(
    "source", [ASSEMBLY_FILE, LIBRARY / "extras/aes/kernels.S"], ids=["", "AES"]
)
def test_no_macro_of_a_platform_reaches_the_assembly(tmp_path, core, source):
    def assembled(*flags):
        run(*compiler(f"gcc {core}"), *STRICT, *flags, "-c", source, "-o", tmp_path / "kernels.o")
        return (tmp_path / "kernels.o").read_bytes()

    (tmp_path / "taken.h").write_text(macros())
    assert assembled("-include", tmp_path / "taken.h") == assembled()


def test_without_the_list_the_macros_stop_the_build(platform):
    flags = "-DDILITHIUM_BASE_OWN_NAMES_H", "-Wfatal-errors", "-fsyntax-only"
    done = attempt("gcc", *platform, *STRICT, *flags, C_FILE)
    assert done.returncode != 0 and "redefined" in done.stderr


@pytest.mark.parametrize("level", ["-Os", "-O2"])
@pytest.mark.parametrize("name", ["gcc", "gcc m4", "clang m4"])
@pytest.mark.parametrize("algorithm", ALGORITHMS)
@pytest.mark.sample("ROUND3_2-gcc--Os", "ROUND3_2-gcc m4--Os", "ML_DSA_65-clang m4--Os")
@pytest.mark.pairwise
def test_each_algorithm_compiles_alone(tmp_path, algorithm, name, level):
    only = f"-DDILITHIUM_ONLY_ALGORITHM=DILITHIUM_{algorithm}"
    run(*compiler(name), *STRICT, level, only, "-c", C_FILE, "-o", tmp_path / "dilithium.o")


@pytest.mark.long
@pytest.mark.parametrize("setting", ["TINY", "LOWMEM", "FAST"])
@pytest.mark.parametrize("algorithm", ["ML_DSA_87", "ROUND3_2"])
def test_each_setting_compiles_alone(tmp_path, algorithm, setting):
    only = [
        f"-DDILITHIUM_ONLY_{x}"
        for x in (f"ALGORITHM=DILITHIUM_{algorithm}", f"SETTING=DILITHIUM_{setting}")
    ]
    run(*compiler("gcc m4"), *STRICT, "-Os", *only, "-c", C_FILE, "-o", tmp_path / "dilithium.o")
