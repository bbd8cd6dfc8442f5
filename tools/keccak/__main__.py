"""Rewrite the committed assembly."""

from dilithium_lowmem.base import files
from tools.keccak import armv6m, permute

for generator in permute, armv6m:
    files.write(generator.OUTPUT, generator.generate().encode())
