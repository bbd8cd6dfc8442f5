"""The deepest that the stack can get, from the call graph and the frames of a linked image."""

import re
from functools import cache

from elftools.dwarf.callframe import FDE
from elftools.elf.elffile import ELFFile

from tests.support.arm.build import REGISTERS, disassemble, symbols

CONDITION = "(eq|ne|cs|cc|mi|pl|vs|vc|hi|ls|ge|lt|gt|le)?"


class UnboundedError(Exception):
    pass


def described_frames(elf):
    """By address: the frame that the compiler describes for unwinding, at its largest. A function
    with a frame pointer has none, since what it takes after setting that is not described."""
    with elf.open("rb") as file:
        entries = [e for e in ELFFile(file).get_dwarf_info().CFI_entries() if isinstance(e, FDE)]
        rules = {
            entry["initial_location"] & ~1: [row["cfa"] for row in entry.get_decoded().table]
            for entry in entries
        }
    return {
        start: max(rule.offset for rule in each)
        for start, each in rules.items()
        if all(rule.reg == REGISTERS["sp"] for rule in each)
    }


def pushed(instruction):
    """Where there is no such description: all of a function's pushes and subtractions, added up."""
    name, operands = instruction.name, instruction.operands
    if name == "push" or (name == "stmdb" and operands.startswith("sp!")):
        return 4 * len(operands.partition("{")[2].split(","))
    if name.startswith("sub") and (amount := re.fullmatch(r"sp, (sp, )?#(\d+)", operands)):
        return int(amount[2])
    if amount := re.search(r"\[sp, #-(\d+)\]!", operands):
        return int(amount[1])
    gives_back = name.startswith("add") and re.fullmatch(r"sp, (sp, )?#\d+", operands)
    gives_back = gives_back or (
        name == "mov" and re.fullmatch(r"sp, r[467]", operands)
    )  # epilogues
    if name == "vpush" or (
        operands.startswith("sp,") and not gives_back and name[:3] not in ("stm", "ldm")
    ):
        raise UnboundedError(f"`{name} {operands}` moves the stack by an unknown amount")
    return 0


class CallGraph:
    def __init__(self, elf):
        spans = {start: (name, size) for name, start, size in symbols(elf) if size}
        self.addresses = {name: start for name, start, size in symbols(elf) if size}
        self._described, code = described_frames(elf), disassemble(elf)
        self._spans = spans
        self._code = {
            start: [each for each in code if start <= each.address < start + size]
            for start, (_, size) in spans.items()
        }
        self.depth = cache(self._depth)
        self._open = []

    def frame(self, name):
        start = self.addresses[name]
        # The C library's assembly may have an empty description.
        return self._described.get(start) or sum(map(pushed, self._code[start]))

    def calls(self, name):
        """The functions that it can go to, and whether its frame is still there: else it jumped."""
        start = self.addresses[name]
        for each in self._code[start]:
            if re.fullmatch(f"(blx|bx){CONDITION}", each.name) and each.operands != "lr":
                if each.name.startswith("blx") or not self._returns_through(each, start):
                    raise UnboundedError(f"{name} calls through a pointer")
            elif branch := re.fullmatch(f"b(l?){CONDITION}", each.name):
                target = int(each.operands.split()[0], 16)
                owner = max(at for at in self._spans if at <= target)
                if owner != start or (branch[1] and target == start):
                    yield self._spans[owner][0], bool(branch[1]) or target != owner

    def _returns_through(self, jump, start):
        """ARMv6-M cannot pop lr, so it may return by `pop {rN}` and then `bx rN`."""
        before = [each for each in self._code[start] if each.address < jump.address][-3:]
        return any(each[1:] == ("pop", f"{{{jump.operands}}}") for each in before)

    def _depth(self, name):
        if name in self._open:
            raise UnboundedError(f"{name} is recursive")
        self._open.append(name)
        frame = self.frame(name)
        below = [self.depth(callee) + frame * kept for callee, kept in self.calls(name)]
        self._open.pop()
        return max([frame, *below])

    def unwiped(self):
        """By caller of wipe_traces: how far its other callees can reach below what is wiped."""
        wiped, found = self.frame("wipe_traces"), {}
        for name in self.addresses:
            callees = {callee for callee, _ in self.calls(name)}
            if "wipe_traces" in callees:
                found[name] = max(self.depth(each) for each in callees - {"wipe_traces"}) - wiped
        return found
