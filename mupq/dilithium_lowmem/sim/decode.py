"""What one Thumb instruction costs on a Cortex-M4, and what meter.c must know to price the rest."""

import ctypes
import re
from enum import IntFlag
from functools import cache

import capstone

SP, PC, NO_REGISTER = 13, 15, 16


class Flag(IntFlag):
    """Explained in meter.c."""

    LOAD = 1 << 0
    OVERLAPS = 1 << 1
    FOLDS = 1 << 2
    BRANCH = 1 << 3
    JUMP = 1 << 4
    CALL = 1 << 5
    ALIGNED = 1 << 6
    FPU = 1 << 7
    MOVES_STACK = 1 << 8
    BUFFERED_STORE = 1 << 9
    AWAITS_STORE = 1 << 10
    SPLIT_RUN = 1 << 11


class Transfer(ctypes.Structure):
    """meter.c's struct transfer."""

    _fields_ = (
        ("offset", ctypes.c_int16),
        ("bytes", ctypes.c_uint8),
        ("base", ctypes.c_uint8),
        ("index", ctypes.c_uint8),
        ("shift", ctypes.c_uint8),
        ("may_read_flash", ctypes.c_uint8),
    )


class Tally(ctypes.Structure):
    """meter.c's struct tally."""

    _fields_ = (("runs", ctypes.c_uint64), ("skips", ctypes.c_uint64), ("cycles", ctypes.c_uint64))


class Instruction(ctypes.Structure):
    """meter.c's struct instruction."""

    _fields_ = (
        ("flags", ctypes.c_uint16),
        ("addressing", ctypes.c_uint16),
        ("computed", ctypes.c_uint16),
        ("loaded", ctypes.c_uint16),
        ("realigned", ctypes.c_uint16),
        ("size", ctypes.c_uint8),
        ("stride", ctypes.c_uint8),
        ("cycles", ctypes.c_uint8),
        ("alignment", ctypes.c_uint8),
        ("base", ctypes.c_uint8),
        ("index", ctypes.c_uint8),
        ("shift", ctypes.c_uint8),
        ("offset", ctypes.c_uint8),
        ("is_entry", ctypes.c_uint8),
        ("function", ctypes.c_uint16),
        ("needs", ctypes.c_uint32),
        ("usual_cycles", ctypes.c_uint8),
        ("is_priced", ctypes.c_uint8),
        ("transfer", Transfer),
        ("tally", ctypes.c_void_p),
    )


# Capstone's text is parsed, because its lists of accessed registers are incomplete for Thumb.
_CAPSTONE = capstone.Cs(capstone.CS_ARCH_ARM, capstone.CS_MODE_THUMB | capstone.CS_MODE_MCLASS)
_REGISTERS = {f"r{n}": n for n in range(13)} | {
    "sb": 9,
    "sl": 10,
    "fp": 11,
    "ip": 12,
    "sp": SP,
    "lr": 14,
    "pc": PC,
}
_ADDRESS = re.compile(
    r"\[(?P<base>\w+)(, (?P<index>[a-z]\w+)(, lsl #(?P<shift>\d))?|, #(?P<offset>[-\w]+))?\]"
    r"((?P<pre>!)|, #(?P<post>[-\w]+))?"
)
_SINGLE = re.compile(r"(ldr|str)(ex)?s?(?P<width>[bh]?)t?")
_MULTIPLE = re.compile(r"v?(push|pop|(ldm|stm)(ia|db)?)")
_CONDITIONAL = re.compile(r"b(eq|ne|hs|lo|mi|pl|vs|vc|hi|ls|ge|lt|gt|le)|cbn?z")
_TWO_RESULTS = re.compile(r"[su]mull|[su]mlal\w*|smlsldx?|umaal|vmov")
_NO_RESULT = {"cmp", "cmn", "tst", "teq", "msr", "pld", "pli"}


def encoded_size(first_halfword: int) -> int:
    return 4 if first_halfword >= 0xE800 else 2


def starts_split_run(address: int, code: bytes) -> bool:
    """Whether the 12 bytes of code at address are three instructions that each straddle a word."""
    starts = (int.from_bytes(code[offset : offset + 2], "little") for offset in (0, 4, 8))
    return address % 4 == 2 and all(encoded_size(halfword) == 4 for halfword in starts)


def disassemble(encoding: bytes) -> tuple[str, str]:
    """Returns the mnemonic, without width or type, and the operands."""
    # Capstone would carry an IT block over into later calls.
    if encoding[1] == 0xBF and encoding[0] & 0x0F:
        return "it", ""
    for _, _, mnemonic, operands in _CAPSTONE.disasm_lite(encoding, 0, 1):
        return mnemonic.partition(".")[0], operands
    return "udf", ""


def _core_registers(text: str) -> int:
    return sum({1 << _REGISTERS[word] for word in re.findall(r"\w+", text) if word in _REGISTERS})


