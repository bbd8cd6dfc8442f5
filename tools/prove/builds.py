"""The builds of the library that are proved, and when a proof in one holds in another too."""

import re
from collections.abc import Collection
from typing import NamedTuple

SPEED, SIZE = ("-D__OPTIMIZE__",), ("-D__OPTIMIZE__", "-D__OPTIMIZE_SIZE__")
NARROW = "-DDILITHIUM_NARROW_MULTIPLY"
BUILDS = {
    "wide for speed": SPEED,
    "wide for size": SIZE,
    "narrow for speed": (*SPEED, NARROW),
    "narrow for size": (*SIZE, NARROW),
}

# These match the form in which Frama-C prints a program.
FUNCTION = re.compile(
    r"^(?P<head>(?:/\*@(?:(?!\*/).)*\*/\n)?\w[^;{}(]*?(?P<name>\w+)\([^;{}]*\)\n)\{\n.*?^\}\n",
    re.M | re.S,
)
TYPEDEF = re.compile(r"^typedef [^;{}]*?(\w+)(?:\[[^;]*\])?;\n", re.M)
IDENTIFIER = re.compile(r"\w+")


class Program(NamedTuple):
    """One build after preprocessing, in parts."""

    heads: dict[str, str]  # each function's contract and signature
    definitions: dict[str, str]  # the same, with its body
    typedefs: dict[str, str]
    rest: str  # the other types, the constants and the variables

    @classmethod
    def parse(cls, text: str) -> "Program":
        functions = list(FUNCTION.finditer(text))
        declarations = FUNCTION.sub("", text)
        return cls(
            {each["name"]: each["head"] for each in functions},
            {each["name"]: each[0] for each in functions},
            {each[1]: each[0] for each in TYPEDEF.finditer(declarations)},
            " ".join(TYPEDEF.sub("", declarations).split()),
        )

    def as_read(self, followed: Collection[str], replaced: Collection[str]) -> list[str]:
        """All that a proof has read, if it followed these functions and took those by contract.

        Two builds in which this text is equal need only one proof.
        """
        parts = [self.definitions.get(name, name) for name in sorted(followed)]
        parts += [self.heads.get(name, name) for name in sorted(replaced)]
        named = sorted(set(IDENTIFIER.findall(" ".join([*parts, self.rest]))))
        return [*parts, self.rest, *(self.typedefs.get(name, "") for name in named)]
