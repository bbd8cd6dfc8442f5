"""Chooses the cases of a matrix that add evidence."""

from itertools import combinations, cycle


def covering(rows, strength, given=()):
    """The rows `given`, and few others, in which any `strength` columns together still take all the
    values that they take in `rows`. The choice is the same in every run."""
    shown = {row: set(combinations(enumerate(row), strength)) for row in rows}
    chosen = list(given)
    left = set().union(*shown.values()).difference(*(shown[row] for row in chosen))
    while left:
        chosen.append(max(shown, key=lambda row: len(shown[row] & left)))
        left -= shown[chosen[-1]]
    return chosen


def in_turn(values, partners):
    """Pairs each value with one partner."""
    return list(zip(values, cycle(partners), strict=False))
