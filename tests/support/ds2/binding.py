"""The C library's three headers, for tests.

A method returns the step's output, None for DS2_RESTART, and raises Failure for an error.
"""

import ctypes
from ctypes import c_size_t, c_uint64, c_void_p
from enum import IntEnum

import numpy as np

Status = IntEnum(
    "Status",
    "EQUAL_SEEDS NORM ENCODING OPENING SIGNATURE WRONG_KEY UNCONFIRMED VERSION SHARE NO_SESSION "
    "ORDER WORKSPACE ARGUMENT OK RESTART",
    start=-13,
)
Size = IntEnum("Size", "WORKSPACE PUBLIC_KEY KEY_PART COMMITMENT RESPONSE SIGNATURE", start=0)
# ds2_refusal, in the model's words.
REFUSALS = (None, "key length", "n", "length", "seed order", "norm of z", "norm of r", "hash")
SHARE_BYTES, CONFIRMATION_AT = 184, 168


class Failure(Exception):
    def __init__(self, status, culprits):
        super().__init__(status, culprits)
        self.status, self.culprits = status, culprits


def load(path):
    library = ctypes.CDLL(str(path))
    library.ds2_init.restype = library.ds2_output.restype = c_void_p
    library.ds2_size.restype = c_size_t
    library.ds2_block_exp.restype = c_uint64
    library.ds2_block_exp.argtypes = [c_uint64, ctypes.c_uint]
    return library


def sized(data):
    return data, c_size_t(len(data))


class Workspace:
    def __init__(self, library, largest_set=87):
        self.library = library
        size = library.ds2_size(Size.WORKSPACE, largest_set, 2)
        self.memory = (c_uint64 * (size // 8))()
        assert library.ds2_init(self.memory, c_size_t(size))

    def call(self, name, *arguments):
        """ds2_<name>(ws, ...). An argument wider than an int must come as a ctypes value."""
        status = Status(getattr(self.library, f"ds2_{name}")(self.memory, *arguments))
        if status < Status.OK:
            mask = self.library.ds2_culprits(self.memory)
            raise Failure(status, [party for party in range(1, 33) if mask >> party - 1 & 1])
        return self.output() if status == Status.OK else None

    def output(self):
        length = c_size_t()
        address = self.library.ds2_output(self.memory, ctypes.byref(length))
        return ctypes.string_at(address, length.value) if address else b""

    def keygen_begin(self, number, parties, party, random):
        return self.call("keygen_begin", number, parties, party, random)

    def keygen_receive(self, round_, sender, piece):
        self.call("keygen_receive", round_, sender, *sized(piece))

    def keygen_next(self):
        return self.call("keygen_next")

    def keygen_finish(self):
        """The public key and the unconfirmed share."""
        share = ctypes.create_string_buffer(SHARE_BYTES)
        return self.call("keygen_finish", share), share.raw

    def confirm(self, share, tr):
        """The confirmed share."""
        confirmation = ctypes.create_string_buffer(SHARE_BYTES - CONFIRMATION_AT)
        self.call("share_confirm", confirmation, share, tr)
        return share[:CONFIRMATION_AT] + confirmation.raw

    def sign_begin(self, share, message, context=b""):
        self.call("sign_begin", share, *sized(context))
        self.call("sign_update", *sized(message))

    def commit(self, share, random, counter):
        return self.call("sign_commit", share, random, c_uint64(counter))

    def respond(self, share, h):
        return self.call("sign_respond", share, h)

    def refusal(self, number, key, message, signature, context=b""):
        """Why the verifier refuses, or None if it accepts."""
        try:
            self.call(
                "verify", number, *sized(key), *sized(context), *sized(message), *sized(signature)
            )
        except Failure as failure:
            if failure.status != Status.SIGNATURE:
                raise
            return REFUSALS[self.library.ds2_why_refused(self.memory)] or "no reason given"
        return None

    def public_key(self, number, rhos, key_parts):
        lists = b"".join(rhos), b"".join(key_parts)
        return self.call("central_public_key", number, len(rhos), *lists)

    def key_hash(self, number, key):
        return self.call("central_key_hash", number, key)

    def message_hash(self, tr, message, context=b""):
        return self.call("central_message_hash", tr, *sized(context), *sized(message))

    def challenge(self, number, commitments):
        return self.call("central_challenge", number, len(commitments), b"".join(commitments))

    def check(self, number, key, mu, h, party, key_part, commitment, response):
        self.call("central_check", number, key, mu, h, party, key_part, commitment, response)

    def combine(self, number, key, mu, h, key_parts, responses):
        out = ctypes.create_string_buffer(self.library.ds2_size(Size.SIGNATURE, number, key[0]))
        lists = b"".join(key_parts), b"".join(responses)
        done = self.call("central_combine", out, number, key, mu, h, *lists)
        return None if done is None else out.raw

    def gauss(self, e, seed, count):
        """Polynomials 0 to count - 1."""
        polys = np.empty((count, 256), np.int32)
        for index, poly in enumerate(polys):
            self.call("block_gauss", poly.ctypes, e, *sized(seed), index)
        return polys.astype(np.int64)

    def uniform(self, seed, row, column):
        poly = np.empty(256, np.int32)
        self.call("block_uniform", poly.ctypes, seed, row, column)
        return poly.astype(np.int64)

    def commit_to(self, number, mu, w, seeds):
        w = np.ascontiguousarray(w, np.int32)
        return self.call("block_commit", number, mu, w.ctypes, b"".join(seeds), len(seeds))


def generate(library, number, randoms):
    """An honest key generation: each round's broadcasts, and each party's key and its share."""
    parties = {party: Workspace(library) for party in range(1, len(randoms) + 1)}
    rounds = [
        [ws.keygen_begin(number, len(parties), i, randoms[i - 1]) for i, ws in parties.items()]
    ]
    for round_ in range(1, 5):
        for party, ws in parties.items():
            for sender, value in enumerate(rounds[-1], 1):
                if sender != party:
                    ws.keygen_receive(round_, sender, value)
        if round_ < 4:
            rounds.append([ws.keygen_next() for ws in parties.values()])
    keys, shares = zip(*(ws.keygen_finish() for ws in parties.values()), strict=True)
    return rounds, keys, shares
