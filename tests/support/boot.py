"""Builds the boot loaders as the examples' Makefile does, and makes images for MCUboot's hook."""

import hashlib
import os
import struct
import sys
from math import isqrt
from pathlib import Path

from cryptography.hazmat.primitives.asymmetric import mldsa
from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes
from dilithium_py.ml_dsa import ML_DSA_44, ML_DSA_65, ML_DSA_87

from dilithium_lowmem.base.paths import SOURCE_ROOT
from dilithium_lowmem.firmware.platforms import PLATFORMS
from dilithium_lowmem.keys.keyfile import c_array
from tests.support import cache, compiler
from tests.support.keys import PK, SEED
from tests.support.ship import make_dist

BOOT = SOURCE_ROOT / "common/boot"
EXTERNAL = 0x8000  # of tests/boot/external_flash.c
APPLICATION_BYTES = 188 * 1024  # of examples/external_boot
SLOTS, SECRETS = (0x40000, 0x80000), 0xC0000  # of tests/boot/mcuboot.c
MCUBOOT_HEADERS = [
    *(f"bootutil/{name}.h" for name in ("boot_hooks", "bootutil", "bootutil_log", "enc_key")),
    *(f"bootutil/{name}.h" for name in ("crypto/sha", "fault_injection_hardening", "image")),
    "flash_map_backend/flash_map_backend.h",
]
FORMAT_1_TLV, KEY_TLV, SIGNATURE_TLV, WRAPPED_KEY_TLV = 0x4DA0, 0x4DA1, 0x4DA2, 0x32
PROTECTED, UNPROTECTED, ENCRYPTED = 0x6908, 0x6907, 4

# Each key's level and seed. The first is the one of tests/support/keys.py.
KEYS = {
    "mldsa_public_key": (44, SEED),
    "radio_key": (44, b"r" * 32),
    "manuals_key": (65, b"m" * 32),
    "next_key": (87, b"n" * 32),
    "stranger": (44, b"s" * 32),
}
# What `sign --mcuboot` of release 0.2.0 made with the first key.
FORMAT_1_IMAGE = SOURCE_ROOT / "tests/boot/stored_format_1.img"
# imgtool is installed beside the tests' Python.
PATH_WITH_IMGTOOL = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"


def _write_inputs(directory):
    make_dist(directory)
    arrays = {"public_key": PK, "key_hash": hashlib.shake_256(PK).digest(64)}
    for name, data in (arrays | {name: public_key(name) for name in KEYS}).items():
        (directory / f"{name}.h").write_text(c_array(name, data, "For the tests."))
    for name in MCUBOOT_HEADERS:
        (directory / name).parent.mkdir(exist_ok=True, parents=True)
        (directory / name).write_text(f'#include "{SOURCE_ROOT}/tests/boot/mcuboot.h"\n')
    (directory / "sha256_constants.h").write_text(_sha256_constants())


def _sha256_constants():
    """FIPS 180-4 sections 4.2.2 and 5.3.3."""
    primes = [n for n in range(2, 312) if all(n % d for d in range(2, isqrt(n) + 1))]

    def fractions(count, root):
        return ", ".join(f"{int(p ** (1 / root) % 1 * 2**32)}u" for p in primes[:count])

    return f"#define SQUARE_ROOTS {fractions(8, 2)}\n#define CUBE_ROOTS {fractions(64, 3)}\n"


def _link(platform, cpu, sources, *flags, all_levels=False):
    """The flags reach only `sources` and the linker, so that all programs share the library."""
    inputs = cache.directory("inputs of the boot loaders", _write_inputs)
    dist = inputs / "dist"
    gcc = [compiler.ARM_GCC, f"-mcpu={cpu}", "-mthumb", "-Os", "-std=gnu99", "-ffunction-sections"]
    gcc += ["-fdata-sections", "-Wall", "-Wextra", "-Werror", f"-I{dist}", "-Icommon/hal"]
    gcc += ["-DDILITHIUM_ASSEMBLY", "-DDILITHIUM_ONLY_SETTING=DILITHIUM_TINY"]
    gcc += [] if all_levels else ["-DDILITHIUM_ONLY_ALGORITHM=DILITHIUM_ML_DSA_44"]
    hal = [path for path in PLATFORMS[platform].hal_sources if path.parent.name == "hal"]
    shared = compiler.objects(*gcc, dist / "dilithium.c", dist / "dilithium_asm.S", *hal)
    linking = "-nostartfiles", "--specs=nano.specs", "-Wl,--gc-sections", f"-L{SOURCE_ROOT}"
    own = *flags, f"-I{inputs}", f"-I{BOOT}", *sources
    return compiler.program(*gcc, *linking, *own, *shared)


def example(name, *flags):
    folder = f"examples/{name}"
    drivers = ["tests/boot/external_flash.c"] if name == "external_boot" else []
    sources = f"{folder}/boot.c", *drivers
    return _link("microbit", "cortex-m0", sources, *flags, f"-I{folder}", f"-T{folder}/boot.ld")


