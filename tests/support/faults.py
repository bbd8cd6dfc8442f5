"""Plants a fault in a copy of the sources, so that a test can show that its check finds it."""

import re
import shutil
from typing import NamedTuple

from dilithium_lowmem.base.paths import SOURCE_ROOT
from tests.support import cache

COPIED = ("common", "crypto_sign", "ds2/include", "ds2/src", "hw/rtl")


class Fault(NamedTuple):
    """In `file` under `folder`, the first `old` becomes `new`. White space in `old` matches any.

    `also` is a second old and new text, for a defence that the file has twice.
    """

    file: str
    old: str
    new: str
    folder: str = "common/dilithium"
    also: tuple[str, str] | None = None


class NotPlantedError(Exception):
    pass


def tree_with(fault):
    """The project's root if `fault` is None, or else that of a copy which has the fault."""

    def plant(root):
        for part in COPIED:
            shutil.copytree(SOURCE_ROOT / part, root / part)
        path = root / fault.folder / fault.file
        text = path.read_text()
        for old, new in filter(None, [(fault.old, fault.new), fault.also]):
            found = re.search(r"\s+".join(map(re.escape, old.split())), text)
            if not found:
                raise NotPlantedError(f"{fault.file} no longer has the text `{old}`")
            text = text[: found.start()] + new + text[found.end() :]
        path.write_text(text)

    return SOURCE_ROOT if fault is None else cache.directory(fault, plant)
