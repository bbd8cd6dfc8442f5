"""The share and the counter in flash: a power failure at every write, decay and wear.

The sweeps run the firmware's storage code over a model of small sectors. The real image and the
flash controller's model then meet a sample of the same.
"""

import ctypes
import hashlib
import itertools
import random
import struct
import threading
from ctypes import CFUNCTYPE, c_bool, c_size_t, c_uint, c_uint32, c_void_p
from importlib.metadata import distribution
from pathlib import Path
from xml.etree import ElementTree

import pytest

from dilithium_lowmem import sim
from dilithium_lowmem.base.paths import SOURCE_ROOT
from ds2.central import protocol
from ds2.central.protocol import Command, ShareState
from tests.support import compiler
from tests.support.ds2.desk import (
    COUNTER,
    SECTOR_BYTES,
    SHARE_BYTES,
    commit,
    patch,
    restart,
    stored_shares,
)

FIRMWARE = SOURCE_ROOT / "ds2/firmware"
WORDS, BLANK = 48, 0xFFFFFFFF
VALUES_PER_SECTOR = WORDS // 8
COUNTERS = (2, 3)
TR = bytes(range(64))
BODY = b"DS2S\x01\x2c\x02\x01" + b"r" * 32 + TR + b"x" * 32
SHARE = BODY + hashlib.shake_256(b"\x0c" + BODY).digest(32) + b"\xff" * 16
# Which of the bits that should change do, when the power fails.
TEARS = {"none": 0, "all": BLANK, "all but one": BLANK - 1, "some": None}


class Vault(ctypes.Structure):
    _fields_ = (
        ("state", c_uint),
        ("good_copies", ctypes.c_uint8),
        ("share", c_void_p),
        ("info", ctypes.c_uint8 * 68),
    )


class Flash:
    def __init__(self, library):
        self.c = library
        self.cells = (c_uint32 * WORDS * 4).in_dll(library, "cells")
        ctypes.memset(self.cells, 0xFF, ctypes.sizeof(self.cells))
        self.chance, self.erases, self.stuck = random.Random(0), [0] * 4, set()
        self.power_up()
        self._hooks = {
            "on_erase": CFUNCTYPE(c_bool, c_uint)(self._erase),
            "on_program": CFUNCTYPE(c_bool, c_uint, c_size_t, c_uint32)(self._program),
        }
        for name, hook in self._hooks.items():
            c_void_p.in_dll(library, name).value = ctypes.cast(hook, c_void_p).value
        self._memory = (ctypes.c_uint64 * 2048)()
        self._ws = c_void_p(library.ds2_init(self._memory, c_size_t(8 * 2048)))

    def power_up(self, lasting=10**9, tear="all"):
        self._left, self._tear = lasting, TEARS[tear]

    @property
    def failed(self):
        return self._left < 0

    def _change(self, sector, targets):
        """After a failure the code runs on, but changes nothing and its result counts for none."""
        self._left -= 1
        for index, target in targets.items():
            done = BLANK if self._left >= 0 else self._tear if self._left == -1 else 0
            done = self.chance.getrandbits(32) if done is None else done
            if (sector, index) not in self.stuck:
                self.cells[sector][index] ^= (self.cells[sector][index] ^ target) & done
        return not self.failed

    def _erase(self, sector):
        self.erases[sector] += 1
        return self._change(sector, dict.fromkeys(range(WORDS), BLANK))

    def _program(self, sector, index, word):
        return self._change(sector, {index: self.cells[sector][index] & word})

    def reserve(self, may_start=True):
        value = self.c.counter_reserve(may_start)
        return 0 if self.failed else value

    def load(self):
        vault = Vault()
        self.c.vault_load(ctypes.byref(vault), self._ws)
        assert not vault.share or ctypes.string_at(vault.share, 168) == SHARE[:168]
        return vault

    def vault(self, operation, *arguments):
        function = getattr(self.c, f"vault_{operation}")
        function.restype = c_bool
        return function(ctypes.byref(self.load()), self._ws, *arguments)


