"""The package's imports point one way."""

import ast
import re
from graphlib import TopologicalSorter
from importlib.util import resolve_name

import pytest

import dilithium_lowmem
from dilithium_lowmem.base.paths import PACKAGE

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
                found.add(name if name in MODULES else origin)
    return {name for name in found if name.startswith(f"{TOP}.")}


IMPORTS = {
    name: imports_of(path.read_text(), module_name(path.parent / "__init__.py"))
    for name, path in MODULES.items()
}


def imports_from_above(module, imported):
    layer = LAYERS.index(module.split(".")[1])
    return {name for name in imported if name.split(".")[1] not in LAYERS[layer:]}


def test_every_module_is_in_a_layer_that_the_docstring_lists():
    assert {path.parent.name for path in PACKAGE.glob("*/__init__.py")} == set(LAYERS)
    assert {path.stem for path in PACKAGE.glob("*.py")} == {"__init__", "__main__"}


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
    ],
)
def test_an_import_from_above_would_be_noticed(source):
    assert imports_from_above(f"{TOP}.run.qemu", imports_of(source, f"{TOP}.run"))


def test_no_modules_import_each_other():
    assert set(TopologicalSorter(IMPORTS).static_order()) == set(MODULES)
