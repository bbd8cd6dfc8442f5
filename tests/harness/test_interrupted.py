"""What a full disk or a kill leaves behind changes no later run."""

import os
import signal
import sys
import time

import psutil
import pytest

from dilithium_lowmem.base.paths import SOURCE_ROOT
from dilithium_lowmem.firmware import build, select
from tests.support.commands import attempt, run

PRELUDE = "#undef MUPQ_ITERATIONS\n#define MUPQ_ITERATIONS 3\n"
OWN = "crypto_sign_mock_opt"


@pytest.fixture(scope="module")
def image_of(project, tmp_path_factory):
    config = build.Config(opt="debug", build_dir=tmp_path_factory.mktemp("damaged"))
    implementation = select.Implementation("mock", "opt", project.root / "crypto_sign/mock/opt")
    return config, lambda: build.build(implementation, "speed", config, prelude=PRELUDE)


@pytest.mark.parametrize(
    "pattern",
    [
        f"{OWN}-*.h",
        f"obj/{OWN}/sign.c.o",
        f"obj/{OWN}/sign.c.d",
        f"elf/{OWN}_speed.elf",
        f"{OWN}.seal",
        pytest.param(f"obj/lib{OWN}.a", marks=pytest.mark.long),
        pytest.param("obj/hal/startup.S.o", marks=pytest.mark.long),
        pytest.param("obj/libsymcrypto.a", marks=pytest.mark.long),
    ],
)
def test_a_file_cut_short_is_made_again(image_of, pattern):
    config, make = image_of
    whole = make().read_bytes()
    (damaged,) = config.directory.glob(pattern)
    before = damaged.read_bytes()
    damaged.write_bytes(before[: len(before) // 3])
    assert make().read_bytes() == whole
    assert len(damaged.read_bytes()) == len(before)


def test_whole_files_are_kept(image_of):
    config, make = image_of
    make()
    objects = {path: path.stat().st_mtime_ns for path in config.directory.glob("obj/**/*.o")}
    make()
    assert objects and objects == {path: path.stat().st_mtime_ns for path in objects}


def test_a_build_directory_with_a_space_is_named(project):
    done = project.make("clean", "BUILD_DIR=My Builds")
    assert done.returncode != 0 and "'My Builds', because it has a space" in done.stderr


def is_running(pid):
    try:
        return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def test_workers_end_with_a_parent_that_is_killed(tmp_path):
    (tmp_path / "parent.py").write_text(
        "import os, signal, subprocess, time\n"
        "from dilithium_lowmem.base.parallel import run_all\n"
        "def task(number):\n"
        "    child = subprocess.Popen(['sleep', '60'], stdout=subprocess.DEVNULL)\n"
        "    with open(f'{number}.new', 'w') as file:\n"
        "        print(os.getpid(), child.pid, file=file)\n"
        "    os.rename(f'{number}.new', f'{number}.pids')\n"
        "    while not os.path.exists(f'{1 - number}.pids'):\n"
        "        time.sleep(0.01)\n"
        "    if number:\n"
        "        os.kill(int(os.environ['PARENT']), signal.SIGKILL)\n"
        "    child.wait()\n"
        "if __name__ == '__main__':\n"
        "    os.environ['PARENT'] = str(os.getpid())\n"
        "    list(run_all(task, [0, 1], jobs=2, label='sleep'))\n"
    )
    started = time.monotonic()
    environment = os.environ | {"PYTHONPATH": str(SOURCE_ROOT / "mupq")}
    done = attempt(sys.executable, "parent.py", cwd=tmp_path, env=environment)
    assert done.returncode == -signal.SIGKILL, done.stderr
    assert time.monotonic() - started < 50  # The workers held its standard error open.
    pids = [int(pid) for pid in run("cat", "0.pids", "1.pids", cwd=tmp_path).split()]
    assert len(pids) == 4
    while any(map(is_running, pids)):
        assert time.monotonic() - started < 55
        time.sleep(0.01)
