"""Stands in for st-flash or OpenOCD: checks its arguments, then hands the image to the bench."""

import json
import os
import re
import socket
import sys
from pathlib import Path


def image_of(program, arguments):
    if program == "st-flash":
        *extra, reset, write, image, address = arguments
        assert extra == json.loads(os.environ.get("EXPECTED_ST_FLASH_ARGS", "[]")), extra
        assert (reset, write) == ("--reset", "write"), arguments
    else:
        f, config, c, script = arguments
        assert (f, c) == ("-f", "-c"), arguments
        assert Path(config).is_file() and Path(config).stem == os.environ["BOARD"], config
        image, address = re.fullmatch(r"program (\S+) (\S+) verify reset exit", script).groups()
    assert int(address, 16) == 0x08000000 and image.endswith(".bin"), arguments
    return Path(image).resolve(strict=True)


if __name__ == "__main__":
    program, *arguments = sys.argv[1:]
    image = image_of(program, arguments)
    with socket.create_connection(("127.0.0.1", int(os.environ["PROBE_PORT"]))) as probe:
        probe.sendall(json.dumps([program, str(image), os.getpid()]).encode() + b"\n")
        sys.exit(probe.makefile().readline().strip() or None)
