"""Dilithium-AES through the engine and on the small cores, and what keeps it apart from SHAKE."""

import json
from dataclasses import replace
from hashlib import sha256
from importlib.resources import files
from unittest.mock import Mock

import pytest

from dilithium_lowmem.base.algorithms import AES_VARIANTS, named
from dilithium_lowmem.bench import inputs
from dilithium_lowmem.firmware.build import Config
from dilithium_lowmem.vectors import api, reference, suites
from dilithium_lowmem.vectors.checks import Result, Vector
from tests.support.implementations import ALL, QEMU, algorithm_of, arm, each_of

AES = [each for each in ALL if algorithm_of(each).is_aes]
ENGINE = Config("nucleo-wb55")
RECORDS = json.loads(files("dilithium_lowmem.vectors").joinpath("dilithium-aes.json").read_bytes())


@each_of(AES)
@pytest.mark.sample("dilithium2aes*")
def test_nist_kat_through_the_engine(implementation):
    assert suites.nist_kat(arm(implementation, ENGINE).server()) == Result(1)


@pytest.mark.long  # the engine's model is in Python
@each_of(AES)
def test_the_records_through_the_engine(implementation):
    assert suites.aes_records(arm(implementation, ENGINE).server()) == Result(10)


@pytest.mark.long
@each_of(AES)
@pytest.mark.parametrize("platform", ["mps2-an385", "microbit"])
def test_the_records_on_the_small_cores(implementation, platform):
    target = arm(implementation, replace(QEMU, platform=platform))
    assert suites.aes_records(target.server()) == Result(10)


@pytest.mark.parametrize("name", AES_VARIANTS)
def test_the_python_reference_gives_the_designers_digests(name):
    record = next(each for each in RECORDS if each["parameterSet"] == name)
    pk, sk = reference.keypair(named(name), bytes.fromhex(record["seed"]))
    signature = reference.signature(named(name), sk, bytes.fromhex(record["message"]), b"")
    digests = [sha256(each).hexdigest() for each in (pk, sk, signature)]
    assert digests == [record[f"{each}Sha256"] for each in ("pk", "sk", "signature")]


def test_a_signature_of_the_shake_variant_is_refused():
    plain, result = named("Dilithium2"), Result()
    pk, sk = reference.keypair(plain, bytes(32))
    call = api.verify(pk, b"hi", reference.signature(plain, sk, b"hi", b""))
    assert len(arm(AES[0]).server().check([Vector("SHAKE", call, succeeds=False)], result)) == 1
    assert result.mismatches == []


@pytest.mark.parametrize("name", AES_VARIANTS)
@pytest.mark.parametrize("count", [1, pytest.param(16, marks=pytest.mark.long)])
def test_the_default_inputs_take_the_rounds_that_they_state(name, count):
    table = json.loads(inputs.DEFAULT_INPUTS.read_bytes())
    stated, plain = ([e["rounds"] for e in table[x]] for x in (name, name.removesuffix("-AES")))
    assert stated[0] == 1 and (len(stated), sum(stated)) == (len(plain), sum(plain))
    for each, expected in zip(
        inputs.load(inputs.DEFAULT_INPUTS, name)[:count], stated, strict=False
    ):
        scheme = reference.scheme(named(name))
        scheme._expand_mask_vector = Mock(wraps=scheme._expand_mask_vector)
        scheme.sign(reference.keypair(named(name), each.seed)[1], each.message)
        assert scheme._expand_mask_vector.call_count == expected
