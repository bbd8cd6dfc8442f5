"""Builds the library with a program of tests/cores for a core that QEMU runs, and runs it."""

from dataclasses import dataclass

from dilithium_lowmem.base.errors import RunError
from dilithium_lowmem.base.paths import SOURCE_ROOT
from dilithium_lowmem.firmware.platforms import PLATFORMS
from dilithium_lowmem.firmware.toolchain import cross_tool
from dilithium_lowmem.run import Qemu
from tests.support import compiler, tools
from tests.support.commands import CommandError
from tests.support.faults import Fault, tree_with
from tests.support.firmware import link_flags

PROGRAMS = SOURCE_ROOT / "tests/cores"
M7, M55 = "mps2-an500", "mps3-an547"
RISCV = RV32, RV32_ZBB = "riscv32-virt", "riscv32-virt-zbb"
M33, M33_WITHOUT_DSP, M23 = "mps2-an505", "mps2-an521", "mps2-an521-m23"
# The cores that only QEMU runs. The simulator has the others too.
QEMU_ONLY = (M33, M33_WITHOUT_DSP, M23, M7, M55, *RISCV)


def need_tools_of(platform):
    if platform in RISCV:
        tools.need("riscv64-unknown-elf-gcc", "qemu-system-riscv32")


@dataclass(frozen=True)
class Firmware:
    """`variant` has more flags for the library, the program and the HAL, after the board's."""

    platform: str
    level: str = "-O2"
    assembly: bool = True
    compiler: str = "gcc"
    variant: tuple[str, ...] = ()
    fault: Fault | None = None

    def __str__(self):
        kernels = "asm" if self.assembly else "C"
        return " ".join((self.platform, self.compiler, self.level, kernels, *self.variant))

    def elf(self, *program):
        """`program` has sources and flags, which the library does not see."""
        need_tools_of(self.platform)
        board, library = PLATFORMS[self.platform], tree_with(self.fault) / "common/dilithium"
        arch = *board.arch_flags, *self.variant
        gcc = cross_tool("gcc", self.platform), *arch
        chosen = (*compiler.arm_clang(), *arch) if self.compiler == "clang" else gcc
        sources = [library / "dilithium.c"]
        if self.assembly:
            sources += ["-DDILITHIUM_ASSEMBLY", library / "dilithium_asm.S"]
        objects = compiler.objects(*chosen, self.level, f"-I{library.parent}/keccak", *sources)
        gcc += "-O2", "-Icommon", "-Icommon/hal", "-Icommon/dilithium/include"
        objects += compiler.objects(*gcc, *board.hal_sources, self.source("calls"))
        objects += compiler.objects(*gcc, "-Wall", "-Wextra", *program)
        return compiler.program(*gcc, *board.libc_flags, *link_flags(self.platform), *objects)

    def source(self, name):
        """The assembly file of that name for this architecture."""
        return PROGRAMS / f"{name}_{'riscv' if self.platform in RISCV else 'arm'}.S"

    def lines(self, elf, given, *options):
        try:
            return Qemu(self.platform, options=options).run(elf, uart_input=given).text.splitlines()
        except RunError as error:
            raise CommandError(f"{elf}: {error}\n{error.output[-300:].decode()}") from None
