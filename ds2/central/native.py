"""The C library's verifier and central arithmetic: ds2.h and ds2_central.h."""

import ctypes
from collections.abc import Iterable, Sequence
from ctypes import c_size_t, c_uint, c_void_p
from enum import IntEnum
from pathlib import Path

from .keys import SETS, Group, PublicKey
from .protocol import Status, parties_in


class Size(IntEnum):
    WORKSPACE = 0
    PUBLIC_KEY = 1
    KEY_PART = 2
    COMMITMENT = 3
    RESPONSE = 4
    SIGNATURE = 5


class Rejected(Exception):
    """The library refused its input."""

    def __init__(self, status: Status, culprits: Sequence[int]) -> None:
        super().__init__(status.name)
        self.status, self.culprits = status, culprits


class Library:
    """It has one workspace, so it serves one thread. Lists must hold values of the right size."""

    def __init__(self, path: Path) -> None:
        self._c = ctypes.CDLL(str(path))
        self._c.ds2_size.restype = c_size_t
        self._c.ds2_init.restype = self._c.ds2_output.restype = c_void_p
        self._memory = (ctypes.c_uint64 * (self.size(Size.WORKSPACE, max(SETS)) // 8))()
        self._ws = c_void_p(self._c.ds2_init(self._memory, c_size_t(ctypes.sizeof(self._memory))))

    def size(self, of: Size, parameter_set: int, parties: int = 2) -> int:
        return int(self._c.ds2_size(of, c_uint(parameter_set), c_uint(parties)))

    def public_key(
        self, parameter_set: int, rhos: Sequence[bytes], key_parts: Sequence[bytes]
    ) -> PublicKey:
        lists = b"".join(rhos), b"".join(key_parts)
        self._call("central_public_key", parameter_set, len(rhos), *lists)
        return PublicKey(parameter_set, self._output())

    def challenge(self, key: PublicKey, commitments: Sequence[bytes]) -> bytes:
        self._call("central_challenge", key.set, len(commitments), b"".join(commitments))
        return self._output()

    def check(
        self, group: Group, mu: bytes, h: bytes, party: int, commitment: bytes, response: bytes
    ) -> None:
        key, part = group.key, group.key_parts[party - 1]
        self._call("central_check", key.set, key.encoded, mu, h, party, part, commitment, response)

    def combine(
        self, group: Group, mu: bytes, h: bytes, responses: Sequence[bytes]
    ) -> bytes | None:
        """The verified signature, or None if all must start again."""
        key = group.key
        signature = ctypes.create_string_buffer(self.size(Size.SIGNATURE, key.set, key.parties))
        lists = b"".join(group.key_parts), b"".join(responses)
        restart = self._call("central_combine", signature, key.set, key.encoded, mu, h, *lists)
        return None if restart else signature.raw

    def verify(
        self, key: PublicKey, context: bytes, message: Iterable[bytes], signature: bytes
    ) -> bool:
        try:
            self._call("verify_begin", key.set)
            self._feed("verify_key", key.encoded)
            self._feed("verify_context", context)
            for piece in message:
                self._feed("verify_message", piece)
            self._feed("verify_signature", signature)
            self._call("verify_finish")
        except Rejected as rejected:
            if rejected.status != Status.ERROR_SIGNATURE:
                raise
            return False
        return True

    def _feed(self, function: str, data: bytes) -> None:
        self._call(function, data, c_size_t(len(data)))

    def _call(self, function: str, *arguments: object) -> int:
        status: int = getattr(self._c, f"ds2_{function}")(self._ws, *arguments)
        if status < 0:
            culprits = parties_in(self._c.ds2_culprits(self._ws))
            raise Rejected(Status(Status.LIBRARY - status), culprits)
        return status

    def _output(self) -> bytes:
        length = c_size_t()
        return ctypes.string_at(self._c.ds2_output(self._ws, ctypes.byref(length)), length.value)
