from dilithium_lowmem.base import files

from .assemble import generate

for path, text in generate().items():
    files.write(path, text.encode())
