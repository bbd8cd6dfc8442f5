"""A board on a desk: the simulator behind a pseudo-terminal, and a probe that flashers talk to."""

import json
import os
import select
import shlex
import socketserver
import sys
import threading
import tty
from contextlib import suppress
from pathlib import Path

from dilithium_lowmem import sim
from dilithium_lowmem.base.paths import SOURCE_ROOT
from dilithium_lowmem.sim import machine
from tests.support import commands

FLASHER = Path(__file__).with_name("stand_in_flasher.py")
DEBUGGER = shlex.join([sys.executable, str(FLASHER.with_name("stand_in_debugger.py"))])


class Bench:
    """`wire` may alter each line that the board sends. `on_flash` may return the flasher's error,
    or "" for a flasher that succeeds without writing."""

    def __init__(self, directory, build_dir, monkeypatch):
        self.directory, self.build_dir, self.platform = directory, build_dir, "stm32f4discovery"
        self.results = directory / "my results"
        self.wire, self.on_flash = lambda line: line, lambda pid: None
        self.flashed, self.overruns = [], 0
        self._board, self._off = None, threading.Event()
        self.master, self.slave = os.openpty()
        tty.setraw(self.slave)
        self.port = os.ttyname(self.slave)

        # The simulator's UART reads the terminal instead of a fixed input.
        serial = machine.Serial

        def connect(send, receive):
            return serial(
                send, self._receive if threading.current_thread() is self._board else receive
            )

        monkeypatch.setattr(machine, "Serial", connect)

        self.tools = directory / "my tools"
        self.tools.mkdir()
        for name in ("st-flash", "openocd"):
            command = shlex.join([sys.executable, "-S", str(FLASHER), name])
            script = f'case "$*" in *"arm semihosting enable"*) exec {DEBUGGER} "$@";; esac'
            (self.tools / name).write_text(f'#!/bin/sh\n{script}\nexec {command} "$@"\n')
            (self.tools / name).chmod(0o755)
        self._probe = socketserver.TCPServer(("127.0.0.1", 0), self._serve)
        threading.Thread(target=self._probe.serve_forever, args=(0.02,), daemon=True).start()

    def close(self):
        self._power_off()
        self._probe.shutdown()
        self._probe.server_close()
        self.unplug()
        os.close(self.slave)

    def unplug(self):
        master, self.master = self.master, None
        if master is not None:
            os.close(master)

    def send(self, data):
        if data and self.master is not None:
            os.write(self.master, data)

    def environment(self):
        return {
            "PATH": f"{self.tools}{os.pathsep}{os.environ['PATH']}",
            "PYTHONPATH": str(SOURCE_ROOT / "mupq"),
            "MUPQ_ST_FLASH_ARGS": "",
            "MUPQ_OPENOCD_ARGS": "",
            "BOARD": self.platform,
            "PROBE_PORT": str(self._probe.server_address[1]),
        }

    def start(self, script, *args, **environment):
        """Runs one of the project's scripts, from another directory."""
        command = [sys.executable, SOURCE_ROOT / script, "-p", self.platform, "-u", self.port]
        command += ["--timeout", "120"]  # a busy machine boots the simulator slowly
        command += ["--build-dir", self.build_dir, "--results-dir", self.results, *args]
        environment = {**os.environ, **self.environment(), **environment}
        pipes = {"stdout": commands.PIPE, "stderr": commands.STDOUT, "text": True}
        return commands.start(*command, cwd=self.directory, env=environment, **pipes)

    def script(self, *args, **environment):
        return finish(self.start(*args, **environment))

    def _serve(self, connection, *_):
        with connection.makefile() as request:
            program, image, pid = json.loads(request.readline())
        image = Path(image)
        elf = image.parent.with_suffix("")  # the simulator needs its symbols
        self._power_off()
        self.flashed.append((program, elf.name.split(".")[0].rpartition("_")[2]))
        error = self.on_flash(pid)
        if error is None:
            self._board = threading.Thread(target=self._boot, args=(elf, image.read_bytes()))
            self._board.start()
        with suppress(OSError):
            connection.sendall(f"{error or ''}\n".encode())

    def _boot(self, elf, image):
        with suppress(sim.SimulationError):  # a board just falls silent
            waits = sim.BOARDS[self.platform].prices_wait_states
            board = sim.Machine(elf, self.platform, on_output=self._transmit, wait_states=waits)
            board.write(0x08000000, image)
            board.run_main()

    def _power_off(self):
        if self._board:
            self._off.set()
            self._board.join()
            self._off.clear()

    def _transmit(self, line):
        # Input that came while the firmware was not reading would be lost on a board.
        self.overruns += self._has_input(0)
        self.send(self.wire(line))

    def _has_input(self, seconds):
        return self.master is not None and bool(select.select([self.master], [], [], seconds)[0])

    def _receive(self):
        while not self._off.is_set():
            if self._has_input(0.02):
                return os.read(self.master, 1)
        return b""


def finish(process):
    try:
        output, _ = process.communicate(timeout=300)
    finally:
        process.kill()
    assert "Traceback" not in output, output
    return process.returncode, output
