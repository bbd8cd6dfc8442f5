"""Builds the small programs with which the simulator and the HAL are tested."""

import re
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
DISCOVERY, NUCLEO, WB55 = "stm32f4discovery", "nucleo-l4r5zi", "nucleo-wb55"
M3, M0PLUS = "mps2-an385", "microbit"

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


def settings_of(platform):
    """The words of each variable in the platform's make file; paths start at ROOT."""
    rules = (ROOT / "mupq/mk/platforms" / f"{platform}.mk").read_text()
    return {name: value.split() for name, value in re.findall(r"(\w+) := (.*)", rules)}


def build(directory, source, *, suffix=".c", platform=DISCOVERY, flags=("-O2",)):
    """Links source with the platform's HAL, keeping every function."""
    settings = settings_of(platform)
    program, elf = directory / f"program{suffix}", directory / "program.elf"
    chip = {NUCLEO: "stm32l4r5", WB55: "stm32wb55"}.get(platform, "stm32f407")
    program.write_text(
        (f'{C_HEAD}#include "{chip}.h"\n' if suffix == ".c" else ASSEMBLY_HEAD) + source + "\n"
    )
    command = [
        "arm-none-eabi-gcc",
        *settings["ARCH_FLAGS"],
        *flags,
        *("-Icommon", "-Icommon/hal", "-nostartfiles", "-T", *settings["LDSCRIPT"]),
        *(program, *settings["HAL_SOURCES"], "-o", elf),
    ]
    subprocess.run(command, cwd=ROOT, check=True)
    return elf
