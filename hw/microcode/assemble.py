"""Writes the microprogram, the roots of unity and the shared definitions as Verilog."""

from collections.abc import Iterator
from pathlib import Path

from . import isa, layout
from .isa import Instruction, Unit
from .layout import Q
from .program import program
from .schedule import schedule

RTL = Path(__file__).resolve().parent.parent / "rtl"
NOTICE = "// Written by `python -m hw.microcode`. Edit hw/microcode/, not this file.\n"
ZETA = 1753


def place(code: list[Instruction | str]) -> dict[str, int]:
    labels, address = {}, 0
    for item in code:
        if isinstance(item, str):
            labels[item] = address
        else:
            address += 1
    if address > 1 << isa.ADDRESS_BITS:
        raise ValueError(f"{address} instructions do not fit the ROM")
    return labels


def encode(instruction: Instruction, labels: dict[str, int]) -> int:
    values = instruction.fields | {name: getattr(instruction, name) for name in isa.COMMON_FIELDS}
    if instruction.label:
        values["target"] = labels[instruction.label]
    word = 0
    for name, value in values.items():
        lowest, width = (isa.FIELDS[instruction.unit] | isa.COMMON_FIELDS)[name]
        if not 0 <= value < 1 << width:
            raise ValueError(f"{name} = {value} does not fit in: {instruction.text}")
        word |= value << lowest
    return word


def rom(name: str, about: str, address_bits: int, bits: int, lines: list[str]) -> str:
    body = "".join(f"    {line}\n" for line in lines)
    return f"""{NOTICE}//
{about}
module {name} (
    input  wire        clk,
    input  wire [{address_bits - 1:2}:0] address,
    output reg  [{bits - 1}:0] data
);
  (* rom_style = "block" *)
  reg [{bits - 1}:0] rom[0:{(1 << address_bits) - 1}];

  always @(posedge clk) data <= rom[address];

  initial begin : contents
{body}  end
endmodule
"""


def microprogram(code: list[Instruction | str], labels: dict[str, int]) -> str:
    lines, address, bits = ["integer n;"], 0, isa.INSTRUCTION_BITS
    for item in code:
        if isinstance(item, str):
            lines.append(f"// {item}:")
            continue
        mark = item.unit.name[0] + ("!" if item.wait and item.unit != Unit.CONTROL else " ")
        lines.append(
            f"rom[{address:3}] = {bits}'h{encode(item, labels):014x};  // {mark} {item.text}"
        )
        address += 1
    lines += [
        f"// The rest is never reached, and jumps to {next(iter(labels))}.",
        f"for (n = {address}; n < {1 << isa.ADDRESS_BITS}; n = n + 1) rom[n] = {bits}'h0;",
    ]
    about = (
        "// The microprogram, as scheduled. C, S and A stand for control and the stream and\n"
        "// arithmetic engines; ! marks an instruction that waits for the other engine."
    )
    return rom("mldsa_microprogram", about, isa.ADDRESS_BITS, bits, lines)


def roots() -> str:
    zetas = [pow(ZETA, int(f"{m:08b}"[::-1], 2), Q) for m in range(256)]
    pairs: list[tuple[int, int]] = []
    for table in zetas, [pow(zeta, -1, Q) for zeta in zetas]:
        pairs += [(zeta, zeta) for zeta in table[:128]]
        pairs += zip(table[128::2], table[129::2], strict=True)
        pairs += [(constant, constant) for constant in isa.CONSTANTS]
        pairs += [(0, 0)] * (-len(pairs) % 256)
    lines = [f"rom[{n:3}] = {{23'd{odd}, 23'd{even}}};" for n, (even, odd) in enumerate(pairs)]
    about = (
        "// A factor for each butterfly. From 0: zeta^BitRev8(m) twice, for m below 128.\n"
        "// From 128: the other roots, in pairs. From 192: the instructions' constants.\n"
        "// From 256: the same, with the roots' inverses."
    )
    return rom("mldsa_roots", about, 9, 46, lines)


def definitions(labels: dict[str, int]) -> Iterator[tuple[str, str] | str]:
    yield "Parameters"
    numbers = {"Q": 23, "GAMMA1": 23, "GAMMA2": 19, "BETA": 19, "OMEGA": 8, "ROUND_LIMIT": 10}
    for name, bits in numbers.items():
        yield name, f"{bits}'d{getattr(layout, name)}"

    yield "Words of the buffer RAM"
    for span in layout.PK, layout.MU, layout.CTILDE, layout.SIG, layout.SK, layout.SEED, layout.RND:
        yield f"ADDRESS_{span.name}", f"12'h{span.start:03x}"
        yield f"END_{span.name}", f"12'h{span.end:03x}"
    yield "ADDRESS_HINTS", f"12'h{layout.SIG_HINTS.start:03x}"

    yield "Entry points"
    for name in "zeroise", "keygen", "sign", "verify":
        yield f"ENTRY_{name}", f"{isa.ADDRESS_BITS}'d{labels[name]}"

    yield "Fields of an instruction"
    yield "INSTRUCTION_BITS", f"{isa.INSTRUCTION_BITS - 1}:0"
    yield "PAYLOAD_BITS", f"{isa.PAYLOAD_BITS - 1}:0"
    groups = {"": isa.COMMON_FIELDS} | {f"{unit.name}_": f for unit, f in isa.FIELDS.items()}
    for prefix, fields in groups.items():
        if prefix:
            yield f"{prefix}BITS", f"{max(map(sum, fields.values())) - 1}:0"
        for name, (lowest, width) in fields.items():
            yield f"{prefix}FIELD_{name}", f"{lowest + width - 1}:{lowest}"

    for kind in isa.ENUMERATIONS:
        yield f"Values of {kind.__name__}"
        bits = max(kind).bit_length()
        for member in kind:
            yield f"{kind.__name__}_{member.name}", f"{bits}'d{member.value}"


def header(labels: dict[str, int]) -> str:
    lines = (
        f"\n// {item}" if isinstance(item, str) else f"`define MLDSA_{item[0].upper()} {item[1]}"
        for item in definitions(labels)
    )
    body = "\n".join(lines)
    return f"{NOTICE}`ifndef MLDSA_DEFS_VH\n`define MLDSA_DEFS_VH\n{body}\n\n`endif\n"


def generate() -> dict[Path, str]:
    code = list(schedule(program()))
    labels = place(code)
    return {
        RTL / "mldsa_defs.vh": header(labels),
        RTL / "mldsa_microprogram.v": microprogram(code, labels),
        RTL / "mldsa_roots.v": roots(),
    }
