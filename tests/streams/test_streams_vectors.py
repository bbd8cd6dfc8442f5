"""NIST's ACVP files, the rare paths and the forgeries, through seeds, sources and keys' hashes."""

import json
from hashlib import sha256
from importlib.resources import files
from itertools import cycle

import pytest

from dilithium_lowmem import vectors
from dilithium_lowmem.base.algorithms import ALGORITHMS, named
from dilithium_lowmem.vectors import acvp, library
from tests.support.forgery import forged_vectors
from tests.support.tools import given_path

OK, ERROR_SIGNATURE = 0, -1
# Bytes above the smallest workspace: one row, groups of rows, two attempts a pass, and all of A.
SIZES = 0, 1800, 14_000, 70_000
each_level = pytest.mark.parametrize("level", [44, 65, 87])


@pytest.fixture(scope="module")
def acvp_suites():
    return acvp.load(given_path("ACVP_DIR"), ALGORITHMS)


def in_turn(requests):
    return [(size, *request) for size, request in zip(cycle(SIZES), requests, strict=False)]


def subject_of(call):
    _, _, hash_number, _, _, data, context, _ = call.arguments
    form = "_mu" if call.function.endswith("_mu") else ""
    return library.Subject(data.data, context.data, form, hash_number)


def verdicts(server, cases, sizes=SIZES):
    """Verifies each (pk, subject, signature) as a boot loader would, in the sizes in turn."""
    hashes = server.outputs("key_hash", [(0, pk) for pk, _, _ in cases])
    requests = [
        (subject.hash, key_hash, subject.data, subject.context)
        for key_hash, (_, subject, _) in zip(hashes, cases, strict=True)
    ]
    computed = server.outputs("mu", requests)
    requests = [
        (size, key_hash, subject.data if subject.form == "_mu" else mu, sig, pk, sig, pk)
        for size, key_hash, mu, (pk, subject, sig) in zip(
            cycle(sizes), hashes, computed, cases, strict=False
        )
    ]
    return [reply.status for reply in server("verify_stored", requests)]


def expected(cases):
    assert {vector.succeeds for vector in cases} == {False, True}
    return [OK if vector.succeeds else ERROR_SIGNATURE for vector in cases]


@each_level
@pytest.mark.sample("44")
def test_acvp_keys_from_seeds(server_for, acvp_suites, level):
    cases = acvp_suites[f"ML-DSA-{level}"].library["keyGen"]
    requests = in_turn([subject_of(vector.call).data] for vector in cases)
    keys = [(OK, (pk, library.tr_of_secret_key(sk))) for pk, sk in (v.outputs for v in cases)]
    assert server_for(level)("seed_public_key", requests) == keys


@each_level
@pytest.mark.sample("44")
def test_acvp_verification(server_for, acvp_suites, level):
    cases = acvp_suites[f"ML-DSA-{level}"].library["sigVer"]
    calls = [vector.call for vector in cases]
    given = [(call.arguments[4].data, subject_of(call), call.arguments[3].data) for call in calls]
    assert verdicts(server_for(level), given) == expected(cases)


@each_level
@pytest.mark.long
def test_acvp_signatures_verify(server_for, acvp_suites, level):
    """The signing groups give no seeds, so they can test only mu and verification."""
    server, cases = server_for(level), acvp_suites[f"ML-DSA-{level}"].library["sigGen"]
    keys = server.outputs("derive_public_key", [(0, v.call.arguments[4].data) for v in cases])
    given = [(pk, subject_of(v.call), *v.outputs) for pk, v in zip(keys, cases, strict=True)]
    assert verdicts(server, given) == [OK] * len(cases)


def signatures_from_seeds(server, cases):
    """The SHA-256 of the deterministic signature of each (seed, M')."""
    keys = server("seed_public_key", in_turn([seed] for seed, _ in cases))
    requests = in_turn(
        (seed, library.internal(key.outputs[1], formatted).data)
        for key, (seed, formatted) in zip(keys, cases, strict=True)
    )
    return [sha256(signature).digest() for signature in server.outputs("seed_sign", requests)]


@each_level
@pytest.mark.long
def test_acvp_rejection_cases_from_seeds(server_for, acvp_suites, level):
    cases = acvp_suites[f"ML-DSA-{level}"].rejections
    given = [(case.seed, case.formatted_message) for case in cases]
    assert signatures_from_seeds(server_for(level), given) == [c.signature_hash for c in cases]


@each_level
@pytest.mark.sample("44")
def test_rare_paths_from_seeds(server_for, level):
    records = json.loads(files(vectors).joinpath("rare-paths.json").read_bytes())
    records = [record for record in records if record["parameterSet"] == f"ML-DSA-{level}"]
    given = [(bytes.fromhex(r["seed"]), bytes(2) + bytes.fromhex(r["message"])) for r in records]
    digests = [bytes.fromhex(record["signatureSha256"]) for record in records]
    assert signatures_from_seeds(server_for(level), given) == digests


@each_level
@pytest.mark.sample("44")
def test_forgeries(server_for, level):
    cases, given = forged_vectors(named(f"ML-DSA-{level}")), []
    for vector in cases:
        sig, message, *context, pk = (a.data for a in vector.call.arguments if hasattr(a, "data"))
        given.append((pk, library.Subject(message, *context), sig))
    for size in SIZES[0], SIZES[1], SIZES[-1]:
        assert verdicts(server_for(level), given, [size]) == expected(cases)
