"""Derives DS2's parameters, sizes and security estimates from its free choices, and prints them.

`python -m ds2.tools.derive --write` also rewrites the two tables of ds2/SPECIFICATION.md.
"""

# ruff: noqa: RUF001 (the tables use the manual's symbols)

import argparse
import math
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from decimal import Decimal, localcontext
from functools import cache
from pathlib import Path

import numpy as np
from tabulate import tabulate

from dilithium_lowmem.base import files

MANUAL = Path(__file__).resolve().parent.parent / "SPECIFICATION.md"

Q, N, D = 2**23 - 2**13 + 1, 256, 13
SEED_BYTES, HASH_BYTES, RESIDUE_BITS = 32, 64, 23
PARTIES = range(2, 17)
SHOWN = (2, 5, 16)
MAX_ATTEMPTS = 4096
R_WIDTH = 13
GADGET_BASE = 25
GAUSS_STEPS, TRIAL_BYTES = 20, 19


def ceil_log(value: int, base: int) -> int:
    return next(power for power in range(value) if base**power >= value)


def packed(polynomials: int, bits: int) -> int:
    return polynomials * N * bits // 8


def cumulative_table() -> list[int]:
    """The Gaussian sampler's thresholds, out of 2^72."""
    with localcontext() as context:
        context.prec = 60
        weights = [(Decimal(-x * x) / 8).exp() for x in range(GAUSS_STEPS)]
        return [int(2**72 * sum(weights[:end]) / sum(weights)) for end in range(1, GAUSS_STEPS)]


def pass_rate() -> float:
    """The half-Gaussian's area over that of the staircase above it, whose steps are sigma / 2."""
    return math.sqrt(2 * math.pi) / sum(math.exp(-x * x / 8) for x in range(GAUSS_STEPS))


def norm_tail_bits(polynomials: int, ratio: float) -> float:
    """-log2 of Chernoff's bound on a Gaussian's squared norm passing `ratio` times its mean."""
    return polynomials * N / 2 * (ratio - 1 - math.log(ratio)) / math.log(2)


def core_svp_bits(rows: int, columns: int, bound: float) -> int:
    """0.292 times the least block size at which BKZ solves MSIS, by the root-Hermite factor."""
    volume = rows * N * math.log2(Q)
    for block in range(50, columns * N):
        factor = (math.pi * block) ** (1 / block) * block / (2 * math.pi * math.e)
        slope = math.log2(factor) / (2 * (block - 1))
        dimension = min(columns * N, math.sqrt(volume / slope))
        if dimension * slope + volume / dimension <= math.log2(bound):
            return round(0.292 * block)
    raise ValueError("no block size reaches the bound")


