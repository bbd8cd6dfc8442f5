"""Boards without hardware. Each is a pseudo-terminal, and a file that is its flash."""

import os
import random
import select
import subprocess
import sys
import threading
import tty
from abc import ABC, abstractmethod
from collections.abc import Callable
from pathlib import Path

from dilithium_lowmem import sim

PLATFORM = "stm32f4discovery"
FLASH_BYTES = sim.BOARDS[PLATFORM].flash.size
_FOR_EVER = 1 << 62
_POLL_SECONDS = 0.02


class Board(ABC):
    """Powered while it is used as a context manager."""

    def __init__(self, program: Path, flash: Path) -> None:
        self.program, self.flash = program, flash

    def __enter__(self) -> "Board":
        self._file = sim.open_flash_file(self.flash)
        # Holding the far end open keeps the line up between one program and the next.
        self._line, self._far_end = os.openpty()
        tty.setraw(self._far_end)
        self.port = os.ttyname(self._far_end)
        try:
            self.power_on()
        except BaseException:
            self._release()
            raise
        return self

    def __exit__(self, *_: object) -> None:
        self.power_off()
        self._release()

    def _release(self) -> None:
        self._file.close()
        os.close(self._line)
        os.close(self._far_end)

    @abstractmethod
    def power_on(self) -> None: ...

    @abstractmethod
    def power_off(self) -> None: ...


class NativeBoard(Board):
    """Runs ds2/firmware/host.c."""

    def power_on(self) -> None:
        if self.flash.stat().st_size == 0:
            self._file.write(b"\xff" * FLASH_BYTES)
        if self.flash.stat().st_size != FLASH_BYTES:
            raise sim.SimulationError(f"{self.flash} is not {FLASH_BYTES:,} bytes long")
        # Our standard error may be a pipe, whose reader would wait for the board to end.
        self._process = subprocess.Popen(
            [self.program, self.flash], stdin=self._line, stdout=self._line, stderr=self._line
        )

    def power_off(self) -> None:
        self._process.kill()
        self._process.wait()


class _SwitchedOff(Exception):
    pass


class SimulatedBoard(Board):
    """Runs the firmware's image on the simulator, in a thread. Settings apply from power-on."""

    def __init__(self, program: Path, flash: Path) -> None:
        super().__init__(program, flash)
        self.faults = sim.Faults()
        self.entropy: random.Random = random.SystemRandom()
        self.button_held = True
        self.on_halt: Callable[[sim.SimulationError], None] = self._complain

    def power_on(self) -> None:
        self._off = threading.Event()
        self._input, self._output = bytearray(), bytearray()
        os.set_blocking(self._line, False)
        try:
            self.machine = sim.Machine(
                self.program,
                PLATFORM,
                cycle_limit=_FOR_EVER,
                faults=self.faults,
                line=sim.Serial(self._output.extend, self._receive),
                flash_file=self._file,
                entropy=self.entropy,
                button=lambda: self.button_held,
            )
        except sim.SimulationError as error:
            raise sim.SimulationError(f"{self.flash}: {error}") from None
        self._thread = threading.Thread(target=self._run, daemon=True)
        self._thread.start()

    def power_off(self) -> None:
        """Takes effect when the firmware next waits for input."""
        self._off.set()
        self._thread.join()

    def _run(self) -> None:
        try:
            self.machine.run_main()
        except sim.SimulationError as error:
            self.on_halt(error)
        except _SwitchedOff:
            pass

    def _complain(self, error: sim.SimulationError) -> None:
        print(f"error: the board of {self.flash} has halted: {error}", file=sys.stderr)

    def _receive(self) -> bytes:
        """What the firmware has sent goes out first, in one piece."""
        while self._output or not self._input:
            if self._off.is_set():
                raise _SwitchedOff
            if self._output:
                if select.select([], [self._line], [], _POLL_SECONDS)[1]:
                    del self._output[: os.write(self._line, self._output)]
            elif select.select([self._line], [], [], _POLL_SECONDS)[0]:
                self._input += os.read(self._line, 4096)
        return bytes([self._input.pop(0)])
