"""The HAL of QEMU's small boards, and what a program that is too large is told."""

import pytest

from dilithium_lowmem.base.errors import RunError
from dilithium_lowmem.commands import bench
from dilithium_lowmem.firmware.platforms import PLATFORMS
from dilithium_lowmem.run import Qemu
from tests.support.commands import CommandError
from tests.support.firmware import build

BOARDS = pytest.mark.parametrize("platform", ["mps2-an385", "microbit", "stm32vldiscovery"])
FOUR_KIB = ("-O2", "-Wl,--defsym=__ram_size=4096")

# Its input picks what it does.
PROGRAM = """
static __attribute__((noinline)) void fill(unsigned bytes)
{
    volatile char frame[bytes];
    for (unsigned i = 0; i < bytes; i++)
        frame[i] = 0;
}

int main(void)
{
    char command;
    hal_setup(CLOCK_FAST);
    uint64_t start = hal_get_time();
    hal_receive(&command, 1);
    if (command == 'f')
        __builtin_trap();
    if (command == 'u')
        __asm__ volatile("ldr r0, [%0]" : : "l"(0x20000001) : "r0");
    fill(command == 'o' ? hal_get_stack_size() : 3000);
    hal_send_str(hal_get_stack_size() < 4096 ? "small" : "large");
    while (hal_get_time() == start) {
    }
    return 0;
}
"""


def failure(runner, elf, command):
    with pytest.raises(RunError, match="status 1") as caught:
        runner.run(elf, uart_input=command)
    return caught.value.output.decode()


@BOARDS
def test_a_program_in_4_kib(platform):
    elf, qemu = build(PROGRAM, platform=platform, flags=FOUR_KIB), Qemu(platform, 20)
    assert qemu.run(elf, uart_input=b"-").output == b"small\n"
    assert "does not fit in this board's RAM" in failure(qemu, elf, b"o")
    fault = failure(qemu, elf, b"f")
    assert fault.startswith(f"ERROR fault: {'Hard' if platform == 'microbit' else 'Usage'}Fault pc")
    assert "overflow" not in fault


def test_the_microbit_is_armv6m_and_can_have_only_4_kib():
    elf = build(PROGRAM, platform="microbit", flags=FOUR_KIB)
    qemu = Qemu("microbit", 20, ("-global", "nrf51-soc.sram-size=4096"))
    assert qemu.run(elf, uart_input=b"-").output == b"small\n"
    assert failure(qemu, elf, b"u").startswith("ERROR fault: HardFault")


@pytest.mark.parametrize(
    ("symbols", "message"),
    [
        (["__ram_size=4096"], "does not fit in RAM"),
        (["__ram_size=2048"], "does not fit in RAM"),
        (["__ram_size=4096", "__stack_reserve=512"], None),
        (["__ram_size=8190"], "multiple of 8"),
        (["__ram_size=16384"], "more than the board has"),
    ],
)
def test_linking_for_less_ram(symbols, message):
    source = "char data[3400]; int main(void) { return data[0]; }"
    flags = [f"-Wl,--defsym={symbol}" for symbol in symbols]
    if message is None:
        assert build(source, platform="stm32vldiscovery", flags=flags).exists()
        return
    with pytest.raises(CommandError, match=message):
        build(source, platform="stm32vldiscovery", flags=flags)


@pytest.mark.long
def test_a_scheme_that_does_not_fit_says_so(tmp_path, capsys):
    arguments = ["-p", "stm32vldiscovery", "--nosize", "--results-dir", str(tmp_path)]
    assert bench.main([*arguments, "ml-dsa-44-lowmem/asm"]) == 1
    assert "does not fit in this board's RAM" in capsys.readouterr().err
    assert not (tmp_path / "stack").exists()


@pytest.mark.parametrize("name", [name for name in PLATFORMS if "qemu" in PLATFORMS[name].runners])
def test_make_and_the_scripts_agree_on_the_board(name):
    platform = PLATFORMS[name]
    assert platform.qemu_machine in name
    core = platform.core.lower().replace("+", "plus").replace(" without dsp", "+nodsp+nofp")
    assert {f"-mcpu={core}", f"-march={core}"} & set(platform.arch_flags)