@cache
def trapdoor_norm(rows: int, columns: int) -> float:
    """The largest singular value of a random ternary matrix over the ring: the most of five."""
    draws = np.random.RandomState(0).randint(-1, 2, (5, rows, columns, N))
    embedded = np.fft.fft(draws * np.exp(1j * np.pi * np.arange(N) / N))[..., : N // 2]
    return float(np.linalg.svd(embedded.transpose(0, 3, 1, 2), compute_uv=False).max())


def rejection_constant(t_over_sigma: float) -> float:
    return math.exp(12 * t_over_sigma + t_over_sigma**2 / 2)


@dataclass(frozen=True)
class Set:
    number: int
    k: int
    ell: int
    eta: int
    tau: int
    ctilde_bytes: int
    e: int
    mlwe_bits: int  # The Dilithium submission's classical core-SVP figure; not derived here.

    @property
    def polynomials(self) -> int:
        return self.k + self.ell

    @property
    def sigma(self) -> int:
        return 1 << self.e

    @property
    def t(self) -> int:
        """1.3 times the root mean square of |c * s|, to the nearest ten."""
        variance = self.eta * (self.eta + 1) / 3
        return int(round(1.3 * math.sqrt(self.tau * N * self.polynomials * variance), -1))

    @property
    def m(self) -> float:
        return rejection_constant(self.t / self.sigma)

    @property
    def share_bound(self) -> int:
        """Squared, as are z_bound and r_bound."""
        return 3 * N * self.polynomials * self.sigma**2 // 2

    def z_bound(self, n: int) -> int:
        """Each coefficient of c * t0 has variance tau * 4^d / 12."""
        return n * self.share_bound + 3 * (N * self.k * self.tau << 2 * D) // 24

    @property
    def columns(self) -> int:
        return 4 * self.k + 2 * self.k * ceil_log(Q, GADGET_BASE)

    @property
    def r_bound(self) -> int:
        return 9 * (N * self.columns << 2 * R_WIDTH) // 8

    def z_bits(self, n: int) -> int:
        """Room for eight standard deviations of a sum of n masks, and a sign."""
        return self.e + 4 + ceil_log(n, 4)

    @property
    def public_key_bytes(self) -> int:
        return 1 + SEED_BYTES + packed(self.k, RESIDUE_BITS - D)

    @property
    def commitment_bytes(self) -> int:
        return packed(2 * self.k, RESIDUE_BITS)

    @property
    def response_bytes(self) -> int:
        return packed(self.polynomials, self.z_bits(1)) + SEED_BYTES

    def signature_bytes(self, n: int) -> int:
        return self.ctilde_bytes + packed(self.polynomials, self.z_bits(n)) + n * SEED_BYTES

    @property
    def attempt_bytes(self) -> int:
        return self.commitment_bytes + HASH_BYTES + self.response_bytes

    def forgery_bits(self, n: int) -> int:
        """Two signatures for one commitment give a short vector for [A | I | t]."""
        return core_svp_bits(self.k, self.polynomials + 1, 2 * math.sqrt(self.z_bound(n)))

    def binding_bits(self, n: int) -> int:
        return core_svp_bits(self.k, self.columns, 2 * math.sqrt(n * self.r_bound))

    @property
    def weaker_from(self) -> int:
        return next(n for n in PARTIES if self.forgery_bits(n) < self.mlwe_bits)

    @property
    def key_entries(self) -> int:
        """The uniform entries of the commitment key."""
        return self.k * (self.columns - self.k) + self.k * (self.columns - 2 * self.k)

    @property
    def keccak_calls(self) -> float:
        """For an attempt: r once, y twice, the commitment key and A."""
        gaussian = N / pass_rate() * TRIAL_BYTES / 136 + 0.5
        uniform = math.ceil(3 * N / 168)
        uniform_entries = self.key_entries + self.k * self.ell
        return gaussian * (self.columns + 2 * self.polynomials) + uniform * uniform_entries

    @property
    def largest_exponent(self) -> float:
        """Of the rejection step, over sigma^2, for a z and a c * s that pass their bounds."""
        inner = math.sqrt(self.share_bound) * self.t
        return (2 * inner + 24 * self.sigma * self.t + self.t**2) / self.sigma**2

    @property
    def trapdoor(self) -> float:
        return trapdoor_norm(4 * self.k, self.columns - 4 * self.k)

    @property
    def smoothing_bits(self) -> float:
        """-log2 of the epsilon at which r's width lets the trapdoor sample it."""
        spare = (1 << R_WIDTH) / ((GADGET_BASE + 1) * self.trapdoor)
        return 2 * (math.pi * spare) ** 2 / math.log(2) - math.log2(2 * N * self.columns)


SETS = (
    Set(44, k=4, ell=4, eta=2, tau=39, ctilde_bytes=32, e=15, mlwe_bits=123),
    Set(65, k=6, ell=5, eta=4, tau=49, ctilde_bytes=48, e=16, mlwe_bits=182),
    Set(87, k=8, ell=7, eta=2, tau=60, ctilde_bytes=64, e=16, mlwe_bits=252),
)

Rows = dict[str, Callable[[Set], object]]


def series(values: Iterable[float], form: str = ",") -> str:
    return " / ".join(format(value, form) for value in values)


PARAMETERS: Rows = {
    "k, ℓ, η, τ": lambda p: f"{p.k}, {p.ell}, {p.eta}, {p.tau}",
    "Bytes of c̃": lambda p: p.ctilde_bytes,
    "e, where σ = 2^e": lambda p: p.e,
    "T": lambda p: f"{p.t:,}",
    "M": lambda p: f"{p.m:.3f}",
    "Mean attempts Mⁿ, n = 2 / 5 / 16": lambda p: series((p.m**n for n in SHOWN), ".1f"),
    "Public key, bytes": lambda p: f"{p.public_key_bytes:,}",
    "Commitment, bytes": lambda p: f"{p.commitment_bytes:,}",
    "Response, bytes": lambda p: f"{p.response_bytes:,}",
    "Signature, bytes, n = 2 / 5 / 16": lambda p: series(map(p.signature_bytes, SHOWN)),
}

SECURITY: Rows = {
    "Recovering a share (MLWE, as for ML-DSA)": lambda p: p.mlwe_bits,
    "Forging (MSIS at 2Bₙ), n = 2 / 5 / 16": lambda p: series(map(p.forgery_bits, SHOWN)),
    "Opening a commitment twice, n = 2 / 5 / 16": lambda p: series(map(p.binding_bits, SHOWN)),
    "Weaker than that ML-DSA set from n =": lambda p: p.weaker_from,
    "2Bₙ exceeds q from n =": lambda p: next(n for n in PARTIES if 4 * p.z_bound(n) > Q**2),
    "Trapdoor's smoothing error, log₂": lambda p: f"{-p.smoothing_bits:.0f}",
}

MARGINS: Rows = {
    "B^2": lambda p: p.share_bound,
    "Bn, n = 2 / 5 / 16": lambda p: series((math.sqrt(p.z_bound(n)) for n in SHOWN), ".2e"),
    "Br^2": lambda p: p.r_bound,
    "Bits a coefficient, n = 2 / 5 / 16": lambda p: series(map(p.z_bits, SHOWN)),
    "Acceptance 1/M": lambda p: f"{1 / p.m:.4f}",
    "Mean attempts, n = 2 / 5 / 10 / 16": lambda p: series((p.m**n for n in (2, 5, 10, 16)), ".3g"),
    "At most two restarts, n = 2": lambda p: f"{1 - (1 - p.m**-2) ** 3:.1%}",
    "log2 P(giving up), n = 16": lambda p: f"{MAX_ATTEMPTS * math.log2(1 - p.m**-16):.0f}",
    "log2 P(honest z_i > B)": lambda p: f"{-norm_tail_bits(p.polynomials, 3 / 2):.0f}",
    "log2 P(honest r_i > Br)": lambda p: f"{-norm_tail_bits(p.columns, 9 / 8):.0f}",
    "Largest a that counts, in sigma^2 (clamp: 10)": lambda p: f"{p.largest_exponent:.2f}",
    "Spread of c * t0": lambda p: f"{2**D * math.sqrt(p.tau / 12):,.0f}",
    "Norm of the keyless forgery": lambda p: f"{Q * math.sqrt(N * p.k / 12):.2e}",
    "Gaussian polynomials a commitment": lambda p: p.columns,
    "Key polynomials a commitment": lambda p: p.key_entries,
    "Keccak calls an attempt": lambda p: f"{p.keccak_calls:,.0f}",
    "Payload bytes an attempt": lambda p: f"{p.attempt_bytes:,}",
    "Trapdoor's singular value s1": lambda p: f"{p.trapdoor:.0f}",
    "26 * 1.4 * s1 (width of r: 8,192)": lambda p: f"{(GADGET_BASE + 1) * 1.4 * p.trapdoor:,.0f}",
}


def table(rows: Rows) -> str:
    cells = [[name, *(str(figure(p)) for p in SETS)] for name, figure in rows.items()]
    header = ["", *(f"DS2-{p.number}" for p in SETS)]
    return tabulate(cells, header, "github", disable_numparse=True)


def sampler() -> str:
    thresholds = (f"C_{j} = {value:#x}" for j, value in enumerate(cumulative_table()))
    # m = u * (u + x * 2^e), with u below 2^(e - 1).
    largest = (GAUSS_STEPS - 1) / 2 + 1 / 4
    rate = f"Trials that pass: {pass_rate():.2%}. Largest m: {largest} sigma^2 (Exp takes 10)."
    return "\n".join([*thresholds, rate])


def thesis() -> str:
    """What follows from the constants of the thesis's code, for k = l = 4."""
    k, columns, z_bound, r_bound, groups = 4, 69, 13517347, 48415, (2, 5, 10)
    openings = [2 * math.sqrt(n) * r_bound for n in groups]
    response = packed(2 * k, RESIDUE_BITS)
    rows = {
        "M, n = 2 / 5 / 10": series((rejection_constant(1 / (11 * n)) for n in groups), ".4f"),
        "Bound on z": series((z_bound * n**1.5 for n in groups), ".2e"),
        "Binding bits, one row": series(core_svp_bits(1, columns, b) for b in openings),
        "Binding bits, k rows": series(core_svp_bits(k, columns, b) for b in openings),
        "Gaussian and key polynomials": series((columns * k, columns * k * k)),
        "Bytes an attempt": series([packed(k * k, RESIDUE_BITS) + response + 2 * HASH_BYTES]),
        "Signature, bytes, n = 2": series([response + 3 * HASH_BYTES]),
    }
    return tabulate(rows.items(), ["", "The thesis's code"], "github", disable_numparse=True)


def with_tables(manual: str) -> str:
    for name, rows in (("parameters", PARAMETERS), ("security", SECURITY)):
        block = rf"(?<=<!-- {name} -->\n).*?(?=<!-- end of {name} -->)"
        manual, found = re.subn(block, table(rows) + "\n", manual, flags=re.DOTALL)
        if found != 1:
            raise ValueError(f"the manual needs one block marked <!-- {name} -->")
    return manual


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--write", action="store_true", help="update ds2/SPECIFICATION.md")
    if parser.parse_args().write:
        files.write(MANUAL, with_tables(MANUAL.read_text("utf-8")).encode())
    print(table(PARAMETERS), table(SECURITY), table(MARGINS), sampler(), thesis(), sep="\n\n")


if __name__ == "__main__":
    main()
