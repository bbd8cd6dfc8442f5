"""The assembly honours what the C honours, with both compilers and on every Cortex-M."""

import struct
from itertools import product
from random import Random

import pytest
import unicorn
from elftools.dwarf.callframe import FDE, RegisterRule
from elftools.elf.elffile import ELFFile
from unicorn import arm_const

from dilithium_lowmem.firmware.toolchain import cross_tool
from tests.support import compiler
from tests.support.builds import AES_FILE, ASSEMBLY_FILE, arm_compiler
from tests.support.commands import run

# Neither compiler knows the M85 by name, so it goes by its architecture.
M85 = "-march=armv8.1-m.main+mve.fp+fp.dp -mfloat-abi=hard"
M85_WITH_BTI = "-march=armv8.1-m.main+dsp+pacbti -mbranch-protection=standard"
CORES = {
    "m0plus": ("-mcpu=cortex-m0plus", "armv6m"),
    "m23": ("-mcpu=cortex-m23", "armv6m"),
    "m3": ("-mcpu=cortex-m3", "armv7m"),
    "m4": ("-mcpu=cortex-m4", "armv7em"),
    "m7": ("-mcpu=cortex-m7", "armv7em"),
    "m33": ("-mcpu=cortex-m33", "armv7em"),
    "m33+nodsp": ("-mcpu=cortex-m33+nodsp", "armv7m"),
    "m55": ("-mcpu=cortex-m55", "armv7em"),
    "m85": (M85, "armv7em"),
}
SHF_ALLOC, SHF_ARM_PURECODE = 2, 0x20000000
# R_ARM_THM_CALL, R_ARM_THM_MOVW_PREL_NC and MOVT_PREL, and R_ARM_THM_JUMP24, 19, 11 and 8
RELATIVE_TO_THE_PC = {10, 49, 50, 30, 51, 102, 103}
REGISTERS = [getattr(arm_const, f"UC_ARM_REG_R{n}") for n in range(16)]
SP, LR = 13, 14
RAM, STACK_TOP, RETURN = 0x20000000, 0x20008000, 0x101
FIRST, SECOND, THIRD = RAM, RAM + 0x2000, RAM + 0x4000


def assemble(name, flags):
    command = *arm_compiler(name), *flags.split(), "-DDILITHIUM_ASSEMBLY"
    return compiler.objects(*command, ASSEMBLY_FILE, AES_FILE)


def functions_of(elf):
    symbols = elf.get_section_by_name(".symtab").iter_symbols()
    return {each.name: each for each in symbols if each["st_info"]["type"] == "STT_FUNC"}


@pytest.mark.sample("gcc-m0plus", "gcc-m4", "clang-m3", "clang-m55")
@pytest.mark.parametrize(("name", "core"), list(product(["gcc", "clang"], CORES)))
def test_code_is_execute_only_and_runs_at_any_address(name, core):
    flags, kernels = CORES[core]
    functions = set()
    for path in assemble(name, flags):
        with ELFFile.load_from_path(path) as elf:
            loaded = {
                index: section
                for index, section in enumerate(elf.iter_sections())
                if section["sh_flags"] & SHF_ALLOC and section["sh_size"]
            }
            code = {index for index, x in loaded.items() if x["sh_flags"] & SHF_ARM_PURECODE}
            # This also shows that the unwind information takes no flash.
            rest = {x.name for index, x in loaded.items() if index not in code}
            assert rest <= {".rodata.keccak_round_constants"}
            symbols = list(elf.get_section_by_name(".symtab").iter_symbols())
            assert not [x for x in symbols if x.name.startswith("$d") and x["st_shndx"] in code]
            assert not [x.name for x in symbols if x.name and x["st_shndx"] == "SHN_UNDEF"]
            for table in elf.iter_sections("SHT_REL"):
                if table["sh_info"] in loaded:
                    kinds = {x["r_info_type"] for x in table.iter_relocations()}
                    assert kinds <= RELATIVE_TO_THE_PC
            functions |= set(functions_of(elf))
    assert {f"dilithium_{kernels}_mac", "dilithium_keccak_permute"} <= functions


def test_with_branch_protection_every_entry_is_a_landing_pad():
    entries = {}
    for path in assemble("clang", M85_WITH_BTI):
        with ELFFile.load_from_path(path) as elf:
            for name, symbol in functions_of(elf).items():
                if symbol["st_info"]["bind"] != "STB_LOCAL":
                    code = elf.get_section(symbol["st_shndx"]).data()
                    entries[name] = code[symbol["st_value"] - 1 :][:4].hex()
    assert len(entries) >= 11 and entries == dict.fromkeys(entries, "aff30f80")


