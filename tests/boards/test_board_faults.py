"""Each fault ends in a message that names its cause, a non-zero status and no stored result."""

import errno
import os
import re
import signal
import threading
import time

import psutil
import pytest
import serial

from dilithium_lowmem.base.errors import RunError, TranscriptError
from dilithium_lowmem.commands import bench as benchmarks
from dilithium_lowmem.firmware import parse
from dilithium_lowmem.firmware.platforms import PLATFORMS
from dilithium_lowmem.run import board, dialogue, flash, image
from tests.support import wire
from tests.support.bench import finish
from tests.support.results import load_latest

SPEED = ("-i1", "--nostack", "--nosize", "--nohashing", "--nomodel")


@pytest.fixture
def fails(bench, mock, monkeypatch, capsys):
    """Runs the speed benchmark in this process, which is quicker, and returns its complaints."""
    for name, value in bench.environment().items():
        monkeypatch.setenv(name, value)
    monkeypatch.setattr(board, "START_TIMEOUT", 120)  # a busy machine boots the simulator slowly

    def run(*args, scheme=("sound", "NONE"), port=bench.port, only=SPEED):
        argv = [*mock(*scheme), *only, *(["-u", port] if port else []), *args]
        argv += ["--build-dir", str(bench.build_dir), "--results-dir", str(bench.results)]
        assert benchmarks.main(argv) == 1
        assert not (bench.results / "speed").exists()
        return capsys.readouterr().err

    return run


def test_missing_port(fails, tmp_path):
    assert "does not exist; plug it in" in fails(port=str(tmp_path / "absent"))


def test_file_that_is_no_port(fails, tmp_path):
    (tmp_path / "file").touch()
    assert "not a usable serial port" in fails(port=str(tmp_path / "file"))


def test_busy_port(fails, bench):
    with serial.Serial(bench.port, exclusive=True):
        assert "is busy; close" in fails()
    assert not bench.flashed


def test_unreadable_port(fails, bench, monkeypatch):
    os.fchmod(bench.slave, 0)
    if os.access(bench.port, os.R_OK):  # root may open anything
        real = os.open

        def refuse(path, *args, **kwargs):
            if path == bench.port:
                raise PermissionError(errno.EACCES, "Permission denied")
            return real(path, *args, **kwargs)

        monkeypatch.setattr(os, "open", refuse)
    assert "join its group" in fails()


@pytest.mark.parametrize("flasher", ["st-flash", "openocd"])
def test_missing_flasher(fails, monkeypatch, flasher):
    real = flash.shutil.which
    monkeypatch.setattr(flash.shutil, "which", lambda name: None if name == flasher else real(name))
    assert f"{flasher} is not on PATH; install it" in fails("--flasher", flasher)


def test_unbalanced_flasher_arguments(fails, monkeypatch):
    monkeypatch.setenv("MUPQ_ST_FLASH_ARGS", "--serial 'a")
    assert "MUPQ_ST_FLASH_ARGS" in fails()


def test_failing_flasher(fails, bench):
    bench.on_flash = lambda pid: "no probe was found"
    assert re.search("st-flash ended with status 1; .*\n  no probe was found", fails())


def test_hanging_flasher(fails, bench, monkeypatch):
    (bench.tools / "st-flash").write_text("#!/bin/sh\nexec sleep 60\n")
    monkeypatch.setattr(flash, "TIME_LIMIT_SECONDS", 0.1)
    assert "st-flash did not end within" in fails()


@pytest.mark.parametrize(
    ("sent", "message"),
    [
        (b"", "silent for 0.2 s after flashing; check -p"),
        (b"\xfe\x80" * 50, "no build id"),
        (b"build 0badf00d\n=====\nkeypair cycles:\n1\n+\n#\n", "another image (build 0badf00d"),
    ],
)
def test_image_does_not_start(fails, bench, sent, message):
    bench.on_flash = lambda pid: bench.send(sent) or ""
    assert message in fails("--timeout", "0.2")


@pytest.mark.parametrize("platform", ["stm32f4discovery", "nucleo-l4r5zi", "nucleo-wb55"])
@pytest.mark.parametrize("sent", [b"", b"\x00"], ids=["silence", "noise"])
def test_only_a_nucleo_is_suspected_of_being_in_its_rom_loader(bench, platform, sent, monkeypatch):
    class Flasher:
        def write(self, directory):
            bench.send(sent)

    monkeypatch.setattr(image, "write_binary", lambda *_: "0badf00d")
    runner = board.Board(PLATFORMS[platform].hardware, bench.port, Flasher(), 0.1)
    with pytest.raises(RunError, match="no build id" if sent else "silent") as caught:
        runner.run(bench.directory / "image.elf")
    hint = re.search("blank flash .* ROM loader .* unplug it", str(caught.value))
    assert bool(hint) == platform.startswith("nucleo")


def test_board_stops(fails, bench, monkeypatch):
    monkeypatch.setattr(board, "DEFAULT_TIMEOUT", 0.5)
    # All but the end marker arrives at once, however slowly the simulator runs.
    held = []
    bench.wire = lambda line: b"".join(held) if line == b"#\n" else held.append(line)
    complaint = fails()
    assert "silent for 0.5 s" in complaint and "--timeout" in complaint
    assert "verify cycles:" in complaint
    [transcript] = bench.results.glob("transcripts/*/*")
    assert str(transcript.parent) in complaint and transcript.read_bytes().endswith(b"+\n")


