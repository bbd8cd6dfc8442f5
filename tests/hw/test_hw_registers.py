"""The register map of hw/README.md, used wrongly as well as rightly, without the driver."""

from itertools import product
from random import Random

import pytest

from hw.harness.driver import Message
from hw.harness.model import OKAY, SLVERR
from hw.harness.registers import (
    ADDRESS_SPACE,
    CORE_ID,
    CTILDE,
    MU,
    PK,
    RND,
    SEED,
    SIG,
    SK,
    Command,
    Error,
    Register,
    Status,
    context_length,
)
from tests.support.fips204 import shake
from tests.support.hw.cases import COMMANDS, case, is_blank, start, zeroise
from tests.support.hw.planted import assert_caught, each_fault

MESSAGE_REGISTERS = Register.MSG_WORD, Register.MSG_BYTE, Register.MSG_END
WRITABLE_BUFFERS = PK, MU, SIG, SK, SEED, RND


def take_errors(core):
    errors = core.read(Register.ERROR)
    assert bool(core.status & Status.ERROR) == bool(errors)
    core.write(Register.ERROR, errors)
    return errors


def refusal(core, address, value, strobes=15):
    assert core.try_write(address, value, strobes) == SLVERR, (hex(address), hex(value))
    return take_errors(core)


def test_after_reset(core):
    zero = Register.STATUS, Register.ERROR, Register.IRQ_ENABLE, Register.ROUNDS, Register.CYCLES
    assert [core.read(each) for each in zero] == [0] * 5 and not core.irq
    assert (core.read(Register.ID), core.read(Register.VERSION) >> 16) == (CORE_ID, 1)


def test_a_write_to_any_other_address_is_refused_and_changes_nothing(core):
    known = {Register.COMMAND, Register.STATUS, Register.ERROR, Register.IRQ_ENABLE}
    known = known.union(MESSAGE_REGISTERS, *(buffer.words for buffer in WRITABLE_BUFFERS))
    for address in sorted(set(range(0, ADDRESS_SPACE, 4)) - known):
        assert core.try_write(address, 0xFFFFFFFF) == SLVERR, hex(address)
    assert take_errors(core) == Error.ACCESS and core.status == 0 and is_blank(core)


def is_command(word):
    operation, form, context = word & 7, word >> 4 & 3, word >> 16 & 255
    rest = word & ~0x00FF0037
    if operation in (Command.KEYGEN, Command.ZEROISE):
        return word in (Command.KEYGEN, Command.KEYGEN | Command.EXPORT_SK, Command.ZEROISE)
    flags = (0,) if operation == Command.VERIFY else (0, Command.HEDGED)
    return 2 <= operation <= 4 and form != 3 and rest in flags and not (form and context)


def test_bad_commands_are_refused(core):
    """No secret has been written, so that most good ones are refused too, for another reason."""
    extras = [0, 0x300, *(1 << bit for bit in range(32) if not 0x37 >> bit & 1)]
    for operation, form, extra in product(range(8), range(4), extras):
        word = operation | form << 4 | extra
        if not is_command(word):
            assert refusal(core, Register.COMMAND, word) == Error.COMMAND, hex(word)
        elif operation < Command.VERIFY:
            assert refusal(core, Register.COMMAND, word) == Error.NO_INPUT, hex(word)
        assert core.status == 0


def test_registers_need_their_strobes(core):
    for register in Register.COMMAND, Register.IRQ_ENABLE, Register.ERROR, Register.MSG_END:
        for strobes in range(15):
            assert refusal(core, register, Command.ZEROISE, strobes) == Error.ACCESS
    assert (core.status, core.read(Register.IRQ_ENABLE)) == (0, 0)


