"""The builds of the library that are proved, and when a proof in one holds in another too."""

import re
from collections.abc import Collection
from typing import NamedTuple

SPEED, SIZE = ("-D__OPTIMIZE__",), ("-D__OPTIMIZE__", "-D__OPTIMIZE_SIZE__")
NARROW = "-DDILITHIUM_NARROW_MULTIPLY"
# Only store_le asks this. Its contract stands for it in every other proof, so two builds suffice.
UNALIGNED = "-DWITH_UNALIGNED_WORDS"
BUILDS = {
    "wide for speed": (*SPEED, UNALIGNED),
    "wide for size": SIZE,
    "narrow for speed": (*SPEED, NARROW),
    "narrow for size": (*SIZE, NARROW, UNALIGNED),
}

# These match the form in which Frama-C prints a program.
FUNCTION = re.compile(
    r"^(?P<head>(?:/\*@(?:(?!\*/).)*\*/\n)?\w[^;{}(]*?(?P<name>\w+)\([^;{}]*\)\n)\{\n.*?^\}\n",
    re.M | re.S,
)
TYPEDEF = re.compile(r"^typedef [^;{}]*?(\w+)(?:\[[^;]*\])?;\n", re.M)
ENUMERATOR = re.compile(r"^    (\w+) = [^;{}\n]*\n(?=(?:    \w+ = [^;{}\n]*\n)*\};)", re.M)
VARIABLE = re.compile(r"^static [^;(){}=]*?(\w+)(?:\[\w*\])*(?: =[^;]*)?;\n", re.M)
IDENTIFIER = re.compile(r"\w+")


class Program(NamedTuple):
    """One build after preprocessing, in parts."""

    heads: dict[str, str]  # each function's contract and signature
    definitions: dict[str, str]  # the same, with its body
    named: dict[str, str]  # each typedef, constant of an enum, and static variable
    rest: str  # the structs, and the other declarations

    @classmethod
    def parse(cls, text: str) -> "Program":
        functions = list(FUNCTION.finditer(text))
        declarations = FUNCTION.sub("", text)
        named: dict[str, str] = {}
        for kind in TYPEDEF, ENUMERATOR, VARIABLE:
            named |= {each[1]: each[0] for each in kind.finditer(declarations)}
            declarations = kind.sub("", declarations)
        return cls(
            {each["name"]: each["head"] for each in functions},
            {each["name"]: each[0] for each in functions},
            named,
            " ".join(declarations.split()),
        )

    def as_read(self, followed: Collection[str], replaced: Collection[str]) -> list[str]:
        """All that a proof has read, if it followed these functions and took those by contract.

        Two builds in which this text is equal need only one proof.
        """
        parts = [self.definitions.get(name, name) for name in sorted(followed)]
        parts += [self.heads.get(name, name) for name in sorted(replaced)]
        parts.append(self.rest)
        left = dict(self.named)
        for part in parts:  # One definition may name another, so the list grows as it is read.
            parts += [left.pop(name) for name in IDENTIFIER.findall(part) if name in left]
        return parts
