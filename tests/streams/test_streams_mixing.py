"""Storage that has two versions, and chooses between them at each read, cannot forge.

In each attack neither version is a valid signature under the trusted key, but some mixture passes
a verifier that lacks one defence. server.c tries every sequence of choices. The planted faults show
that each attack is real.
"""

from typing import NamedTuple

import pytest

from dilithium_lowmem.base.algorithms import named
from dilithium_lowmem.vectors import library, reference
from tests.support import cache
from tests.support.commands import attempt
from tests.support.faults import Fault
from tests.support.fips204 import N, challenge, matrix_times, multiply, pack, shake, unpack
from tests.support.forgery import RHO, Forger

OK, ERROR_SIGNATURE, ERROR_KEY = 0, -1, -6
# Bytes above the smallest workspace.
ONE_ROW, GROUPS, ALL_ROWS = 0, 1000, 8000
SIZES = ONE_ROW, GROUPS, ALL_ROWS
# A build for speed with the narrow multiplier finds c t1 without the NTT, and reads t1 later.
SPARSE = "-O1", "-DDILITHIUM_NARROW_MULTIPLY"


class Attack(NamedTuple):
    key_hash: bytes
    mu: bytes
    first_signature: bytes
    first_key: bytes
    second_signature: bytes
    second_key: bytes


