"""examples/external_boot starts an image only when nothing unsigned lies behind it."""

import struct

import pytest
from dilithium_py.ml_dsa import ML_DSA_44

from dilithium_lowmem import sim
from tests.support import boot
from tests.support.keys import PK, SK

APPLICATION = 0x20010000
ERASED = b"\xff" * boot.APPLICATION_BYTES


def start(internal, length, *, signed=True, first_length=0):
    """Returns whether an image of this length starts, the image, and the internal flash."""
    machine = sim.Machine(boot.external_boot_into_ram(APPLICATION), "mps2-an385")
    vectors = struct.pack("<II", machine.register("sp"), machine.address("application_entry") | 1)
    image = vectors.ljust(length, b"A")
    signature = ML_DSA_44.sign(SK, image, ctx=b"boot image") if signed else bytes(2420)
    slot = (struct.pack("<I", length) + signature).ljust(4096) + image
    machine.write(boot.EXTERNAL, PK + slot + b"not signed" * 400)
    machine.write(APPLICATION, internal)
    machine.write("false_answer", struct.pack("<I", first_length))
    try:
        started = machine.run_main().output == b""
    except sim.SimulationError:
        assert b"refused" in machine.output
        started = False
    return started, image, machine.read(APPLICATION, len(ERASED))


@pytest.mark.parametrize("length", [301, 1024])
def test_a_short_image_erases_a_refused_long_one(length):
    started, refused, internal = start(ERASED, 5000, signed=False)
    assert not started and internal.startswith(refused)
    started, image, internal = start(internal[:-1] + b"\0", length)
    assert started and internal == image + ERASED[length:]


@pytest.mark.parametrize("first_length", [302, 3000])
def test_a_length_that_shrinks_after_the_copy_is_refused(first_length):
    assert not start(ERASED, 301, first_length=first_length)[0]
