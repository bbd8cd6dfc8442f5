"""The API's promises as vectors. Expected values come from dilithium-py."""

from dataclasses import replace
from hashlib import shake_128
from itertools import count, pairwise

from dilithium_lowmem.vectors import api, reference
from dilithium_lowmem.vectors.checks import Vector
from dilithium_lowmem.vectors.protocol import Input, Output, SameAs
from tests.support import cache


def with_m_in_sm(call):
    """Turn a call of sign or open into one with m == sm."""
    target, source, *rest = call.arguments
    shared = Output(max(target.size, len(source.data)), source.data, target.offset)
    return replace(call, arguments=(shared, SameAs(0), *rest))


def pattern(label, size):
    return shake_128(label.encode()).digest(size)


SEED = pattern("seed", 32)
MESSAGE = pattern("message", 59)
LONGEST_CONTEXT = pattern("context", 255)


class Contract:
    """Each method named in PROMISES yields the vectors of one promise."""

    def __init__(self, algorithm):
        self.algorithm = algorithm
        self.pk, self.sk = reference.keypair(algorithm, SEED)
        self.rnd = pattern("rnd", algorithm.signing_random_bytes)
        self.contexts = [None, LONGEST_CONTEXT] if algorithm.is_ml_dsa else [None]

    def signature(self, message=MESSAGE, context=None):
        return reference.signature(self.algorithm, self.sk, message, self.rnd, context or b"")

    def keypair(self, name):
        return Vector(name, api.keypair(self.algorithm, SEED), (self.pk, self.sk))

    def working(self, name, message=MESSAGE, context=None):
        """Vectors for signature, verify, sign and open."""
        sig = self.signature(message, context)
        signing = self.algorithm, self.sk, message, self.rnd, context
        opening = api.sign_open(self.algorithm, self.pk, sig + message, context)
        return [
            Vector(name, api.signature(*signing), (sig,), len(sig)),
            Vector(name, api.verify(self.pk, message, sig, context)),
            Vector(name, api.sign(*signing), (sig + message,), len(sig + message)),
            Vector(name, opening, (message,), len(message)),
        ]

    def refused(self, name, sig, message=MESSAGE, context=None):
        yield Vector(name, api.verify(self.pk, message, sig, context), succeeds=False)
        yield wiped(name, api.sign_open(self.algorithm, self.pk, sig + message, context))

    def exact_buffers_and_randomness(self):
        """Server.check holds every call to its buffers and to one draw of its scripted bytes."""
        yield self.keypair("key generation")
        for context in self.contexts:
            yield from self.working("59 bytes", context=context)
        yield from self.working("empty message", b"")

    def every_alignment(self):
        # Neighbouring arguments differ in alignment, and each one meets all eight.
        for shift in range(8):
            name = f"first buffer at {shift} modulo 8"
            signature, verify, sign, opening = self.working(name, context=self.contexts[-1])
            for vector in (self.keypair(name), signature, verify, sign, opening):
                arguments = tuple(
                    replace(a, offset=(shift + 3 * i) % 8) if isinstance(a, Input | Output) else a
                    for i, a in enumerate(vector.call.arguments)
                )
                yield replace(vector, call=replace(vector.call, arguments=arguments))

    def in_place(self):
        # Past the signature's size, the message overlaps its own new position.
        long = pattern("long", self.algorithm.signature_bytes + 101)
        cases = [(b"", None), (long, None), *((MESSAGE, context) for context in self.contexts)]
        for message, context in cases:
            *_, sign, opening = self.working(f"m == sm, {len(message)} bytes", message, context)
            yield replace(sign, call=with_m_in_sm(sign.call))
            sm = sign.outputs[0]
            after = message + sm[len(message) :]
            yield replace(opening, call=with_m_in_sm(opening.call), outputs=(after,))

    def wrong_length(self):
        for context in self.contexts:
            sig = self.signature(context=context)
            for wrong in (b"", sig[:32], sig[:-1], sig + b"\0", sig + MESSAGE):
                call = api.verify(self.pk, MESSAGE, wrong, context)
                yield Vector(f"signature of {len(wrong)} bytes", call, succeeds=False)
            for sm in (b"", sig[:-1], sig, sig + MESSAGE[:-1], sig + MESSAGE + b"\0"):
                call = api.sign_open(self.algorithm, self.pk, sm, context)
                yield wiped(f"signed message of {len(sm)} bytes", call)

    def altered_input(self):
        sig = self.signature()
        yield from self.refused("another message", sig, flipped(MESSAGE, 58))
        for at in (0, 31, len(sig) // 2):
            yield from self.refused(f"byte {at} of the signature", flipped(sig, at))
        sm = flipped(sig, 0) + MESSAGE
        call = with_m_in_sm(api.sign_open(self.algorithm, self.pk, sm))
        yield Vector("m == sm, bad signature", call, (sm,), 0, succeeds=False)

    def non_canonical_hints(self):
        """The first three encode the very hints of a valid signature, so only the decoder's own
        checks can refuse them."""
        scheme = reference.scheme(self.algorithm)
        omega, k = scheme.omega, scheme.k
        sig = self.signature()
        head, indices, ends = sig[: -omega - k], list(sig[-omega - k : -k]), list(sig[-k:])
        assert ends[-1] < omega, "these cases need a free hint slot: choose another MESSAGE"
        at = next(start for start, end in pairwise([0, *ends]) if end - start >= 2)
        before, (first, second), after = indices[:at], indices[at : at + 2], indices[at + 2 :]
        cases = {
            "falling index": [*before, second, first, *after, *ends],
            "repeated index": [*before, first, first, second, *after[:-1]]
            + [end + (end > at) for end in ends],
            "non-zero padding": [*indices[:-1], 1, *ends],
            "falling count": [*indices, *ends[:-1], ends[-2] - 1],
            "count above omega": [*indices, *ends[:-1], omega + 1],
            "rising indices, every count 255": [*range(omega), *[255] * k],
        }
        for name, hints in cases.items():
            assert len(hints) == omega + k
            yield from self.refused(name, head + bytes(hints))

    def z_out_of_range(self):
        """A signature that is valid but for the norm of z: both sides work with beta = 0 to make
        it, and dilithium-py with the true beta refuses it."""
        strict, lax = (reference.scheme(self.algorithm, self.rnd) for _ in range(2))
        lax.beta = 0
        for attempt in count():
            message = pattern(f"large z {attempt}", 16)
            sig = lax.sign(self.sk, message)
            if lax.verify(self.pk, message, sig) and not strict.verify(self.pk, message, sig):
                return self.refused("gamma1 - beta <= |z| < gamma1", sig, message)

    def failing_randombytes(self):
        calls = [api.keypair(self.algorithm, b"")]
        if self.algorithm.is_ml_dsa:
            for context in self.contexts:
                signing = self.algorithm, self.sk, MESSAGE, b"", context
                calls += [api.signature(*signing), api.sign(*signing)]
                calls.append(with_m_in_sm(calls[-1]))
        for call in calls:
            for status in (-1, 1):
                yield wiped(f"randombytes returns {status}", replace(call, random_failure=status))

    def damaged_key(self):
        """One bit at each end of rho and of s1."""
        scheme = reference.scheme(self.algorithm)
        s1 = 128 if self.algorithm.is_ml_dsa else 96
        for at in 0, 31, s1, s1 + scheme.l * 32 * (3 if scheme.eta == 2 else 4) - 1:
            signing = self.algorithm, flipped(self.sk, at), MESSAGE, self.rnd
            for call in api.signature(*signing), with_m_in_sm(api.sign(*signing)):
                yield wiped(f"byte {at} of the secret key", call)

    def context(self):
        for context in (b"", b"\0", LONGEST_CONTEXT):
            yield from self.working(f"context of {len(context)} bytes", context=context)
        sig = self.signature(context=LONGEST_CONTEXT)
        yield from self.refused("no context", sig)
        yield from self.refused("another context", sig, context=flipped(LONGEST_CONTEXT, 254))
        for size in (256, 257, 511):
            name, context = f"context of {size} bytes", pattern("context", size)
            signing = self.algorithm, self.sk, MESSAGE, self.rnd, context
            yield wiped(name, api.signature(*signing))
            yield wiped(name, api.sign(*signing))
            # What a verifier would accept that cut the length to one byte, and then hashed
            # either all of the context or just that much of it.
            kept, rest = context[: size % 256], context[size % 256 :]
            for message in (rest + MESSAGE, MESSAGE):
                yield from self.refused(name, self.signature(message, kept), context=context)


PROMISES = (
    "exact_buffers_and_randomness",
    "every_alignment",
    "in_place",
    "wrong_length",
    "altered_input",
    "non_canonical_hints",
    "z_out_of_range",
    "failing_randombytes",
    "damaged_key",
    "context",
)


@cache.shared
def contract_vectors(algorithm):
    """Every vector of the contract, named after its promise."""
    contract = Contract(algorithm)
    return [
        replace(vector, name=f"{promise}: {vector.name}")
        for promise in PROMISES
        if promise != "context" or algorithm.is_ml_dsa
        for vector in getattr(contract, promise)()
    ]


def flipped(data, at):
    return data[:at] + bytes([data[at] ^ 1]) + data[at + 1 :]


def wiped(name, call):
    """The call must fail, zero its outputs and, if it has a length, set that to 0.

    Only the copy of MESSAGE behind the signature stays, and with m == sm the original too.
    """
    zeros = tuple(bytes(a.size) for a in call.arguments if isinstance(a, Output))
    if call.function in ("crypto_sign", "crypto_sign_ctx"):
        kept = b"" if isinstance(call.arguments[1], Input) else MESSAGE
        zeros = (kept + zeros[0][len(kept) : -len(MESSAGE)] + MESSAGE,)
    length = None if call.function == "crypto_sign_keypair" else 0
    return Vector(name, call, zeros, length, succeeds=False)
