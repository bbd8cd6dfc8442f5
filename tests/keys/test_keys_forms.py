"""Keys as people have them give the right bytes, or a refusal that names the cause."""

import base64
import datetime
import hashlib
import json
import time
from contextlib import suppress
from pathlib import Path

import cbor2
import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec, mldsa
from cryptography.hazmat.primitives.serialization import Encoding
from hypothesis import given, settings
from hypothesis import strategies as st

from dilithium_lowmem.base.algorithms import ALGORITHMS, named
from dilithium_lowmem.base.errors import HarnessError
from dilithium_lowmem.keys import contents, keyfile, table
from dilithium_lowmem.vectors import reference
from tests.support.keys import (
    PK,
    PREHASH,
    PRIVATE_PEM,
    PUBLIC_PEM,
    SEED,
    SK,
    armour,
    element,
    flipped,
    private_der,
    public_der,
)

DRAFT = "1.3.6.1.4.1.2.267.12.4.4"


def jwk(**parts):
    members = {name: base64.urlsafe_b64encode(x).decode().rstrip("=") for name, x in parts.items()}
    return json.dumps({"kty": "AKP", "alg": "ML-DSA-44", **members}, indent=1)


def cose(public=None, private=None, kty=7):
    parts = {2: b"an id", 1: kty, 3: -48, -1: public, -2: private}
    return cbor2.dumps({label: x for label, x in parts.items() if x is not None})


KEY, ISSUER = (
    mldsa.MLDSA44PrivateKey.from_seed_bytes(SEED),
    ec.derive_private_key(7, ec.SECP256R1()),
)
NAME = x509.Name.from_rfc4514_string("CN=device")
REQUEST = x509.CertificateSigningRequestBuilder(NAME).sign(KEY, None)


def certificate(key):
    day = datetime.datetime(2030, 1, 1)
    builder = x509.CertificateBuilder(NAME, NAME, key.public_key(), 1, day, day)
    return builder.sign(ISSUER, hashes.SHA256()).public_bytes(Encoding.PEM)


def dump(data, group=2, order=1, line="{at:08x}: {digits:39}  {characters}\n"):
    """As xxd prints it, or with an order of -1 as `xxd -e` does."""

    def show(at, row):
        digits = " ".join(word[::order].hex() for _, word in rows(row, group))
        characters = "".join(chr(x) if 32 <= x < 127 else "." for x in row)
        return line.format(at=at, digits=digits, characters=characters)

    return "".join(show(at, row) for at, row in rows(data))


def rows(data, width=16):
    return [(at, data[at : at + width]) for at in range(0, len(data), width)]


def listing(**parts):
    blocks = (
        f"{name}:\n" + ":\n".join(f"    {row.hex(':')}" for _, row in rows(data, 15))
        for name, data in parts.items()
    )
    return "\n".join(["ML-DSA-44 Private-Key:", *blocks])


@pytest.fixture
def read(tool):
    def go(data, flags=""):
        Path("out").unlink(missing_ok=True)
        tool(f"key given out {flags}", given=data)
        return Path("out").read_bytes()

    return go


