"""Calls on the simulator. Key generation and signing are alike for the library and pqm4's API."""

import struct
from functools import cache
from random import Random

from dilithium_lowmem.base.algorithms import KNOWN
from dilithium_lowmem.keys import table
from dilithium_lowmem.sim import Faults, Machine
from tests.support.arm import shapes
from tests.support.arm.build import AES_ENGINE
from tests.support.fips204 import shake
from tests.support.signer import FREE_FLASH

REGISTERS = [*(f"r{n}" for n in range(13)), "lr", "apsr", *(f"s{n}" for n in range(32))]
RAM, RAM_BYTES = 0x20000000, 0x1C000
LARGEST_WORKSPACE = 68000
PUBLIC_KEY_IN_FLASH = FREE_FLASH + 0x10000  # behind the largest table
NUMBERS = {44: "ML-DSA-44", 65: "ML-DSA-65", 87: "ML-DSA-87"}
NUMBERS |= {2: "Dilithium2", 3: "Dilithium3", 5: "Dilithium5"}


@cache
def table_of(pk, level, entries, is_whole):
    return table.expand_public(pk) if is_whole else table.expand(pk[:32], level, entries)


def mu_of(tr, message):
    return shake(tr + bytes(2) + message, 64)


class Subject:
    """A call takes a case of shapes.py, of which pqm4's API ignores all but the call's name."""

    def __init__(self, build, elf, **faults):
        self.is_library = build.is_library
        named = (n for n, name in NUMBERS.items() if name.lower() in build.what)
        self.number = next(named, build.algorithm)
        self.algorithm = KNOWN[NUMBERS[self.number] + "-AES" * ("aes" in build.what)]
        self.flags = build.flags
        platform = "nucleo-wb55" if AES_ENGINE[0] in build.flags else "stm32f4discovery"
        self.machine = machine = Machine(elf, platform, faults=Faults(**faults))
        self.cpu = machine._engine.cpu
        sizes = self.algorithm.public_key_bytes, self.algorithm.secret_key_bytes
        self.pk, self.sk = map(machine.allocate, sizes)
        self.sig = machine.allocate(self.algorithm.signature_bytes)
        self.message, self.length, self.key = (machine.allocate(size) for size in (256, 4, 20))
        self.hash, self.streams = machine.allocate(64), machine.allocate(24)
        self.memory = machine.allocate(LARGEST_WORKSPACE * self.is_library)
        self.entropy = machine.address("entropy")
        machine.write("generator_status", bytes(4))
        self.fail_callback(0)
        self.set_table(b"")

    def sample(self):
        """A few cases of the library, or the two that pqm4's API has."""
        if self.is_library:
            return shapes.sample(self.number, self.flags)
        return [shapes.Case(call, call, 0, 0, None) for call in ("keygen", "sign")]

    def cases(self, *patterns, calls=shapes.WITH_SECRETS):
        return shapes.cases(self.number, self.flags, patterns or ["*"], calls)

    def workspace(self, case):
        at = self.machine.address("smallest_workspaces") + 4 * shapes.CALLS.index(case.call)
        least = int.from_bytes(self.machine.read(at, 4), "little") + self.before_the_plan(case)
        # This call shares the signer's least workspace, of which it has more to spare on the host.
        to_a_whole_row = -case.extra % 768 * (case.call == "seed_public_key")
        return self.memory, least + case.extra + to_a_whole_row

    def before_the_plan(self, case):
        return (self.algorithm.signature_bytes + 7 & -8) * (case.call == "sign_checked")

    def fail_callback(self, number):
        """Counted from 1, over the sink, the sources and the yields together. 0 is for none."""
        self.machine.write("callbacks_left", struct.pack("<I", number))

    def set_table(self, data):
        self.machine.write(FREE_FLASH, data)
        self.table = FREE_FLASH * bool(data), len(data)

    def set_table_for(self, case, pk):
        level = {44: 2, 65: 3, 87: 5}.get(self.number, self.number)
        is_whole = "whole table" in case.shape
        self.set_table(table_of(pk, level, case.entries, is_whole) if case.entries else b"")

    def _key(self, address, data):
        self.machine.write(address, data)
        fields = self.number, address, len(data), *self.table
        self.machine.write(self.key, struct.pack("<5I", *fields))
        return self.key

    def _sink(self, address):
        fields = self.machine.address("stub_sink") | 1, self.streams + 8, address
        self.machine.write(self.streams, struct.pack("<3I", *fields))
        return self.streams

    def keygen(self, seed, case=None):
        self.machine.write(self.entropy, seed)
        if not self.is_library:
            return self.machine.call("crypto_sign_keypair", self.pk, self.sk)
        keys = self.pk, self.algorithm.public_key_bytes, self.sk, self.algorithm.secret_key_bytes
        rest = self.entropy, *self.workspace(case)
        return self.machine.call("dilithium_keygen", self.number, *keys, *rest)

    def derive(self, sk, case):
        arguments = self.pk, self.algorithm.public_key_bytes, self._key(self.sk, sk)
        return self.machine.call("dilithium_derive_public_key", *arguments, *self.workspace(case))

    def sign(self, sk, message, rnd, case=None, context_length=0):
        call, key = self.machine.call, self._key(self.sk, sk)
        for address, data in (self.message, message), (self.entropy, rnd):
            self.machine.write(address, data)
        text, context = (self.message, len(message)), (self.message, context_length)
        if self.is_library:
            output = self.sig, self.algorithm.signature_bytes
            rest = self.entropy, *self.workspace(case)
            return call("dilithium_sign", *output, key, *text, *context, *rest)
        if self.algorithm.is_ml_dsa:
            return call(
                "crypto_sign_signature_ctx", self.sig, self.length, *text, *context, self.sk
            )
        return call("crypto_sign_signature", self.sig, self.length, *text, self.sk)

    def sign_checked(self, sk, pk, mu, rnd, case):
        public_key = struct.pack("<5I", self.number, PUBLIC_KEY_IN_FLASH, len(pk), 0, 0)
        self.machine.write(PUBLIC_KEY_IN_FLASH, pk)
        for address, data in (self.streams, public_key), (self.message, mu), (self.entropy, rnd):
            self.machine.write(address, data)
        output, keys = (
            (self.sig, self.algorithm.signature_bytes),
            (self._key(self.sk, sk), self.streams),
        )
        rest = self.message, self.entropy, *self.workspace(case)
        return self.machine.call("dilithium_sign_checked", *output, *keys, *rest)

    def seed_public_key(self, seed, case, keeps_output=True):
        self.machine.write(self.entropy, seed)
        arguments = self.number, self._sink(self.pk * keeps_output), self.hash, self.entropy
        return self.machine.call("dilithium_seed_public_key", *arguments, *self.workspace(case))

    def seed_sign(self, seed, mu, rnd, case, keeps_output=True):
        for address, data in (self.sk, seed), (self.message, mu), (self.entropy, rnd):
            self.machine.write(address, data)
        arguments = self._sink(self.sig * keeps_output), self.sk, self.message, self.entropy
        return self.machine.call(
            "dilithium_seed_sign", self.number, *arguments, *self.workspace(case)
        )

    def verify(self, pk, message, signature, case):
        """In memory or from storage, as the case says."""
        machine, key, tr = self.machine, self._key(self.pk, pk), shake(pk, 64)
        machine.write(self.sig, signature)
        machine.write(self.message, mu_of(tr, message))
        if case.call == "verify":
            arguments = self.sig, len(signature), key, self.message
            return machine.call("dilithium_verify_mu", *arguments, *self.workspace(case))
        read = machine.address("stub_source") | 1
        sources = read, self.sig, len(signature), read, self.pk, len(pk)
        machine.write(self.streams, struct.pack("<6I", *sources))
        machine.write(self.hash, tr)
        arguments = self.number, self.streams, self.streams + 12, self.hash, self.message
        return machine.call("dilithium_verify_stored", *arguments, *self.workspace(case))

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
        machine.write(subject.hash, bytes(64))
        machine.write(subject.pk, bytes(algorithm.public_key_bytes))
        machine.write(subject.sig, bytes(algorithm.signature_bytes))
    ram = dict(enumerate(memoryview(machine.read(RAM, RAM_BYTES)).cast("I")))
    return ram | {name: machine.register(name) for name in REGISTERS}
