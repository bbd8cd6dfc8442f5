"""Misbehaviour around the real firmware ends in an error that names the party, leaks nothing and
loses no share. Party 2 is the simulated board."""

import hashlib
import random
import threading

import pytest

from dilithium_lowmem import sim
from dilithium_lowmem.base.errors import HarnessError
from ds2.central import keys, shares, signing
from ds2.central.errors import PartyError
from ds2.central.link import Patience
from ds2.central.party import Refusal
from ds2.central.protocol import REPLY_FLAG, Command, ShareState, Status
from tests.support.ds2.desk import (
    CONTEXT,
    COUNTER,
    MESSAGE,
    SECTOR_BYTES,
    SHARES,
    XI,
    alter_outputs,
    always,
    commit,
    flip,
    once,
    patch,
    restart,
    rewritten,
    stored_shares,
)

PARTY_1, PARTY_2 = r"party 1 \(port1\)", r"party 2 \(port2\)"
H, OTHER_H = bytes(64), b"\x01" * 64


@pytest.fixture
def party(desk):
    """With a confirmed share, which the test must neither change nor show on the line."""
    party = desk.pair()
    desk.make_key()
    before = stored_shares(party)
    yield party
    assert stored_shares(party) == before
    assert not any(before[0][XI][:8] in contents for contents in party.wire.heard)


def fails(message):
    return pytest.raises(PartyError, match=message)


def assert_no_output(party):
    with pytest.raises(Refusal):
        party.read(1)


def ram(party):
    return party.board.machine.read(0x20000000, 16 << 10)


def test_a_second_challenge_for_one_commitment(party):
    attempt = commit(party)
    party.request(Command.CHALLENGE, attempt + H)
    with fails(f"^{PARTY_2} refused a second challenge for one commitment$"):
        party.request(Command.CHALLENGE, attempt + OTHER_H)
    assert_no_output(party)
    with fails("second challenge"):
        party.request(Command.CHALLENGE, attempt + OTHER_H)


def test_a_stale_challenge(party):
    earlier, latest = commit(party), party.request(Command.COMMIT, expect=8).results
    with fails(f"^{PARTY_2} refused a challenge that is not for its latest commitment$"):
        party.request(Command.CHALLENGE, earlier + H)
    with fails(f"^{PARTY_2} has no commitment that awaits"):
        party.request(Command.CHALLENGE, latest + H)
    assert_no_output(party)


@pytest.mark.long
def test_a_reset_in_mid_attempt(desk, party):
    def reset(frame):
        restart(party)
        return frame

    party.wire.down = once(Command.CHALLENGE, reset)
    with fails(f"^{PARTY_2} was reset"):
        desk.sign()
    assert party.hello().state == ShareState.CONFIRMED
    with fails("not for its latest commitment"):
        party.request(Command.CHALLENGE, (2).to_bytes(8, "little") + H)
    desk.sign()


def test_a_generator_that_repeats_after_a_reset_repeats_no_commitment(party):
    starts = []
    for _ in range(2):
        restart(party, entropy=random.Random(5))
        commit(party)
        starts.append(party.read(64))
    assert starts[0] != starts[1]


def test_a_generator_that_repeats_after_a_reset_repeats_no_key(desk):
    party, hashes = desk.add(simulated=True), []
    for _ in range(2):
        restart(party, entropy=random.Random(5))
        party.hello()
        party.request(Command.KEYGEN_BEGIN, bytes([44, 2, 1]))
        hashes.append(party.read(64))
    assert hashes[0] != hashes[1]


@pytest.mark.parametrize("fault", ["seed", "clock", "stuck", "silent", "zero"])
@pytest.mark.sample("seed", "stuck")
def test_a_failing_generator(desk, fault):
    party, failing = desk.pair(), sim.Faults(rng=fault, rng_after=5)
    restart(party, faults=failing)
    with fails(f"^{PARTY_2} has a failing random generator"):
        desk.generate()
    assert not desk.group_file.exists()
    restart(party, faults=sim.Faults())
    desk.make_key()
    restart(party, faults=failing)
    before = party.board.flash.read_bytes()
    with fails(f"^{PARTY_2} has a failing random generator"):
        desk.sign()
    assert_no_output(party)
    assert party.board.flash.read_bytes() == before


