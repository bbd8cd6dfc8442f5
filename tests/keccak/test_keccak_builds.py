"""The assembly in any firmware's build: each compiler and core, execute-only flash, position
independence, strict alignment, weak symbols and unwinding."""

import re

import pytest
from elftools.dwarf.callframe import FDE
from elftools.elf.elffile import ELFFile

from dilithium_lowmem.base.paths import SOURCE_ROOT
from dilithium_lowmem.firmware.toolchain import cross_tool
from tests.support import cache, compiler
from tests.support.arm.build import REGISTERS, disassemble
from tests.support.commands import run

ROUTINES = {f"KeccakF1600_State{name}" for name in ("Permute", "XORBytes", "ExtractBytes")}
BASELINE = "cortex-m0plus", "cortex-m23"
SAMPLE = "cortex-m0plus", "cortex-m4", "cortex-m55"
REST = "cortex-m23", "cortex-m3", "cortex-m7", "cortex-m33", "cortex-m33+nodsp"
SHF_EXECINSTR, SHF_ARM_PURECODE = 0x4, 0x20000000
long = pytest.mark.long
both_compilers = pytest.mark.parametrize("name", ["gcc", "clang"])
SMALL = "cortex-m4 -DDILITHIUM_SMALL_CODE"
each_form = pytest.mark.parametrize("cpu", ["cortex-m0plus", "cortex-m4", SMALL])


def assemble(name, cpu, *flags):
    """All of the assembly in one unit, as the library has it. Flags may follow the core's name."""
    files = sorted(SOURCE_ROOT.glob("common/keccak/*.S"))
    unit = cache.text_file("keccak.S", "".join(f'#include "{file}"\n' for file in files))
    command = compiler.arm_clang() if name == "clang" else [compiler.ARM_GCC]
    flags = "-mthumb", *f"-mcpu={cpu}".split(), "-Werror", "-Wa,--fatal-warnings", *flags
    return compiler.objects(*command, *flags, unit)[0]


def exported(code):
    listing = run(cross_tool("nm"), "--extern-only", code)
    return {line.split()[-1]: line.split()[-2] for line in listing.splitlines()}


@both_compilers
@pytest.mark.parametrize("cpu", [*SAMPLE, SMALL, *(pytest.param(cpu, marks=long) for cpu in REST)])
def test_every_core_gets_execute_only_position_independent_assembly(name, cpu):
    code = assemble(name, cpu)
    assert exported(code) == dict.fromkeys(ROUTINES, "T")
    with code.open("rb") as file:
        elf = ELFFile(file)
        text = {
            index: section
            for index, section in enumerate(elf.iter_sections())
            if section["sh_flags"] & SHF_EXECINSTR and section["sh_size"]
        }
        assert [bool(each["sh_flags"] & SHF_ARM_PURECODE) for each in text.values()] == [True] * 3
        symbols = elf.get_section_by_name(".symtab").iter_symbols()
        assert not [s for s in symbols if s.name.startswith("$d") and s["st_shndx"] in text]
        assert not [each for each in elf.iter_sections() if each.name.startswith(".eh_frame")]
    listing = run(cross_tool("objdump"), "-dr", code)
    assert "[pc" not in listing
    assert set(re.findall(r"R_ARM_\w+", listing)) <= {
        "R_ARM_THM_MOVW_PREL_NC",
        "R_ARM_THM_MOVT_PREL",
    }
    assert (", ror #" in listing) == (cpu not in (*BASELINE, SMALL))


@both_compilers
def test_strict_alignment_moves_data_by_bytes(name):
    def wide(*flags):
        code = assemble(name, "cortex-m4", *flags)
        sections = [f"-j.text.{each}" for each in ROUTINES if "Bytes" in each]
        listing = run(cross_tool("objdump"), "-d", *sections, code)
        return re.findall(r"\t(?:ldr|str)h?(?:\.w)?\t\w+, \[r1\b", listing)

    assert wide("-munaligned-access")
    assert not wide("-mno-unaligned-access")


@both_compilers
@each_form
def test_the_symbols_can_be_weak(name, cpu):
    assert exported(assemble(name, cpu, "-DKECCAKF1600_WEAK")) == dict.fromkeys(ROUTINES, "W")


def after(instruction, depth, places):
    """Follows the stack's depth, and where the caller's registers are: a register or an offset."""
    name, operands = instruction.name, instruction.operands
    listed = [REGISTERS[each] for each in re.findall(r"\w+", operands.partition("{")[2])]
    moves = {}
    if name == "push" or (name == "stmdb" and operands.startswith("sp!")):
        depth += 4 * len(listed)
        moves = {("register", r): ("stack", 4 * i - depth) for i, r in enumerate(listed)}
    elif name == "pop" or (name == "ldmia" and operands.startswith("sp!")):
        moves = {("stack", 4 * i - depth): ("register", r) for i, r in enumerate(listed)}
        depth -= 4 * len(listed)
    elif name in ("add", "sub") and operands.startswith("sp,"):
        depth += int(operands.partition("#")[2]) * (1 if name == "sub" else -1)
    elif name == "mov" and re.fullmatch(r"\w+, \w+", operands):
        target, source = (REGISTERS[each] for each in operands.split(", "))
        moves = {("register", source): ("register", target)}
    written = listed if name.startswith(("pop", "ldm")) else []
    if not name.startswith(("st", "cmp", "push")):
        written = [*written, REGISTERS.get(operands.partition(",")[0])]

    def is_intact(kind, where):
        return where >= -depth if kind == "stack" else where not in written

    return depth, {
        register: {moves[p] for p in held if p in moves} | {p for p in held if is_intact(*p)}
        for register, held in places.items()
    }


@both_compilers
@each_form
def test_unwind_information_is_right_at_every_instruction(name, cpu):
    link = "-nostdlib", "-Wl,-e,KeccakF1600_StatePermute,-z,noexecstack"
    gcc = compiler.ARM_GCC, "-mthumb", *f"-mcpu={cpu}".split()
    elf = compiler.program(*gcc, *link, assemble(name, cpu))
    with elf.open("rb") as file:
        entries = [e for e in ELFFile(file).get_dwarf_info().CFI_entries() if isinstance(e, FDE)]
    assert len(entries) == 3
    for entry in entries:
        start, rows = entry["initial_location"] & ~1, entry.get_decoded().table
        state = 0, {r: {("register", r)} for r in (*range(4, 12), 14)}
        for each in disassemble(elf):
            if not start <= each.address < start + entry["address_range"]:
                continue
            row = [row for row in rows if row["pc"] & ~1 <= each.address][-1]
            assert (row["cfa"].reg, row["cfa"].offset) == (13, state[0]), each
            for register, held in state[1].items():
                rule = row.get(register)
                kind = "stack" if rule and rule.type == "OFFSET" else "register"
                assert (kind, rule.arg if rule else register) in held, (each, register)
            if not each.operands.endswith("pc}"):  # the code after a return still has the frame
                state = after(each, *state)
