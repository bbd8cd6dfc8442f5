"""Signing with all the boards of a group, and verifying on one."""

import hashlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import partial

from tqdm import tqdm

from .errors import PartyError
from .keys import Group, PublicKey
from .link import Traffic
from .native import Library, Rejected, Size
from .party import Party, Refusal, fail_with, together
from .protocol import Command, Status
from .shares import blame, too_small

MAX_ATTEMPTS = 4096
MAX_RESTARTS_IN_A_ROW = 32  # honest parties reach it in about one signature in 2^64, or fewer
ATTEMPT_BYTES = 8


@dataclass(frozen=True)
class Signed:
    signature: bytes
    attempts: int
    last_attempt: list[Traffic]  # of each party


def sign(
    parties: Sequence[Party],
    group: Group,
    context: bytes,
    message: Iterable[bytes],
    library: Library,
) -> Signed:
    """The parties are those of shares.assemble(). The message is read once."""
    mu = _announce(parties, group.key, context, message)
    restarts, in_a_row = dict.fromkeys(parties, 0), dict.fromkeys(parties, 0)
    # A large group needs dozens of attempts, so a terminal sees them counted.
    attempts = iter(range(1, MAX_ATTEMPTS + 1))
    for attempt in tqdm(attempts, "restarts", unit="", delay=10, leave=False, disable=None):
        before = [party.link.traffic for party in parties]
        try:
            signature, restarting = _attempt(parties, group, mu, library)
        except Rejected as rejected:
            raise blame(parties, rejected) from None
        if signature:
            spent = [party.link.traffic - old for party, old in zip(parties, before, strict=True)]
            return Signed(signature, attempt, spent)
        for party in parties:
            restarts[party] += party in restarting
            in_a_row[party] = in_a_row[party] + 1 if party in restarting else 0
        stubborn = (party for party in parties if in_a_row[party] == MAX_RESTARTS_IN_A_ROW)
        fail_with([f"{party} restarted {in_a_row[party]} attempts in a row" for party in stubborn])
    counts = (
        f"{party} restarted {restarts[party]} of {MAX_ATTEMPTS} attempts" for party in parties
    )
    raise PartyError("\n".join(counts))


def _announce(
    parties: Sequence[Party], key: PublicKey, context: bytes, message: Iterable[bytes]
) -> bytes:
    """Each board hashes the message for itself. Returns mu."""
    mu = hashlib.shake_256(b"\x08" + key.tr + bytes([len(context)]) + context)
    together(parties, lambda party: party.request(Command.SIGN_BEGIN, context))
    for piece in message:
        mu.update(piece)
        together(parties, partial(Party.send, command=Command.SIGN_MESSAGE, data=piece))
    return mu.digest(64)


def _attempt(
    parties: Sequence[Party], group: Group, mu: bytes, library: Library
) -> tuple[bytes | None, list[Party]]:
    """The signature, if there is one, and who asked for a restart."""
    key = group.key
    commitment_bytes = library.size(Size.COMMITMENT, key.set)
    response_bytes = library.size(Size.RESPONSE, key.set)
    numbers: dict[Party, bytes] = {}

    def commit(party: Party) -> bytes:
        numbers[party] = party.request(Command.COMMIT, expect=ATTEMPT_BYTES).results
        return party.read(commitment_bytes)

    commitments = together(parties, commit)
    h = library.challenge(key, commitments)
    replies = together(parties, lambda party: party.request(Command.CHALLENGE, numbers[party] + h))
    pairs = zip(parties, replies, strict=True)
    if restarting := [party for party, reply in pairs if reply.status == Status.RESTART]:
        return None, restarting

    responses = together(parties, lambda party: party.read(response_bytes))
    faults = []
    for number, (commitment, response) in enumerate(zip(commitments, responses, strict=True), 1):
        try:
            library.check(group, mu, h, number, commitment, response)
        except Rejected as rejected:
            faults.append(str(blame(parties, rejected)))
    fail_with(faults)
    return library.combine(group, mu, h, responses), []


def verify_on(
    board: Party, key: PublicKey, context: bytes, message: Iterable[bytes], signature: bytes
) -> bool:
    """The board needs no share."""
    fail_with(too_small(board, board.hello(), key.set))
    try:
        board.request(Command.VERIFY_BEGIN, bytes([key.set]))
        board.send(Command.VERIFY_KEY, key.encoded)
        board.request(Command.VERIFY_CONTEXT, context)
        for piece in message:
            board.send(Command.VERIFY_MESSAGE, piece)
        board.send(Command.VERIFY_SIGNATURE, signature)
        board.request(Command.VERIFY_FINISH)
    except Refusal as refusal:
        if refusal.status != Status.ERROR_SIGNATURE:
            raise
        return False
    return True
