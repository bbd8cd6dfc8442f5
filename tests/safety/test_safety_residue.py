"""Nothing is left behind, and nothing enters the signature buffer too early."""

from functools import partial
from itertools import count, groupby

import pytest
from unicorn import UC_HOOK_MEM_WRITE

from dilithium_lowmem.keys import table
from dilithium_lowmem.sim.image import Image
from dilithium_lowmem.vectors import reference
from tests.support.arm.build import AES, YIELD, Build, builds, builds_for_every_shape
from tests.support.arm.subject import RAM, Subject, mu_of, what_is_left
from tests.support.faults import Fault
from tests.support.signing_model import rounds, sampled

SEEDS = bytes(range(32)), bytes(range(100, 132))


class TwoRuns:
    """Runs each operation on two unrelated secrets. Whatever then differs came from them."""

    def __init__(self, build):
        self.subject = Subject(build, build.elf())
        pairs = [reference.keypair(self.subject.algorithm, seed) for seed in SEEDS]
        self.pks, self.sks = zip(*pairs, strict=True)

    def differences(self, name, operation, succeeds=True):
        a, b = (what_is_left(self.subject, partial(operation, i), succeeds) for i in range(2))
        places = [f"{RAM + 4 * x:#x}" if type(x) is int else x for x in a if a[x] != b[x]]
        return [f"{name}: {', '.join(places[:8])}"] if places else []

    def message(self, i):
        """The first key takes one attempt, and the second two."""
        algorithm, messages = self.subject.algorithm, (b"%03d" % n for n in count())
        return next(
            m for m in messages if len(rounds(algorithm, self.sks[i], m, SEEDS[i])) == 1 + i
        )

    def call(self, case, i, failing_callback=0):
        subject, seed, sk = self.subject, SEEDS[i], self.sks[i]
        subject.set_table_for(case, self.pks[i])
        subject.fail_callback(failing_callback)
        if case.call == "keygen":
            return subject.keygen(seed, case)
        if case.call == "sign":
            return subject.sign(sk, self.message(i), seed, case)
        if case.call == "seed_public_key":
            return subject.seed_public_key(seed, case, not failing_callback)
        mu = mu_of(sk[64:128], self.message(i))
        return subject.seed_sign(seed, mu, seed, case, not failing_callback)

    def derive(self, case, i, last_byte=b""):
        sk = self.sks[i]
        return self.subject.derive(sk[: len(sk) - len(last_byte)] + last_byte, case)

    def after_success(self, cases):
        for case in cases:
            yield from self.differences(case.shape, partial(self.call, case))
            if case.call == "keygen" and self.subject.is_library:
                yield from self.differences(f"{case.shape}, check", partial(self.derive, case))

    def after_failure(self):
        subject, failed = self.subject, partial(self.differences, succeeds=False)
        first = {case.call: case for case in reversed(subject.sample())}

        def sign(i, context_length=0):
            return subject.sign(
                self.sks[i], self.message(i), SEEDS[i], first["sign"], context_length
            )

        def sign_with_a_bad_table(i):
            rho = self.sks[i][:32]
            level = {44: 2, 65: 3, 87: 5}[subject.number]
            subject.set_table(table.seal(rho + table.entry(rho, 0, 0)[:-3] + b"\xff" * 3, level))
            return sign(i)

        subject.set_table(b"")
        if subject.algorithm.is_ml_dsa:
            yield from failed("a long context", partial(sign, context_length=256))
        if subject.is_library:
            yield from failed("a bad key", partial(self.derive, first["keygen"], last_byte=b"x"))
            yield from failed("a bad table", sign_with_a_bad_table)
            for call in "seed_public_key", "seed_sign":
                operation = partial(self.call, first[call], failing_callback=2)
                yield from failed(f"{call}, a failing callback", operation)
        else:
            subject.machine.write("generator_status", b"\1")
            yield from failed("key generation, no randomness", partial(self.call, first["keygen"]))
            if subject.algorithm.is_ml_dsa:
                yield from failed("signing, no randomness", sign)


def residues(build):
    runs = TwoRuns(build)
    return [*runs.after_success(runs.subject.sample()), *runs.after_failure()]


@pytest.mark.parametrize("build", builds())
@pytest.mark.sample("library m4 clang -O2 44", "ml-dsa-44-lowmem/asm m4 gcc -O3")
def test_nothing_that_depends_on_a_secret_is_left(build):
    assert residues(build) == []


@pytest.mark.long
@pytest.mark.parametrize("build", builds_for_every_shape())
def test_nor_is_anything_in_any_shape_of_plan(build):
    runs = TwoRuns(build)
    assert list(runs.after_success(runs.subject.cases())) == []


@pytest.mark.long
def test_nor_is_anything_after_cancelling():
    """In the stack and the registers, which the tests on the host cannot see."""
    runs = TwoRuns(Build("library", flags=("-O2", YIELD)))
    for case in runs.subject.sample():
        for number in 1, 7, 20:
            cancelled = partial(runs.call, case, failing_callback=number)
            assert runs.differences(f"{case.shape}, at {number}", cancelled, succeeds=False) == []


@pytest.mark.long
def test_a_second_attempt_that_is_not_wiped_is_found():
    fault = Fault(
        "mldsa/plan.h", "left -= second_attempt_bytes(p);", "left -= second_attempt_bytes(p) - 8;"
    )
    runs = TwoRuns(Build("library", flags=("-O1",), fault=fault))
    assert list(runs.after_success(runs.subject.cases("sign: rows 4"))) == []
    assert list(runs.after_success(runs.subject.cases("sign: rows 4, two attempts"))) != []


