"""The command line on a disk that is full or read-only."""

import errno
import os
import sys
from functools import partial
from pathlib import Path

import pytest

from dilithium_lowmem.base.paths import SOURCE_ROOT
from ds2.central import cli, commands, simulation
from ds2.central.boards import NativeBoard
from tests.support.commands import run
from tests.support.ds2.desk import native_element


@pytest.fixture
def ds2(ds2_config, tmp_path, monkeypatch, capsys):
    """Runs a command on two quick boards, and returns its status and its messages."""
    monkeypatch.chdir(tmp_path)
    board = partial(NativeBoard, native_element(ds2_config))
    with simulation.running(Path("boards"), 2, board) as ports:

        def command(*words):
            flags = "--timeout", "600", "--build-dir", str(ds2_config.build_dir)
            return cli.main([*words, *map(str, ports), *flags]), capsys.readouterr().err

        yield command


@pytest.mark.parametrize(("written", "remedy"), [([], ["discard"]), (["key.group"], [])])
def test_key_generation_that_met_a_full_disk_goes_on_as_its_message_says(ds2, written, remedy):
    def fill_up(descriptor, sync=os.fsync):
        is_here = Path(f"/dev/fd/{descriptor}").resolve().parent == Path.cwd()
        if is_here and sorted(map(str, Path().glob("key.*"))) == written:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
        sync(descriptor)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(os, "fsync", fill_up)
        status, message = ds2("keygen", "key")
    assert status == 2 and "No space left" in message and "this command again" in message
    assert sorted(map(str, Path().iterdir())) == ["boards", *written]
    assert ("`ds2 discard`" in message) == bool(remedy)

    for words in (*([each] for each in remedy), ["keygen", "key"], ["confirm", "key"]):
        assert ds2(*words) == (0, "")
    Path("letter").write_text("Dear all")
    assert ds2("sign", "key", "letter") == (0, "")


def test_a_read_only_checkout_builds_in_the_users_cache(tmp_path):
    # Permissions do not bind root, so the program is told that it may write nowhere.
    program = (
        "import os; os.access = lambda path, mode: mode != os.W_OK;"
        "from ds2.central.cli import BUILD_DIR; print(BUILD_DIR)"
    )
    environment = {"PYTHONPATH": f"{SOURCE_ROOT}:{SOURCE_ROOT}/mupq", "HOME": str(tmp_path)}
    chosen = Path(run(sys.executable, "-c", program, env=environment).strip())
    assert chosen.is_relative_to(tmp_path)


@pytest.mark.long
def test_verification_needs_no_cache(ds2, monkeypatch, capsys):
    Path("letter").write_text("Dear all")
    for words in (["keygen", "key"], ["confirm", "key"], ["sign", "key", "letter"]):
        assert ds2(*words) == (0, "")
    unusable = Path("letter/builds").absolute()  # Not even root can make this directory.
    assert cli.main(["verify", "key.pub", "letter", "--build-dir", str(unusable)]) == 2
    for module in (cli, commands):
        monkeypatch.setattr(module, "BUILD_DIR", unusable)
    assert cli.main(["verify", "key.pub", "letter"]) == 0
    assert "Valid" in capsys.readouterr().out
