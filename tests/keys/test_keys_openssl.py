"""Keys and signatures go both ways between the commands and OpenSSL 3.5 or later."""

import hashlib
import shutil
from pathlib import Path

import pytest

from dilithium_lowmem.base.paths import SOURCE_ROOT
from tests.support import boot, tools
from tests.support.commands import attempt, run

pytestmark = [pytest.mark.long, pytest.mark.parametrize("level", [44, 65, 87])]
FORMATS = "seed-priv", "seed-only", "priv-only", "oqskeypair", "bare-seed", "bare-priv"
VERIFY = "pkeyutl -verify -pubin -inkey public -sigfile ours -in image"


@pytest.fixture(scope="module")
def openssl():
    for program in map(shutil.which, ("openssl", SOURCE_ROOT / ".venv/openssl/bin/openssl")):
        if program and attempt(program, "genpkey", "-algorithm", "ML-DSA-44").returncode == 0:
            return lambda line, found=program: run(found, *line.split())
    tools.lacking("OpenSSL 3.5 or later, which mupq/setup_openssl.sh installs")


def exchange_signatures(tool, openssl):
    tool("sign key image -o ours --context boot", image=b"image" * 30_000)
    assert "Success" in openssl(f"{VERIFY} -pkeyopt context-string:boot")
    openssl("pkeyutl -sign -inkey key -in image -out theirs -pkeyopt context-string:boot")
    tool("verify public image theirs --context boot")
    tool("verify public image theirs", status=1)


def test_openssl_takes_our_keys(tool, openssl, level):
    tool(f"keygen ML-DSA-{level} -o key --public public")
    assert openssl("pkey -in key -pubout") == Path("public").read_text()
    exchange_signatures(tool, openssl)


@pytest.mark.parametrize("form", FORMATS)
def test_we_take_openssls_keys(tool, openssl, level, form):
    openssl(f"genpkey -algorithm ML-DSA-{level} -provparam ml-dsa.output_formats={form} -out key")
    openssl("pkey -in key -pubout -out public")
    openssl("pkey -in key -text -noout -out listing")
    openssl("req -x509 -key key -subj /CN=release -out certificate")
    for source in "key", "listing", "certificate":
        tool(f"key {source} pem --pem")
        assert Path("pem").read_text() == Path("public").read_text()
    exchange_signatures(tool, openssl)


def test_prehashed_signatures_are_equal(tool, openssl, level):
    """OpenSSL is given the M' of FIPS 204 algorithm 4, which it does not make itself."""
    tool(f"keygen ML-DSA-{level} -o key", image=b"image")
    tool("sign key image -o ours --context boot --prehash sha512 --deterministic")
    oid = bytes.fromhex("0609608648016503040203")
    Path("encoded").write_bytes(b"\1\4boot" + oid + hashlib.sha512(b"image").digest())
    options = "-pkeyopt message-encoding:0 -pkeyopt deterministic:1"
    openssl(f"pkeyutl -sign -inkey key -in encoded -out theirs {options}")
    assert Path("ours").read_bytes() == Path("theirs").read_bytes()


def test_openssl_signs_mu_as_an_hsm_does(tool, openssl, level, monkeypatch):
    monkeypatch.setenv("PATH", boot.PATH_WITH_IMGTOOL)
    openssl(f"genpkey -algorithm ML-DSA-{level} -out key")
    openssl("pkey -in key -pubout -out public")

    def sign_outside(output, options):
        tool(f"mu public image -o mu --force {options}", image=b"image" * 30_000)
        openssl("pkeyutl -sign -inkey key -pkeyopt mu:1 -in mu -out theirs")
        tool(f"sign public image -o {output} --signature theirs {options}")

    sign_outside("ours", "--context boot")
    assert "Success" in openssl(f"{VERIFY} -pkeyopt context-string:boot")
    sign_outside("ours", "--prehash sha512")
    tool("verify public image ours --prehash sha512")
    sign_outside("out", "--mcuboot -- -v 1.2.3 -H 32 --pad-header -S 0x60000")
    tool("verify public out --mcuboot")
