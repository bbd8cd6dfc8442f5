"""SIGN refuses a key whose rho or s1 is damaged, before it has drawn any y."""

import ctypes
from random import Random

import pytest

from dilithium_lowmem.vectors import api, suites
from dilithium_lowmem.vectors.checks import Vector
from hw.harness.driver import Driver, DriverError, Form, Message, Result
from hw.harness.registers import SK, Error, Register, Status
from tests.support.contract import with_m_in_sm
from tests.support.hw.cases import (
    ALGORITHM,
    COMMANDS,
    S1_AT,
    T0_AT,
    case,
    is_blank,
    pqm4_server,
    start,
)
from tests.support.hw.planted import assert_caught, each_fault

RHO = range(256)
POLYNOMIALS_OF_S = [range(8 * S1_AT + 768 * j, 8 * S1_AT + 768 * (j + 1)) for j in range(8)]
FIRST_T0 = range(8 * T0_AT, 8 * (T0_AT + 416))


def flipped(data, bit):
    return (int.from_bytes(data, "little") ^ 1 << bit).to_bytes(len(data), "little")


def outcome(function, *arguments):
    try:
        return function(*arguments)
    except DriverError as error:
        return error.result


@pytest.mark.parametrize("every_bit_of_rho", [False, pytest.param(True, marks=pytest.mark.long)])
def test_a_flipped_bit_is_refused(driver, every_bit_of_rho):
    """In rho, in each polynomial of s1, and in the rows of s2 and t0 that the check uses."""
    given, random = case(), Random(0)
    parts = RHO, *POLYNOMIALS_OF_S, FIRST_T0
    bits = [bit for part in parts for bit in (part[0], part[-1])]
    if every_bit_of_rho:
        bits = [*RHO, *(bit for part in parts[1:] for bit in random.sample(part, 32))]
    for bit in bits:
        result = outcome(driver.sign, flipped(given.sk, bit), Message(given.message))
        assert result == Result.KEY, bit
    assert driver.sign(given.sk, Message(given.message)) == given.signature


def test_the_refusal_comes_before_the_first_round_and_leaves_nothing(core):
    cycles = set()
    for bit in POLYNOMIALS_OF_S[0][0], POLYNOMIALS_OF_S[6][-1], FIRST_T0[-1]:
        start(core, COMMANDS["sign"], case()._replace(sk=flipped(case().sk, bit)))
        assert core.wait() == Status.DONE | Status.ERROR and is_blank(core)
        assert (core.read(Register.ERROR), core.read(Register.ROUNDS)) == (Error.KEY, 0)
        cycles.add(core.read(Register.CYCLES))
        core.write(Register.ERROR, Error.KEY)
        assert core.status == Status.DONE
    assert len(cycles) == 1, "the time shows where the damage is"


def test_the_driver_zeroes_the_signature(driver):
    signature = ctypes.create_string_buffer(b"\1" * 4627, 4627)
    driver.sign_begin(flipped(case().sk, 0), Message(case().message))
    assert outcome(driver.call, "sign_finish", signature) == Result.KEY and not any(signature.raw)


def test_pqm4s_api_fails_and_keeps_a_message_that_was_signed_in_place(core):
    text = case().message
    call = with_m_in_sm(api.sign(ALGORITHM, flipped(case().sk, 0), text, bytes(32)))
    after = text.ljust(ALGORITHM.signature_bytes, b"\0") + text
    vectors = [Vector("a damaged rho", call, (after,), 0, succeeds=False)]
    assert suites.given(pqm4_server(core.directory), vectors).mismatches == []


def test_a_flickering_rho_is_read_once(driver):
    """The caller's bit is right until its word has gone to the core, and wrong ever after."""
    given, core = case(), driver.model
    key, sent = ctypes.create_string_buffer(given.sk, SK.size), []

    def read(address):
        core.idle(500)
        return core.read(address)

    def write(address, value):
        core.write(address, value)
        if address in SK.words:
            sent.append(address)
            key.raw = flipped(given.sk, 0)

    with core.bus_replaced(read, write):
        assert driver.sign(key, Message(given.mu, form=Form.EXTERNAL_MU)) == given.signature
    assert sent == list(SK.words)


FAULTS = {
    "a mismatch is ignored": (
        "sequencer",
        "condition = mismatched;",
        "condition = 1'b0;",
        lambda core: test_a_flipped_bit_is_refused(Driver(core), False),
    ),
}


@each_fault(FAULTS)
def test_a_fault_is_caught(fault):
    assert_caught(*fault)
