"""ML-DSA-87's parameters, and where its values live in the core's three RAMs."""

from __future__ import annotations

from dataclasses import dataclass

Q = 8380417
K, L = 8, 7
GAMMA1, GAMMA2, BETA, OMEGA = 1 << 19, (Q - 1) // 32, 120, 75
ROUND_LIMIT = 1000


@dataclass(frozen=True)
class Span:
    """Words of the buffer RAM. The bus shows word n at byte 0x4000 + 4 n, if at all."""

    name: str
    start: int
    words: int

    @property
    def end(self) -> int:
        return self.start + self.words

    def cut(self, **sizes: int) -> list[Span]:
        """Consecutive parts of so many words each, which must fill the span."""
        parts, start = [], self.start
        for name, words in sizes.items():
            parts.append(Span(f"{self.name}.{name}", start, words))
            start += words
        if start != self.end:
            raise ValueError(f"the parts do not fill {self.name}")
        return parts

    def polynomials(self, count: int) -> list[Span]:
        words = self.words // count
        return [Span(f"{self.name}[{i}]", self.start + i * words, words) for i in range(count)]


@dataclass(frozen=True)
class Input:
    """A slot of the matrix RAM, which the stream engine writes and the arithmetic engine reads."""

    name: str
    slot: int


@dataclass(frozen=True)
class Work:
    """A slot of the work RAM. Two operands of one instruction must be on opposite sides."""

    name: str
    slot: int
    side: int


# The lower half of the buffer RAM is public.
PK = Span("pk", 0x000, 648)
MU = Span("mu", 0x2C0, 16)
CTILDE = Span("ctilde", 0x2D0, 16)
SIG = Span("sig", 0x300, 1157)
# Every command wipes the upper half; an exported key is spared by starting after it.
SK = Span("sk", 0x800, 1224)
SEED = Span("seed", 0xD00, 8)
RND = Span("rnd", 0xD08, 8)
DIGEST = Span("digest", 0xD10, 16)  # rho', rho'' or tr
CHECK = Span("check", 0xD20, 120)  # row 0 of t0, recomputed; its hash; the hash of the key's
W1 = Span("w1", 0xE00, 256)

PK_RHO, PK_T1 = PK.cut(rho=8, t1=K * 80)
SK_RHO, SK_K, SK_TR, SK_S1, SK_S2, SK_T0 = SK.cut(
    rho=8, K=8, tr=16, s1=L * 24, s2=K * 24, t0=K * 104
)
CHECK_T0, CHECK_HASH, KEY_T0_HASH = CHECK.cut(t0=104, hash=8, key_hash=8)
SIG_CTILDE, SIG_Z, SIG_HINTS = SIG.cut(ctilde=16, z=L * 160, h=21)

# A stays for the whole command. All else passes through the last eight slots, which are wiped.
A = [[Input(f"A[{i}][{j}]", L * i + j) for j in range(L)] for i in range(K)]
STAGING = range(K * L, 64)
