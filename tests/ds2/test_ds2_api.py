"""The C library's contract: the order of calls, bad arguments, damaged shares, and blame."""

import ctypes
from contextlib import contextmanager
from ctypes import c_size_t, c_uint64
from itertools import count
from random import Random
from types import SimpleNamespace

import pytest

from tests.support.ds2.arm_element import digest
from tests.support.ds2.binding import Failure, Size, Status, Workspace, generate, load, sized

RANDOMS = [Random(party).randbytes(64) for party in range(3)]
RND, H, MESSAGE = bytes(64), bytes(range(64)), bytes(range(200))
BOOKKEEPING = 32  # the bytes at the start of a workspace that hold its size and the last error


@pytest.fixture(scope="module")
def library(ds2_library):
    return load(ds2_library)


@pytest.fixture
def ws(library):
    return Workspace(library, 44)


@pytest.fixture(scope="module")
def group(library):
    """Three parties' key generation, and the accepted attempt of a signature."""
    rounds, keys, fresh = generate(library, 44, RANDOMS)
    central, members = Workspace(library), [Workspace(library) for _ in RANDOMS]
    key, tr = keys[0], central.key_hash(44, keys[0])
    shares = [central.confirm(share, tr) for share in fresh]
    pairs = list(zip(members, shares, strict=True))
    for member, share in pairs:
        member.sign_begin(share, MESSAGE)
    for attempt in count():
        commitments = [member.commit(share, RND, attempt) for member, share in pairs]
        h = central.challenge(44, commitments)
        responses = [member.respond(share, h) for member, share in pairs]
        if all(responses):
            break
    mu = central.message_hash(tr, MESSAGE)
    signature = central.combine(44, key, mu, h, rounds[3], responses)
    return SimpleNamespace(**locals())


@contextmanager
def fails(ws, status, *culprits):
    """And leaves nothing to send, and nothing else."""
    with pytest.raises(Failure) as caught:
        yield
    assert (caught.value.status, caught.value.culprits) == (status, list(culprits))
    assert ws.output() == b"" and not any(bytes(ws.memory)[BOOKKEEPING:])


def pieces(data, size):
    return [b"", *(data[at : at + size] for at in range(0, len(data), size))]


def flipped(data, bit):
    return (int.from_bytes(data, "little") ^ 1 << bit).to_bytes(len(data), "little")


# ---- The workspace and arguments


def test_a_workspace_must_be_aligned_and_large_enough(library, ws):
    size, at = ctypes.sizeof(ws.memory), ctypes.addressof(ws.memory)
    for address, length in (0, size), (at, size - 1), (at + 4, size):
        assert library.ds2_init(ctypes.c_void_p(address), c_size_t(length)) is None
    with fails(ws, Status.WORKSPACE):
        ws.keygen_begin(65, 2, 1, RND)
    with fails(ws, Status.WORKSPACE):
        ws.call("verify_begin", 87)


@pytest.mark.parametrize(
    ("number", "parties", "party"),
    [(45, 2, 1), (44 + 256, 2, 1), (44, 1, 1), (44, 17, 1), (44, 258, 1), (44, 2, 0), (44, 2, 3)],
)
def test_a_group_out_of_range_is_refused(number, parties, party, library, ws):
    with fails(ws, Status.ARGUMENT):
        ws.keygen_begin(number, parties, party, RND)
    assert party != 1 or library.ds2_size(Size.SIGNATURE, number, parties) == 0