def external_boot_into_ram(address):
    """On a larger part, whose RAM stands in for the internal flash."""
    sources = "examples/external_boot/boot.c", "tests/boot/external_flash.c"
    memory = "-Tldscripts/mps2-an385.ld", "-Wl,--defsym=__ram_size=4096,-u,application_entry"
    own = "-Iexamples/external_boot", f"-Wl,--defsym=application={address}"
    return _link("mps2-an385", "cortex-m3", sources, *memory, *own)


def mcuboot(*flags, ram=4096, all_levels=False):
    """The hook and a stand-in for MCUboot, on a Cortex-M3."""
    sources = BOOT / "mcuboot_hook.c", "tests/boot/mcuboot.c", "tests/boot/mcuboot_crypto.c"
    memory = "-Tldscripts/mps2-an385.ld", f"-Wl,--defsym=__ram_size={ram}"
    options = "-DMCUBOOT_IMAGE_ACCESS_HOOKS", "-DMCUBOOT_SWAP_USING_OFFSET", "-Itests/boot"
    return _link(
        "mps2-an385", "cortex-m3", sources, *options, *flags, *memory, all_levels=all_levels
    )


def fleet(*flags, all_levels=False):
    """With two images, the keys of tests/boot/fleet.h, and encrypted updates."""
    options = '-DDILITHIUM_MCUBOOT_CONFIG="fleet.h"', "-DMCUBOOT_IMAGE_NUMBER=2"
    options += "-DMCUBOOT_ENC_IMAGES", "-DMCUBOOT_ENCRYPT_EC256"
    return mcuboot(*options, *flags, ram=8192, all_levels=all_levels)


def public_key(name):
    level, seed = KEYS[name]
    private = getattr(mldsa, f"MLDSA{level}PrivateKey").from_seed_bytes(seed)
    return private.public_key().public_bytes_raw()


def key_hash(name):
    return hashlib.shake_256(public_key(name)).digest(64)


@cache.shared
def sign(message, key="mldsa_public_key", context=b"mcuboot", prehash=False):
    """Deterministic, with the M' of FIPS 204 algorithm 2 or 4."""
    level, seed = KEYS[key]
    scheme = {44: ML_DSA_44, 65: ML_DSA_65, 87: ML_DSA_87}[level]
    if prehash:
        message = bytes.fromhex("0609608648016503040201") + hashlib.sha256(message).digest()
    formatted = bytes([prehash, len(context)]) + context + message
    return scheme._sign_internal(scheme.key_derive(seed)[1], formatted, bytes(32))


def header(payload_bytes, protected_bytes=0, flags=0, header_bytes=32):
    fields = 0x96F3B83D, header_bytes, protected_bytes, payload_bytes, flags
    return struct.pack("<I4xHHII12x", *fields).ljust(header_bytes, b"\0")


def tlv(kind, value):
    return struct.pack("<HH", kind, len(value)) + value


def area(magic, *tlvs):
    body = b"".join(tlvs)
    return struct.pack("<HH", magic, 4 + len(body)) + body


def signed_part(payload, key="mldsa_public_key", tlvs=None, behind=b"", **layout):
    """All that precedes the signature. `tlvs` replace the key's, and `behind` is to follow."""
    tlvs = [tlv(KEY_TLV, key_hash(key))] if tlvs is None else tlvs
    room = bytes({44: 2420, 65: 3309, 87: 4627}[KEYS[key][0]])
    protected = area(PROTECTED, *tlvs, tlv(SIGNATURE_TLV, room), behind)
    whole = header(len(payload), len(protected), **layout) + payload + protected
    return whole[: -len(room + behind)]


def image(payload, key="mldsa_public_key", context=b"mcuboot", prehash=False, **parts):
    """Signed as docs/mcuboot.md says, with no unprotected TLV."""
    message = signed_part(payload, key, **parts)
    signature = sign(message, key, context, prehash)
    return message + signature + parts.get("behind", b"") + area(UNPROTECTED)


UPDATE_KEY = hashlib.shake_128(b"an update's key").digest(16)
WRAPPED_KEY = tlv(WRAPPED_KEY_TLV, bytes(x ^ 0xFF for x in UPDATE_KEY).ljust(113, b"w"))


def key_stream(length, key=UPDATE_KEY):
    return Cipher(algorithms.AES(key), modes.CTR(bytes(16))).encryptor().update(bytes(length))


def encrypted(plain, wrapped=(WRAPPED_KEY,)):
    """Takes a result of image(). The key is wrapped as the stand-in for MCUboot unwraps it."""
    start, length = struct.unpack_from("<H2xI", plain, 8)
    payload = bytes(a ^ b for a, b in zip(plain[start:], key_stream(length), strict=False))
    return plain[:start] + payload + plain[start + length : -4] + area(UNPROTECTED, *wrapped)