PRIVATE = {
    "bare seed": private_der(SEED),
    "seed as octets": private_der(element(4, SEED)),
    "bare expanded": private_der(SK),
    "bare pair": private_der(SK + PK),
    "oqs-provider": private_der(element(4, SK + PK)),
    "version 2": private_der(element(4, SK), public=PK),
    "draft": private_der(element(4, SK), DRAFT, PK),
    "HashML-DSA": private_der(SEED, PREHASH),
    "liboqs": SK + PK,
    "JWK": jwk(pub=PK, priv=SEED),
    "listing": listing(seed=SEED, priv=SK, pub=PK),
    "PEM in base64": base64.b64encode(PRIVATE_PEM),
    "COSE_Key": cose(PK, SEED),
    "COSE_Key in hexadecimal": cose(private=SEED).hex(),
    "UTF-16": PRIVATE_PEM.decode().replace("\n", "\r\n").encode("utf-16"),
    "UTF-16 in base64": base64.b64encode(PRIVATE_PEM.decode().encode("utf-16")),
    "JWK in UTF-16": jwk(priv=SEED).encode("utf-16"),
    "and its certificate": PRIVATE_PEM + certificate(KEY),
    "after its chain": certificate(KEY) + certificate(ISSUER) + PRIVATE_PEM,
    "and its public key": PRIVATE_PEM + PUBLIC_PEM,
    "own label": armour(b"ML-DSA-44 PRIVATE KEY", private_der(SEED)),
}
PUBLIC = {
    "HashML-DSA": public_der(oid=PREHASH),
    "rho and t1": public_der(element(0x30, element(4, PK[:32]), element(4, PK[32:]))),
    "DER in base64": base64.b64encode(public_der()),
    "DER and a newline": public_der() + b"\n",
    "DER in erased flash": public_der().ljust(1952, b"\xff"),
    "JWK": jwk(pub=PK),
    "JWK among text": f"// ours\n```json\n{jwk(pub=PK)}\n```\n",
    "JWK set": f'{{"keys": [{jwk(pub=PK)}]}}',
    "listing": listing(pub=PK),
    "COSE_Key": cose(PK),
    "COSE_Key and a newline": cose(PK) + b"\r\n",
    "COSE_KeySet": b"\x81" + cose(PK),
    "request": REQUEST.public_bytes(Encoding.PEM),
    "request as DER": REQUEST.public_bytes(Encoding.DER),
    "request from Windows": armour(b"NEW CERTIFICATE REQUEST", REQUEST.public_bytes(Encoding.DER)),
    "one line": PUBLIC_PEM.replace(b"\n", b" "),
    "in JSON": json.dumps({"key": PUBLIC_PEM.decode()}),
}


@pytest.mark.parametrize("name", PRIVATE)
def test_a_private_key(read, name):
    assert (read(PRIVATE[name]), read(PRIVATE[name], "--public")) == (SK, PK)


@pytest.mark.parametrize("name", PUBLIC)
def test_a_public_key(read, name):
    assert read(PUBLIC[name]) == PK


SPELLINGS = {
    "raw": lambda x: x,
    "newline": lambda x: x + b"\r\n",
    "0x": lambda x: f"0x{x.hex().upper()}\n",
    "dashes": lambda x: x.hex("-"),
    "named": lambda x: f"# a comment\nkey = {x.hex()}\n",
    "title": lambda x: f"\ufeffThe key:\r\n\r\n{x.hex(':')}\r\n",
    "escapes": lambda x: 'b"' + "".join(f"\\x{byte:02x}" for byte in x) + '"',
    "base64": base64.encodebytes,
    "base64url": lambda x: base64.urlsafe_b64encode(x).rstrip(b"="),
    "our C": lambda x: keyfile.c_array("key", x, "A key {1, 2}."),
    "bare list": lambda x: ", ".join(map(hex, x)),
    "JSON": lambda x: json.dumps(list(x)),
    "Java": lambda x: str([byte - 256 * (byte > 127) for byte in x]),
    "xxd": lambda x: "".join(f"{at:08x}: {row.hex(' ', -2)}  ab..\n" for at, row in rows(x)),
    "xxd with its characters": dump,
    "xxd -g4": lambda x: "$ xxd -g4 key\n" + dump(x, 4),
    "od -tx1": lambda x: dump(x, 1, line="{at:07o} {digits}\n") + f"{len(x):07o}\n",
    "UTF-16": lambda x: f"{x.hex()}\r\n".encode("utf-16"),
    "UTF-16 without a mark": lambda x: x.hex().encode("utf-16-be"),
    "hexdump": lambda x: "".join(f"{at:08x}  {row.hex(' ')}  |ab|\n" for at, row in rows(x)),
}


@pytest.mark.parametrize("name", SPELLINGS)
def test_raw_bytes_in_any_spelling(read, tool, name):
    spell = SPELLINGS[name]
    assert (read(spell(PK)), read(spell(SK))) == (PK, SK)
    assert read(spell(SEED), "--algorithm mldsa44") == SK
    assert "name its algorithm" in tool("key given other", status=1)
    for secret in SEED, SK:
        assert "--force" in tool("key pk old", status=1, pk=PK, old=spell(secret))


