"""The instruction set: its encoding, which reaches the RTL as mldsa_defs.vh, and its operations.

Each function makes one instruction, and records what it reads and writes and about how long it
takes, for the scheduler.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from enum import IntEnum

from .layout import SIG_HINTS, Input, L, Q, Span, Work

Unit = IntEnum("Unit", "CONTROL STREAM ARITHMETIC", start=0)
Command = IntEnum("Command", "KEYGEN SIGN SIGN_SEED VERIFY ZEROISE")
Condition = IntEnum(
    "Condition",
    "ALWAYS REJECTED MISMATCHED BAD_MESSAGE LAST_ROUND FROM_SEED EXTERNAL_MU HEDGED EXPORT_KEY",
    start=0,
)
Control = IntEnum("Control", "JUMP ROUND WIPE END", start=0)
Scope = IntEnum("Scope", "EVERYTHING SECRETS SECRETS_BUT_KEY", start=0)
Outcome = IntEnum(
    "Outcome", "DONE EXPORTED VALID MALFORMED BAD_MESSAGE ROUND_LIMIT BAD_KEY", start=0
)
Stream = IntEnum(
    "Stream",
    "ABSORB ABSORB_SEED MESSAGE SQUEEZE COMPARE COPY COMPLEMENT CLEAR EXPAND UNPACK HINTS",
    start=0,
)
Format = IntEnum("Format", "UNIFORM DIGITS BALL S T0 T1 Z", start=0)
Arithmetic = IntEnum("Arithmetic", "SCALE_MATRIX SCALE MULTIPLY ROW NTT INVERSE_NTT", start=0)
Addend = IntEnum("Addend", "NONE WHOLE LOW_DIGIT HIGH_DIGIT", start=0)
Finish = IntEnum(
    "Finish",
    "STORE CHECK_R0 CHECK_Z PACK_S PACK_T0 PACK_T1 PACK_Z PACK_W1 USE_HINT MAKE_HINT",
    start=0,
)
ENUMERATIONS: tuple[type[IntEnum], ...] = (
    *(Unit, Command, Condition, Control, Scope, Outcome),
    *(Stream, Format, Arithmetic, Addend, Finish),
)

# Each field's lowest bit and width. The unit's own fields make up the payload, and may overlap.
PAYLOAD_BITS, INSTRUCTION_BITS, ADDRESS_BITS = 46, 54, 10
COMMON_FIELDS = {"condition": (46, 4), "negate": (50, 1), "wait": (51, 1), "unit": (52, 2)}
FIELDS = {
    Unit.CONTROL: {"target": (0, 10), "scope": (0, 2), "outcome": (0, 3), "operation": (10, 2)},
    Unit.STREAM: {
        "target": (0, 12),
        "source": (12, 12),
        "words": (24, 8),
        "slot": (32, 6),
        "format": (38, 3),
        "fresh": (41, 1),
        "operation": (42, 4),
    },
    Unit.ARITHMETIC: {
        "target": (0, 12),
        "target_slot": (0, 6),
        "lower": (12, 6),
        "upper": (18, 6),
        "matrix": (24, 6),
        "constant": (30, 3),
        "addend": (33, 2),
        "finish": (35, 4),
        "operation": (39, 3),
    },
}

# The inverse NTT leaves a factor of 256, so one factor of each product is loaded times INVERSE_256.
INVERSE_256 = pow(256, -1, Q)
CONSTANTS = {
    0: "0",
    1: "1",
    INVERSE_256: "1/256",
    Q - (1 << 10): "-2^10",
    -(1 << 13) * INVERSE_256 % Q: "-2^13/256",
}

Place = Span | Input | Work | str
SPONGE, WRITE_PORT, HINT_STATE = "the sponge", "the buffer's write port", "the place in the hints"


@dataclass(frozen=True)
class Instruction:
    unit: Unit
    text: str
    fields: dict[str, int] = field(default_factory=dict)
    reads: frozenset[object] = frozenset()
    writes: frozenset[object] = frozenset()
    exclusive: frozenset[object] = frozenset()  # not shared, but in no particular order
    cycles: int = 0
    label: str | None = None  # where a jump goes
    condition: Condition = Condition.ALWAYS
    negate: bool = False
    wait: bool = False

    def when(self, condition: Condition) -> Instruction:
        return replace(self, condition=condition, text=f"{self.text} if {condition.name}")

    def unless(self, condition: Condition) -> Instruction:
        text = f"{self.text} unless {condition.name}"
        return replace(self, condition=condition, negate=True, text=text)


def _cells(places: Iterable[Place | None]) -> frozenset[object]:
    cells: set[object] = set()
    for place in places:
        if isinstance(place, Span):
            cells.update(range(place.start, place.end))
        elif isinstance(place, Input | Work):
            cells.add((type(place), place.slot))
        elif place:
            cells.add(place)
    return frozenset(cells)


def _make(
    unit: Unit,
    text: str,
    cycles: int,
    reads: Sequence[Place | None],
    writes: Sequence[Place | None],
    **fields: int,
) -> Instruction:
    ports = frozenset(WRITE_PORT for place in writes if isinstance(place, Span))
    return Instruction(unit, text, fields, _cells(reads), _cells(writes), ports, cycles)


# Control. Each of these waits until both engines are idle.


def _control(operation: Control, text: str, label: str | None = None, **fields: int) -> Instruction:
    fields["operation"] = operation
    return Instruction(Unit.CONTROL, text, fields, label=label, wait=True)


def jump(label: str) -> Instruction:
    return _control(Control.JUMP, f"jump to {label}", label)


def next_round() -> Instruction:
    """Counts a round, advances kappa, clears REJECTED and starts the hints afresh."""
    return _control(Control.ROUND, "next round")


def wipe(scope: Scope) -> Instruction:
    return _control(Control.WIPE, f"wipe {scope.name}", scope=scope)


def end(outcome: Outcome) -> Instruction:
    return _control(Control.END, f"end with {outcome.name}", outcome=outcome)


# The stream engine.


def absorb(source: Span, *, fresh: bool = False, suffix: bytes = b"") -> Instruction:
    """Feeds SHAKE256, a new one if `fresh`. The suffix, of two bytes, must end the input."""
    text = f"{'hash' if fresh else 'and hash'} {source.name} {suffix.hex()}".strip()
    return _make(
        Unit.STREAM,
        text,
        4 + source.words * 58 // 34,
        [source],
        [SPONGE],
        operation=Stream.ABSORB_SEED if suffix else Stream.ABSORB,
        fresh=fresh,
        source=source.start,
        words=source.words,
        target=int.from_bytes(suffix, "little"),
    )


def absorb_message() -> Instruction:
    """Feeds M' from the bus. Sets BAD_MESSAGE if it is shorter than its context."""
    return _make(Unit.STREAM, "and hash M'", 40, [], [SPONGE], operation=Stream.MESSAGE)


