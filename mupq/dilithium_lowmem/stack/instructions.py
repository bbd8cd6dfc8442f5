"""What the instructions of Thumb and of RISC-V do to the stack, and where they branch."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from .code import Function, Instruction, UnboundedError

_CONDITION = "(?:eq|ne|cs|cc|mi|pl|vs|vc|hi|ls|ge|lt|gt|le)?"
_RISCV_SAVE_BYTES = 64  # the most that a routine of -msave-restore takes


class Branch(NamedTuple):
    target: int | None  # None: through a pointer
    is_call: bool  # otherwise a jump


def arm_branches(function: Function) -> Iterator[Branch]:
    for index, each in enumerate(function.code):
        if direct := re.fullmatch(f"b(l?){_CONDITION}", each.name):
            yield Branch(_address(each.operands), bool(direct[1]))
        elif re.fullmatch(f"blx(ns)?{_CONDITION}", each.name):
            yield Branch(_address(each.operands) or _held_address(function, index), True)
        elif re.fullmatch(f"bx{_CONDITION}", each.name) and each.operands != "lr":
            # ARMv6-M cannot pop lr, so it may return by `pop {rN}` and then `bx rN`.
            before = [(x.name, x.operands) for x in function.code[max(index - 3, 0) : index]]
            if ("pop", f"{{{each.operands}}}") not in before:
                yield Branch(_held_address(function, index), False)


def riscv_branches(function: Function) -> Iterator[Branch]:
    for index, each in enumerate(function.code):
        target = _address(each.operands) or _address(each.remark)
        if "<__riscv_save_" in each.operands + each.remark:
            continue  # part of the caller's frame
        if each.name in ("jal", "jalr"):
            yield Branch(target, True)
        elif target is not None and (each.name in ("j", "jr") or each.name.startswith("b")):
            if "<__riscv_restore_" not in each.operands + each.remark:
                yield Branch(target, False)
        elif each.name == "jr" and each.operands != "t0":  # t0 is the other link register
            # A switch scales its index to a table of words, and stays within the function.
            before = function.code[max(index - 8, 0) : index]
            if not any(x.name.startswith("sll") and x.operands.endswith(",0x2") for x in before):
                yield Branch(None, False)


def arm_frame(function: Function) -> int:
    """All of a function's pushes and subtractions from the stack pointer, added up."""
    return _follow_arm(function, len(function.code)).frame()


def _held_address(function: Function, index: int) -> int | None:
    """Clang at -Oz and -mlong-calls load a known function's address, and call through that."""
    value = _follow_arm(function, index).constants.get(function.code[index].operands)
    return value & 0xFFFFFFFE if value else None


def _follow_arm(function: Function, count: int) -> "_Tracker":
    """The state after the first `count` instructions."""
    words = {x.address: int(x.operands, 16) for x in function.code if x.name == ".word"}
    tracker = _Tracker(function, frame_pointers=("r7", "fp"))
    for index, each in enumerate(function.code[:count]):
        name = re.sub(f"^(v?push|add|sub|mov|neg|lsl)[sw]?{_CONDITION}$", r"\1", each.name)
        operands = each.operands.replace("#", "").split(", ")
        if name in ("push", "vpush") or (name.endswith("stmdb") and operands[0] == "sp!"):
            tracker.taken += _list_bytes(each.operands)
        elif indexed := re.search(r"\[sp, #-(\d+)\]!", each.operands):
            tracker.taken += int(indexed[1])
        elif operands[0] == "sp" and (alignment := _realignment(function.code[: index + 1][-3:])):
            tracker.taken += alignment
        elif name == "ldr" and operands[1] == "[pc":
            tracker.set(operands[0], words.get(_address(each.remark) or -1))
        elif name == "rsbs" and operands[-1] == "0":
            tracker.follow(each, "neg", operands[:2])
        elif name == "movt":
            low = tracker.constants.get(operands[0])
            tracker.set(operands[0], low if low is None else low & 0xFFFF | int(operands[1]) << 16)
        elif name in ("bl", "blx"):
            tracker.forget(["r0", "r1", "r2", "r3", "ip", "lr"])
        elif name.startswith(("pop", "ldm", "ldrd")):
            tracker.forget(re.findall(r"\w+", each.operands))
        elif not name.startswith(("st", "vst", "vldm", "cmp", "cb", "tst")):
            tracker.follow(each, name, operands)
    return tracker


