#!/usr/bin/env python3
"""Turns a key into a C array, a public PEM, a seed or a hash. See --help."""

from mupq.launch import launch

if __name__ == "__main__":
    launch("dilithium_lowmem.commands.key")
