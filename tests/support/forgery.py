"""Signatures that are valid but for one thing, and valid ones at the extremes.

The public keys are chosen so that no secret key is needed: every coefficient of t1 is 0 or 1023,
and 1023 * 2^13 = -1 mod q. So c t1 2^13 is tiny, w1 hardly ever depends on c, and any z and any
hints can be signed by computing w1 from them. Written from FIPS 204.
"""

from itertools import accumulate, chain, count
from random import Random

from dilithium_lowmem.vectors import api
from dilithium_lowmem.vectors.checks import Vector
from tests.support import cache
from tests.support.fips204 import SETS, N, Q, challenge, matrix_times, multiply, pack, shake

RHO = bytes(range(32))


class Forger:
    def __init__(self, algorithm):
        self.fips, self.aes = algorithm.is_ml_dsa, algorithm.is_aes
        values = SETS[algorithm.public_key_bytes]
        self.k, self.l, self.tau, self.beta, self.omega, self.gamma1, self.gamma2, size = values
        self.ctilde_bytes = size if self.fips else 32
        self.largest = self.gamma1 - self.beta - 1
        random = Random(1)
        self.z = self.vector(lambda _j, _n: random.randint(-self.largest, self.largest))

    def vector(self, coefficient):
        return tuple(tuple(coefficient(j, n) for n in range(N)) for j in range(self.l))

    def use_hint(self, r):
        alpha = 2 * self.gamma2
        r1, r0 = divmod(r % Q + self.gamma2 - 1, alpha)
        step = 1 if r0 >= self.gamma2 and r1 * alpha != Q - 1 else -1
        return r1, step

    def w1_bytes(self, w, hinted):
        span, encoded = (Q - 1) // (2 * self.gamma2), b""
        for row, positions in zip(w, hinted, strict=True):
            parts = map(self.use_hint, row)
            w1 = [(r1 + step * (n in positions)) % span for n, (r1, step) in enumerate(parts)]
            encoded += pack(w1, 6 if span == 44 else 4)
        return encoded

    def encode(self, hinted):
        positions = list(chain(*hinted))
        padding = [0] * (self.omega - len(positions))
        return [*positions, *padding, *accumulate(map(len, hinted))]

    def rows(self, **given):
        """Hint positions for each row: none, but for `first` and `last`."""
        return [given.get("first", []), *[[]] * (self.k - 2), given.get("last", [])]

    def forge(self, z=None, hinted=None, hint_bytes=None, t1=(0,) * N, context=None):
        """Returns pk, message and signature, valid if hint_bytes are read as `hinted`."""
        z, hinted = z or self.z, hinted or self.rows()
        pk, az = RHO + pack(t1, 10) * self.k, matrix_times(RHO, z, self.k, self.aes)
        prefix = bytes([0, len(context or b"")]) + (context or b"") if self.fips else b""
        w1 = self.w1_bytes(az, hinted)
        for attempt in count():
            message = b"attempt %d" % attempt
            mu = shake(shake(pk, 64 if self.fips else 32) + prefix + message, 64)
            ctilde = shake(mu + w1, self.ctilde_bytes)
            ct1 = multiply(challenge(ctilde, self.tau), [x << 13 for x in t1])
            w = [[a - b for a, b in zip(row, ct1, strict=True)] for row in az]
            if self.w1_bytes(w, hinted) == w1:
                break
        bits = self.gamma1.bit_length()
        packed = b"".join(pack([self.gamma1 - x for x in part], bits) for part in z)
        return pk, message, ctilde + packed + bytes(hint_bytes or self.encode(hinted))

    def z_with(self, column, position, value):
        return self.vector(lambda j, n: value if (j, n) == (column, position) else self.z[j][n])

    def accepted(self):
        top, full = self.largest, (1023,) * N
        yield "random z", self.forge()
        yield "z at its top, t1 at its top", self.forge(self.vector(lambda j, n: top), t1=full)
        yield "z at its bottom, t1 zero", self.forge(self.vector(lambda j, n: -top))
        for mask in 0x01, 0x80, 0xFF:  # signs that pile up in the sums of chosen layers
            signs = [(-1) ** (n & mask).bit_count() for n in range(N)]
            z = self.vector(lambda j, n, signs=signs: top * signs[n])
            t1 = tuple(1023 * (sign > 0) for sign in signs)
            yield f"extreme z and t1, pattern {mask:#x}", self.forge(z, t1=t1)
        many = list(range(N - self.omega, N))
        yield "omega hints in the first row", self.forge(hinted=self.rows(first=many), t1=full)
        yield "omega hints in the last row", self.forge(hinted=self.rows(last=many))
        yield "hints at 0 and 255", self.forge(hinted=self.rows(first=[0, 255], last=[0, 255]))

    def refused(self):
        for column, position in (0, 0), (self.l - 1, N - 1):
            for value in self.largest + 1, -self.largest - 1:
                name = f"z at the bound: z[{column}][{position}] = {value}"
                yield name, self.forge(self.z_with(column, position, value))

        def hints(positions, counts):
            return [*positions, *[0] * (self.omega - len(positions)), *counts]

        k, omega = self.k, self.omega
        one, two = self.rows(first=[5]), self.rows(first=[5, 9])
        yield "repeated index, set once", self.forge(None, one, hints([5, 5], [2] * k))
        # Moving w1 twice may bring it back: the other way in which a lax verifier can read it.
        yield "repeated index, undone", self.forge(None, None, hints([5, 5], [2] * k))
        yield "falling index", self.forge(None, two, hints([9, 5], [2] * k))
        yield "falling count", self.forge(None, two, hints([5, 9], [2] * (k - 1) + [1]))
        for at in 2, omega - 1:
            padded = hints([5, 9], [2] * k)
            padded[at] = 1
            yield f"non-zero padding at {at}", self.forge(None, two, padded)
        # One count too many makes the first count, omega, the last row's hint.
        lax = self.rows(first=list(range(omega)), last=[omega])
        yield (
            "count above omega",
            self.forge(None, lax, [*range(omega), *[omega] * (k - 1), omega + 1]),
        )

        pk, message, sig = self.forge()
        yield "a byte short", (pk, message, sig[:-1])
        yield "a byte long", (pk, message, sig + b"\0")


@cache.shared
def forged_vectors(algorithm):
    forger = Forger(algorithm)
    result = [Vector(name, api.verify(*case)) for name, case in forger.accepted()]
    result += [Vector(name, api.verify(*case), succeeds=False) for name, case in forger.refused()]
    if algorithm.is_ml_dsa:
        case = forger.forge(context=b"ab")
        result.append(Vector("the right context", api.verify(*case, b"ab")))
        for context in b"", b"a", b"aB", b"ab\0":
            call = api.verify(*case, context)
            result.append(Vector(f"changed context {context}", call, succeeds=False))
    return result
