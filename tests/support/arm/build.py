"""The ARM builds that the safety checks examine, and their disassembly."""

import re
from dataclasses import dataclass, field
from functools import cache
from itertools import product
from pathlib import Path
from typing import NamedTuple

import pytest

from dilithium_lowmem.firmware.platforms import PLATFORMS
from dilithium_lowmem.firmware.toolchain import cross_tool
from tests.support import compiler
from tests.support.arm.shapes import PRIVATE
from tests.support.commands import run
from tests.support.cover import covering, in_turn
from tests.support.faults import Fault, tree_with
from tests.support.firmware import CORES, WB55

HERE = Path(__file__).parent
# With this flag, each declassification leaves a symbol that the tracer can find.
MARKERS = f"-include{HERE / 'markers.h'}"
KRONECKER = "-DDILITHIUM_SMALL_PRODUCT=DILITHIUM_KRONECKER"
YIELD = "-DDILITHIUM_YIELD=count_down"  # of arm_stub.c
AES = "dilithium2aes-lowmem/asm"
AES_ENGINE = ("-DDILITHIUM_AES_ENGINE", PLATFORMS[WB55].aes_driver)
# On these cores, the time of an IT block can show its condition. Their code runs on the simulated
# Cortex-M4, which has every instruction that the compilers choose for the library.
SHOW_IT_BLOCKS = {"m33": "mps2-an505", "m33-nodsp": "mps2-an521", "m7": "mps2-an500"}
ARCH_FLAGS = CORES | {core: PLATFORMS[board].arch_flags for core, board in SHOW_IT_BLOCKS.items()}
LINK = (
    "-nostartfiles",
    "--specs=nano.specs",
    "-Wl,-n,-e,main,--no-enum-size-warning,-z,noexecstack",
)
LINK += ("-Wl,--section-start=.vectors=0x08000000,-Ttext=0x08000010,-Tbss=0x20000000",)
LINK += ("-Wl,--defsym=__stack_limit=0x20000100",)


@dataclass(frozen=True)
class Build:
    """`what` is an implementation under crypto_sign/, "library", or "portable library"."""

    what: str
    core: str = "m4"
    compiler: str = "gcc"
    flags: tuple[str, ...] = ("-O3",)
    fault: Fault | None = None
    algorithm: int = field(default=44, repr=False)  # which one a library is asked for

    def __str__(self):
        flags = (flag for flag in self.flags if str(flag).startswith("-"))
        return " ".join((self.what, self.core, self.compiler, *flags))

    @property
    def is_library(self):
        return self.what.endswith("library")

    def sources(self, common):
        if self.what == "portable library":
            return [common / "dilithium/dilithium.c"]
        if self.what == "library":
            return ["-DDILITHIUM_ASSEMBLY", *sorted((common / "dilithium").glob("dilithium*.[cS]"))]
        keccak = (common / "keccak").glob("keccakf1600*.[cS]")
        return sorted([*(common.parent / "crypto_sign" / self.what).glob("*.[cS]"), *keccak])

    def elf(self, *more_flags):
        return _image(self, more_flags)


@cache
def _image(build, more_flags):
    arch = ARCH_FLAGS[build.core]
    common, gcc = tree_with(build.fault) / "common", (compiler.ARM_GCC, *arch)
    command = (*compiler.arm_clang(), *arch) if build.compiler == "clang" else gcc
    # -g1 gives the unwinding tables, and is much quicker than -g.
    options = "-g1", *build.flags, f"-I{common}", f"-I{common}/keccak", *more_flags
    objects = compiler.objects(*command, *options, *build.sources(common))
    objects += compiler.objects(*gcc, "-g1", "-O1", HERE / "arm_stub.c")
    return compiler.program(*gcc, *LINK, *sorted(objects, key=lambda path: path.name))