@pytest.fixture(scope="module")
def storage(ds2_library):
    sources = [Path(__file__).with_name("ds2_flash_double.c")]
    sources += [FIRMWARE / "counter.c", FIRMWARE / "vault.c", ds2_library]
    flags = "-O1", "-shared", "-fPIC", f"-I{FIRMWARE}", "-Ids2/include"
    library = ctypes.CDLL(compiler.program("cc", *flags, *sources))
    library.counter_reserve.restype, library.ds2_init.restype = ctypes.c_uint64, c_void_p
    return library


def failures(storage, tear, prepare, operate):
    """Yields the flash after a power failure at each write in turn."""
    for lasting in itertools.count():
        flash = Flash(storage)
        prepare(flash)
        flash.power_up(lasting, tear)
        operate(flash)
        if not flash.failed:
            assert lasting > 0
            return
        flash.power_up()
        yield flash


def assert_rising(values):
    assert values[0] > 0 and all(a < b for a, b in itertools.pairwise(values)), values


@pytest.mark.parametrize("tear", TEARS)
def test_the_counter_repeats_nothing_wherever_the_power_fails(storage, tear):
    used = []

    def count(flash):
        used[:] = filter(None, (flash.reserve() for _ in range(3 * VALUES_PER_SECTOR + 1)))

    for flash in failures(storage, tear, lambda _: None, count):
        assert_rising(used + [flash.reserve() for _ in range(VALUES_PER_SECTOR + 1)])


def test_the_counter_survives_failure_upon_failure(storage):
    flash, chance = Flash(storage), random.Random(1)
    used = [flash.reserve()]
    for _ in range(3000):
        flash.power_up(chance.randrange(20), chance.choice(list(TEARS)))
        while not flash.failed:
            value = flash.reserve(may_start=False)
            assert value or flash.failed
            used += [value] if value else []
    assert len(used) > 1000
    assert_rising(used)


def test_one_decayed_word_of_the_counter_repeats_nothing(storage):
    for count in range(1, 2 * VALUES_PER_SECTOR + 2):
        for sector, index in itertools.product(COUNTERS, range(0, WORDS, 2)):
            flash = Flash(storage)
            last = max(flash.reserve() for _ in range(count))
            flash.cells[sector][index] ^= 1
            assert flash.reserve(may_start=False) == last + 1


