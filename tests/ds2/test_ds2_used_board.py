"""A board that held another program: it says so, erases nothing, and names the way out."""

import random

import pytest

from ds2.central import cli, keys, shares
from ds2.central.boards import FLASH_BYTES
from ds2.central.errors import PartyError
from ds2.central.protocol import ShareState
from tests.support.ds2.desk import COUNTER, SHARES, XI, flip, patch, restart, stored_shares

BLANK = b"\xff" * FLASH_BYTES
OLD_FLASH = {"noise": random.Random(1).randbytes(FLASH_BYTES), "zeros": bytes(FLASH_BYTES)}


def assert_refusals_say(words, desk, party, key, capsys):
    """Key generation, confirmation, signing, discarding and the status all do."""
    before, message = party.board.flash.read_bytes(), f"{words}.*`st-flash erase`"
    files = desk.directory / "new.group", desk.directory / "new.pub"
    for step in (
        lambda: shares.generate(desk.parties, 44, *files, desk.library),
        lambda: shares.confirm([party], key, print),
        lambda: shares.assemble([party], key, print),
        lambda: shares.discard([party], print),
    ):
        with pytest.raises(PartyError, match=message):
            step()
    party.wire.port.close()
    assert cli.main(["status", "--timeout", "600", party.board.port]) == 0
    said = capsys.readouterr().out
    assert words in said and "`st-flash erase`" in said
    assert party.board.flash.read_bytes() == before


@pytest.mark.parametrize(("old", "simulated"), [("noise", True), ("zeros", False)])
def test_old_flash_is_not_taken_for_a_share(desk, old, simulated, capsys):
    desk.add(), desk.add()
    key = desk.generate()
    party = desk.add(simulated, flash=OLD_FLASH[old])
    assert party.hello().state == ShareState.FOREIGN
    assert_refusals_say("no share, but another program's data", desk, party, key, capsys)


@pytest.mark.parametrize("damage", [[XI.start], [0, 3]], ids=["secret", "half of the name"])
def test_a_damaged_share_is_not_taken_for_old_flash(desk, damage, capsys):
    _, party = desk.add(), desk.add()
    desk.make_key()
    for at in damage:
        for start, share in zip(SHARES, stored_shares(party), strict=True):
            patch(party.board.flash, start, flip(share, at))
    restart(party)
    assert party.hello().state == ShareState.DAMAGED
    assert_refusals_say("a damaged share", desk, party, keys.load_public_key(desk.key_file), capsys)


def test_old_flash_that_reads_as_a_spent_counter_and_its_remedy(desk):
    _, party = desk.add(), desk.add(flash=BLANK)
    patch(party.board.flash, COUNTER + 8, bytes(8))  # the complement of the blank bytes before
    restart(party)
    with pytest.raises(PartyError, match=r"held another program before, `st-flash erase`"):
        desk.generate()
    patch(party.board.flash, 0, BLANK)
    restart(party)
    assert desk.generate().parties == 2
