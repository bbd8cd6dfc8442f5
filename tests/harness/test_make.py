"""pqm4's make targets, and what triggers a rebuild."""

import re

from dilithium_lowmem.firmware import parse
from dilithium_lowmem.firmware.platforms import PLATFORMS
from tests.support.commands import run


def test_rebuilds_exactly_what_changed(project):
    directory = project.add("edited/opt")

    def compiled(*settings):
        image = "edited/bin/crypto_sign_edited_opt_speed.bin"
        done = project.make("BUILD_DIR=edited", "DEBUG=1", *settings, image)
        assert done.returncode == 0, done.stderr
        return {line.split("/")[-1] for line in done.stdout.splitlines() if " CC " in line}

    everything = compiled()
    assert {"sign.c.o", "speed.c.o", "fips202.c.o"} < everything
    assert compiled() == set()
    (directory / "fault.h").write_text("#define FAULT REJECTS_ALL\n")
    assert compiled() == {"sign.c.o"}
    assert compiled("MUPQ_ITERATIONS=3") == {"speed.c.o"}
    quoted = "EXTRA_CFLAGS=-DTEXT='\"a, b\"'"
    assert compiled(quoted) == everything
    assert compiled(quoted) == set()


def test_warnings_are_errors_on_request(project):
    directory = project.add("warning/opt")
    (directory / "unused.c").write_text("static int unused;\n")
    args = ("BUILD_DIR=warning", "warning/obj/libcrypto_sign_warning_opt.a")
    assert project.make(*args).returncode == 0
    assert "-Werror=unused" in project.make("WERROR=1", *args).stderr


def test_image_runs_alone_as_in_pqm4(project):
    image = "bin/crypto_sign_mock_opt_speed.bin"
    done = project.make("PLATFORM=mps2-an386", "MUPQ_ITERATIONS=3", "LTO=1", "OPT_SIZE=1", image)
    assert done.returncode == 0, done.stderr
    qemu = [
        "qemu-system-arm",
        *PLATFORMS["mps2-an386"].qemu_flags,
        "-nographic",
        "-semihosting",
        "-kernel",
        image,
    ]
    output = run(*qemu, cwd=project.root, stdin="", timeout=60)
    assert re.match(r"\nbuild [0-9a-f]{8}\n={26}\nkeypair cycles:\n", output)
    assert output.endswith("+\n#\n")
    assert parse.body(output).count("+") == 3


def test_clean_keeps_results(project):
    for name in ("cleaned/obj", "cleaned/benchmarks"):
        (project.root / name).mkdir(parents=True)
    assert project.make("BUILD_DIR=cleaned", "clean").returncode == 0
    assert [path.name for path in (project.root / "cleaned").iterdir()] == ["benchmarks"]
