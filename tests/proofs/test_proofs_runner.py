"""What tools/prove does around the provers: the hints, the list of proofs, and shared runs."""

import re
import sys

import pytest

from dilithium_lowmem.base.paths import SOURCE_ROOT
from tests.support.commands import attempt
from tools.prove import catalogue, hints
from tools.prove.builds import Program

COMMON = SOURCE_ROOT / "common"


@pytest.mark.parametrize("listed", ["hints.txt", "invariants.txt"])
def test_the_proved_copy_is_the_library_with_annotations_and_nothing_else(listed, tmp_path):
    hints.copy_with_hints(COMMON, catalogue.PROOFS / listed, tmp_path)
    annotations = 0
    for copy in tmp_path.rglob("*.[ch]"):
        text, count = re.subn(r"/\*@ .*? \*/ ", "", copy.read_text())
        assert text == (COMMON / copy.relative_to(tmp_path)).read_text()
        annotations += count
    assert annotations == len(list(hints.parse((catalogue.PROOFS / listed).read_text()))) > 0


@pytest.mark.parametrize("body", ["admit x < 4;", "ghost x = 0;", "loop unroll 0; */ x = 0; /*"])
def test_a_hint_cannot_assume_anything_or_add_code(body):
    with pytest.raises(hints.HintError, match="a hint for f has"):
        list(hints.parse(f"a.h f: for (\n    {body}\n"))


def test_a_hint_whose_statement_has_left_its_function_is_an_error():
    source = "void f(void)\n{\n    a();\n}\n\nvoid g(void)\n{\n    b();\n}\n"
    assert "/*@ split x; */ b();" in hints.inserted(
        source, hints.Hint("a.h", "g", "b(", "split x;")
    )
    with pytest.raises(hints.HintError, match="no `b\\(` in f"):
        hints.inserted(source, hints.Hint("a.h", "f", "b(", "split x;"))


def test_nothing_under_proofs_is_admitted_and_every_contract_has_a_proof():
    text = "".join(path.read_text() for path in catalogue.PROOFS.rglob("*.[ch]"))
    assert not re.search(r"\b(admit|axiom\w*)\b", text)
    # The one contract with no code behind it only makes memory unknown.
    assert set(catalogue.CONTRACT.findall(text)) - catalogue.contracts().keys() == {"may_write"}


def test_verification_is_proved_for_every_level_and_setting():
    names = {proof.name for proof in catalogue.everything()}
    for setting in "tiny", "lowmem", "fast":
        assert {f"verify {level} {setting}" for level in (44, 65, 87, 2, 3, 5)} <= names
        assert {f"verify_stored {level} {setting}" for level in (44, 65, 87)} <= names


PROGRAM = """typedef int sum;
static int table[2] = {1, 2};
/*@ ensures \\result > 0; */
static int leaf(int x)
{
  return 1;
}

static int root(sum x)
{
  return leaf(x);
}

static int other(void)
{
  return 3;
}
"""


@pytest.mark.parametrize(
    ("old", "new", "is_shared"),
    [
        ("return 3", "return 4", True),
        ("return 1", "return 2", True),
        ("leaf(x)", "leaf(-x)", False),
        ("> 0", "> 1", False),
        ("{1, 2}", "{1, 3}", False),
        ("typedef int", "typedef long long", False),
    ],
)
def test_two_builds_share_a_run_only_if_it_reads_the_same_in_both(old, new, is_shared):
    one, another = (
        Program.parse(text).as_read(followed={"root"}, replaced={"leaf"})
        for text in (PROGRAM, PROGRAM.replace(old, new))
    )
    assert (one == another) == is_shared


@pytest.mark.parametrize(
    ("pattern", "message"), [("no_such_proof", "--list shows them"), ("(", "--only: missing )")]
)
def test_a_selection_of_nothing_is_an_error(pattern, message):
    done = attempt(sys.executable, "-m", "tools.prove", "--only", pattern, cwd=SOURCE_ROOT)
    assert done.returncode == 1 and message in done.stderr
