"""The key tool, on keys that PyPI's cryptography writes and on the PKCS#8 forms that it cannot."""

import datetime
import os

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import ec, ed25519, mldsa
from cryptography.hazmat.primitives.serialization import Encoding, PrivateFormat, PublicFormat

from dilithium_lowmem.__main__ import main as dilithium_lowmem
from dilithium_lowmem.base.algorithms import named
from dilithium_lowmem.base.paths import SOURCE_ROOT
from dilithium_lowmem.commands import key as key_command
from dilithium_lowmem.commands import table as table_command
from dilithium_lowmem.keys import table
from dilithium_lowmem.vectors import reference
from tests.support.keys import armour, element, private_der
from tests.support.ship import run

SEED = bytes(range(32))
ARCS = {44: 17, 65: 18, 87: 19}
PLAIN, LOCKED = serialization.NoEncryption(), serialization.BestAvailableEncryption(b"password")


def pkcs8(level, choice):
    return private_der(choice, f"2.16.840.1.101.3.4.3.{ARCS[level]}")


def both(level, seed, sk):
    return pkcs8(level, element(0x30, element(4, seed), element(4, sk)))


def private_key(level):
    return getattr(mldsa, f"MLDSA{level}PrivateKey").from_seed_bytes(SEED)


def spki(key, encoding=Encoding.PEM):
    return key.public_key().public_bytes(encoding, PublicFormat.SubjectPublicKeyInfo)


KEY = private_key(44)
PK, SK = reference.keypair(named("ML-DSA-44"), SEED)
PEM = spki(KEY)
EC_KEY = ec.derive_private_key(1, ec.SECP256R1())


@pytest.fixture
def convert(tmp_path):
    def go(data, *flags):
        (tmp_path / "key").write_bytes(data)
        if (tmp_path / "out").exists() and (tmp_path / "out").read_bytes():
            (tmp_path / "out").unlink()
        status = key_command.main([f"{tmp_path}/key", f"{tmp_path}/out", *flags])
        assert (tmp_path / "out").exists() == (status == 0)
        return (tmp_path / "out").read_bytes() if status == 0 else None

    return go


@pytest.mark.parametrize("level", ARCS)
def test_every_form_gives_the_same_keys(convert, level):
    key = private_key(level)
    pk = key.public_key().public_bytes_raw()
    _, sk = reference.keypair(named(f"ML-DSA-{level}"), SEED)
    assert convert(spki(key)) == convert(spki(key, Encoding.DER), "--public") == pk
    seed = key.private_bytes(Encoding.DER, PrivateFormat.PKCS8, PLAIN)
    assert seed == pkcs8(level, element(0x80, SEED))
    for der in (seed, pkcs8(level, element(4, sk)), both(level, SEED, sk)):
        assert convert(der) == sk
        assert convert(armour(b"PRIVATE KEY", der), "--public") == pk


@pytest.mark.parametrize("encoding", [Encoding.PEM, Encoding.DER])
def test_a_certificate_gives_its_subjects_key(convert, encoding):
    name, day = x509.Name.from_rfc4514_string("CN=device"), datetime.datetime(2030, 1, 1)
    builder = x509.CertificateBuilder(name, name, KEY.public_key(), 1, day, day)
    assert (
        convert(builder.sign(ed25519.Ed25519PrivateKey.generate(), None).public_bytes(encoding))
        == PK
    )


SAVED = {
    "UTF-16": PEM.decode().encode("utf-16"),
    "with a zero after it": PEM + b"\0",
    "crlf": PEM.replace(b"\n", b"\r\n"),
    "bom": b"\xef\xbb\xbf" + PEM,
    "text": b"Schl\xfcssel: one\n\n" + PEM + b"ML-DSA-44 Public-Key:\npub:\n    d7:b2:\n",
    "indented": b"".join(b"  " + line + b" \n\n" for line in PEM.splitlines()),
    "no last newline": PEM.rstrip(),
    "hexadecimal DER": spki(KEY, Encoding.DER).hex(":").encode(),
}


