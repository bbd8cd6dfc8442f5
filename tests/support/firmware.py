"""Links programs with a platform's HAL, and names the compiler's flags for each core."""

from dilithium_lowmem.base.paths import SOURCE_ROOT
from dilithium_lowmem.firmware.platforms import PLATFORMS
from tests.support import cache, compiler

DISCOVERY, NUCLEO, WB55 = "stm32f4discovery", "nucleo-l4r5zi", "nucleo-wb55"
M3, M0PLUS = "mps2-an385", "microbit"
CORES = {
    core: PLATFORMS[platform].arch_flags
    for core, platform in {"m4": DISCOVERY, "m3": M3, "m0": M0PLUS}.items()
}
CALLEE_SAVED = [*(f"r{n}" for n in range(4, 12)), *(f"s{n}" for n in range(16, 32))]

C_HEAD = """
#include "hal.h"
#include "randombytes.h"
"""
ASSEMBLY_HEAD = """
.syntax unified
.thumb
.macro function name
.balign 4
.global \\name
.type \\name, %function
\\name:
.endm
"""


def clock_program(stack_kib):
    """Changes clocks around output and input, and fails with less stack than that."""
    return f"""
int main(void)
{{
    char line[4] = {{0}};
    hal_setup(CLOCK_FAST);
    hal_send_str("fast");
    hal_setup(CLOCK_BENCHMARK);
    hal_receive(line, 3);
    hal_send_str(line);
    hal_setup(CLOCK_FAST);
    return hal_get_stack_size() < {stack_kib} * 1024;
}}
"""


def without_fpu(core):
    """The core's flags as most users give them, with floating point left to the compiler."""
    return tuple(flag for flag in CORES[core] if not flag.startswith(("-mfloat-abi", "-mfpu")))


def link_flags(platform):
    return "-nostartfiles", f"-L{SOURCE_ROOT}", f"-T{PLATFORMS[platform].linker_script}"


def link(platform, *arguments, hal_flags=("-O2",)):
    """Compiles the sources among `arguments` for the platform, and links them with its HAL."""
    board = PLATFORMS[platform]
    gcc = compiler.ARM_GCC, *board.arch_flags, "-Icommon", "-Icommon/hal"
    hal = compiler.objects(*gcc, *hal_flags, *board.hal_sources)
    return compiler.program(*gcc, *link_flags(platform), *arguments, *hal)


def build(source, *, suffix=".c", platform=DISCOVERY, flags=("-O2",)):
    """Links the text `source` with the HAL, keeping every function. The flags reach both."""
    chip = {NUCLEO: "stm32l4r5", WB55: "stm32wb55"}.get(platform, "stm32f407")
    head = f'{C_HEAD}#include "{chip}.h"\n' if suffix == ".c" else ASSEMBLY_HEAD
    program = cache.text_file(f"program{suffix}", f"{head}{source}\n")
    options = [flag for flag in flags if str(flag).startswith("-")]
    return link(platform, *flags, program, hal_flags=options)
