"""MCUboot's hook on a simulated Cortex-M3, with images from imgtool and `sign --mcuboot`."""

import hashlib
import struct

import pytest
from imgtool.main import imgtool

from dilithium_lowmem import sim
from dilithium_lowmem.commands import sign
from tests.support import boot, cache
from tests.support.commands import CommandError
from tests.support.keys import PRIVATE_PEM, flipped

PAYLOAD = hashlib.shake_128().digest(1001)
PROTECTED_AT = 0x200 + len(PAYLOAD)
PROTECTED = "--security-counter 5 --custom-tlv 0xa0 hello"


def images(flags="", *signing):
    """An image before and after its ML-DSA signature is added."""

    def make(folder):
        (folder / "payload").write_bytes(PAYLOAD)
        (folder / "key").write_bytes(PRIVATE_PEM)
        layout = "-v 1.2.3 --header-size 0x200 --pad-header --align 8 --slot-size 0x20000"
        key, before, after = (str(folder / name) for name in ("key", "before", "after"))
        arguments = "sign", *layout.split(), *flags.split(), str(folder / "payload"), before
        imgtool.main(arguments, standalone_mode=False)
        assert sign.main([key, before, "-o", after, "--mcuboot", *signing]) == 0

    folder = cache.directory(("imgtool", flags, signing), make)
    return (folder / "before").read_bytes(), (folder / "after").read_bytes()


class Loader(sim.Machine):
    def word(self, name):
        return int.from_bytes(self.read(name, 4), "little")

    def passes(self, image, slot=1, image_index=0, **settings):
        """Whether the hook lets MCUboot go on to its own check. It may never skip that."""
        self.write(boot.SLOTS[slot], image.ljust(0x20000, b"\xff"))
        defaults = {"slot_bytes": 0x20000, "update_offset": 0, "failing_read": 0, "reads": 0}
        for name, value in (defaults | settings).items():
            self.write(name, value.to_bytes(4, "little"))
        self.latest = self.call("boot_image_check_hook", image_index, slot)
        assert self.latest.r0 in (self.word("FIH_BOOT_HOOK_REGULAR"), self.word("FIH_FAILURE"))
        assert self.word("open_areas") == 0
        return self.latest.r0 == self.word("FIH_BOOT_HOOK_REGULAR")


@pytest.fixture(scope="module")
def loader():
    return Loader(boot.mcuboot(), "mps2-an385")


@pytest.mark.parametrize("flags", ["", PROTECTED, "--pad --confirm"])
def test_only_the_signed_image_passes(loader, flags):
    before, after = images(flags)
    assert loader.passes(after, slot=0)
    assert not loader.passes(before)
    assert not loader.passes(after, image_index=1)


def test_it_fits_in_4_kib(loader):
    assert loader.passes(images()[1])
    static = loader.address("__bss_end") - loader.address("__ram_start")
    print("static", static, "stack", loader.latest.stack, "cycles", loader.latest.cycles)
    assert static + loader.latest.stack <= 3700


def test_every_signed_part_is_covered(loader):
    good = images(PROTECTED)[1]
    for at in (
        0,
        4,
        8,
        10,
        12,
        16,
        20,
        31,
        32,
        0x1FF,
        0x200,
        PROTECTED_AT - 1,
        PROTECTED_AT + 9,
        -99,
    ):
        assert not loader.passes(flipped(good, at)), at
    assert not loader.passes(images("", "--context", "other")[1])
    assert not loader.passes(images("", "--prehash", "sha256")[1])


def test_there_must_be_one_signature_of_the_right_length(loader):
    good = images()[1]
    signature, other = boot.tlv(good[-2420:]), boot.tlv(b"other", 0xA1)

    def passes(*tlvs):
        return loader.passes(good[:PROTECTED_AT] + boot.unprotected_area(*tlvs))

    assert passes(other, signature, other)
    assert not passes()
    assert not passes(other)
    assert not passes(signature, signature)
    assert not passes(boot.tlv(b""), signature)
    assert not passes(boot.tlv(good[-2420:] + b"\0"))
    assert not passes(boot.tlv(good[-2420:-1]))
    assert not passes(signature, other[:-1])
    assert not passes(signature, b"\0")


def test_nothing_outside_the_slot_is_read(loader):
    """The stand-in ends the run at such a read."""
    good = images()[1]
    assert loader.passes(good, slot_bytes=len(good))
    for size in 0, 31, 0x200, PROTECTED_AT, PROTECTED_AT + 3, len(good) - 1:
        assert not loader.passes(good, slot_bytes=size)
    for at, form in (8, "<H"), (10, "<H"), (12, "<I"), (PROTECTED_AT + 2, "<H"):
        for size in 3, 256 ** struct.calcsize(form) - 1:
            changed = bytearray(good)
            struct.pack_into(form, changed, at, size)
            assert not loader.passes(changed, slot_bytes=len(good))


@pytest.mark.parametrize("step", [7, pytest.param(1, marks=pytest.mark.long)])
def test_a_failing_read_fails_the_boot(loader, step):
    good = images()[1]
    assert loader.passes(good)
    for read in range(1, loader.word("reads") + 1, step):
        assert not loader.passes(good, failing_read=read), read


def test_an_update_may_start_at_the_second_sector(loader):
    good = images()[1]
    assert loader.passes(b"\xff" * 4096 + good, update_offset=4096)
    assert not loader.passes(good, update_offset=4096)


@pytest.mark.parametrize(
    "mode",
    ["RAM_LOAD", "SINGLE_APPLICATION_SLOT", "SINGLE_APPLICATION_SLOT_RAM_LOAD", "FIRMWARE_LOADER"],
)
def test_a_mode_that_would_boot_unchecked_does_not_compile(mode):
    with pytest.raises(CommandError, match=r"#error.*this check"):
        boot.mcuboot(f"-DMCUBOOT_{mode}")
