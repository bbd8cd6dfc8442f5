"""`sign --mcuboot` and its kin, with PyPI's imgtool."""

import base64
import hashlib
import struct
from pathlib import Path

import pytest
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec, mldsa, utils
from imgtool.image import Image, VerifyResult
from imgtool.keys import load
from imgtool.main import imgtool
from intelhex import IntelHex

from tests.support import boot
from tests.support.boot import FORMAT_1_TLV, KEY_TLV, SIGNATURE_TLV, UNPROTECTED, tlv
from tests.support.keys import PK, PRIVATE_PEM, SEED, VERIFIER, flipped

PAYLOAD = hashlib.shake_128().digest(70_001)
LAYOUT = "-v 1.2.3 --header-size 0x200 --pad-header --slot-size 0x20000"
THEIRS = f"-- -k classical {LAYOUT}"
SIGN = f"sign key app -o out --mcuboot {THEIRS}"
VERIFY = "verify pk out --mcuboot"


def run_imgtool(line):
    imgtool.main(line.split(), standalone_mode=False)


@pytest.fixture(autouse=True)
def inputs(tool, monkeypatch):
    monkeypatch.setenv("PATH", boot.PATH_WITH_IMGTOOL)
    for name, data in {"app": PAYLOAD, "key": PRIVATE_PEM, "pk": PK}.items():
        Path(name).write_bytes(data)
    run_imgtool("keygen -k classical -t ecdsa-p256")


def has_classical_signature(name):
    return Image.verify(name, load("classical"))[0] == VerifyResult.OK


def split(image):
    """The message and the signature, where docs/mcuboot.md says that they are."""
    end = sum(struct.unpack_from("<HHI", image, 8))
    return image[: end - 2420], image[end - 2420 : end]


@pytest.mark.parametrize(
    "flags", ["", "-s 5 --custom-tlv 0xa0 hello --confirm", "--custom-tlv-file 0xa0 pk"]
)
def test_the_image_is_as_the_manual_says(tool, flags):
    tool(f"{SIGN} {flags}")
    image = Path("out").read_bytes()
    message, signature = split(image)
    assert message[0x200:].startswith(PAYLOAD)
    assert tlv(KEY_TLV, hashlib.shake_256(PK).digest(64)) in message
    assert message.endswith(tlv(SIGNATURE_TLV, signature)[:4])
    VERIFIER.verify(signature, message, b"mcuboot")
    assert (len(image) == 0x20000) == ("--confirm" in flags)
    assert has_classical_signature("out")
    tool(VERIFY)


def test_every_signed_part_is_covered(tool):
    tool(f"sign key app -o out --mcuboot --prehash sha256 --context a {THEIRS}")
    good, verify = Path("out").read_bytes(), f"{VERIFY} --prehash sha256 --context a"
    tool(verify)
    tool(VERIFY, status=1)
    end = len(split(good)[0])
    for at in 4, 20, 0x1FF, 0x200, 0x200 + len(PAYLOAD) - 1, end - 4, end - 5, end:
        tool(verify, status=1, out=flipped(good, at))
    assert "another key" in tool(verify, status=1, out=good, pk=boot.public_key("stranger"))


def test_an_encrypted_image_has_the_signature_of_its_plain_text(tool):
    run_imgtool("keygen -k device -t ecdsa-p256")
    tool(f"{SIGN} --encrypt device")
    image = Path("out").read_bytes()
    assert PAYLOAD[:16] not in image
    assert "encrypted" in tool(VERIFY, status=2)
    padded = PAYLOAD + bytes(-len(PAYLOAD) % 16)
    tool(VERIFY, out=image[:0x200] + padded + image[0x200 + len(padded) :])


def test_intel_hex_goes_in_and_out(tool):
    firmware = IntelHex()
    firmware.puts(0x8000200, PAYLOAD[:999])
    firmware.write_hex_file("plain")
    for encoding in "ascii", "utf-16":  # The second run replaces the first one's output.
        text = Path("plain").read_text().replace("\n", " \r").encode(encoding)
        tool(f"sign key app -o out.HEX --mcuboot {THEIRS} --pad", app=text)
    made = IntelHex("out.HEX")
    assert (made.minaddr(), made.gets(0x8000200, 999)) == (0x8000000, PAYLOAD[:999])
    assert has_classical_signature("out.HEX")
    tool("verify pk out.HEX --mcuboot")
    signed = Path("out.HEX").read_bytes()
    assert "already signed" in tool(SIGN, status=2, app=signed)
    assert "damaged" in tool(VERIFY, status=2, out=flipped(signed, 60))


