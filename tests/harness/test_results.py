"""Selection, parsing and the stored format, without firmware."""

import json
from dataclasses import replace
from pathlib import Path

import pytest

from dilithium_lowmem.base.errors import HarnessError, TranscriptError
from dilithium_lowmem.firmware import parse
from dilithium_lowmem.firmware.select import select
from dilithium_lowmem.report import pqm4
from dilithium_lowmem.results import store
from tests.support import wire
from tests.support.results import load_latest

START = "=" * 26 + "\n"
SPEED = wire.figures({"keypair cycles:": 1, "sign cycles:": 20, "verify cycles:": 300})
RECORD = {"keypair cycles:": 1, "sign cycles:": 20, "verify cycles:": 300}

# Format 1 is released: this description must stay readable.
FORMAT_1 = {
    "format": 1,
    "platform": "stm32f4discovery",
    "runner": "sim",
    "cycles": "modelled",
    "clock_hz": 24000000,
    "compiler": "gcc",
    "flags": "-O3",
    "commit": None,
    "inputs": "default",
}


@pytest.fixture
def stored(tmp_path):
    (tmp_path / "runs").mkdir()
    (tmp_path / "runs/20200101000000.json").write_text(json.dumps(FORMAT_1))
    (tmp_path / "speed/crypto_sign/a/opt").mkdir(parents=True)
    (tmp_path / "speed/crypto_sign/a/opt/20200101000000_0").write_text(SPEED)
    return tmp_path


@pytest.mark.parametrize(
    ("names", "exclude", "expected"),
    [
        ([], False, ["a/asm", "a/opt", "m4-asm-ntt/a"]),
        (["a"], False, ["a/asm", "a/opt"]),
        (["m4-asm-ntt/a", "crypto_sign/a/opt/"], False, ["a/opt", "m4-asm-ntt/a"]),
        (["a/opt"], True, ["a/asm", "m4-asm-ntt/a"]),
    ],
)
def test_selection(tmp_path, names, exclude, expected):
    for name in ("a/opt", "a/asm", "m4-asm-ntt/a"):
        (tmp_path / "crypto_sign" / name).mkdir(parents=True)
        (tmp_path / "crypto_sign" / name / "api.h").touch()
    assert [each.name for each in select(names, exclude=exclude, root=tmp_path)] == expected


def test_noise_and_crlf_are_tolerated():
    transcript = f"\0# ERROR =x\n{START}{SPEED}+\n#\n".replace("\n", "\r\n")
    assert parse.records("speed", transcript, 1) == [RECORD]


@pytest.mark.parametrize(
    ("transcript", "message"),
    [
        ("", "no start marker"),
        (f"{START}{SPEED}", "before its end marker"),
        (f"{START}#\n", "0 executions"),
        (f"{START}{SPEED}ERROR bad\n+\n#\n", "ERROR bad"),
        (f"{START}{SPEED.replace('20', '2?')}+\n#\n", "no count"),
        (f"{START}{SPEED.replace('20', '0')}+\n#\n", "no count"),
        (f"{START}{SPEED.replace('sign', 'sgn')}+\n#\n", "checksum"),
        (f"{START}{SPEED.replace('300', '30')}+\n#\n", "checksum"),
        (f"{START}{SPEED.replace('check ', 'chck ', 1)}+\n#\n", "checksum"),
        (f"{START}{SPEED.replace('sign cycles:', 'sign cycles')}+\n#\n", "is missing"),
    ],
)
def test_bad_transcripts(transcript, message):
    with pytest.raises(TranscriptError, match=message):
        parse.records("speed", transcript, 1)


def test_too_few_passes_fail():
    with pytest.raises(TranscriptError, match="29 checks"):
        parse.check_test(START + "OK\n" * 29 + "#\n")


def test_format_1_gives_pqm4s_rows(stored):
    lines = pqm4.as_csv(*load_latest(stored)).splitlines()
    assert lines[0] == "Speed Evaluation,,,,,,,,,,"
    assert lines[4].startswith("Scheme,Implementation,Key Generation [cycles] (mean),")
    assert lines[5] == "a (1 executions),opt,1,1,1,20,20,20,300,300,300"


def test_runs_and_configurations_are_never_averaged(stored):
    conditions, _ = load_latest(stored)
    newer = RECORD | {"sign cycles:": 21}
    store.Store(stored, conditions).save("speed", "b/opt", [RECORD] * 2)
    store.Store(stored, conditions).save("speed", "b/opt", [newer])
    assert load_latest(stored)[1]["speed"] == {"a/opt": [RECORD], "b/opt": [newer]}
    store.Store(stored, replace(conditions, flags="-Os")).save("speed", "a/opt", [newer])
    assert load_latest(stored)[1]["speed"] == {"a/opt": [newer]}


@pytest.mark.parametrize(
    ("path", "text", "message"),
    [
        ("runs/20200101000000.json", '{"format": 3}', "format 3.*upgrade"),
        ("runs/20200101000000.json", "{", "damaged"),
        ("runs/20200101000000.json", "[]", "no format"),
        ("runs/20200101000000.json", json.dumps(FORMAT_1 | {"clock_hz": "fast"}), "clock_hz"),
    ],
)
def test_unreadable_results_are_named(stored, path, text, message):
    (stored / path).write_text(text)
    with pytest.raises(HarnessError, match=f"{path}.*{message}"):
        load_latest(stored)


def test_a_configurations_name_is_stable(stored):
    assert load_latest(stored)[0].name == "stm32f4discovery-sim-3eeb9ea6"


@pytest.mark.parametrize(
    ("index", "text", "message"),
    [(2, SPEED, "_1 is missing"), (0, "", "_0 is damaged")],
    ids=["lost", "empty"],
)
def test_a_faulty_execution_is_named_and_left_out(stored, capsys, index, text, message):
    (stored / f"speed/crypto_sign/a/opt/20200101000000_{index}").write_text(text)
    assert "a/opt" not in load_latest(stored)[1]["speed"]
    assert f"20200101000000{message}" in capsys.readouterr().err


def test_an_interrupted_save_leaves_the_earlier_results(stored, monkeypatch):
    conditions, before = load_latest(stored)
    move = Path.replace

    def move_then_interrupt(source, target):
        move(source, target)
        raise KeyboardInterrupt

    monkeypatch.setattr(Path, "replace", move_then_interrupt)
    with pytest.raises(KeyboardInterrupt):
        store.Store(stored, conditions).save("speed", "a/opt", [RECORD | {"sign cycles:": 9}] * 3)
    assert load_latest(stored)[1] == before