def test_every_null_is_an_error(library, ws, group):
    g, share, out = group, group.shares[0], ctypes.create_string_buffer(8192)
    rhos, parts, responses = (b"".join(each) for each in (g.rounds[1], g.rounds[3], g.responses))
    text, attempt = sized(MESSAGE), (44, g.key, g.mu, g.h)
    calls = [
        ("keygen_begin", 44, 3, 1, RND),
        ("keygen_receive", 1, 2, *sized(H)),
        ("share_inspect", out, share),
        ("share_confirm", out, share, g.tr),
        ("sign_begin", share, *text),
        ("sign_update", *text),
        ("sign_commit", share, RND, c_uint64(0)),
        ("sign_respond", share, H),
        ("verify", 44, *sized(g.key), b"", c_size_t(0), *text, *sized(g.signature)),
        ("central_public_key", 44, 3, rhos, parts),
        ("central_key_hash", 44, g.key),
        ("central_message_hash", g.tr, *text, *text),
        ("central_challenge", 44, 3, b"".join(g.commitments)),
        ("central_check", *attempt, 1, g.rounds[3][0], g.commitments[0], g.responses[0]),
        ("central_combine", out, *attempt, parts, responses),
        ("block_gauss", out, 13, *text, 0),
        ("block_uniform", out, H, 0, 0),
    ]
    for name, *arguments in calls:
        assert getattr(library, f"ds2_{name}")(None, *arguments) == Status.ARGUMENT
        before = bytes(ws.memory)
        for at, each in enumerate(arguments):
            if each is out or (isinstance(each, bytes) and each):
                with fails(ws, Status.ARGUMENT):
                    ws.call(name, *arguments[:at], None, *arguments[at + 1 :])
                ctypes.memmove(ws.memory, before, len(before))
        ws.call(name, *arguments)


# ---- Key generation, as party 2 of 3


def reach(ws, group, last, size=10_000):
    """Runs the rounds before that one honestly."""
    sent = ws.keygen_begin(44, 3, 2, RANDOMS[1])
    for round_ in range(1, last):
        for sender in 1, 3:
            for piece in pieces(group.rounds[round_ - 1][sender - 1], size):
                ws.keygen_receive(round_, sender, piece)
        assert ws.output() == sent == group.rounds[round_ - 1][1]
        sent = ws.keygen_next() if round_ < 4 else None


@pytest.mark.parametrize("size", [1, 22, 23, 24, 736, 737])
def test_key_generation_takes_pieces_of_any_size(size, ws, group):
    reach(ws, group, 5, size)
    assert ws.keygen_finish() == (group.key, group.fresh[1])
    with fails(ws, Status.ORDER):
        ws.keygen_finish()


@pytest.mark.parametrize("round_", [1, 2, 3, 4])
def test_a_round_takes_each_value_once_and_whole(round_, ws, group):
    first, own, last = group.rounds[round_ - 1]
    close, other = (ws.keygen_next, ws.keygen_finish)[:: 1 if round_ < 4 else -1]
    for deliveries, end, status, culprits in (
        ([], close, Status.ORDER, [1]),
        ([(1, first)], close, Status.ORDER, [3]),
        ([(1, first), (3, last[:-1])], close, Status.ORDER, [3]),
        ([(1, first[:-1]), (3, last)], None, Status.ORDER, [1]),
        ([(1, first), (1, first)], None, Status.ORDER, [1]),
        ([(1, first), (3, last), (3, last)], None, Status.ORDER, [3]),
        ([(1, first), (3, last + b"\0")], None, Status.ENCODING, [3]),
        ([(1, first), (2, own)], None, Status.ARGUMENT, []),
        ([(1, first), (3, last), (4, last)], None, Status.ARGUMENT, []),
        ([(1, first), (3, last)], other, Status.ORDER, []),
    ):
        reach(ws, group, round_)
        with fails(ws, status, *culprits):
            for sender, value in deliveries:
                ws.keygen_receive(round_, sender, value)
            if end:
                end()


@pytest.mark.parametrize("round_", [2, 4])
def test_hashes_are_frozen_once_a_value_is_revealed(round_, ws, group):
    reach(ws, group, round_)
    with fails(ws, Status.ORDER):
        ws.keygen_receive(round_ - 1, 1, H)


@pytest.mark.parametrize("round_", [2, 4])
def test_an_altered_or_copied_value_names_its_sender(round_, ws, group):
    hashes, values = group.rounds[round_ - 2 : round_]
    for promise, value in (
        (hashes[2], flipped(values[2], 0)),
        (flipped(hashes[2], 511), values[2]),
        (hashes[1], values[1]),
        (hashes[0], values[0]),
    ):
        reach(ws, group, round_ - 1)
        ws.keygen_receive(round_ - 1, 1, hashes[0])
        ws.keygen_receive(round_ - 1, 3, promise)
        ws.keygen_next()
        ws.keygen_receive(round_, 1, values[0])
        with fails(ws, Status.OPENING, 3):
            ws.keygen_receive(round_, 3, value)


