"""Nothing enters the signature buffer but what docs/security.md lets a reader of it see."""

from functools import partial
from itertools import combinations, count, groupby, pairwise

import pytest
from unicorn import UC_HOOK_MEM_WRITE

from dilithium_lowmem.sim.image import Image
from dilithium_lowmem.vectors import reference
from tests.support.arm.build import AES, Build
from tests.support.arm.shapes import PRIVATE
from tests.support.arm.subject import Subject
from tests.support.faults import Fault
from tests.support.fips204 import SETS, N, challenge
from tests.support.signing_model import representative, rounds, sampled

SEED, RND = bytes(range(32)), bytes(32)
CHALLENGE_BYTES = 64  # of the struct in mldsa/layout.h


def pieces(written):
    """The offset and bytes of each unbroken run. The first write begins one, as when a rejected
    candidate is replaced just before the next are sampled. A run shorter than a candidate could
    match a public value by chance, so with such a one all the bytes count as a single piece."""
    offsets = sorted(written)
    first = next(iter(written))
    groups = groupby(enumerate(offsets), lambda pair: (pair[1] - pair[0], pair[1] < first))
    runs = [[offset for _, offset in group] for _, group in groups]
    if min(map(len, runs)) < 3:
        runs = [offsets]
    return [(run[0], bytes(written[offset] for offset in run)) for run in runs]


def bursts(subject, elf, operation):
    """What one function writes to the buffer in one go, and without writing a byte twice: its name,
    and the bytes by offset."""
    found, image, last = [], Image(elf), [None, 0]

    def watch(cpu, _access, address, size, value, _data):
        engine = subject.machine._engine
        engine._clear_it_state()
        name = image.functions[image.function_index(engine.meter.pc)].name
        is_late = engine.meter.cycles > last[1] + 1500
        if name != last[0] or is_late or address - subject.sig in found[-1][1]:
            found.append((name, {}))
        last[:] = name, engine.meter.cycles
        data = (value % 2 ** (8 * size)).to_bytes(size, "little")
        found[-1][1].update(enumerate(data, address - subject.sig))

    end = subject.sig + subject.algorithm.signature_bytes - 1
    handle = subject.cpu.hook_add(UC_HOOK_MEM_WRITE, watch, None, subject.sig, end)
    subject.cpu.ctl_flush_tb()
    assert operation().r0 == 0
    subject.cpu.hook_del(handle)
    return found


