"""What no simulator of ours can vouch for, held against ST's register file and the real OpenOCD."""

import re
from importlib.metadata import distribution
from xml.etree import ElementTree

import pytest

from dilithium_lowmem.base.paths import SOURCE_ROOT
from dilithium_lowmem.firmware.platforms import PLATFORMS
from dilithium_lowmem.sim import stm32, stm32f407
from tests.support.commands import attempt

HAL = SOURCE_ROOT / "common/hal"
HEADER = (HAL / "stm32f407.h").read_text()


@pytest.fixture(scope="module")
def registers():
    """{PERIPHERAL_REGISTER: (address, its element)} from STM32F40x.svd."""
    path = distribution("cmsis-svd").locate_file("cmsis_svd/data/STMicro/STM32F40x.svd")
    peripherals = {p.findtext("name"): p for p in ElementTree.parse(path).iter("peripheral")}
    return {
        f"{name}_{register.findtext('name')}": (
            int(peripheral.findtext("baseAddress"), 0) + int(register.findtext("addressOffset"), 0),
            register,
        )
        for name, peripheral in peripherals.items()
        for register in peripherals[peripheral.get("derivedFrom", name)].iter("register")
    }


def unconfirmed(header, registers):
    """The lines of code that are not, to the letter, a definition that the SVD yields."""
    allowed = {"#ifndef STM32F407_H", "#define STM32F407_H", '#include "cortex_m.h"', "#endif", ""}
    for name, (address, register) in registers.items():
        allowed.add(f"#define {name} REGISTER(0x{address:08X}u)")
        for field in register.iter("field"):
            full_name, position = f"{name}_{field.findtext('name')}", field.findtext("bitOffset")
            allowed.add(f"#define {full_name}_Pos {position}")
            if field.findtext("bitWidth") == "1":
                allowed.add(f"#define {full_name} (1u << {position})")
    lines = re.sub(r"/\*.*?\*/", "", header, flags=re.DOTALL).splitlines()
    return [line for line in map(str.strip, lines) if line not in allowed]


def test_every_name_in_the_discoverys_header_is_sts(registers):
    assert HEADER.count("#define") > 50
    assert unconfirmed(HEADER, registers) == []


@pytest.mark.parametrize(
    "line",
    [
        "#define RCC_CR REGISTER(0x40023804u)",
        "#define RCC_CR_HSEON (1u << 17)",
        "#define RCC_CFGR_PPRE1 (1u << 10)",
        "#define RCC_CR_INVENTED (1u << 2)",
        "enum { RCC_CR_HSEBYP = 1 << 18 };",
    ],
)
def test_a_wrong_or_unknown_name_is_noticed(registers, line):
    assert unconfirmed(f"{HEADER}{line}\n", registers) == [line]


@pytest.mark.parametrize("name", ["stm32f4*.c", "stm32.[ch]", "stm32_rng.h"])
def test_the_hal_takes_its_addresses_from_the_header(name):
    text = "".join(path.read_text() for path in HAL.glob(name))
    assert text and not re.search(r"REGISTER\(|0x[45E][0-9A-F]{7}", text)


def test_field_widths_and_reserved_bits_are_sts(registers):
    fields = {
        f"{name}_{field.findtext('name')}": field
        for name, (_, register) in registers.items()
        for field in register.iter("field")
    }
    source = (HAL / "stm32f4discovery.c").read_text()
    calls = re.findall(r"set_field\(&(\w+), (\1_\w+)_Pos, (\d)", source)
    assert len(calls) == source.count("set_field(") > 0
    assert all(fields[name].findtext("bitWidth") == width for _, name, width in calls)
    used = sum(
        (1 << int(field.findtext("bitWidth"))) - 1 << int(field.findtext("bitOffset"))
        for field in registers["RCC_PLLCFGR"][1].iter("field")
    )
    assert f"PLL_RESERVED 0x{used ^ 0xFFFFFFFF:08X}u" in source


@pytest.mark.parametrize(
    "model",
    [stm32f407.Clocks, stm32f407.FlashInterface, stm32f407.PortA, stm32f407.Usart, stm32.Rng],
)
def test_the_simulators_addresses_are_sts(registers, model):
    for address, register in model.registers.items():
        assert registers[f"{model.name}_{register.name}"][0] == address


@pytest.mark.parametrize(
    ("platform", "driver"),
    [("stm32f4discovery", "stm32f2x"), ("nucleo-l4r5zi", "stm32l4x"), ("nucleo-wb55", "stm32l4x")],
)
def test_openocd_parses_the_configuration(platform, driver):
    """`shutdown` comes before `init`, which is what would open the adapter and the ports."""
    hardware = PLATFORMS[platform].hardware
    queries = "flash banks; gdb_port; tcl_port; telnet_port; transport select; info procs program"
    command = ["openocd", "-c", "noinit", "-f", hardware.openocd_config]
    for query in queries.split("; "):
        command += ["-c", f'echo "{query}: [{query}]"']
    done = attempt(*command, "-c", "shutdown", timeout=60)
    log = done.stdout + done.stderr
    assert done.returncode == 0, log
    assert not re.search("Error|Warn|DEPRECATED|Listening", log), log
    assert f"({driver}) at 0x" in log
    assert len(re.findall(r"_port: disabled", log)) == 3, log
    assert "transport select: hla_swd" in log and "info procs program: program" in log
