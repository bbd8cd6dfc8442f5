"""Runs programs. The tests start none in any other way."""

import os
import subprocess
from subprocess import DEVNULL, PIPE, STDOUT

from dilithium_lowmem.base.errors import RunError
from dilithium_lowmem.firmware.parse import body
from tests.support import tools

__all__ = ["PIPE", "STDOUT", "CommandError", "attempt", "run", "start", "transcript"]

TIME_LIMIT_SECONDS = 900


class CommandError(Exception):
    """Not an AssertionError, so that a broken build cannot pass for a planted fault's capture."""


def start(*command, env=None, stdin=DEVNULL, **options):
    """Returns the process. `env` replaces the whole environment; the options are Popen's."""
    if command[0] in tools.PROGRAMS:
        tools.need(command[0])
    env = os.environ if env is None else env
    env = {"ASAN_OPTIONS": "detect_leaks=0", **env}  # that checker cannot start in many containers
    return subprocess.Popen(list(map(str, command)), env=env, stdin=stdin, **options)


def attempt(*command, stdin=None, text=True, stderr=PIPE, timeout=TIME_LIMIT_SECONDS, **options):
    """Runs a command on the input `stdin`, and returns its CompletedProcess however it ended."""
    pipes = {"stdin": DEVNULL if stdin is None else PIPE, "stdout": PIPE, "stderr": stderr}
    with start(*command, errors="replace" if text else None, **pipes, **options) as process:
        try:
            output = process.communicate(stdin, timeout)
        finally:
            process.kill()
    return subprocess.CompletedProcess(command, process.returncode, *output)


def run(*command, **options):
    """Returns the standard output of a command, which must succeed."""
    done = attempt(*command, **options)
    if done.returncode:
        said = (each[-4000:] for each in (done.stdout, done.stderr) if each)
        lines = (x.decode(errors="replace") if isinstance(x, bytes) else x for x in said)
        raise CommandError("\n".join([f"{command[0]} ended with status {done.returncode}", *lines]))
    return done.stdout


def transcript(program, requests=b""):
    """The lines of a firmware program that was built for this machine. It fails as on a board."""
    done = attempt(program, stdin=requests, text=False)
    if done.returncode:
        raise RunError(done.stderr.decode(), done.stdout)
    return body(done.stdout.decode())