@pytest.mark.parametrize(("name", "arc"), [("Dilithium2", 7), ("Dilithium2-AES", 11)])
def test_round_3(read, tool, name, arc):
    pk, sk = reference.keypair(named(name), SEED)
    oid = f"1.3.6.1.4.1.2.267.{arc}.4.4"
    cuts = 0, 32, 64, 96, 480, 864, len(sk)
    parts = [element(3, b"\0", sk[cuts[i] : cuts[i + 1]]) for i in range(6)]
    in_parts = private_der(element(0x30, element(2, b"\0"), *parts), oid, pk)
    for form in sk, in_parts, private_der(element(4, sk + pk), oid):
        assert (read(form), read(form, "--public")) == (sk, pk)
    assert read(sk, "--hash") == sk[64:96]
    assert read(read(sk, "--pem")) == read(public_der(pk, oid)) == pk
    assert "damaged" in tool("key bad new", status=1, bad=flipped(sk, -1))
    assert "round 3.1" in tool("sign sk given -o new", status=2, sk=sk)
    tool("table sk new --public", status=1)
    tool("table sk new --entries 1", status=name.endswith("AES"))


def test_the_seed_the_hash_and_the_pem(read, tool):
    assert read(PRIVATE_PEM, "--seed") == SEED
    assert Path("out").stat().st_mode & 0o777 == 0o600
    assert read(PRIVATE_PEM, "--hash") == read(PK, "--hash") == SK[64:128]
    assert read(SK, "--pem").replace(b"\n", b"") == PUBLIC_PEM.replace(b"\n", b"")
    assert "from an expanded key" in tool("key sk new --seed", status=1, sk=SK)
    assert "for ML-DSA-44, not ML-DSA-65" in tool("key sk new --algorithm ML-DSA-65", status=1)


WRAPPINGS = {
    "raw": lambda sk: sk,
    "hexadecimal": bytes.hex,
    "expanded": lambda sk: private_der(element(4, sk)),
    "both": lambda sk: private_der(element(0x30, element(4, SEED), element(4, sk))),
    "pair": lambda sk: private_der(element(4, sk + PK)),
    "listing": lambda sk: listing(priv=sk),
}


@pytest.mark.parametrize("name", WRAPPINGS)
def test_every_part_of_a_secret_key_is_checked(tool, name):
    for at in 0, 64, 128, 600, 896, len(SK) - 1:  # rho, tr, s1, s2 and t0
        assert "disagree" in tool("key bad out", status=1, bad=WRAPPINGS[name](flipped(SK, at)))
    assert not Path("out").exists()


REFUSED = [
    ("private key disagree", private_der(SEED, public=flipped(PK, 99))),
    ("private key disagree", SK + flipped(PK, 99)),
    ("private key disagree", jwk(pub=flipped(PK, 99), priv=SEED)),
    ("two public keys", private_der(SK + PK, public=flipped(PK, 99))),
    ("draft of FIPS 204", private_der(SEED, DRAFT)),
    ("part of a secret key", SK + SEED),
    ("part of a secret key", SEED + SK),
    ("part of a secret key", public_der(SK[:1312])),
    ("not complete DER", private_der(SK)[:1952]),
    ("not complete DER", public_der() + b"more"),
    ("not the contents", hashlib.shake_128().digest(2560)),
    ("size of a signature", bytes(2420)),
    ("type 'EC'", '{"kty": "EC", "d": "AA"}'),
    ("several JSON", jwk(pub=PK) * 2),
    ("set of 0 keys", '{"keys": []}'),
    ("not base64url", '{"kty": "AKP", "alg": "ML-DSA-44", "pub": 7}'),
    ("JSON cannot be read", '{"a": ' + "[" * 60000),
    ("2 arrays", keyfile.c_array("a", PK, "") * 2),
    ("not a byte", "{0x12345678, 0x9abcdef0}"),
    ("byte order is unknown", dump(PK, 4, -1)),
    ("byte order is unknown", dump(SK, 2, -1)),
    ("byte order is unknown", dump(SEED, 8, -1)),
    ("byte order is unknown", dump(PK, 2, -1, "{at:07o} {digits}\n")),
    ("byte order is unknown", dump(PK, 2, -1, "{at:08x}: {digits}\n")),
    ("byte order is unknown", dump(PK, 2, -1, " {digits}\n")),
    ("byte order is unknown", dump(PK, 4, -1, " {digits}\n")),
    ("repeated lines", "00000000  00 00  |..|\n*\n00000520\n"),
    ("not of type AKP", cose(PK, kty=1)),
    ("not a string of bytes", cose(PK.hex())),
    ("set of 2 keys", b"\x82" + cose(PK) * 2),
    ("set of 2 keys", cose(PK) + cose(flipped(PK, 99))),
    ("private key disagree", cose(flipped(PK, 99), SEED)),
    ("private key disagree", PRIVATE_PEM + armour(b"PUBLIC KEY", public_der(flipped(PK, 99)))),
    ("2 PEM blocks", PRIVATE_PEM * 2),
    ("2 PEM blocks", certificate(KEY) + certificate(ISSUER)),
    ("no PEM block", "a passphrase of 32 characters!!!"),
    ("no PEM block", "\u00e9" * 656),
]


