"""The part of Arm's semihosting that common/hal/semihosting.h uses."""

import struct
from itertools import islice

from unicorn import arm_const as arm
from unicorn.unicorn_py3.unicorn import Uc, UcError

from .errors import Violation
from .peripheral import Serial

REQUEST = b"\xab\xbe"  # bkpt 0xab
_SYS_OPEN, _SYS_WRITE, _SYS_READ, _SYS_EXIT_EXTENDED = 0x01, 0x05, 0x06, 0x20
_CONSOLE = 1


def serve(cpu: Uc, serial: Serial) -> None:
    """Answers the request in r0 and r1, and steps over the breakpoint."""
    operation, block = cpu.reg_read(arm.UC_ARM_REG_R0), cpu.reg_read(arm.UC_ARM_REG_R1)
    try:
        cpu.reg_write(arm.UC_ARM_REG_R0, _answer(cpu, serial, operation, block))
    except UcError:
        raise Violation(f"semihosting operation {operation:#x} has a bad address") from None
    cpu.reg_write(arm.UC_ARM_REG_PC, cpu.reg_read(arm.UC_ARM_REG_PC) + len(REQUEST) | 1)


def _answer(cpu: Uc, serial: Serial, operation: int, block: int) -> int:
    if operation == _SYS_EXIT_EXTENDED:
        return 0  # the HAL goes on to hal_halt, where a run ends
    if operation in (_SYS_OPEN, _SYS_WRITE, _SYS_READ):
        first, second, length = struct.unpack("<3I", cpu.mem_read(block, 12))
        if operation == _SYS_OPEN and length == 3 and cpu.mem_read(first, 3) == b":tt":
            return _CONSOLE
        if operation == _SYS_WRITE and first == _CONSOLE:
            for byte in cpu.mem_read(second, length):
                serial.send(bytes([byte]))
            return 0
        if operation == _SYS_READ and first == _CONSOLE:
            data = b"".join(islice(iter(serial.receive, b""), length))
            cpu.mem_write(second, data)
            return int(length) - len(data)
    raise Violation(f"semihosting operation {operation:#x} is not modelled with these arguments")
