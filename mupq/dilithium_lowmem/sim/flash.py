"""The cells of a chip's flash, which a file can keep from one run to the next."""

import fcntl
import os
import random
from pathlib import Path
from typing import BinaryIO

from unicorn.unicorn_py3.unicorn import Uc

from .errors import SimulationError

ERASED = b"\xff"


class PowerLoss(SimulationError):
    """An injected power failure ended the run. A new Machine on the same file is the restart."""


def open_flash_file(path: Path) -> BinaryIO:
    """Opens or creates a board's file, for its owner's eyes only and for one board at a time."""
    file = os.fdopen(os.open(path, os.O_RDWR | os.O_CREAT, 0o600), "r+b", buffering=0)
    try:
        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        file.close()
        raise SimulationError(f"{path} is in use by another simulated board") from None
    return file


class FlashCells:
    """Programming clears bits and erasing sets them. The file is a raw copy, byte for byte.

    `fault` strikes once `healthy` operations are done: see Faults.
    """

    def __init__(
        self, cpu: Uc, start: int, size: int, file: BinaryIO | None, fault: str | None, healthy: int
    ) -> None:
        self.start, self.size = start, size
        self._cpu, self._file = cpu, file
        self._fault, self._healthy = fault, healthy
        self._chance = random.Random(healthy)
        kept = b""
        if file is not None:
            file.seek(0)
            kept = file.read(size + 1)
            if kept and len(kept) != size:
                raise SimulationError(f"the flash file is not {size:,} bytes long, as the flash is")
        if kept:
            cpu.mem_write(start, kept)
        else:
            self.load(start, ERASED * size)

    @property
    def fault(self) -> str | None:
        """What the next operation will meet."""
        return None if self._healthy > 0 else self._fault

    def load(self, address: int, data: bytes) -> None:
        """Sets cells as a flasher does."""
        self._cpu.mem_write(address, data)
        if self._file is not None:
            self._file.seek(address - self.start)
            if self._file.write(data) != len(data):
                raise SimulationError("cannot write the flash file; is the disk full?")

    def program(self, address: int, data: bytes) -> None:
        old = self._read(address, len(data))
        self._change(address, len(data), old, old & int.from_bytes(data, "little"))

    def erase(self, address: int, size: int) -> None:
        self._change(address, size, self._read(address, size), (1 << 8 * size) - 1)

    def _read(self, address: int, size: int) -> int:
        return int.from_bytes(self._cpu.mem_read(address, size), "little")

    def _change(self, address: int, size: int, old: int, new: int) -> None:
        fault = self.fault
        self._healthy -= 1
        if fault is not None:
            new ^= (old ^ new) & self._chance.getrandbits(8 * size)
        self.load(address, new.to_bytes(size, "little"))
        if fault == "power":
            raise PowerLoss(f"the power failed while the flash at {address:#010x} was changing")
