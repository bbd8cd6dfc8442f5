"""fips202.c and the portable permutation against hashlib; the generator against its output."""

import ctypes
import hashlib
from random import Random

import pytest

from dilithium_lowmem.base.paths import SOURCE_ROOT
from tests.support import compiler
from tools.keccak import armv6m, permute, rv32

KECCAK = SOURCE_ROOT / "common/keccak"
SHAKES = [("shake128", hashlib.shake_128, 168), ("shake256", hashlib.shake_256, 136)]
size = ctypes.c_size_t
WORDS_OF_32 = "-DKECCAKF1600_WORD_BITS=32"
BUILDS = "-O2", "-Os", f"-O2 {WORDS_OF_32} -DDILITHIUM_SMALL_CODE", f"-Os {WORDS_OF_32}"


@pytest.fixture(scope="module", params=BUILDS)
def lib(request):
    flags = ["-std=c99", "-pedantic", "-Wall", "-Wextra", "-Wconversion", "-Werror"]
    flags += request.param.split()
    return ctypes.CDLL(compiler.program("cc", *flags, "-shared", "-fPIC", *KECCAK.glob("*.c")))


def context(length):
    return (ctypes.c_uint64 * (length // 8))(*[0x0123456789ABCDEF] * (length // 8))


def output_of(function, length, *arguments):
    buffer = ctypes.create_string_buffer(b"\xa5" * (length + 8), length + 8)
    function(buffer, *arguments)
    assert buffer.raw[length:] == b"\xa5" * 8
    return buffer.raw[:length]


def absorbed(lib, name, message, cut):
    """Absorb in two parts, the second into a clone that outlives the original."""
    first, clone = context(208), context(208)
    lib[f"{name}_inc_init"](first)
    lib[f"{name}_inc_absorb"](first, message[:cut], size(cut))
    lib[f"{name}_inc_ctx_clone"](clone, first)
    lib[f"{name}_inc_ctx_release"](first)
    assert not any(first)
    lib[f"{name}_inc_absorb"](clone, message[cut:], size(len(message) - cut))
    return clone


@pytest.mark.parametrize(("name", "reference", "rate"), SHAKES)
def test_shake(lib, name, reference, rate):
    random = Random(name)
    for length in range(2 * rate + 2):
        message = random.randbytes(length)
        expected = reference(message).digest(3 * rate)
        out = 3 * rate - length
        assert output_of(lib[name], out, size(out), message, size(length)) == expected[:out]

        state = absorbed(lib, name, message, random.randint(0, length))
        lib[f"{name}_inc_finalize"](state)
        runs = [output_of(lib[f"{name}_inc_squeeze"], n, size(n), state) for n in (length, 0, out)]
        assert b"".join(runs) == expected

        state, clone, squeeze = context(200), context(200), lib[f"{name}_squeezeblocks"]
        lib[f"{name}_absorb"](state, message, size(length))
        assert output_of(squeeze, rate, size(1), state) == expected[:rate]
        lib[f"{name}_ctx_clone"](clone, state)
        lib[f"{name}_ctx_release"](state)
        assert not any(state)
        assert output_of(squeeze, 2 * rate, size(2), clone) == expected[rate:]


@pytest.mark.parametrize("name", ["sha3_256", "sha3_384", "sha3_512"])
def test_sha3(lib, name):
    random = Random(name)
    for length in range(280):
        message = random.randbytes(length)
        expected = hashlib.new(name, message).digest()
        assert output_of(lib[name], len(expected), message, size(length)) == expected
        state = absorbed(lib, name, message, random.randint(0, length))
        assert output_of(lib[f"{name}_inc_finalize"], len(expected), state) == expected
        assert not any(state)


def test_output_may_overlap_input(lib):
    message = Random(0).randbytes(400)
    buffer = ctypes.create_string_buffer(message, 400)
    lib.shake256(buffer, size(400), buffer, size(400))
    assert buffer.raw == hashlib.shake_256(message).digest(400)


@pytest.mark.parametrize("generator", [permute, armv6m, rv32])
def test_committed_assembly_is_the_generators(generator):
    committed = generator.OUTPUT.read_text()
    assert committed.splitlines() == generator.generate().splitlines(), "run python -m tools.keccak"
