"""The suite keeps its own rules, which docs/testing.md gives."""

import ast
import sys
from itertools import combinations

import pytest

from dilithium_lowmem.base.paths import SOURCE_ROOT
from tests.support import cache, compiler
from tests.support.commands import CommandError, attempt, run

TESTS = SOURCE_ROOT / "tests"
# What a file may not use, and the one file that does it for all the others.
RESERVED = {
    "subprocess": "support/commands.py",
    "os.system": None,
    "dilithium_lowmem.firmware.toolchain.call": None,
    "fcntl.flock": "support/cache.py",
    "pytest.importorskip": None,
    "runpy": None,
    "sys.path": None,
}


def names_in(text):
    """The dotted names that a module imports, and the reserved ones that it spells out."""
    for node in ast.walk(ast.parse(text)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = "." * node.level + (node.module or "")
            yield from (f"{module}.{alias.name}" for alias in node.names)
        elif isinstance(node, ast.Attribute) and ast.unparse(node) in RESERVED:
            yield ast.unparse(node)


def is_under(name, module):
    return f"{name}.".startswith(f"{module}.")


def offences(path, text):
    for name in names_in(text):
        is_a_neighbour = name.startswith((".", "test_", "conftest")) or is_under(name, "tests")
        if is_a_neighbour and not is_under(name, "tests.support"):
            yield name
        if any(is_under(name, each) and path != owner for each, owner in RESERVED.items()):
            yield name


def test_tests_share_code_only_through_the_support_package():
    sources = {str(path.relative_to(TESTS)): path.read_text() for path in TESTS.rglob("*.py")}
    found = {path: set(offences(path, text)) for path, text in sources.items()}
    assert {path: names for path, names in found.items() if names} == {}


@pytest.mark.parametrize(
    "line",
    [
        "from tests.hw.test_hw_bus import simulate",
        "from . import test_other",
        "import test_other",
        "from subprocess import run",
        "sys.path.append('elsewhere')",
        "import runpy",
    ],
)
def test_an_offence_is_noticed(line):
    assert list(offences("subject/test_one.py", line))


def test_a_subject_is_one_folder_of_tests(pytestconfig):
    modules = [path.relative_to(TESTS) for path in TESTS.glob("*/**/*.py")]
    of_subjects = [path for path in modules if path.parts[0] != "support"]
    assert [path for path in of_subjects if len(path.parts) != 2] == []
    assert [path for path in of_subjects if not path.name.startswith(("test_", "conftest"))] == []
    assert {path.name for path in TESTS.glob("*.py")} == {"__init__.py", "conftest.py"}
    assert pytestconfig.getini("pythonpath") == [SOURCE_ROOT, SOURCE_ROOT / "mupq"]

    subjects = sorted({path.parts[0] for path in of_subjects})
    assert [(a, b) for a, b in combinations(subjects, 2) if b == f"{a}s"] == []


def test_a_program_is_built_again_only_when_what_it_is_made_of_changes(tmp_path):
    header, source = tmp_path / "number.h", tmp_path / "main.c"
    source.write_text('#include "number.h"\nint main(void) { return NUMBER + MORE; }\n')

    def build(number, more):
        header.write_text(f"#define NUMBER {number}\n")
        return compiler.program("cc", f"-DMORE={more}", source)

    first = build(1, 0)
    made = first.stat().st_mtime_ns
    assert [attempt(x).returncode for x in (first, build(2, 0), build(2, 4))] == [1, 2, 6]
    assert build(1, 0) == first and first.stat().st_mtime_ns == made


def test_a_failure_is_not_kept(tmp_path):
    def write(path):
        path.touch()
        run("cp", tmp_path / "late", path)

    with pytest.raises(CommandError):
        cache.file(tmp_path, "copy", write)
    (tmp_path / "late").write_text("here now")
    assert cache.file(tmp_path, "copy", write).read_text() == "here now"


def test_a_missing_tool_skips_its_own_tests_only(tmp_path):
    files = ["hw/test_hw_report.py", "hw/test_hw_bus.py", "hw/test_hw_arithmetic.py"]
    files += ["safety/test_safety_fuzz.py", "safety/test_safety_valgrind.py"]
    files += [
        "ship/test_ship_cmake.py",
        "sim/test_sim_vendor.py::test_openocd_parses_the_configuration",
    ]
    options = "-q", "--long", "-p", "no:cacheprovider", f"--basetemp={tmp_path / 'run'}"
    no_tools = {"PATH": str(tmp_path)}
    output = run(sys.executable, "-m", "pytest", *options, *files, cwd=TESTS, env=no_tools)
    for tool in "verilator", "iverilog", "clang", "valgrind", "cmake", "openocd":
        assert f"needs {tool}, which is not installed" in output
    assert " passed" in output
