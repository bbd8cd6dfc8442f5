"""No secret can be read from the bus, stays in the core, or changes its timing."""

from random import Random

import numpy
import pytest

from hw.harness.driver import Driver, Message
from hw.harness.model import OKAY, SLVERR, Fill
from hw.harness.registers import (
    ADDRESS_SPACE,
    CTILDE,
    MU,
    PK,
    RND,
    SEED,
    SIG,
    SK,
    Command,
    Register,
    Status,
)
from tests.support import signing_model
from tests.support.fips204 import Q, challenge, matrix_times, multiply, pack, shake, unpack
from tests.support.hw.cases import (
    ALGORITHM,
    COMMANDS,
    RAMS,
    S1_AT,
    T0_AT,
    case,
    is_blank,
    passing_the_check,
    start,
    zeroise,
)
from tests.support.hw.planted import assert_caught, each_fault

long = pytest.mark.long
READABLE = {*Register} - {Register.COMMAND, Register.MSG_WORD, Register.MSG_BYTE, Register.MSG_END}
PUBLIC = PK, MU, CTILDE, SIG
EVERY_ADDRESS = range(0, ADDRESS_SPACE, 4)


# ---- Reading ----


def readable_buffers(core, addresses=EVERY_ADDRESS):
    """The words that answer, registers aside. For the others RDATA must be 0 in every cycle."""
    words = {}
    for address in addresses:
        core.rdata_seen()
        response, value = core.try_read(address)
        if response != OKAY:
            assert (response, core.rdata_seen()) == (SLVERR, 0), hex(address)
        elif address not in READABLE:
            words[address] = value
    return words


def words_of(contents):
    return {
        address: int.from_bytes(data[address - buffer.offset :][:4], "little")
        for buffer, data in contents.items()
        for address in buffer.words
    }


def test_secrets_that_were_written_cannot_be_read(core):
    for buffer in SK, SEED, RND:
        core.load(buffer, shake(b"secret", buffer.size))
    assert readable_buffers(core) == words_of(dict.fromkeys(PUBLIC, b""))


@pytest.mark.parametrize("name", COMMANDS)
def test_after_a_command_only_its_results_can_be_read(core, name):
    given = case(rounds=2)
    start(core, COMMANDS[name], given)
    core.wait()
    expected = {PK: given.pk, MU: given.mu, SIG: given.signature, CTILDE: b""}
    if name == "verify":
        expected[CTILDE] = given.signature[: CTILDE.size]
    if name == "export":
        expected[SK] = given.sk
    assert readable_buffers(core) == words_of(expected)


@pytest.mark.parametrize("name", COMMANDS)
def test_during_a_command_no_buffer_can_be_read(core, name):
    """Nor does trying disturb it. The reads go on for all of it, at random addresses."""
    given, random = case(rounds=2), Random(0)
    start(core, COMMANDS[name], given)
    while True:
        words = readable_buffers(core, random.choices(range(0x4000, 0x8000, 4), k=8))
        if not core.status & Status.BUSY:
            break
        assert words == {}
    assert (core.fetch(PK), core.fetch(SIG)) == (given.pk, given.signature)


@pytest.mark.parametrize(
    "ending",
    [
        (SK.offset + SK.size - 4, 0),
        (Register.COMMAND, 0),
        (Register.COMMAND, COMMANDS["verify"]),
        (Register.COMMAND, Command.ZEROISE),
    ],
    ids=["a write to it", "a refused command", "another command", "zeroise"],
)
def test_an_exported_key_stops_being_readable(core, ending):
    start(core, COMMANDS["export"], case())
    assert core.wait() == Status.DONE | Status.SK_READABLE
    core.try_write(*ending)
    assert not core.wait() & Status.SK_READABLE
    assert readable_buffers(core, SK.words) == {}


# ---- Wiping ----


def differences(one, other):
    return sorted(name for name in one if one[name] != other[name])


def test_the_whole_state_is_seen(core):
    """Else the tests below could pass by looking at too little."""
    start(core, COMMANDS["sign"], case())
    core.idle(30_000)
    state = core.state()
    assert {name for name in state if name.endswith(".words")} == set(RAMS)
    assert all(any(state[name]) for name in RAMS[:4])
    assert any(
        len(value) >= 200 and any(value) for name, value in state.items() if "keccak" in name
    )