@pytest.mark.parametrize(
    ("command", "short"),
    [
        (Command.KEYGEN, SEED),
        (Command.SIGN_SEED, SEED),
        (Command.SIGN, SK),
        (COMMANDS["sign"], RND),
    ],
)
def test_a_secret_must_be_written_whole_and_for_every_command(core, command, short):
    start(core, COMMANDS["verify"], case())
    core.wait()
    assert refusal(core, Register.COMMAND, command) == Error.NO_INPUT
    for buffer in SK, SEED, RND:
        core.load(buffer, bytes(buffer.size - 4 * (buffer == short)))
    assert refusal(core, Register.COMMAND, command) == Error.NO_INPUT
    core.write(short.words[-1], 0)
    core.write(Register.COMMAND, command)
    assert core.status & Status.BUSY


def test_a_running_command_is_not_disturbed(core):
    given, random = case(rounds=2), Random(0)
    start(core, COMMANDS["sign"], given)
    for _ in range(300):
        core.idle(random.randrange(300))
        address = random.choice(random.choice(WRITABLE_BUFFERS).words)
        assert refusal(core, address, random.getrandbits(32)) == Error.BUSY
        assert refusal(core, Register.COMMAND, random.choice([*COMMANDS.values()])) == Error.BUSY
    assert core.wait() == Status.DONE
    assert (core.fetch(PK), core.fetch(SIG)) == (given.pk, given.signature)


def test_message_registers_are_refused_outside_a_stream(core):
    for register in MESSAGE_REGISTERS:
        assert refusal(core, register, 0) == Error.MESSAGE
    start(core, Command.SIGN | Command.RAW, case())
    core.wait()
    for byte in bytes(2) + case().message:
        core.write(Register.MSG_BYTE, byte)
    core.write(Register.MSG_END, 0)
    for register in MESSAGE_REGISTERS:
        assert refusal(core, register, 0) == Error.MESSAGE
    assert core.wait() == Status.DONE and core.fetch(SIG) == case().signature
    start(core, COMMANDS["verify"], case())
    assert refusal(core, Register.MSG_WORD, 0) == Error.MESSAGE
    assert core.wait() == Status.DONE | Status.VALID


def test_a_word_appends_its_strobed_bytes(core):
    random, sent = Random(0), b""
    start(core, Command.VERIFY | Command.RAW, case())
    assert core.wait() == Status.BUSY | Status.MSG_READY
    for strobes in [*range(16)] * 20:
        word = random.randbytes(4)
        core.write(Register.MSG_WORD, int.from_bytes(word, "little"), strobes)
        sent += bytes(byte for lane, byte in enumerate(word) if strobes >> lane & 1)
    core.write(Register.MSG_END, 0)
    core.wait()
    assert core.fetch(MU) == shake(shake(case().pk, 64) + sent, 64)


@pytest.mark.parametrize("operation", [Command.SIGN, Command.SIGN_SEED, Command.VERIFY])
@pytest.mark.parametrize("fault", ["early", "short context", "missing strobe"])
def test_a_damaged_stream_fails_the_command(core, operation, fault):
    start(core, operation | context_length(5 if fault == "short context" else 0), case())
    if fault == "early":
        assert refusal(core, Register.MSG_WORD, 0) == Error.MESSAGE
    assert core.wait() == Status.BUSY | Status.MSG_READY
    if fault == "missing strobe":
        assert refusal(core, Register.MSG_BYTE, 0, strobes=2) == Error.ACCESS
    core.write(Register.MSG_WORD, 0)
    core.write(Register.MSG_END, 0)
    assert core.wait() == Status.DONE | Status.ERROR
    assert take_errors(core) == Error.MESSAGE and is_blank(core)


def verdict(core, signature):
    start(core, COMMANDS["verify"], case()._replace(signature=signature))
    return core.wait() & ~Status.DONE, core.fetch(CTILDE)


