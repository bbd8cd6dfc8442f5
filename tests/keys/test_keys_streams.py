"""The commands as processes: their standard streams, their messages, and what they do without."""

import base64
import json
import os
import shutil
import sys
import time
from pathlib import Path

import pytest
from cryptography.hazmat.primitives import serialization

from dilithium_lowmem.base.paths import SOURCE_ROOT
from tests.support.commands import PIPE, attempt, start
from tests.support.keys import PK, PRIVATE_PEM, PUBLIC_PEM, SEED, SK, VERIFIER

COMMAND = sys.executable, "-m", "dilithium_lowmem"
ENVIRONMENT = {"PYTHONPATH": str(SOURCE_ROOT / "mupq")}
# As on Windows, and with no package but cryptography and what that imports.
BARE = """
import os, signal, sys
del os.O_TMPFILE, os.O_NONBLOCK, os.fchmod, os.geteuid, signal.SIGHUP
ABSENT = {"fcntl", "termios", "resource", "pwd", "grp"}
PRESENT = sys.stdlib_module_names | {"cryptography", "_cffi_backend", "typing_extensions"}
class Only:
    def find_spec(self, name, *_):
        top, layer, *_ = *name.split("."), "base"
        is_ours = top == "dilithium_lowmem" and layer in ("__main__", "base", "commands", "keys")
        if not is_ours and (top in ABSENT or top not in PRESENT):
            raise ModuleNotFoundError(f"No module named {name}")
sys.meta_path.insert(0, Only())
from dilithium_lowmem.__main__ import main
sys.exit(main())
"""


@pytest.fixture
def shell(tool):
    """Runs a line in which d is the command, beside a pair of keys and a signed file."""
    tool("sign key fw -o sig", key=PRIVATE_PEM, public=PUBLIC_PEM, fw=b"firmware")

    def run(line, status=0):
        program = f'python=$1; d() {{ "$python" -m dilithium_lowmem "$@"; }}; {line}'
        environment = {**os.environ, **ENVIRONMENT}
        done = attempt("sh", "-c", program, "sh", sys.executable, env=environment, text=False)
        assert done.returncode == status and b"Traceback" not in done.stderr, done.stderr
        return done.stderr.decode() if status else done.stdout

    return run


def test_a_dash_is_the_standard_stream_in_every_place(shell):
    pem = shell("d keygen ML-DSA-44 -o - --public new")
    assert len(serialization.load_pem_private_key(pem, None).private_bytes_raw()) == 32
    assert b"private key" not in pem
    VERIFIER.verify(shell("cat key | d sign - fw -o -"), b"firmware")
    shell("cat fw | d sign key - -o - | d verify public fw -")
    assert shell("d key - - --public < key") == PK
    assert shell("d key key - --hash --name tr").startswith(b"/* A key hash")
    assert shell("d table - - --entries 1 < public").startswith(b"DLMA")
    shell("umask 0; d key key - --seed > seed")
    assert (Path("seed").read_bytes(), Path("seed").stat().st_mode & 0o777) == (SEED, 0o600)
    assert not Path("-").exists()


@pytest.mark.parametrize(
    ("cause", "line"),
    [
        ("is an input", "d sign key - -o fw --force < fw"),
        ("is an input", "d sign key fw -o - >> fw"),
        ("give --force", "cat fw | d sign key - -o fw"),
        ("at most one input", "cat key | d sign /dev/stdin - -o new"),
        ("at most one input", "d verify public - - < sig"),
        ("standard input is closed", "d verify public - sig <&-"),
        ("standard output is closed", "d sign key fw -o - >&-"),
        ("No space", "d keygen ML-DSA-44 -o - > /dev/full"),
    ],
)
def test_a_misuse_of_a_stream_loses_nothing(shell, cause, line):
    assert cause in shell(line, status=2)
    assert Path("fw").read_bytes() == b"firmware" and not Path("new").exists()


