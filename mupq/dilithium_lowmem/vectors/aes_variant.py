"""Round 3.1's AES variant, which dilithium-py lacks: its ring with three other samplers."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes
from dilithium_py.polynomials.polynomials import PolynomialRing


def stream(seed: bytes, nonce: int) -> Iterator[int]:
    """The bytes from which one polynomial is sampled."""
    counter = nonce.to_bytes(2, "little") + bytes(14)
    cipher = Cipher(algorithms.AES(seed[:32]), modes.CTR(counter)).encryptor()
    while True:
        yield from cipher.update(bytes(256))


def _number(source: Iterator[int], length: int) -> int:
    return int.from_bytes(bytes(islice(source, length)), "little")


class Ring(PolynomialRing):  # type: ignore[misc]  # dilithium-py has no types
    def rejection_sample_ntt_poly(self, rho: bytes, i: int, j: int) -> Any:
        source = stream(rho, i << 8 | j)
        candidates = iter(lambda: _number(source, 3) % 2**23, None)
        return self(list(islice((x for x in candidates if x < self.q), self.n)), is_ntt=True)

    def rejection_bounded_poly(self, rho_prime: bytes, i: int, eta: int) -> Any:
        digits = (digit for byte in stream(rho_prime, i) for digit in (byte & 15, byte >> 4))
        kept = (eta - x % (2 * eta + 1) for x in digits if x < (15 if eta == 2 else 9))
        return self(list(islice(kept, self.n)))

    def sample_mask_polynomial(self, rho_prime: bytes, i: int, kappa: int, gamma_1: int) -> Any:
        bits = gamma_1.bit_length()
        packed = _number(stream(rho_prime, kappa + i), self.n * bits // 8)
        return self([gamma_1 - (packed >> bits * at) % 2**bits for at in range(self.n)])
