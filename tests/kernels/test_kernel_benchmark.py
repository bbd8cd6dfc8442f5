"""benchmarks.py --kernels, as a user runs it."""

import re
import shutil
import sys
from itertools import takewhile

import pytest

from dilithium_lowmem import sim
from dilithium_lowmem.base.errors import TranscriptError
from dilithium_lowmem.base.paths import SOURCE_ROOT
from dilithium_lowmem.commands import kernels
from dilithium_lowmem.firmware import build
from dilithium_lowmem.firmware.select import select
from tests.support.commands import attempt, run
from tests.support.project import Project

ASM, OPT = "ml-dsa-44-lowmem/asm", "ml-dsa-44-lowmem/opt"
KERNELS = [
    "Keccak permutation",
    "extracting 168 bytes",
    "NTT",
    "inverse NTT",
    "multiply-accumulate",
]
KERNELS += ["c*s by sparse schoolbook", "c*s by small NTT", "c*s by Kronecker", "c*t0 by NTT"]


def benchmark(*arguments):
    return attempt(sys.executable, SOURCE_ROOT / "benchmarks.py", "--kernels", *arguments)


def products(rows):
    return [name for name in rows if name.startswith("c*")]


def tables(*arguments):
    """By implementation and kernel: cycles, scratch, stack and RAM, with None for a dash."""
    done = benchmark(*arguments)
    assert done.returncode == 0, done.stderr
    found = {}
    for table in done.stdout.split("Kernels of ")[1:]:
        name, _, _, *lines = table.strip().splitlines()
        rows = (re.split(r"\s{2,}", line.replace(",", "")) for line in takewhile(bool, lines))
        found[name] = {row[0]: [None if x == "-" else int(x) for x in row[1:]] for row in rows}
    return done.stdout, found


@pytest.mark.long
def test_simulator_reports_modelled_cycles_and_ram():
    text, found = tables(ASM, OPT)
    assert "modelled cycles" in text
    assert list(found) == [ASM, OPT]
    for rows in found.values():
        assert list(rows) == KERNELS
        assert all(cycles > 0 for cycles, *_ in rows.values())
        for name in products(rows):
            _, scratch, stack, ram = rows[name]
            assert 1024 <= scratch <= 1280  # the product itself, and at most the spare quarter
            assert 0 < stack < 512
            assert ram == scratch + stack
        assert rows["c*s by small NTT"][1] == 1024
        assert rows["c*t0 by NTT"][1] == 1280
    assert found[ASM]["NTT"][0] < found[OPT]["NTT"][0]

    # The firmware's clock against the simulator's own count of the same call.
    machine = sim.Machine(build.build(*select([ASM]), "kernels", build.Config()))
    direct = machine.call("KeccakF1600_StatePermute", machine.allocate(200))
    assert abs(found[ASM]["Keccak permutation"][0] - direct.cycles) <= 8


@pytest.mark.long
def test_qemu_reports_ram_and_no_cycles():
    _, found = tables(ASM, "-p", "mps2-an386")
    assert [row[0] for row in found[ASM].values()] == [None] * len(found[ASM])
    assert all(found[ASM][name][3] > 1024 for name in products(found[ASM]))


@pytest.mark.long
def test_another_commits_kernels_are_compared_first(tmp_path):
    project = Project(tmp_path / "my checkout")
    shutil.copytree(SOURCE_ROOT / "crypto_sign" / ASM, project.root / "crypto_sign" / ASM)
    program = project.root / "mupq/firmware/kernels.c"
    today = program.read_text()
    program.write_text(today.replace('"NTT"', '"transform"'))
    identity = "-c", "user.name=test", "-c", "user.email="
    for words in (["init", "-q"], ["add", "-A"], [*identity, "commit", "-qm", "before"]):
        run("git", *words, cwd=project.root)
    program.write_text(today)
    done = project.script("benchmarks.py", ASM, "--kernels", "--against", "HEAD")
    first = done.stdout.partition("Kernels of")[0]
    assert re.search(r"^Keccak permutation +\+0 ", first, re.MULTILINE), done.stderr
    assert re.search(r"^transform +-[\d,]+ +[\d,]+ +-$", first, re.MULTILINE)


def test_profile_is_refused():
    done = benchmark(ASM, "--profile")
    assert done.returncode != 0
    assert "--profile" in done.stderr


@pytest.mark.parametrize(
    ("lines", "cause"),
    [("#", "0 executions"), ("ERROR the ways to compute c*s disagree\n#", "disagree")],
)
def test_bad_transcript_is_refused(lines, cause):
    with pytest.raises(TranscriptError, match=cause):
        kernels.read(f"=====\n{lines}\n")