def test_board_faults(fails, bench):
    # The simulator stops at a fault, where a chip would enter the handler that prints this.
    report = b"ERROR fault: UsageFault pc 0x08000400\n"
    bench.wire = lambda line: line + report if line.startswith(b"=====") else line
    assert "reported 'ERROR fault: UsageFault pc 0x08000400'" in fails(
        scheme=("crashes", "CRASHES")
    )


def test_board_is_unplugged(bench, mock):
    bench.wire = lambda line: bench.unplug() if line == b"+\n" else line
    status, output = bench.script("test.py", *mock())
    assert status == 1 and "during the run; check its USB cable" in output


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (b"sign cycles:\n", b"sign cycles:\n\xb7", "no count"),
        (b"sign cycles:\n", b"sign cycles:\n99999999", "absurd"),
        (b"sign cycles:\n", b"sign cycles:\n1", "does not match its checksum"),
        (b"sign cycles:\n", b"build 12345678\n", "restarted"),
        (b"sign cycles:\n", b"send bytes:\n4\n", "asks for input"),
        (b"sign cycles:\n", b"again\n" * 200, "without end"),
        (b"=" * 26 + b"\n", b"#\n", "no start marker"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_damaged_output(fails, bench, monkeypatch, old, new, message):
    monkeypatch.setattr(dialogue, "MAX_REPLY_BYTES", 1000)
    bench.wire = lambda line: line.replace(old, new)
    assert message in fails()


@pytest.mark.parametrize(
    ("kind", "values", "message"),
    [
        ("speed", [10**11 + 1, 2, 3], "absurd"),
        ("speed", [-1, 2, 3], "no count"),
        ("speed", ["12\n45", 2, 3], "checksum"),
        ("speed", ["012", 2, 3], "no count"),
        ("hashing", [5, 6, 5, 5, 5, 5], "absurd"),
        ("stack", [2**32 - 4, 2, 3], "absurd"),
        ("stack", [1, 2, 3], "'Signature valid!' is missing"),
    ],
)
def test_impossible_numbers(kind, values, message):
    text = wire.figures(dict(zip(parse.LABELS[kind], values, strict=True)))
    with pytest.raises(TranscriptError, match=message):
        parse.records(kind, f"=====\n{text}#\n", 1)


def test_empty_transcript():
    with pytest.raises(TranscriptError, match="is empty"):
        parse.check_test("\r\n")


def test_failed_build_flashes_no_stale_image(fails, bench, mock):
    assert bench.script("benchmarks.py", *mock("edited"), *SPEED, "--results-dir", "old")[0] == 0
    assert "NO_SUCH_NAME" in fails(scheme=("edited", "NO_SUCH_NAME"))
    assert len(bench.flashed) == 1


@pytest.mark.parametrize("platform", ["stm32f4discovery", "mps2-an386"])
@pytest.mark.sample("stm32f4discovery")
def test_endless_loop_without_a_board(fails, platform):
    args = ("-p", platform, "--timeout", "0.5")
    endless = ("endless", "({ for (;;); NONE; })")
    assert "silent for 0.5 s" in fails(
        *args, scheme=endless, port=None, only=("--nospeed", "--nohashing", "--nosize")
    )


def test_one_failure_stops_no_other(bench, mock):
    failing = mock("rejects", "REJECTS_ALL")[:2]
    status, output = bench.script("benchmarks.py", *failing, *mock(), *SPEED)
    assert status == 1 and "did not verify" in output
    assert len(load_latest(bench.results)[1]["speed"]) == 1


@pytest.mark.parametrize("script", ["benchmarks.py", "test.py", "testvectors.py"])
@pytest.mark.parametrize(("said", "hint"), [("", "RX on PA2"), ("no probe", "USB cable")])
@pytest.mark.sample("-RX*-benchmarks.py")
def test_a_board_that_cannot_be_reached_stops_the_run(bench, mock, script, said, hint):
    bench.on_flash = lambda pid: said
    status, output = bench.script(script, *mock("other")[:2], *mock(), "--timeout", "0.2")
    assert (status, output.count(hint), len(bench.flashed)) == (1, 1, 1)


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_interrupt_keeps_results_and_leaves_no_child(bench, mock, number):
    stuck, release = threading.Event(), threading.Event()

    def on_flash(pid):
        if len(bench.flashed) == 2:
            stuck.set()
            release.wait(60)
            return ""

    bench.on_flash = on_flash
    process = bench.start("benchmarks.py", *mock(), "-i2", "--nohashing")
    try:
        assert stuck.wait(60)
        while len(list(bench.results.glob("speed/*/*/*/*"))) < 2 and process.poll() is None:
            time.sleep(0.01)
        children = psutil.Process(process.pid).children(recursive=True)
        process.send_signal(number)
        assert finish(process)[0] == 130
        assert len(children) >= 2  # a worker and the flasher
        assert not [c for c in children if c.is_running() and c.status() != psutil.STATUS_ZOMBIE]
    finally:
        release.set()
        process.kill()
    [records] = load_latest(bench.results)[1]["speed"].values()
    assert len(records) == 2