class Debugger:
    """Steps through kernels, and at each instruction finds the caller as a debugger would."""

    def __init__(self, image):
        self.core = unicorn.Uc(unicorn.UC_ARCH_ARM, unicorn.UC_MODE_THUMB)
        self.core.mem_map(0, 0x40000)
        self.core.mem_map(RAM, STACK_TOP - RAM)
        self.core.mem_write(RAM, Random(1).randbytes(STACK_TOP - RAM))
        self.rules, self.visited, self.caller = {}, set(), {}
        with ELFFile.load_from_path(image) as elf:
            text = elf.get_section_by_name(".text")
            self.core.mem_write(text["sh_addr"], text.data())
            self.entries = {name: x["st_value"] - 1 for name, x in functions_of(elf).items()}
            for entry in elf.get_dwarf_info().CFI_entries():
                if isinstance(entry, FDE):
                    end = entry["initial_location"] + entry["address_range"]
                    for row in entry.get_decoded().table:
                        self.rules |= dict.fromkeys(range(row["pc"], end, 2), row)
        self.core.hook_add(unicorn.UC_HOOK_CODE, self.step)
        self.core.hook_add(unicorn.UC_HOOK_MEM_READ | unicorn.UC_HOOK_MEM_WRITE, self.access)
        self.unaligned = 0

    def access(self, _core, _kind, address, size, *_):
        self.unaligned += address % size != 0

    def unwind(self, address, registers):
        row, caller = self.rules[address], dict(registers)
        caller[SP] = registers[row["cfa"].reg] + row["cfa"].offset
        for number in registers.keys() & row.keys():
            if row[number].type == RegisterRule.OFFSET:
                slot = caller[SP] + row[number].arg
                assert slot >= registers[SP], "an interrupt may overwrite it"
                [caller[number]] = struct.unpack("<I", self.core.mem_read(slot, 4))
            elif row[number].type == RegisterRule.REGISTER:
                caller[number] = registers[row[number].arg]
        return caller

    def step(self, _core, address, size, _):
        if address in self.visited:
            return
        self.visited.update(range(address, address + size, 2))
        frame = self.unwind(address, dict(enumerate(map(self.core.reg_read, REGISTERS))))
        if frame[LR] != RETURN:  # the S-box, which a kernel has called
            frame = self.unwind(frame[LR] - 3, frame)
        assert {number: frame[number] for number in self.caller} == self.caller, hex(address)

    def call(self, name, *arguments):
        self.caller = {**{n: 0xC0DE0000 + n for n in range(4, 12)}, SP: STACK_TOP, LR: RETURN}
        for number, value in (*enumerate(arguments), *self.caller.items()):
            self.core.reg_write(REGISTERS[number], value)
        self.core.emu_start(self.entries[name] | 1, RETURN - 1)


def exercise(debugger, name):
    """Takes a kernel along all of its paths, with its byte strings at odd addresses."""
    if name.endswith(("_mac", "_mac_public")):
        for rejected, candidate in product(range(5), (b"\xff\xff\xff", b"\0\0\xff")):
            debugger.core.mem_write(SECOND + 1, (bytes(3 * rejected) + candidate).ljust(24, b"\0"))
            debugger.call(name, FIRST, SECOND + 1, THIRD, 8)
    elif name.endswith("_layer"):
        for half in 1, 2, 4, 8:
            debugger.call(name, FIRST, FIRST + 256, half, SECOND)
    elif name.endswith("_add_windows"):
        debugger.core.mem_write(SECOND, struct.pack("<4I", *range(THIRD, THIRD + 16, 4)))
        for count in 1, 2, 3, 4:
            debugger.call(name, FIRST, SECOND, count)
    elif name.endswith("_blocks"):
        debugger.call(name, FIRST, SECOND + 1, SECOND + 33, THIRD)
    elif not name.endswith("_sub_bytes"):
        debugger.call(name, FIRST, SECOND)


@pytest.mark.sample("gcc-m0plus-no-unaligned", "gcc-m4-unaligned", "clang-m3-no-unaligned")
@pytest.mark.parametrize(
    ("name", "core", "access"),
    [
        case
        for case in product(["gcc", "clang"], ["m0plus", "m3", "m4"], ["no-unaligned", "unaligned"])
        if case[1:] != ("m0plus", "unaligned")
    ],
)
def test_kernels_unwind_at_every_instruction_and_keep_to_alignment(name, core, access):
    objects = assemble(name, f"-mcpu=cortex-{core} -m{access}-access")
    image = compiler.program(compiler.ARM_GCC, "-nostdlib", "-Wl,-e,0", *objects)
    debugger = Debugger(image)
    kernels = [each for each in debugger.entries if "keccak" not in each.lower()]
    for kernel in kernels:
        exercise(debugger, kernel)
    assert len(kernels) >= 3 and (debugger.unaligned > 0) == (access == "unaligned")
    for kernel in kernels:
        listing = run(cross_tool("objdump"), f"--disassemble={kernel}", image)
        lines = [line.split("\t") for line in listing.splitlines() if line.count("\t") > 1]
        missed = [x for x in lines if int(x[0].strip(" :"), 16) not in debugger.visited]
        # Only padding is never run.
        assert [x for x in missed if not x[2].startswith("nop")] == []