@pytest.mark.parametrize("way", ["zeroise", "reset"])
@pytest.mark.parametrize("stops", [3, pytest.param(40, marks=long)])
def test_nothing_of_the_past_survives(core, way, stops):
    """Wherever a command is stopped, the RAMs end as zeros, and every register as in a new core."""

    def wipe():
        if way == "reset":
            core.reset()
        else:
            core.write(Register.COMMAND, Command.ZEROISE)
        core.idle(8400)
        assert core.status == (Status.DONE if way == "zeroise" else 0)
        return core.state()

    core.power_on(Fill.ZEROS)
    core.wait()
    new, random = wipe(), Random(stops)
    for name, command in COMMANDS.items():
        for _ in range(stops):
            core.power_on(Fill.RANDOM, random.randrange(1, 1 << 30))
            core.wait()
            start(core, command, case(rounds=2))
            cycles = random.randrange(100_000 if "sign" in name else 35_000)
            core.idle(cycles)
            assert differences(wipe(), new) == [], f"{name}, stopped after {cycles} cycles"
            assert is_blank(core)


# What tells one command from another, once it has ended. read_data is STATUS, just read.
BOOKKEEPING = {
    *("operation", "pure_form", "external_mu", "hedged", "export_key", "rounds", "read_data"),
    *("registers.cycles", "registers.status", "registers.valid", "registers.key_readable"),
    *("core.sequencer.counter", "core.sequencer.instruction", "core.kappa", "core.wiper.spare_key"),
}


@pytest.mark.parametrize("name", ["keygen", "export", "sign", "sign from seed"])
def test_a_command_leaves_no_secret(core, name):
    """The core ends as does one that has only verified with the public key, and never saw more."""
    given = case(rounds=2)
    for buffer, data in (PK, given.pk), (SIG, given.signature), (MU, given.mu):
        core.load(buffer, data)
    core.write(Register.COMMAND, COMMANDS["verify"])
    core.wait()
    innocent = core.state()
    start(core, COMMANDS[name], given)
    core.wait()
    state = core.state()

    expected = bytearray(innocent["core.buffer.words"])
    if name == "export":
        expected[SK.offset - PK.offset : SK.offset - PK.offset + SK.size] = given.sk
    innocent["core.buffer.words"] = bytes(expected)
    assert [each for each in differences(state, innocent) if each not in BOOKKEEPING] == []


def test_the_driver_takes_an_exported_key_out_of_the_core(driver):
    driver.keygen(case().seed)
    assert is_blank(driver.model)


# ---- Timing ----


def signing_cycles(driver, sk, message, rnd=b""):
    driver.sign(sk, Message(message), rnd)
    return driver.model.read(Register.ROUNDS), driver.model.read(Register.CYCLES)


def test_accepted_rounds_take_the_same_time(driver):
    """s1, s2 and t0 change, and so z and the hints. rho, K and tr stay, and so y and c."""
    given = case()
    head, s, t0 = given.sk[:S1_AT], given.sk[S1_AT:T0_AT], given.sk[T0_AT:]
    zero_s, zero_t0 = pack([2] * 256, 3) * 15, pack([4096] * 256, 13) * 8
    keys = [head + a + b for a in (s, zero_s) for b in (t0, zero_t0)]
    keys += [head + driver.keygen(bytes([n]) * 32)[1][S1_AT:] for n in range(6)]
    outcomes = [signing_cycles(driver, passing_the_check(key), given.message) for key in keys]
    accepted = [cycles for rounds, cycles in outcomes if rounds == 1]
    assert len(accepted) >= 5 and len(set(accepted)) == 1


def test_key_generation_takes_the_same_time_for_any_coefficients(core):
    """A seed cannot choose s1, s2 and t apart from the rejections, so change them in the RAMs."""
    random, outcomes = numpy.random.default_rng(0), []
    for scrambled in (), RAMS[1:4]:
        start(core, Command.KEYGEN, case())
        rams = [numpy.frombuffer(core.variables()[name], numpy.uint64) for name in scrambled]
        while core.status & Status.BUSY:
            for words in rams:
                low, high = random.integers(Q, size=(2, len(words)), dtype=numpy.uint64)
                words[:] = low | high << numpy.uint64(23)
            core.idle(100)
        outcomes.append((core.read(Register.CYCLES), core.fetch(PK)))
        zeroise(core)
    (cycles, pk), (other_cycles, other_pk) = outcomes
    assert cycles == other_cycles and pk != other_pk


