"""Every function of dilithium.h on the simulated cores, with its keys in flash."""

import hashlib
import re
import struct

import pytest

from dilithium_lowmem.base.algorithms import named
from dilithium_lowmem.keys.table import expand_public
from dilithium_lowmem.sim import Machine
from dilithium_lowmem.vectors import library, reference
from tests.support.library import (
    LIBRARY,
    PROGRAMS,
    SELF_TEST_FRAMES,
    SELF_TESTS,
    on_board,
)

STACK_LIMIT = 512
M4, M3, M0PLUS = "stm32f4discovery", "mps2-an385", "microbit"
HEADER = (LIBRARY / "include/dilithium.h").read_text()
FUNCTIONS = re.findall(r"DILITHIUM_API dilithium_status (\w+)", HEADER)
SEED, MESSAGE, CONTEXT, RND = bytes(range(32)), b"a message", b"ctx", bytes(32)
SHA2_512 = 3
OTHER_SYMBOLS = "dilithium_deterministic", "in_flash", "read_memory", "write_memory"

# Key generation, signing and verification on a 32-bit core.
WORKSPACES = {
    "ML-DSA-44": {1: (1448, 2384, 1776), 2: (2216, 4688, 2400), 3: (4520, 23376, 5472)},
    "ML-DSA-87": {1: (1448, 2384, 1776), 2: (2216, 7760, 2400)},
}
# What a seed adds to signing's workspace, and storage to verification's, which then has a row.
FOR_A_SEED, FOR_STORAGE = 816, 544
SELF_TEST_WORKSPACE = 8680


def image(platform, level, assembly):
    kernels = ("-DDILITHIUM_ASSEMBLY", LIBRARY / "dilithium_asm.S") if assembly else ()
    roots = (f"-Wl,-u,{name}" for name in (*FUNCTIONS, *OTHER_SYMBOLS))
    return on_board(platform, level, *roots, *kernels, PROGRAMS / "idle.c", LIBRARY / "dilithium.c")


