"""Builds this folder's programs for the host, and talks to server.c."""

from pathlib import Path
from typing import NamedTuple

import pytest

from tests.support import compiler
from tests.support.commands import run
from tests.support.faults import tree_with
from tests.support.library import COMMON, SANITISED, on_host

HERE = Path(__file__).parent


class Reply(NamedTuple):
    status: int
    outputs: tuple[bytes, ...]


class Server:
    def __init__(self, program, level):
        self.program, self.level = program, level

    def __call__(self, function, requests):
        """Each request is server.c's number, and then the function's inputs."""
        lines = []
        for number, *inputs in requests:
            lines += [f"{function} {self.level} {number}", *(each.hex() for each in inputs)]
        replies = map(str.split, run(self.program, stdin="\n".join(lines) + "\n").splitlines())
        return [Reply(int(status), tuple(map(bytes.fromhex, rest))) for status, *rest in replies]

    def outputs(self, function, requests):
        """The first output of each request, all of which must succeed."""
        replies = self(function, requests)
        assert {reply.status for reply in replies} == {0}
        return [reply.outputs[0] for reply in replies]


@pytest.fixture(scope="session")
def program():
    """Links a program with the sanitised library, or with a quickly built one that has a fault."""

    def build(name, *flags, fault=None):
        if fault is None:
            return on_host((*SANITISED, *flags), HERE / name)
        library = tree_with(fault) / "common/dilithium/dilithium.c"
        only = "-DDILITHIUM_ONLY_ALGORITHM=DILITHIUM_ML_DSA_44"
        return compiler.program("cc", *COMMON, only, *flags, HERE / name, library)

    return build


@pytest.fixture(scope="session")
def server_for(program):
    return lambda level, *flags, fault=None: Server(program("server.c", *flags, fault=fault), level)
