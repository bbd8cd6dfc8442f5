"""MCUboot's hook on a simulated Cortex-M3, with a stand-in for MCUboot."""

import hashlib
import struct

import pytest

from dilithium_lowmem import sim
from dilithium_lowmem.commands import sign
from dilithium_lowmem.firmware.platforms import Region
from tests.support import boot, cache
from tests.support.boot import ENCRYPTED, FORMAT_1_TLV, KEY_TLV, SIGNATURE_TLV, UNPROTECTED, tlv
from tests.support.commands import CommandError
from tests.support.keys import PRIVATE_PEM, flipped

PAYLOAD = hashlib.shake_128().digest(1001)
PROTECTED_AT = 0x200 + len(PAYLOAD)
PREHASH = "-DDILITHIUM_MCUBOOT_PREHASH=DILITHIUM_SHA2_256"
NOT_VALID = "does not fit the image"


def image(*arguments, **options):
    return boot.image(PAYLOAD, *arguments, header_bytes=0x200, **options)


class Loader(sim.Machine):
    def __init__(self, elf):
        super().__init__(elf, "mps2-an385")
        self.write(boot.SECRETS, boot.UPDATE_KEY + boot.key_stream(8192))

    def word(self, name):
        return int.from_bytes(self.read(name, 4), "little")

    def text(self, address):
        return self.read(address, 200).partition(b"\0")[0].decode()

    def refusal(self, image, slot=1, image_index=0, **settings):
        """The one line that the hook logs, or "" if it lets MCUboot go on to its own check."""
        self.write(boot.SLOTS[slot], image.ljust(0x20000, b"\xff"))
        zeros = dict.fromkeys(("update_offset", "failing_read", "reads", "log_lines"), 0)
        for name, value in (zeros | {"slot_bytes": 0x20000} | settings).items():
            self.write(name, value.to_bytes(4, "little"))
        self.latest = self.call("boot_image_check_hook", image_index, slot)
        assert self.word("open_handles") == 0
        if self.latest.r0 == self.word("FIH_BOOT_HOOK_REGULAR"):
            assert self.word("log_lines") == 0
            return ""
        assert (self.latest.r0, self.word("log_lines")) == (self.word("FIH_FAILURE"), 1)
        line, argument = self.text(self.word("log_format")), self.word("log_argument")
        return line % (self.text(argument) if "%s" in line else argument - 2**32)

    def passes(self, image, **settings):
        return self.refusal(image, **settings) == ""

    def ram(self):
        start = self.address("__ram_start")
        return self.read(start, self.address("__stack_top") - start)


@pytest.fixture(scope="module")
def loader():
    return Loader(boot.mcuboot())


@pytest.fixture(scope="module")
def fleet():
    return Loader(boot.fleet(all_levels=True))


@pytest.fixture(scope="module")
def prehashing():
    return Loader(boot.fleet(PREHASH, '-DDILITHIUM_MCUBOOT_CONTEXT="pump 2"'))