def ball_rejections(ctilde):
    i = 256 - 60
    for used, byte in enumerate(shake(ctilde, 1024)[8:], 1):
        i += byte <= i
        if i == 256:
            return used - 60


def first_failing_row(sk, seed, number, ctilde):
    """Of the round with that number, in r0 or in z."""
    gamma1, gamma2, beta = 1 << 19, (Q - 1) // 32, 120
    masks = (shake(seed + (7 * number + j).to_bytes(2, "little"), 640) for j in range(7))
    y = tuple(tuple(gamma1 - x for x in unpack(mask, 20)) for mask in masks)
    c = challenge(ctilde, 60)

    def times_s(index):
        return multiply(c, [2 - x for x in unpack(sk[S1_AT + 96 * index :], 3)])

    for i, w in enumerate(matrix_times(sk[:32], y, 8)):
        r = [(a - b) % Q for a, b in zip(w, times_s(7 + i), strict=True)]
        high = [(x + gamma2 - 1) // (2 * gamma2) for x in r]
        r0 = [x - 2 * gamma2 * r1 - (r1 == 16) for x, r1 in zip(r, high, strict=True)]
        z = [a + b for a, b in zip(y[i], times_s(i), strict=True)] if i < 7 else [0]
        if max(map(abs, r0)) >= gamma2 - beta or max(map(abs, z)) >= gamma1 - beta:
            return i


@long
def test_what_may_leak_accounts_for_every_cycle(driver):
    """With rho fixed and all else at random, the cycles of a signature are exactly a linear
    function of the bytes that SampleInBall rejects and of the rows in which rounds fail."""
    random, leaks, cycles = Random(0), [], []
    for _ in range(40):
        sk = passing_the_check(case().sk[:32] + driver.keygen(random.randbytes(32))[1][32:])
        message, rnd = random.randbytes(59), random.randbytes(32)
        rounds = signing_model.rounds(ALGORITHM, sk, message, rnd)
        count, taken = signing_cycles(driver, sk, message, rnd)
        if count != len(rounds):  # too many hints, which that model leaves out
            continue
        seed = shake(sk[32:64] + rnd + shake(sk[64:128] + bytes(2) + message, 64), 64)
        rows = [first_failing_row(sk, seed, n, each.ctilde) for n, each in enumerate(rounds[:-1])]
        rejected = sum(ball_rejections(each.ctilde) for each in rounds)
        leaks.append([1, rejected, *map(rows.count, range(8))])
        cycles.append(taken)
    assert len(cycles) >= 35
    fitted = numpy.array(leaks) @ numpy.linalg.lstsq(leaks, cycles, rcond=None)[0]
    assert fitted == pytest.approx(cycles, abs=0.01)


DELAY = (
    "core",
    ".arithmetic_busy(arithmetic_busy)",
    ".arithmetic_busy(arithmetic_busy || (buffer_enable[0] && ^buffer_data))",
)
# The module, its text, what that becomes, and the test above that must then fail.
FAULTS = {
    "the secret key is readable": (
        "registers",
        "(key_readable && ",
        "(",
        test_secrets_that_were_written_cannot_be_read,
    ),
    "a register outlives zeroisation": (
        "sponge",
        "out_word <= 32'd0;",
        "",
        lambda core: test_nothing_of_the_past_survives(core, "zeroise", 3),
    ),
    "a command's wipe skips a word": (
        "wiper",
        "13'd6144",
        "13'd6145",
        lambda core: test_a_command_leaves_no_secret(core, "sign"),
    ),
    "a result delays key generation": (
        *DELAY,
        test_key_generation_takes_the_same_time_for_any_coefficients,
    ),
    "a result delays signing": (
        *DELAY,
        lambda core: test_accepted_rounds_take_the_same_time(Driver(core)),
    ),
}


@each_fault(FAULTS)
def test_a_fault_is_caught(fault):
    assert_caught(*fault)
