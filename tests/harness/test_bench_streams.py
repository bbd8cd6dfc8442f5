"""benchmarks.py with pipes for files, with another commit, and with schemes that lack something."""

import hashlib
import json
import re
import shlex
import sys

import pytest

from dilithium_lowmem.base.errors import TranscriptError
from dilithium_lowmem.bench import inputs
from tests.support.commands import attempt, run
from tests.support.project import Project

QUICK = "mock/opt", "-o", "debug", "-i", "1", "--nostack"


def shell(project, line):
    script = shlex.join([sys.executable, str(project.root / "benchmarks.py"), *QUICK])
    return attempt("bash", "-c", f"{script} {line}", cwd=project.root.parent)


def test_inputs_from_a_pipe_and_output_to_a_closed_one(project, tmp_path):
    api = (project.root / "crypto_sign/mock/opt/api.h").read_text()
    algorithm = re.search(r'CRYPTO_ALGNAME "(.*)"', api)[1]
    data = json.dumps({algorithm: [{"seed": "11" * 32, "message": "22" * 59}]})
    results = shlex.quote(str(tmp_path))
    done = shell(project, f"--results-dir {results} --inputs <(echo -n '{data}') 2>&1 | head -c1")
    assert done.stdout == "P"
    (description,) = tmp_path.glob("runs/*.json")
    digest = hashlib.sha256(data.encode()).hexdigest()
    assert json.loads(description.read_text())["inputs"] == f"sha256:{digest}"
    assert len(list(tmp_path.glob("speed/crypto_sign/mock/opt/*"))) == 1


@pytest.mark.parametrize(
    ("source", "complaint"),
    [("/dev/zero", "over 16777216 bytes"), ("<(printf '[%.0s' {1..100000})", "32 levels deep")],
)
def test_inputs_past_the_limits_are_refused(project, source, complaint):
    done = shell(project, f"--inputs {source}")
    assert done.returncode == 1 and complaint in done.stderr and "Traceback" not in done.stderr


@pytest.mark.parametrize("said", ["", "inputs:\n1\n"])
def test_firmware_with_other_inputs_is_refused(said):
    with pytest.raises(TranscriptError, match="did not confirm the inputs"):
        inputs.check_that_they_ran(inputs.draw(1), f"=====\n{said}#\n")


def test_an_unknown_commit_is_named(project):
    done = project.script("benchmarks.py", *QUICK, "--against=--all")
    assert done.returncode == 1 and "--against" in done.stderr


@pytest.mark.long
def test_another_commit_is_measured_beside_the_working_tree(tmp_path):
    project = Project(tmp_path / "my checkout")
    identity = "-c", "user.name=test", "-c", "user.email="
    for words in (["init", "-q"], ["add", "-A"], [*identity, "commit", "-qm", "before"]):
        run("git", *words, cwd=project.root)
    with (project.root / "crypto_sign/mock/opt/sign.c").open("a") as source:
        source.write("const char ballast[100000] = {1};\n")
    done = project.script("benchmarks.py", *QUICK, "--against", "HEAD")
    assert done.returncode == 0 and "Baseline: commit " in done.stdout, done.stderr
    *_, row = (line.split() for line in done.stdout.splitlines() if line.count("mock/opt") == 2)
    assert row[2:5] == ["1.000"] * 3 and float(row[-1]) > 10
    assert done.stdout.index("Difference of mock/opt") < done.stdout.index("Cycles, modelled")
    assert "Warning" not in done.stdout and "Keccaks differ" not in done.stdout

    with (project.root / "common/keccak/fips202.c").open("a") as source:
        source.write("/* edited */\n")
    said = " ".join(project.script("benchmarks.py", *QUICK, "--against", "HEAD").stdout.split())
    assert "The Keccaks differ: ours is this project's, the baseline's is that commit's." in said


@pytest.mark.parametrize(
    ("lines", "missing"),
    [
        ('#include "compat.h"\n#include "sha2.h"', "it needs sha2.h, which"),
        ("int sha256(void);\n#define randombytes(...) sha256()", "it needs sha256, which"),
        ("#include <stdlib.h>\n#define randombytes(...) (int)malloc(1)", "C library's heap"),
    ],
    ids=["header", "function", "heap"],
)
@pytest.mark.sample("header")
def test_what_an_outside_scheme_lacks_is_named(project, tmp_path, lines, missing):
    directory = tmp_path / "outside/ref"
    directory.parent.mkdir()
    project.add("outside/ref").rename(directory)
    source = directory / "sign.c"
    head, include, rest = source.read_text().partition('#include "randombytes.h"\n')
    source.write_text(f"{head}{include}{lines}\n{rest}")
    done = project.script("benchmarks.py", "outside/ref", *QUICK[1:], "--scheme-dir", directory)
    assert done.returncode == 1 and missing in done.stderr