class Session:
    """Uses every function once, and keeps each one's call."""

    def __init__(self, elf, platform, name, setting):
        self.machine, self.calls = Machine(elf, platform), {}
        self.algorithm, self.free_flash = named(name), self.machine.address("in_flash") + 1
        self.pk, self.sk = reference.keypair(self.algorithm, SEED)
        self.number = library.identifier(self.algorithm)
        sizes = WORKSPACES[name][setting]
        for_a_signature = self.algorithm.signature_bytes + 7 & -8
        memory = self.machine.allocate(max(sizes) + for_a_signature)
        self.to_sign_checked = memory, sizes[1] + for_a_signature
        self.with_seed = memory, sizes[1] + FOR_A_SEED
        self.with_storage = memory, WORKSPACES[name][max(setting, 2)][2] + FOR_STORAGE
        self.to_generate, self.to_sign, self.to_verify = ((memory, size) for size in sizes)
        self.pk_in_flash, self.sk_in_flash = self.flash(self.pk), self.flash(self.sk)
        self.public_key = self.words(self.number, *self.pk_in_flash, 0, 0)
        self.secret_key = self.words(self.number, *self.sk_in_flash, 0, 0)
        self.signature = self.ram(self.algorithm.signature_bytes)
        self.subject = *self.flash(MESSAGE), *self.flash(CONTEXT)

    def flash(self, data):
        """At an odd address."""
        address = self.free_flash
        self.machine.write(address, data)
        self.free_flash = address + len(data) | 1
        return address, len(data)

    def ram(self, size):
        return self.machine.allocate(size), size

    def words(self, *values):
        return self.machine.allocate(struct.pack(f"<{len(values)}I", *values))

    def call(self, function, *arguments):
        call = self.calls[function] = self.machine.call(f"dilithium_{function}", *arguments)
        assert call.r0 == 0, function
        return call

    def call_with_secrets(self, function, *arguments):
        """The wipe must be the deepest frame, or some other frame has outlived the call."""
        top = self.machine.register("sp") - 4 * len(arguments[4:]) & -8
        self.machine.write(top - 1024, b"\xaa" * 1024)
        call = self.call(function, *arguments)
        assert self.machine.read(top - call.stack + 8, 256) == bytes(256), function
        assert self.machine.read(*arguments[-2:]) == bytes(arguments[-1]), function

    def generate_sign_and_verify(self):
        self.pk_out, sk_out = self.ram(len(self.pk)), self.ram(len(self.sk))
        seed = self.flash(SEED)[0]
        self.call_with_secrets(
            "keygen", self.number, *self.pk_out, *sk_out, seed, *self.to_generate
        )
        assert (self.machine.read(*self.pk_out), self.machine.read(*sk_out)) == (self.pk, self.sk)
        arguments = *self.signature, self.secret_key, *self.subject, self.flash(RND)[0]
        self.call_with_secrets("sign", *arguments, *self.to_sign)
        self.expected = reference.signature(self.algorithm, self.sk, MESSAGE, RND, CONTEXT)
        assert self.machine.read(*self.signature) == self.expected
        signature = self.flash(self.expected)
        self.call("verify", *signature, self.public_key, *self.subject, *self.to_verify)
        return self

    def use_the_rest(self):
        key, public_key, signature = self.secret_key, self.public_key, self.signature
        no_rnd = self.machine.address("dilithium_deterministic")
        self.call_with_secrets("derive_public_key", *self.pk_out, key, *self.to_generate)
        assert self.machine.read(*self.pk_out) == self.pk

        digest = SHA2_512, *self.flash(bytes(64)), *self.subject[2:]
        self.call_with_secrets("sign_digest", *signature, key, *digest, no_rnd, *self.to_sign)
        self.call("verify_digest", *signature, public_key, *digest, *self.to_verify)

        table = self.ram(76 + 768 * 3)
        self.call("table_expand", *table, key, *self.to_generate)
        tabled = self.words(self.number, *self.sk_in_flash, *self.flash(self.machine.read(*table)))
        self.call("table_check", tabled, *self.to_generate)

        state, mu = self.machine.allocate(216), self.machine.allocate(64)
        for function, either in (("mu_init_signer", key), ("mu_init_verifier", public_key)):
            self.call(function, state, either, *self.subject[2:])
            self.call("mu_update", state, *self.subject[:2])
            self.call("mu_final", state, mu)
        self.call_with_secrets("sign_mu", *signature, tabled, mu, no_rnd, *self.to_sign)
        assert self.machine.read(*signature) == self.expected
        self.call("verify_mu", *signature, public_key, mu, *self.to_verify)
        self.machine.write(signature[0], bytes(signature[1]))
        arguments = *signature, key, public_key, mu, no_rnd
        self.call_with_secrets("sign_checked", *arguments, *self.to_sign_checked)
        assert self.machine.read(*signature) == self.expected

        key_hash, its_mu = self.ram(64), self.ram(64)
        self.call("key_hash", key_hash[0], public_key)
        self.call("mu_of_digest", its_mu[0], self.number, key_hash[0], *digest)
        self.call("mu_init", state, self.number, key_hash[0], *self.subject[2:])
        self.use_sinks_and_sources(key_hash, mu)
        self.use_a_public_table()
        return self

    def callback(self, name, *fields):
        return self.words(self.machine.address(name) | 1, *fields)

    def sink_into(self, buffer):
        self.machine.write(buffer[0], bytes(buffer[1]))
        return self.callback("write_memory", self.words(buffer[0]))

    def use_sinks_and_sources(self, key_hash, mu):
        seed = self.flash(SEED)[0]
        for memory, size in key_hash, self.with_seed:  # the public key needs only part of it
            self.machine.write(memory, bytes(size))
        arguments = self.number, self.sink_into(self.pk_out), key_hash[0], seed
        self.call_with_secrets("seed_public_key", *arguments, *self.with_seed)
        assert self.machine.read(*self.pk_out) == self.pk
        assert self.machine.read(*key_hash) == hashlib.shake_256(self.pk).digest(64)

        arguments = self.number, self.sink_into(self.signature), seed, mu, self.flash(RND)[0]
        self.call_with_secrets("seed_sign", *arguments, *self.with_seed)
        assert self.machine.read(*self.signature) == self.expected
        sources = [self.callback("read_memory", *x) for x in (self.signature, self.pk_in_flash)]
        self.machine.write(key_hash[0], bytes(64))
        self.call("key_hash_stored", key_hash[0], self.number, sources[1])
        self.call("verify_stored", self.number, *sources, key_hash[0], mu, *self.with_storage)

    def use_a_public_table(self):
        expected = expand_public(self.pk)
        if self.algorithm.name == "ML-DSA-44":  # the M0+ board has no RAM for the largest table
            table = self.ram(len(expected))
            self.call("public_table_expand", *table, self.public_key, *self.to_generate)
            assert self.machine.read(*table) == expected
        key = self.words(self.number, *self.pk_in_flash, *self.flash(expected))
        self.call("public_table_check", key, *self.to_generate)
        without = self.calls["verify"]
        with_table = self.call("verify", *self.signature, key, *self.subject, *self.to_verify)
        self.calls["verify"] = max(without, with_table, key=lambda call: call.stack)


