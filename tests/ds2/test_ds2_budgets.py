"""The limits on a secure element, and their place in the benchmark report."""

import json
import re
import sys

import pytest

from dilithium_lowmem.base.paths import SOURCE_ROOT
from dilithium_lowmem.commands import bench, convert, scheme_bench
from dilithium_lowmem.firmware import build
from dilithium_lowmem.report import document
from dilithium_lowmem.results import store, supplement
from dilithium_lowmem.results.supplement import Supplement
from ds2 import benchmark
from ds2.central import keys, signing
from ds2.central.native import Size
from ds2.central.protocol import Command, Status
from tests.support import commands
from tests.support.ds2.desk import CONTEXT, MESSAGE, commit

RAM_LIMITS = {44: 16 << 10, 65: 20 << 10, 87: 24 << 10}
ATTEMPT_LIMIT = 100_000_000
SCHEME = ["ml-dsa-44-lowmem/asm", "--nospeed", "--nohashing", "--nostack"]


@pytest.mark.parametrize("parameter_set", RAM_LIMITS)
@pytest.mark.sample("44")
def test_the_whole_firmware_fits_its_ram(desk, parameter_set):
    desk.add()
    party = desk.add(simulated=True, largest_set=parameter_set)
    desk.make_key(parameter_set)
    signature, key = desk.sign().signature, keys.load_public_key(desk.key_file)
    assert signing.verify_on(party, key, CONTEXT, [MESSAGE], signature)

    machine, report = party.board.machine, party.hello()
    statics = machine.address("__stack_limit") - machine.address("__ram_start")
    stack = machine.address("__stack_top") - machine.lowest_sp
    assert statics + stack <= RAM_LIMITS[parameter_set]
    assert report.static_bytes == statics > desk.library.size(Size.WORKSPACE, parameter_set)
    assert stack - 64 <= report.stack_bytes <= stack


def test_an_attempt_fits_its_cycles_with_the_message_and_the_framing(desk):
    party = desk.pair()
    desk.make_key()
    accepted = False
    while not accepted:
        before, counted = party.board.machine.cycles, party.link.traffic
        attempt = commit(party)
        party.read(desk.library.size(Size.COMMITMENT, 44))
        accepted = party.request(Command.CHALLENGE, attempt + bytes(64)).status == Status.OK
    party.read(desk.library.size(Size.RESPONSE, 44))
    spent, reported = party.board.machine.cycles - before, (party.link.traffic - counted).cycles
    assert spent <= ATTEMPT_LIMIT
    assert 0.97 * spent < reported < spent


@pytest.mark.long
def test_the_report_carries_a_supplement_and_leaves_the_csv_alone(
    ds2_config, tmp_path, monkeypatch, capsys
):
    table = Supplement("A | title", ["ours", "theirs"], {"RAM*": [12345, None]}, ["A note."])
    monkeypatch.setattr(benchmark, "measure", lambda config, jobs: table)
    where = ["--results-dir", str(tmp_path)]

    def run(command, *arguments, status=0):
        flags = ["--build-dir", str(ds2_config.build_dir)] if command is bench else []
        assert command.main([*arguments, *where, *flags]) == status
        return "".join(capsys.readouterr())

    assert "12,345" in run(bench, "DS2/")
    assert "12,345" in run(convert, "compare")
    assert "has only ds2" in run(convert, "csv", status=1)
    assert "12,345" not in run(bench, *SCHEME)
    assert (
        "# A \\| title\n\n|  | ours | theirs |\n| --- | --: | --: |\n| RAM\\* | 12,345 | - |"
        in run(convert, "md")
    )
    assert json.loads(run(convert, "json"))["supplements"] == {"ds2": table.as_json()}
    assert "needs -p stm32f4discovery" in run(bench, "ds2", "-p", "nucleo-l4r5zi", status=1)

    csv = run(convert, "csv")
    (stored,) = tmp_path.glob("supplements/ds2/*.json")
    for text, message in [("[", "is damaged"), ("{}", "is damaged"), ('{"format": 2}', "upgrade")]:
        stored.write_text(text)
        report = run(convert, "md")
        assert f"warning: {stored}" in report and message in report and "# Size Eval" in report
    stored.unlink()
    assert run(convert, "csv") == csv
    assert "title" not in run(convert, "md")


@pytest.mark.parametrize(
    ("arguments", "included"),
    [
        ([], True),
        (["--exclude", "m4-asm-ntt"], True),
        (["ds2", SCHEME[0]], True),
        (["--exclude", "ds2"], False),
        (["--nospeed"], False),
        (["-p", "mps2-an386"], False),
    ],
)
def test_which_runs_include_it(ds2_config, tmp_path, monkeypatch, arguments, included):
    monkeypatch.setattr(scheme_bench, "measure_all", lambda *_: [])
    monkeypatch.setattr(benchmark, "measure", lambda *_: Supplement("", [], {}, []))
    folders = ["--results-dir", str(tmp_path), "--build-dir", str(ds2_config.build_dir)]
    assert bench.main([*arguments, *folders]) == 0
    assert (tmp_path / "supplements/ds2").exists() == included


def test_the_harness_does_not_import_ds2():
    sources = (SOURCE_ROOT / "mupq").rglob("*.py")
    assert not [path for path in sources if re.search(r"(from|import) ds2", path.read_text())]
    assert "ds2" in supplement.available()


@pytest.mark.long
def test_the_manual_gives_what_the_benchmark_measures(ds2_config, tmp_path):
    folders = ["--results-dir", tmp_path, "--build-dir", ds2_config.build_dir]
    command = [sys.executable, SOURCE_ROOT / "benchmarks.py", "ds2", *folders]
    output = commands.run(*command)
    assert "The work differs" in output and "modelled" in output
    table = store.load_supplements(tmp_path, store.latest(tmp_path)[1])["ds2"]
    assert all(map(int.__le__, table.rows["RAM, bytes"], RAM_LIMITS.values()))
    assert table.rows["attempt, kcycles"][0] * 1000 <= ATTEMPT_LIMIT
    manual = benchmark.MANUAL.read_text()
    if build.settings(ds2_config)["compiler"] not in manual:
        pytest.skip("the manual's figures are another compiler's")
    assert document.supplement_markdown(table) in manual, "run `make ds2-figures`"
