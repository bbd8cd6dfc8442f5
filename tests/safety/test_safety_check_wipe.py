"""`make check-wipe`, the analysis behind it, and the margins of backend/stack_depth.h."""

import re
import shutil

import pytest

from dilithium_lowmem.base.paths import SOURCE_ROOT
from dilithium_lowmem.commands import check_wipe
from dilithium_lowmem.stack.code import UnboundedError
from dilithium_lowmem.stack.graph import CallGraph
from tests.support import tools
from tests.support.commands import attempt, run
from tests.support.library import SELF_TEST_FRAMES, SELF_TESTS
from tools import stack_survey
from tools.budgets import stored
from tools.stack_survey import Build

RV32_LIMIT = 640
M4 = stack_survey.CORES["m4"]
SMALL = f"{M4} -Os -DDILITHIUM_ONLY_ALGORITHM=44 -DDILITHIUM_ONLY_SETTING=DILITHIUM_TINY"

# The large frame is too large for an immediate operand on ARMv6-M and on RISC-V.
PROGRAM = """
#define FRAME(name, bytes, then) __attribute__((noinline)) static void name(void) \\
    { char a[bytes]; then; __asm__ volatile("" : : "r"(a) : "memory"); }
void (*volatile callback)(void);
volatile int n;
FRAME(wipe_traces, 256, )
FRAME(large, 5000, )
FRAME(asks_the_user, 16, callback())
FRAME(middle, 96, large(); large(); large(); asks_the_user())
void dilithium_entry(void) { middle(); wipe_traces(); n = 0; }
void grows(void) { volatile char a[n]; a[0] = 0; }
"""


def probe_of(build):
    if not shutil.which(build.probe.compiler[0]):
        tools.lacking(f"{build.probe.compiler[0]}, which is not installed")
    return build.probe


def small_program(directory, compiler, core, words):
    compile_, link = probe_of(Build("library", compiler, core, words)).tools()
    (directory / "x.c").write_text(PROGRAM)
    run(*compile_, "-fstack-usage", "-c", "x.c", cwd=directory)
    run(*link, "-nostartfiles", "-Wl,--no-gc-sections,-e,0", "x.o", "-o", "x.elf", cwd=directory)
    return directory / "x.elf"


@pytest.mark.parametrize("words", ["-O0", "-O2", "-Os fp", "-Oz"])
@pytest.mark.parametrize("core", ["m0", "m4", pytest.param("rv32", marks=pytest.mark.long)])
@pytest.mark.parametrize("compiler", ["gcc", "clang"])
@pytest.mark.sample("gcc-m0--Os fp", "clang-m0--O0", "clang-m4--Oz", "gcc-m4--O2")
def test_the_frames_are_those_that_the_compiler_reports(compiler, core, words, tmp_path):
    graph = CallGraph(small_program(tmp_path, compiler, core, words))
    reported = dict(re.findall(r":(\w+)\t(\d+)", (tmp_path / "x.su").read_text()))
    [wipe] = graph.wipes()
    assert wipe.chain.frames == tuple((x, int(reported[x])) for x in ("middle", "large"))
    assert wipe.depth == int(reported["wipe_traces"])
    assert wipe.chain.pointer_callers == {"asks_the_user"}
    with pytest.raises(UnboundedError, match="unknown amount"):
        graph.depth("grows")


def test_only_the_named_functions_may_call_through_a_pointer(tmp_path):
    elf = small_program(tmp_path, "gcc", "m4", "-O2")
    assert CallGraph(elf, pointer_callers={"asks_the_user"}).depth("middle") > 5000
    with pytest.raises(UnboundedError, match="asks_the_user calls through a pointer"):
        CallGraph(elf, pointer_callers={"middle"}).depth("middle")


def test_a_linked_program_is_checked_as_it_is(tmp_path, capsys):
    assert check_wipe.main(["--elf", str(small_program(tmp_path, "gcc", "m4", "-O2"))]) == 1
    output, error = capsys.readouterr()
    assert "through a pointer by asks_the_user" in output and "dilithium_entry" in output
    assert re.search(r"-DDILITHIUM_STACK_WIPE_BYTES=51\d\d", error)


def test_a_wrong_input_is_named(tmp_path, capsys):
    run("arm-none-eabi-strip", small_program(tmp_path, "gcc", "m4", "-O2"))
    for argument, message in [
        (f"--elf={tmp_path}/x.elf", "no symbols"),
        (f"--elf={tmp_path}/x.o", "object file"),
        (f"--elf={tmp_path}/x.c", "not a whole ELF"),
        (f"--elf={tmp_path}/none", "No such file"),
        (f"--scheme={tmp_path}", "no api.h"),
        ("--cc=cc", "neither 32-bit Arm nor RISC-V"),
    ]:
        assert check_wipe.main([argument]) == 1
        assert message in capsys.readouterr().err


def make(*words):
    return attempt("make", "-s", "-o", "setup", *words, cwd=SOURCE_ROOT)


@pytest.mark.long
def test_a_shortfall_names_a_figure_that_covers_it():
    short = make("check-wipe", f"CFLAGS={SMALL} -DDILITHIUM_STACK_WIPE_BYTES=97")
    assert short.returncode != 0 and ", wipe 104, margin -" in short.stdout  # rounded up
    [advice] = re.findall(r"-DDILITHIUM_STACK_WIPE_BYTES=\d+", short.stderr)
    covered = make("check-wipe", f"CFLAGS={SMALL} {advice}")
    assert covered.returncode == 0 and "dilithium_sign\n" in covered.stdout
    assert 0 <= int(covered.stdout.split()[-1]) < check_wipe.STEP


@pytest.mark.parametrize("build", stack_survey.builds(), ids=str)
@pytest.mark.sample("tiny gcc m4 -O1")
def test_every_surveyed_build_has_its_margin(build):
    probe_of(build)
    result = stack_survey.measure(build)
    assert result.spare >= 0, result
    if (build.subject, build.core) == ("library", "rv32") and "-O0" not in build.words:
        self_tests = [result.stack.pop(name) for name in SELF_TESTS]
        assert max(result.stack.values()) <= RV32_LIMIT
        assert max(self_tests) < RV32_LIMIT + SELF_TEST_FRAMES


@pytest.mark.parametrize("words", ["-Os", "-O2", "-Os asm", "-O2 asm"])
@pytest.mark.sample("-Os")
def test_the_least_workspaces_keep_to_tiny_s_limits_through_the_library(words, tmp_path):
    budgets = stored.load()
    if stored.compiler() != budgets["compiler"]:
        pytest.skip(f"bytes are budgeted for GCC {budgets['compiler']}")
    probe = probe_of(Build("library", "gcc", "m4", words))
    graph = CallGraph(probe.link(tmp_path))
    limits = budgets["limits"]["tiny"]["stack"][0]
    for name, limit in zip(("keygen", "sign", "verify"), limits, strict=True):
        room = limit - graph.depth(f"dilithium_{name}")
        (tmp_path / "fits.c").write_text(
            '#include "dilithium.h"\n'
            f"_Static_assert(DILITHIUM_{name.upper()}_WORKSPACE_BYTES(87, DILITHIUM_TINY)"
            f' <= {room}, "{name} is over its limit");\n'
        )
        include = f"-I{SOURCE_ROOT}/common/dilithium/include"
        run(*probe.tools()[0], include, "-fsyntax-only", tmp_path / "fits.c")
