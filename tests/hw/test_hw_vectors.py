"""What the core computes, through the C driver and the AXI4-Lite pins."""

from random import Random

import pytest

from dilithium_lowmem.vectors import acvp, api, suites
from dilithium_lowmem.vectors.checks import Result, Vector
from hw.harness.driver import Driver, Form, Message
from hw.harness.model import Fill
from hw.harness.registers import MU, Register
from tests.support import forgery
from tests.support.contract import PROMISES, contract_vectors
from tests.support.fips204 import shake
from tests.support.hw.cases import ALGORITHM, LibraryServer, case, pqm4_server
from tests.support.hw.planted import assert_caught, each_fault
from tests.support.implementations import PORTABLE, Host
from tests.support.tools import given_path

long = pytest.mark.long
RATE = 136  # of SHAKE256, which takes 64 bytes of tr before M'


def assert_passes(server, vectors):
    assert vectors and suites.given(server, vectors).mismatches == []


def test_nist_kat(core):
    assert suites.nist_kat(pqm4_server(core.directory)) == Result(1)


def test_rare_paths(core):
    assert suites.rare_paths(pqm4_server(core.directory)) == Result(13)


def test_forgeries(core):
    assert_passes(pqm4_server(core.directory), forgery.forged_vectors(ALGORITHM))


@pytest.mark.parametrize("promise", PROMISES)
def test_the_pqm4_contract(core, promise):
    vectors = [each for each in contract_vectors(ALGORITHM) if each.name.startswith(f"{promise}: ")]
    assert_passes(pqm4_server(core.directory), vectors)


@pytest.fixture(scope="module")
def nist():
    return acvp.load(given_path("ACVP_DIR"), [ALGORITHM.name])[ALGORITHM.name]


@pytest.mark.parametrize("mode", acvp.MODES)
@pytest.mark.sample("sigVer", "keyGen")
def test_acvp(nist, driver, mode):
    assert_passes(LibraryServer(driver), nist.library[mode])


@long
@pytest.mark.parametrize("mode", acvp.MODES)
def test_acvp_by_the_pqm4_api(nist, core, mode):
    assert_passes(pqm4_server(core.directory), nist.vectors[mode])


@long
def test_acvp_rejection_cases(nist, driver):
    if not nist.rejections:
        pytest.skip(f"ACVP_DIR has no {acvp.REJECTION_FILE}")
    assert suites.rejections(LibraryServer(driver), ALGORITHM, nist.rejections).mismatches == []


@pytest.mark.parametrize("count", [4, pytest.param(200, marks=long)])
def test_agreement_with_the_software(driver, count):
    """Each side makes the same keys and signatures, and judges the other's, whole or damaged."""
    random = Random(count)
    software = Host(next(each for each in PORTABLE if each.algorithm == ALGORITHM.name)).server()
    for number in range(count):
        seed, rnd, other_rnd = (random.randbytes(32) for _ in range(3))
        text, context = (random.randbytes(random.randrange(limit)) for limit in (600, 256))
        message = Message(text, context)
        pk, sk = driver.keygen(seed)
        ours = driver.sign(seed if number % 2 else sk, message, rnd)
        vectors = [
            Vector("keys", api.keypair(ALGORITHM, seed), (pk, sk)),
            Vector("the same signature", api.signature(ALGORITHM, sk, text, rnd, context), (ours,)),
            Vector("the core's signature", api.verify(pk, text, ours, context)),
            Vector("its own", api.signature(ALGORITHM, sk, text, other_rnd, context)),
        ]
        result = Result()
        theirs = software.check(vectors, result)[-1].outputs[0]
        assert result.mismatches == []
        assert driver.verify(pk, message, theirs)

        # Half of the damage goes to the hints, where most of the decoder's checks are.
        damaged = bytearray(theirs)
        damaged[-1 - random.randrange(83 if number % 2 else len(theirs))] ^= 1 << random.randrange(
            8
        )
        call = api.verify(pk, text, bytes(damaged), context)
        assert_passes(software, [Vector("damaged", call, succeeds=False)])
        assert not driver.verify(pk, message, bytes(damaged))


