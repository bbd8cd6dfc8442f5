"""Sorts the instructions of a trace by the chain of calls under which each ran."""

from collections.abc import Callable, Container, Sequence
from functools import cache
from typing import NamedTuple

from .decode import disassemble


class Executions(NamedTuple):
    """The positions in the trace at which one instruction ran under one chain of calls."""

    first: int
    last: int


def executions(
    trace: Sequence[int], positions: range, encoding: Callable[[int], bytes], opaque: Container[int]
) -> list[Executions]:
    """In the order of their first positions. A call of an address in `opaque` is passed over."""

    @cache
    def return_address(address: int) -> int | None:
        code = encoding(address)
        return address + len(code) if disassemble(code)[0] in ("bl", "blx") else None

    chain: tuple[int, ...] = ()  # of return addresses
    chains: dict[tuple[int, ...], dict[int, list[int]]] = {}
    seen = chains.setdefault(chain, {})
    at = positions.start
    while at < positions.stop:
        address = trace[at]
        if chain and address in opaque:
            at = trace.index(chain[-1], at)
            continue
        if chain and address == chain[-1]:
            chain = chain[:-1]
            seen = chains[chain]
        seen.setdefault(address, [at, at])[1] = at
        if (after := return_address(address)) is not None:
            chain = (*chain, after)
            seen = chains.setdefault(chain, {})
        at += 1
    return sorted(Executions(*each) for seen in chains.values() for each in seen.values())
