"""The identity example's three functions, on the host, against cryptography and OpenSSL."""

import ctypes
import hashlib
import shutil
from ctypes import CFUNCTYPE, POINTER, Structure, byref, c_char, c_char_p, c_int, c_size_t, c_void_p
from datetime import datetime, timezone
from functools import cache

import pytest
from cryptography import x509
from cryptography.hazmat.primitives.asymmetric import mldsa
from cryptography.hazmat.primitives.serialization import Encoding

from dilithium_lowmem.base.paths import SOURCE_ROOT
from tests.support import compiler, tools
from tests.support.commands import attempt, run
from tests.support.identity import parts_of, verified_claims
from tests.support.library import COMMON, LIBRARY

OK, SIGNATURE, ARGUMENT, KEY, IO = 0, -1, -4, -6, -11
NONCE = bytes(range(32))
Write = CFUNCTYPE(c_int, c_void_p, POINTER(c_char), c_size_t)
Read = CFUNCTYPE(c_int, c_void_p, c_void_p, c_size_t, c_size_t)


class Sink(Structure):
    _fields_ = ("write", Write), ("user", c_void_p)


class Source(Structure):
    _fields_ = ("read", Read), ("user", c_void_p), ("length", c_size_t)


class Identity(Structure):
    _fields_ = ("name", c_char_p), ("seed", c_char_p), ("key_hash", ctypes.c_uint8 * 64)


@cache
def example(level):
    sources = [SOURCE_ROOT / "examples/identity" / name for name in ("statements.c", "chain.c")]
    flags = "-O1", "-shared", "-fPIC", f"-DDILITHIUM_ONLY_ALGORITHM=DILITHIUM_ML_DSA_{level}"
    return ctypes.CDLL(compiler.program("cc", *COMMON, *flags, *sources, LIBRARY / "dilithium.c"))


def workspace():
    return (ctypes.c_uint64 * 1024)()


def key_of(number, level=65):
    return getattr(mldsa, f"MLDSA{level}PrivateKey").from_seed_bytes(bytes([number]) * 32)


def hash_of(key):
    return hashlib.shake_256(key.public_bytes_raw()).digest(64)


def written(function, name, level=65, room=100_000):
    """The status, and what the device with the key 1 sends to a sink that has so much room."""
    output = bytearray()

    def write(_, piece, length):
        assert len(output) <= room
        output.extend(piece[:length])
        return len(output) > room

    device = Identity(name.encode(), b"\1" * 32, tuple(hash_of(key_of(1, level).public_key())))
    arguments = byref(Sink(Write(write))), byref(device), *([NONCE] if function == "token" else [])
    return example(level)[f"write_{function}"](*arguments, b"r" * 32, workspace()), bytes(output)


@pytest.mark.parametrize("level", [44, 65, 87])
@pytest.mark.sample("65")
def test_cryptography_takes_the_request_and_the_token(level):
    """The names lie on both sides of the length at which CBOR needs another byte."""
    key = key_of(1, level).public_key()
    for name in "a", "b" * 23, "ü" * 12, "c" * 64:
        status, der = written("request", name, level)
        request = x509.load_der_x509_csr(der)
        assert status == OK and request.is_signature_valid and request.public_key() == key
        assert request.subject.rfc4514_string() == f"CN={name}"
        status, token = written("token", name, level)
        assert status == OK and verified_claims(token, key) == {2: name, 10: NONCE}


@pytest.mark.parametrize("function", ["request", "token"])
def test_a_bad_name_or_a_failing_sink_is_an_error(function):
    for name in "", "a" * 65, "a" * 257:
        assert written(function, name) == (ARGUMENT, b"")
    for room in 0, 20, 1000, 3000:
        status, output = written(function, "a", room=room)
        assert status == IO and len(output) <= room + 640


def certificate(subject, issuer, level=65):
    name = x509.Name.from_rfc4514_string(f"CN=key {subject},O={'o' * 60},OU={'u' * 60}")
    day = datetime(2020, 1, 1, tzinfo=timezone.utc)
    builder = x509.CertificateBuilder(name, name, key_of(subject, level).public_key(), 1, day, day)
    if subject != 1:
        builder = builder.add_extension(x509.BasicConstraints(True, None), True)
    return builder.sign(key_of(issuer, level), None).public_bytes(Encoding.DER)


@cache
def chain(level=65):
    """The root has the key 3, and the device the key 1."""
    return b"".join(certificate(*pair, level) for pair in ((3, 3), (2, 3), (1, 2)))