class Mixer(Forger):
    """Attacks on c~ and t1 are on a real key. The others are on one with t1 = 0, under which any z
    and any hints can be signed, so that a test needs no lattice reduction to find them."""

    def __init__(self, algorithm):
        super().__init__(algorithm)
        self.real_key = reference.keypair(algorithm, bytes(32))[0]
        self.weak_key = self.weakened(RHO)

    def weakened(self, rho):
        return rho + bytes(320 * self.k)

    def signature(self, ctilde, z=None, hint_bytes=None):
        bits = self.gamma1.bit_length()
        packed = b"".join(pack([self.gamma1 - x for x in part], bits) for part in z or self.z)
        return ctilde + packed + bytes(hint_bytes or self.encode(self.rows()))

    def az(self, z=None, rho=RHO):
        return matrix_times(rho, z or self.z, self.k)

    @staticmethod
    def trust(pk):
        key_hash = library.tr_of_public_key(pk)
        return key_hash, library.internal(key_hash, b"\0\0never signed").data

    def ctilde(self, trusted, w, hinted=None):
        w1 = self.w1_bytes(w, hinted or self.rows())
        return shake(self.trust(trusted)[1] + w1, self.ctilde_bytes)

    def on_signature(self, pk, first, second):
        return Attack(*self.trust(pk), first, pk, second, pk)

    def valid(self):
        sig = self.signature(self.ctilde(self.weak_key, self.az()))
        return self.on_signature(self.weak_key, sig, sig)

    def attacks(self):
        yield "c~", self.two_challenges()
        yield "t1", self.other_key(self.real_key, self.weakened(self.real_key[:32]))
        yield "rho", self.other_key(self.weak_key, self.weakened(bytes(32)))
        yield "the norm of z", self.long_z()
        for column in 0, self.l - 1:
            for name, rows in ("last half", range(self.k // 2, self.k)), ("second row", [1]):
                yield f"another z[{column}] for the {name}", self.z_by_row(column, rows)
        yield "the order of the hints", self.falling_hints()
        yield "twice omega hints", self.hints_by_row()

    def two_challenges(self):
        """c comes from one c~, and the other is whatever that leads to."""
        pk, chosen = self.real_key, bytes(self.ctilde_bytes)
        c, w = challenge(chosen, self.tau), []
        for i, row in enumerate(self.az(rho=pk[:32])):
            ct1 = multiply(c, [x << 13 for x in unpack(pk[32 + 320 * i :], 10)])
            w.append([a - b for a, b in zip(row, ct1, strict=True)])
        return self.on_signature(pk, self.signature(chosen), self.signature(self.ctilde(pk, w)))

    def other_key(self, trusted, used):
        """One key is hashed, and the signature is for the other."""
        sig = self.signature(self.ctilde(trusted, self.az(rho=used[:32])))
        return Attack(*self.trust(trusted), sig, trusted, sig, used)

    def long_z(self):
        """A short z is tested, and a long one is used."""
        long = self.z_with(self.l - 1, N - 1, self.largest + 1)
        ctilde = self.ctilde(self.weak_key, self.az(long))
        return self.on_signature(self.weak_key, *(self.signature(ctilde, z) for z in (None, long)))

    def z_by_row(self, column, rows):
        """Those rows of w come from a z that differs in one coefficient."""
        other = self.z_with(column, N - 1, 0)
        w = [self.az(other if i in rows else None)[i] for i in range(self.k)]
        ctilde = self.ctilde(self.weak_key, w)
        return self.on_signature(self.weak_key, *(self.signature(ctilde, z) for z in (None, other)))

    def on_hints(self, hinted, *versions):
        ctilde = self.ctilde(self.weak_key, self.az(), hinted)
        signatures = (self.signature(ctilde, None, self.encode(each)) for each in versions)
        return self.on_signature(self.weak_key, *signatures)

    def falling_hints(self):
        """Canonical hints are tested, and others are used."""
        falling = self.rows(first=[9, 5])
        return self.on_hints(falling, self.rows(), falling)

    def hints_by_row(self):
        """Each version has omega hints, in a row of its own."""
        many = list(range(self.omega))
        both = self.rows(first=many, last=many)
        return self.on_hints(both, self.rows(first=many), self.rows(last=many))


@cache.shared
def attacks_at(level):
    mixer = Mixer(named(f"ML-DSA-{level}"))
    return mixer.valid(), dict(mixer.attacks())


def successes(server, size):
    """The names of the attacks that get a signature accepted. A valid one must be."""
    valid, attacks = attacks_at(server.level)
    control, *replies = server("verify_stored", [(size, *x) for x in (valid, *attacks.values())])
    assert control.status == OK
    assert {reply.status for reply in replies} <= {OK, ERROR_SIGNATURE, ERROR_KEY}
    return {name for name, reply in zip(attacks, replies, strict=True) if reply.status == OK}


@pytest.mark.parametrize(
    ("level", "flags"),
    [(44, ()), (65, ()), (87, ()), (44, SPARSE)],
    ids=["44", "65", "87", "44-sparse"],
)
@pytest.mark.sample("44")
def test_no_mixture_is_accepted(server_for, level, flags):
    for size in SIZES:
        assert successes(server_for(level, *flags), size) == set()


VERIFY, INPUT = "mldsa/verify.h", "mldsa/signed_input.h"


def before(file, text, planted):
    return Fault(file, text, f"{planted}\n{text}")


def read_again(source, into, offset, length):
    call = f"read_from_source(&op->status, &in->stored->{source}, {into}, {offset}, {length})"
    return f"if (in->is_stored) {call};"


AGAIN_HINTS = read_again("signature", "in->stored->hints", "sig_hints(p)", "hint_bytes(p)")
# Each fault, an attack that must then succeed, and the workspaces in which it must.
PLANTED = {
    "c~ is read again": (
        before(
            VERIFY,
            "uint8_t *ctilde_prime =",
            read_again("signature", "in->stored->ctilde", 0, "ctilde_bytes(p)"),
        ),
        "c~",
        SIZES,
    ),
    "c~ is not compared": (
        Fault(VERIFY, "bytes_differ(ctilde_prime,", "0 & bytes_differ(ctilde_prime,"),
        "c~",
        SIZES,
    ),
    "the hints are not tested": (
        Fault(VERIFY, "hints_are_canonical(p, h)", "true"),
        "the order of the hints",
        SIZES,
    ),
    "the hints are read again": (
        before(VERIFY, "sample_in_ball(op,", AGAIN_HINTS),
        "the order of the hints",
        SIZES,
    ),
    "the hints are read for each row": (
        before(VERIFY, "hash_row_of_w1(v, row,", AGAIN_HINTS),
        "twice omega hints",
        SIZES,
    ),
    "rho is read again": (
        before(VERIFY, "sample_in_ball(op,", read_again("key", "in->stored->rho", 0, "32")),
        "rho",
        SIZES,
    ),
    "t1 is read again": (
        before(INPUT, "return place;", read_again("key", "place", "pk_t1(row)", "320")),
        "t1",
        SIZES,
    ),
    "the key is not compared": (
        Fault(INPUT, "bytes_differ(tr, in->key,", "0 & bytes_differ(tr, in->key,"),
        "t1",
        SIZES,
    ),
    "the norm is not tested": (
        Fault(VERIFY, "packed_z_exceeds(p, z)", "false"),
        "the norm of z",
        SIZES,
    ),
    "z is read again after its test": (
        before(
            VERIFY,
            "add_packed_column(op,",
            read_again("signature", "(uint8_t *)z", "sig_z(p, column)", "PACKED_BYTES(p->z_bits)"),
        ),
        "the norm of z",
        [ALL_ROWS],
    ),
    "the passes over z are not compared": (
        Fault(INPUT, "bytes_differ(digest,", "0 & bytes_differ(digest,"),
        "another z[3] for the last half",
        [ONE_ROW, GROUPS],
    ),
    "only the last pass is compared": (
        Fault(INPUT, "if (w->end - w->first < p->k)", "if (w->first == 0 || w->end == p->k)"),
        "another z[3] for the second row",
        [ONE_ROW],
    ),
    "the digests of z are not chained": (
        Fault(INPUT, "column == 0 ? 0 : ctilde_bytes(p)", "0"),
        "another z[0] for the last half",
        [ONE_ROW, GROUPS],
    ),
}


@pytest.mark.parametrize("name", PLANTED)
@pytest.mark.sample("the passes over z are not compared")
def test_a_verifier_without_a_defence_is_caught(server_for, name):
    fault, attack_name, sizes = PLANTED[name]
    valid, attacks = attacks_at(44)
    damaged = valid._replace(mu=bytes(64))
    requests = [(size, *attacks[attack_name]) for size in sizes]
    *replies, control = server_for(44, fault=fault)("verify_stored", [*requests, (0, *damaged)])
    assert [reply.status for reply in replies] == [OK] * len(sizes)
    # But for the last comparison, a fault is one that storage which holds still may never show.
    assert (control.status == OK) == (name == "c~ is not compared")


@pytest.mark.long
def test_a_verifier_that_ignores_a_failed_read_is_caught(program):
    fault = Fault(INPUT, "fail(status, DILITHIUM_ERROR_IO);", "")
    done = attempt(program("callbacks.c", fault=fault), "failing_source", 44)
    assert "DILITHIUM_ERROR_IO" in done.stderr
