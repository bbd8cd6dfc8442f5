"""Keccak's round constants."""

ROUNDS = 24


def rc(t: int) -> int:
    """FIPS 202, Algorithm 5."""
    lfsr = 1
    for _ in range(t):
        lfsr = lfsr << 1 ^ (0x171 if lfsr & 0x80 else 0)
    return lfsr & 1


def round_constants() -> list[list[int]]:
    """FIPS 202, Algorithm 6, as [even bits, odd bits]. Of the bits 2^j - 1 only 0 is even."""
    return [
        [rc(7 * i), sum(rc(7 * i + j) << (2**j - 1) // 2 for j in range(1, 7))]
        for i in range(ROUNDS)
    ]
