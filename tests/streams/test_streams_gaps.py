"""No operation runs for more than 100,000 modelled cycles on the M4 without a yield."""

import re
from functools import cache

import pytest

from dilithium_lowmem.base.paths import SOURCE_ROOT
from dilithium_lowmem.sim import Machine
from tests.support.firmware import NUCLEO
from tests.support.library import LIBRARY, on_board

HERE = SOURCE_ROOT / "tests/streams"
LIMIT = 100_000
CANCELLED = -12 % 2**32
NO_TABLE, PART_OF_A, ALL_OF_A, PUBLIC_TABLE = range(4)

# Bytes above the smallest workspace. The largest is more than any plan uses.
SMALLEST, A_ROW, GROUPS, TWO_ATTEMPTS, LARGEST = 0, 768, 2600, 14_000, 90_000
ALL_THAT_IS_USED = 60_000
EXTREMES = SMALLEST, LARGEST
# For each operation, the workspaces and the tables of the sample.
OPERATIONS = {
    "keygen": (EXTREMES, [NO_TABLE]),
    "derive_public_key": ([LARGEST], [NO_TABLE]),
    "sign": (EXTREMES, [NO_TABLE]),
    "sign_digest": ([TWO_ATTEMPTS], [PART_OF_A]),
    "sign_mu": ([LARGEST], [PUBLIC_TABLE]),
    "sign_checked": (EXTREMES, [NO_TABLE]),
    "verify": (EXTREMES, [NO_TABLE, PUBLIC_TABLE]),
    "verify_digest": ([A_ROW], [NO_TABLE]),
    "verify_mu": ([A_ROW], [PUBLIC_TABLE]),
    "mu_init_signer": ([SMALLEST], [NO_TABLE]),
    "mu_init_verifier": ([SMALLEST], [NO_TABLE, PUBLIC_TABLE]),
    "mu_init": ([SMALLEST], [NO_TABLE]),
    "mu_of_digest": ([SMALLEST], [NO_TABLE]),
    "key_hash": ([SMALLEST], [NO_TABLE, PUBLIC_TABLE]),
    "key_hash_stored": ([SMALLEST], [NO_TABLE]),
    "table_expand": ([SMALLEST], [NO_TABLE]),
    "table_check": ([SMALLEST], [ALL_OF_A]),
    "public_table_expand": ([SMALLEST], [NO_TABLE]),
    "public_table_check": ([SMALLEST], [PUBLIC_TABLE]),
    "seed_public_key": (EXTREMES, [NO_TABLE]),
    "seed_sign": (EXTREMES, [NO_TABLE]),
    "verify_stored": (EXTREMES, [NO_TABLE]),
    "self_test": ([ALL_THAT_IS_USED], [NO_TABLE]),
    "self_test_verifier": ([SMALLEST], [NO_TABLE]),
    "check_key_pair": ([ALL_THAT_IS_USED], [PUBLIC_TABLE]),
}
SAMPLE = [
    (name, size, table)
    for name, (sizes, tables) in OPERATIONS.items()
    for size in sizes
    for table in tables
]
# The sample, and the other shapes of plan.
WIDER = [
    *SAMPLE,
    *((name, GROUPS, NO_TABLE) for name in ("keygen", "sign_mu", "verify_mu", "verify_stored")),
    *(("seed_sign", size, NO_TABLE) for size in (GROUPS, TWO_ATTEMPTS)),
    ("sign_checked", LARGEST, PUBLIC_TABLE),
    ("sign_mu", SMALLEST, ALL_OF_A),
    ("sign_mu", LARGEST, PART_OF_A),
    ("verify_mu", GROUPS, PUBLIC_TABLE),
    ("table_check", SMALLEST, PUBLIC_TABLE),
]
# Each build's name in the manual, and what the compiler is given for it.
KERNELS = {
    "asm": ("Assembly", ("-DDILITHIUM_ASSEMBLY", LIBRARY / "dilithium_asm.S")),
    "C": ("Portable C", ()),
    "small-C": ("Portable C with `DILITHIUM_SMALL_CODE`", ("-DDILITHIUM_SMALL_CODE",)),
}


