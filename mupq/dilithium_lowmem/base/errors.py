"""The failures that a user sees as a message instead of a traceback."""

import re


class HarnessError(Exception):
    """A failure whose text names the cause."""


class BuildError(HarnessError):
    """make failed; the text holds the compiler's output."""


class RunError(HarnessError):
    """An image did not run to its end."""

    def __init__(self, message: str, output: bytes = b"") -> None:
        super().__init__(message)
        self.output = output


class BoardError(RunError):
    """A real board cannot be reached, so no other image would run either."""


class TranscriptError(HarnessError):
    """Firmware reported a failure, or its output is not in pqm4's wire format."""


class VectorError(HarnessError):
    """The vectors could not be run, as opposed to giving a wrong result."""


def printable(output: bytes) -> str:
    """Firmware output as text that cannot drive a terminal, whatever noise is in it."""
    text = output.replace(b"\r", b"").decode("latin-1")
    return re.sub(r"[^\n -~]", lambda match: f"\\x{ord(match[0]):02x}", text)
