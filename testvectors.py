#!/usr/bin/env python3
"""Compares ARM output with dilithium-py and with NIST's vectors. See --help."""

from mupq.launch import launch

if __name__ == "__main__":
    launch("dilithium_lowmem.commands.vectors")
