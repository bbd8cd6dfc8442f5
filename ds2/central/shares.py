"""A share's life: key generation, the owner's confirmation, and discarding an unfinished key."""

import time
from collections.abc import Callable, Sequence
from functools import partial
from operator import methodcaller
from pathlib import Path

from dilithium_lowmem.base.errors import HarnessError

from . import keys
from .errors import PartyError
from .keys import Group, PublicKey
from .native import Library, Rejected, Size
from .party import ACCUSATIONS, REFUSALS, Party, Refusal, Report, fail_with, together
from .protocol import Command, ShareState, Status

HASH_BYTES, SEED_BYTES = 64, 32
BUTTON_POLL_SECONDS = 0.1

_ERASE = "`st-flash erase` empties the whole flash, and the firmware must then be flashed again"
# What a board holds that no command of ours may erase, and how its owner gets it back into use.
LEFTOVERS = {
    ShareState.DAMAGED: f"a damaged share; to give it up for good, {_ERASE}",
    ShareState.FOREIGN: f"no share, but another program's data in its place; {_ERASE}",
}
_HOLDS_LEFTOVERS = {state: f"holds {text}" for state, text in LEFTOVERS.items()}

_UNFINISHED = (
    "`ds2 keygen` with that key's name finishes it if its .group file was written,"
    " or `ds2 discard` erases it"
)
_OCCUPIED = {
    ShareState.UNSAVED: f"holds a share of an interrupted key generation; {_UNFINISHED}",
    ShareState.UNCONFIRMED: "holds an unconfirmed share; only `ds2 discard` erases it",
    **_HOLDS_LEFTOVERS,
}
_UNUSABLE = {
    ShareState.NONE: REFUSALS[Status.NO_SHARE],
    ShareState.NEWER: REFUSALS[Status.ERROR_VERSION],
    **_HOLDS_LEFTOVERS,
}
_NOT_READY = {
    ShareState.UNSAVED: "has not stored its share; run `ds2 keygen` again with the same name",
    ShareState.UNCONFIRMED: REFUSALS[Status.ERROR_UNCONFIRMED],
}


def generate(
    parties: Sequence[Party], parameter_set: int, group_file: Path, key_file: Path, library: Library
) -> PublicKey:
    """Makes a key, or finishes the one in group_file if it was interrupted.

    The files are on the disk before any board stores its share, so no stored share is without them.
    """
    if group_file.exists():
        return _resume(parties, group_file, key_file)
    if key_file.exists():
        raise HarnessError(f"{key_file} exists, and a key is never overwritten")
    faults = []
    for party, report in zip(parties, together(parties, Party.hello), strict=True):
        if report.state != ShareState.NONE:
            faults.append(f"{party} {_OCCUPIED.get(report.state, REFUSALS[Status.HAS_SHARE])}")
        faults += too_small(party, report, parameter_set)
    fail_with(faults)

    group = _exchange(parties, parameter_set, library)
    try:
        keys.save_group(group_file, group)
    except OSError as error:
        raise HarnessError(
            f"cannot write {group_file}: {error.strerror}\nno key was made; once there is room, run"
            " `ds2 discard` on these boards, and then this command again"
        ) from None
    _save_public_key(key_file, group.key)
    _store(parties, group.key)
    return group.key


def _save_public_key(key_file: Path, key: PublicKey) -> None:
    try:
        keys.save_public_key(key_file, key)
    except OSError as error:
        raise HarnessError(
            f"cannot write {key_file}: {error.strerror}\nthe key is unfinished; keep the boards"
            " powered, and once there is room, run this command again"
        ) from None


def too_small(party: Party, report: Report, parameter_set: int) -> list[str]:
    if report.largest_set >= parameter_set:
        return []
    return [f"{party} has firmware for DS2-{report.largest_set}; it needs ds2_{parameter_set}.bin"]


def _exchange(parties: Sequence[Party], parameter_set: int, library: Library) -> Group:
    for number, party in enumerate(parties, 1):
        party.number = number
    sizes = (HASH_BYTES, SEED_BYTES, HASH_BYTES, library.size(Size.KEY_PART, parameter_set))

    def begin(party: Party) -> None:
        arguments = bytes([parameter_set, len(parties), party.number or 0])
        try:
            party.request(Command.KEYGEN_BEGIN, arguments)
        except Refusal as refusal:
            if refusal.status != Status.STORAGE_FAILED:
                raise
            # Old data can read as a counter that has run out. This board has no share to lose.
            raise PartyError(f"{refusal}; if it held another program before, {_ERASE}") from None

    def relay(round_number: int, values: Sequence[bytes], party: Party) -> None:
        for sender, value in enumerate(values, 1):
            if sender != party.number:
                party.send(Command.KEYGEN_RECEIVE, value, bytes([round_number, sender]))

    together(parties, begin)
    rounds = []
    for round_number, size in enumerate(sizes, 1):
        rounds.append(together(parties, methodcaller("read", size)))
        together(parties, partial(relay, round_number, rounds[-1]))
        if round_number < len(sizes):
            together(parties, lambda party: party.request(Command.KEYGEN_NEXT))
    try:
        key = library.public_key(parameter_set, rounds[1], rounds[3])
    except Rejected as rejected:
        raise blame(parties, rejected) from None

    def finish(party: Party) -> None:
        party.request(Command.KEYGEN_FINISH)
        if party.read(len(key.encoded)) != key.encoded:
            raise party.error("computed another public key than the values give")

    together(parties, finish)
    return Group(key, tuple(rounds[3]))


