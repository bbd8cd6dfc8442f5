"""The cycles of ML-DSA-44's verifier at -Os, in the builds whose sizes docs/library.md gives."""

import pytest

from dilithium_lowmem.base.algorithms import KNOWN
from dilithium_lowmem.sim import Machine
from dilithium_lowmem.vectors import reference
from tests.support.builds import ASSEMBLY_FILE, C_FILE, INCLUDES, ONE_ALGORITHM, PROGRAMS
from tests.support.firmware import DISCOVERY, link

OPTIONS = ONE_ALGORITHM, "-DDILITHIUM_ONLY_SETTING=DILITHIUM_LOWMEM", "-DDILITHIUM_NO_TABLES"
SMALL = "-DDILITHIUM_SMALL_CODE"


@pytest.mark.parametrize(
    ("more", "kilocycles"),
    [
        pytest.param([], 2900, id="C"),
        pytest.param([SMALL], 7600, id="small C"),
        pytest.param([SMALL, "-DDILITHIUM_ASSEMBLY", ASSEMBLY_FILE], 4500, id="small assembly"),
    ],
)
def test_it_keeps_to_its_cycles(more, kilocycles):
    algorithm, message = KNOWN["ML-DSA-44"], bytes(59)
    pk, sk = reference.keypair(algorithm, bytes(32))
    signature = reference.signature(algorithm, sk, message, bytes(32))
    elf = link(DISCOVERY, "-Os", *INCLUDES, *OPTIONS, *more, C_FILE, PROGRAMS / "verifier.c")
    machine = Machine(elf, DISCOVERY)
    addresses = [machine.allocate(each) for each in (signature, pk, message)]
    call = machine.call("verify", *addresses, len(message))
    print(call.cycles)
    assert call.r0 == 0 and call.cycles <= 1000 * kilocycles
    assert machine.call("verify", *addresses, len(message) - 1).r0 != 0
