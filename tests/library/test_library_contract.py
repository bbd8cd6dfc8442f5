"""The promises of dilithium.h, on the host. contract.c and engine.c hold the checks."""

import re

import pytest

from dilithium_lowmem.base.algorithms import ALGORITHMS, named
from dilithium_lowmem.vectors import library, reference
from tests.support.commands import run
from tests.support.library import (
    KECCAK,
    OPTIMISED,
    PROGRAMS,
    SANITISED,
    host_library,
    on_host,
)

PROMISES = (
    "workspaces",
    "wiping",
    "arguments",
    "hedging",
    "alignment",
    "derivation",
    "digits",
    "pieces",
    "tables",
)
PRIVATE_BUFFER = (*SANITISED, "-DDILITHIUM_PRIVATE_SIGNATURE_BUFFER")


def keep_promise(program, promise, name, setting):
    run(program, promise, library.identifier(named(name)), setting)


@pytest.mark.parametrize("promise", PROMISES)
def test_promise(promise):
    """Each level meets each setting, and each algorithm one; the promises take turns."""
    program = on_host(SANITISED, PROGRAMS / "contract.c")
    for turn, name in enumerate(ALGORITHMS):
        setting = library.SETTINGS[(turn + turn // 3 + PROMISES.index(promise)) % 3]
        keep_promise(program, promise, name, setting)


@pytest.mark.long
@pytest.mark.parametrize("flags", [SANITISED, PRIVATE_BUFFER], ids=["default", "private buffer"])
@pytest.mark.parametrize("setting", library.SETTINGS)
@pytest.mark.parametrize("name", ALGORITHMS)
@pytest.mark.pairwise
def test_every_promise(name, setting, flags):
    for promise in PROMISES:
        keep_promise(on_host(flags, PROGRAMS / "contract.c"), promise, name, setting)


@pytest.mark.parametrize("setting", library.SETTINGS)
@pytest.mark.sample("2")
def test_a_damaged_key_runs_out_of_rounds(setting):
    keep_promise(on_host(OPTIMISED, PROGRAMS / "contract.c"), "rounds", "ML-DSA-44", setting)


def with_engine(flags):
    return on_host(flags, PROGRAMS / "engine.c", KECCAK / "keccakf1600.c")


@pytest.mark.parametrize(
    ("name", "flags", "stride"),
    [
        ("ML-DSA-44", OPTIMISED, 1),
        pytest.param("Dilithium3", OPTIMISED, 1, marks=pytest.mark.long),
        pytest.param("ML-DSA-87", SANITISED, 13, marks=pytest.mark.long),
        pytest.param("ML-DSA-65", PRIVATE_BUFFER, 13, marks=pytest.mark.long),
    ],
)
@pytest.mark.parametrize("setting", library.SETTINGS)
def test_an_engine_that_fails_at_each_call(name, flags, stride, setting):
    algorithm = named(name)
    numbers = library.identifier(algorithm), setting, stride
    signature, *operations = run(with_engine(flags), *numbers).splitlines()

    _, sk = reference.keypair(algorithm, bytes(range(32)))
    message = bytes(i % 256 for i in range(1, 301))
    context = bytes(range(2, 9)) if algorithm.is_ml_dsa else b""
    rnd = bytes(algorithm.signing_random_bytes)
    assert signature == reference.signature(algorithm, sk, message, rnd, context).hex()
    assert len(operations) == (11 if algorithm.is_ml_dsa else 8)
    assert all(int(line.split()[1]) >= 10 for line in operations)


def test_an_engine_leaves_keccak_out_of_the_image():
    def keccak(program):
        return re.findall(r"dilithium_keccak_\w+|sponge_\w+", run("nm", program))

    assert keccak(on_host(OPTIMISED, PROGRAMS / "accumulate.c"))
    assert not keccak(with_engine(OPTIMISED))


@pytest.mark.long
def test_external_shake_leaves_the_five_functions_undefined():
    flags = (*OPTIMISED, "-DDILITHIUM_EXTERNAL_SHAKE")
    assert run("nm", "--undefined-only", host_library(flags)).count("_shake_") == 5
    run(with_engine(flags), "44", "2", "13")
