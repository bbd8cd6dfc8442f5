"""On the Cortex-M4, assembly included: traces that do not depend on secrets, nothing left behind
by any exit, and a bound on the stack for every input."""

from functools import cache, partial
from itertools import count, product
from random import Random

import pytest

from tests.support.arm.build import MARKERS
from tests.support.arm.stack import CallGraph
from tests.support.arm.subject import RAM, RAM_BYTES, REGISTERS
from tests.support.arm.trace import Tracer
from tests.support.cover import covering
from tests.support.ds2 import arm_element as element
from tests.support.ds2.arm_element import OK, RESTART, ArmElement, session_of, share_of
from tests.support.ds2.builds import ArmBuild, ds2_fault
from tests.support.faults import Fault

STACK_LIMIT = 512
SHIPPED = ArmBuild("assembly")
XIS = bytes(range(32)), b"\xff" * 32
ACCEPTANCE = {44: 1 / 1.210, 65: 1 / 1.257, 87: 1 / 1.175}


def builds(quick):
    """The shipped build at each level, and others in which any two choices meet."""
    rest = [ArmBuild("assembly", algorithm=number) for number in (44, 65, 87)]
    ways = product(("assembly", "portable"), ("gcc", "clang"), ("-O2", "-O3", "-Os"))
    rest += [
        ArmBuild(what, "m4", compiler, (level,))
        for what, compiler, level in covering(
            ways, 2, [("assembly", "gcc", "-O3"), ("assembly", "clang", "-Os")]
        )
    ]
    return [
        pytest.param(
            each, id=f"{each} {each.algorithm}", marks=() if each in quick else pytest.mark.long
        )
        for each in dict.fromkeys(rest)
    ]


def faulty(file, old, new):
    return ArmBuild("assembly", flags=("-O1",), fault=ds2_fault(file, old, new))


@cache
def secrets(number):
    """Two of xi, each with randomness whose coin is so near 1/M that the challenge decides."""

    def is_close(xi, random):
        coin = element.digest(11, session_of(xi, random)[:64], length=8)
        return abs(int.from_bytes(coin, "little") / 2**64 - ACCEPTANCE[number]) < 0.001

    draws = (Random(n).randbytes(64) for n in count())
    return [(xi, next(each for each in draws if is_close(xi, each))) for xi in XIS]


@cache
def verdicts(number):
    """By status, a challenge that gives it under both secrets, in every build."""
    subject = ArmElement(ArmBuild("assembly", algorithm=number), SHIPPED.elf())
    committed, found = [], {}
    for xi, random in secrets(number):
        assert subject.begin(xi) == subject.update() == subject.commit(random) == OK
        committed.append((subject.snapshot(), share_of(number, xi)))
    for h in (bytes([n]) * 64 for n in range(60)):
        statuses = set()
        for snapshot, share in committed:
            subject.restore(snapshot)
            subject.machine.write(subject.share, share)
            statuses.add(subject.respond(h))
        if len(statuses) == 1:
            found[statuses.pop()] = h
        if len(found) == 2:
            return found
    raise AssertionError("the coins always fall the same way")


# ---- Traces


def leaks(build):
    elf = build.elf(MARKERS)
    subject = ArmElement(build, elf)
    tracer = Tracer(subject, elf, "m4")
    states = [subject.snapshot()] * 2

    def compare(step, expected=OK):
        """Takes each secret's workspace one step further."""

        def run(i):
            subject.restore(states[i])
            subject.machine.write(subject.share, share_of(build.algorithm, XIS[i]))
            assert step(*secrets(build.algorithm)[i]) == expected
            states[i] = subject.snapshot()

        return tracer.first_difference(partial(run, 0), partial(run, 1))

    def permute(state):
        subject.machine.write(subject.inputs, state)
        subject.machine.call(tracer.permutation()[0], subject.inputs)

    yield tracer.first_difference(*(partial(permute, x) for x in (bytes(200), bytes(range(200)))))
    tracer.leave_out_the_permutation()

    for at in range(9):
        yield compare(lambda xi, _, at=at: subject.key_generation(xi)[at]())
    yield compare(lambda *_: subject.call("share_inspect", subject.result, subject.share))
    yield compare(
        lambda *_: subject.call("share_confirm", subject.result, subject.share, element.TR)
    )
    yield compare(lambda xi, _: subject.begin(xi) or subject.update())
    yield compare(lambda _, random: subject.commit(random))
    assert len(tracer.recorded) > 19_000, "the declassifications were not seen"
    committed = list(states)
    for status, h in verdicts(build.algorithm).items():
        states[:] = committed
        yield compare(lambda *_, h=h: subject.respond(h), status)