def checked(storage, root=None, length=3, level=65, after_read=lambda at, count: None):
    """The hash of the last key, or the error."""
    outside = []

    def read(_, out, at, count):
        if at + count > len(storage):
            outside.append(at)
            return 1
        ctypes.memmove(out, bytes(storage[at : at + count]), count)
        return after_read(at, count) or 0

    last, root = ctypes.create_string_buffer(b"\1" * 64, 64), root or key_of(3, level).public_key()
    source = Source(Read(read), None, len(storage))
    status = example(level).check_chain(last, byref(source), length, hash_of(root), workspace())
    assert not outside and (status == OK or not any(last.raw))
    return status or last.raw


@pytest.mark.parametrize("level", [44, 65, 87])
@pytest.mark.sample("65")
def test_a_chain_gives_the_hash_of_its_last_key(level):
    for length, last in (3, 1), (2, 2):
        found = checked(chain(level) + b"\xff" * 9, length=length, level=level)
        assert found == hash_of(key_of(last, level).public_key())


def test_a_wrong_chain_is_refused():
    assert checked(chain(), root=key_of(4).public_key()) == KEY
    assert checked(certificate(3, 3) + certificate(2, 3) + certificate(1, 3)) == SIGNATURE
    assert checked(chain(44)) == checked(chain(), length=4) == SIGNATURE
    assert checked(chain(), length=1) == checked(chain(), length=0) == ARGUMENT
    for end in 0, 3, 500, len(chain()) // 2, len(chain()) - 1:
        assert checked(chain()[:end]) == SIGNATURE
    assert checked(b"\xff" * 20_000) == checked(bytes(20_000)) == SIGNATURE
    assert checked(chain(), after_read=lambda at, _: at > 1000) == IO


@pytest.mark.parametrize("step", [397, pytest.param(11, marks=pytest.mark.long)])
def test_a_changed_byte_below_the_root_is_refused(step):
    start = len(certificate(3, 3))
    for at in *range(start, start + 30), *range(start + 30, len(chain()), step):
        storage = bytearray(chain())
        storage[at] ^= 1 << at % 8
        assert checked(storage) in (SIGNATURE, KEY), at


def test_a_key_that_changes_between_reads_certifies_nothing():
    """The storage shows the factory's true key so many times, and then that of a forger."""
    true, forged = (key_of(number).public_key().public_bytes_raw() for number in (2, 4))
    genuine = certificate(3, 3) + certificate(2, 3) + certificate(1, 4)
    start = genuine.index(true)
    for times in range(3):
        storage, ends = bytearray(genuine), []

        def swap(at=0, count=0, storage=storage, ends=ends, times=times):
            ends += [at] if at < start + len(true) <= at + count else []
            if len(ends) == times:
                storage[start : start + len(true)] = forged

        swap()
        assert checked(storage, after_read=swap) in (SIGNATURE, KEY)


@pytest.fixture
def openssl(tmp_path):
    for program in map(shutil.which, ("openssl", SOURCE_ROOT / ".venv/openssl/bin/openssl")):
        if program and attempt(program, "genpkey", "-algorithm", "ML-DSA-44").returncode == 0:
            return lambda line, found=program: run(found, *line.split(), cwd=tmp_path)
    tools.lacking("OpenSSL 3.5 or later, which mupq/setup_openssl.sh installs")


@pytest.mark.long
@pytest.mark.parametrize("level", [44, 65, 87])
def test_openssl_takes_both_and_issues_a_chain(openssl, tmp_path, level):
    _, _, signed, signature = parts_of(written("token", "sensor", level)[1])
    files = {"request": written("request", "sensor", level)[1], "signed": signed, "sig": signature}
    for name, data in files.items():
        (tmp_path / name).write_bytes(data)
    assert "CN=sensor" in openssl("req -inform DER -in request -verify -subject -noout")
    openssl("req -inform DER -in request -pubkey -noout -out public")
    assert "Success" in openssl("pkeyutl -verify -pubin -inkey public -sigfile sig -in signed")

    new = f"req -x509 -newkey ML-DSA-{level} -noenc"
    openssl(f"{new} -subj /CN=root -keyout root.key -out root")
    openssl(f"{new} -subj /CN=factory -keyout factory.key -out factory -CA root -CAkey root.key")
    openssl("x509 -req -inform DER -in request -CA factory -CAkey factory.key -out device")
    pems = ((tmp_path / name).read_bytes() for name in ("root", "factory", "device"))
    issued = [x509.load_pem_x509_certificate(pem) for pem in pems]
    storage = b"".join(each.public_bytes(Encoding.DER) for each in issued)
    found = checked(storage, issued[0].public_key(), level=level)
    assert found == hash_of(key_of(1, level).public_key())
