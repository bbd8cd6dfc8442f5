"""An implementation's vector programs, built and run on demand."""

import re
from dataclasses import dataclass

from ..base.errors import TranscriptError
from ..firmware.build import Config, build
from ..firmware.parse import body
from ..firmware.select import Implementation
from ..run import Runner
from .checks import Server
from .reference import LINE_NAMES


@dataclass(frozen=True)
class Target:
    implementation: Implementation
    config: Config
    runner: Runner

    def testvectors(self) -> list[str]:
        """Return the lines that the testvectors program prints between its markers."""
        text = self.runner.run(build(self.implementation, "testvectors", self.config)).text
        try:
            return body(text)
        except TranscriptError as error:
            printed = LINE_NAMES[: len(re.findall(r"^[0-9a-f]+$", text, re.MULTILINE))]
            last = printed[-1] if printed else "the start"
            raise TranscriptError(f"after {last}: {error}") from None

    def server(self) -> Server:
        """Serves the pqm4 API."""
        return self._server("vectorserver")

    def library_server(self) -> Server:
        """Serves dilithium.h, as one of our own implementations configures it."""
        return self._server("libraryserver")

    def seed_server(self) -> Server:
        """Serves the library's signer from seeds, with this implementation's kernels."""
        prelude = "#define LIBRARYSERVER_SEEDS\n"
        if not any(self.implementation.directory.glob("*.S")):
            prelude += "#define LIBRARY_WITHOUT_KERNELS\n"
        return self._server("libraryserver", prelude)

    def _server(self, kind: str, prelude: str | None = None) -> Server:
        elf = build(self.implementation, kind, self.config, prelude=prelude)
        return Server(lambda requests: body(self.runner.run(elf, uart_input=requests).text))