@pytest.mark.long
@pytest.mark.parametrize("build", builds([SHIPPED]))
def test_traces_do_not_depend_on_secrets(build):
    assert [each for each in leaks(build) if each] == []


LIFT, SIZE = "poly[i] = lift(poly[i]);", "uint32_t minus_zero ="
LEAKS = {
    "an address": (
        faulty("key.h", LIFT, f"{{ {LIFT} (void)((volatile int32_t *)poly)[poly[i] & 1]; }}"),
        "compute_key_part",
        (),
    ),
    "a division": (
        faulty("gauss.h", SIZE, f'asm volatile("udiv ip, %0, %0" ::"r"(size):"ip"); {SIZE}'),
        "add_trials",
        pytest.mark.long,
    ),
}


@pytest.mark.long
@pytest.mark.parametrize(
    ("build", "culprit"),
    [pytest.param(*each[:2], id=name, marks=each[2]) for name, each in LEAKS.items()],
)
def test_a_planted_leak_is_found(build, culprit):
    assert culprit in next(filter(None, leaks(build)))


# ---- Residues


def exits(build, secret):
    """After every way out of every function: all of RAM and the registers, with zeros for what is
    the caller's, what has been output, and the secrets that the next step needs."""
    subject = ArmElement(build, build.elf())
    machine, (xi, random) = subject.machine, secrets(build.algorithm)[secret]
    share, session = share_of(build.algorithm, xi), session_of(xi, random)

    def left_by(step, status=OK, kept=(), rows=0):
        end = subject.ws + subject.bytes
        machine.write(end, b"\x5a" * (RAM + RAM_BYTES - 64 - end))
        for name in REGISTERS:
            machine.set_register(name, 0)
        assert step() == status
        registers = {name: machine.register(name) for name in REGISTERS}
        ram = bytearray(machine.read(RAM, RAM_BYTES))
        at, output = subject.output()
        assert status == OK or not output
        spans = [(subject.inputs, subject.ws), (at, at + len(output)), (rows or end, end)]
        for value in kept:
            start = RAM + ram.index(value, subject.ws - RAM)
            spans.append((start, start + len(value)))
        for start, stop in spans:
            ram[start - RAM : stop - RAM] = bytes(stop - start)
        return ram, registers

    def from_state(snapshot, step, stored=share):
        subject.restore(snapshot)
        machine.write(subject.share, stored)
        return step

    def abort():
        subject.call("abort")
        return OK

    # From round 3 on, the rows hold t, and the hash of t that was sent is still there.
    calls, sent = subject.key_generation(xi), []
    for step in calls[:-2]:
        assert step() == OK
        sent.append(subject.output())
    rows, promise = sent[6][0], sent[4][1]
    for at, step in enumerate(calls[:-1]):
        state = {"kept": [xi, promise], "rows": rows} if at >= 4 else {"kept": [xi]}
        yield f"key generation, call {at}", left_by(step, **state)
        if at == 6:
            round_4 = subject.snapshot()
    yield "key generation, the end", left_by(calls[-1])
    altered = b"\1" * subject.size(element.KEY_PART)
    for name, step, status in (
        ("a wrong opening", ("keygen_receive", 4, 2, altered, len(altered)), element.OPENING),
        ("a missing party", ("keygen_finish", subject.share), element.ORDER),
    ):
        yield name, left_by(from_state(round_4, partial(subject.call, *step)), status)

    inspect = partial(subject.call, "share_inspect", subject.result, subject.share)
    confirm = partial(subject.call, "share_confirm", subject.result, subject.share)
    begin = partial(subject.call, "sign_begin", subject.share, subject.inputs)
    damaged, unconfirmed = share[:8] + b"x" + share[9:], share[:168] + b"\xff" * 16
    for name, step, stored, status in (
        ("inspecting", inspect, share, OK),
        ("inspecting a damaged share", inspect, damaged, element.SHARE),
        ("confirming", partial(confirm, element.TR), unconfirmed, OK),
        ("confirming another key", partial(confirm, bytes(64)), unconfirmed, element.WRONG_KEY),
        ("an unconfirmed share", partial(begin, 0), unconfirmed, element.UNCONFIRMED),
        ("a long context", partial(begin, 256), share, element.ARGUMENT),
        ("beginning to sign", partial(begin, 0), share, OK),
    ):
        yield name, left_by(from_state(round_4, step, stored), status)

    assert subject.update() == OK
    yield "committing", left_by(partial(subject.commit, random), kept=[session])
    committed = subject.snapshot()
    for status, h in sorted(verdicts(build.algorithm).items()):
        step = from_state(committed, partial(subject.respond, h))
        yield f"responding with status {status}", left_by(step, status)
        yield "a second challenge", left_by(step, element.NO_SESSION)
    for name, step, stored, status in (
        ("a share damaged midway", partial(subject.respond, bytes(64)), damaged, element.SHARE),
        ("no randomness", partial(subject.commit, 0), share, element.ARGUMENT),
        ("a new message", partial(begin, 0), share, OK),
        ("aborting", abort, share, OK),
    ):
        yield name, left_by(from_state(committed, step, stored), status)


