"""A failing AES engine stops the operation with no output, and no key outlives its stream."""

from functools import partial

import pytest

from dilithium_lowmem.base.algorithms import named
from dilithium_lowmem.bench import inputs
from dilithium_lowmem.vectors import reference
from tests.support.arm.build import AES, AES_ENGINE, Build
from tests.support.arm.subject import Subject, what_is_left
from tests.support.cover import in_turn

BUILD = Build(AES, flags=("-O3", *AES_ENGINE))
ALGORITHM = named("Dilithium2-AES")
ONE_ROUND = inputs.load(inputs.DEFAULT_INPUTS, ALGORITHM.name)[0]
FAILED = 0xFFFFFFFF
KEY_REGISTERS = [*range(0x50060010, 0x50060020, 4), *range(0x50060030, 0x50060040, 4)]
KINDS = "silent", "read", "write"


def key_in_engine(machine):
    return b"".join(machine.read(address, 4) for address in KEY_REGISTERS)


def keygen(subject):
    call, read = subject.keygen(ONE_ROUND.seed), subject.machine.read
    return call, read(subject.pk, ALGORITHM.public_key_bytes) + subject.secret_key()


def sign(subject):
    sk = reference.keypair(ALGORITHM, ONE_ROUND.seed)[1]
    call, read = subject.sign(sk, ONE_ROUND.message, bytes(32)), subject.machine.read
    return call, read(subject.sig, ALGORITHM.signature_bytes) + read(subject.length, 4)


def verify(subject):
    machine, message = subject.machine, ONE_ROUND.message
    pk, sk = reference.keypair(ALGORITHM, ONE_ROUND.seed)
    sm = reference.signature(ALGORITHM, sk, message, b"") + message
    arguments = subject.message, subject.length, machine.allocate(sm), len(sm), machine.allocate(pk)
    call = machine.call("crypto_sign_open", *arguments)
    return call, machine.read(subject.message, len(message)) + machine.read(subject.length, 4)


# By operation, blocks that lie in s or y, and in the first, a middle and the last entry of A. In
# signing, those from 912 on are y again, for z: the last is read when most of z has been written.
FAILURES = {
    keygen: (0, 40, 100, 500, 840),
    sign: (0, 36, 500, 900, 930, 1040),
    verify: (0, 400, 767),
}


@pytest.mark.parametrize("operation", FAILURES, ids=lambda each: each.__name__)
def test_a_working_engine_is_left_without_its_key(operation):
    subject = Subject(BUILD, BUILD.elf())
    call, output = operation(subject)
    assert call.r0 == 0 and any(output)
    assert key_in_engine(subject.machine) == bytes(32)


def test_a_key_in_the_engine_would_be_seen():
    machine = Subject(BUILD, BUILD.elf()).machine
    key = machine.allocate(b"\x07" * 32)
    assert machine.call("dilithium_aes_engine_start", key, key).r0 == 0
    assert key_in_engine(machine) == b"\x07" * 32


@pytest.mark.parametrize(
    ("operation", "after", "kind"),
    [
        (operation, after, kind)
        for operation, points in FAILURES.items()
        for after, kind in in_turn(points, KINDS)
    ],
)
@pytest.mark.sample("sign-0-silent", "sign-930-read", "keygen-100-write")
def test_one_failed_block_leaves_no_output_and_no_key(operation, after, kind):
    subject = Subject(BUILD, BUILD.elf(), aes=kind, aes_after=after)
    for buffer in subject.pk, subject.sig, subject.message, subject.length:
        subject.machine.write(buffer, b"\xee" * 4)
    call, output = operation(subject)
    assert call.r0 == FAILED and not any(output)
    assert call.cycles < 1_500_000
    assert key_in_engine(subject.machine) == bytes(32)
    assert operation(subject)[0].r0 == 0, "the fault has passed, and the driver starts afresh"


def test_a_failure_leaves_nothing_of_the_secret():
    def left(seed):
        subject = Subject(BUILD, BUILD.elf(), aes="read", aes_after=500)
        sk = reference.keypair(ALGORITHM, seed)[1]
        return what_is_left(subject, partial(subject.sign, sk, b"", bytes(32)), False)

    assert left(bytes(range(32))) == left(bytes(range(100, 132)))