def mu_of(driver, message):
    """The mu that the core computes; verification is the quickest way to it."""
    driver.verify(case().pk, message, case().signature)
    return driver.model.fetch(MU)


BOUNDARIES = [*range(6), *(RATE * n - 66 + d for n in (1, 2) for d in range(-2, 4))]


@pytest.mark.parametrize(
    "lengths", [BOUNDARIES, pytest.param(range(2 * RATE), marks=long)], ids=["boundaries", "all"]
)
def test_message_lengths(driver, lengths):
    tr = shake(case().pk, 64)
    for length in lengths:
        text = shake(b"text", length)
        assert mu_of(driver, Message(text)) == shake(tr + bytes(2) + text, 64), length


@pytest.mark.parametrize("size", [20_001, pytest.param((1 << 22) + 3, marks=long)])
def test_a_long_message(driver, size):
    given, text = case(), shake(b"text", size)
    signature = driver.sign(given.sk, Message(text))
    assert driver.model.fetch(MU) == shake(shake(given.pk, 64) + bytes(2) + text, 64)
    assert driver.verify(given.pk, Message(text), signature)


def test_every_form_gives_the_same_signature(driver):
    given = case()
    assert driver.public_key(given.seed) == given.pk
    for message in (
        Message(given.message),
        Message(bytes(2) + given.message, form=Form.RAW),
        Message(given.mu, form=Form.EXTERNAL_MU),
    ):
        assert driver.sign(given.sk, message) == given.signature
        assert driver.sign(given.seed, message) == given.signature
        assert driver.verify(given.pk, message, given.signature)


def test_an_empty_raw_message(driver):
    assert mu_of(driver, Message(b"", form=Form.RAW)) == shake(shake(case().pk, 64), 64)


def test_a_message_in_pieces(driver):
    given, random = case(), Random(0)
    pieces = [random.randbytes(length) for length in (3, 0, 1, 135, 2, 4, 137, 5, 300)]
    whole = Message(b"".join(pieces), b"context")
    signature = driver.sign(given.sk, whole)

    driver.sign_begin(given.sk, Message(pieces[0], b"context"))
    for piece in pieces[1:]:
        driver.update(piece)
    assert driver.sign_finish() == signature
    for sent, valid in (pieces, True), (pieces[:-1], False):
        driver.verify_begin(given.pk, Message(b"", b"context"), signature)
        for piece in sent:
            driver.update(piece)
        assert driver.verify_finish() == valid


@pytest.mark.parametrize(
    ("fill", "seed", "longest_pause"),
    [
        (Fill.ZEROS, 1, 0),
        (Fill.ONES, 1, 3),
        (Fill.RANDOM, 2, 30),
        *(pytest.param(Fill.RANDOM, seed, seed % 8, marks=long) for seed in range(3, 9)),
    ],
)
def test_power_on_and_pace(driver, fill, seed, longest_pause):
    """Neither what a new core holds nor pauses on the bus change its first result. Two of these
    calls come while the wipe after reset still runs."""
    given, core = case(rounds=2), driver.model
    core.power_on(fill, seed, longest_pause)
    assert driver.keygen(given.seed) == (given.pk, given.sk)
    core.power_on(fill, seed, longest_pause)
    assert driver.verify(given.pk, Message(given.message), given.signature)
    core.power_on(fill, seed, longest_pause)
    core.wait()  # so that the driver adds no wipe of its own
    assert driver.sign(given.sk, Message(given.message)) == given.signature
    assert core.read(Register.ROUNDS) == 2


# The module, its text, what that becomes, and the test above that must then fail.
FAULTS = {
    "z at its bound passes": ("rounding", "r >= Z_BOUND", "r > Z_BOUND", test_forgeries),
    "the hints' padding is ignored": (
        "hint_decoder",
        "malformed <= entry != 8'd0;",
        "",
        test_forgeries,
    ),
    "ExpandA keeps q": ("sampler", "field < `", "field <= `", test_rare_paths),
    "a RAM relies on its power-on value": (
        "ball",
        "if (wipe || move",
        "if (move",
        lambda core: test_power_on_and_pace(Driver(core), Fill.ONES, 1, 0),
    ),
}


@each_fault(FAULTS)
def test_a_fault_is_caught(fault):
    assert_caught(*fault)
