"""How the central element fails. Any other HarnessError is a fault of arguments or files."""

from dilithium_lowmem.base.errors import HarnessError


class InvalidSignature(HarnessError):
    pass


class PartyError(HarnessError):
    """A board or its line is at fault. Each line of the text begins with its name."""
