"""The snippets of docs/small-ram.md compile, and work together."""

import re

from dilithium_lowmem.base.paths import SOURCE_ROOT
from tests.support.commands import run
from tests.support.library import SANITISED, on_host


def test_the_snippets_run(tmp_path):
    manual = (SOURCE_ROOT / "docs/small-ram.md").read_text()
    snippets = re.findall(r"^```c\n(.*?)^```", manual, re.MULTILINE | re.DOTALL)
    (tmp_path / "snippets.h").write_text("\n".join(snippets))
    program = "-Werror", "-pedantic", f"-I{tmp_path}", SOURCE_ROOT / "tests/streams/manual.c"
    run(on_host((*SANITISED, "-DDILITHIUM_YIELD=on_yield"), *program))