def listed(c):
    """c as the signer keeps it: where each class of terms ends, and then the terms."""
    classes = [[i // 4 + N // 4 * (c[i] < 0) for i in range(r, N, 4) if c[i]] for r in range(4)]
    ends = [sum(map(len, classes[: r + 1])) for r in range(4)]
    return bytes(ends + [term for each in classes for term in each])


def with_some_rows(hints, k):
    """Every encoding of these hints from which any rows are left out."""
    rows = [hints[start:end] for start, end in pairwise([0, *hints[-k:]])]
    for chosen in (each for n in range(k + 1) for each in combinations(range(k), n)):
        kept = [row * (i in chosen) for i, row in enumerate(rows)]
        ends = bytes(sum(map(len, kept[: i + 1])) for i in range(k))
        yield b"".join(kept).ljust(len(hints) - k, b"\0") + ends


class Model:
    """A signing with both telling kinds of rejection, and all of it that may be seen."""

    def __init__(self, algorithm):
        self.pk, self.sk = pk, sk = reference.keypair(algorithm, SEED)
        k, _, tau, _, omega, *_ = SETS[len(pk)]

        def is_telling(model):  # a short z that fails the low bits, and a z that fails late
            return any(r.z_passes and not r.low_bits_pass for r in model) and any(
                r.low_bits_pass and r.short_parts and not r.z_passes for r in model
            )

        messages = (b"%d" % n for n in count())
        self.message = next(m for m in messages if is_telling(rounds(algorithm, sk, m, RND)))
        model = rounds(algorithm, sk, self.message, RND)
        self.mu = representative(algorithm, sk, self.message)
        self.signature = reference.signature(algorithm, sk, self.message, RND)
        self.hints_at = len(self.signature) - omega - k
        self.hints = set(with_some_rows(self.signature[self.hints_at :], k))
        self.public = [sampled(algorithm, sk[:32], i << 8 | j) for i in range(8) for j in range(7)]
        self.public += [sk[:32] + self.mu + bytes(CHALLENGE_BYTES)]
        self.public += [x for r in model for x in (r.w1, r.ctilde)]
        self.public += [
            listed(challenge(r.ctilde, tau)).ljust(CHALLENGE_BYTES, b"\0") for r in model
        ]
        self.public += [part for r in model if r.low_bits_pass for part in r.short_parts]

    def unexplained(self, writes):
        """Of hints, the buffer may hold only whole rows of those of the accepted attempt."""
        buffer, h = {}, range(self.hints_at, len(self.signature))
        for name, written in writes:
            buffer |= written
            has_hints = bytes(buffer.get(offset, 0) for offset in h) in self.hints
            rest = {at: byte for at, byte in written.items() if not (has_hints and at in h)}
            if rest and name != "drop_rejected":  # which moves bytes of A within the buffer
                for offset, data in pieces(rest):
                    if not any(data in value for value in self.public):
                        yield f"{name} wrote {len(data)} bytes at {offset}{' in h' * (offset in h)}"
        assert bytes(byte for _, byte in sorted(buffer.items())) == self.signature


def early_writes(build, cases_of=Subject.sample):
    """Every write must be explained by a public value, as the model computes it."""
    elf = build.elf()
    subject = Subject(build, elf)
    model, found = Model(subject.algorithm), []
    for case in (each for each in cases_of(subject) if each.call == "sign"):
        subject.set_table_for(case, model.pk)
        writes = bursts(subject, elf, partial(subject.sign, model.sk, model.message, RND, case))
        found += [f"{case.shape}: {each}" for each in model.unexplained(writes)]
    return found


@pytest.mark.parametrize(
    "what",
    [
        "ml-dsa-44-lowmem/asm",
        "ml-dsa-44-lowmem/tiny",
        "ml-dsa-65-lowmem/tiny",
        "m4-asm-ntt/dilithium2",
        AES,
    ],
)
@pytest.mark.sample("ml-dsa-44-lowmem/*")
def test_only_public_values_enter_the_signature_buffer(what):
    assert early_writes(Build(what)) == []


@pytest.mark.parametrize(
    "patterns", [("sign: rows 3", "sign: rows 4, two attempts"), ("*",)], ids=["sample", "all"]
)
@pytest.mark.sample("sample")
def test_nor_do_others_in_any_shape_of_plan(patterns):
    build = Build("library", "m4", "clang", ("-O2",))
    assert early_writes(build, lambda subject: subject.cases(*patterns)) == []


@pytest.mark.parametrize("shape", ["rows 4, borrowed 3", "rows 4", "*transformed"])
@pytest.mark.sample("*borrowed*")
def test_checked_signing_writes_the_finished_signature_and_nothing_else(shape):
    build = Build("library", "m4", "clang", ("-O2",))
    subject = Subject(build, build.elf())
    model, [case] = Model(subject.algorithm), subject.cases(f"sign_checked: {shape}")
    signing = partial(subject.sign_checked, model.sk, model.pk, model.mu, RND, case)
    [(_, written)] = bursts(subject, build.elf(), signing)
    assert pieces(written) == [(0, model.signature)]


def planted(setting, file, old, new):
    return Build(
        f"ml-dsa-44-lowmem/{setting}", flags=("-O1",), fault=Fault(f"mldsa/{file}", old, new)
    )


LOW_BITS = "for (unsigned row = early_rows(s); row < p->k; row++) if (!r0_is_short("
TEST_OF_Z = "if (!z_is_short(s, key, out, takes_z_at_once(s, out))) return false;"
FREE_THE_PLACE_OF_H = "forget_cache_before(p, &s->A, out->buffer + sig_bytes(p));"
# Each build, and what the watch must say of it.
TOO_EARLY = {
    "w, in a private buffer": (Build("ml-dsa-44-lowmem/tiny", flags=("-O1", PRIVATE)), "wrote"),
    "the tails of y": (
        planted(
            "tiny",
            "plan.h",
            "keep_tails_of_y_in(p, &s->y, &spare);",
            "r.left -= 144; keep_tails_of_y_in(p, &s->y, &(room){r.next + r.left, 144});",
        ),
        "wrote 32 bytes",
    ),
    "z before the low bits": (
        planted("asm", "sign.h", LOW_BITS, f"z_is_short(s, key, out, true); {LOW_BITS}"),
        "bit_pack_z wrote",
    ),
    "hints before the test of z": (
        Build(
            "ml-dsa-44-lowmem/asm",
            flags=("-O1",),
            fault=Fault(
                "mldsa/sign.h",
                TEST_OF_Z,
                FREE_THE_PLACE_OF_H,
                also=("output_hints(s, out);", TEST_OF_Z),
            ),
        ),
        " in h",
    ),
}


@pytest.mark.parametrize(("build", "report"), TOO_EARLY.values(), ids=TOO_EARLY)
@pytest.mark.sample("z before the low bits")
def test_a_planted_early_write_is_found(build, report):
    assert any(report in each for each in early_writes(build))
