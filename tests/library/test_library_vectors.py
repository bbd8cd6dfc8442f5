"""The library on the host, against dilithium-py, NIST's ACVP files and C2SP's digests."""

import json
from dataclasses import replace
from hashlib import shake_128

import pytest

from dilithium_lowmem.base.algorithms import ALGORITHMS, named
from dilithium_lowmem.base.paths import SOURCE_ROOT
from dilithium_lowmem.vectors import acvp, library, reference, suites
from dilithium_lowmem.vectors.checks import Result, Server, Vector
from tests.support.commands import run, transcript
from tests.support.library import (
    FIRMWARE,
    OPTIMISED,
    PROGRAMS,
    SANITISED,
    on_host,
)
from tests.support.tools import given_path

ML_DSA = [name for name, algorithm in ALGORITHMS.items() if algorithm.is_ml_dsa]
NARROW = (*OPTIMISED, "-DDILITHIUM_NARROW_MULTIPLY")


class InSetting(Server):
    """The library's server, with the workspaces of one setting."""

    def __init__(self, flags, setting):
        sources = FIRMWARE / "libraryserver.c", FIRMWARE / "host/hal.c"
        hal = f"-I{SOURCE_ROOT / 'common/hal'}"
        program = on_host(flags, "-DLIBRARYSERVER_HOST", hal, *sources)
        super().__init__(lambda requests: transcript(program, requests))
        self.setting = setting

    def check(self, vectors, result):
        def in_setting(call):
            return replace(call, arguments=(call.arguments[0], self.setting, *call.arguments[2:]))

        vectors = [replace(v, call=in_setting(v.call)) for v in vectors]
        return super().check(vectors, result)


@pytest.mark.parametrize("name", ALGORITHMS)
def test_agrees_with_dilithium_py(name):
    algorithm, seed = named(name), bytes(range(32))
    pk, sk = reference.keypair(algorithm, seed)
    vectors = [Vector("keys", library.keygen(algorithm, seed), (pk, sk))]
    cases = [(b"", b"", b""), (b"m" * 137, b"", b"")]
    if algorithm.is_ml_dsa:
        cases[1] = b"m" * 137, b"c" * 255, b"r" * 32
    for message, context, rnd in cases:
        drawn = rnd or bytes(algorithm.signing_random_bytes)
        sig = reference.signature(algorithm, sk, message, drawn, context)
        subject, other = library.Subject(message, context), library.Subject(message + b"!", context)
        vectors += [
            Vector("sign", library.sign(algorithm, sk, subject, rnd), (sig,)),
            Vector("verify", library.verify(algorithm, pk, subject, sig)),
            Vector("another message", library.verify(algorithm, pk, other, sig), succeeds=False),
        ]
    for setting in library.SETTINGS:
        assert suites.given(InSetting(SANITISED, setting), vectors) == Result(7)


@pytest.fixture(scope="module")
def acvp_suites():
    return acvp.load(given_path("ACVP_DIR"), ALGORITHMS)


@pytest.mark.parametrize(
    "flags", [OPTIMISED, pytest.param(SANITISED, marks=pytest.mark.long)], ids=["O2", "sanitised"]
)
@pytest.mark.parametrize("setting", library.SETTINGS)
def test_acvp(acvp_suites, setting, flags):
    server = InSetting(flags, setting)
    for name, suite in acvp_suites.items():
        for vectors in suite.library.values():
            assert suites.given(server, vectors) == Result(len(vectors))
        assert not suites.rejections(server, named(name), suite.rejections).mismatches


def assert_accumulates(flags, name, setting, iterations):
    document = json.loads(given_path("ACCUMULATED_JSON").read_bytes())
    program = on_host(flags, PROGRAMS / "accumulate.c")
    seeds = shake_128(b"").digest(32 * iterations)
    output = run(program, library.identifier(named(name)), setting, stdin=seeds, text=False)
    assert shake_128(output).hexdigest(32) == document["accumulated"][name][str(iterations)]


@pytest.mark.parametrize(
    "name", [ML_DSA[0], *(pytest.param(name, marks=pytest.mark.long) for name in ML_DSA[1:])]
)
def test_10000_accumulated(name):
    assert_accumulates(OPTIMISED, name, library.FAST, 10_000)


@pytest.mark.parametrize(
    "flags",
    [
        OPTIMISED,
        NARROW,
        *(
            pytest.param((*OPTIMISED, f"-DDILITHIUM_{option}"), marks=pytest.mark.long)
            for option in (
                "PRIVATE_SIGNATURE_BUFFER",
                "SMALL_PRODUCT=DILITHIUM_SMALL_NTT",
                "SMALL_PRODUCT=DILITHIUM_KRONECKER",
            )
        ),
    ],
    ids=lambda flags: flags[-1],
)
@pytest.mark.sample("-O2")
def test_100_accumulated_in_every_setting(flags):
    for name in ML_DSA:
        for setting in library.SETTINGS:
            assert_accumulates(flags, name, setting, 100)
