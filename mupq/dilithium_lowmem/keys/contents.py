"""What a key's file holds, in whatever form, before any of it has been checked."""

from typing import NamedTuple

from ..base.algorithms import KNOWN, Algorithm

OIDS = {
    "2.16.840.1.101.3.4.3.17": "ML-DSA-44",
    "2.16.840.1.101.3.4.3.18": "ML-DSA-65",
    "2.16.840.1.101.3.4.3.19": "ML-DSA-87",
    "2.16.840.1.101.3.4.3.32": "HashML-DSA-44",
    "2.16.840.1.101.3.4.3.33": "HashML-DSA-65",
    "2.16.840.1.101.3.4.3.34": "HashML-DSA-87",
    # The initial public draft of FIPS 204 has the same keys, but other seeds and signatures.
    "1.3.6.1.4.1.2.267.12.4.4": "ML-DSA-44-ipd",
    "1.3.6.1.4.1.2.267.12.6.5": "ML-DSA-65-ipd",
    "1.3.6.1.4.1.2.267.12.8.7": "ML-DSA-87-ipd",
    "1.3.6.1.4.1.2.267.7.4.4": "Dilithium2",
    "1.3.6.1.4.1.2.267.7.6.5": "Dilithium3",
    "1.3.6.1.4.1.2.267.7.8.7": "Dilithium5",
    "1.3.6.1.4.1.2.267.11.4.4": "Dilithium2-AES",
    "1.3.6.1.4.1.2.267.11.6.5": "Dilithium3-AES",
    "1.3.6.1.4.1.2.267.11.8.7": "Dilithium5-AES",
}
LEVELS = {1312: 2, 1952: 3, 2592: 5}  # by the size of the public key

# s1 and s2 are packed as 3-bit values up to 4, or as 4-bit values up to 8. A run of 96 random bytes
# has only such values with a chance below 2^-159.
_RUN_BYTES = 96
_TOP_OF_3_BITS = int("100" * (_RUN_BYTES * 8 // 3), 2)
_TOP_OF_4_BITS = int("1000" * (_RUN_BYTES * 8 // 4), 2)
# Such a run of a real key has about 56 different bytes. Zeros and other regular data have few.
_LEAST_VARIETY = 24


class Contents(NamedTuple):
    """A public key has only `public`; a private key has `seed`, `expanded` or both, and may too."""

    label: str  # one of the values of OIDS, or empty for a raw public key
    public: bytes | None = None
    seed: bytes | None = None
    expanded: bytes | None = None


def algorithm_of(label: str) -> Algorithm:
    """The algorithm whose keys are those of one of the values of OIDS."""
    return KNOWN[label.removeprefix("Hash").removesuffix("-ipd")]


def has_secret_vector(data: bytes) -> bool:
    """Whether a part of s1 or s2 lies anywhere in these bytes, as in a cut or padded secret key."""
    for at in range(len(data) - _RUN_BYTES + 1):
        run = data[at : at + _RUN_BYTES]
        bits = int.from_bytes(run, "little")
        # A value is too large if its top bit and any lower one are set.
        over_4 = bits & (bits << 1 | bits << 2) & _TOP_OF_3_BITS
        over_8 = bits & (bits << 1 | bits << 2 | bits << 3) & _TOP_OF_4_BITS
        if not (over_4 and over_8) and len(set(run)) >= _LEAST_VARIETY:
            return True
    return False
