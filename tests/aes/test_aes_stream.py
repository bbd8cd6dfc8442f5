"""Every AES behind the samplers gives the stream of `cryptography`, however it is cut."""

from itertools import islice
from pathlib import Path
from random import Random

import pytest

from dilithium_lowmem.base.paths import SOURCE_ROOT
from dilithium_lowmem.firmware.platforms import PLATFORMS
from dilithium_lowmem.sim import Machine
from dilithium_lowmem.vectors.aes_variant import stream
from tests.support.firmware import CALLEE_SAVED, DISCOVERY, M0PLUS, M3, WB55, build
from tools.aes import generate

ASSEMBLY = ("-DDILITHIUM_ASSEMBLY=", "common/dilithium/backend/aes_kernels.S")
ENGINE = ("-DDILITHIUM_AES_ENGINE", PLATFORMS[WB55].aes_driver)
BUILDS = {
    "assembly": (DISCOVERY, "-O3", *ASSEMBLY),
    "assembly on the M3": (M3, "-Os", *ASSEMBLY),
    "C twins": (DISCOVERY, "-O3"),
    "C twins at -O0": (DISCOVERY, "-O0"),
    "C on the M0+": (M0PLUS, "-O2", *ASSEMBLY),
    "engine": (WB55, "-O3", *ENGINE),
    "engine at -O0": (WB55, "-O0", *ENGINE),
}
GUARD = bytes(range(0xA0, 0xC0))


@pytest.fixture(scope="module", params=BUILDS)
def machine(request):
    platform, *flags = BUILDS[request.param]
    source = f'#include "{Path(__file__).with_name("stream.c")}"\nint main(void) {{ return 0; }}'
    flags += ["-Wall", "-Wextra", "-Werror"]
    elf = build(source, platform=platform, flags=flags)
    machine = Machine(elf, platform)
    machine.key, machine.out = machine.allocate(40), machine.allocate(4200)
    return machine


def read(machine, is_secret, key, nonce, lengths):
    """At every alignment, and with nothing written beside the output."""
    sentinels = {name: 0xC0DE0000 + n for n, name in enumerate(CALLEE_SAVED)}
    for name, value in sentinels.items():
        machine.set_register(name, value)
    machine.write(machine.key + nonce % 4, key)
    machine.call("open_stream", is_secret, machine.key + nonce % 4, nonce)
    found = b""
    for turn, length in enumerate(lengths):
        start = machine.out + turn % 4
        machine.write(start, GUARD + bytes(length) + GUARD)
        machine.call("read_stream", is_secret, start + len(GUARD), length)
        written = machine.read(start, length + 2 * len(GUARD))
        assert written.startswith(GUARD) and written.endswith(GUARD)
        found += written[len(GUARD) : -len(GUARD)]
    assert machine.call("close_stream").r0 == 0
    assert {name: machine.register(name) for name in sentinels} == sentinels
    return found


@pytest.mark.parametrize("is_secret", [0, 1])
@pytest.mark.sample("assembly-*", "engine-*", "C twins-*")
def test_any_cut_gives_the_same_stream(machine, is_secret):
    random = Random(is_secret)
    keys = bytes(32), b"\xff" * 32, random.randbytes(32), random.randbytes(32)
    for key, nonce in zip(keys, (0, 0xFFFF, 0x0706, 0x0101), strict=True):
        lengths = [0, 1, 3, 15, 16, 17, 31, 32, 33, 36, 40, 48, 96]
        random.shuffle(lengths)
        expected = bytes(islice(stream(key, nonce), sum(lengths)))
        assert read(machine, is_secret, key, nonce, lengths) == expected


@pytest.mark.parametrize("is_secret", [0, 1])
def test_all_256_blocks_of_a_stream(machine, is_secret):
    key = bytes(range(32))
    assert read(machine, is_secret, key, 2, [4096]) == bytes(islice(stream(key, 2), 4096))


def test_the_reference_stream_is_aes_256():
    """Test case 13 of the GCM specification: blocks 0 and 1 under the zero key."""
    expected = "dc95c078a2408989ad48a21492842087530f8afbc74536b9a963b4f1c4cb738b"
    assert bytes(islice(stream(bytes(64), 0), 32)).hex() == expected


def test_the_circuit_is_the_s_box_of_fips_197():
    powers = [1]
    while len(powers) < 255:  # of the generator x + 1
        last = powers[-1]
        powers.append(last ^ last << 1 ^ 0x11B * (last >> 7))
    inverses = {0: 0} | {x: powers[-i] for i, x in enumerate(powers)}
    for x, y in inverses.items():
        affine = y ^ y << 1 ^ y << 2 ^ y << 3 ^ y << 4
        assert generate.sbox(x) == (affine ^ affine >> 8 ^ 0x63) & 0xFF


def test_the_committed_files_are_the_generators():
    for path, text in generate.files().items():
        assert path.read_text() == text, (
            f"run `python -m tools.aes` for {path.relative_to(SOURCE_ROOT)}"
        )
