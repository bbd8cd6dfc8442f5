"""Requests to mupq/firmware/vectorserver.c and its replies. That file describes the format."""

import struct
from collections.abc import Iterable
from dataclasses import dataclass

from ..base.errors import VectorError

"""The value of every byte of a buffer for which the request gave no data."""

_NUMBER, _INPUT, _OUTPUT, _SAME_AS = range(4)


@dataclass(frozen=True)
class Input:
    """A buffer that the function may only read. Its address is `offset` modulo 8."""

    data: bytes
    offset: int = 0


@dataclass(frozen=True)
class Output:
    """A buffer that the function may write, and that starts out as `data`, then bytes of 0xA5."""

    size: int
    data: bytes = b""
    offset: int = 0


@dataclass(frozen=True)
class SameAs:
    """The address of an earlier argument."""

    index: int


Argument = int | Input | Output | SameAs


@dataclass(frozen=True)
class Call:
    """One call. `arguments` leaves out the `size_t *`, which the server supplies.

    randombytes hands out `random`; asked for more, it returns `random_failure`.
    """

    function: str
    arguments: tuple[Argument, ...]
    random: bytes = b""
    random_failure: int = -1


@dataclass(frozen=True)
class Reply:
    status: int
    length: int | None
    """What the function stored through its `size_t *`, if anything."""
    outputs: tuple[bytes, ...]
    """The whole of each Output, in order."""
    draws: tuple[int, ...]
    """The size of each call of randombytes."""
    damaged: tuple[int, ...]
    """Arguments whose guard bytes were written to, and Inputs that were changed."""


@dataclass(frozen=True)
class Greeting:
    """CRYPTO_ALGNAME, and the sizes of a public key, a secret key and a signature."""

    name: str
    sizes: tuple[int, ...]


def _words(*values: int) -> bytes:
    return struct.pack(f"<{len(values)}I", *values)


def _string(data: bytes) -> bytes:
    return _words(len(data)) + data


def _argument(argument: Argument) -> bytes:
    match argument:
        case Input(data, offset):
            return _words(_INPUT, len(data), offset) + _string(data)
        case Output(size, data, offset):
            return _words(_OUTPUT, size, offset) + _string(data)
        case SameAs(index):
            return _words(_SAME_AS, index)
        case _:
            return _words(_NUMBER, argument)


def encode(calls: Iterable[Call]) -> bytes:
    """Return the input of one run of the server."""
    parts = []
    for call in calls:
        parts += [
            _string(call.function.encode()),
            _string(call.random),
            struct.pack("<iI", call.random_failure, len(call.arguments)),
            *map(_argument, call.arguments),
        ]
    return b"".join([*parts, _string(b"")])


def answered(output: bytes) -> int:
    """Count the whole replies in the output of a run that broke off."""
    return output.count(b"\nreturn ")


def decode(lines: Iterable[str], calls: int) -> tuple[Greeting, list[Reply]]:
    """Parse the lines between the markers of a run that was sent `calls` requests."""
    greeting = None
    replies = []
    outputs: list[bytes] = []
    draws: list[int] = []
    damaged: list[int] = []
    length = None
    for line in lines:
        try:
            match line.split():
                case ["algorithm", name, *sizes]:
                    greeting = Greeting(name, tuple(int(size, 16) for size in sizes))
                case ["draw", size]:
                    draws.append(int(size, 16))
                case ["damaged", index]:
                    damaged.append(int(index, 16))
                case ["length", value]:
                    length = int(value, 16)
                case ["output"]:
                    outputs.append(b"")
                case ["data", digits] if outputs:
                    outputs[-1] += bytes.fromhex(digits)
                case ["return", word]:
                    status = int.from_bytes(bytes.fromhex(word), "big", signed=True)
                    replies.append(
                        Reply(status, length, tuple(outputs), tuple(draws), tuple(damaged))
                    )
                    outputs, draws, damaged, length = [], [], [], None
                case _:
                    raise ValueError(line)
        except ValueError:
            raise VectorError(f"the vector server said {line[:100]!r}") from None
    if greeting is None or len(replies) != calls:
        raise VectorError(f"the vector server answered {len(replies)} of {calls} requests")
    return greeting, replies
