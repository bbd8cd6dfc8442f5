"""Known answers for the accelerator's tests, and the project's vectors run through its driver."""

import json
from functools import cache
from random import Random
from typing import NamedTuple

from dilithium_lowmem.base.algorithms import ALGORITHMS
from dilithium_lowmem.bench import inputs
from dilithium_lowmem.vectors import reference
from dilithium_lowmem.vectors.checks import Server
from dilithium_lowmem.vectors.protocol import Reply
from hw.harness.driver import Form, Message
from hw.harness.registers import MU, PK, RND, SEED, SIG, SK, Command, Register, Status
from tests.support.commands import transcript
from tests.support.fips204 import Q, matrix_times, pack, shake, unpack

ALGORITHM = ALGORITHMS["ML-DSA-87"]
S1_AT, T0_AT = 128, 128 + 15 * 96  # in a secret key
RAMS = (
    "core.buffer.words",
    "core.matrix.words",
    "core.arithmetic.work.banks[0].ram.words",
    "core.arithmetic.work.banks[1].ram.words",
    "core.stream.ball.words",
)


class Case(NamedTuple):
    """A key, and its deterministic signature according to dilithium-py."""

    seed: bytes
    message: bytes
    pk: bytes
    sk: bytes
    signature: bytes

    @property
    def mu(self):
        return shake(shake(self.pk, 64) + bytes(2) + self.message, 64)


@cache
def case(rounds=1, number=0):
    """One of the benchmarks' inputs whose signature takes that many rounds."""
    entries = json.loads(inputs.DEFAULT_INPUTS.read_bytes())[ALGORITHM.name]
    entry = [each for each in entries if each["rounds"] == rounds][number]
    seed, message = bytes.fromhex(entry["seed"]), bytes.fromhex(entry["message"])
    pk, sk = reference.keypair(ALGORITHM, seed)
    return Case(seed, message, pk, sk, reference.signature(ALGORITHM, sk, message, bytes(32)))


def passing_the_check(sk):
    """The same, with the row 0 of t0 that its rho, s1 and s2 give."""
    s = tuple(tuple(2 - x for x in unpack(sk[S1_AT + 96 * j :], 3)) for j in range(8))
    t = [(a + b) % Q for a, b in zip(matrix_times(sk[:32], s[:7], 1)[0], s[7], strict=True)]
    return sk[:T0_AT] + pack([(4096 - x) % 8192 for x in t], 13) + sk[T0_AT + 416 :]


def hopeless_key():
    """Beyond row 0 its t0 is as large as can be, so that nearly every round has too many hints."""
    random = Random(0)
    rows = (pack([random.choice((0, 8191)) for _ in range(256)], 13) for _ in range(8))
    return passing_the_check(case().sk[:T0_AT] + b"".join(rows))


COMMANDS = {
    "keygen": Command.KEYGEN,
    "export": Command.KEYGEN | Command.EXPORT_SK,
    "sign": Command.SIGN | Command.EXTERNAL_MU | Command.HEDGED,
    "sign from seed": Command.SIGN_SEED | Command.EXTERNAL_MU,
    "verify": Command.VERIFY | Command.EXTERNAL_MU,
}


def start(core, command, given):
    """Without the driver: writes every input, needed or not, and then the command."""
    public = (PK, given.pk), (SIG, given.signature), (MU, given.mu)
    for buffer, data in *public, (SK, given.sk), (SEED, given.seed), (RND, bytes(32)):
        core.load(buffer, data)
    core.write(Register.COMMAND, command)


def zeroise(core):
    core.write(Register.COMMAND, Command.ZEROISE)
    assert core.wait() == Status.DONE


def is_blank(core):
    state = core.state()
    return not any(any(state[name]) for name in RAMS)


def pqm4_server(directory):
    """mupq/firmware/vectorserver.c on the driver's pqm4 API."""

    return Server(lambda requests: transcript(directory / "vectorserver", requests))


class LibraryServer(Server):
    """Answers requests meant for dilithium.h with the functions of mldsa87.h."""

    def __init__(self, driver):
        self.driver = driver

    def _run(self, vectors):
        return [self._reply(vector.call) for vector in vectors]

    def _reply(self, call):
        _, _, hash_number, result, key, data, context, rnd = call.arguments
        if call.function.endswith("_mu"):
            message = Message(data.data, form=Form.EXTERNAL_MU)
        elif call.function.endswith("_digest"):
            oid = bytes.fromhex("06096086480165030402") + bytes([hash_number])
            prefix = bytes([1, len(context.data)]) + context.data + oid
            message = Message(prefix + data.data, form=Form.RAW)
        else:
            message = Message(data.data, context.data)

        status, outputs = 0, ()
        if "keygen" in call.function:
            outputs = self.driver.keygen(data.data)
        elif "sign" in call.function:
            outputs = (self.driver.sign(key.data, message, rnd.data),)
        elif not self.driver.verify(key.data, message, result.data):
            status = -1
        return Reply(status, None, outputs, (), ())
