"""Calls to make and the cross tools."""

import functools
import os
import subprocess
from collections.abc import Sequence
from pathlib import Path

from ..base.errors import BuildError
from ..base.prerequisites import check_compiler, not_installed
from .platforms import DEFAULT_PLATFORM, PLATFORMS

# make reads these from the environment. Left over from a calling make, they would change a build
# behind the back of its configuration. CROSS_PREFIX and WERROR do pass.
_MAKE_STATE = frozenset(
    {"MAKEFLAGS", "MFLAGS", "MAKELEVEL", "BUILD_DIR", "IMPLEMENTATION_PATH", "EXTRA_LDFLAGS"}
    | {"MUPQ_NAMESPACE", "MUPQ_ITERATIONS", "PROGRAM_CFLAGS", "SCHEME_CFLAGS"}
)


def cross_tool(name: str, platform: str = DEFAULT_PLATFORM) -> str:
    # make also builds for boards that PLATFORMS leaves out, with the default toolchain.
    toolchain = PLATFORMS.get(platform, PLATFORMS[DEFAULT_PLATFORM]).toolchain
    return f"{os.environ.get('CROSS_PREFIX', toolchain)}-{name}"


def check_tools_of(platform: str) -> None:
    """Says what to install for a board that the default toolchain does not build for."""
    board = PLATFORMS.get(platform, PLATFORMS[DEFAULT_PLATFORM])
    if board.toolchain != PLATFORMS[DEFAULT_PLATFORM].toolchain:
        check_compiler(cross_tool("gcc", platform), board.arch_flags)


def call(command: Sequence[str | Path], *, cwd: Path | None = None, stdin: str = "") -> str:
    """Returns a tool's standard output, or raises BuildError with its diagnostics."""
    environment = {key: value for key, value in os.environ.items() if key not in _MAKE_STATE}
    try:
        done = subprocess.run(
            command, cwd=cwd, env=environment, input=stdin, capture_output=True, errors="replace"
        )
    except FileNotFoundError:
        raise BuildError(not_installed(str(command[0]))) from None
    if done.returncode:
        raise BuildError(f"{command[0]} failed:\n{done.stderr.rstrip()}")
    return done.stdout


@functools.cache
def expand_macro(header: Path, macro: str) -> str:
    """What the preprocessor makes of `macro` after `header`."""
    command = [cross_tool("gcc"), "-E", "-P", "-imacros", str(header), "-"]
    return call(command, stdin=macro).strip().rpartition("\n")[2]
