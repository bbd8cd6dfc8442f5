"""Builds a program of tests/safety on the library, as it is or with a fault planted in it."""

import os
import re
import shutil
import subprocess
from pathlib import Path
from typing import NamedTuple

HERE = Path(__file__).parent / "safety"
COMMON = HERE.parents[1] / "common"


class Fault(NamedTuple):
    """In a file of common/dilithium, `old` becomes `new`. White space in `old` matches any."""

    file: str
    old: str
    new: str


def common_with(fault, directory):
    """The directory common/, or a copy of it that has the fault, with crypto_sign/ beside it."""
    if fault is None:
        return COMMON
    common = Path(shutil.copytree(COMMON, directory / "common"))
    shutil.copytree(COMMON.parent / "crypto_sign", directory / "crypto_sign")
    plant(fault, common / "dilithium")
    return common


def plant(fault, directory):
    path = directory / fault.file
    pattern = r"\s+".join(map(re.escape, fault.old.split()))
    text, count = re.subn(pattern, lambda _: fault.new, path.read_text(), count=1)
    assert count == 1, f"{fault.file} no longer has the text in which this fault is planted"
    path.write_text(text)


def shared_directory(tmp_path_factory, name):
    """One directory for all the workers of this run."""
    base = tmp_path_factory.getbasetemp()
    directory = (base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / name
    directory.mkdir(exist_ok=True)
    return directory


def build_host(directory, source, *flags, compiler="gcc", fault=None):
    common, program = common_with(fault, directory), directory / Path(source).stem
    includes = [f"-I{common}/{each}" for each in ("", "keccak", "dilithium/include")]
    subprocess.run([compiler, *flags, *includes, HERE / source, "-o", program], check=True)
    return program