def _realignment(three: list[Instruction]) -> int:
    """The most that Clang skips when it aligns the stack for Helium's vectors, or 0."""
    text = "; ".join(f"{each.name} {each.operands}" for each in three)
    found = re.fullmatch(r"mov (\w+), sp; bfc \1, #0, #(\d+); mov sp, \1", text)
    return (1 << int(found[2])) - 4 if found else 0


def riscv_frame(function: Function) -> int:
    """All of a function's subtractions from the stack pointer, added up."""
    tracker = _Tracker(function, frame_pointers=("s0",))
    for each in function.code:
        operands = each.operands.split(",")
        if "<__riscv_save_" in each.operands + each.remark:
            tracker.taken += _RISCV_SAVE_BYTES
        elif each.name == "lui":
            tracker.set(operands[0], int(operands[1], 0) << 12)
        elif not re.fullmatch("s[bhwd]|b.*", each.name):
            name = {"addi": "add", "li": "mov", "mv": "mov"}.get(each.name, each.name)
            tracker.follow(each, name, operands)
    return tracker.frame()


class _Tracker:
    """Follows a function from top to bottom. A large frame's size reaches the stack pointer through
    a register, and so does an epilogue's way back from the frame pointer."""

    def __init__(self, function: Function, frame_pointers: tuple[str, ...]) -> None:
        self.taken = 0
        self.constants: dict[str, int] = {}
        self._function, self._frame_pointers = function, frame_pointers
        self._near_frame_pointer: set[str] = set()
        self._unknown: Instruction | None = None

    def frame(self) -> int:
        if self._unknown:
            text = f"`{self._unknown.name} {self._unknown.operands}` in {self._function.name}"
            raise UnboundedError(f"{text} moves the stack by an unknown amount")
        return self.taken

    def forget(self, registers: list[str]) -> None:
        for register in registers:
            self.constants.pop(register, None)
            self._near_frame_pointer.discard(register)

    def set(self, register: str, value: int | None) -> None:
        self.forget([register])
        if value is not None:
            self.constants[register] = (value + 2**31) % 2**32 - 2**31

    def follow(self, instruction: Instruction, name: str, operands: list[str]) -> None:
        result, *sources = operands
        if name in ("add", "sub", "lsl") and len(sources) == 1:
            sources.insert(0, result)
        values = [self._value(source) for source in sources]
        is_offset = name == "mov" or (name in ("add", "sub") and None not in values[1:])
        from_frame = is_offset and sources[0] in {*self._frame_pointers, *self._near_frame_pointer}
        if result != "sp":
            self.set(result, _evaluate(name, values))
            if from_frame:
                self._near_frame_pointer.add(result)
        elif is_offset and sources[0] == "sp":
            self.taken += max(0, -(_evaluate(name, [0, *values[1:]]) or 0))
        elif not from_frame:
            self._unknown = instruction

    def _value(self, operand: str) -> int | None:
        is_number = re.fullmatch(r"-?(0x[0-9a-f]+|[1-9]\d*|0)", operand)
        return int(operand, 0) if is_number else self.constants.get(operand)


def _evaluate(name: str, values: list[int | None]) -> int | None:
    match name, values:
        case "mov", [int(a)]:
            return a
        case "neg", [int(a)]:
            return -a
        case "add", [int(a), int(b)]:
            return a + b
        case "sub", [int(a), int(b)]:
            return a - b
        case "lsl", [int(a), int(b)]:
            return a << (b & 0xFF)
    return None


def _address(text: str) -> int | None:
    """objdump writes an address as `1f00 <name+0x10>`."""
    found = re.search(r"\b([0-9a-f]+) <", text)
    return int(found[1], 16) if found else None


def _list_bytes(operands: str) -> int:
    """The size of a list of registers, such as {r4, r5, lr} or {d8-d11}."""
    total = 0
    for item in operands.partition("{")[2].rstrip("}").split(", "):
        span = re.fullmatch(r"\w(\d+)-\w(\d+)", item)
        total += (int(span[2]) - int(span[1]) + 1 if span else 1) * (8 if item[0] == "d" else 4)
    return total
