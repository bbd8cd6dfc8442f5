"""What dilithium_sign_checked costs in code, RAM and modelled cycles."""

import struct

import pytest

from dilithium_lowmem import sim
from dilithium_lowmem.firmware.platforms import PLATFORMS
from dilithium_lowmem.run import Qemu
from dilithium_lowmem.sim.image import Image
from tests.support import cache, compiler
from tests.support.attempts import Signing
from tests.support.firmware import CORES, DISCOVERY, build, link
from tests.support.glitches import RND, SIGNATURE_BYTES, Signer, key_pair, library, mu_of
from tests.support.keys import PK, SK

INCLUDE = "-Icommon/dilithium/include"
MU = mu_of(44, b"a message")
ONLY_CHECKED = {"dilithium_sign_checked", "verify_own", "checksum_of_signer", "copy_out"}
ONLY_CHECKED |= {"prepare_checked", "sign_into_workspace", "checksum_of_verifier", "confirm_copy"}


def test_it_costs_no_code_unless_it_is_called():
    def functions(*called):
        roots = (f"-Wl,-u,dilithium_{name}" for name in ("sign_mu", "verify_mu", *called))
        flags = "-O2", "-Wl,--gc-sections", *roots, *library(Signer())
        image = Image(build("int main(void) { return 0; }", flags=flags))
        return {function.name: function.size for function in image.functions}

    without, called = functions(), functions("sign_checked")
    assert called.keys() - without.keys() >= ONLY_CHECKED
    print(sum(called.values()) - sum(without.values()), "bytes of code if it is called")


PART = """
#include "dilithium.h"
#include "hal.h"
#define ALGORITHM DILITHIUM_ML_DSA_44

static const uint8_t sk[] = {%s}, pk[] = {%s}, mu[] = {%s};
static const dilithium_secret_key secret_key = {ALGORITHM, sk, sizeof sk};
static const dilithium_public_key public_key = {ALGORITHM, pk, sizeof pk};
static uint8_t signature[DILITHIUM_SIGNATURE_BYTES(ALGORITHM)];
static uint64_t workspace[DILITHIUM_SIGN_CHECKED_WORKSPACE_BYTES(ALGORITHM, DILITHIUM_TINY) / 8];

int main(void)
{
    hal_setup(CLOCK_FAST);
    if (dilithium_sign_checked(signature, sizeof signature, &secret_key, &public_key, mu,
                               DILITHIUM_DETERMINISTIC, workspace, sizeof workspace))
        return 1;
    for (unsigned i = 0; i < sizeof signature; i++) {
        const char *digits = "0123456789abcdef";
        hal_send_str((char[]){digits[signature[i] >> 4], digits[signature[i] & 15], 0});
    }
    return 0;
}
"""


def test_ml_dsa_44_signs_on_the_part_with_8_kib():
    """QEMU has the part. The simulator, given as little RAM, stops at any overflow of the stack."""
    source = cache.text_file("part.c", PART % tuple(str(list(x))[1:-1] for x in (SK, PK, MU)))
    objects = (
        *compiler.objects(compiler.ARM_GCC, *CORES["m3"], "-Os", "-Icommon/hal", INCLUDE, source),
        *library(Signer(core="m3")),
    )
    flags = "-Wl,--gc-sections,--defsym=__stack_reserve=768,--defsym=__ram_size=8192"
    part, model = (link(board, flags, *objects) for board in ("stm32vldiscovery", "mps2-an385"))
    assert PLATFORMS["stm32vldiscovery"].ram.size == 8192

    machine = sim.Machine(model, "mps2-an385")
    for output in Qemu("stm32vldiscovery").run(part).text, machine.run_main().output.decode():
        assert Signing(PK, SK, MU, None).accepts(bytes.fromhex(output))
    print(machine.lowest_sp - machine.address("__stack_limit"), "bytes of RAM are left")


SIZES = """
#include "dilithium.h"
size_t workspace_bytes(int algorithm, int setting)
{
    return DILITHIUM_SIGN_WORKSPACE_BYTES(algorithm, setting);
}
int main(void) { return 0; }
"""


@pytest.mark.parametrize("setting", ["tiny", "lowmem", "fast"])
@pytest.mark.parametrize("level", [44, 65, 87])
@pytest.mark.sample("44-lowmem")
def test_it_takes_at_most_2_per_cent_more_than_signing_and_verifying(level, setting):
    """Those two get the whole of the signer's workspace, and the same inputs."""
    elf = build(SIZES, flags=("-O2", INCLUDE, *library(Signer())))
    machine, length = sim.Machine(elf, DISCOVERY), SIGNATURE_BYTES[level]
    size = machine.call("workspace_bytes", level, 1 + ["tiny", "lowmem", "fast"].index(setting)).r0
    checked_size = size + (length + 7 & -8)
    public, secret = (
        machine.allocate(struct.pack("<8I", level, machine.allocate(key), len(key), *[0] * 5))
        for key in key_pair(level)
    )
    out, mu, rnd, workspace = map(machine.allocate, (length, 64, RND, checked_size))

    def cycles(function, *arguments):
        call = machine.call(function, out, length, *arguments)
        assert call.r0 == 0
        return call.cycles

    plain = checked = 0
    for number in range(8):
        machine.write(mu, mu_of(level, bytes([number])))
        plain += cycles("dilithium_sign_mu", secret, mu, rnd, workspace, size)
        plain += cycles("dilithium_verify_mu", public, mu, workspace, size)
        checked += cycles(
            "dilithium_sign_checked", secret, public, mu, rnd, workspace, checked_size
        )
    print(
        f"{checked_size} bytes: {checked // 8} cycles for {plain // 8}, {checked / plain - 1:+.2%}"
    )
    assert checked <= 1.02 * plain
