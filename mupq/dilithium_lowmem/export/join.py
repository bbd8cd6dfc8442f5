"""Joins a source and the files that it includes into one text, for the dist."""

import re
from collections.abc import Callable
from pathlib import Path

INCLUDE = re.compile(r'^([ \t]*#[ \t]*include[ \t]*)"([^"]+)"', re.MULTILINE)
CONDITIONAL = re.compile(r"[ \t]*#[ \t]*(if|el|endif)")
GUARD = re.compile(r"\s*(?:/\*(?:(?!\*/).)*\*/\s*)*#ifndef (\w+)\n#define \1\n", re.DOTALL)

Replace = Callable[[Path, re.Match[str]], Path | str]
"""Given a file and an #include of it: the file whose text goes there, or another directive."""


def join(path: Path, replace: Replace, present: set[Path] | None = None) -> str:
    """The file, with what `replace` gives in place of each #include.

    `present` has the guarded files that the preprocessor is sure to have read by now, which are
    left out. One that was written inside an #if is sure only until that branch ends.
    """
    text = path.read_text(encoding="utf-8")
    scopes = [set() if present is None else present]
    guarded = _is_guarded(text)
    if guarded:
        scopes[0].add(path)
    lines = []
    for line in text.splitlines():
        if directive := CONDITIONAL.match(line):
            if directive[1] != "if":
                scopes.pop()
            if directive[1] != "endif":
                is_guard = guarded and len(scopes) == 1
                scopes.append(scopes[-1] if is_guard else set(scopes[-1]))
        elif include := INCLUDE.match(line):
            included = replace(path, include)
            if isinstance(included, str):
                line = included + line[include.end() :]
            elif included in scopes[-1]:
                continue
            else:
                line = f"\n/* ==== {included.parent.name}/{included.name} ==== */\n"
                line += join(included, replace, scopes[-1])
        lines.append(line)
    return re.sub(r"\n{3,}", "\n\n", "\n".join(lines) + "\n")


def _is_guarded(text: str) -> bool:
    """Whether all of the text lies in one #ifndef X, #define X."""
    if not GUARD.match(text):
        return False
    lines, depth = text.rstrip().splitlines(), 0
    for number, line in enumerate(lines, 1):
        if directive := CONDITIONAL.match(line):
            if depth == 1 and directive[1] != "if":
                return number == len(lines)
            depth += {"if": 1, "el": 0, "endif": -1}[directive[1]]
    return False
