"""Each check catches a fault planted for it (planted.c)."""

import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from dilithium_lowmem.base.algorithms import named
from dilithium_lowmem.base.errors import RunError
from dilithium_lowmem.commands.cli import Options
from dilithium_lowmem.commands.vectors import compare
from dilithium_lowmem.firmware.select import Implementation, select
from dilithium_lowmem.run import make_runner
from dilithium_lowmem.vectors import suites
from dilithium_lowmem.vectors.checks import Result
from tests.support.contract import Contract
from tests.support.implementations import QEMU, SANITISED, Host, arm

ALGORITHM = named("ML-DSA-44")


@pytest.fixture(scope="module")
def real():
    return select(["ml-dsa-44-lowmem/opt"])[0]


@pytest.fixture(scope="module")
def planted(real, tmp_path_factory):
    directory = tmp_path_factory.mktemp("planted") / "planted/opt"
    directory.mkdir(parents=True)
    shutil.copy(Path(__file__).with_name("planted.c"), directory / "planted.h")
    (directory / "api.h").write_text(f'#include "{real.directory}/api.h"\n')
    (directory / "sign.c").write_text(
        f'#define REAL_SOURCE "{real.directory}/sign.c"\n#include "planted.h"\n'
    )
    return Implementation.at(directory)


@pytest.fixture(scope="module")
def build_dir(tmp_path_factory):
    return tmp_path_factory.mktemp("build")


@pytest.fixture(scope="module")
def config(build_dir):
    return replace(QEMU, opt="size", build_dir=build_dir)


def opening(length):
    return Contract(ALGORITHM).working(f"{length} bytes", bytes(length))[-1]


def mismatches(target, *vectors):
    result = Result()
    target.server().check(vectors, result)
    return result.mismatches


@pytest.mark.long
def test_wrong_output_fails_the_script_and_spares_the_others(planted, real, config, capsys):
    assert compare(Options([planted, real], config, make_runner(config.platform), jobs=1)) == 1
    output = capsys.readouterr().out
    assert "FAIL planted/opt: dilithium-py: sm for the 1024-byte message differs" in output
    assert "FAIL planted/opt: NIST KAT: count 0: the record's SHA-256 is" in output
    assert "FAIL planted/opt: rare paths: most-rounds: crypto_sign_signature drew" in output
    assert "ok   ml-dsa-44-lowmem/opt: dilithium-py 12, NIST KAT 1, rare paths 14" in output
    assert "1 of 2 implementations agree" in output


def test_wrong_signature_in_rare_paths(planted, config):
    result = suites.rare_paths(arm(planted, config).server())
    assert sum("the signature has the wrong SHA-256" in line for line in result.mismatches) == 14


def test_stray_writes(planted, config):
    assert mismatches(arm(planted, config), opening(3), opening(4), opening(5)) == [
        "3 bytes: crypto_sign_open wrote where it may not, in or around buffer argument 0",
        "5 bytes: crypto_sign_open wrote where it may not, in or around buffer argument 3",
    ]


def test_a_verifier_that_accepts_everything(planted, config):
    vector = next(Contract(ALGORITHM).non_canonical_hints())
    assert mismatches(arm(planted, config), vector) == [
        "falling index: crypto_sign_verify returned 0, but should fail"
    ]


def test_a_crash_names_its_vector(planted, config):
    with pytest.raises(RunError, match="7 bytes: crypto_sign_open did not return"):
        mismatches(arm(planted, config), opening(4), opening(7), opening(3))


@pytest.mark.long
def test_a_read_one_byte_too_far(planted, build_dir):
    host = Host(planted, replace(SANITISED, build_dir=build_dir))
    with pytest.raises(RunError, match=r"(?s)6 bytes: crypto_sign_open .*READ of size 1"):
        mismatches(host, opening(4), opening(6))