def _move(operation: Stream, text: str, target: Span, source: Span | None = None) -> Instruction:
    sponge = SPONGE if operation in (Stream.SQUEEZE, Stream.COMPARE) else None
    return _make(
        Unit.STREAM,
        f"{target.name} = {text}",
        target.words + (30 if sponge else 4),
        [source],
        [target, sponge],
        operation=operation,
        source=source.start if source else 0,
        target=target.start,
        words=target.words,
    )


def squeeze(target: Span) -> Instruction:
    return _move(Stream.SQUEEZE, "squeeze", target)


def squeeze_and_compare(target: Span, expected: Span) -> Instruction:
    """Sets MISMATCHED if they differ."""
    return _move(Stream.COMPARE, f"squeeze, compared with {expected.name}", target, expected)


def copy(target: Span, source: Span) -> Instruction:
    return _move(Stream.COPY, source.name, target, source)


def complement(target: Span, source: Span) -> Instruction:
    return _move(Stream.COMPLEMENT, f"~{source.name}", target, source)


def clear(target: Span) -> Instruction:
    return _move(Stream.CLEAR, "0", target)


def expand(target: Input, kind: Format, seed: Span, nonce: int = 0) -> Instruction:
    """Samples from SHAKE(seed || nonce). For Z, kappa is added to the nonce; BALL has none."""
    cycles = {Format.UNIFORM: 396, Format.DIGITS: 345, Format.Z: 404, Format.BALL: 460}[kind]
    # It needs nothing from the sponge, but ruins it. To count that as a read keeps it out of any
    # hash, and leaves expansions free to pass each other.
    return _make(
        Unit.STREAM,
        f"{target.name} = expand {kind.name} from {seed.name}, {nonce:#x}",
        cycles,
        [seed, SPONGE],
        [target],
        operation=Stream.EXPAND,
        fresh=True,
        format=kind,
        source=seed.start,
        words=seed.words,
        target=nonce,
        slot=target.slot,
    )


def unpack(target: Input, kind: Format, source: Span) -> Instruction:
    return _make(
        Unit.STREAM,
        f"{target.name} = unpack {source.name}",
        264,
        [source],
        [target],
        operation=Stream.UNPACK,
        format=kind,
        source=source.start,
        slot=target.slot,
    )