def test_what_the_command_makes_passes(loader, prehashing, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", boot.PATH_WITH_IMGTOOL)
    (tmp_path / "key").write_bytes(PRIVATE_PEM)
    (tmp_path / "app").write_bytes(PAYLOAD)
    theirs = "-v 1.2.3 -H 0x200 --pad-header -S 0x20000 --security-counter 5 --confirm"
    for hook, ours in (loader, []), (prehashing, ["--prehash=sha256", "--context=pump 2"]):
        assert (
            sign.main(["key", "app", "-o", "out", "--mcuboot", *ours, "--", *theirs.split()]) == 0
        )
        assert hook.passes((tmp_path / "out").read_bytes())


def test_only_a_signed_image_passes(loader):
    assert loader.passes(image(), slot=0)
    assert "cannot be opened" in loader.refusal(image(), image_index=1)
    unsigned = boot.header(len(PAYLOAD)) + PAYLOAD + boot.area(UNPROTECTED)
    assert "no signature" in loader.refusal(unsigned)
    assert "does not hold" in loader.refusal(image("stranger"))
    assert "compressed" in loader.refusal(image(flags=0x400))
    assert "MCUBOOT_ENC_IMAGES" in loader.refusal(boot.encrypted(image(flags=ENCRYPTED)))


@pytest.mark.parametrize("setting", ["", PREHASH, "-DDILITHIUM_MCUBOOT_SELF_TEST"])
def test_it_fits_in_4_kib(setting):
    loader = Loader(boot.mcuboot(*setting.split()))
    assert loader.passes(image(prehash=setting == PREHASH))
    static = loader.address("__bss_end") - loader.address("__ram_start")
    print("static", static, "stack", loader.latest.stack, "cycles", loader.latest.cycles)
    assert static + loader.latest.stack <= 3700


def test_a_failed_self_test_refuses_a_good_image():
    loader = Loader(boot.mcuboot("-DDILITHIUM_MCUBOOT_SELF_TEST"))
    loader.write("verifier_signature_of_44", bytes(4))
    assert "error -13" in loader.refusal(image())


def test_every_signed_part_is_covered(loader):
    good = image(tlvs=[tlv(0x50, bytes(4)), tlv(KEY_TLV, boot.key_hash("mldsa_public_key"))])
    assert loader.passes(good)
    in_header = 0, 4, 8, 10, 12, 16, 20, 31, 32, 0x1FF
    in_tlvs = (PROTECTED_AT + at for at in (-1, 0, 2, 4, 9, 12, 16, 79, 80, 82))
    for at in *in_header, 0x200, *in_tlvs, -99:
        assert not loader.passes(flipped(good, at)), at


def test_the_context_and_the_prehash_must_be_those_of_the_settings(loader, prehashing):
    assert NOT_VALID in loader.refusal(image(context=b"pump 2"))
    assert NOT_VALID in loader.refusal(image(prehash=True))
    good = image(context=b"pump 2", prehash=True)
    assert prehashing.passes(good)
    assert NOT_VALID in prehashing.refusal(good, failing_sha=1)
    assert NOT_VALID in prehashing.refusal(flipped(good, 0x300), failing_sha=0)
    assert NOT_VALID in prehashing.refusal(image(prehash=True))
    assert NOT_VALID in prehashing.refusal(image(context=b"pump 2"))


def test_one_key_and_one_signature_must_end_the_protected_tlvs(loader):
    key = tlv(KEY_TLV, boot.key_hash("mldsa_public_key"))
    assert "not the last" in loader.refusal(image(behind=tlv(0xA1, b"")))
    assert "damaged" in loader.refusal(image(behind=b"\0"))
    assert "several" in loader.refusal(image(tlvs=[key, tlv(SIGNATURE_TLV, b"")]))
    for tlvs in [], [key, key], [tlv(KEY_TLV, key[4:] + b"\0")]:
        assert "name one key" in loader.refusal(image(tlvs=tlvs))


def test_an_image_of_format_1_still_boots(loader, fleet):
    stored = boot.FORMAT_1_IMAGE.read_bytes()
    for hook in loader, fleet, Loader(boot.mcuboot(PREHASH)):
        assert hook.passes(stored)
        assert NOT_VALID in hook.refusal(flipped(stored, 100))
    assert "revoked" in fleet.refusal(stored, revoked_keys=1)
    assert "may not sign" in fleet.refusal(stored, image_index=1, revoked_keys=0)


def test_format_1_needs_one_signature_of_the_right_length(loader):
    signed = boot.header(len(PAYLOAD)) + PAYLOAD
    value = boot.sign(signed)
    signature, other = tlv(FORMAT_1_TLV, value), tlv(0xA1, b"other")

    def passes(*tlvs):
        return loader.passes(signed + boot.area(UNPROTECTED, *tlvs))

    assert passes(other, signature, other)
    assert not passes(other)
    assert not passes(signature, signature)
    assert not passes(tlv(FORMAT_1_TLV, b""), signature)
    assert not passes(tlv(FORMAT_1_TLV, value + b"\0"))
    assert not passes(tlv(FORMAT_1_TLV, value[:-1]))
    assert not passes(tlv(SIGNATURE_TLV, value))
    assert not passes(signature, other[:-1])
    assert not passes(signature, b"\0")


def test_each_key_signs_only_its_own_images(fleet):
    for key, allowed in {"mldsa_public_key": [0], "radio_key": [1], "next_key": [0, 1]}.items():
        for index in 0, 1:
            refusal = fleet.refusal(image(key), image_index=index, revoked_keys=0)
            assert refusal == (
                "" if index in allowed else "ML-DSA: the key may not sign this image"
            )
    borrowed_name = [tlv(KEY_TLV, boot.key_hash("mldsa_public_key"))]
    assert NOT_VALID in fleet.refusal(image("radio_key", tlvs=borrowed_name))


def test_a_revoked_key_signs_nothing(fleet):
    assert "revoked" in fleet.refusal(image(), revoked_keys=0b001)
    assert fleet.passes(image("next_key"), revoked_keys=0b011)
    assert fleet.read("asked_key_hash", 64) == boot.key_hash("next_key")
    assert "revoked" in fleet.refusal(image("next_key"), revoked_keys=0b100)
    assert fleet.passes(image(), revoked_keys=0)


def test_an_update_is_decrypted_and_an_installed_image_is_not(fleet, prehashing):
    plain = boot.image(PAYLOAD * 5, flags=ENCRYPTED, header_bytes=40)  # over 256 blocks
    assert fleet.passes(boot.encrypted(plain), revoked_keys=0) and fleet.passes(plain, slot=0)
    assert NOT_VALID in fleet.refusal(boot.encrypted(plain), slot=0)
    assert NOT_VALID in fleet.refusal(flipped(boot.encrypted(plain), 999))
    prehashed = image(context=b"pump 2", prehash=True, flags=ENCRYPTED)
    assert prehashing.passes(boot.encrypted(prehashed))


def test_an_update_needs_one_key_that_can_be_unwrapped(fleet):
    plain, wrapped = image(flags=ENCRYPTED), boot.WRAPPED_KEY
    for tlvs in [], [wrapped, wrapped], [tlv(boot.WRAPPED_KEY_TLV, wrapped[4:] + b"w")]:
        assert "one wrapped key" in fleet.refusal(boot.encrypted(plain, tlvs), revoked_keys=0)
    named = tlv(KEY_TLV, boot.key_hash("mldsa_public_key"))
    also_protected = boot.encrypted(image(flags=ENCRYPTED, tlvs=[wrapped, named]))
    assert "one wrapped key" in fleet.refusal(also_protected)
    assert "unwrapped" in fleet.refusal(boot.encrypted(plain, [flipped(wrapped, -1)]))
    assert "decrypted" in fleet.refusal(boot.encrypted(plain, [flipped(wrapped, 4)]))


def test_no_key_or_plain_text_stays_in_ram():
    update = boot.encrypted(image(flags=ENCRYPTED))
    secrets = [boot.UPDATE_KEY[:8], *(PAYLOAD[at : at + 8] for at in range(0, 1000, 8))]

    def leaves_a_secret(loader, update, **settings):
        loader.refusal(update, **settings)
        ram = loader.ram()
        return any(secret in ram for secret in secrets)

    loader = Loader(boot.fleet())
    assert not leaves_a_secret(loader, update)
    assert not leaves_a_secret(loader, flipped(update, -1))
    for read in range(8, 22):  # These include the wrapped key and each piece of the payload.
        assert not leaves_a_secret(loader, update, failing_read=read), read
    shallow = Loader(boot.fleet("-DDILITHIUM_MCUBOOT_UNWRAP_STACK_BYTES=64"))
    assert leaves_a_secret(shallow, update)


def test_nothing_outside_the_slot_is_read(loader):
    """The stand-in ends the run at such a read."""
    good = image()
    assert loader.passes(good, slot_bytes=len(good))
    for size in 0, 31, 0x200, PROTECTED_AT, PROTECTED_AT + 3, len(good) - 5, len(good) - 1:
        assert not loader.passes(good, slot_bytes=size)
    in_tlvs = [(PROTECTED_AT + at, "<H") for at in (2, 6, 74)] + [(len(good) - 2, "<H")]
    for at, form in (8, "<H"), (10, "<H"), (12, "<I"), *in_tlvs:
        for size in 3, 256 ** struct.calcsize(form) - 1:
            changed = bytearray(good)
            struct.pack_into(form, changed, at, size)
            assert not loader.passes(changed, slot_bytes=len(good))


@pytest.mark.parametrize("step", [7, pytest.param(1, marks=pytest.mark.long)])
def test_a_failing_read_fails_the_boot(fleet, step):
    good = boot.encrypted(image(flags=ENCRYPTED))
    assert fleet.passes(good, revoked_keys=0)
    for read in range(1, fleet.word("reads") + 1, step):
        assert not fleet.passes(good, failing_read=read), read


def test_an_update_may_start_at_the_second_sector(loader):
    assert loader.passes(b"\xff" * 4096 + image(), update_offset=4096)
    assert not loader.passes(image(), update_offset=4096)


def test_a_projects_own_hook_can_call_the_check():
    loader = Loader(boot.mcuboot("-DDILITHIUM_MCUBOOT_OWN_HOOK", "-Wl,-u,boot_image_check_hook"))
    assert loader.passes(image()) and not loader.passes(image("stranger"))
    assert loader.passes(image("stranger"), image_index=1)


def test_serial_recovery_finds_its_hooks():
    results = {"serial_uploaded": 0, "reset_request": 0, "img_install_stat": 1}
    loader = Loader(boot.mcuboot(*(f"-Wl,-u,boot_{name}_hook" for name in results)))
    assert {name: loader.call(f"boot_{name}_hook").r0 for name in results} == results


def with_keys(keys):
    text = '#include "radio_key.h"\n#include "next_key.h"\n#include "key_hash.h"\n'
    text += '#include "manuals_key.h"\n'
    text += f"#define DILITHIUM_MCUBOOT_KEYS(KEY) {keys}\n"
    return f'-DDILITHIUM_MCUBOOT_CONFIG="{cache.text_file("keys.h", text)}"'


@pytest.mark.parametrize(
    ("flags", "reason"),
    [
        ("-DMCUBOOT_RAM_LOAD", "a copy"),
        ("-DMCUBOOT_SINGLE_APPLICATION_SLOT", "one slot"),
        ("-DMCUBOOT_SINGLE_APPLICATION_SLOT_RAM_LOAD", "one slot"),
        ("-DMCUBOOT_FIRMWARE_LOADER", "one slot"),
        ("-UMCUBOOT_IMAGE_ACCESS_HOOKS", "never calls"),
        ("-UDILITHIUM_ONLY_SETTING -DDILITHIUM_ONLY_SETTING=DILITHIUM_FAST", "larger workspace"),
        ("-UDILITHIUM_ONLY_ALGORITHM -DDILITHIUM_ONLY_ALGORITHM=DILITHIUM_ROUND3_2", "leaves out"),
        ("-DDILITHIUM_MCUBOOT_PREHASH=DILITHIUM_SHA2_512", "must be the SHA"),
        ("-DDILITHIUM_MCUBOOT_PREHASH=sha256", "must be the SHA"),
    ],
)
def test_a_setting_that_cannot_boot_is_an_error(flags, reason):
    with pytest.raises(CommandError, match=f"#error.*{reason}"):
        boot.mcuboot(*flags.split())


@pytest.mark.parametrize(
    ("keys", "more", "reason"),
    [
        ("KEY(radio_key, 1) KEY(next_key, 1)", "", "not the algorithm of next_key"),
        ("KEY(key_hash, 1)", "", "key_hash is not a public key"),
        ("KEY(radio_key, 1)", "-DMCUBOOT_IMAGE_NUMBER=2", "an image without a key"),
        ("KEY(radio_key, 1)", f'-DDILITHIUM_MCUBOOT_CONTEXT="{"x" * 256}"', "over 255 bytes"),
    ],
    ids=["level", "no key", "images", "context"],
)
def test_keys_that_cannot_boot_do_not_compile(keys, more, reason):
    with pytest.raises(CommandError, match=f"static assertion failed.*{reason}"):
        boot.mcuboot(with_keys(keys), *more.split())


@pytest.mark.long
def test_the_manuals_recipe_boots_256_kib_in_80_million_instructions():
    """MCUboot's own check takes up to 33 of them."""
    elf = boot.mcuboot(with_keys("KEY(manuals_key, 1)"), all_levels=True)
    flash = {boot.SLOTS[1]: boot.image(bytes(256 * 1024), "manuals_key")}
    goal = Region(boot.SLOTS[1], 4)
    run = sim.Skipper(elf, "mps2-an385", flash=flash, goal=goal, limit=47_000_000)
    print(len(run.trace), "instructions")
    assert run.ending == sim.Ending.GOAL
