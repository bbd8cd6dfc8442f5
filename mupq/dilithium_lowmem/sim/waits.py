"""The state of the model in waits.h, and the register that sets it up."""

import ctypes
from ctypes import c_uint32, c_uint64

_PRFTEN, _ICEN, _DCEN, _ICRST, _DCRST = (1 << bit for bit in range(8, 13))
_LATENCY = 0b111


class Waits(ctypes.Structure):
    """waits.h's struct waits."""

    _fields_ = (
        ("wait_states", c_uint32),
        ("prefetches", c_uint32),
        ("caches_code", c_uint32),
        ("caches_data", c_uint32),
        ("code_cache", c_uint32 * 64),
        ("data_cache", c_uint32 * 8),
        ("current_line", c_uint32),
        ("prefetched_line", c_uint32),
        ("prefetched_at", c_uint64),
        ("flash_free_at", c_uint64),
        ("fetch_free_at", c_uint64),
        ("arrived_at", c_uint64 * 8),
        ("next_word", c_uint32),
        ("flash_start", c_uint32),
        ("flash_size", c_uint32),
    )

    def follow(self, acr: int) -> None:
        """Takes a value that is written to the STM32F407's FLASH_ACR."""
        self.wait_states, self.prefetches = acr & _LATENCY, acr & _PRFTEN
        self.caches_code, self.caches_data = acr & _ICEN, acr & _DCEN
        for reset, cache in ((_ICRST, self.code_cache), (_DCRST, self.data_cache)):
            if acr & reset:
                ctypes.memset(cache, 0, ctypes.sizeof(cache))
