"""Code size at -Os on the Cortex-M4, after --gc-sections.

Counted: every byte of code and constants that the link map credits to the library, with the sponge
and the checks of arguments. Not counted: the C library's memcpy and memset, and the caller.
"""

import re
from collections import Counter

import pytest

from dilithium_lowmem.firmware.toolchain import cross_tool
from tests.support import compiler
from tests.support.commands import run
from tests.support.faults import Fault, tree_with
from tests.support.firmware import without_fpu
from tests.support.library import (
    COMMON,
    KECCAK,
    LIBRARY,
)

COMPILER = compiler.ARM_GCC, *without_fpu("m4"), "-Os", *COMMON
# The paper's implementation has one setting, and no tables.
LIKE_THE_PAPER = "-DDILITHIUM_ONLY_SETTING=DILITHIUM_LOWMEM", "-DDILITHIUM_NO_TABLES"
SMALL_CODE, ASSEMBLY = "-DDILITHIUM_SMALL_CODE", "-DDILITHIUM_ASSEMBLY"


def linked_sections(tmp_path, options, functions, fault=None):
    """The sizes of the library's sections in an image that uses these functions."""
    folder = tree_with(fault) / "common/dilithium"
    sources = [folder / "dilithium.c", *[folder / "dilithium_asm.S"] * (ASSEMBLY in options)]
    library = list(map(str, compiler.objects(*COMPILER, *options, *sources)))
    roots = [f"-Wl,-u,dilithium_{name}" for name in functions]
    link = "-nostartfiles", "--specs=nano.specs", f"-Wl,--gc-sections,-e,dilithium_{functions[0]}"
    run(*COMPILER, *link, *roots, *library, "-Wl,-Map=map", "-o", "image", cwd=tmp_path)
    placed = (tmp_path / "map").read_text().partition("Linker script and memory map")[2]
    entries = re.findall(r"^ (\.(?:text|rodata|data|bss)\S*)\s+0x\w+ +(0x\w+) (.+)$", placed, re.M)
    others = {origin for _, size, origin in entries if origin not in library and int(size, 16)}
    assert all(re.search(r"mem(cpy|move|set)", origin) for origin in others), others
    sections = Counter()
    for name, size, origin in entries:
        sections[name] += int(size, 16) * (origin in library)
    assert not any(size for name, size in sections.items() if name.startswith((".data", ".bss")))
    assert all(f".text.dilithium_{name}" in sections for name in functions)
    return sections


def keccak_sections():
    """Those of keccakf1600.c: the permutation, its constants and the two byte routines."""
    names = f"-include{LIBRARY / 'xof/own_keccak.h'}"
    [keccak] = compiler.objects(*COMPILER, SMALL_CODE, names, KECCAK / "keccakf1600.c")
    listing = run(cross_tool("size"), "-A", keccak)
    return re.findall(r"^\.(?:text|rodata)\.\S+", listing, re.M)


def test_all_levels_fit_in_11_kib_of_small_code(tmp_path):
    options = *LIKE_THE_PAPER, SMALL_CODE
    sections = linked_sections(tmp_path, options, ["keygen", "sign", "verify"])
    keccak = sum(sections.pop(name, 0) for name in keccak_sections())
    print(sum(sections.values()), "and Keccak", keccak)
    assert keccak > 0
    assert sum(sections.values()) <= 11 * 1024


@pytest.mark.parametrize(
    ("level", "form", "limit"),
    [
        pytest.param(44, [], 8 * 1024, id="44"),
        pytest.param(44, [SMALL_CODE, ASSEMBLY], 6 * 1024, id="44 small assembly"),
        *(pytest.param(x, [SMALL_CODE], 6 * 1024, id=f"{x} small") for x in (44, 65, 87)),
    ],
)
@pytest.mark.sample("44", "87 small")
def test_a_verifier_keeps_to_its_limit_with_keccak(tmp_path, level, form, limit):
    options = [*LIKE_THE_PAPER, *form, f"-DDILITHIUM_ONLY_ALGORITHM=DILITHIUM_ML_DSA_{level}"]
    sections = linked_sections(tmp_path, options, ["verify"])
    print(sum(sections.values()))
    assert any("keccak_permute" in name and size for name, size in sections.items())
    assert sum(sections.values()) <= limit


ONE_LEVEL = *LIKE_THE_PAPER, "-DDILITHIUM_ONLY_ALGORITHM=DILITHIUM_ML_DSA_44"
WITHOUT_SELF_TESTS = Fault(
    "api/api.h", '#include "self_tests.h"', "", also=('#include "verifier_self_test.h"', "")
)


def test_the_verifiers_self_test_links_no_signer(tmp_path):
    verifier = ["verify", "verify_stored", "key_hash", "mu_init", "mu_update", "mu_final"]
    without = linked_sections(tmp_path, ONE_LEVEL, verifier)
    added = sum(linked_sections(tmp_path, ONE_LEVEL, ["self_test_verifier"]).values())
    added -= sum(without.values())
    print(added)
    assert 1312 + 2420 < added < 1312 + 2420 + 1536  # a key, a signature, and little else


@pytest.mark.long
@pytest.mark.parametrize(
    "options", [LIKE_THE_PAPER, ONE_LEVEL, (), ("-O2",)], ids=["paper", "one level", "-Os", "-O2"]
)
def test_the_self_tests_cost_nothing_unless_they_are_called(tmp_path, options):
    def size(*functions, fault=None):
        return sum(linked_sections(tmp_path, options, functions, fault).values())

    operations = "keygen", "sign", "verify"
    for functions in ["verify"], operations:
        assert size(*functions) == size(*functions, fault=WITHOUT_SELF_TESTS)
    for function in "self_test", "check_key_pair":
        added = size(*operations, function) - size(*operations)
        print(function, added)
        assert 0 < added < 4096
