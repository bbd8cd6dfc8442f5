"""The algorithms, under the names that CRYPTO_ALGNAME gives them."""

from dataclasses import dataclass, replace

from .errors import VectorError

SEED_BYTES = 32


@dataclass(frozen=True)
class Algorithm:
    """Sizes are those of FIPS 204, table 2, and of the round 3.1 specification."""

    name: str
    public_key_bytes: int
    secret_key_bytes: int
    signature_bytes: int

    @property
    def is_ml_dsa(self) -> bool:
        return self.name.startswith("ML-DSA")

    @property
    def is_aes(self) -> bool:
        return self.name.endswith("-AES")

    @property
    def signing_random_bytes(self) -> int:
        """ML-DSA signing is hedged; round 3.1 signing is deterministic."""
        return SEED_BYTES if self.is_ml_dsa else 0


# Those of the library, each with a size of secret key of its own.
ALGORITHMS = {
    algorithm.name: algorithm
    for algorithm in (
        Algorithm("Dilithium2", 1312, 2528, 2420),
        Algorithm("Dilithium3", 1952, 4000, 3293),
        Algorithm("Dilithium5", 2592, 4864, 4595),
        Algorithm("ML-DSA-44", 1312, 2560, 2420),
        Algorithm("ML-DSA-65", 1952, 4032, 3309),
        Algorithm("ML-DSA-87", 2592, 4896, 4627),
    )
}

# Round 3.1's AES variants exist only as schemes, and their keys look like its others.
AES_VARIANTS = {
    f"{name}-AES": replace(each, name=f"{name}-AES")
    for name, each in ALGORITHMS.items()
    if not each.is_ml_dsa
}
KNOWN = ALGORITHMS | AES_VARIANTS


def named(name: str) -> Algorithm:
    if name not in KNOWN:
        known = ", ".join(KNOWN)
        raise VectorError(f"CRYPTO_ALGNAME is {name!r}, but there are vectors only for {known}")
    return KNOWN[name]
