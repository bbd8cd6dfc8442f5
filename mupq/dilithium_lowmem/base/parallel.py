"""Spreads tasks over the cores, and shows how far they are."""

import multiprocessing
import os
import signal
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress
from typing import TypeVar

import psutil
from tqdm import tqdm

from .errors import BoardError, HarnessError

LOG_INTERVAL_SECONDS = 5
GRACE_SECONDS = 2
KILLED = "a worker process was killed"

Task = TypeVar("Task")
Result = TypeVar("Result")


def run_all(
    function: Callable[[Task], Result], tasks: Sequence[Task], *, jobs: int, label: str
) -> Iterator[tuple[Task, Result | HarnessError]]:
    """Yields each task as it ends, with its result or its failure.

    One failure stops no other, except a BoardError, which is raised before another task starts.
    """
    if not tasks:
        return
    others = set(multiprocessing.active_children())
    with ProcessPoolExecutor(min(jobs, len(tasks)), initializer=_start_worker) as pool:
        try:
            ended = _outcomes(pool, function, tasks, jobs)
            for task_and_outcome in _with_progress(ended, label, len(tasks)):
                with tqdm.external_write_mode():
                    yield task_and_outcome
        except BaseException:
            workers = set(multiprocessing.active_children()) - others
            _stop([worker.pid for worker in workers if worker.pid])
            raise


def _outcomes(
    pool: ProcessPoolExecutor, function: Callable[[Task], Result], tasks: Sequence[Task], jobs: int
) -> Iterator[tuple[Task, Result | HarnessError]]:
    waiting = deque(tasks)
    running: dict[Future[Result], Task] = {}
    ended: list[tuple[Task, Result | HarnessError]] = []
    while True:
        with suppress(BrokenProcessPool):  # It takes no more; those that wait fail at the end.
            while waiting and len(running) < jobs:
                future = pool.submit(function, waiting[0])
                running[future] = waiting.popleft()
        yield from ended
        if not running:
            break
        done, _ = wait(running, return_when=FIRST_COMPLETED)
        ended = [(running.pop(future), _outcome(future)) for future in done]
    yield from ((task, HarnessError(KILLED)) for task in waiting)


def _outcome(future: Future[Result]) -> Result | HarnessError:
    try:
        return future.result()
    except BoardError:
        raise
    except HarnessError as error:
        return error
    except BrokenProcessPool:
        return HarnessError(KILLED)


def _stop(workers: Sequence[int]) -> None:
    """Ends the workers and what they started: make, compilers, QEMU or a flasher."""
    frozen: list[psutil.Process] = []
    pending = list(workers)
    while pending:
        with suppress(psutil.Error):
            process = psutil.Process(pending.pop())
            process.suspend()  # so that it starts nothing more
            frozen.append(process)
            pending += [child.pid for child in process.children()]
    # SIGTERM first, on which make deletes a half-written file.
    for send in (psutil.Process.terminate, psutil.Process.resume):
        for process in frozen:
            with suppress(psutil.Error):
                send(process)
    deadline = time.monotonic() + GRACE_SECONDS
    for process in frozen:
        with suppress(psutil.Error):
            # Not wait(), which would take a worker's status away from its pool.
            while process.status() != psutil.STATUS_ZOMBIE and time.monotonic() < deadline:
                time.sleep(0.01)
            process.kill()


def _with_progress(items: Iterator[Task], label: str, total: int) -> Iterator[Task]:
    """A bar on a terminal; in a log, a line now and then."""
    if sys.stderr.isatty():
        yield from tqdm(items, label, total, leave=False)
        return
    logged = time.monotonic()
    for done, item in enumerate(items, 1):
        if time.monotonic() - logged > LOG_INTERVAL_SECONDS:
            print(f"{label}: {done} of {total} done", file=sys.stderr)
            logged = time.monotonic()
        yield item


def _start_worker() -> None:
    threading.Thread(target=_end_with_parent, daemon=True).start()
    # The parent handles Ctrl-C. SIG_IGN would be inherited, and keep make and QEMU running.
    signal.signal(signal.SIGINT, lambda *_: None)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)


def _end_with_parent() -> None:
    """A parent that is killed outright cannot stop its workers, so each watches for that."""
    if parent := multiprocessing.parent_process():
        parent.join()
        _stop([child.pid for child in psutil.Process().children()])
        os._exit(1)
