"""Whole signatures with the other ways to compute c s, and with a coprocessor."""

import shutil

import pytest

from dilithium_lowmem.firmware.build import Config
from dilithium_lowmem.firmware.parse import body
from dilithium_lowmem.firmware.select import Implementation, select
from dilithium_lowmem.run import make_runner
from dilithium_lowmem.vectors import api, suites
from dilithium_lowmem.vectors.checks import Result, Server, Vector
from dilithium_lowmem.vectors.target import Target
from tests.support.commands import attempt
from tests.support.implementations import build_host
from tests.support.kernels import PROGRAMS

SCHEMES = ["ml-dsa-44-lowmem", "ml-dsa-65-lowmem"]  # eta = 2 and eta = 4


@pytest.mark.long
@pytest.mark.parametrize("scheme", SCHEMES)
@pytest.mark.parametrize("method", ["SMALL_NTT", "KRONECKER"])
def test_signatures_match_the_vectors(method, scheme):
    config = Config("mps2-an386", cflags=(f"-DDILITHIUM_SMALL_PRODUCT=DILITHIUM_{method}",))
    (implementation,) = select([f"{scheme}/asm"])
    server = Target(implementation, config, make_runner(config.platform)).server()
    for result in suites.nist_kat(server), suites.rare_paths(server):
        assert result.count > 0
        assert result.mismatches == []


class Coprocessor:
    """A host build whose multiplier is coprocessor.c."""

    def __init__(self, folder, scheme):
        (original,) = select([f"{scheme}/opt"])
        directory = folder / scheme / "opt"
        directory.mkdir(parents=True)
        for name in "api.h", "sign.c":
            (directory / name).write_text(f'#include "{original.directory / name}"\n')
        shutil.copy(PROGRAMS / "coprocessor.c", directory)
        flags = "-DDILITHIUM_SMALL_PRODUCT=DILITHIUM_KRONECKER", "-DDILITHIUM_EXTERNAL_BIGINT"
        config = Config(opt="size", cflags=flags, build_dir=folder)
        self._program = build_host(Implementation.at(directory), "vectorserver", config)
        self.server = Server(self._run)
        self.fail_at = self.calls = 0

    def _run(self, requests):
        environment = {"FAIL_AT": str(self.fail_at)}
        done = attempt(self._program, stdin=requests, text=False, env=environment)
        assert done.returncode == 0, done.stderr
        self.calls = done.stderr.count(b".")
        return body(done.stdout.decode())


@pytest.mark.parametrize("scheme", SCHEMES)
@pytest.mark.sample("ml-dsa-44-*")
def test_coprocessor_signs_and_any_failure_leaves_no_signature(tmp_path, scheme):
    coprocessor = Coprocessor(tmp_path, scheme)
    server, result = coprocessor.server, Result()
    assert suites.nist_kat(server).mismatches == []

    algorithm = server.algorithm
    _, sk = server.check([Vector("keys", api.keypair(algorithm, bytes(32)))], result)[0].outputs
    call = api.signature(algorithm, sk, b"message", bytes(32))
    server.check([Vector("no failure", call)], result)
    calls = coprocessor.calls
    assert calls >= 8  # s1 and s2 of the accepted round, at the least
    nothing = (bytes(algorithm.signature_bytes),)
    for number in range(1, calls + 1):
        coprocessor.fail_at = number
        server.check([Vector(f"call {number} fails", call, nothing, 0, succeeds=False)], result)
    assert result.mismatches == []
