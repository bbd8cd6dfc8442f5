"""Finds ACVP's files for one mode, in any of the forms in which NIST delivers them."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from ..base import files
from ..base.errors import VectorError

MAX_FILE_BYTES = 64 * 2**20

Record = dict[str, Any]


@contextmanager
def blaming(place: object) -> Iterator[None]:
    """Turns a fault in what is read into an error that says where it is."""
    try:
        yield
    except (json.JSONDecodeError, UnicodeDecodeError) as error:
        raise VectorError(f"{place}: not JSON ({error})") from None
    except (OSError, ValueError) as error:
        raise VectorError(f"{place}: {error}") from None


def required(record: Record, name: str, kind: type) -> Any:
    if name not in record:
        raise ValueError(f"'{name}' is missing")
    if not isinstance(record[name], kind):
        raise ValueError(f"'{name}' is not a {kind.__name__}")
    return record[name]


def records(record: Record, name: str) -> list[Record]:
    found: list[Record] = required(record, name, list)
    if not found or not all(isinstance(item, dict) for item in found):
        raise ValueError(f"'{name}' is empty or holds something other than objects")
    return found


def read_json(path: Path) -> Any:
    with blaming(path):
        return files.parse_json(files.read_bounded(path, MAX_FILE_BYTES, "an ACVP file"))


def groups_of_mode(directory: Path, mode: str) -> Iterator[tuple[Path, Record]]:
    """Every test group of a mode, with the answers in its tests, and the file that it is from."""
    for path in _question_files(directory, mode):
        with blaming(path):
            vector_set = _vector_set(path)
            if vector_set.get("mode") != mode:
                raise ValueError(f"not an ACVP file of mode {mode}")
            groups = records(vector_set, "testGroups")
        if path.name == "prompt.json":
            _add_answers(groups, path, path.with_name("expectedResults.json"))
        for group in groups:
            yield path, group


def _question_files(directory: Path, mode: str) -> list[Path]:
    if (plain := directory / f"{mode}.json").is_file():
        return [plain]
    found = []
    for revision in sorted(directory.glob(f"ML-DSA-{mode}-FIPS204*")):
        choices = revision / "internalProjection.json", revision / "prompt.json"
        found += [path for path in choices if path.is_file()][:1]
    if not found:
        raise VectorError(
            f"the ACVP directory {directory} has neither {plain.name} nor"
            f" ML-DSA-{mode}-FIPS204/internalProjection.json, nor a prompt.json there"
        )
    return found


def _vector_set(path: Path) -> Record:
    """The server sends a list of the protocol's version and the set. Its repository has the set."""
    match read_json(path):
        case [{"acvVersion": _}, dict() as vector_set] | (dict() as vector_set):
            return vector_set
        case _:
            return {}


def _add_answers(groups: list[Record], prompt: Path, results: Path) -> None:
    if not results.is_file():
        raise VectorError(f"{prompt} has no answers: {results.name} must lie beside it")
    with blaming(results):
        answers = {
            _identity(group, test): test
            for group in records(_vector_set(results), "testGroups")
            for test in records(group, "tests")
        }
    with blaming(prompt):
        for group in groups:
            for test in records(group, "tests"):
                if _identity(group, test) not in answers:
                    raise ValueError(f"{results.name} has no answer to tcId {test['tcId']}")
                test.update(answers[_identity(group, test)])


def _identity(group: Record, test: Record) -> tuple[int, int]:
    return required(group, "tgId", int), required(test, "tcId", int)
