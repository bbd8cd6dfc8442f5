"""The C on the README's first screen makes a valid signature."""

import re

from dilithium_lowmem.base.paths import SOURCE_ROOT
from tests.support.commands import run
from tests.support.library import PROGRAMS, SANITISED, on_host


def test_the_example_signs(tmp_path):
    readme = (SOURCE_ROOT / "README.md").read_text("utf-8")
    [example] = re.findall(r"^```c\n(.*?)^```", readme, re.MULTILINE | re.DOTALL)
    (tmp_path / "example.h").write_text(example)
    run(on_host(SANITISED, "-Werror", "-pedantic", f"-I{tmp_path}", PROGRAMS / "readme.c"))