def test_the_counter_spreads_its_wear_and_steps_over_worn_cells(storage):
    flash = Flash(storage)
    assert [flash.reserve() for _ in range(120)] == list(range(1, 121))
    assert flash.erases == [0, 0, *[120 // VALUES_PER_SECTOR // 2] * 2]
    flash.stuck = {(sector, index) for sector in COUNTERS for index in (0, 13, 47)}
    assert [flash.reserve() for _ in range(40)] == list(range(121, 161))


def test_a_dead_sector_stops_the_counter_and_keeps_its_value(storage):
    flash = Flash(storage)
    flash.stuck = {(COUNTERS[1], index) for index in range(WORDS)}
    values = [flash.reserve() for _ in range(VALUES_PER_SECTOR + 3)]
    assert values == [*range(1, VALUES_PER_SECTOR + 1), 0, 0, 0]
    flash.stuck = set()
    assert flash.reserve() == VALUES_PER_SECTOR + 1


def record(value):
    return struct.pack("<QQ", value, value ^ (2**64 - 1))


def test_the_counter_stops_at_the_rated_erases(storage):
    flash, last = Flash(storage), 2 * 10_000 * VALUES_PER_SECTOR
    ctypes.memmove(flash.cells[COUNTERS[0]], record(last - 1), 16)
    assert [flash.reserve(), flash.reserve()] == [last, 0]


def store(flash):
    return flash.vault("store", SHARE)


def confirm(flash):
    return flash.vault("confirm", TR)


def assert_complete(flash):
    assert confirm(flash)
    assert (flash.load().state, flash.load().good_copies) == (ShareState.CONFIRMED, 3)
    assert bytes(flash.cells[0]) == bytes(flash.cells[1])


@pytest.mark.parametrize("tear", TEARS)
def test_an_interrupted_store_leaves_the_whole_share_or_none(storage, tear):
    states = set()
    for flash in failures(storage, tear, lambda _: None, store):
        states.add(state := flash.load().state)
        assert store(flash) == (state == ShareState.NONE)
        assert_complete(flash)
    assert states == {ShareState.NONE, ShareState.UNCONFIRMED}


@pytest.mark.parametrize("tear", TEARS)
@pytest.mark.parametrize("bad_copy", [None, 0, 1])
def test_an_interrupted_confirmation_or_repair_keeps_the_share(storage, tear, bad_copy):
    def prepare(flash):
        assert store(flash)
        if bad_copy is not None:
            assert confirm(flash)
            flash.cells[bad_copy][30] ^= 1

    for flash in failures(storage, tear, prepare, confirm):
        assert flash.load().share
        assert flash.load().state == ShareState.CONFIRMED or bad_copy is None
        assert_complete(flash)
        assert not flash.vault("discard")


@pytest.mark.parametrize("tear", TEARS)
def test_an_interrupted_discard_can_be_finished(storage, tear):
    for flash in failures(storage, tear, store, lambda flash: flash.vault("discard")):
        assert flash.vault("discard") and store(flash)


def test_any_one_decayed_bit_leaves_a_confirmed_share(storage):
    flash = Flash(storage)
    assert store(flash) and confirm(flash)
    for copy, bit in itertools.product((0, 1), range(8 * SHARE_BYTES + 32)):
        flash.cells[copy][bit // 32] ^= 1 << bit % 32
        assert flash.load().state == ShareState.CONFIRMED
        flash.cells[copy][bit // 32] ^= 1 << bit % 32


def test_a_share_that_worn_cells_garble_is_not_called_stored(storage):
    flash = Flash(storage)
    flash.stuck = {(0, 30)}
    assert not store(flash) and flash.load().state == ShareState.NONE


def cut_power(party, after, command, arguments=b""):
    """Lets the board's next request meet a power failure, and restarts it."""
    halted = threading.Event()
    party.board.on_halt = lambda error: isinstance(error, sim.PowerLoss) and halted.set()
    restart(party, faults=sim.Faults(flash="power", flash_after=after))
    party.wire.port.write(
        protocol.request(Command.HELLO, 0, 0)
        + protocol.request(Command.SIGN_BEGIN, 0, 1)
        + protocol.request(command, 0, 2, arguments)
    )
    assert halted.wait(600)
    restart(party, faults=sim.Faults())


@pytest.mark.long
def test_the_image_keeps_its_share_and_counter_through_power_failures(desk):
    party = desk.pair()
    cut_power(party, 2, Command.CONFIRM, desk.generate().tr)
    assert party.hello().state == ShareState.UNCONFIRMED
    desk.confirm()
    before = stored_shares(party)

    # Both sectors are full, so the next value needs an erase.
    records = b"".join(record(value) * 2 for value in range(1, 2 * SECTOR_BYTES // 32 + 1))
    patch(party.board.flash, COUNTER, records)
    for after in (0, 1, 4, 7):
        cut_power(party, after, Command.COMMIT)
    # The last two failures came after a whole record, so each has used up a value.
    assert int.from_bytes(commit(party), "little") == 8192 + 3
    assert stored_shares(party) == before


def test_the_image_ends_below_the_storage(desk):
    party = desk.add(simulated=True)
    assert party.board.flash.read_bytes()[1 << 16 :].strip(b"\xff") == b""


def test_the_flash_registers_are_sts():
    path = distribution("cmsis-svd").locate_file("cmsis_svd/data/STMicro/STM32F40x.svd")
    allowed = set()
    for peripheral in ElementTree.parse(path).iter("peripheral"):
        for register in peripheral.iter("register"):
            name = f"{peripheral.findtext('name')}_{register.findtext('name')}"
            address = int(peripheral.findtext("baseAddress"), 0)
            address += int(register.findtext("addressOffset"), 0)
            allowed.add(f"#define {name} REGISTER(0x{address:08X}u)")
            for field in register.iter("field"):
                full_name, at = f"{name}_{field.findtext('name')}", field.findtext("bitOffset")
                allowed |= {f"#define {full_name}_Pos {at}", f"#define {full_name} (1u << {at})"}
    lines = (FIRMWARE / "discovery_registers.h").read_text().splitlines()
    defined = {line for line in lines if line.startswith("#define")}
    assert len(defined) > 15 and defined - allowed == {"#define DISCOVERY_REGISTERS_H"}
