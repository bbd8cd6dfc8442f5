"""What only some tests need. Without one of these its own tests skip, and the others run.

commands.py asks for every program that it starts. A test calls need() itself only for a tool that
something else starts, such as make or cocotb.
"""

import importlib.util
import os
import shutil
from pathlib import Path

import pytest

PROGRAMS = frozenset(
    {"clang", "clang++", "cmake", "g++", "git", "openocd", "valgrind"}
    | {"iverilog", "verilator", "yosys"}
    | {"riscv64-unknown-elf-gcc", "qemu-system-riscv32"}
    | {"frama-c", "why3", "cvc4"}
)
MODULES = frozenset({"cocotb", "cocotbext.axi"})


def lacking(what):
    pytest.skip(f"needs {what}")


def need(*names):
    for name in names:
        assert name in PROGRAMS | MODULES, f"{name} is not an optional tool"
        if not (shutil.which(name) if name in PROGRAMS else _can_import(name)):
            lacking(f"{name}, which is not installed")


def given_path(variable):
    """Vectors from elsewhere, whose place an environment variable gives."""
    if not os.environ.get(variable):
        lacking(f"{variable}, which is not set")
    return Path(os.environ[variable])


def _can_import(name):
    try:
        return importlib.util.find_spec(name) is not None
    except ModuleNotFoundError:  # its parent package
        return False