def builds():
    """By default all four builds on the M4, and the deepest one on each of the others."""
    for platform in (M4, M3, M0PLUS):
        for level in ("-Os", "-O2"):
            for assembly in (False, True):
                sampled = platform == M4 or (level == "-O2" and assembly == (platform == M3))
                name = f"{platform}{level}{'-asm' if assembly else ''}"
                marks = () if sampled else pytest.mark.long
                yield pytest.param(platform, level, assembly, id=name, marks=marks)


@pytest.mark.parametrize(("platform", "level", "assembly"), list(builds()))
@pytest.mark.sample("stm32f4discovery-O2-asm")
@pytest.mark.pairwise
def test_every_function_takes_under_512_bytes_of_stack(platform, level, assembly):
    elf, deepest = image(platform, level, assembly), {}
    for setting in library.SETTINGS:
        session = Session(elf, platform, "ML-DSA-44", setting)
        for function, call in session.generate_sign_and_verify().use_the_rest().calls.items():
            deepest[function] = max(call.stack, deepest.get(function, 0))
    print(deepest)
    assert {f"dilithium_{function}" for function in deepest} == {*FUNCTIONS} - {*SELF_TESTS}
    assert {function: stack for function, stack in deepest.items() if stack >= STACK_LIMIT} == {}


@pytest.mark.long
@pytest.mark.parametrize(
    ("platform", "level", "assembly", "setting"),
    [(M4, "-O2", True, 1), (M3, "-Os", False, 2), (M0PLUS, "-O2", True, 2)],
)
def test_the_highest_level_takes_no_more(platform, level, assembly, setting):
    """tests/safety computes the bound of many more builds, for every level and setting."""
    session = Session(image(platform, level, assembly), platform, "ML-DSA-87", setting)
    calls = session.generate_sign_and_verify().use_the_rest().calls
    assert max(call.stack for call in calls.values()) < STACK_LIMIT


@pytest.mark.parametrize(("platform", "level", "assembly"), list(builds()))
@pytest.mark.sample("stm32f4discovery-O2-asm")
def test_the_self_tests_pass_and_add_only_their_own_frames(platform, level, assembly):
    session = Session(image(platform, level, assembly), platform, "ML-DSA-44", 1)
    workspace = session.ram(SELF_TEST_WORKSPACE)
    known = session.call("self_test", session.number, *workspace)
    pairwise = session.call("check_key_pair", session.public_key, session.secret_key, *workspace)
    assert session.machine.read(*workspace) == bytes(SELF_TEST_WORKSPACE)
    least = WORKSPACES["ML-DSA-44"][2][2] + FOR_STORAGE
    verifier = session.call("self_test_verifier", session.number, workspace[0], least)
    print([(call.stack, call.cycles) for call in (known, pairwise, verifier)])
    assert max(known.stack, pairwise.stack, verifier.stack) < STACK_LIMIT + SELF_TEST_FRAMES


def test_a_larger_workspace_is_faster():
    elf = image(M4, "-O2", assembly=True)
    tiny, lowmem, fast = (
        Session(elf, M4, "ML-DSA-44", setting).generate_sign_and_verify().calls
        for setting in library.SETTINGS
    )
    for function in ("keygen", "sign", "verify"):
        print(function, [calls[function].cycles for calls in (tiny, lowmem, fast)])
        assert tiny[function].cycles > lowmem[function].cycles > fast[function].cycles
