"""Rewrite the committed assembly."""

from dilithium_lowmem.base import files
from tools.keccak import armv6m, permute, rv32

for generator in permute, armv6m, rv32:
    files.write(generator.OUTPUT, generator.generate().encode())