@cache
def image(level, kernels):
    flags = level, "-DDILITHIUM_YIELD=on_yield", "-Wl,-u,set_up,-u,measure", *KERNELS[kernels][1]
    return on_board(NUCLEO, *flags, HERE / "gaps.c", LIBRARY / "dilithium.c")


class Board:
    """The Nucleo has room for the largest workspace and tables, and the slower cycle rules."""

    def __init__(self, level, kernels, algorithm):
        self.machine = Machine(image(level, kernels), NUCLEO)
        assert self.machine.call("set_up", algorithm, 0).r0

    def word(self, symbol):
        return int.from_bytes(self.machine.read(symbol, 4), "little")

    def gap(self, name, size, table, cancel_at=0):
        text = self.machine.allocate(name.encode() + b"\0")
        status = self.machine.call("measure", text, size, table, cancel_at).r0
        assert status == (CANCELLED if cancel_at else 0), (name, size, table, cancel_at)
        return self.word("longest_gap")


def stated_gap(level, kernels):
    name = KERNELS[kernels][0]
    manual = (SOURCE_ROOT / "docs/small-ram.md").read_text()
    [figure] = re.findall(rf"^\| {name} \| `{level}` \| ([\d,]+) \|", manual, re.MULTILINE)
    return int(figure.replace(",", ""))


def assert_within_the_limit(gaps):
    print(max(gaps.items(), key=lambda item: item[1]))
    assert {case: gap for case, gap in gaps.items() if gap > LIMIT} == {}


def test_every_function_is_among_the_operations():
    header = (LIBRARY / "include/dilithium.h").read_text()
    functions = set(re.findall(r"DILITHIUM_API dilithium_status\s+dilithium_(\w+)", header))
    assert functions == {*OPERATIONS, "mu_update", "mu_final"}  # which follow each mu_init


@pytest.mark.parametrize(
    ("level", "kernels", "algorithm", "cases"),
    [
        pytest.param("-O2", "asm", 87, SAMPLE, id="O2-asm-87-sample"),
        pytest.param("-O2", "C", 87, SAMPLE, id="O2-C-87-sample"),
        pytest.param("-Os", "C", 87, SAMPLE, id="Os-C-87-sample"),
        *(
            pytest.param(level, "asm", algorithm, WIDER, id=f"{level[1:]}-asm-{algorithm}")
            for level, algorithm in (("-O2", 87), ("-Os", 44), ("-Os", 65), ("-Os", 87))
        ),
    ],
)
@pytest.mark.sample("O2-asm-87-sample")
def test_the_longest_gap(level, kernels, algorithm, cases):
    board = Board(level, kernels, algorithm)
    gaps = {case: board.gap(*case) for case in cases}
    assert_within_the_limit(gaps)
    assert max(gaps.values()) <= stated_gap(level, kernels)
    if algorithm == 87:
        assert max(gaps.values()) > 0.8 * stated_gap(level, kernels)


@pytest.mark.long
def test_the_manual_says_how_far_the_smallest_portable_build_is_over():
    """The whole sample takes long in this build. These two have its longest gaps."""
    board = Board("-Os", "small-C", 87)
    longest = max(
        board.gap("sign", LARGEST, PUBLIC_TABLE), board.gap("verify_digest", A_ROW, NO_TABLE)
    )
    print(longest)
    assert 0.8 * stated_gap("-Os", "small-C") < longest <= stated_gap("-Os", "small-C")


@pytest.mark.long
def test_a_cancelled_operation_returns_within_the_limit():
    """The largest workspaces take longest to wipe. The calls chosen lie in each phase."""
    board, gaps = Board("-Os", "asm", 87), {}
    for case in SAMPLE:
        board.gap(*case)
        calls = board.word("calls")
        chosen = {1, 2, 9, 30, 31, 70, 71}
        if case[1] == LARGEST:
            chosen |= {calls // 2, calls - 2, calls - 1, calls}
        for at in chosen & set(range(1, calls + 1)):
            gaps[(*case, at)] = board.gap(*case, at)
    assert_within_the_limit(gaps)
