"""The vectors and the API's contract on the Cortex-M3 and ARMv6-M."""

import pytest

from dilithium_lowmem.base.errors import RunError
from dilithium_lowmem.firmware.build import Config
from dilithium_lowmem.run import make_runner
from dilithium_lowmem.vectors import suites
from dilithium_lowmem.vectors.checks import Result
from dilithium_lowmem.vectors.target import Target
from tests.support.contract import contract_vectors
from tests.support.implementations import ALL, algorithm_of, arm, expected_rounds

# Each core meets every setting, every level and both versions.
SAMPLE = {
    "mps2-an385": (
        "ml-dsa-44-lowmem/asm",
        "ml-dsa-65-lowmem/opt",
        "dilithium2-lowmem/tiny",
        "m4-asm-ntt/dilithium5",
    ),
    "microbit": (
        "dilithium5-lowmem/asm",
        "dilithium3-lowmem/opt",
        "ml-dsa-44-lowmem/tiny",
        "m4-asm-ntt/dilithium2",
    ),
}
# Their signing alone takes more stack than the microbit's 64 KiB.
TOO_LARGE = [each for each in ALL if each.name in ("m4-asm-ntt/dilithium5", "m4-asm-ntt/ml-dsa-87")]


def matrix(beyond_the_sample=ALL):
    """Those beyond it go to the two cores in turn."""
    cases = [
        pytest.param(platform, each, id=f"{platform}-{each.name}")
        for turn, (platform, names) in enumerate(SAMPLE.items())
        for each in ALL
        if each.name in names or each in beyond_the_sample[turn::2]
        if not (platform == "microbit" and each in TOO_LARGE)
    ]
    return pytest.mark.parametrize(("platform", "implementation"), cases)


def test_the_sample_exists():
    assert {name for names in SAMPLE.values() for name in names} <= {each.name for each in ALL}


@matrix()
@pytest.mark.sample("microbit-dilithium5-lowmem/asm", "mps2-an385-ml-dsa-44-lowmem/asm")
def test_vectors_on_qemu(platform, implementation):
    target = arm(implementation, Config(platform=platform))
    assert suites.testvectors(target.testvectors(), expected_rounds(implementation)) == Result(12)
    server = target.server()
    assert suites.nist_kat(server) == Result(1)
    if server.algorithm.is_ml_dsa:
        result = suites.rare_paths(server)
        assert result.count >= 13
        assert result.mismatches == []


@matrix(beyond_the_sample=())
@pytest.mark.sample("mps2-an385-ml-dsa-44-lowmem/asm")
def test_contract_on_qemu(platform, implementation):
    """It has buffers at every alignment, on which ARMv6-M would fault."""
    result, contract = Result(), contract_vectors(algorithm_of(implementation))
    assert arm(implementation, Config(platform=platform)).server().check(contract, result)
    assert result.mismatches == []


@matrix(beyond_the_sample=())
@pytest.mark.sample("mps2-an385-ml-dsa-44-lowmem/asm")
def test_nist_kat_on_the_simulator(platform, implementation):
    target = Target(implementation, Config(platform=platform), make_runner(platform, "sim"))
    assert suites.nist_kat(target.server()) == Result(1)


@pytest.mark.long
@pytest.mark.parametrize("runner", ["qemu", "sim"])
@pytest.mark.parametrize("implementation", TOO_LARGE, ids=lambda each: each.name)
def test_what_is_too_large_for_the_microbit_says_so(implementation, runner):
    running = make_runner("microbit", runner, timeout=5 if runner == "qemu" else None)
    target = Target(implementation, Config(platform="microbit"), running)
    with pytest.raises(RunError) as failure:
        suites.nist_kat(target.server())
    assert "stack overflow" in f"{failure.value} {failure.value.output.decode()}"
