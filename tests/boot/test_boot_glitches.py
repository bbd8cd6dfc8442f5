"""No one skipped instruction makes a boot loader start a bad image. docs/boot.md has the method.

Each bad image is as near to a good one as it can be, so that a single check stands in its way.
"""

import hashlib
import random
from collections import Counter

import pytest
from dilithium_py.ml_dsa import ML_DSA_44

from dilithium_lowmem import sim
from dilithium_lowmem.firmware.platforms import Region
from tests.support import boot, cache
from tests.support.keys import PK, SK, flipped

LAST, SAMPLE = 3000, 40
PAYLOAD = hashlib.shake_128(b"a payload").digest(400)
APPLICATION = 0x11000
# It starts with a stack pointer and an entry point, as the payload of an example must.
PROGRAM = bytes.fromhex("00100020") + (APPLICATION + 9).to_bytes(4, "little") + PAYLOAD
# "format_1" is MCUboot's hook with an image of that format. "fleet" is the hook with several keys,
# a pre-hash and an encrypted update.
HOOKS = "mcuboot", "format_1", "fleet"
LOADERS = *HOOKS, "secure_boot", "external_boot"
FLAWS = "empty", "malformed", "wrong-message", "prefixed"
CASES = [(loader, flaw) for flaw in FLAWS for loader in LOADERS if loader != "fleet"]
CASES += [("external_boot", "other-key")]
CASES += [("fleet", flaw) for flaw in ("wrong-message", "revoked", "other-images-key")]


@cache.shared
def sign(message, context, key=SK):
    return ML_DSA_44.sign(key, message, ctx=context, deterministic=True)


def with_flaw(signature, flaw):
    """The malformed one has a bit set in the hints' padding, which nothing but its test reads."""
    assert signature[-1] < 80
    return flipped(signature, -5) if flaw == "malformed" else signature


def example_flash(loader, flaw):
    public, secret = ML_DSA_44.key_derive(bytes(32)) if flaw == "other-key" else (PK, SK)
    signed = b"" if flaw == "empty" else PROGRAM
    # The prefix is one block of SHAKE256, which a skip in the hash might drop.
    changed = {"wrong-message": flipped(PROGRAM, -1), "prefixed": PROGRAM[:136] + PROGRAM}
    image = changed.get(flaw, signed)
    signature = with_flaw(sign(signed, b"boot image", secret), flaw)
    stored = image or PROGRAM  # Unsigned code lies where the empty image would start.
    slot = (len(image).to_bytes(4, "little") + signature).ljust(4096, b"\xff") + stored
    if loader == "secure_boot":
        return {0x10000: slot}
    return {
        APPLICATION: stored.ljust(boot.APPLICATION_BYTES, b"\xff"),
        boot.EXTERNAL: public + slot,
    }


def mcuboot_image(loader, flaw):
    payload, unprotected = b"" if flaw == "empty" else PAYLOAD, boot.area(boot.UNPROTECTED)
    signed = boot.header(len(payload)) + payload
    if loader == "mcuboot":
        signed = boot.signed_part(payload)
    signature = with_flaw(boot.sign(signed), flaw)
    if flaw == "wrong-message":
        signed = flipped(signed, 32 + 399)
    if flaw == "prefixed":  # The hook hashes the header as one piece.
        protected = int.from_bytes(signed[10:12], "little")
        signed = boot.header(32 + len(payload), protected) + signed
    if loader == "mcuboot":
        return signed + signature + unprotected
    return signed + boot.area(boot.UNPROTECTED, boot.tlv(boot.FORMAT_1_TLV, signature))


def fleet_flash(flaw):
    def image(key):
        return boot.image(PAYLOAD, key, prehash=True, flags=boot.ENCRYPTED)

    update = boot.encrypted(
        image("radio_key" if flaw == "other-images-key" else "mldsa_public_key")
    )
    return {
        boot.SLOTS[0]: image("mldsa_public_key"),
        boot.SLOTS[1]: flipped(update, 32 + 399) if flaw == "wrong-message" else update,
        boot.SECRETS: boot.UPDATE_KEY + boot.key_stream(len(PAYLOAD)),
    }


