"""benchmarks.py --workspace, --whole-job and --public-table."""

import json

import pytest

from dilithium_lowmem.base.paths import SOURCE_ROOT
from dilithium_lowmem.bench import library, workspace
from dilithium_lowmem.bench.measure import Measurement
from dilithium_lowmem.commands import bench, convert, library_bench, scheme_bench
from dilithium_lowmem.firmware import parse
from dilithium_lowmem.results import store
from tests.support import commands
from tests.support.project import MOCK
from tests.support.results import load_latest

ASM = "ml-dsa-44-lowmem/asm"
ONE_SPEED_RUN = "--nostack", "--nosize", "--nohashing", "-i", "1", "-j", "1"


@pytest.fixture
def run(tmp_path, capsys):
    def command(*arguments, status=0, main=bench.main):
        try:
            ended = main([*map(str, arguments), "--results-dir", str(tmp_path / "results")])
        except SystemExit as error:
            ended = error.code
        printed = capsys.readouterr()
        assert ended == status, printed.err
        text = printed.err if status else printed.out
        return "\n".join(" ".join(line.split()) for line in text.splitlines())

    return command


@pytest.mark.parametrize(
    ("text", "sizes"),
    [
        ("2384", [2384]),
        ("8192,4096", [8192, 4096]),
        (" 4K, 8 KiB,16kib, 5000 B", [4096, 8192, 16384, 5000]),
        ("4096,4k,4103", [4096]),
    ],
)
def test_sizes_are_read_as_people_type_them(text, sizes):
    assert workspace.sizes(text) == sizes


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        *(
            (text, "is no size")
            for text in ("", "4096,", "big", "-4096", "4.5K", "4KB", "9" * 5000)
        ),
        ("4096 -DX", "is no size"),
        ("2383", "2383 bytes are too few: signing needs 2384"),
        ("0", "too few"),
        ("8,192", "not thousands"),
    ],
    ids=lambda each: each[:20],
)
def test_a_wrong_size_is_refused(run, text, cause):
    assert cause in run(f"--workspace={text}", status=2)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--workspace", "4K,112K"], "114688 bytes does not fit"),
        (["--workspace", "4K", "-p", "stm32vldiscovery"], "does not fit"),
        (["--workspace", "2384", "dilithium2aes-lowmem"], "needs a workspace of 2464"),
        (["--workspace", "4K", "--kernels"], "--kernels takes no --workspace"),
        (["--workspace", "4K", "ds2"], "takes no ds2"),
        (["--workspace", "4K", "--cflags=-DDILITHIUM_WORKSPACE_BYTES=8192"], "in --cflags"),
        (["--workspace", "4K", "--scheme-dir", MOCK], "not this project's"),
        (["--whole-job", "dilithium2-lowmem"], "is for ML-DSA"),
        (["--public-table", "--profile"], "takes no --profile"),
    ],
)
def test_what_cannot_run_is_refused_before_any_build(run, tmp_path, arguments, cause):
    assert cause in run(*arguments, "--build-dir", tmp_path / "builds", status=1)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("header", "smallest"),
    [("api/api.h", workspace.SMALLEST), ("extras/aes/software.h", workspace.AES_EXTRA)],
)
def test_the_smallest_size_is_the_librarys(tmp_path, header, smallest):
    size = "AES_EXTRA_BYTES" if "aes" in header else "DILITHIUM_SIGN_WORKSPACE_BYTES(87, 1)"
    source = tmp_path / "size.c"
    source.write_text(f'#include "dilithium/{header}"\n_Static_assert({size} == {smallest}, "");\n')
    includes = [f"-I{SOURCE_ROOT / each}" for each in ("common", "common/keccak")]
    commands.run("arm-none-eabi-gcc", "-fsyntax-only", *includes, source)


@pytest.mark.long
def test_each_size_is_a_configuration_of_its_own(project, tmp_path):
    def script(name, *arguments):
        done = project.script(name, "--results-dir", tmp_path, *arguments)
        assert done.returncode == 0, done.stderr
        return done.stdout

    output = script("benchmarks.py", "mock/opt", "--workspace", "4096,8K", *ONE_SPEED_RUN)
    last = output.partition("By workspace; cycles are modelled")[2].splitlines()[2:]
    assert [row.split()[:2] for row in last] == [["mock/opt", "4,096"], ["mock/opt", "8,192"]]
    known = store.configurations(tmp_path)
    assert [(each.workspace_bytes, len(runs)) for each, runs in known.items()] == [
        (4096, 1),
        (8192, 1),
    ]
    for form in ("csv", "json"):
        before = tmp_path / f"before.{form}"
        before.write_text(script("convert_benchmarks.py", form, "--config", "ws4096B"))
        compared = " ".join(
            script("convert_benchmarks.py", "compare", "--baseline", before).split()
        )
        assert "workspaces differ: ours is 8192 bytes, the baseline's is 4096 bytes" in compared


@pytest.mark.long
def test_the_size_reaches_the_scheme(run, tmp_path):
    run(ASM, "--workspace", "2384,6K", "--nospeed", "--nohashing", "--nosize")
    for size in (2384, 6144):
        _, results = load_latest(tmp_path / "results", f"ws{size}B")
        assert all(size < each < size + 600 for each in results["stack"][ASM][0].values())


@pytest.fixture
def invented_figures(monkeypatch):
    """Stands in for the measurements, which tests/budgets makes."""
    figures = {
        library.whole_job: library.WholeJob([1000, 2000, 3000], [3072, 3072, 2896], [8, 16, 24]),
        library.public_table: [library.TabledVerification(2288, 300, 16784, 4000, 9000)],
    }

    def run_all(function, tasks, **_):
        return [(task, figures[function]) for task in tasks]

    def measure_all(tasks, _):
        record = dict.fromkeys(parse.CYCLES, 1000)
        return [(task.implementation.name, Measurement({"speed": [record]})) for task in tasks]

    monkeypatch.setattr(library_bench, "run_all", run_all)
    monkeypatch.setattr(scheme_bench, "measure_all", measure_all)


def test_a_run_of_all_schemes_ends_with_the_whole_job_and_stores_it(run, invented_figures):
    printed = run("--exclude", "ds2", "dilithium2aes-lowmem", *ONE_SPEED_RUN)
    for text in (printed, run("compare", main=convert.main)):
        assert "ML-DSA-87, sign from a seed 2 3,072 16 0 3,088" in text
        assert "ML-DSA-87, m4fstack sign 30,812 - 8,144 9,523 17,667" in text
        assert "ML-DSA-44, workspace of 2,288 4 9 300 16,784" in text
    stored = json.loads(run("json", main=convert.main))["supplements"]
    assert set(stored) == {"whole-job", "public-table"}


def test_a_run_of_one_scheme_does_not(run, invented_figures):
    assert "whole job" not in run(ASM, *ONE_SPEED_RUN)


@pytest.mark.long
def test_both_take_a_workspace_and_run_on_qemu(run):
    arguments = ASM, "-p", "mps2-an386", "-i", "1"
    text = run(*arguments, "--whole-job", "--public-table", "--workspace", "4K")
    assert "sign from a seed - 4,096" in text and "workspace of 4,096 - -" in text
    assert "too small" in run(*arguments, "--whole-job", "--workspace", "2384", status=1)
