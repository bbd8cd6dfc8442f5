"""The manual's examples, sizes and lists agree with the library."""

import re
from collections import Counter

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
TABLES = (SOURCE_ROOT / "docs/tables.md").read_text()
LEVELS = "44", "65", "87"


def numbers(text):
    return [int(each.replace(",", "")) for each in re.findall(r"\d[\d,]*", text)]


def test_the_examples_run(tmp_path):
    examples = re.findall(r"^```c\n(.*?)^```", MANUAL + TABLES, re.MULTILINE | re.DOTALL)
    (tmp_path / "examples.h").write_text("\n".join(examples))
    run(on_host(SANITISED, "-Werror", "-pedantic", f"-I{tmp_path}", PROGRAMS / "manual.c"))


def stated_sizes():
    """Pairs of a macro, without its prefix, and the size that a page gives for it."""
    for name, cells in re.findall(r"^\| `(DILITHIUM_\w+)` \|([\d,| ]+)\|$", MANUAL, re.MULTILINE):
        *levels, first, second, third = numbers(cells)
        for level in levels:
            uses = "KEYGEN", "SIGN", "VERIFY"
            macros = [f"{use}_WORKSPACE_BYTES({level}, {name})" for use in uses]
            yield from zip(macros, (first, second, third), strict=True)
        if not levels:
            macros = [f"{item}_BYTES({name})" for item in ("PUBLIC_KEY", "SECRET_KEY", "SIGNATURE")]
            yield from zip(macros, (first, second, third), strict=True)

    [cell] = re.findall(r"^\| Bytes \|.*\|(.*)\|$", TABLES, re.MULTILINE)
    yield from zip([f"PUBLIC_TABLE_BYTES({each})" for each in LEVELS], numbers(cell), strict=True)

    page = (SOURCE_ROOT / "docs/self-tests.md").read_text()
    for level, cells in re.findall(r"^\|[^|]* ML-DSA-(\d+)[^|]*\|(.*)\|$", page, re.MULTILINE):
        macros = (
            f"SELF_TEST_WORKSPACE_BYTES({level})",
            f"VERIFY_STORED_WORKSPACE_BYTES({level}, DILITHIUM_TINY)",
            f"KEY_PAIR_WORKSPACE_BYTES({level}, DILITHIUM_TINY)",
        )
        yield from zip(macros, numbers(cells), strict=True)


def test_the_sizes_are_the_headers():
    claims = list(stated_sizes())
    assert len(claims) == 3 * (6 + 9 + 1 + 3)
    source = "".join(f'_Static_assert(DILITHIUM_{m} == {size}, "{m}");\n' for m, size in claims)
    arguments = "-include", "dilithium.h", "-fsyntax-only", "-xc", "-"
    run(compiler.ARM_GCC, *COMMON, *arguments, stdin=source)


def test_every_error_is_listed():
    header = (LIBRARY / "include/dilithium.h").read_text()
    errors = re.findall(r"#define DILITHIUM_ERROR_(\w+)", header)
    assert re.findall(r"^\| `(?!DILITHIUM)([A-Z_]+)` \|", MANUAL, re.MULTILINE) == errors


def test_every_declassification_is_listed():
    """Each file with a mark has a row. One row may stand for several marks."""
    page = (SOURCE_ROOT / "docs/security.md").read_text().partition("## What may leak")[2]
    rows = Counter(re.findall(r"`(\w+\.h)`", page.partition("\n## ")[0]))
    marks = Counter(
        path.name
        for path in LIBRARY.rglob("*.h")
        for _ in re.findall(r"^ +DECLASSIFY\(", path.read_text(), re.MULTILINE)
    )
    assert rows.keys() == marks.keys()
    assert rows <= marks