def unpack_hints(target: Input, index: int) -> Instruction:
    """The next row's hints, as coefficients. Sets REJECTED if they are malformed."""
    return _make(
        Unit.STREAM,
        f"{target.name} = unpack {SIG_HINTS.name}",
        275,
        [SIG_HINTS],
        [target, HINT_STATE],
        operation=Stream.HINTS,
        target=index,
        slot=target.slot,
    )


# The arithmetic engine. It reads the work RAM through two ports, `lower` and `upper`.


def _address(work: Work) -> int:
    return work.side << 5 | work.slot


def _ports(lower: Work | None, upper: Work | None) -> dict[str, int]:
    if lower and upper and lower.side == upper.side:
        raise ValueError(f"{lower.name} and {upper.name} are on the same side")
    if not upper:
        return {"lower": _address(lower) if lower else 0}
    # The lower port chooses the banks, even when its value is not used.
    return {"lower": _address(lower) if lower else (1 - upper.side) << 5, "upper": upper.slot}


def scale(
    target: Work | Span | None,
    source: Input | Work,
    constant: int = 1,
    *,
    plus: Work | None = None,
    part: Addend = Addend.WHOLE,
    finish: Finish = Finish.STORE,
) -> Instruction:
    """finish(constant * source + that part of `plus`).

    STORE and CHECK_R0 keep the sum in a slot. CHECK_R0, CHECK_Z and PACK_Z set REJECTED if it is
    past its bound. MAKE_HINT encodes whether its high bits differ from those of `plus`, and sets
    REJECTED past omega. USE_HINT takes its hints from `source`.
    """
    text = source.name if constant == 1 else f"{CONSTANTS[constant % Q]} * {source.name}"
    if plus:
        text += f" + {plus.name}" if part == Addend.WHOLE else f" + {part.name}({plus.name})"
    if finish != Finish.STORE:
        text = f"{finish.name}({text})"
    fields = _ports(plus, source if isinstance(source, Work) else None)
    if isinstance(source, Input):
        fields["matrix"] = source.slot
    if isinstance(target, Work):
        fields["target_slot"] = _address(target)
    elif target:
        fields["target"] = target.start
    return _make(
        Unit.ARITHMETIC,
        f"{target.name} = {text}" if target else text,
        275 if finish in (Finish.PACK_Z, Finish.MAKE_HINT) else 145,
        [source, plus],
        [target],
        operation=Arithmetic.SCALE_MATRIX if isinstance(source, Input) else Arithmetic.SCALE,
        constant=list(CONSTANTS).index(constant % Q),
        addend=part if plus else Addend.NONE,
        finish=finish,
        **fields,
    )


def multiply(target: Work, a: Work, b: Work) -> Instruction:
    return _make(
        Unit.ARITHMETIC,
        f"{target.name} = {a.name} * {b.name}",
        142,
        [a, b],
        [target],
        operation=Arithmetic.MULTIPLY,
        target_slot=_address(target),
        **_ports(a, b),
    )


def multiply_row(
    target: Work, row: Sequence[Input], vector: Sequence[Work], *, add: bool = False
) -> Instruction:
    """The inner product of a row of A and a vector, each in consecutive slots."""
    if [(v.slot, v.side) for v in vector] != [
        (vector[0].slot + j, vector[0].side) for j in range(L)
    ]:
        raise ValueError(f"the vector from {vector[0].name} is not in consecutive slots")
    return _make(
        Unit.ARITHMETIC,
        f"{target.name} {'+=' if add else '='} {row[0].name} * {vector[0].name} + ...",
        910,
        [*row, *vector],
        [target],
        operation=Arithmetic.ROW,
        addend=Addend.WHOLE if add else Addend.NONE,
        matrix=row[0].slot,
        target_slot=_address(target),
        **_ports(target, vector[0]),
    )


def _transform(operation: Arithmetic, work: Work) -> Instruction:
    return _make(
        Unit.ARITHMETIC,
        f"{work.name} = {operation.name}({work.name})",
        526,
        [],
        [work],
        operation=operation,
        addend=Addend.WHOLE,
        lower=_address(work),
        upper=work.slot,
        target_slot=_address(work),
    )


def ntt(work: Work) -> Instruction:
    return _transform(Arithmetic.NTT, work)


def inverse_ntt(work: Work) -> Instruction:
    """Without the division by 256."""
    return _transform(Arithmetic.INVERSE_NTT, work)