@pytest.mark.parametrize("name", SAVED)
def test_as_people_save_it(convert, name):
    assert convert(SAVED[name]) == PK


REFUSED = [
    ("is encrypted", KEY.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, LOCKED)),
    ("is encrypted", KEY.private_bytes(Encoding.DER, PrivateFormat.PKCS8, LOCKED)),
    ("algorithm is ec,", spki(EC_KEY)),
    ("algorithm is ec,", EC_KEY.private_bytes(Encoding.DER, PrivateFormat.PKCS8, PLAIN)),
    ("EC PRIVATE KEY", EC_KEY.private_bytes(Encoding.PEM, PrivateFormat.TraditionalOpenSSL, PLAIN)),
    ("2 PEM blocks", PEM + PEM),
    ("cut short", PEM[:-40]),
    ("cut short", PEM + PEM[:-40]),
    ("cut short", PEM[:27] + PEM[27:92] + PEM[157:]),
    ("cut short", armour(b"PUBLIC KEY", b"\x30")),
    ("not complete DER", spki(KEY, Encoding.DER)[:-1]),
    ("not a public key", element(0x30, element(2, b"\1"))),
    ("seed has 31 bytes", pkcs8(44, element(0x80, SEED[1:]))),
    ("has 2560 bytes, not 4032", pkcs8(65, element(4, SK))),
    ("not a seed", pkcs8(44, b"")),
    ("disagree", both(44, bytes(32), SK)),
    ("damaged", pkcs8(44, element(4, bytes(32) + SK[32:]))),
    ("no PEM block", b"z" * 1312),
    ("0 bytes", b""),
    ("too large", bytes(65537)),
]


@pytest.mark.parametrize(("cause", "data"), REFUSED, ids=[cause for cause, _ in REFUSED])
def test_a_refusal_names_the_cause(convert, capsys, cause, data):
    assert convert(data) is None
    assert cause in capsys.readouterr().err.rpartition("/key: ")[2]


@pytest.mark.parametrize("exists", [False, True])
def test_only_the_owner_can_read_a_secret(convert, tmp_path, exists):
    umask = os.umask(0)
    try:
        if exists:
            (tmp_path / "out").touch()
        assert convert(SK) == SK
    finally:
        os.umask(umask)
    assert (tmp_path / "out").stat().st_mode & 0o777 == 0o600


def test_the_key_and_an_old_output_survive_mistakes(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("sys.argv", ["dilithium-lowmem"])
    for name in ("key", "old.c"):
        (tmp_path / name).write_bytes(PEM)
    assert dilithium_lowmem(["key", "key", "./key"]) == 1
    assert dilithium_lowmem(["key", "key", "old.c", "--name", "a b"]) == 1
    assert (tmp_path / "key").read_bytes() == (tmp_path / "old.c").read_bytes() == PEM


def test_the_script_writes_c(tmp_path):
    (tmp_path / "key.pem").write_bytes(PEM)
    run(SOURCE_ROOT / "key_to_c.py", "key.pem", "key.h", "--name", "root", cwd=tmp_path)
    (tmp_path / "main.c").write_text(
        '#include <stdio.h>\n#include "key.h"\n'
        'int main(void) { for (size_t i = 0; i < sizeof root; i++) printf("%02x", root[i]); }'
    )
    run("cc", "main.c", cwd=tmp_path)
    assert run(tmp_path / "a.out") == PK.hex()


def test_the_table_takes_pem(tmp_path):
    for data in (PEM, KEY.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, PLAIN)):
        (tmp_path / "key").write_bytes(data)
        assert table_command.main([f"{tmp_path}/key", f"{tmp_path}/out", "--entries", "1"]) == 0
        assert (tmp_path / "out").read_bytes() == table.expand(PK[:32], 2, 1)