def _transfer_multiple(it: Instruction, name: str, operands: str) -> None:
    before, _, listed = operands.partition("{")
    it.cycles = 1 + sum(2 if each.startswith("d") else 1 for each in listed.split(", "))
    it.addressing = _core_registers(before) or 1 << SP
    it.base = it.addressing.bit_length() - 1
    it.flags |= Flag.ALIGNED
    it.alignment = 3
    if "!" in before or not before:
        it.computed = it.addressing
    size, is_load = 4 * (it.cycles - 1), "ldm" in name or "pop" in name
    offset = -size if name.endswith("db") else 0
    it.transfer = Transfer(offset, size, it.base, NO_REGISTER, 0, is_load and it.base != SP)
    if is_load:
        it.loaded = it.realigned = _core_registers(listed)
    if name.startswith(("ldm", "pop")):
        it.flags |= Flag.AWAITS_STORE


def _transfer(it: Instruction, name: str, operands: str, address: re.Match[str]) -> None:
    data = operands[: address.start()]
    is_load = "ldr" in name
    it.base = _REGISTERS[address["base"]]
    it.addressing = 1 << it.base
    offset = int(address["offset"] or "0", 0)
    it.offset = offset & 3
    if address["index"]:
        it.index = _REGISTERS[address["index"]]
        it.shift = int(address["shift"] or "0")
        it.addressing |= 1 << it.index
    if address["pre"] or address["post"]:
        it.computed = 1 << it.base
        if it.offset or int(address["post"] or "0", 0) & 3:
            it.realigned = 1 << it.base
    if is_load:
        it.loaded = _core_registers(data)
    elif "ex" in name:
        it.loaded = _core_registers(data.partition(",")[0])
    it.realigned |= it.loaded
    if name.startswith("ldr"):
        it.flags |= Flag.AWAITS_STORE

    if single := _SINGLE.fullmatch(name):
        it.alignment = {"b": 0, "h": 1, "": 3}[single["width"]]
        it.cycles = 2 if is_load or address["index"] else 1
        it.flags |= (
            (Flag.LOAD if is_load else 0)
            | (Flag.OVERLAPS if it.cycles == 2 else Flag.BUFFERED_STORE)
            | (Flag.ALIGNED if "ex" in name else 0)
        )
    elif name in ("tbb", "tbh"):
        it.cycles = 3
        it.alignment = int(name == "tbh")
        it.flags |= Flag.BRANCH | Flag.JUMP
    else:
        it.cycles = 3 if name in ("ldrd", "strd") or data.startswith("d") else 2
        it.alignment = 3
        it.flags |= Flag.ALIGNED

    size = 8 if it.cycles == 3 and it.alignment == 3 else it.alignment + 1
    may_read_flash = (is_load or name in ("tbb", "tbh")) and it.base != SP
    it.transfer = Transfer(offset, size, it.base, it.index, it.shift, may_read_flash)

    if it.base == PC:
        it.cycles += is_load
        it.base = NO_REGISTER  # the core rounds it down to a word


def _compute(it: Instruction, name: str, operands: str) -> None:
    parts = operands.split(", ")
    if name in ("udiv", "sdiv"):
        it.cycles = 7
    elif name == "vmov" and len(parts) > 2:
        it.cycles = 2
    has_pair = _TWO_RESULTS.fullmatch(name) and len(parts) > 2 and parts[0] in _REGISTERS
    it.computed = it.realigned = _core_registers(" ".join(parts[: 2 if has_pair else 1]))


@cache
def decode_cortex_m4(encoding: bytes) -> Instruction:
    """Describes an instruction that executes. The result is shared: copy it before changing it."""
    name, operands = disassemble(encoding)
    it = Instruction(size=len(encoding), cycles=1, base=NO_REGISTER, index=NO_REGISTER)
    if name.startswith("v"):
        it.flags |= Flag.FPU

    if name == "it":
        it.flags |= Flag.FOLDS
    elif name in ("b", "bx"):
        it.flags |= Flag.BRANCH | Flag.JUMP
    elif name in ("bl", "blx"):
        it.flags |= Flag.BRANCH | Flag.JUMP | Flag.CALL
        it.realigned = 1 << _REGISTERS["lr"]
    elif _CONDITIONAL.fullmatch(name):
        it.flags |= Flag.BRANCH
    elif name in _NO_RESULT:
        if name == "msr":
            it.flags |= Flag.MOVES_STACK
    elif _MULTIPLE.fullmatch(name):
        _transfer_multiple(it, name, operands)
    elif address := _ADDRESS.search(operands):
        _transfer(it, name, operands, address)
    else:
        _compute(it, name, operands)

    written = it.computed | it.loaded
    if written >> PC & 1:
        it.flags |= Flag.BRANCH | Flag.JUMP
    if written >> SP & 1:
        it.flags |= Flag.MOVES_STACK
    it.stride = it.size + bool(it.flags & (Flag.JUMP | Flag.MOVES_STACK))
    if it.shift >= 2:
        it.index = NO_REGISTER
    if it.base == SP:
        it.base = NO_REGISTER  # its low two bits are always zero
    if it.base == it.index == NO_REGISTER and not it.offset:
        it.alignment = 0
    return it
