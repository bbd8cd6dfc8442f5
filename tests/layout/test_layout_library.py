"""The library keeps the shape that common/dilithium/README.md describes to its readers."""

import re

import pytest

from dilithium_lowmem.base.paths import SOURCE_ROOT
from dilithium_lowmem.export.flatten import INCLUDE
from tests.support import compiler
from tests.support.commands import attempt, run
from tools import own_names

LIBRARY = SOURCE_ROOT / "common/dilithium"
LAYERS = ("", "pqm4", "api", "extras", "mldsa", "math", "xof", "backend", "base", "include")
SOURCES = sorted(x for x in LIBRARY.rglob("*") if x.suffix in (".c", ".h", ".S", ".inc"))
INCLUDES = [f"-I{SOURCE_ROOT}/common/{each}" for each in ("", "keccak")]
SCHEME = ("-DDILITHIUM_LEVEL=2", "-DDILITHIUM_FIPS204=1", "-DDILITHIUM_ONLY_SETTING=2")
ASKS_FOR_THE_CORE = re.compile(r"__arm__|__thumb|__ARM_|__riscv|BACKEND_ARMV\w+|__asm__[^(]*\(\"\w")


def layer_of(path):
    folders = path.relative_to(LIBRARY).parts[:-1]
    return folders[0] if folders else ""


def upward_includes(path, text):
    targets = [(path.parent / name).resolve() for _, name in INCLUDE.findall(text)]
    ours = [each for each in targets if each.is_file() and each.is_relative_to(LIBRARY)]
    return [x.name for x in ours if LAYERS.index(layer_of(x)) < LAYERS.index(layer_of(path))]


def test_includes_point_one_way():
    assert {layer_of(path) for path in SOURCES} == set(LAYERS)
    found = {x.relative_to(LIBRARY).as_posix(): upward_includes(x, x.read_text()) for x in SOURCES}
    # Each of these two takes the place of the sparse product, under its option.
    exception = {"mldsa/products.h": ["small_ntt.h", "kronecker.h"]}
    assert {name: each for name, each in found.items() if each} == exception


def test_without_options_the_library_reads_none_of_the_extras():
    read = run("cc", "-MM", *INCLUDES, LIBRARY / "dilithium.c")
    assert "mldsa/sign.h" in read and "extras/" not in read


def test_an_upward_include_is_noticed():
    assert upward_includes(LIBRARY / "math/field.h", '#include "../mldsa/sign.h"') == ["sign.h"]


def test_the_public_headers_include_nothing_of_ours():
    assert not [x for x in (LIBRARY / "include").iterdir() if INCLUDE.search(x.read_text())]


def test_only_the_back_end_asks_which_core_it_is_built_for():
    written = (path for path in SOURCES if path != own_names.OUTPUT)
    asking = {layer_of(path) for path in written if ASKS_FOR_THE_CORE.search(path.read_text())}
    assert asking == {"backend"}


def test_every_header_parses_alone():
    headers = [path for path in SOURCES if path.suffix == ".h"]
    command = "cc", "-std=c99", "-fsyntax-only", "-Werror=implicit", *INCLUDES, "-xc"
    run(*command, *(path for path in headers if layer_of(path) != "pqm4"))
    run(*command, *SCHEME, *(path for path in headers if layer_of(path) == "pqm4"))


def test_the_depth_of_the_wipe_has_one_home():
    folders = "common", "crypto_sign", "ds2", "mupq"
    files = [x for f in folders for x in (SOURCE_ROOT / f).rglob("*") if x.suffix in (".h", ".py")]
    figure = re.compile(r"STACK_WIPE_BYTES[ =]+\d")
    assert [x.name for x in files if figure.search(x.read_text())] == ["stack_depth.h"]


def test_the_map_of_the_standard_names_functions_that_exist():
    page = (LIBRARY / "README.md").read_text()
    rows = re.findall(r"\| (`\w+`[^|]*) \| `(\w+/\w+\.h)` \|$", page, re.MULTILINE)
    assert len(rows) > 30
    for cell, file in rows:
        for name in re.findall(r"`(\w+)`", cell):
            assert re.search(rf"^[A-Z].*\b{name}\(", (LIBRARY / file).read_text(), re.M), name


@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        ("1312u", "1313u"),
        ("3309u", "3308u"),
        ("algorithm, 4u, 5u, 7u", "algorithm, 4u, 5u, 6u"),
        ("define DILITHIUM_OPERATION_ ", "define DILITHIUM_OPERATION_ 8u + "),
        ("define DILITHIUM_GENERATOR_ ", "define DILITHIUM_GENERATOR_ 8u + "),
        ("define DILITHIUM_SIGNER_ ", "define DILITHIUM_SIGNER_ 8u + "),
        ("define DILITHIUM_VERIFIER_ ", "define DILITHIUM_VERIFIER_ 8u + "),
        ("define DILITHIUM_SEED_AREA_ ", "define DILITHIUM_SEED_AREA_ 8u + "),
        ("define DILITHIUM_STORED_AREA_ ", "define DILITHIUM_STORED_AREA_ 8u + "),
        ("- 32u + 4u", "- 32u"),
        ("8u + 4u + 32u + 32u", "8u + 32u + 32u"),
    ],
)
def test_a_wrong_size_in_the_header_stops_the_build(right, wrong, tmp_path):
    header = (LIBRARY / "include/dilithium.h").read_text()
    assert right in header
    (tmp_path / "wrong.h").write_text(header.replace(right, wrong))
    flags = "-fsyntax-only", *INCLUDES, "-include", tmp_path / "wrong.h"
    done = attempt("cc", *flags, LIBRARY / "dilithium.c")
    assert done.returncode != 0 and "negative" in done.stderr


@pytest.mark.parametrize("core", ["cortex-m3", "cortex-m0plus"])
def test_ds2_exports_no_symbol_of_the_library(core):
    flags = f"-mcpu={core}", "-mthumb", *INCLUDES
    [kernels] = compiler.objects(compiler.ARM_GCC, *flags, SOURCE_ROOT / "ds2/src/ds2_asm.S")
    exported = run("arm-none-eabi-nm", "-g", "-j", "--defined-only", kernels).split()
    assert len(exported) >= 6 and all(name.startswith("ds2_") for name in exported), exported
