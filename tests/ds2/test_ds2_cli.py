"""The command line, as a user runs it."""

import os
import random
import re
import signal
import socket
import sys
import threading
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import pytest

from dilithium_lowmem.base.paths import SOURCE_ROOT
from ds2.central import cli, programs, simulation
from ds2.central.boards import NativeBoard, SimulatedBoard
from ds2.central.link import open_port
from tests.support import commands
from tests.support.ds2.desk import flip, native_element

SCRIPT = SOURCE_ROOT / "ds2/ds2"
WITH_PORTS = {"keygen", "confirm", "status", "sign", "verify", "discard"}


class User:
    """In a directory with a space in its name. Only boards get a process of their own."""

    def __init__(self, config, capsys):
        self._flags, self._capsys = ["--build-dir", str(config.build_dir)], capsys

    def run(self, command, *arguments, status=0):
        patience = ["--timeout", "600"] if command in WITH_PORTS else []
        try:
            result = cli.main([command, *patience, *map(str, arguments), *self._flags])
        except SystemExit as refusal:
            result = refusal.code
        output = "".join(self._capsys.readouterr())
        assert result == status, output
        return output

    def command(self, *arguments):
        return [sys.executable, SCRIPT, *map(str, arguments), *self._flags]

    def script(self, *arguments, status=0, **options):
        done = commands.attempt(*self.command(*arguments), text=False, **options)
        output = (done.stdout + done.stderr).decode()
        assert done.returncode == status and "Traceback" not in output, output
        return output

    @contextmanager
    def boards(self, *flags, directory="my boards"):
        ports = self.script("simulate", directory, "--background", *flags).splitlines()
        try:
            yield ports
        finally:
            self.run("simulate", directory, "--stop")

    def make_key(self, ports, *flags, name="key"):
        self.run("keygen", name, *ports, *flags)
        self.run("confirm", f"{name}.pub", *ports)


@pytest.fixture
def user(ds2_config, tmp_path, monkeypatch, capsys):
    home = tmp_path / "my work"
    home.mkdir()
    monkeypatch.chdir(home)
    Path("letter").write_bytes(b"Dear all")
    return User(ds2_config, capsys)


@pytest.fixture
def ports(user, ds2_config):
    """Of three quick boards, with a confirmed key."""
    with simulation.running(
        Path("my boards"), 3, partial(NativeBoard, native_element(ds2_config))
    ) as paths:
        ports = list(map(str, paths))
        user.make_key(ports)
        yield ports


@pytest.mark.long
def test_a_share_survives_a_restart_of_simulated_boards(user):
    with user.boards("-n", 2, "--set", 44) as ports:
        assert ports == ["my boards/board01.port", "my boards/board02.port"]
        assert "running already" in user.script("simulate", "my boards", "--background", status=2)
        made = user.run("keygen", "key", *ports)
        assert "run `ds2 confirm`" in user.run("sign", "key", "letter", *ports, status=3)
        user.run("confirm", "key.pub", ports[1])
        user.run("confirm", "key", ports[0])
    assert "does not exist" in user.run("status", *ports, status=3)
    assert "no boards are running" in user.run("simulate", "my boards", "--stop", status=2)

    with user.boards("--set", 44) as ports:
        shown = user.run("status", *ports)
        assert shown.count("a confirmed share") == 2
        assert shown.count(re.search(r"fingerprint \w{64}", made)[0]) == 2
        figures = user.run("sign", "key", "letter", *reversed(ports), "--figures")
        assert re.search(r"^2 +\d\d,\d{3},\d{3} +11,\d{3}", figures, re.MULTILINE)
    assert "Valid" in user.script("verify", "key.pub", "letter")


@pytest.mark.long
def test_simulated_boards_make_another_key_every_time(user, ds2_config):
    board = partial(SimulatedBoard, programs.firmware(44, ds2_config))
    for name in ("a", "b"):
        with simulation.running(Path(name), 2, board) as ports:
            user.run("keygen", name, *ports)
    assert Path("a.pub").read_bytes() != Path("b.pub").read_bytes()


