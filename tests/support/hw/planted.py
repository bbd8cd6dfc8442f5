"""Builds the accelerator's model, as it is or with a fault planted in its RTL."""

import pytest

from hw.harness import model
from tests.support import cache, tools
from tests.support.commands import run
from tests.support.faults import Fault, tree_with


def need_verilator():
    version = run("verilator", "--version").split()[1]
    if int(version.split(".")[0]) < 5:
        tools.lacking(f"Verilator 5, and this system has {version}")
    tools.need("g++")


def rtl_with(module, old, new):
    return tree_with(Fault(f"mldsa_{module}.v", old, new, "hw/rtl")) / "hw/rtl"


def assert_caught(module, old, new, check):
    """check(core) must fail on a core in whose `module` the text `old` has become `new`."""
    need_verilator()
    rtl = rtl_with(module, old, new)
    core = model.Model(cache.directory(rtl, lambda path: model.build(rtl, path)))
    with pytest.raises(AssertionError):
        check(core)


def each_fault(faults):
    """Marks a test that takes a `fault`: the arguments of assert_caught()."""
    cases = [pytest.param(x, id=name, marks=pytest.mark.long) for name, x in faults.items()]
    return pytest.mark.parametrize("fault", cases)
