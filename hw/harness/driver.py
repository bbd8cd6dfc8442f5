"""The C driver, running against a Model. hw/driver/mldsa87.h describes each function."""

import ctypes
from enum import IntEnum
from typing import Any

from dilithium_lowmem.base.errors import RunError

from .model import Model
from .registers import PK, SIG, SK, Buffer

BASE = 0x43C00000  # as in hw/Makefile
UNWRITTEN = b"\xa5"


class Form(IntEnum):
    PURE = 0
    RAW = 1
    EXTERNAL_MU = 2


class Result(IntEnum):
    OK = 0
    SIGNATURE = -1
    ARGUMENT = -2
    STATE = -3
    DEVICE = -4
    TIMEOUT = -5
    ROUNDS = -6
    KEY = -7


class DriverError(RunError):
    """A function has failed. `output` is what it left in its output buffers."""

    def __init__(self, function: str, result: Result, output: bytes) -> None:
        super().__init__(f"mldsa87_{function} returned MLDSA87_ERROR_{result.name}", output)
        self.result = result


class Message(ctypes.Structure):
    _fields_ = (
        ("form", ctypes.c_int),
        ("data", ctypes.c_char_p),
        ("length", ctypes.c_size_t),
        ("context", ctypes.c_char_p),
        ("context_length", ctypes.c_size_t),
    )

    def __init__(self, data: bytes, context: bytes = b"", form: int = Form.PURE) -> None:
        super().__init__(form, data or None, len(data), context or None, len(context))


class _Device(ctypes.Structure):
    _fields_ = (
        ("base", ctypes.c_size_t),
        ("command", ctypes.c_uint32),
        ("ctilde", ctypes.c_uint8 * 64),
    )


def _output(buffer: Buffer) -> "ctypes.Array[ctypes.c_char]":
    return ctypes.create_string_buffer(UNWRITTEN * buffer.size, buffer.size)


class Driver:
    """An empty rnd stands for MLDSA87_DETERMINISTIC."""

    def __init__(self, model: Model) -> None:
        self.model = model
        self._device = _Device(BASE)
        self._deterministic = (ctypes.c_uint8 * 32).in_dll(model.library, "MLDSA87_DETERMINISTIC")

    def call(self, function: str, *arguments: Any) -> None:
        """Calls mldsa87_`function` on the device. An int is a size_t, and None is NULL."""
        converted = [
            ctypes.c_size_t(each)
            if isinstance(each, int)
            else ctypes.byref(each)
            if isinstance(each, Message)
            else each
            for each in arguments
        ]
        entry = self.model.library[f"mldsa87_{function}"]
        if result := Result(entry(ctypes.byref(self._device), *converted)):
            outputs = [bytes(each) for each in arguments if isinstance(each, ctypes.Array)]
            raise DriverError(function, result, b"".join(outputs))

    def _rnd(self, rnd: bytes) -> Any:
        return rnd or ctypes.byref(self._deterministic)

    def _accepts(self, function: str, *arguments: Any) -> bool:
        try:
            self.call(function, *arguments)
        except DriverError as error:
            if error.result != Result.SIGNATURE:
                raise
            return False
        return True

    def keygen(self, seed: bytes) -> tuple[bytes, bytes]:
        pk, sk = _output(PK), _output(SK)
        self.call("keygen", pk, sk, seed)
        return pk.raw, sk.raw

    def public_key(self, seed: bytes) -> bytes:
        pk = _output(PK)
        self.call("keygen", pk, None, seed)
        return pk.raw

    def sign(self, key: bytes, message: Message, rnd: bytes = b"") -> bytes:
        signature = _output(SIG)
        self.call("sign", signature, key, len(key), message, self._rnd(rnd))
        return signature.raw

    def verify(self, pk: bytes, message: Message, signature: bytes) -> bool:
        return self._accepts("verify", signature, len(signature), pk, message)

    def sign_begin(self, key: bytes, message: Message, rnd: bytes = b"") -> None:
        self.call("sign_begin", key, len(key), message, self._rnd(rnd))

    def verify_begin(self, pk: bytes, message: Message, signature: bytes) -> None:
        self.call("verify_begin", signature, len(signature), pk, message)

    def update(self, piece: bytes) -> None:
        self.call("update", piece or None, len(piece))

    def sign_finish(self) -> bytes:
        signature = _output(SIG)
        self.call("sign_finish", signature)
        return signature.raw

    def verify_finish(self) -> bool:
        return self._accepts("verify_finish")

    def zeroise(self) -> None:
        self.call("zeroise")
