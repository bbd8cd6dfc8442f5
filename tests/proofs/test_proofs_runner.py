"""What tools/prove does around the provers: the hints, the list of proofs, and shared runs."""

import re
import sys

import pytest

from dilithium_lowmem.base.paths import SOURCE_ROOT
from tests.support.commands import attempt
from tools.prove import catalogue, hints
from tools.prove.builds import BUILDS, UNALIGNED, Program
from tools.prove.record import Record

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


def test_only_store_le_asks_about_unaligned_words_and_both_branches_are_built():
    library = [COMMON / "keccak", COMMON / "dilithium"]
    sources = [path for folder in library for path in folder.rglob("*.[ch]")]
    asking = {x.name for x in sources if re.search("#if .*UNALIGNED_WORDS", x.read_text())}
    assert asking == {"little_endian.h"}
    assert {UNALIGNED in flags for flags in BUILDS.values()} == {False, True}


PROGRAM = """typedef int word;
typedef word sum;
enum __anonenum_1 {
    USED = 1,
    UNUSED = 2
};
static int table[2] = {1, 2};
static int unread = 5;
/*@ ensures \\result > 0; */
static int leaf(int x)
{
  return 1;
}

static int root(sum x)
{
  return leaf(x) + USED + table[0];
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
        ("unread = 5", "unread = 6", True),
        ("UNUSED = 2", "UNUSED = 3", True),
        (" USED = 1", " USED = 4", False),
        ("typedef int", "typedef long long", False),
    ],
)
def test_two_builds_share_a_run_only_if_it_reads_the_same_in_both(old, new, is_shared):
    one, another = (
        Program.parse(text).as_read(followed={"root"}, replaced={"leaf"})
        for text in (PROGRAM, PROGRAM.replace(old, new))
    )
    assert (one == another) == is_shared


def test_a_run_that_held_is_skipped_only_on_request_and_only_while_it_reads_the_same(tmp_path):
    path, proof, program = tmp_path / "held", catalogue.Proof("one"), Program.parse(PROGRAM)
    Record(path, resume=False).add(proof, {"root"}, program)
    later = Record(path, resume=True)
    assert later.covers(proof, Program.parse(PROGRAM.replace("return 3", "return 4")))
    assert not later.covers(proof, Program.parse(PROGRAM.replace("leaf(x)", "leaf(-x)")))
    assert not later.covers(catalogue.Proof("another"), program)
    assert not Record(path, resume=False).covers(proof, program)


@pytest.mark.parametrize(
    ("pattern", "message"), [("no_such_proof", "--list shows them"), ("(", "--only: missing )")]
)
def test_a_selection_of_nothing_is_an_error(pattern, message):
    done = attempt(sys.executable, "-m", "tools.prove", "--only", pattern, cwd=SOURCE_ROOT)
    assert done.returncode == 1 and message in done.stderr