@pytest.mark.parametrize("fault", ["worn", "protected"])
def test_failing_flash_gives_no_commitment(desk, party, fault):
    restart(party, faults=sim.Faults(flash=fault))
    with fails(f"^{PARTY_2} cannot write its flash"):
        desk.sign()
    assert_no_output(party)


def test_a_share_without_its_counter_does_not_sign(desk, party):
    patch(party.board.flash, COUNTER, b"\xff" * 2 * SECTOR_BYTES)
    restart(party)
    with fails(f"^{PARTY_2} .* its counter is lost"):
        desk.sign()


def test_a_silent_party(desk, party):
    def unplug(frame):
        party.board.power_off()
        party.link.patience = Patience(timeout=0.3)
        return frame

    party.wire.down = once(Command.COMMIT, unplug)
    with fails(f"^{PARTY_2} is silent: no reply in 0.3 s[^\n]*$"):
        desk.sign()


def test_no_secret_stays_in_ram(desk):
    class Recorder(random.Random):
        def getrandbits(self, bits):
            words.append(super().getrandbits(bits).to_bytes(4, "little"))
            return int.from_bytes(words[-1], "little")

    party, words = desk.pair(), []
    restart(party, entropy=Recorder(3))
    desk.make_key()
    xi = stored_shares(party)[0][XI]
    assert not any(xi[at : at + 4] in ram(party) for at in range(0, 32, 4))

    attempt, tr = commit(party), keys.load_public_key(desk.key_file).tr
    mu = hashlib.shake_256(b"\x08" + tr + bytes([len(CONTEXT)]) + CONTEXT + MESSAGE).digest(64)
    seed_of_y = hashlib.shake_256(b"\x0a" + xi + attempt + b"".join(words[-16:]) + mu).digest(64)
    assert seed_of_y in ram(party), "the search finds the open session"
    party.request(Command.CHALLENGE, attempt + H)
    secrets = xi + seed_of_y + b"".join(words[-16:])
    assert not any(secrets[at : at + 4] in ram(party) for at in range(0, len(secrets), 4))


@pytest.mark.parametrize("liar", [0, 1])
@pytest.mark.parametrize("lie", ["altered rho", "altered t", "copied t", "copied t and hash"])
@pytest.mark.sample("copied t-0", "altered t-1")
def test_a_copied_or_altered_value_in_key_generation(desk, lie, liar):
    desk.pair()
    cheat, honest = desk.parties[liar], desk.parties[1 - liar]
    rounds = {"altered rho": [2], "copied t and hash": [3, 4]}.get(lie, [4])
    seen = []

    def change(command, output):
        seen.append(command)
        if len(seen) not in rounds:
            return output
        return honest_outputs.get(len(seen)) if "copied" in lie else flip(output, 0)

    honest_outputs = Mailbox()
    alter_outputs(honest, lambda _, output: honest_outputs.put(output))
    alter_outputs(cheat, change)
    named = f"^party {liar + 1} .* does not open its commitment, according to party {2 - liar}$"
    with fails(named):
        desk.generate()
    assert [each.hello().state for each in desk.parties] == [ShareState.NONE] * 2
    assert not desk.group_file.exists() and not desk.key_file.exists()


class Mailbox:
    """What one party has sent, by round, for another's thread to wait for."""

    def __init__(self):
        self._sent, self._changed = [], threading.Condition()

    def put(self, value):
        with self._changed:
            self._sent.append(value)
            self._changed.notify_all()
        return value

    def get(self, number):
        with self._changed:
            assert self._changed.wait_for(lambda: len(self._sent) >= number, 600)
            return self._sent[number - 1]


def test_a_party_with_another_public_key(desk):
    party = desk.pair()
    alter_outputs(party, lambda step, out: flip(out, 40) if step == Command.KEYGEN_FINISH else out)
    with fails(f"^{PARTY_2} computed another public key"):
        desk.generate()


