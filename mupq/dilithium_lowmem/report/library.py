"""The tables of the functions that pqm4's API lacks."""

from collections.abc import Mapping, Sequence

from ..base.algorithms import ALGORITHMS
from ..bench.library import TabledVerification, WholeJob
from ..firmware.platforms import M4
from ..results import peers
from ..results.store import Conditions
from ..results.supplement import Supplement
from .figures import keccak_name

PEER = "m4fstack"  # pqm4's implementation with the least RAM
JOBS = ("public key from a seed", "sign from a seed", "verify from storage")
PEER_JOBS = ("keygen", "sign", "verify")


def peer_buffers(algorithm: str) -> list[int]:
    """The keys and the signature that each operation of pqm4's API takes or gives."""
    sizes = ALGORITHMS[algorithm]
    public, secret = sizes.public_key_bytes, sizes.secret_key_bytes
    return [public + secret, secret + sizes.signature_bytes, public + sizes.signature_bytes]


def whole_job(found: Mapping[str, WholeJob], conditions: Conditions) -> Supplement:
    rows: dict[str, list[int | None]] = {}
    for algorithm, own in found.items():
        for i, job in enumerate(JOBS):
            cycles = _thousands(own.cycles[i]) if own.cycles else None
            rows[f"{algorithm}, {job}"] = [cycles, own.workspace[i], own.stack[i], 0, own.ram[i]]
        if conditions.core == M4:
            rows |= _peer_rows(algorithm, conditions)
    notes = [
        f"Cycles are {conditions.cycles or 'not counted'}, and are means; all else is bytes. Ours"
        " include a memcpy for each piece that a sink or a source moves, and no wait for storage."
        " RAM leaves out the message, the seed, and mu and the key's hash, of 64 bytes each."
    ]
    if conditions.core == M4:
        notes.append(
            f"Our Keccak is {keccak_name(conditions.keccak)}, and {PEER} has pqm4's. Its buffers"
            " are the keys and the signature of each call; its inputs could lie in mapped flash"
            " that you trust."
        )
    columns = ["kilocycles", "workspace", "stack", "buffers", "RAM"]
    return Supplement("The RAM of the whole job", columns, rows, notes)


def _peer_rows(algorithm: str, conditions: Conditions) -> dict[str, list[int | None]]:
    known = peers.references(algorithm, conditions.cycles, M4, conditions.timing)
    peer = next(each for each in known if each.timed.implementation == PEER)
    kilocycles = peer.timed.kilocycles if conditions.cycles else [None] * len(PEER_JOBS)
    kind = peer.timed.source.cycles
    remark = f", {kind}" if conditions.cycles not in (None, kind) else ""
    stack = (peer.sized and peer.sized.stack_bytes) or []
    return {
        f"{algorithm}, {PEER} {job}{remark}": [cycles, None, depth, buffers, depth + buffers]
        for job, cycles, depth, buffers in zip(
            PEER_JOBS, kilocycles, stack, peer_buffers(algorithm), strict=True
        )
    }


def public_table(
    found: Mapping[str, Sequence[TabledVerification]], conditions: Conditions
) -> Supplement:
    rows = {
        f"{algorithm}, workspace of {each.workspace:,}": [
            _thousands(each.cycles),
            _thousands(each.cycles_without),
            each.stack,
            each.table,
        ]
        for algorithm, sizes in found.items()
        for each in sizes
    }
    note = (
        f"Cycles are {conditions.cycles or 'not counted'}, and are those of the first input; all"
        " else is bytes. The key and its table lie in flash, and the signature in RAM."
    )
    columns = ["kilocycles", "without the table", "stack", "table"]
    return Supplement("Verification with a public key's table", columns, rows, [note])


def _thousands(cycles: int | None) -> int | None:
    return None if cycles is None else round(cycles / 1000)
