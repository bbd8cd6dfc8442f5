"""The package's imports point one way, and the first release's names still import."""

import ast
import importlib
import re
import sys
from graphlib import TopologicalSorter
from importlib.util import resolve_name
from pathlib import Path

import pytest

import dilithium_lowmem
from dilithium_lowmem.base.paths import PACKAGE, SOURCE_ROOT
from dilithium_lowmem.renamed import RENAMED
from tests.support import commands

TOP = "dilithium_lowmem"
LAYERS = re.findall(r"^ *(\w+)  +\S", dilithium_lowmem.__doc__, re.MULTILINE)  # top to bottom


def module_name(path):
    parts = path.relative_to(PACKAGE.parent).with_suffix("").parts
    return ".".join(parts).removesuffix(".__init__")


MODULES = {module_name(path): path for path in PACKAGE.rglob("*.py")}


def imports_of(source, package):
    """The modules of ours that a file in `package` imports, inside functions too."""
    found = set()
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            found |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            origin = resolve_name("." * node.level + (node.module or ""), package)
            for name in (f"{origin}.{alias.name}" for alias in node.names):
                is_module = name in MODULES or name.removeprefix(f"{TOP}.") in RENAMED
                found.add(name if is_module else origin)
    return {name for name in found if name.startswith(f"{TOP}.")}


IMPORTS = {
    name: imports_of(path.read_text(), module_name(path.parent / "__init__.py"))
    for name, path in MODULES.items()
}


def imports_from_above(module, imported):
    layer = LAYERS.index(module.split(".")[1])
    return {name for name in imported if name.split(".")[1] not in LAYERS[layer:]}


def released_names():
    text = Path(__file__).with_name("released_names.txt").read_text().replace("\n    ", " ")
    lines = [line.split() for line in text.splitlines() if not line.startswith("#")]
    return {module: names for module, *names in lines}


def run_fresh(program, *flags):
    command = [sys.executable, *flags, "-c", program]
    commands.run(*command, cwd=PACKAGE.parent)


def test_every_module_is_in_a_layer_that_the_docstring_lists():
    assert {path.parent.name for path in PACKAGE.glob("*/__init__.py")} == set(LAYERS)
    assert {path.stem for path in PACKAGE.glob("*.py")} == {"__init__", "__main__", "renamed"}


@pytest.mark.parametrize("layer", LAYERS)
def test_a_layer_imports_nothing_from_above(layer):
    modules = [name for name in MODULES if name.split(".")[1:2] == [layer]]
    assert modules
    for module in modules:
        assert not imports_from_above(module, IMPORTS[module]), module


@pytest.mark.parametrize(
    "source",
    [
        "from ..report import figures",
        "from .. import report",
        "import dilithium_lowmem.report.figures",
        "def late():\n    from ..report.figures import describe",
        "from .. import store",
    ],
)
def test_an_import_from_above_would_be_noticed(source):
    assert imports_from_above(f"{TOP}.run.qemu", imports_of(source, f"{TOP}.run"))


def test_no_modules_import_each_other():
    assert set(TopologicalSorter(IMPORTS).static_order()) == set(MODULES)


def test_our_own_code_uses_no_old_name():
    folders = ("ds2", "examples", "hw", "tools")
    paths = [path for name in folders for path in (SOURCE_ROOT / name).rglob("*.py")]
    assert paths
    for path in paths:
        assert imports_of(path.read_text(), "outside.inner") <= set(MODULES), path


def test_every_name_of_the_first_release_imports():
    released = released_names()
    assert {f"{TOP}.{old}" for old in RENAMED} <= set(released)
    for module, names in released.items():
        assert set(names) <= set(dir(importlib.import_module(module))), module


def test_an_old_name_is_the_same_module_as_the_new_one():
    for old, new in RENAMED.items():
        module = importlib.import_module(f"{TOP}.{old}")
        assert module is importlib.import_module(f"{TOP}.{new}")
        assert module.__name__ == module.__spec__.name == f"{TOP}.{new}"


def test_each_form_of_import_finds_an_old_name_in_a_fresh_program():
    run_fresh(
        "from dilithium_lowmem.build import Config\n"
        "from dilithium_lowmem import keyfile\n"
        "from dilithium_lowmem.vectors import command\n"
        "import dilithium_lowmem.store\n"
        "assert dilithium_lowmem.store.build.Config is Config\n"
        "assert dilithium_lowmem.parse is dilithium_lowmem.store.parse\n"
    )


def test_an_old_name_needs_no_more_packages_than_its_module():
    run_fresh("from dilithium_lowmem import checkout, errors, parse", "-S")


def test_a_name_that_never_existed_is_still_an_error():
    with pytest.raises(ModuleNotFoundError):
        importlib.import_module(f"{TOP}.builds")
    assert not hasattr(dilithium_lowmem, "builds")
