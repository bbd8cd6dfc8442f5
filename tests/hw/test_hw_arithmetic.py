"""The RTL's rounding on all of Z_q, and its butterflies, against the standard's definitions."""

from pathlib import Path

import pytest

from hw.harness.model import RTL
from tests.support import cache
from tests.support.commands import run
from tests.support.fips204 import Q
from tests.support.hw.planted import need_verilator

HERE = Path(__file__).resolve().parent


def build_bench(directory):
    # Verilator's makefile cannot take a space in a path, and the checkout's may have one.
    (directory / "rtl").symlink_to(RTL)
    sources = ["arithmetic_bench.v", "arithmetic_bench.cpp"]
    for name in sources:
        (directory / name).write_bytes((HERE / name).read_bytes())
    flags = ["-O3", "-y", "rtl", "-CFLAGS", "-std=c++17", "-MAKEFLAGS", "OPT_FAST=-O2"]
    run("verilator", "--cc", "--exe", "--build", *flags, *sources, cwd=directory)


@pytest.mark.long
def test_arithmetic_is_the_standards():
    need_verilator()
    bench = cache.directory("arithmetic bench", build_bench) / "obj_dir/Varithmetic_bench"
    assert int(run(bench, 1).split()[0]) > 8 * Q
