"""A board's cycles beside the simulator's for the same images, and a verdict on the model."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..base.algorithms import ALGORITHMS

# The accuracy that docs/simulator.md claims, in per cent.
CLAIM_WITH_KECCAK = 2
CLAIM_ELSEWHERE = 11


@dataclass(frozen=True)
class Row:
    """One operation or kernel. The lists hold the cycles of each execution."""

    implementation: str
    timed: str
    measured: list[int]
    modelled: list[int]
    claim: int

    @property
    def worst_error(self) -> float:
        """In per cent of the board's count; negative if the model is optimistic."""
        pairs = zip(self.measured, self.modelled, strict=True)
        return max((100 * (model - board) / max(board, 1) for board, model in pairs), key=abs)


def claim_for(algorithm: str) -> int:
    """Keccak dominates every operation of Dilithium and ML-DSA."""
    return CLAIM_WITH_KECCAK if algorithm in ALGORITHMS else CLAIM_ELSEWHERE


def misses(rows: Sequence[Row]) -> list[Row]:
    return [row for row in rows if abs(row.worst_error) > row.claim]