def test_the_verdict_does_not_depend_on_who_hears_it(shell):
    shell("d verify public fw sig <&- >&- 2>&-")
    shell("d verify public fw sig > /dev/full")
    shell("d verify public key sig 2> /dev/full", status=1)
    Path("\u56fa\u4ef6").write_bytes(b"firmware")
    assert b"is valid" in shell("export PYTHONIOENCODING=cp1252; d verify public \u56fa\u4ef6 sig")
    signature = shell("d sign key fw -o - 2>&-")
    VERIFIER.verify(signature, b"firmware")


def test_a_pause_in_a_non_blocking_input_is_not_its_end(shell):
    reader, writer = os.pipe()
    os.set_blocking(reader, False)
    os.write(writer, b"firm")
    words = "verify", "public", "-", "sig"
    with start(*COMMAND, *words, env=ENVIRONMENT, stdin=reader, stdout=PIPE) as process:
        while process.poll() is None and not os.get_blocking(reader):
            time.sleep(0.01)
        os.write(writer, b"ware")
        os.close(writer)
        assert process.wait() == 0
    assert not os.get_blocking(reader)
    os.close(reader)


SECRETS = {
    "PEM": PRIVATE_PEM.decode(),
    "PEM without spaces": "".join(PRIVATE_PEM.decode().split()),
    "hexadecimal": SEED.hex(),
    "expanded": SK.hex(),
    "base64 like a path": "/" + base64.b64encode(SEED).decode().replace("a", "/"),
    "JWK": json.dumps({"kty": "AKP", "priv": base64.urlsafe_b64encode(SEED).decode()}),
}


@pytest.mark.parametrize("name", SECRETS)
def test_a_key_in_place_of_any_word_is_not_repeated(tool, name):
    secret = SECRETS[name]
    tool("sign key fw -o sig", key=PRIVATE_PEM, fw=b"")
    for status, line in [
        (2, "@"),
        (2, "keygen @ -o new"),
        (2, "sign @ fw -o new"),
        (2, "sign key @ -o new"),
        (2, "sign key fw @ -o new"),
        (2, "sign key fw -o new --force=@"),
        (2, "sign key fw -o new --key=@"),
        (2, "sign key fw -o new --algorithm=@"),
        (2, "verify key fw @"),
        (2, "table key new --entries=@"),
        (1, "key key new.c --name=x-@"),
    ]:
        for words in [secret], secret.split():
            parts = (words if each == "@" else [each.replace("@", secret)] for each in line.split())
            said = tool("", *(word for part in parts for word in part), status=status)
            assert not any(secret[at : at + 20] in said for at in range(len(secret) - 20)), line


def test_a_long_name_of_a_missing_file_is_still_shown(tool, tmp_path):
    for name in tmp_path / "absent", "the-key-for-the-second-generation-of-meters.pem":
        assert str(name) in tool("key", str(name), "out", status=1)


def test_the_usual_job_needs_no_compiler_no_unix_and_only_cryptography(tool):
    def bare(line, status=0):
        done = attempt(sys.executable, "-c", BARE, *line.split(), env={**ENVIRONMENT, "PATH": ""})
        assert done.returncode == status, done.stderr
        return done.stderr

    Path("fw").write_bytes(b"firmware")
    bare("keygen ML-DSA-87 -o key --public public")
    for _ in range(2):
        bare("sign key fw -o sig --context boot")
    bare("verify public fw sig --context boot")
    bare("verify public fw sig", status=1)
    Path("raw").write_bytes(PK)
    assert "install the package again" in bare("verify raw fw sig", status=2)


def test_an_expanded_key_says_that_it_needs_a_compiler(shell):
    Path("sk").write_bytes(SK)
    assert "apt install gcc" in shell("export HOST_CC=absent; d sign sk fw -o new", status=2)


@pytest.mark.long
def test_an_expanded_key_needs_no_cross_compiler_or_cache(shell):
    Path("sk").write_bytes(SK)
    for name in "cc", "as", "ld":
        Path(name).symlink_to(shutil.which(name))
    line = 'export PATH="$PWD" XDG_CACHE_HOME="$PWD/key"; d sign sk - -o /dev/stdout < fw'
    VERIFIER.verify(shell(line), b"firmware")
