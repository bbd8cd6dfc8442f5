"""A command replaces only its own earlier output, and leaves no fragment in place of a file."""

import errno
import hashlib
import os
import resource
import stat
import sys
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

import cbor2
import pytest
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

from dilithium_lowmem.base import files, streams
from dilithium_lowmem.base.paths import SOURCE_ROOT
from dilithium_lowmem.keys import keyfile
from tests.support import results
from tests.support.commands import attempt
from tests.support.keys import PK, PRIVATE_PEM, PUBLIC_PEM, SEED, armour, private_der

EC_KEY = ec.derive_private_key(7, ec.SECP256R1())
NOISE = hashlib.shake_128().digest(5000)
PRECIOUS = {
    "PEM": PRIVATE_PEM,
    "PEM after a public key": PUBLIC_PEM + PRIVATE_PEM,
    "private key as a certificate": armour(b"CERTIFICATE", private_der(SEED)),
    "private key as a public key": armour(b"PUBLIC KEY", private_der(SEED)),
    "COSE_Key": cbor2.dumps({1: 7, 3: -48, -2: SEED}),
    "two arrays": (keyfile.c_array("pk", PK, "A public key for us.") + "int more;\n").encode(),
    "another algorithm": EC_KEY.public_key().public_bytes(
        Encoding.PEM, PublicFormat.SubjectPublicKeyInfo
    ),
    "a letter": b"Dear all",
    "padded firmware": NOISE[:2000].ljust(2420, b"\0"),
    "not quite a table": b"DLMA" + NOISE,
    # An encrypted key can have the size of any raw output.
    **{f"{size} bytes": NOISE[:size] for size in (32, 64, 1312, 2420, 2560, 2592)},
}
# Each writes another kind of file.
WRITERS = {
    "key key {} --public": 1,
    "key key {}": 1,
    "key key {} --seed": 1,
    "key key {} --pem": 1,
    "key key {} --hash": 1,
    "table key {} --entries 1": 1,
    "sign key key -o {}": 2,
}
KEYGENS = {"keygen ML-DSA-44 -o {}": 2, "keygen ML-DSA-44 -o new --public {}": 2}
OUTPUTS = pytest.mark.parametrize("out", ["out", "out.c"])


def everything():
    return {path.name: path.read_bytes() for path in Path().iterdir()}


@OUTPUTS
@pytest.mark.parametrize("name", PRECIOUS)
def test_what_is_no_earlier_output_is_kept(tool, name, out):
    before = {"key": PRIVATE_PEM, out: PRECIOUS[name]}
    for line, status in (WRITERS | KEYGENS).items():
        assert "give --force" in tool(line.format(out), status=status, **before)
        assert everything() == before


@OUTPUTS
@pytest.mark.parametrize("first", WRITERS)
def test_an_output_gives_way_to_its_own_kind_only(tool, first, out):
    tool(first.format(out), key=PRIVATE_PEM)
    tool(first.format(out))
    before = everything()
    for line, status in WRITERS.items():
        if line != first:
            tool(line.format(out), status=status)
    assert everything() == before and len(before) == 2


@OUTPUTS
@pytest.mark.parametrize("line", WRITERS)
def test_after_a_change_of_key(tool, line, out):
    """Another key's secret is kept, and so are raw bytes that do not say what they are."""
    tool(line.format(out), key=PRIVATE_PEM)
    before = Path(out).read_bytes()
    tool("keygen ML-DSA-65 -o key --force")
    is_secret = line.endswith(("{}", "--seed")) and line.startswith("key")
    if is_secret or (out == "out" and line.endswith(("--public", "--hash"))):
        tool(line.format(out), status=1)
        assert Path(out).read_bytes() == before
        line += " --force"
    tool(line.format(out))
    assert Path(out).read_bytes() != before


def test_keygen_replaces_a_public_key_but_no_private_one(tool):
    tool("keygen ML-DSA-87 -o key --public public", public=PUBLIC_PEM.replace(b"\n", b"\r\n"))
    before = everything()
    tool("keygen ML-DSA-87 -o key --public public", status=2)
    assert "overwrite the private" in tool("keygen ML-DSA-44 -o a --public ./a --force", status=2)
    assert "No such file" in tool("keygen ML-DSA-44 -o a --public absent/b", status=2)
    assert everything() == before


@pytest.mark.parametrize("line", WRITERS)
def test_not_even_force_replaces_an_input(tool, line):
    Path("key").write_bytes(PRIVATE_PEM)
    Path("soft").symlink_to("key")
    os.link("key", "hard")
    with Path("key").open("ab") as file:
        for name in "./key", "soft", "hard", f"/dev/fd/{file.fileno()}":
            assert "is an input" in tool(line.format(name), "--force", status=WRITERS[line])
    assert set(everything().values()) == {PRIVATE_PEM}


def test_a_signature_that_is_being_signed_is_an_input(tool):
    tool("sign key key -o sig", key=PRIVATE_PEM)
    assert "is an input" in tool("sign key sig -o sig", status=2)


