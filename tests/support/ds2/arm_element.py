"""Party 1 of 2 on the simulator, called function by function. The other party is only hashes."""

import hashlib
from functools import partial

from dilithium_lowmem.sim import Machine

OK, RESTART, ARGUMENT, ORDER, NO_SESSION, SHARE, UNCONFIRMED = 0, 1, -1, -3, -4, -5, -7
WRONG_KEY, OPENING = -8, -10
WORKSPACE, KEY_PART, COMMITMENT = 0, 2, 3  # of ds2_size()
RHO, TR, OTHER_RHO, MESSAGE = b"r" * 32, b"t" * 64, b"o" * 32, b"a message"


def digest(tag, *parts, length=64):
    return hashlib.shake_256(bytes([tag]) + b"".join(parts)).digest(length)


def share_of(number, xi):
    """Confirmed, and the same for every xi in all that is public."""
    share = b"DS2S" + bytes([1, number, 2, 1]) + RHO + TR + xi
    share += digest(12, share, length=32)
    return share + digest(13, share, length=16)


def session_of(xi, random):
    return digest(10, xi, bytes(8), random, digest(8, TR, b"\0", MESSAGE), length=96)


class ArmElement:
    def __init__(self, build, elf):
        self.number, self.machine = build.algorithm, Machine(elf)
        self.cpu = self.machine._engine.cpu
        self.bytes = self.size(WORKSPACE)
        self.inputs = self.machine.allocate(self.size(KEY_PART))
        self.share, self.result = self.machine.allocate(184), self.machine.allocate(184)
        self.ws = self.machine.allocate(self.bytes)
        assert self.machine.call("ds2_init", self.ws, self.bytes).r0 == self.ws

    def size(self, what):
        return self.machine.call("ds2_size", what, self.number, 2).r0

    def call(self, name, *arguments):
        """Returns the status. One argument may be bytes."""
        for each in arguments:
            if isinstance(each, bytes):
                self.machine.write(self.inputs, each)
        words = [self.inputs if isinstance(each, bytes) else each for each in arguments]
        self.last = self.machine.call(f"ds2_{name}", self.ws, *words)
        return (self.last.r0 ^ 2**31) - 2**31

    def output(self):
        """Its address and its bytes."""
        at = self.machine.call("ds2_output", self.ws, self.result).r0
        length = int.from_bytes(self.machine.read(self.result, 4), "little")
        return at, self.machine.read(at, length) if at else b""

    def snapshot(self):
        """What no product may do, since two answers to one commitment give away the share."""
        return self.machine.read(self.ws, self.bytes)

    def restore(self, snapshot):
        self.machine.write(self.ws, snapshot)

    def key_generation(self, xi):
        """Its calls, in order."""
        rho, t = digest(1, RHO, OTHER_RHO, length=32), bytes(self.size(KEY_PART))
        received = digest(0, b"\2\2", OTHER_RHO), OTHER_RHO, digest(3, rho, b"\2", t), t
        calls = [("keygen_begin", self.number, 2, 1, RHO + xi)]
        for number, value in enumerate(received, 1):
            calls.append(("keygen_receive", number, 2, value, len(value)))
            calls.append(("keygen_next",) if number < 4 else ("keygen_finish", self.share))
        return [partial(self.call, *each) for each in calls]

    def begin(self, xi):
        self.machine.write(self.share, share_of(self.number, xi))
        return self.call("sign_begin", self.share, 0, 0)

    def update(self):
        return self.call("sign_update", MESSAGE, len(MESSAGE))

    def commit(self, random):
        return self.call("sign_commit", self.share, random, 0, 0, 0)  # the counter skips r3

    def respond(self, h):
        return self.call("sign_respond", self.share, h)
