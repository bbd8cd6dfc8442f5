import shutil

import pytest

from dilithium_lowmem.base.paths import SOURCE_ROOT
from tests.support.bench import Bench
from tests.support.project import MOCK


@pytest.fixture(scope="session")
def workshop(tmp_path_factory):
    return tmp_path_factory.mktemp("boards") / "my work"


@pytest.fixture(scope="session")
def mock(workshop):
    """Makes a quick stand-in scheme, and returns the arguments that select it alone."""
    ours = [path.name for path in (SOURCE_ROOT / "crypto_sign").iterdir() if path.is_dir()]

    def make(name="sound", fault="NONE"):
        directory = workshop / "mock" / name
        if not directory.exists():
            shutil.copytree(MOCK, directory)
        header, text = directory / "fault.h", f"#define FAULT {fault}\n"
        if not header.exists() or header.read_text() != text:
            header.write_text(text)
        return ["--scheme-dir", str(directory), "--exclude", *ours]

    return make


@pytest.fixture
def bench(tmp_path, workshop, monkeypatch):
    bench = Bench(tmp_path, workshop / "builds", monkeypatch)
    yield bench
    bench.close()
