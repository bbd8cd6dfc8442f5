"""Writes common/dilithium/api/known_answers.h, the answers of dilithium_self_test.

dilithium-py computes them. The seeds and messages are those of the rare paths, whose signatures
the designers' reference code gives too.
"""

import hashlib
import json
from collections.abc import Mapping

from dilithium_lowmem.base import files
from dilithium_lowmem.base.algorithms import named
from dilithium_lowmem.base.paths import SOURCE_ROOT
from dilithium_lowmem.vectors import reference

OUTPUT = SOURCE_ROOT / "common/dilithium/api/known_answers.h"
RARE_PATHS = SOURCE_ROOT / "mupq/dilithium_lowmem/vectors/rare-paths.json"

LEVELS = (44, 65, 87)
DIGEST_BYTES = 32
REJECTIONS = {
    "z-at-bound-reject": "Line 23: the norm of z equals its bound.",
    "r0-at-bound-reject": "Line 23: the norm of r0 equals its bound.",
    "ct0-reject": "Line 28: c t0 is too large.",
    "hint-reject-omega-plus-1": "Line 28: there are omega + 1 hints.",
}


def array(data: bytes, indent: int) -> str:
    rows = (data[at : at + 8] for at in range(0, len(data), 8))
    lines = (", ".join(f"0x{byte:02X}" for byte in row) for row in rows)
    return " " * indent + "{" + f",\n{' ' * (indent + 1)}".join(lines) + "}"


def digest(data: bytes, indent: int) -> str:
    return array(hashlib.shake_256(data).digest(DIGEST_BYTES), indent)


def known_signature(record: Mapping[str, str], sk: bytes) -> bytes:
    message = bytes.fromhex(record["message"])
    signature = reference.signature(named(record["parameterSet"]), sk, message, bytes(32))
    if hashlib.sha256(signature).hexdigest() != record["signatureSha256"]:
        raise ValueError(f"dilithium-py disagrees with the record {record['hits']}")
    return signature


def answers_of(level: int) -> str:
    name = f"ML-DSA-{level}"
    all_records = json.loads(RARE_PATHS.read_bytes())
    of_level = {each["hits"]: each for each in all_records if each["parameterSet"] == name}
    records = [of_level[kind] for kind in REJECTIONS if kind in of_level]
    [seed] = {bytes.fromhex(record["seed"]) for record in records}
    pk, sk = reference.keypair(named(name), seed)
    signatures = "".join(
        f"    {{ /* {REJECTIONS[record['hits']]} */\n"
        f"{array(bytes.fromhex(record['message']), 8)},\n"
        f"{digest(known_signature(record, sk), 8)}\n    }},\n"
        for record in records
    )
    return (
        f"static const known_signature signatures_of_{level}[] = {{\n{signatures}}};\n\n"
        f"static const known_answers answers_of_{level} = {{\n"
        f"{array(seed, 4)},\n{digest(pk + sk, 4)},\n"
        f"    signatures_of_{level}, {len(records)}\n}};\n"
    )


def generate() -> str:
    answers = "\n".join(map(answers_of, LEVELS))
    return f"""\
/* The answers of dilithium_self_test, as dilithium-py computes them. Written by
 * tools/known_answers.py: change that, and run `python -m tools.known_answers`.
 *
 * In each signature, one attempt of algorithm 7 fails only the test that is named, and would be the
 * result without it. Above level 44, tau 2^12 < gamma2, so c t0 is never too large. */
#ifndef DILITHIUM_API_KNOWN_ANSWERS_H
#define DILITHIUM_API_KNOWN_ANSWERS_H

#include "../base/parameters.h"

enum {{ KNOWN_MESSAGE_BYTES = 16, KNOWN_DIGEST_BYTES = {DIGEST_BYTES} }};

/* The signature is pure and deterministic, with an empty context. The digests are SHAKE256's. */
typedef struct {{
    uint8_t message[KNOWN_MESSAGE_BYTES];
    uint8_t digest[KNOWN_DIGEST_BYTES];
}} known_signature;

typedef struct {{
    uint8_t seed[SEED_BYTES];
    uint8_t digest_of_keys[KNOWN_DIGEST_BYTES]; /* of pk | sk */
    const known_signature *signatures;
    unsigned count;
}} known_answers;

/* clang-format off */

{answers}
/* clang-format on */

/* For a level of ML-DSA that this build has. A build of one keeps only its answers. */
ALWAYS_INLINE const known_answers *known_answers_of(dilithium_algorithm algorithm)
{{
    unsigned k = parameters_of(algorithm)->k;
    return k == 4 ? &answers_of_44 : k == 6 ? &answers_of_65 : &answers_of_87;
}}

#endif
"""


if __name__ == "__main__":
    files.write(OUTPUT, generate().encode())
