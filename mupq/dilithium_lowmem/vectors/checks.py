"""Runs requests on a vector server and judges the replies."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from ..base.algorithms import Algorithm, named
from ..base.errors import BoardError, RunError, VectorError
from . import protocol
from .protocol import Call, Reply


@dataclass(frozen=True)
class Vector:
    """A call and its expected result. Outputs or a length of None are not compared."""

    name: str
    call: Call
    outputs: tuple[bytes, ...] | None = None
    length: int | None = None
    succeeds: bool = True


@dataclass
class Result:
    """How many vectors ran, and one line, naming the vector, for each that went wrong."""

    count: int = 0
    mismatches: list[str] = field(default_factory=list)


def difference(actual: bytes, expected: bytes) -> str:
    """Describe where two unequal strings part."""
    if len(actual) != len(expected):
        return f"has {len(actual)} bytes, not {len(expected)}"
    at = next(i for i, (a, b) in enumerate(zip(actual, expected, strict=True)) if a != b)
    return f"differs from byte {at}: {actual[at : at + 8].hex()}, not {expected[at : at + 8].hex()}"


def _faults(vector: Vector, reply: Reply) -> Iterator[str]:
    for index in reply.damaged:
        yield f"wrote where it may not, in or around buffer argument {index}"
    if (reply.status == 0) != vector.succeeds:
        yield f"returned {reply.status}, but should {'succeed' if vector.succeeds else 'fail'}"
        return
    draws = [len(vector.call.random)] if vector.call.random else []
    if vector.succeeds and list(reply.draws) != draws:
        yield f"drew random bytes in calls of {list(reply.draws)}, not {draws}"
    if vector.length is not None and reply.length != vector.length:
        yield f"gave the length {reply.length}, not {vector.length}"
    if vector.outputs is not None:
        for index, pair in enumerate(zip(reply.outputs, vector.outputs, strict=True)):
            if pair[0] != pair[1]:
                yield f"output {index} {difference(*pair)}"


class Server:
    """A vectorserver program. `execute` runs it on an input and returns the lines it printed."""

    def __init__(self, execute: Callable[[bytes], Sequence[str]]) -> None:
        self._execute = execute

    @cached_property
    def algorithm(self) -> Algorithm:
        """What the program says that it implements."""
        greeting, _ = protocol.decode(self._execute(protocol.encode([])), 0)
        algorithm = named(greeting.name)
        sizes = algorithm.public_key_bytes, algorithm.secret_key_bytes, algorithm.signature_bytes
        if greeting.sizes != sizes:
            raise VectorError(
                f"api.h gives the sizes {greeting.sizes}; {algorithm.name} has {sizes}"
            )
        return algorithm

    def _run(self, vectors: Sequence[Vector]) -> list[Reply]:
        try:
            lines = self._execute(protocol.encode(vector.call for vector in vectors))
        except RunError as error:
            done = protocol.answered(error.output)
            if done >= len(vectors) or isinstance(error, BoardError):
                raise
            culprit = f"{vectors[done].name}: {vectors[done].call.function}"
            raise RunError(f"{culprit} did not return: {error}", error.output) from error
        return protocol.decode(lines, len(vectors))[1]

    def check(self, vectors: Sequence[Vector], result: Result) -> list[Reply]:
        """Run the vectors in one run of the program, and add to `result` what went wrong.

        Every call must also keep to its buffers, and a successful one must draw exactly its
        scripted randomness, in one piece.
        """
        replies = self._run(vectors)
        for vector, reply in zip(vectors, replies, strict=True):
            if faults := "; ".join(_faults(vector, reply)):
                result.mismatches.append(f"{vector.name}: {vector.call.function} {faults}")
        return replies
