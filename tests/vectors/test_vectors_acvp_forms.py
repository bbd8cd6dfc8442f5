"""ACVP's files read the same in each form in which NIST delivers them."""

import json
from hashlib import sha256, shake_256

import pytest

from dilithium_lowmem.base.algorithms import ALGORITHMS
from dilithium_lowmem.base.errors import HarnessError
from dilithium_lowmem.firmware.select import select
from dilithium_lowmem.vectors import acvp, acvp_files, reference, suites
from dilithium_lowmem.vectors.checks import Result
from tests.support.implementations import arm

ALGORITHM = ALGORITHMS["ML-DSA-44"]
SEED, MESSAGE = bytes(range(32)), b"message"
ANSWERS = {"keyGen": ("pk", "sk"), "sigGen": ("signature",), "sigVer": ("testPassed",)}


@pytest.fixture
def tests():
    pk, sk = reference.keypair(ALGORITHM, SEED)
    signature = reference.signature(ALGORITHM, sk, MESSAGE, bytes(32))
    signed = {"message": MESSAGE.hex(), "context": "", "signature": signature.hex()}
    return {
        "keyGen": {"seed": SEED.hex(), "pk": pk.hex(), "sk": sk.hex()},
        "sigGen": {"sk": sk.hex(), **signed},
        "sigVer": {"pk": pk.hex(), "testPassed": True, **signed},
    }


def vector_set(mode, test):
    group = {"tgId": 1, "parameterSet": ALGORITHM.name, "deterministic": True}
    group |= {"signatureInterface": "external", "preHash": "pure", "tests": [{"tcId": 7, **test}]}
    return {"mode": mode, "testGroups": [group]}


def write(path, document, as_sent=False):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps([{"acvVersion": "1.0"}, document] if as_sent else document))


def write_plain(directory, tests, as_sent=False):
    for mode, test in tests.items():
        write(directory / f"{mode}.json", vector_set(mode, test), as_sent)
    return directory


def write_apart(directory, tests, as_sent=False):
    for mode, test in tests.items():
        answers = {"tcId": 7} | {name: test[name] for name in ANSWERS[mode]}
        questions = {name: test[name] for name in test if name not in answers}
        folder = directory / f"ML-DSA-{mode}-FIPS204"
        write(folder / "prompt.json", vector_set(mode, questions), as_sent)
        results = {"testGroups": [{"tgId": 1, "tests": [answers]}]}
        write(folder / "expectedResults.json", results, as_sent)
    return directory


def load(directory):
    return acvp.load(directory, [ALGORITHM.name])[ALGORITHM.name]


@pytest.mark.parametrize("as_sent", [False, True])
@pytest.mark.parametrize("form", [write_plain, write_apart])
def test_every_form_reads_the_same(tests, tmp_path, form, as_sent):
    assert load(form(tmp_path / "a", tests, as_sent)) == load(write_plain(tmp_path / "b", tests))


def test_the_revision_with_seed_keys_runs_beside_the_first(tests, tmp_path):
    write_apart(tmp_path, tests)
    by_seed = {name: value for name, value in tests["sigGen"].items() if name != "sk"}
    revision = vector_set("sigGen", by_seed | {"seed": SEED.hex()})
    write(tmp_path / "ML-DSA-sigGen-FIPS204-tr1/internalProjection.json", revision)
    first, second = load(tmp_path).library["sigGen"]
    assert first == second


@pytest.mark.parametrize("implementation", ["asm", pytest.param("opt", marks=pytest.mark.long)])
def test_seed_keys_reach_the_signer_from_seeds_by_every_interface(tests, tmp_path, implementation):
    _, sk = reference.keypair(ALGORITHM, SEED)
    rnd, context = b"r" * 32, b"context"
    sha256_oid = bytes.fromhex("0609608648016503040201")
    pure = b"\0\7" + context + MESSAGE
    mu = shake_256(sk[64:128] + pure).digest(64)
    interfaces = [
        (pure, {}),
        (b"\1\7" + context + sha256_oid + sha256(MESSAGE).digest(), {"preHash": "preHash"}),
        (MESSAGE, {"signatureInterface": "internal"}),
        (pure, {"signatureInterface": "internal", "externalMu": True}),
    ]
    test = {"seed": SEED, "message": MESSAGE, "context": context, "rnd": rnd, "mu": mu}
    groups = []
    for formatted, interface in interfaces:
        test["signature"] = reference.scheme(ALGORITHM)._sign_internal(sk, formatted, rnd)
        [group] = vector_set("sigGen", {x: test[x].hex() for x in test})["testGroups"]
        groups.append(group | interface | {"deterministic": False, "hashAlg": "SHA2-256"})
    write(write_plain(tmp_path, tests) / "sigGen.json", {"mode": "sigGen", "testGroups": groups})

    vectors = load(tmp_path).from_seed
    assert all(each.call.function.startswith("dilithium_seed_sign") for each in vectors)
    server = arm(*select([f"ml-dsa-44-lowmem/{implementation}"])).seed_server()
    assert suites.given(server, vectors) == Result(4)


def test_a_prompt_without_its_answers_is_named(tests, tmp_path):
    results = write_apart(tmp_path, tests) / "ML-DSA-sigVer-FIPS204/expectedResults.json"
    results.write_text(results.read_text().replace('"tcId": 7', '"tcId": 8'))
    with pytest.raises(HarnessError, match=r"prompt\.json: .* has no answer to tcId 7"):
        load(tmp_path)
    results.unlink()
    with pytest.raises(HarnessError, match=r"expectedResults\.json must lie beside it"):
        load(tmp_path)


def test_a_file_past_the_limits_is_refused(tests, tmp_path):
    path = write_plain(tmp_path, tests) / "keyGen.json"
    path.write_text("[" * 1_000_000)
    with pytest.raises(HarnessError, match=r"keyGen\.json: it is nested more than 32 levels"):
        load(tmp_path)
    with path.open("wb") as file:
        file.truncate(2**30)
    with pytest.raises(
        HarnessError, match=rf"keyGen\.json: it is over {acvp_files.MAX_FILE_BYTES}"
    ):
        load(tmp_path)
