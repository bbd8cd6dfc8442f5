"""testvectors.py as users run it, with ACVP files made here by dilithium-py."""

import json
import sys
from hashlib import sha256, sha512, shake_256

import pytest

from dilithium_lowmem.base.algorithms import named
from dilithium_lowmem.base.paths import SOURCE_ROOT
from dilithium_lowmem.commands.vectors import main
from dilithium_lowmem.vectors import acvp, reference, suites
from dilithium_lowmem.vectors.protocol import VectorError, decode
from tests.support.commands import attempt
from tests.support.contract import flipped, pattern

ALGORITHM = named("ML-DSA-44")
SELECTION = ["-p", "mps2-an386", "ml-dsa-44-lowmem/asm"]


@pytest.fixture
def documents():
    seed, rnd, context = pattern("seed", 32), pattern("rnd", 32), pattern("context", 255)
    message = pattern("message", acvp.MAX_MESSAGE_BYTES)
    pk, sk = reference.keypair(ALGORITHM, seed)
    plain, hedged = (
        reference.signature(ALGORITHM, sk, message, r, context) for r in (bytes(32), rnd)
    )

    # The two other interfaces can say the same as the pure one.
    formatted = bytes([0, len(context)]) + context + b"short"
    mu = shake_256(sk[64:128] + formatted).digest(64)
    short = {"pk": pk, "sk": sk}
    short["signature"] = reference.signature(ALGORITHM, sk, b"short", bytes(32), context)
    oid = bytes.fromhex("0609608648016503040203")
    of_digest = reference.scheme(ALGORITHM)._sign_internal(
        sk, bytes([1, len(context)]) + context + oid + sha512(message).digest(), bytes(32)
    )

    def test(number, **fields):
        texts = {k: v.hex().upper() if isinstance(v, bytes) else v for k, v in fields.items()}
        return {"tcId": number, **texts}

    def group(*tests, **fields):
        return {"tgId": 1, "parameterSet": ALGORITHM.name, **fields, "tests": list(tests)}

    pure = {"signatureInterface": "external", "preHash": "pure"}
    internal = {"signatureInterface": "internal", "preHash": "none"}
    inputs = {"pk": pk, "sk": sk, "message": message, "context": context}
    groups = {
        "keyGen": [group(test(1, seed=seed, pk=pk, sk=sk))],
        "sigGen": [
            group(test(2, **inputs, signature=plain), **pure, deterministic=True),
            group(test(3, **inputs, signature=hedged, rnd=rnd), **pure, deterministic=False),
            group(
                test(4, **inputs, signature=of_digest, hashAlg="SHA2-512"),
                **pure | {"preHash": "preHash"},
                deterministic=True,
            ),
            group(test(6, **short, mu=mu), **internal, externalMu=True, deterministic=True),
        ],
        "sigVer": [
            group(
                test(7, **inputs, signature=plain, testPassed=True),
                test(8, **inputs, signature=flipped(plain, 40), testPassed=False),
                **pure,
            ),
            group(
                test(9, **short, message=formatted, testPassed=True), **internal, externalMu=False
            ),
        ],
    }
    hashes = {"keyHash": sha256(pk + sk), "signatureHash": sha256(short["signature"])}
    rejection = {"parameterSet": ALGORITHM.name, "seed": seed.hex(), "mPrime": formatted.hex()}
    rejection |= {name: value.hexdigest() for name, value in hashes.items()}
    files = {mode: {"mode": mode, "testGroups": groups[mode]} for mode in groups}
    return files | {"rejection-kats": [rejection]}


def write(directory, documents, layout="{}.json", encoding="utf-8"):
    for mode, document in documents.items():
        path = directory / (layout if mode in acvp.MODES else "{}.json").format(mode)
        path.parent.mkdir(exist_ok=True)
        path.write_text(json.dumps(document), encoding=encoding)
    return directory


