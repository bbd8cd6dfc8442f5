"""Reads NIST's ACVP files for ML-DSA into requests and their expected results."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, field, replace
from itertools import product
from pathlib import Path
from typing import NamedTuple

from ..base.algorithms import ALGORITHMS, SEED_BYTES, Algorithm
from ..base.errors import VectorError
from . import api, library, reference
from .acvp_files import Record, blaming, groups_of_mode, read_json, records, required
from .checks import Vector

MODES = ("keyGen", "sigGen", "sigVer")
MAX_MESSAGE_BYTES = 8192
"""The longest message that ACVP generates. The vector server is sized for it."""

REJECTION_FILE = "rejection-kats.json"


class Rejection(NamedTuple):
    """A known answer of the ACVP specification, chosen for the rounds that it rejects."""

    name: str
    seed: bytes
    formatted_message: bytes
    key_hash: bytes
    signature_hash: bytes


@dataclass
class Suite:
    """The tests of one parameter set."""

    vectors: dict[str, list[Vector]] = field(default_factory=lambda: {m: [] for m in MODES})
    """Those that the pqm4 API can express, as calls of it."""
    skipped: Counter[str] = field(default_factory=Counter)
    """The number of the others, by mode and interface."""
    library: dict[str, list[Vector]] = field(default_factory=lambda: {m: [] for m in MODES})
    """All of them, as calls of dilithium.h."""
    from_seed: list[Vector] = field(default_factory=list)
    """Those whose key is a seed, once more, for the signer that takes one."""
    rejections: list[Rejection] = field(default_factory=list)


def _bytes(record: Record, name: str, size: int | None = None) -> bytes:
    digits = required(record, name, str)
    try:
        data = bytes.fromhex(digits)
    except ValueError:
        raise ValueError(f"'{name}' is not hexadecimal") from None
    if size is not None and len(data) != size:
        raise ValueError(f"'{name}' has {len(data)} bytes, not {size}")
    if len(data) > MAX_MESSAGE_BYTES:
        raise ValueError(f"'{name}' has {len(data)} bytes; the limit is {MAX_MESSAGE_BYTES}")
    return data


def _interface(group: Record) -> str:
    interface = required(group, "signatureInterface", str)
    if interface == "internal":
        return "external mu" if group.get("externalMu") else "internal"
    if interface != "external":
        raise ValueError(f"unknown signatureInterface {interface!r}")
    pre_hash = required(group, "preHash", str)
    if pre_hash not in ("pure", "preHash"):
        raise ValueError(f"unknown preHash {pre_hash!r}")
    return "pure" if pre_hash == "pure" else "pre-hash"


def _subject(test: Record, tr: bytes) -> library.Subject:
    interface = _interface(test)
    if interface == "external mu":
        return library.external_mu(_bytes(test, "mu", library.MU_BYTES))
    message = _bytes(test, "message")
    if interface == "internal":
        return library.internal(tr, message)
    if interface == "pure":
        return library.Subject(message, _bytes(test, "context"))
    hash_name = required(test, "hashAlg", str)
    if hash_name not in library.HASHES:
        raise ValueError(f"unknown hashAlg {hash_name!r}")
    return library.digest_of(message, _bytes(test, "context"), hash_name)


def _has_seed_key(test: Record) -> bool:
    """The revision FIPS204-tr1 also has groups that give the key as its seed."""
    return "seed" in test and "sk" not in test


def _rnd(test: Record) -> bytes:
    return b"" if required(test, "deterministic", bool) else _bytes(test, "rnd", SEED_BYTES)


def _from_seed(algorithm: Algorithm, test: Record, expanded: Vector) -> Vector:
    subject = _subject(test, library.tr_of_secret_key(_signing_key(algorithm, test)))
    call = library.sign_from_seed(algorithm, _bytes(test, "seed"), subject, _rnd(test))
    return replace(expanded, call=call)


def _signing_key(algorithm: Algorithm, test: Record) -> bytes:
    if _has_seed_key(test):
        return reference.keypair(algorithm, _bytes(test, "seed", SEED_BYTES))[1]
    return _bytes(test, "sk", algorithm.secret_key_bytes)


def _vector(mode: str, algorithm: Algorithm, test: Record) -> tuple[Vector, Vector]:
    """The test for dilithium.h, and for the pqm4 API; the latter holds only if it is pure."""
    name = f"tcId {required(test, 'tcId', int)}"
    if mode == "keyGen":
        pk = _bytes(test, "pk", algorithm.public_key_bytes)
        sk = _bytes(test, "sk", algorithm.secret_key_bytes)
        seed = _bytes(test, "seed", SEED_BYTES)
        vector = Vector(name, library.keygen(algorithm, seed), (pk, sk))
        return vector, replace(vector, call=api.keypair(algorithm, seed))
    if mode == "sigGen":
        sk = _signing_key(algorithm, test)
        subject = _subject(test, library.tr_of_secret_key(sk))
        sig = _bytes(test, "signature", algorithm.signature_bytes)
        rnd = _rnd(test)
        vector = Vector(name, library.sign(algorithm, sk, subject, rnd), (sig,))
        call = api.signature(algorithm, sk, subject.data, rnd or bytes(SEED_BYTES), subject.context)
        return vector, replace(vector, call=call, length=len(sig))
    pk, sig = _bytes(test, "pk", algorithm.public_key_bytes), _bytes(test, "signature")
    subject = _subject(test, library.tr_of_public_key(pk))
    call = library.verify(algorithm, pk, subject, sig)
    vector = Vector(name, call, succeeds=required(test, "testPassed", bool))
    return vector, replace(vector, call=api.verify(pk, subject.data, sig, subject.context))


def _parameter_set(record: Record, suites: dict[str, Suite]) -> str:
    name: str = required(record, "parameterSet", str)
    if name not in suites:
        raise ValueError(f"unknown parameterSet {name!r}")
    return name


def _read(directory: Path, mode: str, suites: dict[str, Suite]) -> None:
    for path, group in groups_of_mode(directory, mode):
        with blaming(f"{path}, tgId {group.get('tgId')}"):
            name, tests = _parameter_set(group, suites), records(group, "tests")
            interface = "pure" if mode == "keyGen" else _interface(group)
        for test in tests:
            with blaming(f"{path}, tcId {test.get('tcId')}"):
                for_library, for_pqm4 = _vector(mode, ALGORITHMS[name], group | test)
            suites[name].library[mode].append(for_library)
            if mode == "sigGen" and _has_seed_key(test):
                suites[name].from_seed.append(
                    _from_seed(ALGORITHMS[name], group | test, for_library)
                )
            if interface == "pure":
                suites[name].vectors[mode].append(for_pqm4)
            else:
                suites[name].skipped[f"{mode} {interface}"] += 1


def _read_rejections(path: Path, suites: dict[str, Suite]) -> None:
    with blaming(path):
        listed = records({"the list": read_json(path)}, "the list")
    for number, record in enumerate(listed, 1):
        with blaming(f"{path}, record {number}"):
            suite = suites[_parameter_set(record, suites)]
            inputs = _bytes(record, "seed", SEED_BYTES), _bytes(record, "mPrime")
            hashes = _bytes(record, "keyHash", 32), _bytes(record, "signatureHash", 32)
        suite.rejections.append(Rejection(f"record {number}", *inputs, *hashes))
        suite.skipped["rejection cases"] += 1


def load(directory: Path, names: Collection[str]) -> dict[str, Suite]:
    """Return the tests of the ML-DSA parameter sets among `names`.

    All three files must be whole, and give each of those sets something to run. The file of
    rejection cases may be absent.
    """
    if not directory.is_dir():
        raise VectorError(f"the ACVP directory {directory} does not exist or is not a directory")
    suites = {name: Suite() for name, algorithm in ALGORITHMS.items() if algorithm.is_ml_dsa}
    for mode in MODES:
        _read(directory, mode, suites)
    if (directory / REJECTION_FILE).exists():
        _read_rejections(directory / REJECTION_FILE, suites)
    wanted = {name: suite for name, suite in suites.items() if name in names}
    if not wanted:
        raise VectorError("the ACVP files are for ML-DSA, and no ML-DSA scheme is selected")
    for (name, suite), mode in product(wanted.items(), MODES):
        if not suite.library[mode]:
            raise VectorError(f"{directory} has no {mode} test that {name} can run")
    return wanted
