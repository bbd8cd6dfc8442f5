"""keygen, sign and verify, against cryptography, dilithium-py and the library's own calls."""

import base64
import ctypes
import hashlib
import os
import tracemalloc
from pathlib import Path

import pytest
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.serialization import Encoding, PrivateFormat, PublicFormat

from dilithium_lowmem.base.algorithms import named
from dilithium_lowmem.base.paths import SOURCE_ROOT
from dilithium_lowmem.keys import host, signing
from dilithium_lowmem.vectors import reference
from tests.support.keys import (
    PK,
    PREHASH,
    PRIVATE_PEM,
    PUBLIC_PEM,
    SK,
    armour,
    flipped,
    public_der,
)

MESSAGE = hashlib.shake_128().digest(70_000)  # more than one piece


@pytest.mark.parametrize("name", ["ML-DSA-44", "ML-DSA-65", "ML-DSA-87"])
def test_a_release_is_signed_and_verified(tool, name):
    tool(f"keygen {name} -o key --public public", image=MESSAGE)
    assert Path("key").stat().st_mode & 0o777 == 0o600
    pem, plain = Path("key").read_bytes(), serialization.NoEncryption()
    key = serialization.load_pem_private_key(pem, None)
    assert key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, plain) == pem
    public = key.public_key().public_bytes(Encoding.PEM, PublicFormat.SubjectPublicKeyInfo)
    assert Path("public").read_bytes() == public

    tool("sign key image -o ours --context boot")
    assert Path("ours").stat().st_size == named(name).signature_bytes
    key.public_key().verify(Path("ours").read_bytes(), MESSAGE, b"boot")
    tool("verify public image theirs --context boot", theirs=key.sign(MESSAGE, b"boot"))
    tool(f"keygen {name} -o other", other=b"")
    assert Path("other").read_bytes() != pem
    tool("verify other image ours --context boot", status=1)


@pytest.mark.parametrize("key", [SK, PRIVATE_PEM], ids=["expanded", "seed"])
def test_signing_is_hedged_unless_asked(tool, key):
    for output in "one", "two", "fixed --deterministic":
        tool(f"sign key empty --context-hex 00:FF -o {output}", key=key, empty=b"")
    expected = reference.signature(named("ML-DSA-44"), SK, b"", bytes(32), b"\0\xff")
    one, two, fixed = (Path(name).read_bytes() for name in ("one", "two", "fixed"))
    assert fixed == expected and len({one, two, fixed}) == 3


@pytest.mark.parametrize("name", signing.HASHES)
def test_prehashing_is_that_of_dilithium_sign_digest(tool, name):
    header = (SOURCE_ROOT / "common/dilithium/include/dilithium.h").read_text()
    macro = name.upper().replace("-", "_").replace("SHAKE", "SHAKE_")
    macro = macro if macro.startswith(("SHA3_", "SHAKE")) else f"SHA2_{macro[3:]}"
    number = int(header.split(f"#define DILITHIUM_{macro} ")[1].split()[0])
    state = hashlib.new(name.replace("-", "_").replace("shake", "shake_"), MESSAGE)
    digest = state.digest(int(name[-3:]) // 4) if "shake" in name else state.digest()
    expected, size = ctypes.create_string_buffer(2420), ctypes.c_size_t
    algorithm = named("ML-DSA-44")
    inputs = (
        host._key(algorithm, SK),
        number,
        digest,
        size(len(digest)),
        b"boot",
        size(4),
        bytes(32),
    )
    assert host._call(algorithm, "sign_digest", expected, size(2420), *inputs)

    flags = f"--context boot --prehash {macro}"
    said = tool(f"sign key image -o sig --deterministic {flags}", key=SK, image=MESSAGE)
    assert Path("sig").read_bytes() == expected.raw
    assert ("weaker" in said) == name.endswith("224")
    tool(f"verify pk image sig {flags}", pk=PK)
    tool("verify pk image sig --context boot", status=1)


def test_the_statuses_of_verify(tool):
    tool("sign key image -o sig", key=PRIVATE_PEM, image=b"image", pk=PK)
    good = Path("sig").read_bytes()
    pem = armour(b"ML-DSA SIGNATURE", good)
    for form in good.hex(), base64.encodebytes(good), good.hex().encode("utf-16"), pem, good:
        tool("verify pk image sig", sig=form)
    assert "--prehash sha512" in tool("verify hashed image sig", hashed=public_der(oid=PREHASH))
    for bad in flipped(good, 0), flipped(good, -1), good[:-1], good + b"\0", b"":
        assert "not valid" in tool("verify pk image bad", status=1, bad=bad)
    tool("verify pk other sig", status=1, other=b"imagf")
    tool("verify pk image sig --context boot", status=1)
    for cause, line in {
        "No such file": "pk image absent",
        "Is a directory": "pk . sig",
        "size of a signature": "sig image pk",
        "at most 255": f"pk image sig --context {'x' * 256}",
        "not one of": "pk image sig --prehash md5",
        "either a signature": "pk image",
    }.items():
        assert cause in tool(f"verify {line}", status=2)
    assert "0 PEM blocks" in tool("verify pk image bad", status=2, bad=PUBLIC_PEM)
    assert "needs a private key" in tool("sign pk image -o new", status=2)
    assert not Path("new").exists()


def test_a_faulty_signature_is_not_written(tool, monkeypatch):
    sign = host.sign_mu
    monkeypatch.setattr(host, "sign_mu", lambda *x, **y: flipped(sign(*x, **y), 99))
    assert "does not verify" in tool("sign key image -o sig", status=2, key=SK, image=b"")
    assert not Path("sig").exists()


def test_a_wrong_public_key_from_our_c_is_noticed(tool, monkeypatch):
    other = reference.keypair(named("ML-DSA-44"), bytes(32))
    monkeypatch.setattr(host, "expand_seed", lambda *_: other)
    assert "disagree on this key" in tool("key key out", status=1, key=PRIVATE_PEM)
    monkeypatch.setattr(host, "derive_public_key", lambda *_: flipped(PK, 99))
    assert "disagree on this key" in tool("key key out --public", status=1, key=SK)
    assert not Path("out").exists()


def test_an_unforeseen_error_is_not_taken_for_a_verdict(tool, monkeypatch):
    monkeypatch.setattr(signing, "verify_mu", lambda *_: int(SK.hex()))
    said = tool("verify pk pk pk", status=2, pk=PK)
    assert "ValueError" in said and SK.hex()[:16] not in said


@pytest.mark.parametrize("flags", ["", "--prehash sha256"], ids=["pure", "prehash"])
@pytest.mark.sample("pure")
def test_a_large_file_takes_little_memory(tool, flags):
    tool("sign key image -o sig", key=SK, pk=PK, image=b"")
    os.truncate("image", 2**23)
    tracemalloc.start()
    try:
        tool(f"sign key image -o sig {flags}")
        tool(f"verify pk image sig {flags}")
        assert tracemalloc.get_traced_memory()[1] < 2**20
    finally:
        tracemalloc.stop()
