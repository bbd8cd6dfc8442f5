"""Which proofs there are."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import Enum
from functools import cache
from itertools import product
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PROOFS = ROOT / "proofs"

ML_DSA, ROUND_3 = (87, 65, 44), (5, 3, 2)
SETTINGS = ("TINY", "LOWMEM", "FAST")

# The last arguments of the functions in proofs/calls/, in their order.
USUAL: dict[str, dict[str, int | str]] = {
    "sign": {"skew": 0, "table_bytes": 0, "last_trial": "FEW_LENGTHS"},
    "verify": {"with_table": "false", "last_trial": "FEW_LENGTHS"},
    "keygen": {"skew": 0},
    "derive_public_key": {"skew": 0},
}
WITH_A_SKEW = ("sign", "keygen", "derive_public_key")

# It follows this function in spite of its contract, whose bound is too wide for it.
FOLLOWS = {"multiply_c_t0": "ntt"}

# What CI runs: verification at level 44, the quicker contracts on which those rest, and one call
# each of key generation and signing.
PART = (
    "verify.* 44 (tiny|lowmem|fast)( table)?",
    *("squeeze_from_lanes", "reduce", "lift", "ntt", "inverse_ntt", "bit_unpack", "poly_exceeds"),
    *("hints_are_canonical", "use_hints_of_row", "encode_high_bits", "store_le"),
    *("keygen 44 lowmem", "sign 44 fast"),
)

CONTRACT = re.compile(r"^/\*@.*?\*/\n[^(]*?(\w+)\(", re.M | re.S)


class Method(Enum):
    EVA = "Eva"
    WP = "WP"
    EXHAUSTION = "all inputs"


METHODS = {"by_deduction.h": Method.WP, "by_exhaustion.h": Method.EXHAUSTION}


@dataclass(frozen=True)
class Proof:
    name: str
    method: Method = Method.EVA
    statement: str = ""  # the C that Eva starts from, if Eva has a part in it
    function: str = ""  # whose contract it proves, if it is not a call of the public API

    def trusted(self) -> set[str]:
        """The functions that it takes by their contracts."""
        return contracts().keys() - {self.function, FOLLOWS.get(self.function)}


@cache
def contracts() -> dict[str, Proof]:
    """Every function that has a contract, with its proof. So no contract can be without one."""
    proofs = {}
    for path in sorted((PROOFS / "contracts").glob("*.h")):
        text, method = path.read_text(encoding="utf-8"), METHODS.get(path.name, Method.EVA)
        for function in CONTRACT.findall(text):
            is_for_eva = method is not Method.WP or f"prove_{function}(" in text
            statement = f"prove_{function}()" if is_for_eva else ""
            proofs[function] = Proof(function, method, statement, function)
    return proofs


def call(
    function: str, algorithm: int, setting: str, variant: str = "", **changed: int | str
) -> Proof:
    """`changed` has those arguments of call_FUNCTION that differ from the usual."""
    arguments = {"algorithm": algorithm, "setting": f"DILITHIUM_{setting}", "more": 0}
    arguments |= USUAL.get(function, {}) | changed
    name = f"{function} {algorithm} {setting.lower()} {variant}".strip()
    return Proof(name, statement=f"call_{function}({', '.join(map(str, arguments.values()))})")


def between_the_settings() -> Iterator[Proof]:
    """One workspace of each kind, at level 44."""
    for kind, setting in ("some rows", "TINY"), ("two attempts", "LOWMEM"), ("part of A", "LOWMEM"):
        for function in "sign", "seed_sign":
            proof = call(function, 44, setting, f"and {kind}", more=kind.upper().replace(" ", "_"))
            yield replace(proof, statement=f"check_the_kinds_of_plan(); {proof.statement}")
    for function in "verify", "verify_stored", "keygen":
        yield call(function, 44, "LOWMEM", "and some rows", more="2 * SOME_ROWS")
    yield call("sign", 44, "TINY", "table", table_bytes="DILITHIUM_PUBLIC_TABLE_BYTES(44)")
    yield call("sign", 44, "LOWMEM", "table", table_bytes="DILITHIUM_TABLE_BYTES(16)")
    yield call("sign", 44, "FAST", "table", table_bytes="DILITHIUM_TABLE_BYTES(6)")


def calls() -> Iterator[Proof]:
    """The slowest come first, so that the last to finish is a short one."""
    for algorithm, setting in product(ML_DSA, SETTINGS):
        yield call("seed_sign", algorithm, setting)
        yield call("sign", algorithm, setting)
    for setting in SETTINGS:
        yield call("sign_checked", 44, setting)
    yield from between_the_settings()
    for function in "sign", "verify":
        yield call(function, 44, "FAST", "every length", last_trial="EVERY_LENGTH")
    for function, skew, setting in product(WITH_A_SKEW, (1, 2, 3), SETTINGS):
        yield call(function, 44, setting, f"skew {skew}", skew=skew)
    for algorithm, setting in product(ML_DSA + ROUND_3, SETTINGS):
        yield call("verify", algorithm, setting)
        yield call("keygen", algorithm, setting)
    for algorithm, setting in product(ML_DSA, SETTINGS):
        yield call("verify", algorithm, setting, "table", with_table="true")
        yield call("verify_stored", algorithm, setting)
        yield call("derive_public_key", algorithm, setting)
        yield call("seed_public_key", algorithm, setting)


def everything() -> list[Proof]:
    return [*contracts().values(), *calls()]


def part() -> list[Proof]:
    return [proof for proof in everything() if re.fullmatch("|".join(PART), proof.name)]
