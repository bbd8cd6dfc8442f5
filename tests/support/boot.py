"""Builds the boot loaders as the examples' Makefile does, for a key of ML-DSA-44."""

import hashlib
import struct

from dilithium_lowmem.base.paths import SOURCE_ROOT
from dilithium_lowmem.firmware.platforms import PLATFORMS
from dilithium_lowmem.keys.keyfile import c_array
from tests.support import cache, compiler
from tests.support.keys import PK
from tests.support.ship import make_dist

BOOT = SOURCE_ROOT / "common/boot"
SLOTS = 0x40000, 0x80000  # of tests/boot/mcuboot.c
EXTERNAL = 0x8000  # of tests/boot/external_flash.c
APPLICATION_BYTES = 188 * 1024  # of examples/external_boot
SIGNATURE_TLV = 0x4DA0
MCUBOOT_HEADERS = [
    *(f"bootutil/{name}.h" for name in ("boot_hooks", "bootutil_public", "image")),
    "bootutil/fault_injection_hardening.h",
    "flash_map_backend/flash_map_backend.h",
]


def _write_inputs(directory):
    make_dist(directory)
    for name, data in {"public_key": PK, "key_hash": hashlib.shake_256(PK).digest(64)}.items():
        for each in name, f"mldsa_{name}":
            (directory / f"{each}.h").write_text(c_array(each, data, "For the tests."))
    for name in MCUBOOT_HEADERS:
        (directory / name).parent.mkdir(exist_ok=True)
        (directory / name).write_text(f'#include "{SOURCE_ROOT}/tests/boot/mcuboot.h"\n')


def _link(platform, cpu, sources, *flags):
    """The flags reach only `sources` and the linker, so that all programs share the library."""
    inputs = cache.directory("inputs of the boot loaders", _write_inputs)
    dist = inputs / "dist"
    gcc = [compiler.ARM_GCC, f"-mcpu={cpu}", "-mthumb", "-Os", "-std=gnu99", "-ffunction-sections"]
    gcc += ["-fdata-sections", "-Wall", "-Wextra", "-Werror", f"-I{dist}", "-Icommon/hal"]
    gcc += ["-DDILITHIUM_ASSEMBLY", "-DDILITHIUM_ONLY_SETTING=DILITHIUM_TINY"]
    gcc += ["-DDILITHIUM_ONLY_ALGORITHM=DILITHIUM_ML_DSA_44"]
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


def mcuboot(*flags):
    """The hook and a stand-in for MCUboot, on a Cortex-M3 with 4 KiB of RAM."""
    sources = BOOT / "mcuboot_hook.c", "tests/boot/mcuboot.c"
    memory = "-Tldscripts/mps2-an385.ld", "-Wl,--defsym=__ram_size=4096"
    options = "-DMCUBOOT_IMAGE_ACCESS_HOOKS", "-DMCUBOOT_SWAP_USING_OFFSET"
    return _link("mps2-an385", "cortex-m3", sources, *flags, *options, *memory)


def mcuboot_header(payload_bytes, header_bytes=32):
    return struct.pack("<I4xH2xI16x", 0x96F3B83D, header_bytes, payload_bytes)


def tlv(value, kind=SIGNATURE_TLV):
    return struct.pack("<HH", kind, len(value)) + value


def unprotected_area(*tlvs):
    body = b"".join(tlvs)
    return struct.pack("<HH", 0x6907, 4 + len(body)) + body
