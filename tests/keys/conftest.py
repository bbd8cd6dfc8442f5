"""A directory of the test's own, and the installed command's entry point."""

from pathlib import Path

import pytest

from dilithium_lowmem.__main__ import main


@pytest.fixture
def tool(tmp_path, monkeypatch, capsys):
    """Runs a command in tmp_path, checks its status, and returns all that it printed."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("sys.argv", ["dilithium-lowmem"])

    def run(line, *more, status=0, **inputs):
        for name, data in inputs.items():
            Path(name).write_bytes(data.encode() if isinstance(data, str) else data)
        try:
            ended = main([*line.split(), *more])
        except SystemExit as exit:
            ended = exit.code
        said = "".join(capsys.readouterr())
        assert ended == status, said
        return said

    return run
