"""The builds of the DS2 library that its checks examine, as it is or with a fault planted in it."""

from dilithium_lowmem.base.paths import SOURCE_ROOT
from tests.support.arm.build import Build
from tests.support.faults import Fault

PROGRAMS = SOURCE_ROOT / "tests/ds2"


def ds2_fault(file, old, new):
    return Fault(file, old, new, "ds2/src")


class ArmBuild(Build):
    """`what` is "assembly" or "portable"; `algorithm` is the set that it is asked for."""

    def sources(self, common):
        library = common.parent / "ds2/src"
        if self.what == "portable":
            return [library / "ds2.c"]
        return ["-DDILITHIUM_ASSEMBLY", library / "ds2.c", library / "ds2_asm.S"]