def test_the_standard_names_can_be_files_too(tool):
    tool("keygen ML-DSA-44 -o ./-")
    tool("key ./- public --pem")
    assert set(everything()) == {"-", "public"}


@pytest.mark.parametrize("exists", [False, True])
def test_of_two_keygens_on_one_file_one_fails(tool, monkeypatch, exists):
    as_pem = keyfile.as_pem

    def overtaken(key):
        monkeypatch.setattr(keyfile, "as_pem", as_pem)
        tool("keygen ML-DSA-44 -o key --public first")
        return as_pem(key)

    if exists:
        Path("key").touch()
    monkeypatch.setattr(keyfile, "as_pem", overtaken)
    assert "meanwhile" in tool("keygen ML-DSA-44 -o key --public second", status=2)
    assert set(everything()) == {"key", "first"}
    assert keyfile.load(Path("key")).public == keyfile.load(Path("first")).public


def test_nor_can_a_second_keygen_slip_in_just_before_the_rename(tool, monkeypatch):
    rename, said = Path.replace, []

    def overtaken(draft, target):
        monkeypatch.setattr(Path, "replace", rename)
        said.append(tool("keygen ML-DSA-44 -o key", status=2))
        rename(draft, target)

    monkeypatch.setattr(Path, "replace", overtaken)
    tool("keygen ML-DSA-44 -o key", key=b"")
    assert "another command is writing" in said[0] and set(everything()) == {"key"}


def test_a_key_and_then_its_name_are_on_the_disk_before_it_is_reported(tool, monkeypatch):
    events = []

    def sync(number):
        is_folder = stat.S_ISDIR(os.fstat(number).st_mode)
        events.append(("folder" if is_folder else os.fstat(number).st_size, list(everything())))

    monkeypatch.setattr(os, "fsync", sync)
    monkeypatch.setattr(streams, "say", lambda *_: events.append("reported"))
    tool("keygen ML-DSA-44 -o key")
    # While the key is being written it has no name at all, so `kill -9` would leave no copy.
    assert events[0] == (Path("key").stat().st_size, [])
    assert events[-2:] == [("folder", ["key"]), "reported"]


REPORTS = ["md", "csv", "json", "compare", "list", "svg", "pdf", "png"]
REPORTS += [f"compare --as {style}" for style in ("md", "csv", "tex")]


@pytest.mark.parametrize("kind", REPORTS)
@pytest.mark.sample("md", "csv", "json", "compare*", "list")
def test_a_report_replaces_its_own_kind_only(tool, kind):
    results.save(Path("stored"), replace(results.SIM, inputs=f"sha256:{NOISE[:32].hex()}"))
    report = "report --results-dir stored -o out"
    for _ in range(2):
        tool(f"{report} {kind}")
    for other in {*REPORTS} - {kind}:
        assert "give --force" in tool(f"{report} {other}", status=1)
    tool(f"{report} {kind}", status=1, out=PRIVATE_PEM)
    tool(f"{report} json --force")
    assert "is an input" in tool(f"{report} json --force --baseline out", status=1)
    (stored,) = Path("stored").glob("runs/*.json")
    assert "is an input" in tool(f"{report} json --force -o {stored}", status=1)


@contextmanager
def full_disk():
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (20, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


def test_a_full_disk_changes_nothing(tool):
    tool("key key out --public", key=PRIVATE_PEM)
    for line, status in (WRITERS | {"keygen ML-DSA-44 -o {}": 2}).items():
        with full_disk():
            said = tool(line.format("out"), "--force", status=status)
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


@pytest.mark.parametrize("system", ["unnamed files", "links", "neither"])
def test_a_name_that_is_taken_meanwhile_is_left_alone(tmp_path, monkeypatch, system):
    def refuse(*_):
        raise PermissionError(errno.EPERM, "this file system has no links")

    if system != "unnamed files":
        monkeypatch.delattr(os, "O_TMPFILE")
    if system == "neither":
        monkeypatch.setattr(os, "link", refuse)
    with pytest.raises(FileExistsError), files.writing(tmp_path / "a", replace=False):
        (tmp_path / "a").write_text("first")
    files.write(tmp_path / "b", b"second", replace=False)
    assert {x.name: x.read_text() for x in tmp_path.iterdir()} == {"a": "first", "b": "second"}


def test_the_examples_signer_keeps_the_same_rule(tool):
    def sign(image, output):
        script = SOURCE_ROOT / "examples/secure_boot/sign_image.py"
        return attempt(sys.executable, script, "key", image, output).stderr

    tool("keygen ML-DSA-65 -o key", image=b"image", letter=b"Dear all")
    assert sign("image", "signed") == sign("image", "signed") == ""
    before = everything()
    assert "is an input" in sign("image", "key") and "is an input" in sign("signed", "signed")
    assert "no signed image" in sign("image", "letter")
    assert everything() == before