def test_verification_gives_its_reason_and_the_challenge(core):
    good = case().signature
    assert verdict(core, good) == (Status.VALID, good[:64])
    status, ctilde = verdict(core, good[:100] + bytes([good[100] ^ 1]) + good[101:])
    assert status == 0 and ctilde != good[:64]
    assert verdict(core, good[:-1] + b"\xff") == (
        Status.MALFORMED,
        bytes(~x & 255 for x in good[:64]),
    )


def test_every_word_of_the_challenge_is_compared(core):
    """No signature differs from its recomputed c~ in one word, so change it once c is sampled."""
    for at in range(0, CTILDE.size, 4):
        start(core, COMMANDS["verify"], case())
        core.idle(15_000)
        ram, index = (
            core.variables()["core.buffer.words"],
            SIG.offset - PK.offset + at + at // 4 % 4,
        )
        ram[index] = ram.raw[index] ^ 1 << at // 8
        assert core.wait() == Status.DONE and core.fetch(CTILDE) == case().signature[:64]


@pytest.mark.parametrize("count", [10, pytest.param(300, marks=pytest.mark.long)])
def test_any_hint_bytes_end_in_a_refusal(core, count):
    random, good = Random(count), case().signature
    rising = bytes(range(75))
    tails = [b"\xff" * 83, bytes(75) + b"\xff" * 8, rising + bytes(range(76, 84))]
    tails += [random.randbytes(83) for _ in range(count // 2)]
    tails += [rising + bytes(random.choices(range(80), k=8)) for _ in range(count // 2)]
    for tail in tails:
        assert verdict(core, good[:-83] + tail)[0] in (0, Status.MALFORMED)
        assert core.read(Register.CYCLES) < 67_900


def test_the_interrupt(core):
    core.write(Register.IRQ_ENABLE, Status.DONE)
    start(core, Command.KEYGEN, case())
    assert core.try_read(SEED.offset)[0] == SLVERR and not core.irq
    core.wait()
    assert core.irq
    core.write(Register.STATUS, Status.DONE)
    assert core.status == Status.ERROR and not core.irq
    core.write(Register.IRQ_ENABLE, Status.ERROR)
    core.idle(1)
    assert core.irq
    zeroise(core)
    assert not core.irq


def test_the_cycle_counter_agrees_with_the_clock(core):
    start(core, COMMANDS["sign"], case())
    began = core.counters.cycles
    while core.status & Status.BUSY:
        pass
    elapsed = core.counters.cycles - began
    assert core.read(Register.CYCLES) == pytest.approx(elapsed, abs=8)


@pytest.mark.parametrize("steps", [1500, pytest.param(60_000, marks=pytest.mark.long)])
def test_the_core_works_after_any_accesses(driver, steps):
    core, random, given = driver.model, Random(steps), case()
    commands = [*COMMANDS.values(), Command.SIGN, Command.VERIFY | context_length(3)]
    addresses = [*Register, *MESSAGE_REGISTERS, *(each.offset for each in WRITABLE_BUFFERS)]
    for _ in range(steps):
        address = random.choice([random.choice(addresses), random.randrange(ADDRESS_SPACE)])
        strobes = random.choice([15, random.randrange(16)])
        assert core.try_write(address, random.getrandbits(32), strobes) in (OKAY, SLVERR)
        assert core.try_read(random.choice(addresses))[0] in (OKAY, SLVERR)
        core.idle(random.randrange(200))
        if random.randrange(300) == 0:
            core.write(Register.COMMAND, Command.ZEROISE)
        elif not core.status & Status.BUSY and random.randrange(10) == 0:
            start(core, random.choice(commands), given)
    assert driver.sign(given.sk, Message(given.message)) == given.signature


# The module, its text, what that becomes, and the test above that must then fail.
FAULTS = {
    "a part of c~ is not compared": (
        "stream",
        "sponge_word != read_data",
        "sponge_word[23:0] != read_data[23:0]",
        test_every_word_of_the_challenge_is_compared,
    ),
}


@each_fault(FAULTS)
def test_a_fault_is_caught(fault):
    assert_caught(*fault)