def test_both_keys_may_be_in_an_hsm(tool):
    Path("public").write_bytes(load("classical").get_public_pem())
    tool(f"mu pk app -o mu --mcuboot -- {LAYOUT}")
    ours = mldsa.MLDSA44PrivateKey.from_seed_bytes(SEED).sign_mu(Path("mu").read_bytes())
    sign = f"--signature ours --mcuboot -- {LAYOUT}"
    tool(f"sign pk app -o digest {sign} --vector-to-sign digest", ours=ours)
    classical = serialization.load_pem_private_key(Path("classical").read_bytes(), None)
    theirs = classical.sign(Path("digest").read_bytes(), ec.ECDSA(utils.Prehashed(hashes.SHA256())))
    fixed = "--fix-sig theirs --fix-sig-pubkey public"
    tool(f"sign pk app -o out {sign} {fixed}", theirs=base64.b64encode(theirs))
    assert split(Path("out").read_bytes())[1] == ours and has_classical_signature("out")
    tool(VERIFY)
    assert "not valid" in tool(f"sign pk app -o other {sign} -v 1.2.4", status=2)


def test_an_image_of_format_1_still_verifies(tool):
    stored = boot.FORMAT_1_IMAGE.read_bytes()
    tool(VERIFY, out=stored)
    tool(VERIFY, status=1, out=flipped(stored, 100))


def test_verify_wants_one_signature_in_its_place(tool):
    payload, key = PAYLOAD[:99], tlv(KEY_TLV, boot.key_hash("mldsa_public_key"))
    tool(VERIFY, out=boot.image(payload))
    for parts in (
        {"tlvs": []},
        {"tlvs": [key, key]},
        {"tlvs": [key, tlv(SIGNATURE_TLV, b"")]},
        {"behind": tlv(0xA1, b"")},
    ):
        tool(VERIFY, status=1, out=boot.image(payload, **parts))
    signed = boot.header(len(payload)) + payload
    value = boot.sign(signed)
    for status, values in (0, [value]), (1, []), (1, [value] * 2), (1, [value + b"\0"]):
        tlvs = boot.area(UNPROTECTED, *(tlv(FORMAT_1_TLV, each) for each in values))
        tool(VERIFY, status=status, out=signed + tlvs)


def test_verify_names_what_is_wrong_with_a_file(tool):
    good = boot.image(PAYLOAD[:99])
    for cause, image in [
        ("no MCUboot header", PAYLOAD),
        ("no MCUboot header", b""),
        ("compressed", good[:17] + b"\4" + good[18:]),
        ("payload is empty", good[:12] + bytes(4) + good[16:]),
        ("disagree", flipped(good, 10)),
        ("cut short", good[:-1]),
        ("cut short", good[:1000]),
    ]:
        assert cause in tool(VERIFY, status=2, out=image)


def test_an_image_that_imgtool_has_signed_gets_the_command_to_run(tool):
    run_imgtool(f"sign {LAYOUT} app image")
    for rest in "", "--slot-size 0x20000", "--trailer-size 48", THEIRS:
        said = tool(f"sign key image -o out --mcuboot {rest}", status=2)
        assert "app.bin -o app.img --mcuboot -- -k" in said


# The image fits this slot with --align 8, and so it would with 32 if it had no signature.
NEARLY_FULL = 0x200 + len(PAYLOAD) + 128 * 3 * 32 + 1000


@pytest.mark.parametrize(
    ("cause", "line"),
    [
        ("exceeds requested size", f"{SIGN} --pad --align 32 --slot-size {NEARLY_FULL}"),
        ("compressed", f"sign key zeros -o out --mcuboot {THEIRS} --compression lzma2"),
        ("big-endian", f"{SIGN} --endian big"),
        ("already exists", f"{SIGN} --custom-tlv 0x4da2 mine"),
        ("sha256, sha384 or sha512", f"sign key app -o out --mcuboot --prehash shake256 {THEIRS}"),
        ("here is sha256", f"sign key app -o out --mcuboot --prehash sha512 {THEIRS}"),
        ("--deterministic or --signature", f"{SIGN} --vector-to-sign digest"),
        ("options after --", "sign key app -o out --mcuboot"),
        ("an input", f"sign key app -o classical --force --mcuboot {THEIRS}"),
        ("an input", f"mu key app -o classical --force --mcuboot -- --key=classical {LAYOUT}"),
        ("--force", f"sign key app -o zeros --mcuboot {THEIRS}"),
    ],
    ids=lambda text: text.split()[0],
)
def test_a_refusal_names_the_cause_and_changes_nothing(tool, cause, line):
    Path("zeros").write_bytes(bytes(9999))
    before = {path: path.read_bytes() for path in Path().iterdir()}
    assert cause in tool(line, status=2)
    assert {path: path.read_bytes() for path in Path().iterdir()} == before


def test_a_key_in_place_of_its_files_name_is_not_printed(tool):
    key = Path("classical").read_text()
    assert key.splitlines()[1] not in tool(SIGN, "-k", key, status=2)


def test_a_missing_or_unsteady_imgtool_is_reported(tool, monkeypatch, tmp_path):
    wrapper = tmp_path / "bin/imgtool"
    monkeypatch.setenv("PATH", str(wrapper.parent))
    assert "pip install imgtool" in tool(SIGN, status=2)
    wrapper.parent.mkdir()
    wrapper.write_text(f'#!/bin/sh\nPATH="{boot.PATH_WITH_IMGTOOL}" exec imgtool "$@" -s $$\n')
    wrapper.chmod(0o755)
    assert "another image than its first" in tool(SIGN, status=2)
