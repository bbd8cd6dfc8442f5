"""Copies the library, and puts the annotations of proofs/hints.txt into the copy.

Frama-C reads a loop's annotation only from a comment just before that loop. Keeping those comments
apart leaves the shipped source as an auditor wants to read it. Nothing but comments is added, each
on the line that it belongs to, so the C and its line numbers stay the same.
"""

import re
import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

HEADING = re.compile(r"(\S+) (\w+): (.+)")
# These would make Frama-C believe a claim without proving it, or would end the comment.
FORBIDDEN = re.compile(r"\b(admit|axiom\w*|ghost)\b|\*/")


class HintError(Exception):
    pass


class Hint(NamedTuple):
    """`annotation` goes before the first `statement` in the definition of `function`."""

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
        yield Hint(parts[1], parts[2], parts[3], " ".join(body.split()))


def inserted(source: str, hint: Hint) -> str:
    definition = re.search(rf"^\w[^\n(]*\b{hint.function}\([^;{{]*\{{.*?^\}}", source, re.M | re.S)
    at = source.find(hint.statement, *definition.span()) if definition else -1
    if at < 0:
        raise HintError(
            f"{hint.file} has no `{hint.statement}` in {hint.function}: update proofs/hints.txt"
        )
    return f"{source[:at]}/*@ {hint.annotation} */ {source[at:]}"


def copy_with_hints(common: Path, hints: Path, copy: Path) -> None:
    for folder in ("dilithium", "keccak"):
        shutil.copytree(common / folder, copy / folder)
    for hint in parse(hints.read_text(encoding="utf-8")):
        path = copy / "dilithium" / hint.file
        path.write_text(inserted(path.read_text(encoding="utf-8"), hint), encoding="utf-8")
