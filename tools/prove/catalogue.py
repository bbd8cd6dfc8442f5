"""Which proofs there are."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum
from functools import cache
from itertools import product
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PROOFS = ROOT / "proofs"

ML_DSA, ROUND_3 = (87, 65, 44), (5, 3, 2)
SETTINGS = ("TINY", "LOWMEM", "FAST")

# What CI runs: every call of verification, the quicker contracts on which those rest, and one call
# each of key generation and signing.
PART = (
    "verify.*",
    *("squeeze_from_lanes", "reduce", "lift", "ntt", "inverse_ntt", "bit_unpack", "poly_exceeds"),
    *("hints_are_canonical", "use_hints_of_row", "encode_high_bits", "subtract_c_t1_from_poly"),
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


def call(function: str, algorithm: int, setting: str, last: str = "", variant: str = "") -> Proof:
    arguments = ", ".join(filter(None, [str(algorithm), f"DILITHIUM_{setting}", last]))
    name = f"{function} {algorithm} {setting.lower()} {variant}".strip()
    return Proof(name, statement=f"call_{function}({arguments})")


def calls() -> Iterator[Proof]:
    """The slowest come first, so that the last to finish is a short one."""
    for algorithm, setting in product(ML_DSA, SETTINGS):
        yield call("seed_sign", algorithm, setting)
        yield call("sign", algorithm, setting, "0")
    for skew, setting in product("123", SETTINGS):
        yield call("sign", 44, setting, skew, f"skew {skew}")
    for algorithm, setting in product(ML_DSA + ROUND_3, SETTINGS):
        yield call("verify", algorithm, setting, "false")
        yield call("keygen", algorithm, setting)
    for algorithm, setting in product(ML_DSA, SETTINGS):
        yield call("verify", algorithm, setting, "true", "table")
        yield call("verify_stored", algorithm, setting)
        yield call("derive_public_key", algorithm, setting)
        yield call("seed_public_key", algorithm, setting)


def everything() -> list[Proof]:
    return [*contracts().values(), *calls()]


def part() -> list[Proof]:
    return [proof for proof in everything() if re.fullmatch("|".join(PART), proof.name)]
