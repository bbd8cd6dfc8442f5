"""`mu` and `sign --signature` for plain files, with PyPI's cryptography as the HSM."""

import base64
import hashlib
from pathlib import Path

from cryptography.hazmat.primitives.asymmetric import mldsa

from tests.support.keys import PK, SEED, VERIFIER, flipped

HSM = mldsa.MLDSA44PrivateKey.from_seed_bytes(SEED)
MESSAGE = b"an image" * 10_000
SIGN = "sign pk image -o out --signature theirs"


def test_mu_is_that_of_the_standard(tool):
    key_hash = hashlib.shake_256(PK).digest(64)
    digest = bytes.fromhex("0609608648016503040201") + hashlib.sha256(MESSAGE).digest()
    for options, formatted in {
        "": b"\0\0" + MESSAGE,
        "--context boot": b"\0\4boot" + MESSAGE,
        "--context-hex 00ff --prehash sha256": b"\1\2\0\xff" + digest,
    }.items():
        tool(f"mu pk image -o mu --force {options}", pk=PK, image=MESSAGE)
        assert Path("mu").read_bytes() == hashlib.shake_256(key_hash + formatted).digest(64)


def test_a_signature_from_outside_is_verified_and_written_raw(tool):
    tool("mu pk image -o mu --context boot", pk=PK, image=MESSAGE)
    signature = HSM.sign_mu(Path("mu").read_bytes())
    for spelling in signature, base64.b64encode(signature):
        tool(f"{SIGN} --context boot", theirs=spelling)
        assert Path("out").read_bytes() == signature
    VERIFIER.verify(signature, MESSAGE, b"boot")


def test_a_wrong_signature_is_refused_with_its_cause(tool):
    tool("mu pk image -o mu", pk=PK, image=MESSAGE)
    mu = Path("mu").read_bytes()
    good = HSM.sign_mu(mu)
    for cause, signature in [
        ("not valid", flipped(good, 99)),
        ("not valid", HSM.sign(MESSAGE, b"another context")),
        ("2419 bytes", good[:-1]),
        ("signed as a message", HSM.sign(mu)),
    ]:
        assert cause in tool(SIGN, status=2, theirs=signature)
        assert not Path("out").exists()
    assert "not allowed" in tool(f"{SIGN} --deterministic", status=2, theirs=good)


def test_no_input_and_no_other_file_is_replaced(tool):
    for _ in range(2):
        tool("mu pk image -o mu", pk=PK, image=MESSAGE)
    assert "--force" in tool("mu pk image -o seed", status=2, seed=SEED.hex())
    assert "an input" in tool("mu pk image -o image --force", status=2)
    signature = HSM.sign_mu(Path("mu").read_bytes())
    assert "an input" in tool(
        "sign pk image -o theirs --signature theirs", status=2, theirs=signature
    )