@pytest.fixture
def ctrl_c():
    """A shell's background job ignores Ctrl-C, and so would the programs that it starts."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)


def test_ctrl_c_switches_boards_off(user, ctrl_c):
    process = commands.start(*user.command("simulate", "b", "--native"), stdout=commands.PIPE)
    with process:
        try:
            assert process.stdout.readline() == b"b/board01.port\n"
            assert "no share" in user.run("status", "b/board01.port")
        finally:
            process.send_signal(signal.SIGINT)
    assert process.returncode == 0 and not list(Path("b").glob("*.port"))


def life_cycle(user, parties, parameter_set, *flags):
    with user.boards("-n", parties, *flags) as ports:
        user.make_key(ports, "--set", f"DS2-{parameter_set}")
        random.Random(0).shuffle(ports)
        user.run("sign", "key.group", "letter", *ports, "--context", "naïve")
        for where in ([], ["--board", ports[0]]):
            valid = user.run("verify", "key", "letter", "--context", "naïve", *where)
            assert f"DS2-{parameter_set}, {parties} parties" in valid
            user.run("verify", "key", "letter", *where, status=1)


@pytest.mark.parametrize(("parties", "parameter_set"), [(16, 44), (3, 65), (2, 87)])
@pytest.mark.sample("3-65")
def test_groups_of_each_set(user, parties, parameter_set):
    life_cycle(user, parties, parameter_set, "--native")


@pytest.mark.long
@pytest.mark.parametrize(("parties", "parameter_set"), [(16, 44), (3, 65), (3, 87)])
def test_groups_of_simulated_boards(user, parties, parameter_set):
    life_cycle(user, parties, parameter_set, "--set", parameter_set)


@pytest.mark.parametrize("size", [0, 512, 100_001])
def test_a_file_of_any_size_and_the_longest_context(user, ports, size):
    Path("file").write_bytes(random.Random(size).randbytes(size))
    context = ["--context-hex", "C0db" * 127 + "00"]
    user.run("sign", "key", "file", *ports, *context)
    user.run("verify", "key.group", "file", "file.ds2sig", *context)
    user.run("verify", "key", "file", "--board", ports[0], *context)
    Path("file").write_bytes(Path("file").read_bytes() + b"\0")
    assert "not valid" in user.run("verify", "key", "file", *context, status=1)


def test_standard_input(user, ports):
    user.script("sign", "key", "-", *ports, "-o", "piped", "--timeout", 600, stdin=b"Dear all")
    user.run("verify", "key", "letter", "piped")
    assert "name the signature" in user.run("sign", "key", "-", *ports, status=2)


def test_a_url_serves_as_a_port(user, ports, ds2_config):
    user.run("sign", "key", "letter", *ports)
    Path("spare.flash").write_bytes(b"\xff" * 2**20)
    with socket.create_server(("127.0.0.1", 0)) as server:

        def serve():
            with server.accept()[0] as line:
                element = native_element(ds2_config)
                commands.start(element, "spare.flash", stdin=line, stdout=line).wait()

        thread = threading.Thread(target=serve, daemon=True)
        thread.start()
        url = f"socket://127.0.0.1:{server.getsockname()[1]}"
        assert "Valid" in user.run("verify", "key", "letter", "--board", url)
        thread.join()


def test_nothing_is_overwritten(user, ports):
    user.run("sign", "key", "letter", *ports)
    before = {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}
    assert "never overwritten" in user.run("keygen", "key", *ports, status=2)
    assert user.run("keygen", "other", *ports, status=3).count("never overwritten") == 3
    assert user.run("discard", *ports, status=3).count("never erased") == 3
    assert "--force replaces it" in user.run("sign", "key", "letter", *ports, status=2)
    for precious in ("key.pub", "key.group", "letter", "my boards/board01.flash"):
        refusal = user.run("sign", "key", "letter", *ports, "-f", "-o", precious, status=2)
        assert "only an earlier signature" in refusal
    assert {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()} == before

    user.run("sign", "key.pub", "letter", *ports, "--force")
    assert Path("letter.ds2sig").read_bytes() != before[Path("letter.ds2sig")]
    user.run("verify", "key", "letter")


def test_wrong_ports_are_named(user, ports):
    def refusal(*given, status=3):
        return user.run("sign", "key", "letter", *given, status=status)

    assert "party 2 of 3 is missing" in refusal(ports[2], ports[0])
    assert "are the same port" in refusal(*ports, os.path.realpath(ports[0]), status=2)
    assert "absent does not exist" in refusal(*ports, "absent")
    assert "DIRECTORY/*.port" in refusal("my boards")
    assert "letter is not a usable serial port" in refusal("letter")
    assert "nothing:// is not a usable serial port" in refusal("nothing://")
    with open_port(ports[1]):
        assert "board02.port is in use" in refusal(*ports)
    with user.boards("--native", directory="others") as others:
        user.run("keygen", "other", *others[:2])
        named = refusal(ports[0], *others[1:])
        assert "others/board02.port holds a share of another key" in named
        assert "others/board03.port holds no share" in named
        assert "another key" in user.run("confirm", "key", others[0], status=3)
        assert user.run("discard", *others).count("Erased") == 2
    assert not Path("letter.ds2sig").exists()


def test_a_silent_board_is_named(user, ds2_config):
    with NativeBoard(native_element(ds2_config), Path("flash")) as board:
        board.power_off()
        shown = user.run("status", board.port, "--timeout", 1, status=3)
    assert f"the board at {board.port} is silent: no reply in 1 s" in shown


def test_ctrl_c_ends_signing_and_the_next_signature_works(user, ports, ctrl_c):
    command = user.command("sign", "key", "-", *ports, "-o", "unfinished", "--timeout", 600)
    with commands.start(*command, stdin=commands.PIPE, stderr=commands.PIPE) as process:
        process.stdin.write(bytes(200_000))  # more than a pipe holds, so signing has begun
        process.stdin.flush()
        process.send_signal(signal.SIGINT)
        assert process.stderr.read() == b"interrupted\n"
    assert process.returncode == 130 and not Path("unfinished").exists()
    user.run("sign", "key", "letter", *ports)


def test_bad_files_get_a_message(user, ports):
    user.run("sign", "key", "letter", *ports)
    key, signature = Path("key.pub").read_bytes(), Path("letter.ds2sig").read_bytes()
    assert (key[:7], len(key)) == (b"DS2P" + bytes([1, 44, 3]), 6 + 1313 + 4)
    assert (signature[:6], len(signature)) == (b"DS2Z" + bytes([1, 44]), 6 + 5248)
    for contents, message in [
        (b"", "no DS2 file"),
        (key[:5], "cut short"),
        (key[:-1], "damaged"),
        (flip(key, 100), "damaged"),
        (key[:4] + b"\2" + key[5:], "has format 2"),
        (signature, "is a signature, where a public key is needed"),
    ]:
        Path("bad").write_bytes(contents)
        assert message in user.run("verify", "bad", "letter", status=2)
    for contents, message in [
        (b"", "no DS2 file"),
        (signature[:-1], "holds 5,247 bytes"),
        (signature + b"\0", "not valid"),
        (flip(signature, 100), "not valid"),
        (signature[:5] + b"A" + signature[6:], "is for DS2-65"),
        (key, "is a public key"),
    ]:
        Path("bad").write_bytes(contents)
        assert message in user.run("verify", "key", "letter", "bad", status=1)
        assert message in user.run("verify", "key", "letter", "bad", "--board", ports[0], status=1)
    assert "where FILE is needed" in user.run("sign", "key", *ports, status=2)
    assert "where FILE is needed" in user.run("verify", "key", ports[0], status=2)
    assert "absent: No such file" in user.run("sign", "key", "absent", *ports, status=2)
    assert "absent.pub: No such file" in user.run("verify", "absent", "letter", status=2)
    assert "cannot write" in user.run("keygen", "absent/key", *ports, status=2)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["keygen", "k", "a"], "2 to 16 ports, not 1"),
        (["keygen", "k", *"abcdefghijklmnopq"], "2 to 16 ports, not 17"),
        (["keygen", "k", "a", "b", "--set", "2"], "not 44, 65 or 87"),
        (["sign", "k", "letter", "a", "--context", "é" * 128], "256 bytes are over 255"),
        (["sign", "k", "letter", "a", "--context-hex", "abc"], "not pairs of hexadecimal"),
        (["sign", "k", "letter", "a", "--contxt", "x"], "did you mean '--context'"),
        (["simulate", "b", "-n", "17"], "from 1 to 16"),
        (["seal"], "invalid choice"),
    ],
)
def test_bad_arguments(user, arguments, message):
    assert message in user.run(*arguments, status=2)


@pytest.mark.long
def test_the_demo(user):
    output = user.run("demo", "-n", 2)
    assert "modelled" in output and "On board 1: valid" in output
    assert re.search(r"^2( +[\d,]+){6}$", output, re.MULTILINE)


@pytest.mark.long
def test_make_builds_the_images_and_runs_the_demo(ds2_config, tmp_path):
    command = ["make", "ds2-firmware", "ds2-demo", f"BUILD_DIR={tmp_path}"]
    assert "3 parties" in commands.run(*command, cwd=SOURCE_ROOT)
    assert len(list(tmp_path.glob("bin/ds2_*.bin"))) == 3
