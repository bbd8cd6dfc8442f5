"""Nothing is left behind, and nothing enters the signature buffer too early."""

from functools import partial
from itertools import count

import pytest
from unicorn import UC_HOOK_MEM_WRITE

from dilithium_lowmem.keys import table
from dilithium_lowmem.sim.image import Image
from dilithium_lowmem.vectors import reference
from tests.support.arm.build import AES, Build, builds
from tests.support.arm.subject import RAM, Subject, what_is_left
from tests.support.faults import Fault
from tests.support.signer import FREE_FLASH
from tests.support.signing_model import rounds, sampled

SEEDS = bytes(range(32)), bytes(range(100, 132))


def residues(build):
    """Runs each operation on two unrelated secrets. Whatever then differs came from them."""
    subject = Subject(build, build.elf())
    keys = [reference.keypair(subject.algorithm, seed)[1] for seed in SEEDS]

    def compare(name, operation, succeeds=True):
        a, b = (what_is_left(subject, partial(operation, i), succeeds) for i in range(2))
        places = [f"{RAM + 4 * x:#x}" if type(x) is int else x for x in a if a[x] != b[x]]
        return [f"{name}: {', '.join(places[:8])}"] if places else []

    def keygen(workspace, i):
        return subject.keygen(SEEDS[i], workspace)

    def sign(workspace, i, context_length=0):
        messages = (b"%03d" % n for n in count())
        short = next(
            m for m in messages if len(rounds(subject.algorithm, keys[i], m, SEEDS[i])) == 1 + i
        )
        return subject.sign(keys[i], short, SEEDS[i], workspace, context_length)

    def sign_with_a_bad_table(workspace, i):
        data = table.seal(keys[i][:32] + table.entry(keys[i][:32], 0, 0)[:-3] + b"\xff" * 3, 3)
        subject.machine.write(FREE_FLASH, data)
        subject.set_table(FREE_FLASH, len(data))
        call = sign(workspace, i)
        subject.set_table(0, 0)
        return call

    found = []
    for workspace in subject.workspaces:
        found += compare("key generation", partial(keygen, workspace))
        found += compare("signing", partial(sign, workspace))
    if subject.algorithm.is_ml_dsa:
        found += compare("a long context", partial(sign, workspace, context_length=256), False)
    if build.is_library:
        found += compare("derivation", lambda i: subject.derive(keys[i], workspace))
        found += compare(
            "a bad key", lambda i: subject.derive(keys[i][:-1] + b"x", workspace), False
        )
        found += compare(
            "a bad table", partial(sign_with_a_bad_table, subject.workspaces[0]), False
        )
    else:
        subject.machine.write("generator_status", b"\1")
        found += compare("key generation, no randomness", partial(keygen, 0), False)
        if subject.algorithm.is_ml_dsa:
            found += compare("signing, no randomness", partial(sign, 0), False)
    return found


@pytest.mark.parametrize("build", builds())
@pytest.mark.sample(
    "ml-dsa-44-lowmem/asm m4 gcc -O3",
    "*tiny m4 gcc -O3",
    "m4-asm-ntt/dilithium2 m4 gcc -O3",
    "*aes-lowmem/asm m0 gcc -O3",
    "library m4 clang -O2 44",
)
def test_nothing_that_depends_on_a_secret_is_left(build):
    assert residues(build) == []


FORGOTTEN = {
    "the end of the workspace": Fault(
        "api/operation.h", "memory, op->used)", "memory, op->used - 8)"
    ),
    "the dead stack": Fault("api/wipe_traces.h", "dead[STACK_WIPE_BYTES / 4]", "dead[16]"),
    "an FPU register": Fault(
        "math/rounding.h",
        "poly[i] = flag_low_bits(w0, w1);",
        'poly[i] = flag_low_bits(w0, w1); asm volatile("vmov s17, %0" ::"r"(w0));',
    ),
}


@pytest.mark.parametrize("fault", FORGOTTEN.values(), ids=FORGOTTEN)
@pytest.mark.sample("the dead stack")
def test_a_planted_residue_is_found(fault):
    assert residues(Build("ml-dsa-44-lowmem/asm", flags=("-O1",), fault=fault)) != []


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
    return [
        (name, min(written), bytes(x for _, x in sorted(written.items())))
        for name, written in found
    ]


def early_writes(build):
    """Every write must be explained by a value that is public by then, as the model computes it."""
    elf = build.elf()
    subject = Subject(build, elf)
    algorithm, rnd = subject.algorithm, bytes(32)
    sk = reference.keypair(algorithm, SEEDS[0])[1]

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
    for workspace in subject.workspaces:
        writes = bursts(subject, elf, partial(subject.sign, sk, message, rnd, workspace))
        assert writes[-1][1:] == (hints_at, signature[hints_at:]), "the hints come last"
        assert sum(len(data) for _, _, data in writes) > len(signature)
        for name, offset, data in writes[:-1]:
            moves_a = name == "drop_rejected"  # within the buffer
            parks_c = name == "sample_in_ball" and offset >= hints_at  # which reads only c~
            if not (moves_a or parks_c or any(data in value for value in public)):
                unexplained.append(f"{name} wrote {len(data)} bytes at {offset}")
    return unexplained


@pytest.mark.parametrize(
    "what",
    ["ml-dsa-44-lowmem/asm", "ml-dsa-44-lowmem/tiny", "m4-asm-ntt/dilithium2", AES],
)
@pytest.mark.sample("ml-dsa-44-lowmem/*")
def test_only_public_values_enter_the_signature_buffer(what):
    assert early_writes(Build(what)) == []


RELEASE = "ws->cache_filled = false; compute_short_z(p, ws, WRITE_Z_TO_SIGNATURE);"
TOO_EARLY = {
    "y, in a private buffer": Build(
        "ml-dsa-44-lowmem/tiny", flags=("-O1", "-DDILITHIUM_PRIVATE_SIGNATURE_BUFFER")
    ),
    "z before the low bits": Build(
        "ml-dsa-44-lowmem/asm",
        flags=("-O1",),
        fault=Fault(
            "mldsa/sign.h",
            "if (sign_mode(ws) >= MODE_ALL_ROWS ?",
            f"{RELEASE} if (sign_mode(ws) >= MODE_ALL_ROWS ?",
        ),
    ),
}


@pytest.mark.parametrize("build", TOO_EARLY.values(), ids=TOO_EARLY)
@pytest.mark.sample("z before the low bits")
def test_a_planted_early_write_is_found(build):
    assert early_writes(build) != []
