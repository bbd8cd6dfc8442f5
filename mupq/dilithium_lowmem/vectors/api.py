"""The pqm4 API as requests, with every buffer of exactly its documented size.

A `context` of None picks the plain function, any other the one ending in _ctx.
"""

from ..base.algorithms import Algorithm
from .protocol import Argument, Call, Input, Output


def _call(
    function: str, data: tuple[Argument, ...], context: bytes | None, key: bytes, rnd: bytes = b""
) -> Call:
    if context is None:
        return Call(function, (*data, Input(key)), rnd)
    return Call(f"{function}_ctx", (*data, Input(context), len(context), Input(key)), rnd)


def keypair(algorithm: Algorithm, seed: bytes) -> Call:
    outputs = Output(algorithm.public_key_bytes), Output(algorithm.secret_key_bytes)
    return Call("crypto_sign_keypair", outputs, seed)


def signature(
    algorithm: Algorithm, sk: bytes, message: bytes, rnd: bytes, context: bytes | None = None
) -> Call:
    data = Output(algorithm.signature_bytes), Input(message), len(message)
    return _call("crypto_sign_signature", data, context, sk, rnd)


def verify(pk: bytes, message: bytes, sig: bytes, context: bytes | None = None) -> Call:
    data = Input(sig), len(sig), Input(message), len(message)
    return _call("crypto_sign_verify", data, context, pk)


def sign(
    algorithm: Algorithm, sk: bytes, message: bytes, rnd: bytes, context: bytes | None = None
) -> Call:
    data = Output(algorithm.signature_bytes + len(message)), Input(message), len(message)
    return _call("crypto_sign", data, context, sk, rnd)


def sign_open(algorithm: Algorithm, pk: bytes, sm: bytes, context: bytes | None = None) -> Call:
    data = Output(max(len(sm) - algorithm.signature_bytes, 0)), Input(sm), len(sm)
    return _call("crypto_sign_open", data, context, pk)
