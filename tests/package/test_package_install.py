"""The package as pip installs it, from a wheel and from a git URL.

Unless marked `long`, an environment borrows the dependencies of the one that runs the tests.
"""

import ast
import json
import os
import re
import shutil
import sys
import sysconfig
import venv
from importlib import metadata

import pytest

from dilithium_lowmem.__main__ import COMMANDS
from dilithium_lowmem.base.paths import PACKAGE, SOURCE_ROOT
from tests.support.commands import attempt, run

SAMPLE = "ml-dsa-44-lowmem/opt"
OFFLINE = ("--no-index", "--no-deps", "--no-build-isolation")


def build(source, target, directory):
    run(sys.executable, "-m", "hatchling", "build", "-t", target, "-d", directory, cwd=source)
    (artifact,) = directory.iterdir()
    return artifact


class Installation:
    def __init__(self, directory, requirement, borrow=True):
        self.prefix = directory / "my env"
        self.work = directory / "my work"
        self.cache = directory / "my cache"
        self.work.mkdir()
        venv.create(self.prefix, symlinks=True)
        (self.site,) = self.prefix.glob("lib/python*/site-packages")
        if borrow:
            (self.site / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
        pip = (sys.executable, "-m", "pip", "--python", self.prefix / "bin/python")
        run(*pip, "install", *(OFFLINE if borrow else ()), requirement)

    def run(self, *args, status=0, path=os.environ["PATH"]):
        environment = {"PATH": str(path), "XDG_CACHE_HOME": str(self.cache)}
        command = [self.prefix / "bin/dilithium-lowmem", *args]
        done = attempt(*command, cwd=self.work, env=environment)
        assert done.returncode == status and "Traceback" not in done.stderr, done.stderr
        return done.stderr if status else done.stdout

    def files(self):
        return {path: path.lstat().st_mtime_ns for path in self.prefix.rglob("*")}


@pytest.fixture(scope="module")
def checkout(tmp_path_factory):
    """The work tree as a repository of its own, so that uncommitted changes are tested too."""
    root = tmp_path_factory.mktemp("checkout")
    for name in ("common", "crypto_sign", "ldscripts", "mupq"):
        ignore = shutil.ignore_patterns("__pycache__")
        shutil.copytree(SOURCE_ROOT / name, root / name, ignore=ignore)
    for name in ("Makefile", "LICENSE", "README.md", "pyproject.toml", ".gitignore"):
        shutil.copy(SOURCE_ROOT / name, root)
    git = ("git", "-c", "user.name=test", "-c", "user.email=", "-c", "commit.gpgsign=false")
    for arguments in (["init"], ["add", "."], ["commit", "-m", "Test"]):
        run(*git, *arguments, cwd=root)
    return root


@pytest.fixture(scope="module")
def commit(checkout):
    return run("git", "rev-parse", "--short=12", "HEAD", cwd=checkout).strip()


@pytest.fixture(scope="module")
def wheel(checkout, tmp_path_factory):
    return build(checkout, "wheel", tmp_path_factory.mktemp("dist"))


@pytest.fixture(scope="module")
def installed(wheel, tmp_path_factory):
    return Installation(tmp_path_factory.mktemp("wheel"), wheel)


def assert_does_the_main_job(installation, commit):
    before = installation.files()
    assert "modelled" in installation.run("bench", SAMPLE, "-i1", "--run", "sim")
    (description,) = installation.work.glob("benchmarks/runs/*.json")
    assert json.loads(description.read_text())["commit"] == commit
    assert "ml-dsa-44-lowmem (1 executions)" in installation.run("report", "md")
    assert installation.files() == before


def test_the_wheel_benchmarks_from_any_directory(installed, commit):
    assert_does_the_main_job(installed, commit)
    assert list(installed.cache.glob("dilithium-lowmem/builds/**/*.elf"))


@pytest.mark.long
def test_the_other_commands_work_and_leave_the_installation_alone(installed):
    before = installed.files()
    assert "1 passed" in installed.run("test", SAMPLE, "-p", "mps2-an386")
    assert "1 of 1" in installed.run("vectors", SAMPLE, "-p", "mps2-an386")
    installed.run("export", "--no-skiplist", "pqm4")
    assert "Apache" in (installed.work / "pqm4/crypto_sign/ml-dsa-87/m4ftiny/LICENSE").read_text()
    (installed.work / "key").write_bytes(bytes(range(32)) * 41)
    assert "level 2" in installed.run("table", "key", "table.bin", "--entries", "1")
    assert installed.files() == before


@pytest.mark.long
def test_a_git_url_installs_the_same_files_as_the_wheel(checkout, commit, installed, tmp_path):
    def contents(installation):
        package = installation.site / "dilithium_lowmem"
        files = [path for path in package.rglob("*") if path.is_file() and path.suffix != ".pyc"]
        return {path.relative_to(package): path.read_bytes() for path in files}

    from_git = Installation(tmp_path, f"git+{checkout.as_uri()}")
    assert from_git.run("--version").endswith(f"commit {commit}\n")
    assert contents(from_git) == contents(installed)
    own = [path for path in (checkout / "mupq/dilithium_lowmem").rglob("*") if path.is_file()]
    assert {p.relative_to(checkout / "mupq/dilithium_lowmem") for p in own} < {*contents(from_git)}


def test_an_sdist_gives_the_same_wheel(checkout, wheel, tmp_path):
    archive = build(checkout, "sdist", tmp_path / "sdist")
    run("tar", "xf", archive, cwd=tmp_path)
    source = tmp_path / archive.name.removesuffix(".tar.gz")
    assert build(source, "wheel", tmp_path / "wheel").read_bytes() == wheel.read_bytes()


def test_without_tools_it_says_what_to_install_and_still_helps(installed, tmp_path):
    message = installed.run("bench", status=1, path=tmp_path)
    assert "apt install make gcc-arm-none-eabi libnewlib-arm-none-eabi" in message
    for name in COMMANDS:
        assert f"usage: dilithium-lowmem {name} " in installed.run(name, "--help", path=tmp_path)
    assert "did you mean 'bench'?" in installed.run("benchmarks", status=2)

    (tmp_path / "make").symlink_to(shutil.which("make"))
    (tmp_path / "arm-none-eabi-gcc").symlink_to(shutil.which("false"))
    assert "apt install libnewlib-arm-none-eabi`" in installed.run("test", status=1, path=tmp_path)


def test_every_import_is_a_declared_dependency(installed):
    def canonical(requirement):
        return re.match(r"[\w.-]+", requirement)[0].lower().replace("_", "-")

    imported = set()
    for source in PACKAGE.rglob("*.py"):
        for node in ast.walk(ast.parse(source.read_text())):
            if isinstance(node, ast.Import):
                imported |= {alias.name.partition(".")[0] for alias in node.names}
            elif isinstance(node, ast.ImportFrom) and node.level == 0:
                imported.add(node.module.partition(".")[0])
    owners = metadata.packages_distributions()
    foreign = imported - sys.stdlib_module_names - {"dilithium_lowmem"}
    (information,) = installed.site.glob("dilithium_lowmem-*.dist-info")
    declared = set(map(canonical, metadata.Distribution.at(information).requires))
    assert {canonical(owners[name][0]) for name in foreign} == declared
    pins = (SOURCE_ROOT / "requirements.txt").read_text().splitlines()
    assert declared <= {canonical(line) for line in pins if "==" in line}


@pytest.mark.long
def test_a_git_url_with_downloaded_dependencies(checkout, commit, tmp_path):
    installation = Installation(tmp_path, f"git+{checkout.as_uri()}", borrow=False)
    assert_does_the_main_job(installation, commit)
