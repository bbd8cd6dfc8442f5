"""The table beside the peers: each ratio is to the row that its header names."""

import pytest

from dilithium_lowmem.firmware.select import discover
from dilithium_lowmem.report import figures, paper
from dilithium_lowmem.report.comparison import beside_peers
from dilithium_lowmem.report.plot import Plot
from dilithium_lowmem.results import peers
from dilithium_lowmem.results.timing import DISCOVERY, Timing
from tests.support.results import NAME, SIM, lines, results


def comparison(basis, *names, timing=DISCOVERY):
    algorithms = {name: peers.algorithm_in(name) for name in names}
    return beside_peers(figures.headline(results(*names)), algorithms, basis, timing=timing)


def test_modelled_cycles_are_divided_by_modelled_ones():
    rows = lines(comparison("modelled", NAME))
    assert f"{NAME} modelled 1,000 6,000 2,000 2,000 5,000 2,500 12,000" in rows
    assert (
        "mldsa-native, ML-DSA-44 modelled [4] 1,684 11,190 1,841 13,032 14,832 11,256 10,972"
        in rows
    )
    assert "BRS paper, Dilithium2 measured [3] 2,927 18,470 4,036 4.9 KiB 5.0 KiB 2.7 KiB -" in rows
    assert "Cycle ratios PQClean clean pqm4 m4f pqm4 m4fstack" in rows
    assert "modelled, over modelled [1] modelled [1] modelled [1]" in rows
    assert f"{NAME} 0.54 0.77 0.99 0.73 1.61 1.47 0.58 0.51 0.65" in rows
    assert f"{NAME} 0.05 0.10 0.07 0.05 0.11 0.28 0.45 0.98 0.92" in rows
    assert "Cycle ratios mldsa-native BRS paper" in rows
    assert "modelled, over modelled [4] measured [3]" in rows
    assert f"{NAME} 0.59 0.54 1.09 0.34 0.32 0.50" in rows
    assert f"{NAME} 0.15 0.34 0.22 0.40 0.98 0.90" in rows
    assert any(row.startswith("[3] Bos, Renes and Sprenkels") for row in rows)


@pytest.mark.parametrize("name", [NAME, "m4-asm-ntt/dilithium2"])
def test_a_boards_cycles_are_divided_by_those_of_the_same_chip(name):
    rows = lines(comparison("measured", name, timing=Timing("stm32l4r5")))
    assert "measured, over measured [2] measured [2] measured [2]" in rows
    assert f"{name} 0.53 0.76 0.97 0.70 1.52 1.41 0.56 0.49 0.62" in rows
    rows = lines(comparison("measured", name))  # pqm4 has measured no STM32F407.
    assert "measured, over modelled [1] modelled [1] modelled [1]" in rows
    assert f"{name} 0.54 0.77 0.99 0.73 1.61 1.47 0.58 0.51 0.65" in rows


@pytest.mark.parametrize("timing", [DISCOVERY, Timing(clock="fast"), Timing("stm32l4r5")])
@pytest.mark.parametrize("level", peers.LEVELS)
def test_mldsa_native_is_known_at_every_level(level, timing):
    known = peers.references(level[0], "modelled", timing=timing)
    [found] = (each for each in known if each.timed.name == "mldsa-native")
    assert all(found.timed.cycles) and found.sized.stack and found.sized.code


def test_a_peer_that_the_run_has_measured_appears_once_and_is_the_divisor():
    peer = "ml-dsa-44/m4fstack"
    own = figures.headline(results(NAME)) | figures.headline(results(peer, scale=2))
    algorithms = dict.fromkeys(own, "ML-DSA-44")
    screen = beside_peers(own, algorithms, "modelled")
    written = paper.Comparison.of(SIM, own, algorithms).text("md")
    plotted = Plot.of(own, algorithms, "modelled", "").description()
    assert "pqm4 m4fstack" not in screen + written + plotted
    assert sum(x.startswith(f"{peer} modelled") for x in lines(screen)) == 1
    assert f"{NAME} 0.34 0.32 0.50 0.50 0.50 0.50" in lines(screen)
    assert f"{peer} 0.68 0.65 0.99" in lines(screen)
    assert written.count(f"| ML-DSA-44 | {peer} |") == 1 and f"| {peer} | {peer}" not in written
    assert plotted.count("m4fstack") == 1


def test_the_papers_stack_keeps_its_precision():
    own, algorithms = figures.headline(results(NAME)), {NAME: "ML-DSA-44"}
    texts = [paper.Comparison.of(SIM, own, algorithms).text(style) for style in paper.STYLES]
    for text in (*texts, Plot.of(own, algorithms, "modelled", "").description()):
        assert "4.9 KiB" in text and "5018" not in text.replace(",", "")


def test_the_same_version_of_the_scheme_is_preferred():
    for algorithm, signing in {"Dilithium5": 15679, "ML-DSA-87": 15486}.items():
        clean = peers.references(algorithm, "modelled", timing=Timing(rules=1))[0]
        assert clean.timed.kilocycles[1] == signing


def test_no_ratio_without_cycles_or_peers():
    assert "Cycle ratios" not in comparison(None, NAME)
    assert "PQClean" not in comparison("modelled", "dilithium3aes/clean", "falcon-512/m4")


def test_the_aes_variant_has_only_its_own_peer():
    rows = lines(comparison("modelled", "dilithium2aes-lowmem/asm"))
    assert [row for row in rows if "PQClean clean," in row or "m4f" in row] == [
        "PQClean clean, Dilithium2-AES measured [1] 5,154 12,017 4,824 - - - -"
    ]


def test_every_implementation_fits_a_terminal():
    text = comparison("modelled", *(each.name for each in discover()))
    assert max(map(len, text.splitlines())) <= 100
    tables = {"dilithium2aes-lowmem": 2, "dilithium3aes-lowmem": 1, "dilithium5aes-lowmem": 1}
    assert all(text.count(f"{each.name} ") == tables.get(each.scheme, 5) for each in discover())
