"""Keeps what each run prints, and echoes it on request."""

import itertools
import re
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

from ..base.errors import printable
from .base import OnOutput, Runner, Transcript


@dataclass(frozen=True)
class Recorder:
    """Another runner, whose output goes to a file as it arrives, so that no failure loses it."""

    runner: Runner
    directory: Path
    echo: bool = False

    @property
    def name(self) -> str:
        return self.runner.name

    @property
    def cycles(self) -> str | None:
        return self.runner.cycles

    def run(
        self,
        elf: Path,
        *,
        uart_input: bytes = b"",
        profile: bool = False,
        on_output: OnOutput | None = None,
    ) -> Transcript:
        # An image with inputs compiled in has their digest in its name.
        program = re.sub(r"^crypto_sign_|\.[0-9a-f]{8}$", "", elf.stem)
        with self._new_file(program) as file:

            def record(chunk: bytes) -> None:
                file.write(chunk)
                if self.echo:
                    print(printable(chunk), end="", file=sys.stderr, flush=True)
                if on_output:
                    on_output(chunk)

            return self.runner.run(elf, uart_input=uart_input, profile=profile, on_output=record)

    def _new_file(self, program: str) -> BinaryIO:
        self.directory.mkdir(parents=True, exist_ok=True)
        numbers = itertools.count(1)
        while True:
            try:
                return (self.directory / f"{program}.{next(numbers)}.txt").open("xb", buffering=0)
            except FileExistsError:
                continue
