"""The times of signing in docs/small-ram.md, which also explains the method.

With `-s`, the test prints the rows that the page should have.
"""

import json
import re
from importlib.resources import files
from math import ceil, comb, pi, sqrt

import pytest

from dilithium_lowmem import vectors
from dilithium_lowmem.base.algorithms import named
from dilithium_lowmem.base.paths import SOURCE_ROOT
from dilithium_lowmem.sim import Machine
from dilithium_lowmem.vectors import library, reference
from tests.support.fips204 import SETS, N
from tests.support.firmware import DISCOVERY
from tests.support.library import LIBRARY, on_board
from tests.support.signing_model import rounds

MANUAL = (SOURCE_ROOT / "docs/small-ram.md").read_text()
SIGNERS = {
    "tiny": ("sign_with_key", library.TINY),
    "lowmem": ("sign_with_key", library.LOWMEM),
    "fast": ("sign_with_key", library.FAST),
    "seed, tiny": ("sign_with_seed", library.TINY),
    "seed, fast": ("sign_with_seed", library.FAST),
}
CHANCES_OF_EXCEEDING = 1 / 2, 1 / 100, 2**-32
LATE_REJECTIONS = 0.05  # of the attempts that pass line 23 of algorithm 7
# The page rounds up by the first factor, and is stale once it is above by the second.
MARGIN, STALE = 1.02, 1.08
# A message that is signed at once, and one whose only rejection comes at the last polynomial of z.
MESSAGES = {44: (b"7", b"146"), 65: (b"1", b"82"), 87: (b"7", b"35")}


def parameters(level):
    return SETS[named(f"ML-DSA-{level}").public_key_bytes]


def chance_of_passing_line_23(level):
    k, columns, _, beta, _, gamma1, gamma2, _ = parameters(level)

    def all_short(gamma, polynomials):
        return ((2 * (gamma - beta) - 1) / (2 * gamma)) ** (N * polynomials)

    return all_short(gamma1, columns) * all_short(gamma2, k)


def quantiles(passing, whole, early):
    """The cycles that signing exceeds with each of the chances. A signature costs `whole`, each
    early rejection before it `early`, and each late one another `whole`."""
    late = passing * LATE_REJECTIONS
    outcomes = [
        ((1 + h) * whole + e * early, comb(e + h, h) * (1 - passing) ** e * late**h)
        for e in range(300)
        for h in range(30)
    ]
    tail, found = 0, {}
    for cycles, chance in sorted(outcomes, reverse=True):
        found |= {allowed: cycles for allowed in CHANCES_OF_EXCEEDING if tail <= allowed}
        tail += chance * (passing - late)
    assert tail == pytest.approx(1, abs=1e-12)  # so the outcomes that were left out do not count
    return [found[allowed] for allowed in CHANCES_OF_EXCEEDING]


def test_equal_costs_give_the_quantiles_of_the_geometric_distribution():
    # 2^-n is the chance of more than n attempts, if each is accepted with a chance of one half.
    assert quantiles(0.501 / (1 - LATE_REJECTIONS), 1, 1) == [1, 7, 32]


@pytest.mark.parametrize("level", MESSAGES)
def test_hints_reject_far_fewer_attempts_than_the_method_allows(level):
    """c t0 is about normal, and a coefficient x makes a hint with a chance of |x| / 2 gamma2."""
    k, _, tau, _, omega, _, gamma2, _ = parameters(level)
    deviation = sqrt(tau / 12) * 2**13
    hint, count = deviation * sqrt(2 / pi) / (2 * gamma2), N * k
    passing = sum(comb(count, n) * hint**n * (1 - hint) ** (count - n) for n in range(omega + 1))
    assert 1 - passing < 0.02 < LATE_REJECTIONS


def dearest_seed(algorithm):
    """One for which sampling s1 and s2 takes more blocks of SHAKE than usual."""
    records = json.loads(files(vectors).joinpath("rare-paths.json").read_bytes())
    wanted = algorithm.name, "expands-extra-block"
    return next(
        bytes.fromhex(r["seed"]) for r in records if (r["parameterSet"], r["hits"]) == wanted
    )


def measured_rows(level):
    """For each signer, in millions of cycles: the two costs, and then the quantiles."""
    algorithm = named(f"ML-DSA-{level}")
    seed = dearest_seed(algorithm)
    sk = reference.keypair(algorithm, seed)[1]
    [at_once], [rejected, second] = (rounds(algorithm, sk, m, bytes(32)) for m in MESSAGES[level])
    assert rejected.low_bits_pass and len(rejected.short_parts) == parameters(level)[1] - 1

    roots = "-Wl,-u,make_key,-u,sign_with_key,-u,sign_with_seed"
    sources = (
        LIBRARY / "dilithium_asm.S",
        LIBRARY / "dilithium.c",
        SOURCE_ROOT / "tests/streams/timing.c",
    )
    machine = Machine(on_board(DISCOVERY, "-O2", roots, "-DDILITHIUM_ASSEMBLY", *sources))
    machine.write("seed", seed)
    assert machine.call("make_key", level).r0 == 0

    def cycles(function, setting, message, accepted):
        machine.write("mu", library.internal(library.tr_of_secret_key(sk), bytes(2) + message).data)
        call = machine.call(function, level, setting)
        assert call.r0 == 0
        if function == "sign_with_key":  # The model ignores the hints, which might have failed.
            assert machine.read("signature", len(accepted.ctilde)) == accepted.ctilde
        return call.cycles / 1e6

    for name, signer in SIGNERS.items():
        whole = cycles(*signer, MESSAGES[level][0], at_once)
        early = cycles(*signer, MESSAGES[level][1], second) - whole
        yield name, [whole, early, *quantiles(chance_of_passing_line_23(level), whole, early)]


def rounded_up(figure):
    places = 2 if figure < 10 else 1 if figure < 100 else 0
    return f"{ceil(figure * MARGIN * 10**places) / 10**places:,.{places}f}"


@pytest.mark.parametrize("level", MESSAGES)
@pytest.mark.sample("44")
def test_the_manual_gives_the_times_of_signing(level):
    measured = dict(measured_rows(level))
    for name, figures in measured.items():
        print(f"\n| ML-DSA-{level} | {name} | {' | '.join(map(rounded_up, figures))} |", end="")
    stated = dict(
        re.findall(rf"^\| ML-DSA-{level} \| ([a-z, ]+) \| (.+) \|$", MANUAL, re.MULTILINE)
    )
    assert stated.keys() == measured.keys()
    for name, cells in stated.items():
        for cell, figure in zip(cells.split("|"), measured[name], strict=True):
            assert figure <= float(cell.replace(",", "")) <= figure * STALE, name


@pytest.mark.parametrize("level", MESSAGES)
def test_the_manual_gives_the_numbers_of_attempts(level):
    passing = chance_of_passing_line_23(level)
    counts = " | ".join(map(str, quantiles(passing, 1, 1)))
    assert f"| ML-DSA-{level} | {passing:.3f} | {counts} |" in MANUAL
