"""Frames and sequence numbers, on the real firmware: what is sent again is never done again."""

import random
import re
import struct
from dataclasses import replace
from functools import partial
from pathlib import Path

import pytest

from ds2.central import keys, protocol
from ds2.central.errors import PartyError
from ds2.central.link import LOSSLESS
from ds2.central.native import Size
from ds2.central.party import Refusal, connect
from ds2.central.protocol import END, ESCAPE, Command, ShareState, Status
from tests.support.ds2.desk import always, commit, flip, once, results, rewritten, stored_shares

DS2 = Path(protocol.__file__).parents[1]
EAGER = replace(LOSSLESS, resend_after=0.05)
MISHAPS = {
    "lost": lambda frame: b"",
    "repeated": lambda frame: frame * 2,
    "damaged": lambda frame: frame[:5] + frame[6:],
}


def enumerators(header, prefix):
    pattern = rf"\b{prefix}(\w+) = (-?\d+)"
    return {name: int(value) for name, value in re.findall(pattern, (DS2 / header).read_text())}


def test_the_hosts_numbers_are_the_firmwares(desk):
    def members(enumeration):
        return {each.name: each.value for each in enumeration}

    errors = enumerators("include/ds2.h", "DS2_ERROR_")
    library = {f"ERROR_{name}": Status.LIBRARY - value for name, value in errors.items()}
    assert members(Status) == enumerators("firmware/protocol.h", "STATUS_") | library
    assert members(Command) == enumerators("firmware/protocol.h", "COMMAND_")
    assert members(ShareState) == enumerators("firmware/vault.h", "SHARE_")
    for each in keys.SETS:
        assert keys.PUBLIC_KEY_BYTES[each] == desk.library.size(Size.PUBLIC_KEY, each)
        assert keys.KEY_PART_BYTES[each] == desk.library.size(Size.KEY_PART, each)


def test_a_frame_of_version_1_stays_as_it_is():
    frame = protocol.request(Command.SIGN_MESSAGE, 2, 0x01020304, b"\xc0\xdb\xdc")
    assert frame[:-5].hex() == "c0" + "010a02" + "04030201" + "dbdc" + "dbdd" + "dc"
    assert protocol.unframe(frame[1:-1]) == bytes.fromhex("010a0204030201c0dbdc")


def converse(party, data, replies):
    """Sends raw bytes, and returns the next replies."""
    wire = party.wire
    start = len(wire.heard)
    wire.port.write(data)
    while len(wire.heard) < start + replies:
        wire.read(1)
    return [protocol.reply(contents) for contents in wire.heard[start:]]


def test_the_board_is_in_step_after_any_noise(desk):
    party, chance = desk.add(simulated=True), random.Random(1)
    good = protocol.request(Command.SIGN_MESSAGE, 0, 7, b"\xc0\xdb")
    noises = [good[:cut] for cut in range(2, len(good) - 1)]
    noises += [flip(good, at) for at in range(1, len(good) - 1)]
    noises += [ESCAPE, chance.randbytes(700).replace(END, b""), protocol.frame(b"\x01\x00")]
    noises.append(protocol.request(Command.VERIFY_KEY, 0, 7, bytes(515)))
    for number, noise in enumerate(noises):
        refusal, answer = converse(party, noise + protocol.request(Command.HELLO, 0, number), 2)
        assert (refusal.status, refusal.results) == (Status.BAD_FRAME, b"")
        assert (answer.status, answer.sequence) == (Status.OK, number)


def test_only_hello_or_the_next_number_is_executed(desk):
    party = desk.add(simulated=True)

    def status(command, sequence, arguments=b""):
        return converse(party, protocol.request(command, 0, sequence, arguments), 1)[0].status

    assert status(Command.VERIFY_BEGIN, 0, b"\x2c") == Status.WAS_RESET
    assert status(Command.VERIFY_BEGIN, 1, b"\x2c") == Status.WAS_RESET
    assert status(Command.HELLO, 2**32 - 1) == Status.OK
    assert status(Command.VERIFY_BEGIN, 1, b"\x2c") == Status.OUT_OF_SEQUENCE
    assert status(Command.VERIFY_BEGIN, 0, b"\x2c") == Status.OK
    assert status(Command.VERIFY_BEGIN, 2**32 - 1, b"\x2c") == Status.OUT_OF_SEQUENCE
    assert status(Command.VERIFY_KEY, 1, b"\x02") == Status.OK

    echo = protocol.frame(protocol.HEADER.pack(1, 0x80, 0, 2))
    (reply,) = converse(party, echo + protocol.frame(protocol.HEADER.pack(2, 0, 0, 9)), 1)
    assert (reply.version, reply.status, reply.sequence) == (1, Status.BAD_VERSION, 9)


