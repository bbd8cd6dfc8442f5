"""--against says where the cycles went."""

from collections import Counter

from dilithium_lowmem.bench.measure import Measurement
from dilithium_lowmem.firmware import parse
from dilithium_lowmem.report import difference
from dilithium_lowmem.run import Costs
from tests.support.results import NAME, lines


def run(signing):
    """Two equal executions, in which only signing varies."""
    means = dict(zip(parse.OPERATIONS, ({"hash": 500}, signing, {"hash": 700}), strict=True))
    record = {f"{operation} cycles:": sum(each.values()) for operation, each in means.items()}
    profile = {name: Costs(Counter(each) + Counter(each)) for name, each in means.items()}
    return Measurement({"speed": [record, record]}, profile)


def test_operations_come_first_and_then_the_functions_that_moved_most():
    before = run({"hash": 90_000, "ntt.constprop.0": 8000, "gone": 1995, "small": 5})
    now = run({"hash": 90_000, "ntt": 5000, "new": 994, "small": 6})
    rows = lines(difference.of_operations(NAME, "abc", "modelled", before, now))
    assert rows[0] == f"Difference of {NAME} from commit abc, in modelled cycles"
    assert rows[3:] == [
        "keygen +0 +0.00 % 500 500",
        "sign -4,000 -4.00 % 100,000 96,000",
        "verify +0 +0.00 % 700 700",
        "",
        "sign ntt -3,000 -37.50 % 8,000 5,000",
        "sign gone -1,995 1,995 -",
        "sign new +994 - 994",
        "sign (others) +1 +0.00 % 90,005 90,006",
    ]


def test_kernels_may_come_and_go():
    text = difference.of_kernels(
        NAME, "abc", "modelled", {"NTT": 100, "old": 7}, {"NTT": 90, "new": 8}
    )
    assert lines(text)[3:] == ["NTT -10 -10.00 % 100 90", "new +8 - 8", "old -7 7 -"]
