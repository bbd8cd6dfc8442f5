"""Secure elements as the central element sees them, alone and together."""

import struct
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from dilithium_lowmem.base.errors import HarnessError
from dilithium_lowmem.report.figures import printable

from . import protocol
from .errors import PartyError
from .link import Link, LinkError, Patience, open_port
from .protocol import MAX_PIECE_BYTES, MAX_READ_BYTES, Command, Reply, ShareState, Status

Result = TypeVar("Result")

_HELLO = struct.Struct("<6B64sII")
_FAREWELL = Patience(hello_timeout=2.0, retries=0)

# What a status says of the board that gave it,
REFUSALS: dict[int, str] = {
    Status.WAS_RESET: "was reset, which wiped what it was doing but no stored share; try again",
    Status.OUT_OF_SEQUENCE: "got requests out of order; is another program using its line?",
    Status.BAD_REQUEST: "refused a request as malformed",
    Status.GENERATOR_FAILED: "has a failing random generator, and stopped",
    Status.STORAGE_FAILED: "cannot write its flash, or its counter is lost or worn out",
    Status.HAS_SHARE: "holds a share, which is never overwritten",
    Status.NO_SHARE: "holds no share",
    Status.NEEDS_BUTTON: "needs its blue button held down",
    Status.STALE_CHALLENGE: "refused a challenge that is not for its latest commitment",
    Status.SECOND_CHALLENGE: "refused a second challenge for one commitment",
    Status.ERROR_ARGUMENT: "refused an argument as out of range",
    Status.ERROR_WORKSPACE: "has firmware for a smaller parameter set",
    Status.ERROR_ORDER: "refused a step that is out of order",
    Status.ERROR_NO_SESSION: "has no commitment that awaits a challenge",
    Status.ERROR_SHARE: "holds a damaged share",
    Status.ERROR_VERSION: "holds a share in a format of later firmware",
    Status.ERROR_UNCONFIRMED: "holds a share that its owner has not confirmed; run `ds2 confirm`",
    Status.ERROR_WRONG_KEY: "holds a share of another key",
}
# and of the parties that it names.
ACCUSATIONS: dict[int, str] = {
    Status.ERROR_ORDER: "sent no value in this round",
    Status.ERROR_OPENING: "sent a value that does not open its commitment",
    Status.ERROR_ENCODING: "sent a malformed value",
    Status.ERROR_NORM: "sent a response beyond its bound",
    Status.ERROR_EQUAL_SEEDS: "sent the same seed as another party",
}


class Refusal(PartyError):
    """A board answered with an error."""

    def __init__(self, message: str, status: int, culprits: Sequence[int]) -> None:
        super().__init__(message)
        self.status, self.culprits = status, culprits


@dataclass(frozen=True)
class Report:
    """What a board says of itself."""

    largest_set: int
    state: ShareState
    copies: int
    set: int
    parties: int
    party: int
    tr: bytes
    static_bytes: int
    stack_bytes: int

    @property
    def has_share(self) -> bool:
        return self.state in (ShareState.UNSAVED, ShareState.UNCONFIRMED, ShareState.CONFIRMED)

    @property
    def ram_bytes(self) -> int:
        return self.static_bytes + self.stack_bytes


