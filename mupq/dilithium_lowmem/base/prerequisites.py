"""Says what to install when a program is missing."""

import os
import shutil
import subprocess
from collections.abc import Sequence

from .errors import BuildError
from .paths import INSTALLED

_CROSS_PACKAGES = "gcc-arm-none-eabi libnewlib-arm-none-eabi"
_RISCV_PACKAGES = "gcc-riscv64-unknown-elf picolibc-riscv64-unknown-elf qemu-system-misc"
_PACKAGES = {"make": "make", "qemu-system-arm": "qemu-system-arm"}


def not_installed(program: str) -> str:
    """The message for a missing make, QEMU or cross tool."""
    packages = _RISCV_PACKAGES if "riscv" in program else _PACKAGES.get(program, _CROSS_PACKAGES)
    return f"{program} is not installed; {_remedy(packages)}"


def check_toolchain() -> None:
    """Names all that a build lacks at once, and not once for each implementation."""
    gcc = f"{os.environ.get('CROSS_PREFIX', 'arm-none-eabi')}-gcc"
    missing = {}
    if not shutil.which("make"):
        missing["make"] = "make"
    if not shutil.which(gcc):
        missing[gcc] = _CROSS_PACKAGES
    elif not _has_libc(gcc):
        missing[f"the C library of {gcc}"] = "libnewlib-arm-none-eabi"
    if missing:
        raise BuildError(f"cannot find {' or '.join(missing)}; {_remedy(*missing.values())}")


def check_compiler(gcc: str, flags: Sequence[str]) -> None:
    """The same for a board with a toolchain of its own. Its flags may select the C library."""
    if not shutil.which(gcc):
        raise BuildError(not_installed(gcc))
    if not _has_libc(gcc, *flags):
        raise BuildError(not_installed(f"the C library of {gcc}"))


def _remedy(*packages: str) -> str:
    if not INSTALLED:
        board = " PLATFORM=riscv32-virt" if _RISCV_PACKAGES in packages else ""
        return f"`make setup{board}` installs it"
    return f"run `sudo apt install {' '.join(packages)}`, or install your system's equivalent"


def _has_libc(*gcc: str) -> bool:
    done = subprocess.run([*gcc, "-E", "-"], input=b"#include <string.h>\n", capture_output=True)
    return done.returncode == 0
