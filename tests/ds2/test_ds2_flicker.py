"""A bit of a share that reads wrongly once, on the simulated Cortex-M4, gives nothing away.

A commitment to A'y under a wrong rho, opened by a response with the true s, shows A's beside the
public As, and so s itself.
"""

from functools import partial
from itertools import count

import pytest
from unicorn import UC_HOOK_MEM_READ

from tests.support.ds2.arm_element import OK, RESTART, RHO, SHARE, UNCONFIRMED, ArmElement
from tests.support.ds2.builds import ArmBuild, ds2_fault

RHO_AT = 8
XI, RANDOM = bytes(range(32)), bytes(64)


def with_wrong_read(subject, step, number):
    """Runs the step. That read of rho's first byte, counted from 0, sees its low bit flipped.
    Returns the status, the output and whether there was such a read."""
    address, reads = subject.share + RHO_AT, count()

    def before_read(cpu, _access, start, size, _value, _user):
        if start + size > address:
            cpu.mem_write(address, bytes([RHO[0] ^ (next(reads) == number)]))

    handle = subject.cpu.hook_add(UC_HOOK_MEM_READ, before_read, None, address - 7, address)
    subject.cpu.ctl_flush_tb()
    status = step()
    subject.cpu.hook_del(handle)
    subject.machine.write(address, RHO[:1])
    return status, subject.output()[1], next(reads) > number


def wrong_outputs(build):
    """The steps and reads at which a flicker is not refused, and yet changes what is sent."""
    subject = ArmElement(build, build.elf())
    assert subject.begin(XI) == subject.update() == OK
    steps = {
        "commit": partial(subject.commit, RANDOM),
        "respond": partial(subject.respond, bytes(64)),
    }
    for name, step in steps.items():
        before, sent = subject.snapshot(), []
        for number in count():
            subject.restore(before)
            status, output, flickered = with_wrong_read(subject, step, number)
            if not flickered:
                break
            assert status in (OK, RESTART, SHARE, UNCONFIRMED)
            sent += [(number, output)] if status == OK else []
        assert status == OK and number >= 3, "the reads of the checks were not seen"
        yield from ((name, number) for number, each in sent if each != output)


def test_a_flicker_of_rho_is_refused_or_changes_nothing():
    assert list(wrong_outputs(ArmBuild("assembly", algorithm=44))) == []


@pytest.mark.long
def test_a_second_read_of_rho_is_caught():
    fault = ds2_fault("sign.h", "matrix_seed, signers_rho(ws)", "matrix_seed, share + SHARE_RHO")
    build = ArmBuild("assembly", algorithm=44, fault=fault)
    assert [name for name, _ in wrong_outputs(build)] == ["commit"]