def residues(build):
    """Runs everything on two unrelated secrets. Whatever then differs came from them."""
    runs = zip(exits(build, 0), exits(build, 1), strict=True)
    for (name, (ram, registers)), (_, (other_ram, other_registers)) in runs:
        places = [each for each in REGISTERS if registers[each] != other_registers[each]]
        if ram != other_ram:
            places.append(f"{RAM + next(at for at in count() if ram[at] != other_ram[at]):#x}")
        if places:
            yield f"{name}: {', '.join(places)}"


@pytest.mark.parametrize("build", builds(quick=[]))
def test_nothing_that_depends_on_a_secret_is_left(build):
    assert list(residues(build)) == []


FORGOTTEN = {
    "the dead stack": (faulty("state.h", "wipe_traces(); return", "return"), "key generation"),
    "the sponge": (faulty("keygen.h", "clear_scratch(ws); }", "}"), "key generation, call 4"),
    "the session": (
        faulty("sign.h", "wipe(&ws->held.sign.open, sizeof(session));", ""),
        "responding with status 0",
    ),
    "a rejected z": (
        faulty("sign.h", "clear_words(response +", "if (accepted) clear_words(response +"),
        f"responding with status {RESTART}",
    ),
}


@pytest.mark.long
@pytest.mark.parametrize(("build", "where"), FORGOTTEN.values(), ids=FORGOTTEN)
def test_a_planted_residue_is_found(build, where):
    assert next(residues(build)).startswith(where)


# ---- The stack


def deepest(graph):
    return max(graph.depth(name) for name in graph.addresses if name.startswith("ds2_"))


@pytest.mark.parametrize("build", builds([SHIPPED, ArmBuild("assembly", "m4", "clang", ("-Os",))]))
def test_the_worst_case_keeps_to_the_limit_and_is_wiped(build):
    graph = CallGraph(build.elf())
    unwiped = graph.unwiped()
    assert len(unwiped) == 9 and max(unwiped.values()) <= 0, unwiped
    assert deepest(graph) <= STACK_LIMIT


@pytest.mark.long
def test_a_frame_on_a_rare_path_is_counted():
    rare = "drop_rejected(end - CANDIDATE_BYTES * count, end);"
    fault = Fault("mldsa/matrix.h", rare, f"volatile char a[400]; a[*end] = 0; {rare}")
    build = ArmBuild("assembly", flags=("-O1",), fault=fault)
    graph = CallGraph(build.elf())
    assert deepest(graph) > STACK_LIMIT and max(graph.unwiped().values()) > 0