@pytest.mark.parametrize("place", [0, 1023])
def test_a_coefficient_of_q_is_refused_even_if_promised(place, ws, group):
    def deliver(coefficient):
        t = (coefficient << 23 * place).to_bytes(2944, "little")
        reach(ws, group, 3)
        ws.keygen_receive(3, 1, digest(3, group.key[1:33], b"\1", t))
        ws.keygen_receive(3, 3, H)
        ws.keygen_next()
        ws.keygen_receive(4, 1, t)

    deliver(8380416)
    with fails(ws, Status.ENCODING, 1):
        deliver(8380417)


# ---- Shares


def inspect(ws, share):
    info = ctypes.create_string_buffer(68)
    ws.call("share_inspect", info, share)
    return *info.raw[:4], info.raw[4:]


def test_the_stored_format(ws, group):
    body = b"DS2S\1" + bytes([44, 3, 2]) + group.key[1:33] + group.tr + RANDOMS[1][32:]
    body += digest(12, body, length=32)
    assert group.fresh[1] == body + b"\xff" * 16
    assert group.shares[1] == body + digest(13, body, length=16)
    assert inspect(ws, group.fresh[1]) == (44, 3, 2, 0, group.tr)
    assert inspect(ws, group.shares[1]) == (44, 3, 2, 1, group.tr)


