"""Writes common/dilithium/api/verifier_answers.h, the answers of dilithium_self_test_verifier.

Each key has s1 = 0, so any z can be signed. Signatures that are valid but for z's norm then differ
from the valid one only at their two ends, and need little flash. dilithium-py does the arithmetic.
"""

import copy
import hashlib
from dataclasses import dataclass
from typing import Any

from dilithium_py.ml_dsa import ML_DSA_44, ML_DSA_65, ML_DSA_87

from dilithium_lowmem.base import files
from dilithium_lowmem.base.paths import SOURCE_ROOT

OUTPUT = SOURCE_ROOT / "common/dilithium/api/verifier_answers.h"
SCHEMES = {44: ML_DSA_44, 65: ML_DSA_65, 87: ML_DSA_87}
MESSAGE, CONTEXT = b"a known message", b"self-test"
HEAD_BYTES = 64  # the longest c~
TAIL_BYTES = 88  # the last coefficient of z, and the longest hints
N = 256


@dataclass(frozen=True)
class Answers:
    public_key: bytes
    key_hash: bytes
    mu: bytes
    signature: bytes
    forgeries: dict[str, bytes]  # by what is wrong with each


def numbers(label: str, count: int, limit: int) -> list[int]:
    stream = hashlib.shake_256(label.encode()).digest(4 * count)
    return [int.from_bytes(stream[4 * i : 4 * i + 4], "little") % limit for i in range(count)]


def t1_row(row: int) -> list[int]:
    """1023 * 2^13 is -1 mod q. The few ones make c t1 2^13 large enough to need hints."""
    ones = numbers(f"ones {row}", 8, N)
    return [1 if n in ones else 1023 * bit for n, bit in enumerate(numbers(f"t1 {row}", N, 2))]


def answers_of(scheme: Any) -> Answers:
    def vector(rows: list[list[int]]) -> Any:
        return scheme.M.vector([scheme.R(row) for row in rows])

    rho, t1 = hashlib.shake_256(b"rho").digest(32), vector(list(map(t1_row, range(scheme.k))))
    public_key = scheme._pack_pk(rho, t1)
    key_hash = hashlib.shake_256(public_key).digest(64)
    mu = hashlib.shake_256(key_hash + bytes([0, len(CONTEXT)]) + CONTEXT + MESSAGE).digest(64)
    bound, alpha = scheme.gamma_1 - scheme.beta, 2 * scheme.gamma_2

    def sign(last: int) -> bytes:
        """Algorithm 7 with y = z, whose first coefficient is the lowest that is allowed."""
        columns = [numbers(f"z {j}", N, 2 * bound - 1) for j in range(scheme.l)]
        columns = [[x - (bound - 1) for x in column] for column in columns]
        columns[0][0], columns[-1][-1] = 1 - bound, last
        z = vector(columns)
        w = (scheme._expand_matrix_from_seed(rho) @ z.to_ntt()).from_ntt()
        w1 = w.high_bits(alpha).bit_pack_w(scheme.gamma_2)
        c_tilde = hashlib.shake_256(mu + w1).digest(scheme.c_tilde_bytes)
        c = scheme.R.sample_in_ball(c_tilde, scheme.tau).to_ntt()
        c_t1 = t1.scale(1 << scheme.d).to_ntt().scale(c).from_ntt()
        return bytes(scheme._pack_sig(c_tilde, z, c_t1.make_hint(w - c_t1, alpha)))

    signature, at_top, at_bottom = sign(bound - 1), sign(bound), sign(-bound)
    lenient = copy.copy(scheme)
    lenient.beta -= 1
    for verifier, each in (scheme, signature), (lenient, at_top), (lenient, at_bottom):
        if not verifier.verify(public_key, MESSAGE, each, CONTEXT):
            raise ValueError("dilithium-py refuses a signature for another reason than its norm")
    if not 0 < signature[-1] < scheme.omega:
        raise ValueError("the signature needs some hints, and some padding after them")
    padded = signature[: -scheme.k - 1] + b"\1" + signature[-scheme.k :]
    forgeries = {
        "Line 13: a coefficient of z equals the bound.": at_top,
        "Line 13: it equals minus the bound.": at_bottom,
        "Line 3: the padding of the hints is not zero.": padded,
    }
    return Answers(public_key, key_hash, mu, signature, forgeries)


def array(data: bytes) -> str:
    rows = (data[at : at + 18] for at in range(0, len(data), 18))
    return "    {" + ",\n     ".join(",".join(f"0x{x:02X}" for x in row) for row in rows) + "}"


def declarations(level: int) -> str:
    answers = answers_of(SCHEMES[level])
    forgeries = "".join(
        f"    {{ /* {flaw} */\n{array(each[:HEAD_BYTES])},\n{array(each[-TAIL_BYTES:])}}},\n"
        for flaw, each in answers.forgeries.items()
    )
    return f"""\
#if !defined(DILITHIUM_ONLY_ALGORITHM) || DILITHIUM_ONLY_ALGORITHM == DILITHIUM_ML_DSA_{level}
#define VERIFIER_ANSWERS_OF_{level} (&verifier_answers_of_{level})

static const uint8_t verifier_key_of_{level}[] =\n{array(answers.public_key)};

static const uint8_t verifier_signature_of_{level}[] =\n{array(answers.signature)};

static const verifier_answers verifier_answers_of_{level} = {{
    verifier_key_of_{level}, verifier_signature_of_{level},
{array(answers.key_hash)},
{array(answers.mu)},
    {{
{forgeries}    }}
}};
#else
#define VERIFIER_ANSWERS_OF_{level} NULL
#endif
"""


def generate() -> str:
    levels = "\n".join(map(declarations, SCHEMES))
    return f"""\
/* The answers of dilithium_self_test_verifier, as dilithium-py computes them. Written by
 * tools/verifier_answers.py: change that, and run `python -m tools.verifier_answers`.
 *
 * Anyone can sign for these keys, since s1 = 0. The lines are those of algorithm 8. */
#ifndef DILITHIUM_API_VERIFIER_ANSWERS_H
#define DILITHIUM_API_VERIFIER_ANSWERS_H

#include "../include/dilithium.h"

#define VERIFIER_MESSAGE "{MESSAGE.decode()}"
#define VERIFIER_CONTEXT "{CONTEXT.decode()}"

/* With these in place of its first and its last bytes, the signature is valid but for one test. */
typedef struct {{
    uint8_t head[{HEAD_BYTES}], tail[{TAIL_BYTES}];
}} forged_ends;

typedef struct {{
    const uint8_t *public_key;
    const uint8_t *signature; /* Its z reaches the largest valid magnitude with both signs. */
    uint8_t key_hash[DILITHIUM_KEY_HASH_BYTES];
    uint8_t mu[DILITHIUM_MU_BYTES];
    forged_ends forgeries[3];
}} verifier_answers;

/* clang-format off */

{levels}
/* clang-format on */

#endif
"""


if __name__ == "__main__":
    files.write(OUTPUT, generate().encode())