def test_a_cloned_board(desk, party):
    clone = desk.add(simulated=True, flash=party.board.flash.read_bytes())
    with fails(rf"^party 2 \(port3\) holds the same share as {PARTY_2}: one is a copy$"):
        desk.sign()
    desk.parties = [party, clone]
    with fails("one is a copy\nparty 1 of 2 is missing$"):
        desk.sign()


def test_a_corrupted_share_is_restored_from_its_twin_or_else_kept(desk):
    party = desk.pair()
    desk.make_key()
    good = stored_shares(party)
    patch(party.board.flash, SHARES[0], flip(good[0], XI.start))
    restart(party)
    shares.assemble(desk.parties, keys.load_public_key(desk.key_file), desk.warnings.append)
    party.request(Command.SIGN_BEGIN)
    assert desk.warnings[0].startswith("party 2 (port2) has one good copy")
    desk.confirm()
    assert stored_shares(party) == good

    for at in SHARES:
        patch(party.board.flash, at, flip(good[0], XI.start))
    restart(party)
    damaged = party.board.flash.read_bytes()
    with fails(f"^{PARTY_2} holds a damaged share"):
        desk.sign()
    with fails("holds a damaged share"):
        party.request(Command.SIGN_BEGIN)
    with fails("never overwritten"):
        party.request(Command.KEYGEN_BEGIN, bytes([44, 2, 2]))
    with fails("may have signed"):
        shares.discard([party], print)
    assert party.board.flash.read_bytes() == damaged


@pytest.mark.long
def test_a_share_altered_with_its_checksum(desk):
    party = desk.pair()
    desk.generate()
    share = flip(stored_shares(party)[0], XI.start)[: XI.stop]
    for at in SHARES:
        patch(party.board.flash, at, share + hashlib.shake_256(b"\x0c" + share).digest(32))
    restart(party)
    desk.confirm()
    with fails(f"^{PARTY_2} sent a value that does not open its commitment$"):
        desk.sign()


def test_a_share_in_a_later_format_is_kept(desk):
    party = desk.pair()
    desk.generate()
    for at in SHARES:
        patch(party.board.flash, at + 4, b"\x02")
    restart(party)
    with fails(f"^{PARTY_2} holds a share in a format of later firmware"):
        desk.confirm()
    with fails("never overwritten"):
        party.request(Command.DISCARD)


@pytest.mark.parametrize(
    ("step", "change", "message"),
    [
        (Command.CHALLENGE, lambda out: flip(out, -2), "a value that does not open its commitment"),
        (Command.CHALLENGE, lambda out: b"\x55" * len(out), "a response beyond its bound"),
        (Command.COMMIT, lambda out: b"\xff" * len(out), "a malformed value"),
    ],
    ids=["seed", "norm", "commitment"],
)
@pytest.mark.parametrize("simulated", [False, pytest.param(True, marks=pytest.mark.long)])
def test_a_wrong_value_in_signing(desk, step, change, message, simulated):
    _, party = desk.add(), desk.add(simulated)
    desk.make_key()
    alter_outputs(party, lambda command, output: change(output) if command == step else output)
    with fails(f"^{PARTY_2} sent {message}$"):
        desk.sign()


def test_a_wrong_opening(desk, party):
    alter_outputs(party, lambda step, out: flip(out, 0) if step == Command.CHALLENGE else out)
    with fails(f"^{PARTY_2} sent a value that does not open its commitment$"):
        desk.sign()


def test_a_party_that_always_restarts(desk):
    desk.add(), desk.add()
    desk.make_key()

    def refuse(contents):
        return contents[:1] + bytes([REPLY_FLAG | Status.RESTART]) + contents[2:]

    desk.parties[0].wire.up = always(Command.CHALLENGE, rewritten(refuse))
    with fails(f"^{PARTY_1} restarted 32 attempts in a row$"):
        desk.sign()