@pytest.mark.parametrize(("cause", "data"), REFUSED, ids=[cause for cause, _ in REFUSED])
def test_a_refusal_names_the_cause(tool, cause, data):
    assert cause in tool("key given out", status=1, given=data)
    assert not Path("out").exists()


@pytest.mark.parametrize(
    "start", [b"\xff\xfe", b"\xfe\xff", b"\0a", b"a\0", b"\0\0", b"\xa4\1\7", b"\x81\xa3"]
)
def test_raw_bytes_may_start_as_text_or_cbor_does(read, start):
    public, seed = (start + each[len(start) :] for each in (PK, SEED))
    assert (read(public), read(seed, "--seed --algorithm ML-DSA-44")) == (public, seed)


@pytest.mark.parametrize("name", [name for name in ALGORITHMS if name.startswith("ML")])
def test_no_cut_secret_key_passes_for_a_public_one(name):
    pk, sk = reference.keypair(named(name), SEED)
    for start in range(4):
        assert all(contents.has_secret_vector(sk[start:size]) for size in keyfile.LEVELS)
    assert not contents.has_secret_vector(pk)


@pytest.mark.parametrize(
    "piece", [b",", b"/*", b" ", b"a", b"-----BEGIN A-----", b"0\x80", b"pub:", b"\n000000 ", b"\n"]
)
def test_a_long_senseless_file_is_refused_quickly(tool, piece):
    started = time.process_time()
    tool("key given out", status=1, given=(b"[" + piece * 65536)[:65536])
    assert time.process_time() - started < 2


@pytest.mark.long
@settings(max_examples=2000, deadline=None, derandomize=True, database=None)
@given(st.sampled_from([*PRIVATE.values(), *PUBLIC.values()]), st.data())
def test_an_edited_file_gives_a_key_or_a_message(tmp_path_factory, form, draws):
    form = form.encode() if isinstance(form, str) else form
    at = draws.draw(st.integers(0, 60) | st.integers(0, len(form)))
    path = tmp_path_factory.getbasetemp() / "edited"
    rest = form[at + draws.draw(st.sampled_from([0, 1, 2, len(form)])) :]
    path.write_bytes(form[:at] + draws.draw(st.binary(max_size=3)) + rest)
    with suppress(HarnessError):
        key = keyfile.load(path)
        assert key.secret or SK[128:160] not in key.public


def test_a_public_keys_table(tool):
    # The digests are of what dilithium_public_table_expand wrote.
    expected = {
        1312: "417c72ae1d51257d9489c5510ee6689c",
        1952: "837b4af04a729e7852a6501d6260fe8f",
        2592: "c6da6da36dadf7e06df23632a6b3f0be",
    }
    for size, digest in expected.items():
        tool("table pk out --public", pk=hashlib.shake_128().digest(size))
        assert hashlib.sha256(Path("out").read_bytes()).hexdigest().startswith(digest)
    tool("table key out.c --public", key=PRIVATE_PEM)
    assert "public_table[16784]" in Path("out.c").read_text()
    tool("table key out --public")
    assert Path("out").read_bytes() == table.expand_public(PK)
    assert "always whole" in tool("table key out --public --entries 1", status=1)