class Party:
    def __init__(self, port_name: str, link: Link) -> None:
        self.port_name, self.link = port_name, link
        self.number: int | None = None

    def __str__(self) -> str:
        port = printable(self.port_name)
        return f"party {self.number} ({port})" if self.number else f"the board at {port}"

    def error(self, predicate: str) -> PartyError:
        return PartyError(f"{self} {predicate}")

    def request(self, command: Command, arguments: bytes = b"", *, expect: int = 0) -> Reply:
        """Returns a reply with `expect` bytes of results, or raises PartyError."""
        try:
            reply = self.link.exchange(command, arguments)
        except LinkError as error:
            raise self.error(str(error)) from None
        if reply.version != protocol.VERSION:
            raise self.error(
                f"speaks version {reply.version} of the protocol, and this program version "
                f"{protocol.VERSION}"
            )
        if reply.status != Status.OK and (reply.status, command) != (
            Status.RESTART,
            Command.CHALLENGE,
        ):
            text = REFUSALS.get(reply.status, f"answered {command.name} with status {reply.status}")
            culprits = protocol.parties_in(int.from_bytes(reply.results[:2], "little"))
            raise Refusal(f"{self} {text}", reply.status, culprits)
        if len(reply.results) != expect:
            raise self.error(f"answered {command.name} with a reply of the wrong length")
        return reply

    def hello(self) -> Report:
        """Also ends what the board was doing."""
        largest, state, *rest = _HELLO.unpack(
            self.request(Command.HELLO, expect=_HELLO.size).results
        )
        if state > max(ShareState):
            raise self.error(f"reports the unknown state {state}")
        report = Report(largest, ShareState(state), *rest)
        if report.has_share:
            self.number = self.number or report.party
        return report

    def read(self, length: int) -> bytes:
        """Fetches the output of the last step."""
        pieces = []
        for offset in range(0, length, MAX_READ_BYTES):
            size = min(MAX_READ_BYTES, length - offset)
            reply = self.request(Command.READ, struct.pack("<HH", offset, size), expect=size)
            pieces.append(reply.results)
        return b"".join(pieces)

    def send(self, command: Command, data: bytes, prefix: bytes = b"") -> None:
        for offset in range(0, len(data), MAX_PIECE_BYTES):
            self.request(command, prefix + data[offset : offset + MAX_PIECE_BYTES])


@contextmanager
def connect(
    ports: Sequence[str], patience: Patience, warn: Callable[[str], None]
) -> Iterator[list[Party]]:
    """Opens the ports. Leaving wipes any session that is still open, and tells of bad frames."""
    seen: dict[Path, str] = {}
    for port in ports:
        if (device := Path(port).resolve()) in seen:
            raise HarnessError(f"{seen[device]} and {port} are the same port")
        seen[device] = port
    with ExitStack() as stack:
        parties = []
        for port in ports:
            try:
                parties.append(Party(port, Link(stack.enter_context(open_port(port)), patience)))
            except LinkError as error:
                raise PartyError(f"the port {printable(port)} {error}") from None
        try:
            yield parties
        finally:
            for party in parties:
                if mishaps := party.link.mishaps:
                    counts = ", ".join(f"{count} {kind}" for kind, count in sorted(mishaps.items()))
                    warn(f"frames to or from {party}: {counts}")
            together([party for party in parties if not party.link.broken], _dismiss)


def _dismiss(party: Party) -> None:
    party.link.patience = _FAREWELL
    party.link.cancelled.clear()
    with suppress(PartyError):
        party.hello()


def together(parties: Sequence[Party], step: Callable[[Party], Result]) -> list[Result]:
    """Runs a step on all boards at once, to its end on each, and reports all who fail."""
    with ThreadPoolExecutor(len(parties) or 1) as pool:
        try:
            futures = [pool.submit(step, party) for party in parties]
            wait(futures)
        except BaseException:
            for party in parties:
                party.link.cancelled.set()
            raise
    lines: list[str] = []
    accusers: dict[tuple[Party, int], list[str]] = {}
    numbered = {party.number: party for party in parties}
    for party, future in zip(parties, futures, strict=True):
        error = future.exception()
        if isinstance(error, Refusal) and error.status in ACCUSATIONS:
            accused = [numbered[number] for number in error.culprits if number in numbered]
            for culprit in accused:
                accusers.setdefault((culprit, error.status), []).append(f"party {party.number}")
            if accused:
                continue
        if isinstance(error, PartyError):
            lines.append(str(error))
    for (culprit, status), names in accusers.items():
        lines.append(f"{culprit} {ACCUSATIONS[status]}, according to {', '.join(names)}")
    fail_with(lines)
    return [future.result() for future in futures]


def fail_with(lines: Sequence[str]) -> None:
    if lines:
        raise PartyError("\n".join(lines))
