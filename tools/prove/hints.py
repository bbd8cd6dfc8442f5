"""Copies the library, and puts the annotations of proofs/hints.txt into the copy.

Frama-C reads a loop's annotation only from a comment just before that loop. Keeping those comments
apart leaves the shipped source as an auditor wants to read it. Nothing but comments is added, each
on the line that it belongs to, so the C and its line numbers stay the same.
"""

import re
import shutil
from collections.abc import Iterator
from itertools import product
from pathlib import Path
from typing import NamedTuple

HEADING = re.compile(r"(\S+) ([\w ]+):(?: (.+))?")
# Frama-C takes no hint before a declaration. This finds a call, a loop, an `if` or an earlier hint.
FIRST_STATEMENT = r"(?<=\n    )(\w+ ?\(|/\*@)"
# These would make Frama-C believe a claim without proving it, or would end the comment.
FORBIDDEN = re.compile(r"\b(admit|axiom\w*|ghost)\b|\*/")


class HintError(Exception):
    pass


class Hint(NamedTuple):
    """`annotation` goes before the first `statement` in `function`, or before the first of all."""

    file: str
    function: str
    statement: str
    annotation: str


def parse(text: str) -> Iterator[Hint]:
    lines = [line for line in text.splitlines() if line.strip() and not line.startswith("#")]
    for block in re.split(r"\n(?=\S)", "\n".join(lines)):
        heading, _, body = block.partition("\n")
        parts = HEADING.fullmatch(heading)
        if not parts or not body:
            raise HintError(f"hints.txt: `{heading}` is not FILE FUNCTION: STATEMENT, with a hint")
        if forbidden := FORBIDDEN.search(body):
            raise HintError(f"hints.txt: a hint for {parts[2]} has `{forbidden[0]}`")
        annotations = [body] if parts[3] else reversed(body.splitlines())
        for function, annotation in product(parts[2].split(), annotations):
            yield Hint(parts[1], function, parts[3] or "", " ".join(annotation.split()))


def inserted(source: str, hint: Hint) -> str:
    pattern = rf"^\w[^\n(]*\b{hint.function}\([^;{{]*\{{(.*?)^\}}"
    definition = re.search(pattern, source, re.M | re.S)
    statement = re.compile(re.escape(hint.statement) or FIRST_STATEMENT)
    found = definition and statement.search(source, *definition.span(1))
    if not found:
        raise HintError(
            f"{hint.file} has no `{hint.statement}` in {hint.function}: update proofs/hints.txt"
        )
    return f"{source[: found.start()]}/*@ {hint.annotation} */ {source[found.start() :]}"


def copy_with_hints(common: Path, hints: Path, copy: Path) -> None:
    for folder in ("dilithium", "keccak"):
        shutil.copytree(common / folder, copy / folder)
    for hint in parse(hints.read_text(encoding="utf-8")):
        path = copy / "dilithium" / hint.file
        path.write_text(inserted(path.read_text(encoding="utf-8"), hint), encoding="utf-8")
