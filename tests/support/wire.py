"""Transcripts as the firmware prints them."""

from dilithium_lowmem.firmware import parse


def figures(values):
    return "".join(f"{x}\n{n}\n{parse.check_line(x, n)}\n" for x, n in values.items())


class Slowed:
    """For Bench.wire: a board whose every count of cycles is `factor` times the model's."""

    def __init__(self, factor):
        self._factor, self._held = factor, []

    def __call__(self, line):
        if not self._held and not line.endswith(b" cycles:\n"):
            return line
        self._held.append(line.decode().strip())
        if len(self._held) < 3:
            return b""
        (label, value, _), self._held = self._held, []
        return figures({label: round(int(value) * self._factor)}).encode()
