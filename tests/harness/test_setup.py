"""Set-up on a machine without the tools. Its PATH holds stand-ins, so nothing is installed."""

import shutil

import pytest

from dilithium_lowmem.base.paths import SOURCE_ROOT
from tests.support.commands import attempt


@pytest.fixture
def setup(tmp_path):
    tools = tmp_path / "bin"
    tools.mkdir()
    for name in ("dirname", "env", "cmp", "cp"):
        (tools / name).symlink_to(shutil.which(name))
    (tmp_path / "mupq").mkdir()
    shutil.copy(SOURCE_ROOT / "mupq/install.sh", tmp_path / "mupq")
    script = shutil.copy(SOURCE_ROOT / "mupq/setup.sh", tmp_path / "mupq")

    def run(stand_ins, *args):
        for name, body in stand_ins.items():
            (tools / name).write_text(f"#!/bin/sh\n{body}\n")
            (tools / name).chmod(0o755)
        return attempt(script, *args, env={"PATH": tools})

    return run


def test_without_apt_it_lists_what_is_missing(setup):
    done = setup({"qemu-system-arm": "", "cc": "", "python3": ""})
    assert done.returncode == 1
    assert done.stderr.splitlines()[-1].split() == ["gcc-arm-none-eabi", "libnewlib-arm-none-eabi"]


@pytest.mark.parametrize("user", [0, 1000])
def test_it_installs_only_what_is_missing(setup, user):
    present = dict.fromkeys(["arm-none-eabi-gcc", "cc", "python3"], "")
    apt = {"id": f"echo {user}", "sudo": 'echo SUDO; "$@"', "apt-get": 'echo "$@"; exit 100'}
    done = setup(present | apt)
    assert "--no-install-recommends qemu-system-arm\n" in done.stdout
    assert ("SUDO" in done.stdout) == (user != 0)
    assert done.returncode == 1 and "apt-get failed" in done.stderr


@pytest.mark.parametrize(
    ("task", "packages"),
    [
        ("test", ["git", "openocd", "clang", "cmake", "g++", "libclang-rt-dev", "valgrind"]),
        ("riscv", ["gcc-riscv64-unknown-elf", "picolibc-riscv64-unknown-elf", "qemu-system-misc"]),
        ("lint", ["clang-format", "cppcheck"]),
    ],
)
def test_a_task_adds_its_own_tools(setup, task, packages):
    done = setup(dict.fromkeys(["arm-none-eabi-gcc", "qemu-system-arm", "cc", "python3"], ""), task)
    assert done.stderr.splitlines()[-1].split() == packages


def test_each_python_list_is_installed_once_and_only_when_needed(setup, tmp_path):
    for name in ("requirements.txt", "requirements-dev.txt"):
        (tmp_path / name).write_text(name)
    python = tmp_path / ".venv/bin/python"
    python.parent.mkdir(parents=True)
    python.write_text('#!/bin/sh\necho "$@"\n')
    python.chmod(0o755)
    tools = ["arm-none-eabi-gcc", "qemu-system-arm", "cc", "python3", "git", "openocd"]
    tools += ["clang", "cmake", "g++", "valgrind"]

    def installs(*task):
        done = setup(dict.fromkeys(tools, ""), *task)
        assert done.returncode == 0, done.stderr
        return [line.split()[-1] for line in done.stdout.splitlines() if "pip install" in line]

    assert installs() == ["requirements.txt"]
    assert installs("test") == ["requirements-dev.txt"]
    assert installs("test") == []
