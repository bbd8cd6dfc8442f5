"""Every implementation against sources that share no code with it."""

from collections import Counter
from dataclasses import replace
from itertools import product

import pytest

from dilithium_lowmem.base.algorithms import ALGORITHMS, KNOWN
from dilithium_lowmem.firmware.select import select
from dilithium_lowmem.vectors import acvp, suites
from dilithium_lowmem.vectors.checks import Result
from tests.support.implementations import (
    ALL,
    ML_DSA,
    PORTABLE,
    QEMU,
    SAMPLED,
    SANITISED,
    SIMULATOR,
    Host,
    algorithm_of,
    arm,
    each_of,
    expected_rounds,
    sample,
    setting_of,
)
from tests.support.tools import given_path

RARE_PATH_RECORDS = {"ML-DSA-44": 14, "ML-DSA-65": 13, "ML-DSA-87": 13}


def test_every_algorithm_is_found():
    found = Counter(each.algorithm for each in ALL)
    assert found.keys() == KNOWN.keys()
    assert min(found[name] for name in ALGORITHMS) >= 2
    assert [each for each in ALL if algorithm_of(each).is_ml_dsa] == ML_DSA
    assert sorted(each.algorithm for each in PORTABLE) == sorted(ALGORITHMS)


def assert_conforms(target):
    assert suites.testvectors(
        target.testvectors(), expected_rounds(target.implementation)
    ) == Result(12)
    server = target.server()
    assert suites.nist_kat(server) == Result(1)
    if server.algorithm.is_ml_dsa:
        assert suites.rare_paths(server) == Result(RARE_PATH_RECORDS[server.algorithm.name])
    if server.algorithm.is_aes:
        assert suites.aes_records(server) == Result(10)


@each_of(ALL)
@pytest.mark.sample(*SAMPLED)
def test_on_qemu(implementation):
    assert_conforms(arm(implementation))


@each_of(PORTABLE, by_default=sample(0))
def test_on_the_host(implementation):
    assert_conforms(Host(implementation))


@each_of(PORTABLE)
@pytest.mark.sample("ml-dsa-44-lowmem/opt")
def test_on_the_host_under_sanitisers(implementation):
    assert_conforms(Host(implementation, SANITISED))


@each_of(sample(0))
@pytest.mark.sample("dilithium2-lowmem/asm")
def test_nist_kat_on_the_simulator(implementation):
    assert suites.nist_kat(arm(implementation, SIMULATOR).server()) == Result(1)


@pytest.mark.long
@each_of(select(["ml-dsa-44-lowmem/asm"]))
def test_on_the_simulator(implementation):
    """QEMU has run the same code of every implementation."""
    assert_conforms(arm(implementation, SIMULATOR))


def other_builds():
    """Each setting meets each way to compile it, and the algorithms take turns."""
    ways = [x for x in product(("debug", "size", "speed"), (False, True)) if x != ("speed", False)]
    for turn, (opt, lto) in enumerate(ways):
        for each in sample(turn):
            name = f"{each.name}-{opt}{'-lto' if lto else ''}"
            yield pytest.param(each, replace(QEMU, opt=opt, lto=lto), id=name)


@pytest.mark.long
@pytest.mark.parametrize(("implementation", "config"), list(other_builds()))
def test_other_compiler_settings(implementation, config):
    assert_conforms(arm(implementation, config))


@pytest.fixture(scope="module")
def acvp_suites():
    return acvp.load(given_path("ACVP_DIR"), ALGORITHMS)


def acvp_sample():
    """One ML-DSA implementation of each setting, with the levels in turn."""
    settings = {}
    for each in ML_DSA:
        settings.setdefault(setting_of(each), []).append(each)
    return [group[i % len(group)] for i, group in enumerate(settings.values())]


@each_of(ML_DSA, by_default=acvp_sample())
@pytest.mark.sample("ml-dsa-44-lowmem/tiny")
def test_acvp(implementation, acvp_suites):
    server, suite = arm(implementation).library_server(), acvp_suites[implementation.algorithm]
    for vectors in suite.library.values():
        assert suites.given(server, vectors) == Result(len(vectors))
    assert not suites.rejections(server, algorithm_of(implementation), suite.rejections).mismatches


@pytest.mark.long
@each_of(acvp_sample())
def test_acvp_by_the_pqm4_api(implementation, acvp_suites):
    """It only wraps the functions that have passed above, in every implementation."""
    server = arm(implementation).server()
    for vectors in acvp_suites[implementation.algorithm].vectors.values():
        assert vectors
        assert suites.given(server, vectors) == Result(len(vectors))
