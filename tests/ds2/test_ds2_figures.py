"""The script that derives DS2's figures, against the C library, the model and the manual."""

import ctypes
import math
import re
import sys

import numpy as np
import pytest

from ds2.central import cli, protocol, signing
from ds2.tools import derive
from tests.support.commands import run
from tests.support.ds2 import model, ring
from tests.support.ds2.binding import Size
from tests.support.ds2.cases import fixed, group_of, load_probe

MANUAL = derive.MANUAL.read_text("utf-8")
GUIDE = derive.MANUAL.with_name("README.md").read_text("utf-8")
PROSE = " ".join((GUIDE + MANUAL).split())
each_set = pytest.mark.parametrize("p", derive.SETS, ids=lambda p: p.number)


@each_set
def test_the_c_library_has_the_derived_constants(p):
    probe, found = load_probe(), (ctypes.c_uint64 * 7)()
    for n in derive.PARTIES:
        probe.probe_bounds(found, p.number, n)
        bounds = [p.share_bound, p.z_bound(n), n * p.r_bound]
        assert list(found) == [p.e, p.t, *bounds, p.z_bits(n), p.columns]
        sizes = {
            Size.PUBLIC_KEY: p.public_key_bytes,
            Size.KEY_PART: p.commitment_bytes // 2,
            Size.COMMITMENT: p.commitment_bytes,
            Size.RESPONSE: p.response_bytes,
            Size.SIGNATURE: p.signature_bytes(n),
        }
        assert {kind: probe.ds2_size(kind, p.number, n) for kind in sizes} == sizes


@each_set
def test_the_model_has_the_derived_constants(p):
    twin = model.SETS[p.number]
    for name in "k", "ell", "eta", "tau", "ctilde_bytes", "e", "t", "share_bound", "r_bound":
        assert getattr(twin, name) == getattr(p, name)
    for n in derive.PARTIES:
        assert (twin.z_bound(n), twin.z_bits(n)) == (p.z_bound(n), p.z_bits(n))
    key = model.commitment_key(twin, bytes(64))
    assert key.shape == (2 * p.k, p.columns, derive.N)
    assert (key.max(axis=2) > 1).sum() == p.key_entries
    assert derive.cumulative_table() == ring.CUMULATIVE


@each_set
def test_the_bounds_leave_the_room_that_they_were_derived_to(p):
    group = group_of(p.number, 2)
    cs = [model.challenge(group.p, bytes(64), fixed(i, 64)) for i in range(50)]
    shifts = [math.sqrt(ring.norm_squared(ring.times(c, group.secrets[0]))) for c in cs]
    lows = [ring.norm_squared(ring.times(c, group.t0)) for c in cs]
    assert p.t / np.mean(shifts) == pytest.approx(1.3, rel=0.04)
    assert p.z_bound(0) / np.mean(lows) == pytest.approx(1.5, rel=0.1)
    assert p.largest_exponent < 10
    assert (1 - p.m**-16) ** derive.MAX_ATTEMPTS < 2**-128
    # Two values of a coefficient never differ by q, which would be the trivial solution to MSIS.
    assert 2 ** p.z_bits(16) < derive.Q


def test_the_manuals_tables_are_the_scripts():
    assert derive.with_tables(MANUAL) == MANUAL, "run `python -m ds2.tools.derive --write`"


def test_the_manuals_prose_has_the_derived_figures():
    smallest = derive.SETS[0]
    assert f"C₀ is `{derive.cumulative_table()[0]:#x}`" in PROSE
    assert f"as {100 * derive.pass_rate():.0f} % do" in PROSE
    assert f"at most {derive.MAX_ATTEMPTS:,} attempts" in PROSE
    assert f"ML-DSA-44's {smallest.mlwe_bits} bits from {smallest.weaker_from} parties" in PROSE
    assert f"norm of {derive.Q * math.sqrt(derive.N * smallest.k / 12) / 1e7:.1f}·10⁷" in PROSE
    for p in derive.SETS:
        assert f"B² = {p.share_bound / p.polynomials / p.sigma**2:g}·(k + " in PROSE
        assert f"Bᵣ² = {p.r_bound / p.k / 2**26:g}·k·2²⁶" in PROSE
        assert "τ·k·2³¹" in PROSE and p.z_bound(0) == p.tau * p.k * 2**31
        assert f"K has 2k rows and {p.columns / p.k:g}k columns" in PROSE
        first, second = (p.z_bits(n) - p.e for n in (4, 5))
        assert f"e + {first} bits up to four parties, and e + {second} beyond" in PROSE


def test_the_manuals_exp_is_the_models():
    names = {"factorial": math.factorial}
    exec(re.search(r"```python\n(def exp.*?)```", MANUAL, re.DOTALL)[1], names)
    for e in 13, 15, 16:
        for m in *range(0, 10 * 4**e, 4**e // 7), 10 * 4**e:
            assert names["exp"](m, e) == ring.exp(m, e)


def test_the_manual_has_the_central_elements_commands_and_limits():
    for name in cli.COMMANDS:
        assert f"\n- `{name}` " in GUIDE
    header = (derive.MANUAL.parent / "firmware/protocol.h").read_text("utf-8")
    for command in protocol.Command:
        assert f"COMMAND_{command.name} = {command.value}," in header
    assert signing.MAX_ATTEMPTS == derive.MAX_ATTEMPTS
    assert f"or {signing.MAX_RESTARTS_IN_A_ROW} restarts in a row" in PROSE


def test_the_manual_opens_with_its_warnings():
    opening = " ".join(GUIDE.split("\n\n")[1].split())
    for words in "experimental", "published proof does not cover this variant", "are not ML-DSA's":
        assert words in opening


def test_the_script_prints_its_tables():
    command = [sys.executable, "-m", "ds2.tools.derive"]
    printed = run(*command, cwd=derive.MANUAL.parents[1], encoding="utf-8")
    for rows in derive.PARAMETERS, derive.SECURITY, derive.MARGINS:
        assert derive.table(rows) in printed