def blame(parties: Sequence[Party], rejected: Rejected) -> HarnessError:
    """Words the library's verdict on parties that are in order."""
    if not rejected.culprits:
        return HarnessError(f"the group's key parts do not fit its public key ({rejected})")
    lines = (f"{parties[each - 1]} {ACCUSATIONS[rejected.status]}" for each in rejected.culprits)
    return PartyError("\n".join(lines))


def _store(parties: Sequence[Party], key: PublicKey) -> None:
    try:
        together(parties, lambda party: party.request(Command.STORE, key.tr))
    except PartyError as error:
        raise PartyError(
            f"{error}\nthe key is unfinished; keep the boards powered and run this command again"
        ) from None


def _resume(parties: Sequence[Party], group_file: Path, key_file: Path) -> PublicKey:
    exists = f"{group_file} exists, and a key is never overwritten"
    try:
        key = keys.load_group(group_file).key
    except HarnessError as error:
        raise HarnessError(f"{exists} ({error})") from None
    reports = together(parties, Party.hello)
    try:
        _match(parties, reports, key, (), everyone=True)
    except PartyError as error:
        raise HarnessError(
            f"{exists}. These boards cannot finish it:\n{error}\n"
            "for a new key, choose another name; `ds2 discard` erases unconfirmed shares"
        ) from None
    pairs = zip(parties, reports, strict=True)
    waiting = [party for party, report in pairs if report.state == ShareState.UNSAVED]
    if not key_file.exists():
        _save_public_key(key_file, key)
    elif keys.load_public_key(key_file) != key:
        raise HarnessError(f"{key_file} holds another key, and is never overwritten")
    elif not waiting:
        raise HarnessError(f"{exists}. It is complete: every board has stored its share")
    _store(waiting, key)
    return key


def _match(
    parties: Sequence[Party],
    reports: Sequence[Report],
    key: PublicKey,
    not_ready: Sequence[ShareState],
    *,
    everyone: bool,
) -> None:
    faults = []
    holders: dict[int, Party] = {}
    for party, report in zip(parties, reports, strict=True):
        if not report.has_share:
            faults.append(f"{party} {_UNUSABLE[report.state]}")
        elif report.tr != key.tr or not 1 <= report.party <= key.parties:
            party.number = None
            faults.append(f"{party} holds a share of another key, {keys.fingerprint(report.tr)}")
        elif (first := holders.setdefault(report.party, party)) is not party:
            faults.append(f"{party} holds the same share as {first}: one is a copy")
        elif report.state in not_ready:
            faults.append(f"{party} {_NOT_READY[report.state]}")
        else:
            faults += too_small(party, report, key.set)
    if everyone:
        missing = (number for number in range(1, key.parties + 1) if number not in holders)
        faults += [f"party {number} of {key.parties} is missing" for number in missing]
    fail_with(faults)


def assemble(parties: Sequence[Party], key: PublicKey, warn: Callable[[str], None]) -> list[Party]:
    """Puts the boards in order of party, if they are all the confirmed holders of this key."""
    reports = together(parties, Party.hello)
    _match(parties, reports, key, tuple(_NOT_READY), everyone=True)
    for party, report in zip(parties, reports, strict=True):
        if report.copies < 2:
            warn(f"{party} has one good copy of its share left; `ds2 confirm` restores the other")
    return sorted(parties, key=lambda party: party.number or 0)


def confirm(parties: Sequence[Party], key: PublicKey, tell: Callable[[str], None]) -> None:
    """Any of the key's boards, so that the owner can take them one by one."""
    _match(parties, together(parties, Party.hello), key, [ShareState.UNSAVED], everyone=False)
    for party in parties:
        _with_button(party, Command.CONFIRM, key.tr, tell)
        tell(f"Confirmed: {party}, of {key.parties}")


def discard(parties: Sequence[Party], tell: Callable[[str], None]) -> None:
    pairs = list(zip(parties, together(parties, Party.hello), strict=True))
    kept = "holds a share that may have signed, which is never erased"
    protected = (ShareState.CONFIRMED, ShareState.NEWER)
    fail_with([f"{party} {kept}" for party, report in pairs if report.state in protected])
    for party, report in pairs:
        if report.state == ShareState.NONE:
            tell(f"Empty already: {party}")
            continue
        try:
            _with_button(party, Command.DISCARD, b"", tell)
        except Refusal as refusal:
            if refusal.status != Status.HAS_SHARE:
                raise
            reasons = {
                ShareState.DAMAGED: f"{kept}. It is {LEFTOVERS[ShareState.DAMAGED]}",
                ShareState.FOREIGN: _HOLDS_LEFTOVERS[ShareState.FOREIGN],
            }
            raise party.error(reasons.get(report.state, kept)) from None
        tell(f"Erased: {party}")


def _with_button(
    party: Party, command: Command, arguments: bytes, tell: Callable[[str], None]
) -> None:
    def done() -> bool:
        try:
            party.request(command, arguments)
        except Refusal as refusal:
            if refusal.status != Status.NEEDS_BUTTON or time.monotonic() > deadline:
                raise
            return False
        return True

    deadline = time.monotonic() + party.link.patience.timeout
    if not done():
        tell(f"Hold down the blue button of {party}")
        while not done():
            time.sleep(BUTTON_POLL_SECONDS)
