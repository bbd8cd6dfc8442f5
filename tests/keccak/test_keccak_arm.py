"""The assembly against its C twin on the simulated board, with its costs and its hygiene."""

import hashlib
from pathlib import Path
from random import Random

import pytest

from dilithium_lowmem.base.paths import SOURCE_ROOT
from dilithium_lowmem.sim import Machine
from tests.support import compiler
from tests.support.firmware import CALLEE_SAVED, CORES, DISCOVERY, M0PLUS, M3, NUCLEO, link

ASSEMBLY = sorted(SOURCE_ROOT.glob("common/keccak/*.S"))
WARNINGS = "-Wall", "-Wextra", "-Werror"
# The simulated M4 also runs code for the M0+, and for the M3, which takes every other #if branch.
BUILDS = {
    "m4": CORES["m4"],
    "m3-strict": (*CORES["m3"], "-mno-unaligned-access"),
    "m0plus": CORES["m0"],
    "m3-small": (*CORES["m3"], "-DDILITHIUM_SMALL_CODE"),
}
TWIN = Path(__file__).with_name("twin.c")
PERMUTE, XOR, EXTRACT = "StatePermute", "StateXORBytes", "StateExtractBytes"
CALLER_SAVED = ["r0", "r1", "r2", "r3", "r12", "lr", "apsr"] + [f"s{n}" for n in range(16)]
GUARD = b"\xa5" * 16
EXTREMES = [bytes([byte]) * 200 for byte in (0x00, 0xFF, 0x55, 0xAA, 0x80)]
# Every start within a lane with every length up to two turns of the longest loop; then both ends.
SPANS = [(16 + start, length) for start in range(8) for length in range(58)]
SPANS += [(offset, 200 - offset) for offset in range(201)] + [(0, 136), (0, 168)]


class Board:
    def __init__(self, elf, platform, layout):
        self.layout = layout
        self.machine = Machine(elf, platform)
        self.state = self.machine.allocate(232) + len(GUARD)
        self.buffer = self.machine.allocate(240) + len(GUARD)

    def run(self, prefix, routine, state, data=b"", offset=0, skew=0):
        """Return the call, the state and the data. States are in the routine's own form."""
        machine, address = self.machine, self.buffer + skew
        machine.write(self.state - len(GUARD), GUARD + state + GUARD)
        machine.write(address - len(GUARD), GUARD + data + GUARD)
        call = machine.call(f"{prefix}_{routine}", self.state, address, offset, len(data))
        results = []
        for start, length in (self.state, 200), (address, len(data)):
            assert machine.read(start - len(GUARD), len(GUARD)) == GUARD
            assert machine.read(start + length, len(GUARD)) == GUARD
            results.append(machine.read(start, length))
        return call, *results

    def assembly(self, routine, state, *arguments):
        return self.run("KeccakF1600", routine, self.layout(state), *arguments)

    def compare(self, routine, state, *arguments):
        _, expected_state, expected_data = self.run("twin", routine, state, *arguments)
        _, *actual = self.assembly(routine, state, *arguments)
        assert actual == [self.layout(expected_state), expected_data], arguments[1:]


def interleave(state):
    lanes = (f"{int.from_bytes(state[i : i + 8], 'little'):064b}" for i in range(0, 200, 8))
    return b"".join(int(bits[::2] + bits[1::2], 2).to_bytes(8, "little") for bits in lanes)


def by_half_columns(state):
    """The ARMv6-M layout: each half column's five words together."""
    words = interleave(state)
    starts = (8 * (2 * k % 5 + 5 * y) + 4 * (k % 2) for k in range(10) for y in range(5))
    return b"".join(words[start : start + 4] for start in starts)


@pytest.fixture(scope="module")
def boards():
    boards = {}
    for name, flags in BUILDS.items():
        assembly = compiler.objects(compiler.ARM_GCC, *flags, *WARNINGS, "-Icommon", *ASSEMBLY)
        elf = link(DISCOVERY, "-O2", *WARNINGS, TWIN, "common/keccak/fips202.c", *assembly)
        layout = {"m0plus": by_half_columns, "m3-small": bytes}.get(name, interleave)
        boards[name] = Board(elf, DISCOVERY, layout)
    return boards


@pytest.fixture(scope="module")
def cores(boards):
    """Each core's usual build on its own model, which refuses what that core cannot do."""
    cores = {"m4": boards["m4"]}
    for core, platform, layout in ("m3", M3, interleave), ("m0plus", M0PLUS, by_half_columns):
        cores[core] = Board(link(platform, "-Os", *WARNINGS, TWIN, *ASSEMBLY), platform, layout)
    return cores


@pytest.fixture(params=BUILDS)
def board(request, boards):
    return boards[request.param]


def test_permutation_equals_twin(board):
    random = Random(1)
    single_bits = [(1 << 64 * lane + 2 * lane).to_bytes(200, "little") for lane in range(25)]
    for state in EXTREMES + single_bits + [random.randbytes(200) for _ in range(20)]:
        board.compare(PERMUTE, state)


