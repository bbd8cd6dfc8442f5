"""No command overwrites a private key, or leaves a fragment in place of a file."""

import errno
import os
import resource
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PrivateFormat

from dilithium_lowmem.base import files
from dilithium_lowmem.base.paths import SOURCE_ROOT
from dilithium_lowmem.keys import keyfile
from tests.support.commands import attempt
from tests.support.keys import PK, PRIVATE_PEM, PUBLIC_PEM, SEED, SK, flipped, private_der

EC_KEY = ec.derive_private_key(7, ec.SECP256R1())
PLAIN, LOCKED = serialization.NoEncryption(), serialization.BestAvailableEncryption(b"password")
PRECIOUS = {
    "PEM": PRIVATE_PEM,
    "PEM after a certificate": PUBLIC_PEM * 50 + PRIVATE_PEM,
    "UTF-16": PRIVATE_PEM.decode().encode("utf-16"),
    "DER": private_der(SEED),
    "damaged": flipped(SK, 200)[:-9],
    "JWK": b'{"kty": "AKP", "priv": "AAAA"}',
    "two arrays": (keyfile.c_array("pk", PK, "") + keyfile.c_array("sk", SK, "")).encode(),
    "known answers": f"pk = {PK.hex()}\nsk = {SK.hex()}\n".encode(),
    "encrypted": EC_KEY.private_bytes(Encoding.DER, PrivateFormat.PKCS8, LOCKED),
    "SEC 1": EC_KEY.private_bytes(Encoding.DER, PrivateFormat.TraditionalOpenSSL, PLAIN),
    "OpenSSH": EC_KEY.private_bytes(Encoding.PEM, PrivateFormat.OpenSSH, PLAIN),
}
WRITERS = {
    "key key out --public": 1,
    "key key out": 1,
    "key key out --pem": 1,
    "key key out --hash": 1,
    "table key out --entries 1": 1,
    "sign key key -o out": 2,
}


def everything():
    return {path.name: path.read_bytes() for path in Path().iterdir()}


@pytest.mark.parametrize("name", PRECIOUS)
def test_a_private_key_is_never_overwritten(tool, name):
    writers = WRITERS | {"keygen ML-DSA-44 -o out": 2, "keygen ML-DSA-44 -o new --public out": 2}
    for line, status in writers.items():
        said = tool(line, status=status, key=PRIVATE_PEM, out=PRECIOUS[name])
        assert "delete it yourself" in said
        assert everything() == {"key": PRIVATE_PEM, "out": PRECIOUS[name]}


def test_nor_through_a_link_or_as_an_input(tool):
    Path("link").symlink_to("key")
    tool("key pk link", status=1, pk=PK, key=PRIVATE_PEM)
    assert "overwrite the file" in tool("sign key pk -o ./pk", status=2)
    assert "overwrite the key" in tool("keygen ML-DSA-44 -o new --public ./new", status=2)
    assert everything() == {"pk": PK, "key": PRIVATE_PEM, "link": PRIVATE_PEM}


@pytest.mark.parametrize("line", [*WRITERS, "key key out.c", "key key out.h --seed"])
def test_a_command_can_be_repeated(tool, line):
    tool(line, key=PRIVATE_PEM)
    tool(line)
    assert len(everything()) == 2


def test_a_raw_key_gives_way_only_to_a_file_that_holds_the_same_key(tool):
    tool("keygen ML-DSA-44 -o other", key=PRIVATE_PEM, pk=PK, out=SK)
    for source in "other", "pk":
        tool(f"key {source} out", status=1)
    tool("key key out --public")


def test_firmware_that_can_parse_pem_is_no_key(tool):
    tool("key pk out", pk=PK, out=b"\1\2-----BEGIN PRIVATE KEY-----\n\0" + bytes(range(256)))
    assert Path("out").read_bytes() == PK


@contextmanager
def full_disk():
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (50, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


def test_a_full_disk_changes_nothing(tool):
    tool("key key out --public", key=PRIVATE_PEM)
    for line, status in (WRITERS | {"keygen ML-DSA-44 -o out.pem": 2}).items():
        with full_disk():
            said = tool(line, status=status)
        assert "too large: 'out" in said
        assert everything() == {"key": PRIVATE_PEM, "out": PK}


def test_a_replaced_file_keeps_its_mode_and_its_links(tmp_path):
    path, link = tmp_path / "file", tmp_path / "link"
    path.touch(0o640)
    link.symlink_to(path)
    files.write(link, b"new")
    assert (link.is_symlink(), path.read_bytes(), path.stat().st_mode & 0o777) == (
        True,
        b"new",
        0o640,
    )


@pytest.mark.parametrize("has_links", [True, False])
def test_a_name_that_is_taken_meanwhile_is_left_alone(tmp_path, monkeypatch, has_links):
    def refuse(*_):
        raise PermissionError(errno.EPERM, "this file system has no links")

    if not has_links:
        monkeypatch.setattr(os, "link", refuse)
    with pytest.raises(FileExistsError), files.writing(tmp_path / "a", replace=False):
        (tmp_path / "a").write_text("first")
    files.write(tmp_path / "b", b"second", replace=False)
    assert {x.name: x.read_text() for x in tmp_path.iterdir()} == {"a": "first", "b": "second"}


def test_the_examples_scripts_keep_a_key_too(tool):
    tool("keygen ML-DSA-65 -o key", image=b"image")
    before = everything()
    examples = SOURCE_ROOT / "examples"
    assert attempt(sys.executable, examples / "new_key.py", "ML-DSA-65", "key").returncode
    done = attempt(sys.executable, examples / "secure_boot/sign_image.py", "key", "image", "key")
    assert "may be a key" in done.stderr
    assert everything() == before
