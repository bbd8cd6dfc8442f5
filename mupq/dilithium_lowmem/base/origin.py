"""Which release and commit the sources come from."""

import re

from .checkout import describe
from .paths import INSTALLED, SOURCE_ROOT, STAMP


def commit() -> str | None:
    """The checkout's commit, or the one that the installed package was built from."""
    return STAMP.get("commit") if INSTALLED else describe(SOURCE_ROOT)


def version() -> str:
    header = (SOURCE_ROOT / "common/dilithium/include/dilithium.h").read_text("utf-8")
    versions: list[str] = re.findall(r'#define DILITHIUM_VERSION "([^"]+)"', header)
    return versions[0]