@pytest.mark.parametrize("routine", [XOR, EXTRACT])
@pytest.mark.sample("m4-*")
def test_bytes_equal_twin(board, routine):
    random = Random(2)
    for offset, length in SPANS:
        for skew in range(4) if length < 17 else [random.randrange(4)]:
            board.compare(routine, random.randbytes(200), random.randbytes(length), offset, skew)
    for state in EXTREMES:
        for data in EXTREMES:
            board.compare(routine, state, data[:190], 3)


@pytest.mark.parametrize("routine", [XOR, EXTRACT])
def test_nothing_past_the_end_of_memory_is_touched(board, routine):
    """Guard bytes cannot see a read, but the unmapped addresses around the CCM can."""
    start, end = 0x10000000, 0x10010000
    for offset in range(8):
        for length in range(34):
            for data in start, end - length:
                board.machine.call(f"KeccakF1600_{routine}", board.state, data, offset, length)
        board.machine.call(
            f"KeccakF1600_{routine}", end - 200, board.buffer, 193 + offset, 7 - offset
        )


@pytest.mark.parametrize("routine", [XOR, EXTRACT])
def test_no_access_is_unaligned_on_the_m0plus(cores, routine):
    random = Random(5)
    for offset in range(8):
        for skew in range(4):
            state, data = random.randbytes(200), random.randbytes(27)
            cores["m0plus"].compare(routine, state, data, offset, skew)


def test_shake_on_the_assembly(board):
    machine, message = board.machine, Random(3).randbytes(301)
    address = machine.allocate(message + bytes(200))
    machine.call("shake128", address, 501, address, len(message))
    assert machine.read(address, 501) == hashlib.shake_128(message).digest(501)


@pytest.mark.parametrize(
    ("routine", "offset", "length"),
    [(PERMUTE, 0, 0)]
    + [(r, *span) for r in (XOR, EXTRACT) for span in [(0, 168), (8, 16), (3, 2), (1, 46)]],
)
def test_registers_are_preserved_and_no_trace_depends_on_the_data(board, routine, offset, length):
    machine, random, traces = board.machine, Random(4), []
    below_stack = machine.register("sp") - 256
    sentinels = {name: random.getrandbits(32) for name in CALLEE_SAVED}
    for state in EXTREMES + [random.randbytes(200) for _ in range(3)]:
        machine.write(below_stack, bytes(256))
        for name, value in (dict.fromkeys(CALLER_SAVED, 0) | sentinels).items():
            machine.set_register(name, value)
        call, *_ = board.assembly(routine, state, random.randbytes(length), offset)
        assert {name: machine.register(name) for name in CALLEE_SAVED} == sentinels
        left = [machine.register(name) for name in CALLER_SAVED]
        traces.append((call.cycles, left, machine.read(below_stack, 256)))
    assert all(trace == traces[0] for trace in traces)


@pytest.mark.parametrize(
    ("routine", "offset", "length", "cycles"),
    [
        (PERMUTE, 0, 0, (8472, 9018, 18818)),
        (EXTRACT, 0, 168, (526, 569, 1222)),
        (EXTRACT, 0, 136, (440, 475, 996)),
        (EXTRACT, 24, 24, (94, 101, 222)),
        (EXTRACT, 3, 165, (643, 686, 3018)),
        (EXTRACT, 3, 24, (183, 191, 553)),
        (XOR, 0, 136, (565, 599, 1073)),
        (XOR, 0, 34, (216, 226, 388)),
        (XOR, 135, 1, (79, 81, 133)),
    ],
)
def test_documented_costs(cores, routine, offset, length, cycles):
    """On the F407, the M3 and the M0+."""
    calls = [
        core.assembly(routine, bytes(200), bytes(length), offset)[0] for core in cores.values()
    ]
    assert tuple(call.cycles for call in calls) == cycles
    if routine == PERMUTE:
        assert [call.stack for call in calls] == [68, 68, 72]
    else:
        assert [call.stack for call in calls] == [20, 20, 28 if (offset | length) % 8 else 20]


@pytest.mark.parametrize(("platform", "limit"), [(DISCOVERY, 8600), (NUCLEO, 9150)])
def test_the_permutation_keeps_to_each_chips_limit(platform, limit):
    machine = Machine(link(platform, "-Os", *WARNINGS, TWIN, *ASSEMBLY), platform)
    assert machine.call(f"KeccakF1600_{PERMUTE}", machine.allocate(200)).cycles <= limit


def test_documented_costs_of_the_small_assembly(boards):
    spans = (PERMUTE, 0), (EXTRACT, 168), (XOR, 136)
    calls = [boards["m3-small"].assembly(name, bytes(200), bytes(n))[0] for name, n in spans]
    assert [(call.cycles, call.stack) for call in calls] == [(29730, 68), (1348, 0), (1501, 0)]
