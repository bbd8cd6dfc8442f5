"""The STM32WB55's AES1, as far as encryption in counter mode. Its time is modelled.

Addresses and bits follow stm32wb55xx.h in ST's cmsis_device_wb v1.12.2. Behaviour and latency are
those that ST's RM0440, chapter 27, gives for the STM32G4's engine, which has the same registers.
"""

import struct
from collections.abc import Callable
from typing import ClassVar

from cryptography.hazmat.primitives.ciphers import Cipher, CipherContext, algorithms, modes

from .errors import Violation
from .peripheral import Peripheral, Register, bits
from .stm32 import Faults

AES1 = 0x50060000
# By KEYSIZE. They count from the last word of input, after three wait cycles at most between each
# two words: the slowest reading of ST's figures.
LATENCY, INPUT_WAITS = (51, 75), 3 * 3

_EN, _CCFC, _ERRC = 1 << 0, 1 << 7, 1 << 8
_CCF, _RDERR, _WRERR = 1 << 0, 1 << 1, 1 << 2
_DATATYPE, _KEYSIZE, _COUNTER_MODE = 3 << 1, 1 << 18, 2 << 5
_WORD_ORDER = {0 << 1: ">4I", 2 << 1: "<4I"}  # by DATATYPE: no swap, or of bytes


class Aes(Peripheral):
    """A misuse that the engine would flag or ignore is an error here."""

    name = "AES1"
    registers: ClassVar = {
        AES1 + 0x00: Register("CR"),
        AES1 + 0x04: Register("SR"),
        AES1 + 0x08: Register("DINR"),
        AES1 + 0x0C: Register("DOUTR"),
        **{AES1 + 0x10 + 4 * i: Register(f"KEYR{i}") for i in range(4)},
        **{AES1 + 0x20 + 4 * i: Register(f"IVR{i}") for i in range(4)},
        **{AES1 + 0x30 + 4 * i: Register(f"KEYR{4 + i}") for i in range(4)},
    }

    def __init__(self, now: Callable[[], int], faults: Faults) -> None:
        super().__init__()
        self._now, self._faults = now, faults
        self._in_reset, self._blocks = False, 0
        self._switch_off()

    def _switch_off(self) -> None:
        self._cipher: CipherContext | None = None
        self._input: list[int] = []
        self._output: list[int] = []
        self._done_at: float | None = None  # while it computes

    def hold_in_reset(self, held: bool) -> None:
        self._in_reset = held
        if held:
            self.values = dict(self.registers.values())
            self._switch_off()

    def _number(self, name: str, words: int) -> bytes:
        return b"".join(self.values[f"{name}{i}"].to_bytes(4, "big") for i in range(words)[::-1])

    def _control(self, value: int) -> None:
        self.values["SR"] &= ~(_CCF * bool(value & _CCFC) | (_RDERR | _WRERR) * bool(value & _ERRC))
        value &= ~(_CCFC | _ERRC)
        if not value & _EN:
            self._switch_off()
        elif self._cipher is None:
            mode = value & ~(_EN | _DATATYPE | _KEYSIZE)
            if mode != _COUNTER_MODE or value & _DATATYPE not in _WORD_ORDER:
                raise Violation(f"AES1_CR is {value:#x}, but only polled counter mode is modelled")
            key = self._number("KEYR", 8 if value & _KEYSIZE else 4)
            self._cipher = Cipher(algorithms.AES(key), modes.ECB()).encryptor()
        elif value != self.values["CR"]:
            raise Violation("AES1_CR's settings are changed while EN is set")
        self.values["CR"] = value

    def _take(self, word: int) -> None:
        if self._cipher is None:
            raise Violation("AES1_DINR is written while EN is clear")
        if self._output:
            raise Violation("AES1_DINR is written before the last block has been read")
        self._input.append(word)
        if len(self._input) < 4:
            return
        control = self.values["CR"]
        block = self._cipher.update(self._number("IVR", 4))
        words = struct.unpack(_WORD_ORDER[control & _DATATYPE], block)
        self._output, self._input = [a ^ b for a, b in zip(words, self._input, strict=True)], []
        self.values["IVR0"] = (self.values["IVR0"] + 1) % 2**32
        self._done_at = self._now() + LATENCY[bits(control, 18)] + INPUT_WAITS
        if self._blocks == self._faults.aes_after:
            self._fail()
        self._blocks += 1

    def _fail(self) -> None:
        if self._faults.aes == "silent":
            self._done_at = float("inf")
        elif self._faults.aes:
            self.values["SR"] |= _RDERR if self._faults.aes == "read" else _WRERR
            self._output[-1] = 0

    def read(self, register: str) -> int:
        if self._done_at is not None and self._now() >= self._done_at:
            self._done_at = None
            self.values["SR"] |= _CCF
        if register == "DOUTR":
            if self._done_at is not None or not self._output:
                raise Violation("AES1_DOUTR is read before a block is complete")
            return self._output.pop(0)
        return super().read(register)

    def write(self, register: str, value: int) -> None:
        if self._in_reset:
            raise Violation(f"AES1_{register} is written while RCC_AHB2RSTR holds it in reset")
        if register == "DINR":
            self._take(value)
        elif register == "CR":
            self._control(value)
        elif register in ("SR", "DOUTR"):
            raise Violation(f"AES1_{register} is read-only")
        elif self._cipher is not None:
            raise Violation(f"AES1_{register} is written while EN is set")
        else:
            super().write(register, value)
