"""ML-DSA.KeyGen_internal, Sign_internal and Verify_internal: Algorithms 6 to 8 of FIPS 204.

It is written in the standard's order, as if one instruction ran at a time; schedule.py overlaps
them. A string is a label.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import cycle

from . import isa
from .isa import INVERSE_256, Addend, Condition, Finish, Format, Instruction, Outcome, Scope
from .layout import (
    CHECK_HASH,
    CHECK_T0,
    CTILDE,
    DIGEST,
    KEY_T0_HASH,
    MU,
    PK_RHO,
    PK_T1,
    RND,
    SEED,
    SIG_CTILDE,
    SIG_HINTS,
    SIG_Z,
    SK_K,
    SK_RHO,
    SK_S1,
    SK_S2,
    SK_T0,
    SK_TR,
    STAGING,
    W1,
    A,
    Input,
    K,
    L,
    Span,
    Work,
)

Code = Iterator[Instruction | str]

T1_BYTES, T0_BYTES = PK_T1.polynomials(K), SK_T0.polynomials(K)
S1_BYTES, S2_BYTES = SK_S1.polynomials(L), SK_S2.polynomials(K)
Z_BYTES, W1_BYTES = SIG_Z.polynomials(L), W1.polynomials(K)

# Signing fills the work RAM. The challenge's products reuse a slot of y, which is dead by then.
S_HAT = [Work(f"s^[{i}]", i, 0) for i in range(K)]  # s1 - 2^10 s2: see mldsa_split.v
T0_HAT = [Work(f"t0^[{i}]", 8 + i, 0) for i in range(K)]
W = [Work(f"w[{i}]", 16 + i, 0) for i in range(K)]
Y_HAT = [Work(f"y^[{j}]", 24 + j, 1) for j in range(L)]
C_HAT = Work("c^", 31, 1)
CS, CT0 = Work("cs", 24, 1), Work("ct0", 24, 1)
Y = [Input(f"y[{j}]", STAGING[j]) for j in range(L)]
C = Input("c", STAGING[L])
S1_HAT = [Work(f"s1^[{j}]", 24 + j, 1) for j in range(L)]  # for the check of the key, before any y

# Signing expands this many rows of A while it loads the key, and the rest in its first round. That
# keeps the stream engine's work within the arithmetic engine's in both.
EARLY_ROWS = 4


class Staging:
    """Hands out the staging slots in turn: a value lasts until the eighth after it is made."""

    def __init__(self) -> None:
        self.slots = cycle(STAGING)

    def __call__(self, name: str) -> Input:
        return Input(name, next(self.slots))


def load_ntt(target: Work, source: Input, constant: int = 1) -> Iterator[Instruction]:
    yield isa.scale(target, source, constant)
    yield isa.ntt(target)


def expand_row(i: int, rho: Span) -> list[Instruction]:
    return [isa.expand(A[i][j], Format.UNIFORM, rho, i << 8 | j) for j in range(L)]


def hash_public_key(tr: Span) -> list[Instruction]:
    return [isa.absorb(PK_RHO, fresh=True), *map(isa.absorb, T1_BYTES), isa.squeeze(tr)]


def hash_message(tr: Span, before: Sequence[Instruction] = ()) -> Code:
    """The jump also keeps other work from hiding in the wait for the bus, where none is counted."""
    for instruction in *before, isa.absorb(tr, fresh=True), isa.absorb_message(), isa.squeeze(MU):
        yield instruction.unless(Condition.EXTERNAL_MU)
    yield isa.jump("bad_message").when(Condition.BAD_MESSAGE)


def hash_commitment() -> Code:
    yield isa.absorb(MU, fresh=True)
    yield from map(isa.absorb, W1_BYTES)


def keygen() -> Code:
    stage = Staging()
    s1_hat = [Work(f"s1^[{j}]", j, 1) for j in range(L)]
    yield "keygen"
    yield isa.absorb(SEED, fresh=True, suffix=bytes([K, L]))
    yield from map(isa.squeeze, (PK_RHO, DIGEST, SK_K))
    yield isa.copy(SK_RHO, PK_RHO)

    for j in range(L):
        s1 = stage(f"s1[{j}]")
        yield isa.expand(s1, Format.DIGITS, DIGEST, j)
        yield isa.scale(S1_BYTES[j], s1, finish=Finish.PACK_S)
        yield from load_ntt(s1_hat[j], s1, INVERSE_256)
    for i in range(K):
        s2, product = stage(f"s2[{i}]"), Work(f"As1[{i}]", 8 + i, 0)
        yield from expand_row(i, PK_RHO)
        yield isa.multiply_row(product, A[i], s1_hat)
        yield isa.inverse_ntt(product)
        yield isa.expand(s2, Format.DIGITS, DIGEST, L + i)
        yield isa.scale(T1_BYTES[i], s2, plus=product, finish=Finish.PACK_T1)
        yield isa.scale(T0_BYTES[i], s2, plus=product, finish=Finish.PACK_T0)
        yield isa.scale(S2_BYTES[i], s2, finish=Finish.PACK_S)
    yield from hash_public_key(SK_TR)

    yield isa.jump("sign").when(Condition.FROM_SEED)
    yield isa.jump("done").unless(Condition.EXPORT_KEY)
    yield isa.wipe(Scope.SECRETS_BUT_KEY)
    yield isa.end(Outcome.EXPORTED)


def unless_from_seed(code: Iterable[Instruction]) -> Code:
    """Key generation has just made the key and A, so neither need be checked or expanded."""
    return (instruction.unless(Condition.FROM_SEED) for instruction in code)


def load_secret_key() -> Code:
    """Each polynomial of s1 is unpacked once, for signing and for the check alike."""
    stage = Staging()
    for i in range(K):
        s2 = stage(f"s2[{i}]")
        yield isa.unpack(s2, Format.S, S2_BYTES[i])
        yield isa.scale(S_HAT[i], s2, -(1 << 10))
        if i < L:
            s1 = stage(f"s1[{i}]")
            yield isa.unpack(s1, Format.S, S1_BYTES[i])
            yield isa.scale(S_HAT[i], s1, plus=S_HAT[i])
            yield from unless_from_seed(load_ntt(S1_HAT[i], s1, INVERSE_256))
        yield isa.ntt(S_HAT[i])
    for i in range(EARLY_ROWS):
        yield from unless_from_seed(expand_row(i, SK_RHO))
    yield from unless_from_seed(check_first_row(stage("s2[0]")))
    for i in range(K):
        t0 = stage(f"t0[{i}]")
        yield isa.unpack(t0, Format.T0, T0_BYTES[i])
        yield from load_ntt(T0_HAT[i], t0)


def check_first_row(s2: Input) -> Iterator[Instruction]:
    """Sets MISMATCHED unless row 0 of t = A s1 + s2, which depends on rho and on all of s1, gives
    the key's t0. y depends on neither, so a signature with either damaged, beside one with the good
    key, would give s1 away. The core compares only what it squeezes, hence the two hashes.
    """
    product = Work("As1[0]", W[0].slot, 0)
    yield isa.multiply_row(product, A[0], S1_HAT)
    yield isa.inverse_ntt(product)
    yield isa.unpack(s2, Format.S, S2_BYTES[0])
    yield isa.scale(CHECK_T0, s2, plus=product, finish=Finish.PACK_T0)
    yield from (isa.absorb(CHECK_T0, fresh=True), isa.squeeze(CHECK_HASH))
    yield isa.absorb(T0_BYTES[0], fresh=True)
    yield isa.squeeze_and_compare(KEY_T0_HASH, CHECK_HASH)


def commit(*, first: bool) -> Code:
    """From y to the challenge. The first round also expands the rest of A."""
    for j in range(L):
        yield isa.expand(Y[j], Format.Z, DIGEST, j)
        yield from load_ntt(Y_HAT[j], Y[j], INVERSE_256)
    for i in range(K):
        if first and i >= EARLY_ROWS:
            yield from unless_from_seed(expand_row(i, SK_RHO))
        yield isa.multiply_row(W[i], A[i], Y_HAT)
        yield isa.inverse_ntt(W[i])
        yield isa.scale(W1_BYTES[i], W[i], finish=Finish.PACK_W1)
    yield isa.clear(SIG_HINTS)
    yield from hash_commitment()
    yield isa.squeeze(SIG_CTILDE)
    yield isa.expand(C, Format.BALL, SIG_CTILDE)
    yield from load_ntt(C_HAT, C, INVERSE_256)


def respond() -> Code:
    """A round ends at the first row in which r0 or z is too large.

    Candidates go to the signature's buffer, which the bus cannot read until one has been accepted
    or all is wiped. c t0 needs no check: it is at most tau 2^12, which is below gamma2.
    """
    for i in range(K):
        yield isa.multiply(CS, C_HAT, S_HAT[i])
        yield isa.inverse_ntt(CS)
        yield isa.scale(W[i], W[i], plus=CS, part=Addend.HIGH_DIGIT, finish=Finish.CHECK_R0)
        if i < L:
            yield isa.scale(Z_BYTES[i], Y[i], plus=CS, part=Addend.LOW_DIGIT, finish=Finish.PACK_Z)
        yield isa.jump("rejected").when(Condition.REJECTED)
    for i in range(K):
        yield isa.multiply(CT0, C_HAT, T0_HAT[i])
        yield isa.inverse_ntt(CT0)
        yield isa.scale(SIG_HINTS, CT0, plus=W[i], finish=Finish.MAKE_HINT)
    yield isa.jump("done").unless(Condition.REJECTED)


def sign() -> Code:
    yield "sign"
    yield from hash_message(SK_TR)
    yield isa.clear(RND).unless(Condition.HEDGED)
    yield from load_secret_key()
    yield isa.jump("bad_key").when(Condition.MISMATCHED)
    yield isa.next_round()
    yield from (isa.absorb(SK_K, fresh=True), isa.absorb(RND), isa.absorb(MU), isa.squeeze(DIGEST))
    yield from commit(first=True)

    yield "respond"
    yield from respond()

    yield "rejected"
    yield isa.jump("give_up").when(Condition.LAST_ROUND)
    yield isa.next_round()
    yield from commit(first=False)
    yield isa.jump("respond")


def verify() -> Code:
    stage = Staging()
    z_hat = [Work(f"z^[{j}]", j, 1) for j in range(L)]
    yield "verify"
    yield from hash_message(DIGEST, before=hash_public_key(DIGEST))

    for j in range(L):
        z = stage(f"z[{j}]")
        yield isa.unpack(z, Format.Z, Z_BYTES[j])
        yield isa.scale(None, z, finish=Finish.CHECK_Z)
        yield from load_ntt(z_hat[j], z, INVERSE_256)
    c = stage("c")
    yield isa.expand(c, Format.BALL, SIG_CTILDE)
    yield from load_ntt(C_HAT, c, -(1 << 13) * INVERSE_256)
    for i in range(K):
        t1, hints = stage(f"t1[{i}]"), stage(f"h[{i}]")
        yield isa.unpack(t1, Format.T1, T1_BYTES[i])
        yield from load_ntt(W[i], t1)
        yield isa.multiply(W[i], W[i], C_HAT)
        yield from expand_row(i, PK_RHO)
        yield isa.multiply_row(W[i], A[i], z_hat, add=True)
        yield isa.inverse_ntt(W[i])
        yield isa.unpack_hints(hints, i)
        yield isa.scale(W1_BYTES[i], hints, 0, plus=W[i], finish=Finish.USE_HINT)
    yield from hash_commitment()
    yield isa.squeeze_and_compare(CTILDE, SIG_CTILDE)

    yield isa.jump("malformed").when(Condition.REJECTED)
    yield isa.jump("done").when(Condition.MISMATCHED)
    yield isa.wipe(Scope.SECRETS)
    yield isa.end(Outcome.VALID)

    yield "malformed"
    yield isa.complement(CTILDE, SIG_CTILDE)
    yield isa.wipe(Scope.SECRETS)
    yield isa.end(Outcome.MALFORMED)


def program() -> Code:
    for label, scope, outcome in (
        ("zeroise", Scope.EVERYTHING, Outcome.DONE),
        ("done", Scope.SECRETS, Outcome.DONE),
        ("bad_message", Scope.EVERYTHING, Outcome.BAD_MESSAGE),
        ("bad_key", Scope.EVERYTHING, Outcome.BAD_KEY),
        ("give_up", Scope.EVERYTHING, Outcome.ROUND_LIMIT),
    ):
        yield from (label, isa.wipe(scope), isa.end(outcome))
    yield from keygen()
    yield from sign()
    yield from verify()
