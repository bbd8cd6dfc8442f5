"""Key generation and signing on the simulator, alike for the library and for pqm4's API."""

import struct
from random import Random

from dilithium_lowmem.base.algorithms import KNOWN
from dilithium_lowmem.sim import Faults, Machine
from tests.support.arm.build import AES_ENGINE

REGISTERS = [*(f"r{n}" for n in range(13)), "lr", "apsr", *(f"s{n}" for n in range(32))]
RAM, RAM_BYTES = 0x20000000, 0x1C000
TINY, LOWMEM, FAST = 2400, 6100, 39000  # workspaces that pick each setting, at levels 2 and 3
NUMBERS = {44: "ML-DSA-44", 65: "ML-DSA-65", 87: "ML-DSA-87"}
NUMBERS |= {2: "Dilithium2", 3: "Dilithium3", 5: "Dilithium5"}


class Subject:
    def __init__(self, build, elf, **faults):
        self.is_library = build.is_library
        named = (n for n, name in NUMBERS.items() if name.lower() in build.what)
        self.number = next(named, build.algorithm)
        self.algorithm = KNOWN[NUMBERS[self.number] + "-AES" * ("aes" in build.what)]
        self.workspaces = (TINY, LOWMEM, FAST) if self.is_library else (0,)
        platform = "nucleo-wb55" if AES_ENGINE[0] in build.flags else "stm32f4discovery"
        self.machine = machine = Machine(elf, platform, faults=Faults(**faults))
        self.cpu = machine._engine.cpu
        sizes = self.algorithm.public_key_bytes, self.algorithm.secret_key_bytes
        self.pk, self.sk = map(machine.allocate, sizes)
        self.sig = machine.allocate(self.algorithm.signature_bytes)
        self.message, self.length, self.key = (machine.allocate(size) for size in (256, 4, 20))
        self.memory = machine.allocate(max(self.workspaces))
        self.entropy = machine.address("entropy")
        machine.write("generator_status", bytes(4))
        self.set_table(0, 0)

    def set_table(self, address, length):
        fields = self.number, self.sk, self.algorithm.secret_key_bytes, address, length
        self.machine.write(self.key, struct.pack("<5I", *fields))

    def keygen(self, seed, workspace):
        self.machine.write(self.entropy, seed)
        if not self.is_library:
            return self.machine.call("crypto_sign_keypair", self.pk, self.sk)
        keys = self.pk, self.algorithm.public_key_bytes, self.sk, self.algorithm.secret_key_bytes
        return self.machine.call(
            "dilithium_keygen",
            self.number,
            *keys,
            self.entropy,
            self.memory,
            self._for_keys(workspace),
        )

    def derive(self, sk, workspace):
        self.machine.write(self.sk, sk)
        arguments = self.pk, self.algorithm.public_key_bytes, self.key, self.memory
        return self.machine.call(
            "dilithium_derive_public_key", *arguments, self._for_keys(workspace)
        )

    @staticmethod
    def _for_keys(workspace):
        return 1700 if workspace == TINY else 2200 if workspace == LOWMEM else workspace

    def sign(self, sk, message, rnd, workspace, context_length=0):
        call = self.machine.call
        for address, data in (self.sk, sk), (self.message, message), (self.entropy, rnd):
            self.machine.write(address, data)
        text, context = (self.message, len(message)), (self.message, context_length)
        if self.is_library:
            output = self.sig, self.algorithm.signature_bytes
            rest = self.entropy, self.memory, workspace
            return call("dilithium_sign", *output, self.key, *text, *context, *rest)
        if self.algorithm.is_ml_dsa:
            return call(
                "crypto_sign_signature_ctx", self.sig, self.length, *text, *context, self.sk
            )
        return call("crypto_sign_signature", self.sig, self.length, *text, self.sk)

    def secret_key(self):
        return self.machine.read(self.sk, self.algorithm.secret_key_bytes)

    def with_other_secrets(self, sk, kind):
        """The same rho and tr; K, s1, s2 and t0 are all zeros, all ones, or random."""
        start = 128 if self.algorithm.is_ml_dsa else 96
        other = Random(kind).randbytes(len(sk)) if kind == "random" else bytes([kind]) * len(sk)
        return sk[:32] + other[32:64] + sk[64:start] + other[start:]


def what_is_left(subject, operation, succeeds):
    """All of RAM and the registers, but for the caller's own keys, seed and signature."""
    machine, algorithm = subject.machine, subject.algorithm
    machine.write(subject.memory, b"\x5a" * (RAM + RAM_BYTES - 64 - subject.memory))
    for name in REGISTERS:
        machine.set_register(name, 0)
    assert (operation().r0 == 0) == succeeds
    machine.write(subject.entropy, bytes(32))
    machine.write(subject.message, bytes(256))
    machine.write(subject.sk, bytes(algorithm.secret_key_bytes))
    if succeeds:
        machine.write(subject.pk, bytes(algorithm.public_key_bytes))
        machine.write(subject.sig, bytes(algorithm.signature_bytes))
    ram = dict(enumerate(memoryview(machine.read(RAM, RAM_BYTES)).cast("I")))
    return ram | {name: machine.register(name) for name in REGISTERS}
