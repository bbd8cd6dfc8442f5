"""Stack bounds that hold for every input: computed from the binary, not painted."""

import json

import pytest

from dilithium_lowmem.firmware.build import Config, build
from dilithium_lowmem.firmware.select import select
from dilithium_lowmem.stack.code import UnboundedError
from dilithium_lowmem.vectors import reference
from tests.support.arm.build import KRONECKER, YIELD, Build, builds
from tests.support.arm.stack import CallGraph
from tests.support.arm.subject import Subject
from tests.support.faults import Fault
from tests.support.implementations import SAMPLED, on_qemu_if_alike
from tests.support.library import SELF_TEST_FRAMES, SELF_TESTS
from tools import budgets

BUDGETS = json.loads(budgets.BUDGETS.read_bytes())
ENTRY_POINTS = (("keypair",), ("", "signature"), ("open", "verify"))
SECRET_STREAM = ("aes_sliced_start", "aes_read_secret")
LIBRARY_LIMIT = 512
CLANG_ARMV6M_LIMIT = 640  # its frames there are half as large again; the manual says so


def worst_cases(graph, forms=("", "ctx")):
    """Over these forms of each operation, as far as the image has them."""
    groups = [
        ["_".join(filter(None, ("crypto_sign", x, c))) for x in names for c in forms]
        for names in ENTRY_POINTS
    ]
    return [max(graph.depth(name) for name in group if name in graph.addresses) for group in groups]


@pytest.mark.parametrize("each", budgets.builds(), ids=lambda each: each.name)
@pytest.mark.sample(*SAMPLED, "*Cortex-M3")
def test_the_worst_case_keeps_to_the_limit(each):
    if budgets.compiler() != BUDGETS["compiler"]:
        pytest.skip(f"bytes are budgeted for GCC {BUDGETS['compiler']}")
    elf = build(each.implementation, "vectorserver", on_qemu_if_alike(each.config))
    graph = CallGraph(elf)
    worst, published = worst_cases(graph), BUDGETS["figures"][each.name]["stack"]
    limits = BUDGETS["limits"][each.setting]["stack"][each.level]
    assert all(x <= limit for x, limit in zip(worst, limits, strict=True)), worst
    # The published figures are of the forms that pqm4 measures, which take no context.
    plain = worst_cases(graph, [""])
    assert all(x <= y + 8 for x, y in zip(worst, plain, strict=True)), worst
    if each.setting == "AES":  # verification shares A v with signing, but never samples y
        plain[2] = worst_cases(CallGraph(elf, without=SECRET_STREAM), [""])[2]
    assert plain == published
    assert max(graph.unwiped().values()) <= 0


DEEPEST_OPTION = [
    Build("library", "m0", flags=("-O3", KRONECKER)),
    Build("ml-dsa-65-lowmem/tiny", flags=("-O3", KRONECKER)),
    Build("library", flags=("-O2", YIELD)),
    Build("ml-dsa-44-lowmem/asm", flags=("-O3", "-DDILITHIUM_WORKSPACE_BYTES=16384")),
]


@pytest.mark.parametrize("each", [*builds(), *(pytest.param(x, id=str(x)) for x in DEEPEST_OPTION)])
@pytest.mark.sample(
    "ml-dsa-44-lowmem/asm m4 gcc -O3",
    "ml-dsa-65-lowmem/tiny m4 gcc -O3",
    "library m4 clang -O2 44",
    "portable library m0 gcc -Os 44",
)
def test_the_wipe_reaches_below_every_frame(each):
    graph = CallGraph(each.elf())
    unwiped = graph.unwiped()
    assert unwiped and max(unwiped.values()) <= 0, unwiped
    if each.is_library:
        depths = {
            name: graph.depth(name) for name in graph.addresses if name.startswith("dilithium_")
        }
        is_exception = (each.compiler, each.core) == ("clang", "m0")
        limit = CLANG_ARMV6M_LIMIT if is_exception else LIBRARY_LIMIT
        self_tests = [depths.pop(name) for name in SELF_TESTS if name in depths]
        assert max(depths.values()) < limit, depths
        assert all(depth < limit + SELF_TEST_FRAMES for depth in self_tests), self_tests


@pytest.mark.parametrize(
    "config",
    [Config("mps2-an385"), Config(lto=True), Config(opt="size"), Config(opt="debug")],
    ids=["Cortex-M3", "LTO", "-Os", "-O0"],
)
@pytest.mark.sample("-Os")
def test_the_wipe_of_the_tightest_build_holds_in_other_configurations(config):
    [tiny] = select(["ml-dsa-65-lowmem/tiny"])
    unwiped = CallGraph(build(tiny, "stack", config)).unwiped()
    assert unwiped and max(unwiped.values()) <= 0, unwiped


@pytest.mark.parametrize(
    "each",
    [Build("portable library", "m0", "gcc", ("-Os",)), Build("library", "m0", "clang", ("-Os",))],
    ids=str,
)
@pytest.mark.sample("portable*")
def test_a_run_comes_close_to_the_computed_bound(each):
    """Verification in every shape of plan, in which no wipe hides the true depth."""
    subject, graph = Subject(each, each.elf()), CallGraph(each.elf())
    pk, sk = reference.keypair(subject.algorithm, bytes(32))
    signature = reference.signature(subject.algorithm, sk, b"", bytes(32))
    for call, function in ("verify", "verify_mu"), ("verify_stored", "verify_stored"):
        depths = []
        for case in subject.cases(calls=[call]):
            subject.set_table_for(case, pk)
            done = subject.verify(pk, b"", signature, case)
            assert done.r0 == 0, case.shape
            depths.append(done.stack)
        assert max(depths) <= graph.depth(f"dilithium_{function}") <= max(depths) + 64


RARE = "end -= CANDIDATE_BYTES;"  # in drop_rejected, which many inputs never reach


def planted(new):
    return Build(
        "ml-dsa-44-lowmem/asm", flags=("-O2",), fault=Fault("mldsa/expand_a.h", RARE, RARE + new)
    )


def test_a_frame_on_a_rare_path_is_counted():
    graph = CallGraph(planted("volatile char a[300]; a[*end] = 0;").elf())
    assert graph.depth("crypto_sign_open") > 2560 and max(graph.unwiped().values()) > 0


@pytest.mark.long
def test_recursion_is_refused():
    graph = CallGraph(planted("if (*end == 1) drop_rejected(candidates, end);").elf())
    with pytest.raises(UnboundedError, match="recursive"):
        graph.depth("crypto_sign_open")
