"""Builds what ds2.mk describes, when it is first needed."""

from pathlib import Path

from dilithium_lowmem.firmware.build import Config, build_target


def firmware(largest_set: int, config: Config) -> Path:
    return build_target(f"elf/ds2_{largest_set}.elf", config)


def blocks(config: Config) -> Path:
    return build_target("elf/ds2_blocks.elf", config)


def native_element(config: Config) -> Path:
    return build_target("bin-host/ds2_element", config)


def library(config: Config) -> Path:
    return build_target("obj/ds2/libds2.so", config)
