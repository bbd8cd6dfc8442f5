"""Links the library or a scheme with any compiler and flags, into an image that is only read."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from ..base.errors import HarnessError
from ..base.paths import SOURCE_ROOT
from ..firmware.toolchain import call
from . import code

COMMON = SOURCE_ROOT / "common"
LIBRARY = "library"
_DS2 = SOURCE_ROOT / "ds2"
_MACHINE_FLAGS = ("-mcpu=", "-mthumb", "-mfloat-abi=", "-mfpu=", "-march=", "-mabi=")

# What the firmware would supply. A source among the flags can replace the generator.
_STAND_INS = """\
__attribute__((weak, used)) int PQCLEAN_randombytes(void) { return 0; }
__attribute__((weak, used)) void __stack_chk_fail(void) { for (;;) {} }
__attribute__((weak, used)) void *__stack_chk_guard;
"""
_LINKER_SCRIPT = "SECTIONS { . = 0x10000; .text : { *(.text .text.*) } }\n"
# Nothing calls the entry points, so both the linker and LTO must be told to keep them.
_KEEP_EVERYTHING = "-Wl,--no-gc-sections,--export-dynamic,--entry=0"


@dataclass(frozen=True)
class Probe:
    compiler: tuple[str, ...]
    flags: tuple[str, ...]  # they may name more sources, such as an engine's driver
    subject: str = LIBRARY  # or "ds2", or a directory with pqm4's API

    def sources(self) -> list[Path]:
        if self.subject in (LIBRARY, "ds2"):
            main = (
                COMMON / "dilithium/dilithium.c" if self.subject == LIBRARY else _DS2 / "src/ds2.c"
            )
            has_assembly = any(flag.startswith("-DDILITHIUM_ASSEMBLY") for flag in self.flags)
            own = [main, main.with_name(f"{main.stem}_asm.S")] if has_assembly else [main]
        else:
            places = Path(self.subject), SOURCE_ROOT / "crypto_sign" / self.subject
            directory = next((each for each in places if (each / "api.h").is_file()), None)
            if directory is None:
                raise HarnessError(f"{self.subject} is not a scheme's directory: it has no api.h")
            own = sorted(directory.glob("*.[csS]")) + sorted(COMMON.glob("keccak/keccakf*.[cS]"))
        return own + [Path(flag) for flag in self.flags if _is_source(flag)]

    def command(self) -> list[str]:
        """The compiler and its options. -g1 adds the unwinding tables, and changes no code."""
        folders = COMMON, COMMON / "keccak", COMMON / "dilithium/include", _DS2 / "include"
        options = [flag for flag in self.flags if not _is_source(flag)]
        return [*self.compiler, *options, "-g1", *(f"-I{folder}" for folder in folders)]

    def link(self, directory: Path) -> Path:
        (directory / "stand_ins.c").write_text(_STAND_INS)
        (directory / "probe.ld").write_text(_LINKER_SCRIPT)
        compile_, link = self.tools()
        sources = [*self.sources(), directory / "stand_ins.c"]
        objects = [directory / f"{number}.o" for number in range(len(sources))]
        for source, output in zip(sources, objects, strict=True):
            call([*compile_, "-c", source, "-o", output])
        elf, script = directory / "probe.elf", directory / "probe.ld"
        call([*link, "-nostartfiles", _KEEP_EVERYTHING, "-T", script, *objects, "-o", elf])
        return elf

    def tools(self) -> tuple[list[str], list[str]]:
        """The commands that compile and link. Clang borrows GCC's C library and linker."""
        command = self.command()
        macros = call([*command, "-dM", "-E", "-xc", "-"]).split()
        if "__arm__" not in macros and "__riscv" not in macros:
            raise HarnessError(f"{self.compiler[0]} builds for neither 32-bit Arm nor RISC-V")
        if "__clang__" not in macros:
            return command, command
        if any(flag.startswith("-flto") for flag in self.flags):
            raise HarnessError("GCC cannot link Clang's LTO; link your firmware, and check its ELF")
        gcc = [code.gnu_tool(code.ARM, "gcc")]
        if "__riscv" in macros:
            gcc = [code.gnu_tool(code.RISCV, "gcc"), "--specs=picolibc.specs"]
        link = gcc + [flag for flag in command if flag.startswith(_MACHINE_FLAGS)]
        return [*command, f"-idirafter{_libc_headers(gcc)}"], link


def _is_source(flag: str) -> bool:
    return not flag.startswith("-") and flag.endswith((".c", ".s", ".S"))


def _libc_headers(gcc: Sequence[str]) -> Path:
    headers = call([*gcc, "-M", "-xc", "-"], stdin="#include <string.h>\n").split()
    return next(Path(name).parent for name in headers if name.endswith("/string.h"))
