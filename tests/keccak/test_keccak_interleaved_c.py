"""The C that 32-bit cores get by default: its results, its cycles and its frame."""

import hashlib
from random import Random

import pytest

from dilithium_lowmem.base.paths import SOURCE_ROOT
from dilithium_lowmem.sim import Machine
from tests.support import cache, compiler
from tests.support.commands import run
from tests.support.firmware import CORES, DISCOVERY, link
from tests.support.ship import make_dist, write_consumer

IN_C = "-DKECCAKF1600_PORTABLE"
WARNINGS = "-std=c99", "-pedantic", "-Wall", "-Wextra", "-Wshadow", "-Wconversion", "-Werror"
SOURCE = "common/keccak/keccakf1600.c"
CYCLE_LIMIT = 15_000
FRAME_LIMIT = 96  # that of the small C


@pytest.fixture(scope="module", params=["-Os", "-O2"])
def machine(request):
    code = compiler.objects(compiler.ARM_GCC, *CORES["m4"], request.param, IN_C, *WARNINGS, SOURCE)
    main = cache.text_file("main.c", "int main(void) { return 0; }\n")
    return Machine(link(DISCOVERY, "-O2", main, "common/keccak/fips202.c", *code), DISCOVERY)


def test_the_permutation_keeps_to_its_cycles_and_frame_whatever_the_state(machine):
    states = bytes(200), b"\xff" * 200, Random(0).randbytes(200)
    calls = [machine.call("KeccakF1600_StatePermute", machine.allocate(each)) for each in states]
    print(calls[0].cycles, calls[0].stack)
    assert len({call.cycles for call in calls}) == 1
    assert calls[0].cycles <= CYCLE_LIMIT
    assert calls[0].stack <= FRAME_LIMIT


def test_shake_at_every_alignment(machine):
    for skew in range(4):
        message = Random(skew).randbytes(301 + skew)
        address = machine.allocate(bytes(skew) + message + bytes(200)) + skew
        machine.call("shake128", address, 497 + skew, address, len(message))
        assert machine.read(address, 497 + skew) == hashlib.shake_128(message).digest(497 + skew)


@pytest.mark.long
def test_dist_has_it(tmp_path):
    dist = make_dist(tmp_path)
    write_consumer(dist)
    sources = dist / "dilithium.c", dist / "consumer.c"
    assert "keccak_lanes" in run("cc", "-E", "-DKECCAKF1600_WORD_BITS=32", sources[0])
    run(compiler.program("cc", "-DKECCAKF1600_WORD_BITS=32", *sources))


@pytest.mark.parametrize("unit", ["ds2/src/ds2.c", "common/dilithium/dilithium.c"])
def test_units_with_their_own_keccak_take_it_unless_they_are_to_be_small(unit):
    command = compiler.ARM_GCC, *CORES["m4"], *WARNINGS
    command += "-Icommon/keccak", "-Icommon/dilithium/include", "-Ids2/include"
    assert "keccak_lanes" in run(*command, "-E", unit, cwd=SOURCE_ROOT)
    assert "keccak_lanes" not in run(
        *command, "-DDILITHIUM_SMALL_CODE", "-E", unit, cwd=SOURCE_ROOT
    )
    run(*command, "-fsyntax-only", unit, cwd=SOURCE_ROOT)