def test_every_flipped_bit_of_a_share_stops_signing(ws, group):
    for bit in range(8 * 184):
        status = Status.UNCONFIRMED if bit >= 8 * 168 else Status.SHARE
        with fails(ws, Status.VERSION if bit // 8 == 4 else status):
            ws.sign_begin(flipped(group.shares[0], bit), MESSAGE)


def test_a_share_that_decays_during_an_attempt_answers_nothing(ws, group):
    """Bits all over rho, tr and xi. The good share gets no answer afterwards either."""
    share = group.shares[0]
    for byte in range(8, 136, 4):
        ws.sign_begin(share, MESSAGE)
        ws.commit(share, RND, byte)
        with fails(ws, Status.SHARE):
            ws.respond(flipped(share, 8 * byte + byte // 4 % 8), H)
        with fails(ws, Status.NO_SESSION):
            ws.respond(share, H)


def test_a_secret_inside_the_workspace_is_refused(ws, group):
    """Key generation would wipe its randomness before reading it, and make the share of zeros."""
    share = group.shares[0]
    inside = ctypes.c_void_p(ctypes.addressof(ws.memory) + ctypes.sizeof(ws.memory) - len(share))
    for step, arguments in (
        (ws.keygen_begin, (44, 3, 1, inside)),
        (ws.call, ("keygen_finish", inside)),
        (ws.sign_begin, (inside, MESSAGE)),
        (ws.commit, (share, inside, 0)),
    ):
        ws.sign_begin(share, MESSAGE)
        ctypes.memmove(inside, share, len(share))
        with fails(ws, Status.ARGUMENT):
            step(*arguments)


def test_only_the_right_confirmation_counts(ws, group):
    share, fresh = group.shares[0], group.fresh[0]
    with fails(ws, Status.WRONG_KEY):
        ws.confirm(fresh, flipped(group.tr, 511))
    torn, borrowed = share[:176] + fresh[176:], fresh[:168] + group.shares[1][168:]
    for each in fresh, torn, borrowed:
        with fails(ws, Status.UNCONFIRMED):
            ws.sign_begin(each, MESSAGE)
        assert ws.confirm(each, group.tr) == share


# ---- Signing


def test_a_commitment_is_answered_once_whatever_the_verdict(ws, group):
    share, seen = group.shares[0], set()
    for counter in range(100):
        ws.sign_begin(share, MESSAGE)
        ws.commit(share, RND, counter)
        response = ws.respond(share, H)
        assert ws.output() == (response or b"")
        with fails(ws, Status.NO_SESSION):
            ws.respond(share, flipped(H, 0))
        seen.add(response is None)
        if len(seen) == 2:
            return
    pytest.fail("only one verdict was seen")


def test_whatever_comes_between_closes_the_session(library, ws, group):
    share = group.shares[0]

    def refused(status, step, *arguments):
        with fails(ws, status):
            step(*arguments)

    for between in (
        lambda: library.ds2_init(ws.memory, c_size_t(ctypes.sizeof(ws.memory))),
        lambda: library.ds2_abort(ws.memory),
        lambda: ws.sign_begin(share, MESSAGE),
        lambda: inspect(ws, share),
        lambda: ws.call("verify_begin", 44),
        lambda: ws.keygen_begin(44, 2, 1, RND),
        lambda: refused(Status.ORDER, ws.call, "sign_update", *sized(b"more")),
        lambda: refused(Status.SHARE, ws.respond, group.shares[1], H),
        # Another rho is another A, and so another w under the same y.
        lambda: refused(Status.SHARE, ws.respond, flipped(share, 64), H),
        lambda: refused(Status.SHARE, ws.commit, flipped(share, 64), RND, 0),
    ):
        ws.sign_begin(share, MESSAGE)
        ws.commit(share, RND, 0)
        between()
        refused(Status.NO_SESSION, ws.respond, share, H)


def test_a_new_commitment_replaces_the_last(ws, group):
    share = group.shares[0]
    ws.sign_begin(share, MESSAGE)
    ws.commit(share, RND, 999)
    assert ws.commit(share, RND, group.attempt) == group.commitments[0]
    assert ws.respond(share, group.h) == group.responses[0]


def test_the_counter_or_the_randomness_alone_changes_the_mask(ws, group):
    share = group.shares[0]
    ws.sign_begin(share, MESSAGE)
    draws = [(RND, 0), (RND, 1), (RND, 2**32), (RND, 2**63), (flipped(RND, 511), 0)]
    assert len({ws.commit(share, *each) for each in draws}) == len(draws)


def test_signing_takes_a_message_in_pieces_and_a_context_up_to_its_limit(ws, group):
    share = group.shares[0]
    with fails(ws, Status.ORDER):
        ws.commit(share, RND, 0)
    ws.sign_begin(share, b"", bytes(255))
    with fails(ws, Status.ARGUMENT):
        ws.sign_begin(share, b"", bytes(256))
    ws.call("sign_begin", share, None, c_size_t(0))
    for piece in pieces(MESSAGE, 7):
        ws.call("sign_update", *sized(piece))
    assert ws.commit(share, RND, group.attempt) == group.commitments[0]


# ---- Verification


def verification(group, size):
    return [
        ("verify_begin", 44),
        *(("verify_key", *sized(piece)) for piece in pieces(group.key, size)),
        ("verify_context", None, c_size_t(0)),
        *(("verify_message", *sized(piece)) for piece in pieces(MESSAGE, size)),
        *(("verify_signature", *sized(piece)) for piece in pieces(group.signature, size)),
        ("verify_finish",),
    ]


@pytest.mark.parametrize("size", [1, 19, 20, 33, 641])
def test_verification_takes_pieces_of_any_size(size, ws, group):
    for call in verification(group, size):
        ws.call(*call)
    with fails(ws, Status.ORDER):
        ws.call("verify_finish")


def test_verification_that_skips_or_repeats_a_step_never_ends_well(ws, group):
    calls = verification(group, 10_000)
    calls = [call for call in calls if call[1:2] != (b"",)]
    for at in range(1, len(calls) - 1):
        for changed in calls[:at] + calls[at + 1 :], calls[: at + 1] + calls[at:]:
            with pytest.raises(Failure):
                for call in changed:
                    ws.call(*call)
            with fails(ws, Status.ORDER):  # for a caller who ignored that error
                ws.call("verify_finish")
