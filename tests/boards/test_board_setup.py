"""The set-up of flashers and of Renode. Its PATH holds stand-ins, so nothing is installed."""

import shlex
import shutil
import sys

import pytest

from dilithium_lowmem.base.paths import SOURCE_ROOT
from tests.support.commands import attempt, run
from tools.needed_flasher import needed_flasher

APT = {"id": "echo 0", "apt-get": 'echo "$@"'}
CONDA = 'echo "$@"; mkdir -p "$5/bin"; : >"$5/bin/renode"; chmod +x "$5/bin/renode"'


@pytest.fixture
def setup(tmp_path):
    root, programs = tmp_path / "my checkout", tmp_path / "bin"
    for directory in programs, root / "mupq", root / ".venv/bin":
        directory.mkdir(parents=True)
    for name in "dirname", "env", "rm", "mkdir", "chmod":
        (programs / name).symlink_to(shutil.which(name))
    for script in SOURCE_ROOT.glob("mupq/*.sh"):
        shutil.copy(script, root / "mupq")

    def stand_in(path, body):
        path.write_text(f"#!/bin/sh\n{body}\n")
        path.chmod(0o755)

    there, python = shlex.quote(str(SOURCE_ROOT)), shlex.quote(sys.executable)
    stand_in(root / ".venv/bin/python", f'cd {there} && exec {python} "$@"')

    def start(script, stand_ins, *args):
        for name, body in stand_ins.items():
            stand_in(programs / name, body)
        return attempt(root / "mupq" / script, *args, env={"PATH": programs})

    return start


@pytest.mark.parametrize(
    ("arguments", "flasher"),
    [
        ("-u PORT", "st-flash"),
        ("ml-dsa-44-lowmem --nostack -vuPORT --table 3 dilithium2-lowmem", "st-flash"),
        ("--run board", "st-flash"),
        ("--uart=PORT --flasher openocd", "openocd"),
        ("--platform stm32f4discovery -p nucleo-l4r5zi -u PORT", "openocd"),
        ("-p nucleo-wb55 -u PORT", "openocd"),
        ("--semihosting", "openocd"),
        ("--semihosting -u PORT", "st-flash"),
        ("", None),
        ("-p nucleo-wb55 --cflags=-u", None),
        ("-u PORT --help", None),
        ("-u PORT --run sim", None),
        ("-u PORT -p mps2-an386", None),
        ("-u PORT -p nucleo-wb55 --flasher st-flash", None),
        ("-u PORT -p unknown", None),
    ],
)
def test_the_arguments_decide_the_flasher(arguments, flasher, capsys):
    assert needed_flasher(arguments.split()) == flasher
    assert capsys.readouterr() == ("", "")


def test_only_a_flasher_that_is_needed_and_missing_is_installed(setup):
    def said(stand_ins, *args):
        done = setup("setup-flasher.sh", APT | stand_ins, *args)
        assert done.returncode == 0, done.stderr
        return done.stdout

    assert said({}, "--nostack") == ""
    assert said({}, "-u", "my port") == "Installing with apt-get: stlink-tools\n"
    assert said({"st-flash": ""}, "-u", "my port") == ""


def test_make_runs_each_script_only_for_the_task_that_needs_it(tmp_path):
    def plan(*words):
        return run("make", "--dry-run", f"BUILD_DIR={tmp_path}", *words, cwd=SOURCE_ROOT)

    bench = plan("bench", "PLATFORM=nucleo-wb55", "ARGS=-u PORT")
    before = bench.partition("benchmarks.py")[0]
    assert "setup-flasher.sh --platform nucleo-wb55 -u PORT\n" in before
    assert "setup-renode.sh || echo" in plan("test-long")
    assert "renode" not in bench + plan("test")


def test_renode_is_installed_once_and_from_conda_forge_alone(setup):
    done = setup("setup-renode.sh", {"micromamba": CONDA})
    assert "my checkout/.venv/renode --override-channels --channel conda-forge" in done.stdout
    again = setup("setup-renode.sh", {})
    assert (done.returncode, again.returncode, again.stdout) == (0, 0, "")


def test_a_failed_installation_of_renode_says_why_and_is_tried_again(setup):
    done = setup("setup-renode.sh", {})
    assert done.returncode == 1 and "there is no micromamba, mamba or conda" in done.stderr
    done = setup("setup-renode.sh", {"conda": f"{CONDA}; exit 1"})
    assert done.returncode == 1 and "could not install Renode" in done.stderr
    assert "renode-cli" in setup("setup-renode.sh", {"conda": CONDA}).stdout
