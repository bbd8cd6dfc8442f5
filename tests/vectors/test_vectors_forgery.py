"""Verification accepts the extremes of what is valid, and refuses everything just beyond."""

from dataclasses import replace

import pytest

from dilithium_lowmem.base.paths import SOURCE_ROOT
from dilithium_lowmem.firmware.select import Implementation
from dilithium_lowmem.vectors.checks import Result
from tests.support import forgery
from tests.support.faults import Fault, tree_with
from tests.support.implementations import (
    ALL,
    PORTABLE,
    QEMU,
    SAMPLED,
    SANITISED,
    Host,
    algorithm_of,
    arm,
    each_of,
)


@pytest.fixture
def forged(implementation):
    return forgery.forged_vectors(algorithm_of(implementation))


def mismatches(target, vectors):
    result = Result()
    assert len(target.server().check(vectors, result)) >= 20
    return result.mismatches


@each_of(ALL)
@pytest.mark.sample(*SAMPLED)
def test_forgeries_on_qemu(implementation, forged):
    assert mismatches(arm(implementation), forged) == []


@each_of(PORTABLE)
@pytest.mark.sample("ml-dsa-44-lowmem/opt")
def test_forgeries_under_sanitisers(implementation, forged):
    assert mismatches(Host(implementation, SANITISED), forged) == []


# Without its one check each is accepted, which shows that nothing else is wrong with it.
FAULTS = {
    "z at the bound": Fault("math/packing.h", "uint32_t allowed =", "beta--; uint32_t allowed ="),
    "repeated index": Fault(
        "mldsa/hints.h", "hints[at] <= hints[at - 1]", "hints[at] < hints[at - 1]"
    ),
    "falling index": Fault(
        "mldsa/hints.h", "hints[at] <= hints[at - 1]", "hints[at] == hints[at - 1]"
    ),
    "falling count": Fault("mldsa/hints.h", "end < at ||", ""),
    "count above omega": Fault(
        "mldsa/hints.h",
        "|| end > p->omega",
        "",
        also=("smaller(read_once(counts + row), p->omega)", "counts[row]"),
    ),
    "non-zero padding": Fault("mldsa/hints.h", "hints[at] != 0", "false"),
    "a byte long": Fault("api/verification.h", ".length != sig_bytes", ".length < sig_bytes"),
}


@each_of([each for each in PORTABLE if each.scheme == "ml-dsa-44-lowmem"])
@pytest.mark.parametrize("name", FAULTS)
@pytest.mark.sample("z at the bound-ml-dsa-44-lowmem/opt")
def test_a_verifier_without_one_check_is_caught(implementation, forged, name, tmp_path):
    directory = tree_with(FAULTS[name]) / implementation.directory.relative_to(SOURCE_ROOT)
    faulty = Implementation.at(directory)
    found = mismatches(Host(faulty, replace(QEMU, opt="debug", build_dir=tmp_path)), forged)
    assert found and all(line.startswith(name) and "should fail" in line for line in found)
