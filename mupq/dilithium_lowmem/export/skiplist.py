"""Entries for pqm4's skiplist.py, from the stack that the exported directories use on QEMU."""

import functools
import math
import os
import tempfile
from collections.abc import Sequence
from pathlib import Path

from ..base.errors import HarnessError
from ..base.parallel import run_all
from ..firmware import build, parse
from ..firmware.select import Implementation
from ..run import make_runner

PLATFORM = "mps2-an386"

# What pqm4's stack image needs beyond ours: more static data in its HAL and C library, and the 32
# bytes that its estimate adds.
PQM4_EXTRA_BYTES = 1272 + 32


def lines(directories: Sequence[Path]) -> list[str]:
    implementations = [Implementation.at(directory) for directory in directories]
    jobs = os.cpu_count() or 1
    with tempfile.TemporaryDirectory() as scratch:
        measure = functools.partial(_memory, build.Config(PLATFORM, build_dir=Path(scratch)))
        outcomes = dict(run_all(measure, implementations, jobs=jobs, label="stack"))
    result = []
    for each in implementations:
        memory = outcomes[each]
        if isinstance(memory, HarnessError):
            raise memory
        entry = {"scheme": each.scheme, "implementation": each.impl, "estmemory": memory}
        result.append(f"    {entry},")
    return result


def _memory(config: build.Config, implementation: Implementation) -> int:
    """pqm4's estimate: the deepest stack and the image's static data, in whole KiB."""
    elf = build.build(implementation, "stack", config)
    (stack,) = parse.records("stack", make_runner(PLATFORM).run(elf).text, 1)
    size = parse.size_record(build.size_listing(elf))
    total = max(stack.values()) + size[".data bytes:"] + size[".bss bytes:"] + PQM4_EXTRA_BYTES
    return math.ceil(total / 1024) * 1024