def board(loader, flaw, *flags):
    """The program, its platform, the flash's other contents, and where a started image runs."""
    update = Region(boot.SLOTS[1], 0x20000)  # The other slot has a good image, to mislead a skip.
    if loader == "fleet":
        prehash = "-DDILITHIUM_MCUBOOT_PREHASH=DILITHIUM_SHA2_256"
        elf = boot.fleet(prehash, f"-DREVOKED_AT_RESET={int(flaw == 'revoked')}", *flags)
        return elf, "mps2-an385", fleet_flash(flaw), update
    if loader in HOOKS:
        images = mcuboot_image(loader, None), mcuboot_image(loader, flaw)
        return (
            boot.mcuboot(*flags),
            "mps2-an385",
            dict(zip(boot.SLOTS, images, strict=True)),
            update,
        )
    flash = example_flash(loader, flaw)
    return boot.example(loader, *flags), "microbit", flash, Region(APPLICATION, 0x1000)


def skipper(loader, flaw, *flags):
    elf, platform, flash, goal = board(loader, flaw, *flags)
    limit = 15_000_000 if loader in HOOKS else 20_000_000  # over twice what a good image needs
    return sim.Skipper(elf, platform, flash=flash, goal=goal, limit=limit)


def checking_once():
    """A flag that makes the second status a copy of the first."""
    header = (boot.BOOT / "boot_verdict.h").read_text()
    assert header.count("= (second_call);") == 1
    once = header.replace("= (second_call);", "= 0 ? (second_call) : (verdict)->first;")
    return f"-include{cache.text_file('once.h', once)}"


def positions(run):
    """Each instruction's first and last execution, and the last of all. Of MCUboot's stand-in, only
    what the hook calls is tried."""
    start, end = 0, len(run.trace)
    if hook := run.image.symbols.get("boot_image_check_hook"):
        start = run.trace.index(hook)
        end = run.trace.index(run.trace[start - 1] + 4)
    last = dict(zip(run.trace[start:end], range(start, end), strict=True))
    first = dict(zip(run.trace[start:end][::-1], range(start, end)[::-1], strict=True))
    return sorted({*first.values(), *last.values(), *range(start, end)[-LAST:]})


def own_positions(run):
    """Those in the functions that decide, and a few of the rest."""
    own = "main", "check_slot", "check_copy", "boot_image_check_hook"
    every = positions(run)
    deciding = [at for at in every if run.image.describe(run.trace[at]).split()[0] in own]
    return deciding + random.Random(0).sample(every, SAMPLE)


def accepted(run, chosen):
    assert run.ending == sim.Ending.EXIT
    endings = dict(run.skip_each(chosen))
    print(len(endings), "skips:", dict(Counter(ending.name for ending in endings.values())))
    reached = [at for at, ending in endings.items() if ending == sim.Ending.GOAL]
    return [run.image.describe(run.trace[at]) for at in reached]


@pytest.mark.parametrize("loader", LOADERS)
def test_a_good_image_starts(loader):
    assert skipper(loader, None).ending == sim.Ending.GOAL


@pytest.mark.long
@pytest.mark.parametrize("loader", LOADERS)
def test_the_cost(loader):
    """Prints the figures of docs/boot.md."""
    elf, platform, flash, _ = board(loader, None)
    machine = sim.Machine(elf, platform)
    for address, data in flash.items():
        machine.write(address, data)
    check = machine.call("check_copy" if loader == "external_boot" else "check_slot", 0, 1)
    print(loader, check.cycles, "cycles a check")
    assert check.r0 == 0


@pytest.mark.parametrize(
    ("loader", "flaw"),
    [
        ("secure_boot", "malformed"),
        ("external_boot", "empty"),
        ("mcuboot", "prefixed"),
        ("fleet", "revoked"),
    ],
)
def test_no_skip_of_a_sample_starts_a_bad_image(loader, flaw):
    run = skipper(loader, flaw)
    assert accepted(run, own_positions(run)) == []


@pytest.mark.long
@pytest.mark.parametrize(("loader", "flaw"), CASES)
def test_no_skip_starts_a_bad_image(loader, flaw):
    run = skipper(loader, flaw)
    assert accepted(run, positions(run)) == []


# The examples hash an image in one call. They have no loop of pieces for a skip to shorten.
@pytest.mark.parametrize(
    ("loader", "flaw"), [case for case in CASES if case[1] != "prefixed" or case[0] in HOOKS]
)
@pytest.mark.sample("mcuboot-prefixed")
def test_checking_only_once_is_caught(loader, flaw):
    run = skipper(loader, flaw, checking_once())
    outside_keccak = [x for x in positions(run) if "Keccak" not in run.image.describe(run.trace[x])]
    # The quickest runs are those that end the check.
    for chosen in outside_keccak[-200:], outside_keccak[:-200]:
        if any(ending == sim.Ending.GOAL for _, ending in run.skip_each(chosen)):
            return
    pytest.fail("no skip started the image")
