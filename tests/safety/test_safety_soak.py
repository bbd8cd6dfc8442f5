"""Many signatures: against PyPI's cryptography on the host, and on QEMU against the host."""

import ctypes
from pathlib import Path
from random import Random

import pytest
from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric import mldsa

from dilithium_lowmem.base.algorithms import named
from dilithium_lowmem.firmware.build import Config
from dilithium_lowmem.firmware.select import discover
from dilithium_lowmem.run import make_runner
from dilithium_lowmem.vectors import api
from dilithium_lowmem.vectors.checks import Result, Vector
from dilithium_lowmem.vectors.target import Target
from tests.support import compiler
from tests.support.faults import Fault

THEIRS = {44: mldsa.MLDSA44PrivateKey, 65: mldsa.MLDSA65PrivateKey, 87: mldsa.MLDSA87PrivateKey}
PAIRS_PER_KEY = 50
PARTS, PAIRS_PER_PART = 10, 50_000  # a pair is one signature from each side
ON_QEMU = 5000


class Key(ctypes.Structure):
    """dilithium_secret_key, which begins as dilithium_public_key does."""

    _fields_ = (
        ("algorithm", ctypes.c_int),
        ("bytes", ctypes.c_char_p),
        ("length", ctypes.c_size_t),
        ("table", ctypes.c_char_p),
        ("table_length", ctypes.c_size_t),
    )


class Library:
    """dilithium.h on the host. The workspace's size picks the setting."""

    SIZES = (65536, 8192, 2456)  # fast; low-memory or better; tiny in signing

    def __init__(self, fault=None):
        flags = "-O3", "-march=native", "-fno-semantic-interposition"
        self.c = compiler.shared_library(Path(__file__).with_name("shared.c"), *flags, fault=fault)
        self.deterministic = (ctypes.c_char * 32).in_dll(self.c, "dilithium_deterministic")
        self.memory = (ctypes.c_uint64 * (self.SIZES[0] // 8))()

    def _call(self, function, *arguments, size):
        sized = (ctypes.c_size_t(x) if type(x) is int else x for x in arguments)
        return getattr(self.c, f"dilithium_{function}")(*sized, self.memory, ctypes.c_size_t(size))

    def keygen(self, algorithm, seed):
        number = int(algorithm.name.removeprefix("ML-DSA-").removeprefix("Dilithium"))
        sizes = algorithm.public_key_bytes, algorithm.secret_key_bytes
        pk, sk = map(ctypes.create_string_buffer, sizes)
        arguments = ctypes.c_int(number), pk, len(pk), sk, len(sk), seed
        assert self._call("keygen", *arguments, size=self.SIZES[0]) == 0
        return Key(number, pk.raw, len(pk)), Key(number, sk.raw, len(sk)), pk.raw, sk.raw

    def sign(self, algorithm, key, message, context, rnd, size=SIZES[0]):
        sig = ctypes.create_string_buffer(algorithm.signature_bytes)
        data = message, len(message), context, len(context), rnd or self.deterministic
        assert self._call("sign", sig, len(sig), ctypes.byref(key), *data, size=size) == 0
        return sig.raw

    def verifies(self, key, sig, message, context, size=SIZES[0]):
        data = message, len(message), context, len(context)
        return self._call("verify", sig, len(sig), ctypes.byref(key), *data, size=size) == 0


@pytest.fixture(scope="module")
def library():
    return Library()


def cross_verify(library, level, pairs, seed):
    """Each side verifies the other's signatures. One key in 50 runs in each smaller setting."""
    random, algorithm = Random(seed), named(f"ML-DSA-{level}")
    for turn in range(pairs // PAIRS_PER_KEY):
        size = library.SIZES[turn % 50 if turn % 50 < 3 else 0]
        key_seed = random.randbytes(32)
        public, secret, pk, _ = library.keygen(algorithm, key_seed)
        their_secret = THEIRS[level].from_seed_bytes(key_seed)
        their_public = their_secret.public_key()
        assert their_public.public_bytes_raw() == pk, key_seed.hex()
        for _ in range(PAIRS_PER_KEY):
            message, context = (random.randbytes(random.randrange(n)) for n in (300, 256))
            ours = library.sign(algorithm, secret, message, context, random.randbytes(32), size)
            their_public.verify(ours, message, context)
            theirs = their_secret.sign(message, context)
            case = key_seed, message, context, theirs
            assert library.verifies(public, theirs, message, context, size), case


@pytest.mark.parametrize("level", THEIRS)
def test_a_few_cross_verified(library, level):
    cross_verify(library, level, 150, seed=-1)


@pytest.mark.soak
@pytest.mark.parametrize("level", THEIRS)
@pytest.mark.parametrize("part", range(PARTS))
def test_part_of_a_million_cross_verified(library, level, part):
    cross_verify(library, level, PAIRS_PER_PART, seed=100 * level + part)


@pytest.mark.long
def test_a_planted_fault_in_rare_signatures_is_found():
    fault = Fault("mldsa/hints.h", "if (four & 1)", "if (four & 1 && position != 255)")
    with pytest.raises(InvalidSignature):
        cross_verify(Library(fault), 44, 500, seed=0)


def compare_on_qemu(library, implementation, count):
    """A new key for every ten signatures; every tenth is also verified on ARM."""
    config, algorithm = Config("mps2-an386"), named(implementation.algorithm)
    server = Target(implementation, config, make_runner(config.platform)).server()
    random, result = Random(implementation.name), Result()
    for start in range(0, count, 500):
        vectors = []
        for n in range(start, min(start + 500, count)):
            message, rnd = random.randbytes(n % 200), random.randbytes(32)
            rnd = rnd[: algorithm.signing_random_bytes]
            if n % 10 == 0:
                seed = random.randbytes(32)
                _, secret, pk, sk = library.keygen(algorithm, seed)
                vectors.append(Vector(f"key {n}", api.keypair(algorithm, seed), (pk, sk)))
            sig = library.sign(algorithm, secret, message, b"", rnd)
            vectors.append(Vector(f"sign {n}", api.signature(algorithm, sk, message, rnd), (sig,)))
            if n % 10 == 0:
                vectors.append(Vector(f"verify {n}", api.verify(pk, message, sig)))
        assert len(server.check(vectors, result)) == len(vectors)
    assert result.mismatches == []


ASSEMBLY = [each for each in discover() if each.impl != "opt" and "aes" not in each.scheme]


def test_a_few_on_qemu(library):
    compare_on_qemu(library, ASSEMBLY[0], 20)


@pytest.mark.soak
@pytest.mark.parametrize("implementation", ASSEMBLY, ids=lambda each: each.name)
def test_thousands_on_qemu(library, implementation):
    compare_on_qemu(library, implementation, ON_QEMU)
