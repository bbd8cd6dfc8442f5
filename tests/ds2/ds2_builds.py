"""The builds of the DS2 library that its checks examine, as it is or with a fault planted in it."""

import shutil
import subprocess
from pathlib import Path

from arm_build import Build
from safety_support import COMMON, plant

HERE = Path(__file__).parent


def tree_with(fault, directory):
    """The project's root, or a copy of the library that has the fault in a file of ds2/src."""
    if fault is None:
        return COMMON.parent
    for part in "common", "ds2/include", "ds2/src":
        shutil.copytree(COMMON.parent / part, directory / part)
    plant(fault, directory / "ds2/src")
    return directory


def build_program(directory, source, *flags, compiler="gcc", fault=None):
    root, program = tree_with(fault, directory), directory / Path(source).stem
    includes = f"-I{root}", f"-I{root}/common/keccak"
    subprocess.run([compiler, *flags, *includes, HERE / source, "-o", program], check=True)
    return program


class ArmBuild(Build):
    """`what` is "assembly" or "portable"; `algorithm` is the set that it is asked for."""

    def common(self, directory):
        return tree_with(self.fault, directory) / "common"

    def sources(self, common):
        library = common.parent / "ds2/src"
        if self.what == "portable":
            return [library / "ds2.c"]
        return ["-DDILITHIUM_ASSEMBLY", library / "ds2.c", library / "ds2_asm.S"]
