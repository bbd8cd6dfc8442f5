"""Calls an implementation's functions on the simulated board."""

import struct
from dataclasses import replace

from dilithium_lowmem.base.algorithms import named
from dilithium_lowmem.bench.inputs import Input, prelude
from dilithium_lowmem.firmware.build import Config, build
from dilithium_lowmem.firmware.select import select
from dilithium_lowmem.sim import Machine
from dilithium_lowmem.vectors import reference

FREE_FLASH = 0x080C0000
SEED, MESSAGE = bytes(range(32)), b"a message"


class Signer:
    """An implementation with a known key pair; its generator gives zeros."""

    def __init__(self, name, *cflags, keep=(), config=Config()):  # noqa: B008
        [implementation] = select([name])
        self.algorithm = named(implementation.algorithm)
        flags = (*cflags, *(f"-Wl,-u,{symbol}" for symbol in keep))
        inputs = prelude([Input(SEED, bytes(59))])
        elf = build(implementation, "stack", replace(config, cflags=flags), prelude=inputs)
        self.machine = Machine(elf, config.platform)
        self.pk, self.sk = reference.keypair(self.algorithm, SEED)
        self.machine.write("sk", self.sk)
        self.machine.write("message", MESSAGE)
        self.length = self.machine.allocate(4)

    @property
    def expected(self):
        rnd = bytes(self.algorithm.signing_random_bytes)
        return reference.signature(self.algorithm, self.sk, MESSAGE, rnd)

    def sign(self, function, *after_message):
        """Returns the call, the length that it gave, and the whole signature buffer."""
        size = self.algorithm.signature_bytes
        self.machine.write("sm", b"\xaa" * size)
        self.machine.write(self.length, b"\xaa" * 4)
        call = self.machine.call(
            function, "sm", self.length, "message", len(MESSAGE), *after_message
        )
        [length] = struct.unpack("<I", self.machine.read(self.length, 4))
        return call, length, self.machine.read("sm", size)
