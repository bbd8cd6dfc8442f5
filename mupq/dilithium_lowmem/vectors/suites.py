"""The sets of vectors. Each function runs one set on one implementation."""

import json
from collections.abc import Sequence
from hashlib import sha256
from importlib.resources import files
from itertools import chain
from typing import Any

from ..base.algorithms import Algorithm
from . import acvp, api, library
from .checks import Result, Server, Vector, difference
from .reference import LINE_NAMES, Round


def _data(name: str) -> Any:
    return json.loads(files(__package__).joinpath(name).read_bytes())


def testvectors(lines: Sequence[str], expected: Sequence[Round]) -> Result:
    """Compare the lines that the testvectors program printed with dilithium-py's."""
    result = Result(len(expected))
    values = list(chain.from_iterable(expected))
    for name, line, value in zip(LINE_NAMES, lines, values, strict=False):
        if line == value.hex():
            continue
        try:
            actual = bytes.fromhex(line)
        except ValueError:
            actual = value
        fault = "is not lower-case hex" if actual == value else difference(actual, value)
        result.mismatches.append(f"{name} {fault}")
    if len(lines) != len(values):
        result.mismatches.append(f"printed {len(lines)} lines, not {len(values)}")
    return result


def nist_kat(server: Server) -> Result:
    """Rebuild the first record of NIST's known-answer file and compare its digest."""
    algorithm, kat, result = server.algorithm, _data("nistkat.json"), Result(1)
    inputs = {name: bytes.fromhex(digits) for name, digits in kat["inputs"].items()}
    message, rnd = inputs["msg"], inputs["rnd"][: algorithm.signing_random_bytes]

    call = api.keypair(algorithm, inputs["keygenSeed"])
    pk, sk = server.check([Vector("count 0", call)], result)[0].outputs
    call = api.sign(algorithm, sk, message, rnd)
    signed = server.check([Vector("count 0", call)], result)[0]
    call = api.sign_open(algorithm, pk, signed.outputs[0])
    server.check([Vector("count 0", call, (message,), len(message))], result)

    record = {
        "count": 0,
        "seed": inputs["seed"],
        "mlen": len(message),
        "msg": message,
        "pk": pk,
        "sk": sk,
        "smlen": signed.length,
        "sm": signed.outputs[0],
    }
    text = "".join(
        f"{name} = {value.hex().upper() if isinstance(value, bytes) else value}\n"
        for name, value in record.items()
    )
    digest, expected = sha256(text.encode()).hexdigest(), kat["digests"][algorithm.name]["sha256"]
    if digest != expected:
        result.mismatches.append(f"count 0: the record's SHA-256 is {digest}, not {expected}")
    return result


def rare_paths(server: Server) -> Result:
    """Run the ML-DSA inputs that reach branches which random inputs almost never do."""
    return _recorded(server, "rare-paths.json", ("pk", "signature"))


def aes_records(server: Server) -> Result:
    """Run the AES variant's inputs, whose digests come from the designers' reference code."""
    return _recorded(server, "dilithium-aes.json", ("pk", "sk", "signature"))


def _recorded(server: Server, file: str, digested: Sequence[str]) -> Result:
    """Run a file's seeds and messages, and compare the digests that it has of the outputs."""
    algorithm = server.algorithm
    records = [r for r in _data(file) if r["parameterSet"] == algorithm.name]
    named = [(record.get("hits", f"record {i}"), record) for i, record in enumerate(records)]
    result, rnd = Result(len(records)), bytes(algorithm.signing_random_bytes)

    seeds = {record["seed"]: name for name, record in named}
    vectors = [Vector(name, api.keypair(algorithm, bytes.fromhex(s))) for s, name in seeds.items()]
    keys = dict(zip(seeds, (r.outputs for r in server.check(vectors, result)), strict=True))

    vectors = []
    for name, record in named:
        sk, message = keys[record["seed"]][1], bytes.fromhex(record["message"])
        vectors.append(Vector(name, api.signature(algorithm, sk, message, rnd)))
    replies = server.check(vectors, result)

    vectors = []
    for (name, record), reply in zip(named, replies, strict=True):
        (pk, sk), sig = keys[record["seed"]], reply.outputs[0]
        outputs = {"pk": pk, "sk": sk, "signature": sig}
        for label in digested:
            if sha256(outputs[label]).hexdigest() != record[f"{label}Sha256"]:
                result.mismatches.append(f"{name}: the {label} has the wrong SHA-256")
        vectors.append(Vector(name, api.verify(pk, bytes.fromhex(record["message"]), sig)))
    server.check(vectors, result)
    return result


def given(server: Server, vectors: Sequence[Vector]) -> Result:
    """Run vectors that carry their expected results, as ACVP's do."""
    result = Result(len(vectors))
    server.check(vectors, result)
    return result


def rejections(server: Server, algorithm: Algorithm, cases: Sequence[acvp.Rejection]) -> Result:
    """Run the ACVP specification's known answers on a server of the library."""
    result = Result(len(cases))
    vectors = [Vector(case.name, library.keygen(algorithm, case.seed)) for case in cases]
    keys = [reply.outputs for reply in server.check(vectors, result)]

    vectors = []
    for case, (pk, sk) in zip(cases, keys, strict=True):
        if sha256(pk + sk).digest() != case.key_hash:
            result.mismatches.append(f"{case.name}: the keys have the wrong SHA-256")
        subject = library.internal(library.tr_of_secret_key(sk), case.formatted_message)
        vectors.append(Vector(case.name, library.sign(algorithm, sk, subject)))
    for case, reply in zip(cases, server.check(vectors, result), strict=True):
        if sha256(reply.outputs[0]).digest() != case.signature_hash:
            result.mismatches.append(f"{case.name}: the signature has the wrong SHA-256")
    return result
