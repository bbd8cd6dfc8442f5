"""The RTL's rounding on all of Z_q, and its butterflies, against the standard's definitions."""

import subprocess
from pathlib import Path

import pytest
from fips204 import Q

HERE = Path(__file__).resolve().parent
RTL = HERE.parents[1] / "hw" / "rtl"


@pytest.mark.parametrize("stride", [101, pytest.param(1, marks=pytest.mark.long)])
def test_arithmetic_is_the_standards(tmp_path, stride):
    # Verilator's makefile cannot take a space in a path, and the checkout's may have one.
    (tmp_path / "rtl").symlink_to(RTL)
    sources = ["arithmetic_bench.v", "arithmetic_bench.cpp"]
    for name in sources:
        (tmp_path / name).write_bytes((HERE / name).read_bytes())
    flags = ["-O3", "-y", "rtl", "-CFLAGS", "-std=c++17", "-MAKEFLAGS", "OPT_FAST=-O2"]
    subprocess.run(
        ["verilator", "--cc", "--exe", "--build", *flags, *sources], cwd=tmp_path, check=True
    )

    bench = tmp_path / "obj_dir" / "Varithmetic_bench"
    run = subprocess.run([bench, str(stride)], capture_output=True, text=True, check=False)
    assert run.returncode == 0, run.stdout
    assert int(run.stdout.split()[0]) > 8 * Q
