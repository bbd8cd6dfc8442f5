"""Time grows in a straight line with the message, and the stack does not grow at all."""

import hashlib

import pytest
from unicorn import UC_PROT_READ

from dilithium_lowmem.vectors import reference
from tests.support.arm.build import Build
from tests.support.arm.subject import Subject
from tests.support.faults import Fault

EXTERNAL = 0x60000000  # where an STM32 maps external memory; the simulated board is given some
SEED = bytes(32)


def costs(build, lengths):
    """For each length, the calls that sign and verify."""
    subject = Subject(build, build.elf())
    machine, algorithm = subject.machine, subject.algorithm
    data = hashlib.shake_128().digest(max(lengths))
    subject.cpu.mem_map(EXTERNAL, 32 << 20, UC_PROT_READ)
    machine.write(EXTERNAL, data)
    pk, sk = reference.keypair(algorithm, SEED)
    for address, value in (subject.pk, pk), (subject.sk, sk), (subject.entropy, SEED):
        machine.write(address, value)
    for length in lengths:
        message = EXTERNAL, length
        sign = machine.call(
            "crypto_sign_signature", subject.sig, subject.length, *message, subject.sk
        )
        signature = machine.read(subject.sig, algorithm.signature_bytes)
        assert signature == reference.signature(algorithm, sk, data[:length], SEED)
        verify = machine.call(
            "crypto_sign_verify", subject.sig, len(signature), *message, subject.pk
        )
        assert (sign.r0, verify.r0) == (0, 0)
        yield sign, verify


def check_growth(build, lengths):
    """The slope is that of verification: the number of signing rounds varies with the message."""
    signs, verifies = zip(*costs(build, lengths), strict=True)
    assert len({call.stack for call in signs}) == len({call.stack for call in verifies}) == 1
    slopes = [
        (call.cycles - verifies[0].cycles) / length
        for call, length in zip(verifies[1:], lengths[1:], strict=True)
    ]
    assert max(slopes) < 1.02 * min(slopes) and max(slopes) < 75, slopes
    for call, length in zip(signs, lengths, strict=True):
        assert 0 < call.cycles - min(slopes) * length < 20 * 1_400_000  # at most 20 rounds more


ASM = Build("ml-dsa-44-lowmem/asm")


def test_up_to_half_a_mebibyte():
    check_growth(ASM, [0, 1 << 15, 1 << 19])


@pytest.mark.long
def test_up_to_16_mebibytes():
    check_growth(ASM, [0, 1 << 16, 1 << 20, 1 << 24])


@pytest.mark.long
def test_a_planted_quadratic_cost_is_found():
    start = "while (length > 0) {"
    fault = Fault(
        "xof/sponge.h", start, f"{start} for (volatile size_t i = 0; i < length / 512; i++);"
    )
    with pytest.raises(AssertionError, match="max"):
        check_growth(Build(ASM.what, flags=("-O1",), fault=fault), [0, 1 << 14, 1 << 17])
