"""The API's contract (support/contract.py), and its use from a program that is not ours."""

import shutil

import pytest

from dilithium_lowmem.base.paths import SOURCE_ROOT
from dilithium_lowmem.firmware.build import build_library
from dilithium_lowmem.firmware.select import select
from dilithium_lowmem.firmware.toolchain import cross_tool
from dilithium_lowmem.vectors.checks import Result
from tests.support.commands import run
from tests.support.contract import contract_vectors
from tests.support.firmware import CORES
from tests.support.implementations import (
    ALL,
    PORTABLE,
    QEMU,
    SAMPLED,
    SANITISED,
    SIMULATOR,
    Host,
    algorithm_of,
    arm,
    each_of,
    sample,
)


@pytest.fixture
def contract(implementation):
    return contract_vectors(algorithm_of(implementation))


def broken_promises(target, vectors):
    result = Result()
    assert len(target.server().check(vectors, result)) > 0
    return result.mismatches


@each_of(ALL)
@pytest.mark.sample("ml-dsa-44-lowmem/*", "dilithium2-lowmem/asm")
def test_contract_on_qemu(implementation, contract):
    assert broken_promises(arm(implementation), contract) == []


@each_of(PORTABLE)
@pytest.mark.sample("ml-dsa-44-lowmem/opt")
def test_contract_under_sanitisers(implementation, contract):
    assert broken_promises(Host(implementation, SANITISED), contract) == []


@each_of(sample(0))
@pytest.mark.sample("dilithium2-lowmem/asm")
def test_unaligned_buffers_on_the_simulator(implementation, contract):
    vectors = [v for v in contract if v.name.startswith("every_alignment: first buffer at 1 ")]
    assert broken_promises(arm(implementation, SIMULATOR), vectors) == []


@pytest.mark.long
@each_of(select(["ml-dsa-44-lowmem/asm"]))
def test_contract_on_the_simulator(implementation, contract):
    """QEMU has run the same contract on the same code of every implementation."""
    assert broken_promises(arm(implementation, SIMULATOR), contract) == []


FOREIGN_MAIN = """
#include "api.h"

static uint8_t pk[CRYPTO_PUBLICKEYBYTES], sk[CRYPTO_SECRETKEYBYTES], sm[CRYPTO_BYTES + 1], m[1];
const char algorithm[] = CRYPTO_ALGNAME;

int main(void)
{
    size_t length;
    int status = crypto_sign_keypair(pk, sk);
    status |= crypto_sign(sm, &length, m, 1, sk);
    status |= crypto_sign_open(m, &length, sm, length, pk);
    status |= crypto_sign_signature(sm, &length, m, 1, sk);
    status |= crypto_sign_verify(sm, length, m, 1, pk);
#if ML_DSA
    status |= crypto_sign_ctx(sm, &length, m, 1, m, 1, sk);
    status |= crypto_sign_open_ctx(m, &length, sm, length, m, 1, pk);
    status |= crypto_sign_signature_ctx(sm, &length, m, 1, m, 1, sk);
    status |= crypto_sign_verify_ctx(sm, length, m, 1, m, 1, pk);
#endif
    return status;
}
"""

FOREIGN_RANDOMBYTES = """
#include <stddef.h>

int randombytes(uint8_t *out, size_t length)
{
    return out && length ? -1 : 0;
}
"""


@each_of(ALL)
@pytest.mark.sample(*SAMPLED)
def test_archives_link_into_a_foreign_program(implementation, tmp_path):
    """The C library's own start-up and linker script, none of our HAL, no discarded sections."""
    archive = build_library(implementation, QEMU)
    (tmp_path / "main.c").write_text(FOREIGN_MAIN)
    (tmp_path / "random").mkdir()
    # Half of the programs define the function under its plain name, without our header.
    header = '"randombytes.h"' if "ml-dsa" in implementation.name else "<stdint.h>"
    (tmp_path / "random/random.c").write_text(f"#include {header}\n{FOREIGN_RANDOMBYTES}")
    shutil.copy(SOURCE_ROOT / "common/randombytes.h", tmp_path / "random")
    command = [
        cross_tool("gcc"),
        *CORES["m4"],
        *("-std=c99", "-pedantic", "-Wall", "-Wextra", "-Werror", "--specs=nosys.specs"),
        f"-DML_DSA={int(implementation.algorithm.startswith('ML-DSA'))}",
        f"-I{implementation.directory}",
        *("main.c", "random/random.c", archive, archive.with_name("libsymcrypto.a")),
    ]
    run(*command, cwd=tmp_path)
