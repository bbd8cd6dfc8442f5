"""Which commit the sources come from."""

from .checkout import describe
from .paths import INSTALLED, SOURCE_ROOT, STAMP


def commit() -> str | None:
    """The checkout's commit, or the one that the installed package was built from."""
    return STAMP.get("commit") if INSTALLED else describe(SOURCE_ROOT)
