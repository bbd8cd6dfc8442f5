"""docs/library.md agrees with the header."""

import re

from dilithium_lowmem.base.paths import SOURCE_ROOT
from tests.support import compiler
from tests.support.commands import run
from tests.support.library import (
    COMMON,
    LIBRARY,
    PROGRAMS,
    SANITISED,
    on_host,
)

MANUAL = (SOURCE_ROOT / "docs/library.md").read_text()


def test_the_examples_run(tmp_path):
    examples = re.findall(r"^```c\n(.*?)^```", MANUAL, re.MULTILINE | re.DOTALL)
    (tmp_path / "examples.h").write_text("\n".join(examples))
    run(on_host(SANITISED, "-Werror", "-pedantic", f"-I{tmp_path}", PROGRAMS / "manual.c"))


def test_the_sizes_are_the_headers():
    page = (SOURCE_ROOT / "docs/self-tests.md").read_text()
    claims = [
        (macro.replace("algorithm", level), int(cell.replace(",", "")))
        for macro, cells in re.findall(r"^\| `DILITHIUM_(.*?)`.*?\|(.*)\|$", page, re.MULTILINE)
        for level, cell in zip(("44", "65", "87"), cells.split("|"), strict=True)
    ]
    for name, cells in re.findall(r"^\| `(DILITHIUM_\w+)` \|([\d,| ]+)\|$", MANUAL, re.MULTILINE):
        *level, first, second, third = (int(cell.replace(",", "")) for cell in cells.split("|"))
        if level:
            uses = "KEYGEN", "SIGN", "VERIFY"
            macros = [f"{use}_WORKSPACE_BYTES({level[0]}, {name})" for use in uses]
        else:
            macros = [f"{item}_BYTES({name})" for item in ("PUBLIC_KEY", "SECRET_KEY", "SIGNATURE")]
        claims += zip(macros, (first, second, third), strict=True)
    assert len(claims) == 3 * (2 + 6 + 9)
    source = "".join(f'_Static_assert(DILITHIUM_{m} == {size}, "{m}");\n' for m, size in claims)
    arguments = "-include", "dilithium.h", "-fsyntax-only", "-xc", "-"
    run(compiler.ARM_GCC, *COMMON, *arguments, stdin=source)


def test_every_error_is_listed():
    header = (LIBRARY / "include/dilithium.h").read_text()
    errors = re.findall(r"#define DILITHIUM_ERROR_(\w+)", header)
    assert re.findall(r"^\| `(?!DILITHIUM)([A-Z_]+)` \|", MANUAL, re.MULTILINE) == errors