def test_a_board_of_another_version_is_named(desk):
    party = desk.add()
    party.wire.up = always(Command.HELLO, rewritten(lambda contents: b"\x02" + contents[1:]))
    with pytest.raises(PartyError, match="port1 speaks version 2 of the protocol"):
        party.hello()


def test_arbitrary_requests_get_a_status_and_harm_no_share(desk):
    party, chance = desk.pair(), random.Random(2)
    desk.make_key()
    before = stored_shares(party)
    for command in [*range(len(Command) + 2), 127]:
        for length in (0, 1, 3, 4, 64, 72, 256, 514):
            reply = party.link.exchange(command, chance.randbytes(length))
            assert reply.status in list(Status)
            assert len(reply.results) <= 2 or command == Command.HELLO
    assert stored_shares(party) == before
    assert party.hello().state == ShareState.CONFIRMED


@pytest.mark.parametrize(("offset", "length"), [(0, 65), (64, 1), (65535, 2), (0, 1025)])
def test_nothing_beyond_the_output_is_read(desk, offset, length):
    party = desk.add(simulated=True)
    party.hello()
    party.request(Command.KEYGEN_BEGIN, bytes([44, 2, 1]))
    assert len(party.read(64)) == 64
    with pytest.raises(Refusal, match="malformed"):
        party.request(Command.READ, struct.pack("<HH", offset, length))


def test_another_challenge_under_the_same_number_gets_the_first_answer(desk):
    party = desk.pair()
    desk.make_key()
    size = desk.library.size(Size.RESPONSE, 44)
    while True:
        attempt = commit(party)
        first = party.link.exchange(Command.CHALLENGE, attempt + bytes(64))
        cycles = party.board.machine.cycles
        twin = protocol.request(Command.CHALLENGE, 1, first.sequence, attempt + b"\x01" * 64)
        assert converse(party, twin, 1) == [first._replace(copy=1)]
        assert party.board.machine.cycles - cycles < first.cycles / 100
        if first.status == Status.OK:
            break
    assert party.read(size) == party.read(size)


@pytest.mark.long
@pytest.mark.parametrize("mishap", MISHAPS)
def test_a_bad_request_and_a_bad_reply_of_every_command_are_borne(desk, mishap):
    party = desk.pair()
    party.hello()
    party.link.patience = EAGER if mishap == "lost" else LOSSLESS
    requests, replies = set(), set()

    def strike(struck, command, frame):
        if command in struck or command == Command.HELLO or frame[2] == 0x80 | Status.BAD_FRAME:
            return frame
        struck.add(command)
        return MISHAPS[mishap](frame)

    party.wire.down, party.wire.up = partial(strike, requests), partial(strike, replies)
    desk.make_key()
    signed = desk.sign()
    assert {Command.KEYGEN_RECEIVE, Command.STORE, Command.COMMIT, Command.CHALLENGE} < replies
    assert party.link.mishaps[mishap] >= len(requests)
    # One value of the counter for the key, and one for each attempt: no COMMIT ran twice.
    attempts = {results(contents) for contents in party.wire.heard if len(results(contents)) == 8}
    assert sorted(each[0] for each in attempts) == list(range(2, 2 + signed.attempts))


@pytest.mark.parametrize("direction", ["down", "up"])
@pytest.mark.parametrize(
    ("mishap", "retries", "message"),
    [
        ("lost", 8, "is silent"),
        ("lost", 0, "is silent"),
        ("damaged", 8, "has a bad line: frames are damaged"),
        ("damaged", 0, "has a bad line: frames are damaged"),
        ("repeated", 0, "has a bad line: frames are repeated"),
    ],
)
@pytest.mark.sample("damaged-8-*", "lost-8-*")
def test_a_bad_line_is_an_error_that_names_its_party(desk, direction, mishap, retries, message):
    party = desk.pair()
    desk.make_key()
    before = stored_shares(party)

    def strike(frame):
        if mishap == "lost":
            party.link.patience = replace(EAGER, timeout=0.5, retries=retries)
        return MISHAPS[mishap](frame)

    party.link.patience = replace(LOSSLESS, retries=retries)
    setattr(party.wire, direction, (always if retries else once)(Command.SIGN_MESSAGE, strike))
    with pytest.raises(PartyError, match=rf"^party 2 \(port2\) {message}"):
        desk.sign()
    assert stored_shares(party) == before


def test_a_port_that_echoes_is_no_board():
    patience = replace(EAGER, hello_timeout=0.3)
    refused = pytest.raises(PartyError, match="the board at loop:// sends only noise")
    with refused, connect(["loop://"], patience, pytest.fail) as (party,):
        party.hello()