FORGOTTEN = {
    "the end of the workspace": Fault(
        "api/operation.h", "memory, op->used)", "memory, op->used - 8)"
    ),
    "the dead stack": Fault("api/wipe_traces.h", "dead[STACK_WIPE_BYTES / 4]", "dead[16]"),
    "an FPU register": Fault(
        "math/rounding.h",
        "flagged[i] = flag_low_bits(w0, w1);",
        'flagged[i] = flag_low_bits(w0, w1); asm volatile("vmov s17, %0" ::"r"(w0));',
    ),
}


@pytest.mark.parametrize("fault", FORGOTTEN.values(), ids=FORGOTTEN)
@pytest.mark.sample("the dead stack")
def test_a_planted_residue_is_found(fault):
    assert residues(Build("ml-dsa-44-lowmem/asm", flags=("-O1",), fault=fault)) != []


def pieces(written):
    """The offset and bytes of each unbroken run, as when a rejected candidate is replaced just
    before the next are sampled. A run shorter than a candidate could match a public value by
    chance, so with such a one all the bytes count as a single piece."""
    offsets = sorted(written)
    groups = groupby(enumerate(offsets), lambda pair: pair[1] - pair[0])
    runs = [[offset for _, offset in group] for _, group in groups]
    if min(map(len, runs)) < 3:
        runs = [offsets]
    return [(run[0], bytes(written[offset] for offset in run)) for run in runs]


def bursts(subject, elf, operation):
    """What is written to the signature buffer in one go by one function: its name and the bytes."""
    found, image, last = [], Image(elf), [None, 0]

    def watch(cpu, _access, address, size, value, _data):
        engine = subject.machine._engine
        engine._clear_it_state()
        name = image.functions[image.function_index(engine.meter.pc)].name
        if name != last[0] or engine.meter.cycles > last[1] + 1500:
            found.append((name, {}))
        last[:] = name, engine.meter.cycles
        data = (value % 2 ** (8 * size)).to_bytes(size, "little")
        found[-1][1].update(enumerate(data, address - subject.sig))

    end = subject.sig + subject.algorithm.signature_bytes - 1
    handle = subject.cpu.hook_add(UC_HOOK_MEM_WRITE, watch, None, subject.sig, end)
    subject.cpu.ctl_flush_tb()
    assert operation().r0 == 0
    subject.cpu.hook_del(handle)
    return [(name, *piece) for name, written in found for piece in pieces(written)]


def early_writes(build, cases_of=Subject.sample):
    """Every write must be explained by a value that is public by then, as the model computes it."""
    elf = build.elf()
    subject = Subject(build, elf)
    algorithm, rnd = subject.algorithm, bytes(32)
    pk, sk = reference.keypair(algorithm, SEEDS[0])

    def is_telling(model):  # a short z that fails the low bits, and a z that fails late
        return any(r.z_passes and not r.low_bits_pass for r in model) and any(
            r.low_bits_pass and r.short_parts and not r.z_passes for r in model
        )

    message = next(m for n in count() if is_telling(rounds(algorithm, sk, m := b"%d" % n, rnd)))
    model, signature = (
        rounds(algorithm, sk, message, rnd),
        reference.signature(algorithm, sk, message, rnd),
    )
    hints_at = len(model[0].ctilde) + sum(map(len, model[-1].short_parts))
    public = [sampled(algorithm, sk[:32], i << 8 | j) for i in range(8) for j in range(7)]
    public += [x for r in model for x in (r.w1, r.ctilde)]
    public += [part for r in model if r.low_bits_pass for part in r.short_parts]

    unexplained = []
    for case in (each for each in cases_of(subject) if each.call == "sign"):
        subject.set_table_for(case, pk)
        writes = bursts(subject, elf, partial(subject.sign, sk, message, rnd, case))
        assert writes[-1][1:] == (hints_at, signature[hints_at:]), "the hints come last"
        assert sum(len(data) for _, _, data in writes) > len(signature)
        for name, offset, data in writes[:-1]:
            moves_a = name == "drop_rejected"  # within the buffer
            parks_c = name == "sample_in_ball" and offset >= hints_at  # which reads only c~
            if not (moves_a or parks_c or any(data in value for value in public)):
                unexplained.append(f"{case.shape}: {name} wrote {len(data)} bytes at {offset}")
    return unexplained


@pytest.mark.parametrize(
    "what",
    ["ml-dsa-44-lowmem/asm", "ml-dsa-44-lowmem/tiny", "m4-asm-ntt/dilithium2", AES],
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


LOW_BITS = "for (unsigned row = early_rows(p, ws); row < p->k; row++) if (!compute_short_r0("
TOO_EARLY = {
    "y, in a private buffer": Build(
        "ml-dsa-44-lowmem/tiny", flags=("-O1", "-DDILITHIUM_PRIVATE_SIGNATURE_BUFFER")
    ),
    "z before the low bits": Build(
        "ml-dsa-44-lowmem/asm",
        flags=("-O1",),
        fault=Fault(
            "mldsa/sign.h",
            f"DO_NOT_UNROLL {LOW_BITS}",
            f"compute_short_z(p, ws, form, true); {LOW_BITS}",
        ),
    ),
}


@pytest.mark.parametrize("build", TOO_EARLY.values(), ids=TOO_EARLY)
@pytest.mark.sample("z before the low bits")
def test_a_planted_early_write_is_found(build):
    assert early_writes(build) != []
