"""Every relative link and every path of the repository that a Markdown page names exists."""

import re

import pytest

from dilithium_lowmem.base.paths import SOURCE_ROOT
from tests.support.library import LIBRARY

SOURCES = "common", "crypto_sign", "ds2", "examples", "hw", "ldscripts", "mupq", "tests", "tools"
FOLDERS = "docs", *SOURCES
BUILT = "dist/", "obj/"
PAGES = [*SOURCE_ROOT.glob("*.md"), *(p for f in FOLDERS for p in (SOURCE_ROOT / f).rglob("*.md"))]


def prose(page):
    return re.sub(r"^```.*?^```", "", page.read_text("utf-8"), flags=re.MULTILINE | re.DOTALL)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def broken_links(page):
    for link in re.findall(r"\]\(([^):]+)\)", prose(page)):
        name, _, anchor = link.partition("#")
        target = page.parent / name if name else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            yield link


def missing_paths(page):
    """Takes for a path whatever starts with one of our folders, or is a source in some folder.

    It may start at the root, beside the page or in the library. One with a <placeholder> is none.
    """
    for path in re.findall(r"`([\w.-]+/[\w./-]*)`", prose(page)):
        is_ours = path.split("/")[0] in FOLDERS or re.search(r"\.(c|h|S|inc|py|mk|v|vh)$", path)
        starts = SOURCE_ROOT, page.parent, LIBRARY
        if is_ours and not path.startswith(BUILT) and not any((s / path).exists() for s in starts):
            yield path


@pytest.mark.parametrize("page", sorted(PAGES), ids=lambda page: str(page.relative_to(SOURCE_ROOT)))
def test_what_a_page_names_exists(page):
    assert [*broken_links(page), *missing_paths(page)] == []


def test_planted_faults_are_found(tmp_path):
    page = tmp_path / "page.md"
    page.write_text("# A `b`+\n[a](#a-b) [b](#c) [c](no.md) `tests/` `tests/no/` `math/no.h`\n")
    assert list(broken_links(page)) == ["#c", "no.md"]
    assert list(missing_paths(page)) == ["tests/no/", "math/no.h"]