def test_giving_up_counts_each_partys_restarts(desk, monkeypatch):
    desk.add(), desk.add()
    desk.make_key()
    monkeypatch.setattr(signing, "MAX_ATTEMPTS", 3)
    monkeypatch.setattr(desk.library, "combine", lambda *_: None)
    with fails(rf"^{PARTY_1} restarted \d of 3 attempts\n{PARTY_2} restarted \d of 3 attempts$"):
        desk.sign()


def test_a_reply_of_the_wrong_length(desk, party):
    party.wire.up = always(Command.SIGN_BEGIN, rewritten(lambda contents: contents + b"x"))
    with fails(f"^{PARTY_2} answered SIGN_BEGIN with a reply of the wrong length$"):
        desk.sign()


def test_only_the_owner_confirms_and_nothing_is_signed_before(desk):
    party = desk.pair()
    party.board.button_held = False
    tr = desk.generate().tr
    with fails(f"^{PARTY_2} holds a share that its owner has not confirmed"):
        party.request(Command.SIGN_BEGIN)
    for command, arguments in ((Command.CONFIRM, tr), (Command.DISCARD, b"")):
        with fails(f"^{PARTY_2} needs its blue button"):
            party.request(command, arguments)
    party.board.button_held = True
    with fails(f"^{PARTY_2} holds a share of another key"):
        party.request(Command.CONFIRM, flip(tr, 63))
    assert party.hello().state == ShareState.UNCONFIRMED

    def owner(text):
        party.board.button_held = text.startswith("Hold down the blue button")

    party.board.button_held = False
    shares.confirm([party], keys.load_public_key(desk.key_file), owner)
    assert party.hello().state == ShareState.CONFIRMED


def test_the_firmware_never_overwrites_a_share(desk, party):
    tr = keys.load_public_key(desk.key_file).tr
    begin = (Command.KEYGEN_BEGIN, bytes([44, 2, 2]))
    for command, arguments in (begin, (Command.STORE, tr), (Command.DISCARD, b"")):
        with fails(f"^{PARTY_2} holds a share, which is never overwritten"):
            party.request(command, arguments)


@pytest.mark.parametrize("step", list(Command)[Command.KEYGEN_BEGIN : Command.STORE + 1])
@pytest.mark.sample("3", "5")
def test_key_generation_interrupted_at_any_step_loses_nothing(desk, step):
    party = desk.pair()

    def interrupt(_frame):
        raise OSError("unplugged")

    party.wire.down = once(step, interrupt)
    with fails(f"^{PARTY_2} was disconnected"):
        desk.generate()
    assert desk.group_file.exists() == (step == Command.STORE)
    if step == Command.KEYGEN_FINISH:
        with fails(f"^{PARTY_1} holds a share of an interrupted key generation"):
            desk.generate()
        shares.discard(desk.parties, print)
    desk.make_key()
    assert [each.hello().copies for each in desk.parties] == [2, 2]
    with pytest.raises(HarnessError, match=r"never overwritten\. It is complete"):
        desk.generate()


def test_a_key_that_a_reset_left_unfinished_is_discarded_only_on_request(desk):
    party = desk.pair()
    party.wire.down = once(Command.STORE, lambda frame: restart(party) or frame)
    with fails(f"^{PARTY_2} was reset"):
        desk.generate()
    files, share = desk.group_file.read_bytes(), stored_shares(desk.parties[0])
    with pytest.raises(HarnessError, match=f"cannot finish it:\n{PARTY_2} holds no share"):
        desk.generate()
    assert (desk.group_file.read_bytes(), stored_shares(desk.parties[0])) == (files, share)

    desk.group_file, desk.key_file = desk.directory / "new.group", desk.directory / "new.pub"
    with fails(f"^{PARTY_1} holds an unconfirmed share"):
        desk.generate()
    shares.discard(desk.parties, print)
    desk.make_key()


def test_firmware_for_a_smaller_set_is_named(desk):
    party = desk.pair()
    with fails(r"^the board at port2 has firmware for DS2-44; it needs ds2_65\.bin$"):
        desk.generate(65)
    with fails("has firmware for a smaller parameter set"):
        party.request(Command.VERIFY_BEGIN, bytes([87]))
