"""A directory of simulated boards, and the process that keeps them running.

For each board there is boardNN.flash, which stays, and while it runs the link boardNN.port.
"""

import fcntl
import os
import signal
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import NoReturn, TextIO

from dilithium_lowmem.base.errors import HarnessError

from .boards import Board

DEFAULT_BOARDS = 3
LOCK_NAME = "running.pid"  # locked by the process whose id it holds
LOG_NAME = "errors.log"


def board_count(directory: Path) -> int:
    numbers = [int(path.stem[-2:]) for path in directory.glob("board[0-9][0-9].flash")]
    return max(numbers, default=DEFAULT_BOARDS)


@contextmanager
def running(directory: Path, count: int, make: Callable[[Path], Board]) -> Iterator[list[Path]]:
    """Gives the ports."""
    directory.mkdir(parents=True, exist_ok=True)
    with ExitStack() as stack:
        lock = stack.enter_context((directory / LOCK_NAME).open("a"))
        if not _try_lock(lock):
            raise HarnessError(f"the boards in {directory} are running already")
        lock.truncate(0)
        print(os.getpid(), file=lock, flush=True)
        # A killed process leaves links, to terminals that may now be another program's.
        for stale in directory.glob("board[0-9][0-9].port"):
            if stale.is_symlink():
                stale.unlink()
        ports = [directory / f"board{number:02}.port" for number in range(1, count + 1)]
        for port in ports:
            port.symlink_to(stack.enter_context(make(port.with_suffix(".flash"))).port)
            stack.callback(port.unlink, missing_ok=True)
        yield ports


def serve(
    directory: Path, count: int, make: Callable[[Path], Board], on_ready: Callable[[], None]
) -> None:
    """Runs the boards until a signal ends it."""
    with running(directory, count, make) as ports, suppress(KeyboardInterrupt):
        print(*ports, sep="\n", flush=True)
        on_ready()
        while True:
            time.sleep(1)


def detach(directory: Path) -> Callable[[], None]:
    """Goes on in a child. The parent ends as the child does, or when that calls the result."""
    sys.stdout.flush()
    waiting, ready = os.pipe()
    if child := os.fork():
        os.close(ready)
        _end_with(child, waiting)
    os.close(waiting)
    os.setsid()

    def release() -> None:
        with (directory / LOG_NAME).open("a") as log, Path(os.devnull).open() as nothing:
            for descriptor, file in enumerate((nothing, log, log)):
                os.dup2(file.fileno(), descriptor)
        os.write(ready, b".")

    return release


def _end_with(child: int, waiting: int) -> NoReturn:
    sys.exit(0 if os.read(waiting, 1) else os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]))


def stop(directory: Path) -> None:
    """Returns when the boards are off."""
    with suppress(FileNotFoundError), (directory / LOCK_NAME).open() as lock:
        if not _try_lock(lock) and (process := lock.read().strip()).isdecimal():
            os.kill(int(process), signal.SIGTERM)
            fcntl.flock(lock, fcntl.LOCK_EX)
            return
    raise HarnessError(f"no boards are running in {directory}")


def _try_lock(file: TextIO) -> bool:
    try:
        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True