def load(directory):
    return acvp.load(directory, [ALGORITHM.name])


def first_test(documents, mode, group=0):
    return documents[mode]["testGroups"][group]["tests"][0]


@pytest.mark.long
def test_script_runs_every_acvp_group(documents, tmp_path):
    write(tmp_path, documents)
    command = [sys.executable, SOURCE_ROOT / "testvectors.py", *SELECTION, "--acvp", "."]
    done = attempt(*command, cwd=tmp_path)
    assert done.returncode == 0, done.stdout + done.stderr
    assert "run by qemu" in done.stdout
    assert "rare paths 14, ACVP keyGen 1, ACVP sigGen 4, ACVP sigVer 3, " in done.stdout
    assert "ACVP rejection cases 1, ACVP again by the pqm4 API 5\n" in done.stdout
    assert "skipped" not in done.stdout


@pytest.mark.long
def test_an_outside_directory_reports_what_it_skips(documents, tmp_path, capsys):
    ours, outside = SOURCE_ROOT / "crypto_sign/ml-dsa-44-lowmem/opt", tmp_path / "other/impl"
    outside.mkdir(parents=True)
    for name in ("api.h", "sign.c"):
        (outside / name).write_text(f'#include "{ours / name}"\n')
    selection = ["-p", "mps2-an386", "--scheme-dir", str(outside), "other/impl"]
    assert main([*selection, "--acvp", str(write(tmp_path, documents))]) == 0
    output = capsys.readouterr().out
    assert "ACVP keyGen 1, ACVP sigGen 2, ACVP sigVer 2\n" in output
    assert "sigGen pre-hash 1, sigGen external mu 1, sigVer internal 1, rejection cases 1" in output


@pytest.mark.long
def test_wrong_acvp_answers_are_named(documents, tmp_path, capsys):
    first_test(documents, "keyGen")["seed"] = "00" * 32
    first_test(documents, "sigGen", 1)["rnd"] = "00" * 32
    first_test(documents, "sigVer")["testPassed"] = False
    first_test(documents, "sigGen", 2)["hashAlg"] = "SHA3-512"
    documents["rejection-kats"][0]["mPrime"] = "00"
    assert main([*SELECTION, "--acvp", str(write(tmp_path, documents))]) == 1
    failures = [line for line in capsys.readouterr().out.splitlines() if line.startswith("FAIL")]
    assert [line.split(": ")[:3] for line in failures] == [
        ["FAIL ml-dsa-44-lowmem/asm", f"ACVP {suite}", name]
        for suite, name in (
            ("keyGen", "tcId 1"),
            ("sigGen", "tcId 3"),
            ("sigGen", "tcId 4"),
            ("sigVer", "tcId 7"),
            ("rejection cases", "record 1"),
            *(("again by the pqm4 API", f"tcId {number}") for number in (1, 3, 7)),
        )
    ]


def test_acvp_that_runs_nothing_is_no_pass(documents, tmp_path, capsys):
    directory = str(write(tmp_path, documents))
    assert main(["dilithium2-lowmem", "--acvp", directory]) == 1
    assert "no ML-DSA scheme is selected" in capsys.readouterr().err
    assert main(["ml-dsa-65-lowmem", "--acvp", directory]) == 1
    assert "no keyGen test that ML-DSA-65 can run" in capsys.readouterr().err
    assert main(["--acvp", str(tmp_path / "absent")]) == 1
    assert "absent does not exist" in capsys.readouterr().err


