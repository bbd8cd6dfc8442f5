"""The Discovery's images on Renode, whose models of the chip share no author with our HAL."""

import os
import re
import time
from contextlib import ExitStack
from pathlib import Path

import pytest

from dilithium_lowmem.base.paths import SOURCE_ROOT
from dilithium_lowmem.firmware import parse
from dilithium_lowmem.firmware.build import Config, build, build_target
from dilithium_lowmem.firmware.platforms import BAUD, PLATFORMS
from dilithium_lowmem.firmware.select import select
from dilithium_lowmem.run import Board
from dilithium_lowmem.run.image import IMAGE_NAME
from ds2.central import signing
from ds2.central.link import Link, Patience, open_port
from ds2.central.party import Party, Refusal
from ds2.central.protocol import Command, ShareState
from tests.support import cache, commands, tools
from tests.support.ds2.desk import CONTEXT, MESSAGE, Desk, flip
from tests.support.firmware import DISCOVERY

PREFIX = SOURCE_ROOT / ".venv/renode"
PLATFORM_FILE = Path(__file__).with_name("discovery.repl")
FLASH = PLATFORMS[DISCOVERY].flash
PATIENCE_SECONDS = 120


class Renode:
    """A board with blank flash. It is driven through Renode's standard input, and its UART is a
    pseudo-terminal, so no network port is opened."""

    def __init__(self, directory, stack):
        if not (PREFIX / "bin/renode").exists():
            tools.lacking("Renode, which mupq/setup-renode.sh installs with micromamba or conda")
        self.port, self._log, self._asked = str(directory / "uart"), directory / "renode.log", 0
        # What activating the conda environment would set, and a home for Renode's own files.
        environment = {"CONDA_PREFIX": PREFIX, "DOTNET_ROOT": PREFIX / "lib/dotnet"}
        environment |= {"DOTNET_LTTNG": "0", "DOTNET_EnableDiagnostics": "0"}
        environment |= {"HOME": directory, "XDG_CONFIG_HOME": directory, "TMPDIR": directory}
        self._process = commands.start(
            *(PREFIX / "bin/renode", "--console", "--disable-gui", "--plain"),
            cwd=directory,
            env=os.environ | environment,
            stdin=commands.PIPE,
            stdout=stack.enter_context(self._log.open("w")),
            stderr=commands.STDOUT,
            text=True,
        )
        stack.enter_context(self._process)
        stack.callback(self._process.kill)

        blank = directory / "blank.bin"
        blank.write_bytes(b"\xff" * FLASH.size)
        self.do(
            "mach create",
            f'machine LoadPlatformDescription "{PLATFORM_FILE}"',
            f'sysbus LoadBinary "{blank}" {FLASH.start}',
            f'emulation CreateUartPtyTerminal "line" "{self.port}"',
            "connector Connect usart2 line",
        )

    @property
    def log(self):
        return self._log.read_text(errors="replace")

    def do(self, *lines):
        """Returns what Renode has printed by the time that it has carried out these commands."""
        start, self._asked = len(self.log), self._asked + 1
        print(*lines, f'log "done {self._asked}"', sep="\n", file=self._process.stdin, flush=True)
        deadline = time.monotonic() + PATIENCE_SECONDS
        while True:
            said = self.log[start:]
            assert not re.search("There was an error|No such command", said), said
            if f"Script: done {self._asked}\n" in said:
                return said
            assert self._process.poll() is None and time.monotonic() < deadline, said
            time.sleep(0.05)

    def flash(self, image):
        """Writes the image, leaves the rest of the flash alone, and resets the chip."""
        self.do("pause", f'sysbus LoadBinary "{image}" {FLASH.start}', "machine Reset", "start")

    def write(self, directory):
        """As Flasher.write."""
        self.flash(directory / IMAGE_NAME)

    def assert_chip_was_used_well(self):
        baud = re.search(r"^0x(\w+)$", self.do("usart2 BaudRate"), re.MULTILINE)
        assert int(baud[1], 16) == pytest.approx(BAUD, rel=0.005)
        complaints = r".*(?:non existing peripheral|locked Control|\[ERROR\]|Downloading).*"
        assert re.findall(complaints, self.log) == []


@pytest.fixture
def stack():
    with ExitStack() as stack:
        yield stack


@pytest.fixture
def renode(tmp_path, stack):
    return Renode(tmp_path, stack)


def test_the_platform_file_takes_nothing_from_elsewhere():
    assert not re.search(r"://|\b(using|include|ApplySVD)\b", PLATFORM_FILE.read_text())


@pytest.mark.long
def test_the_test_image_passes(renode):
    elf = build(select(["ml-dsa-44-lowmem/asm"])[0], "test", Config(DISCOVERY))
    board = Board(PLATFORMS[DISCOVERY].hardware, renode.port, renode, PATIENCE_SECONDS)
    parse.check_test(board.run(elf).text)
    renode.assert_chip_was_used_well()


@pytest.mark.long
def test_ds2_makes_a_key_keeps_it_through_flashing_signs_and_verifies(renode, stack, tmp_path):
    config = Config(build_dir=cache.directory("the builds of DS2"))
    image, desk = build_target("bin/ds2_44.bin", config), Desk(config, tmp_path, stack)
    desk.add()
    patience = Patience(timeout=PATIENCE_SECONDS, hello_timeout=PATIENCE_SECONDS)
    party = Party("renode", Link(stack.enter_context(open_port(renode.port)), patience))
    desk.parties.append(party)

    renode.flash(image)
    key = desk.generate()
    with pytest.raises(Refusal, match="blue button"):
        party.request(Command.CONFIRM, key.tr)
    renode.do("portA.blueButton Press")
    desk.confirm()

    renode.flash(image)
    report = party.hello()
    assert (report.state, report.copies, report.tr) == (ShareState.CONFIRMED, 2, key.tr)
    signature = desk.sign().signature
    assert signing.verify_on(party, key, CONTEXT, [MESSAGE], signature)
    assert not signing.verify_on(party, key, CONTEXT, [flip(MESSAGE, 0)], signature)
    renode.assert_chip_was_used_well()
