"""Our files for OpenOCD, read by the real one. It is shut down before it looks for a probe."""

import pytest

from dilithium_lowmem.firmware.platforms import PLATFORMS
from tests.support.commands import STDOUT, run
from tests.support.firmware import DISCOVERY, NUCLEO, WB55

# Since late 2024, interface/stlink.cfg selects another driver, which 0.12 has too.
DRIVERS = {"0.12": "adapter driver hla\nhla_layout stlink\n", "later": "adapter driver st-link\n"}


def ask(platform, query, *options):
    config = PLATFORMS[platform].hardware.openocd_config
    script = "-c", "noinit", "-f", config, "-c", f'echo "answer: [{query}]"', "-c", "shutdown"
    said = run("openocd", *options, *script, stderr=STDOUT, timeout=60)
    return said.partition("answer: ")[2].splitlines()[0]


@pytest.mark.parametrize("version", DRIVERS)
@pytest.mark.parametrize("platform", [DISCOVERY, NUCLEO, WB55])
def test_either_driver_of_the_st_link_takes_swd(platform, version, tmp_path):
    (tmp_path / "interface").mkdir()
    (tmp_path / "interface/stlink.cfg").write_text(DRIVERS[version])
    adapter, transport = ask(
        platform, "list [adapter name] [transport select]", "-s", tmp_path
    ).split(maxsplit=1)
    assert f"driver {adapter}\n" in DRIVERS[version] and "swd" in transport


@pytest.mark.parametrize(
    ("platform", "lines"), [(DISCOVERY, "srst_only"), (NUCLEO, "none"), (WB55, "srst_only")]
)
def test_only_the_l4r5_is_reset_without_its_reset_line(platform, lines):
    assert ask(platform, "reset_config").split()[0] == lines
