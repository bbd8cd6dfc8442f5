"""Every implementation keeps to its limits, and does not fall behind its recorded figures."""

import copy
import math
from xml.etree import ElementTree

import pytest

from dilithium_lowmem.base.errors import HarnessError
from dilithium_lowmem.base.paths import SOURCE_ROOT
from dilithium_lowmem.bench.measure import Task, measure
from dilithium_lowmem.report import figures
from dilithium_lowmem.run import make_runner
from tests.support.implementations import SAMPLED, on_qemu_if_alike
from tools.budgets import pages, recording, schemes, stored
from tools.budgets.stored import WITH_PQM4

BUDGETS = stored.load()
ADVICE = "if this is meant, run `python -m tools.budgets`"
TOLERANCE = 0.005  # of cycles: where the linker puts a loop moves them a little


def excesses(build, own):
    """What in `own` is over its limit, as (what, figure, limit)."""
    limits = BUDGETS["limits"][build.setting]
    ratios = limits.get("cycles")
    if build.implementation.algorithm.startswith("Dilithium"):
        ratios = limits.get("cycles of round 3.1", ratios)
    kilocycles = limits.get("kilocycles") or [
        (ratio[build.level] if isinstance(ratio, list) else ratio)
        * build.peer(peer, "modelled").kilocycles[i]
        for i, (ratio, peer) in enumerate(ratios)
    ]
    kilocycles = [*kilocycles, limits.get("one round")]
    if "kilocycles" in limits and build.level > 0:  # such limits are for the smallest level
        kilocycles = [None] * 4
    cycles = [1000 * (limit or math.inf) for limit in kilocycles]
    pairs = [
        *zip(["cycles"] * 4, [*own["cycles"], own.get("one round", 0)], cycles, strict=True),
        *zip(["stack"] * 3, own["stack"], limits["stack"][build.level], strict=True),
        ("code", own["code"], limits.get("code", own["code"])),
        (".data and .bss", own["static"], 0),
    ]
    return [(what, figure, limit) for what, figure, limit in pairs if figure > limit]


def case(build):
    """Simulating all the builds takes minutes, so by default each setting runs at one level."""
    is_sampled = build.implementation.algorithm in ("ML-DSA-44", "Dilithium2-AES")
    return pytest.param(build, id=build.name, marks=() if is_sampled else pytest.mark.long)


@pytest.mark.parametrize("build", [case(build) for build in schemes.builds()])
@pytest.mark.sample("ml-dsa-44-lowmem/asm", "ml-dsa-44-lowmem/tiny", "m4-asm-ntt/ml-dsa-44")
def test_budget(build):
    own, recorded = schemes.figures_of(build), BUDGETS["figures"][build.name]
    over = excesses(build, own)
    if stored.compiler() != BUDGETS["compiler"]:
        assert [each for each in over if each[0] not in ("stack", "code")] == []
        pytest.skip(f"cycles hold; bytes are budgeted for GCC {BUDGETS['compiler']}. Over: {over}")
    assert over == []
    assert own["cycles"] == pytest.approx(recorded["cycles"], rel=TOLERANCE), ADVICE
    assert (own["stack"], own["code"]) == (recorded["stack"], recorded["code"]), ADVICE


@pytest.mark.parametrize("build", schemes.builds(), ids=lambda build: build.name)
@pytest.mark.sample(*SAMPLED, "*Cortex-M3")
def test_the_code_is_the_recorded_one_and_keeps_to_its_limits(build):
    """This needs no simulation. Nor does the stack, which tests/safety computes for every build."""
    recorded, config = BUDGETS["figures"][build.name], on_qemu_if_alike(build.config)
    assert excesses(build, recorded) == []
    if stored.compiler() != BUDGETS["compiler"]:
        pytest.skip(f"bytes are budgeted for GCC {BUDGETS['compiler']}")
    task = Task(build.implementation, "size", config, make_runner(config.platform))
    text, data, bss, _ = figures.maxima("size", measure(task).records["size"])
    assert (text, data + bss) == (recorded["code"], 0), ADVICE


HEADLINE = [build for build in schemes.builds() if build.is_headline]


@pytest.mark.long
@pytest.mark.parametrize("build", HEADLINE, ids=lambda build: build.name)
def test_the_cycles_at_168_mhz_are_the_recorded_ones(build):
    if stored.compiler() != BUDGETS["compiler"]:
        pytest.skip(f"what the caches hold is recorded for GCC {BUDGETS['compiler']}")
    recorded = BUDGETS["figures"][build.name][stored.FAST]
    assert schemes.fast_cycles(build) == pytest.approx(recorded, rel=TOLERANCE), ADVICE


def test_the_headline_has_both_ratios():
    lacking = [each.name for each in HEADLINE if not pages.ratios(BUDGETS, each, WITH_PQM4)]
    assert lacking == [], "run `python -m tools.budgets --keccak-dir` with pqm4's common/"


def test_the_second_ratio_lasts_only_while_the_figures_do():
    old = {"cycles": [1, 2, 3], WITH_PQM4: [4, 5, 6]}
    assert recording.keeping_second_ratio({"cycles": [1, 2, 3]}, old) == old
    for new in ({"cycles": [1, 2, 4]}, old | {WITH_PQM4: [7, 8, 9]}):
        assert recording.keeping_second_ratio(new, old) == new


def test_no_other_keccak_is_published_as_pqm4s():
    with pytest.raises(HarnessError, match="is not pqm4's"):
        recording.pqm4_keccak(SOURCE_ROOT / "common" / "keccak")


@pytest.mark.parametrize("what", ["cycles", "stack"])
def test_an_excess_is_noticed(what):
    build = schemes.builds()[0]
    own = BUDGETS["figures"][build.name]
    worse = own | {what: [2 * figure for figure in own[what]]}
    assert {each[0] for each in excesses(build, worse)} == {what}


def test_the_manual_shows_the_recorded_figures():
    for path, page in pages.texts(BUDGETS).items():
        assert "<!-- figures -->" in page and path.read_text() == page


def drawn():
    """The figures that the picture carries; its bytes vary with the plotting library's version."""
    return ElementTree.parse(pages.PICTURE).findtext(".//{*}description")


def test_the_picture_shows_the_recorded_figures():
    assert drawn() == pages.plot(BUDGETS).description(), "run `python -m tools.budgets --redraw`"


def test_a_stale_picture_is_noticed():
    changed = copy.deepcopy(BUDGETS)
    changed["figures"]["ml-dsa-65-lowmem/tiny"]["stack"][1] += 4
    assert drawn() != pages.plot(changed).description()
