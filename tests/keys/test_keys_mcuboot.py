"""`sign --mcuboot`, on images that PyPI's imgtool makes."""

import hashlib
import struct
from pathlib import Path

import pytest
from imgtool.main import imgtool

from tests.support.keys import PK, PRIVATE_PEM, VERIFIER, flipped

PAYLOAD = hashlib.shake_128().digest(70_001)
SIGNED = 0x200 + len(PAYLOAD)  # without protected TLVs
SIGN = "sign key image -o out --mcuboot"


def run_imgtool(line):
    imgtool.main(line.split(), standalone_mode=False)


@pytest.fixture
def make_image(tool):
    for name, data in {"payload": PAYLOAD, "key": PRIVATE_PEM, "pk": PK}.items():
        Path(name).write_bytes(data)
    run_imgtool("keygen -k classical -t ecdsa-p256")

    def make(flags="", slot=0x20000, output="image"):
        layout = f"--header-size 0x200 --pad-header --align 8 --slot-size {slot}"
        run_imgtool(f"sign -k classical -v 1.2.3 {layout} {flags} payload {output}")
        return Path(output).read_bytes()

    return make


@pytest.mark.parametrize(
    "flags",
    ["", "--security-counter 5 --custom-tlv 0xa0 hello", "--pad --confirm", "--pad --erased-val 0"],
)
def test_the_image_is_as_the_manual_says(tool, make_image, flags):
    before = make_image(flags)
    tool(SIGN)
    after = Path("out").read_bytes()
    signed = SIGNED + struct.unpack_from("<H", before, 10)[0]
    assert (signed > SIGNED) == ("counter" in flags)
    (size,) = struct.unpack_from("<H", before, signed + 2)
    end = signed + size
    signature = after[end + 4 : end + 2424]
    expected = before[: signed + 2] + struct.pack("<H", size + 2424) + before[signed + 4 : end]
    assert after == expected + struct.pack("<HH", 0x4DA0, 2420) + signature + before[end + 2424 :]
    VERIFIER.verify(signature, before[:signed], b"mcuboot")
    run_imgtool("verify -k classical out")
    assert "correctly validated" in tool("verify pk out --mcuboot")  # imgtool's words


def test_every_signed_part_is_covered(tool, make_image):
    make_image("--security-counter 5")
    tool(f"{SIGN} --prehash sha256")
    good, verify = Path("out").read_bytes(), "verify pk out --mcuboot --prehash sha256"
    tool(verify)
    for at in 4, 20, 0x1FF, 0x200, SIGNED - 1, SIGNED + 11, -99:
        tool(verify, status=1, out=flipped(good, at))


def test_a_missing_doubled_or_overlong_signature_is_not_valid(tool, make_image):
    unsigned = make_image()
    tool(SIGN)
    signature = Path("out").read_bytes()[-2420:]
    assert "already" in tool("sign key out -o twice --mcuboot", status=2)
    for status, values in (0, [signature]), (1, []), (1, [signature] * 2), (1, [signature + b"\0"]):
        body = unsigned[SIGNED + 4 :]
        body += b"".join(struct.pack("<HH", 0x4DA0, len(value)) + value for value in values)
        image = unsigned[: SIGNED + 2] + struct.pack("<H", len(body) + 4) + body
        tool("verify pk out --mcuboot", status=status, out=image)


def test_the_trailer_keeps_its_room(tool, make_image):
    needed = len(make_image()) + 2424 + 3120
    tool(f"{SIGN} --slot-size {needed:#x}")
    tool(f"{SIGN} --slot-size {needed - 1}", status=2)
    make_image("--pad", slot=needed - 100)
    assert "for the trailer" in tool(SIGN, status=2)
    tool(f"{SIGN} --trailer-size 1584")


def test_a_refusal_names_the_cause_and_writes_nothing(tool, make_image):
    good = make_image()
    run_imgtool("keygen -k secret -t ecdsa-p256")
    for cause, image in [
        ("no MCUboot header", PAYLOAD),
        ("no MCUboot header", b""),
        ("Intel HEX", make_image("--hex-addr 0", output="image.hex")),
        ("big-endian", make_image("--endian big")),
        ("encrypted", make_image("--encrypt secret")),
        ("compressed", good[:17] + b"\4" + good[18:]),
        ("protected TLV has", make_image("--custom-tlv 0x4da0 other")),
        ("payload is empty", good[:12] + bytes(4) + good[16:]),
        ("cut short", good[:-1]),
        ("cut short", good[:1000]),
        ("hash that imgtool recorded", flipped(good, 1000)),
        ("data that follows", good + PAYLOAD),
    ]:
        assert cause in tool(SIGN, status=2, image=image)
        assert not Path("out").exists()