def builds():
    """For pytest: a sample that covers every core, compiler and setting, then all the rest."""
    sample = [
        Build("ml-dsa-44-lowmem/asm"),
        Build("ml-dsa-65-lowmem/tiny"),
        Build("m4-asm-ntt/dilithium2"),
        Build("ml-dsa-44-lowmem/asm", "m3"),
        Build("ml-dsa-44-lowmem/asm", "m0"),
        Build(AES),
        Build(AES, "m0"),
        Build(AES, flags=("-O3", *AES_ENGINE)),
        Build("library", "m4", "clang", ("-O2",)),
        Build("library", "m0", "clang", ("-Os",)),
        Build("portable library", "m3", "clang", ("-Os",)),
        Build("portable library", "m0", "gcc", ("-Os",)),
    ]
    # The portable library has all of the C, so it meets every core under every compiler and level.
    # The others differ from it in their kernels or in what folds away, and meet each pair of those.
    ways = CORES, ("gcc", "clang"), ("-O2", "-O3", "-Os")
    others = ["library", "m4-asm-ntt/ml-dsa-65", "dilithium3aes-lowmem/asm"]
    others += ["ml-dsa-44-lowmem/opt", "dilithium3-lowmem/asm", "ml-dsa-87-lowmem/tiny"]
    rows = [*product(["portable library"], *ways), *covering(product(others, *ways), 2)]
    # A library runs the levels 44 and 65 in turn, which between them have each eta and gamma.
    rest = [
        Build(what, core, compiler, (level,), algorithm=algorithm if "library" in what else 44)
        for (what, core, compiler, level), algorithm in in_turn(rows, (65, 65, 44, 44))
    ]
    options = PRIVATE, "-DDILITHIUM_SMALL_PRODUCT=DILITHIUM_SMALL_NTT", KRONECKER
    rows = covering(product(("library", "ml-dsa-65-lowmem/tiny"), CORES, options), 2)
    rest += [Build(what, core, "gcc", ("-O2", option)) for what, core, option in rows]
    return [
        pytest.param(
            each,
            id=f"{each} {each.algorithm}" if each.is_library else str(each),
            marks=() if each in sample else pytest.mark.long,
        )
        for each in dict.fromkeys(sample + rest)
    ]


def builds_for_every_shape():
    """For pytest: the library on each core, at each level, and with each option that changes the
    plans or their loops."""
    chosen = [
        Build("library", "m4", "clang", ("-O2",)),
        Build("library", "m0", "gcc", ("-Os", YIELD)),
        Build("portable library", "m3", "gcc", ("-O2", PRIVATE)),
        Build("library", "m4", "gcc", ("-O3", PRIVATE), algorithm=65),
        Build("library", "m4", "gcc", ("-Os",), algorithm=87),
    ]
    return [pytest.param(each, id=f"{each} {each.algorithm}") for each in chosen]


class Instruction(NamedTuple):
    address: int
    name: str  # without .w or .n; with its condition
    operands: str


REGISTERS = {f"r{n}": n for n in range(13)} | {"sb": 9, "sl": 10, "fp": 11, "ip": 12}
REGISTERS |= {"sp": 13, "lr": 14, "pc": 15}


def symbols(elf):
    """Name, address and size of what is in the code; the size is 0 for a label."""
    listing = run(cross_tool("nm"), "-S", "-n", elf)
    found = re.findall(r"^(\w+) (?:(\w+) )?[TtWw] (\S+)$", listing, re.MULTILINE)
    return [(name, int(address, 16), int(size or "0", 16)) for address, size, name in found]


def disassemble(elf):
    listing = run(cross_tool("objdump"), "-d", "--no-show-raw-insn", elf)
    line = r"^ *([0-9a-f]+):\t([a-z]\w*)\S*(?:\t([^@;\n]*))?"
    found = re.findall(line, listing, re.MULTILINE)
    return [Instruction(int(at, 16), name, operands.strip()) for at, name, operands in found]