@pytest.mark.parametrize(
    "variant",
    [
        {"layout": "ML-DSA-{}-FIPS204/internalProjection.json"},
        {"encoding": "utf-8-sig"},
        {"encoding": "utf-16"},
    ],
    ids=str,
)
def test_other_layouts_read_the_same(documents, tmp_path_factory, variant):
    plain, other = (tmp_path_factory.mktemp("acvp") for _ in range(2))
    assert load(write(other, documents, **variant)) == load(write(plain, documents))


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        (b"", "not JSON"),
        (b'{"mode": "sigGen", "testGroups": [', "not JSON"),
        (b"\xff\xff\xff", "not JSON"),
        (b"[]", "not an ACVP file of mode sigGen"),
        (b'{"mode": "keyGen"}', "not an ACVP file of mode sigGen"),
        (b'{"mode": "sigGen"}', "'testGroups' is missing"),
        (b'{"mode": "sigGen", "testGroups": []}', "'testGroups' is empty"),
        (b'{"mode": "sigGen", "testGroups": [{"parameterSet": "X"}]}', "unknown parameterSet"),
    ],
)
def test_malformed_file(documents, tmp_path, text, complaint):
    (write(tmp_path, documents) / "sigGen.json").write_bytes(text)
    with pytest.raises(VectorError, match=rf"sigGen\.json.*{complaint}"):
        load(tmp_path)


@pytest.mark.parametrize(
    ("mode", "group", "field", "value", "complaint"),
    [
        ("keyGen", 0, "seed", "00", "tcId 1: 'seed' has 1 bytes, not 32"),
        ("keyGen", 0, "pk", "xy", "tcId 1: 'pk' is not hexadecimal"),
        ("sigGen", 0, "signature", None, "tcId 2: 'signature' is missing"),
        ("sigGen", 0, "message", "00" * 8193, "tcId 2: 'message' has 8193 bytes; the limit is"),
        ("sigGen", 1, "rnd", None, "tcId 3: 'rnd' is missing"),
        ("sigGen", 2, "hashAlg", "MD5", "tcId 4: unknown hashAlg 'MD5'"),
        ("sigGen", 3, "mu", "00", "tcId 6: 'mu' has 1 bytes, not 64"),
        ("sigVer", 0, "testPassed", "false", "tcId 7: 'testPassed' is not a bool"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_malformed_test(documents, tmp_path, mode, group, field, value, complaint):
    test = first_test(documents, mode, group)
    del test[field]
    if value is not None:
        test[field] = value
    with pytest.raises(VectorError, match=complaint):
        load(write(tmp_path, documents))


@pytest.mark.parametrize(
    ("records", "complaint"),
    [
        ({}, "'the list' is not a list"),
        ([], "'the list' is empty"),
        ([{"parameterSet": "ML-DSA-44"}], "record 1: 'seed' is missing"),
    ],
)
def test_malformed_rejection_cases(documents, tmp_path, records, complaint):
    with pytest.raises(VectorError, match=rf"rejection-kats\.json.*{complaint}"):
        load(write(tmp_path, documents | {"rejection-kats": records}))


def test_rejection_cases_may_be_absent(documents, tmp_path):
    del documents["rejection-kats"]
    assert load(write(tmp_path, documents))[ALGORITHM.name].rejections == []


def test_missing_files(documents, tmp_path):
    with pytest.raises(VectorError, match=r"has neither keyGen\.json nor"):
        load(tmp_path)
    del documents["sigVer"]
    with pytest.raises(VectorError, match=r"has neither sigVer\.json nor"):
        load(write(tmp_path, documents))


def test_a_short_or_garbled_transcript_is_no_pass():
    expected = [reference.Round(b"\xab", b"\xcd", b"\xef")] * 12
    lines = ["ab", "cd", "ef"] * 12
    assert suites.testvectors(lines, expected).mismatches == []
    for wrong in ([], lines[:-1], [*lines, "ab"], ["AB", *lines[1:]], ["a?", *lines[1:]]):
        assert len(suites.testvectors(wrong, expected).mismatches) == 1
    greeting = "algorithm ML-DSA-44 00000520 00000a00 00000974"
    for wrong in ([], [greeting], ["return 00000000"], [greeting, "return 0000000?"]):
        with pytest.raises(VectorError):
            decode(wrong, 1)
