"""A cached build is loaded only if it is whole and the user's own. The simulator's is one too."""

import os
from concurrent.futures import ThreadPoolExecutor

import pytest

from dilithium_lowmem.base import native
from dilithium_lowmem.sim import SimulationError, meter
from tests.support.keys import flipped


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    return tmp_path / "dilithium-lowmem"


@pytest.fixture
def builds(monkeypatch):
    """The compiler's commands so far."""
    commands, compile_ = [], native._compile
    monkeypatch.setattr(native, "_compile", lambda *x: (commands.append(x), compile_(*x)))
    return commands


def answer(cache, number=42):
    source = cache.parent / f"{number}.c"
    if not source.exists():
        source.write_text(f"int answer(void) {{ return {number}; }}")
    return native.load("test", [str(source)], [source], "a test").answer()


def test_each_build_is_made_once_and_loaded_as_itself(cache, builds):
    assert [answer(cache, number) for number in (1, 2, 1, 2)] == [1, 2, 1, 2]
    assert len(builds) == 2


@pytest.mark.parametrize(
    "harm", ["a bit", "cut short", "empty", "another build", "writable", "another's", "a pipe"]
)
def test_a_doubtful_build_is_made_again(cache, builds, monkeypatch, harm):
    answer(cache, 7)
    (other,) = cache.iterdir()
    answer(cache)
    (path,) = set(cache.iterdir()) - {other}
    good = path.read_bytes()
    path.unlink()  # This process has it mapped, so it must not be changed in place.
    damaged = {"a bit": flipped(good, 4200), "cut short": good[:5000], "empty": b""}
    if harm == "a pipe":
        os.mkfifo(path)
    else:
        path.write_bytes((damaged | {"another build": other.read_bytes()}).get(harm, good))
        path.chmod(0o666 if harm == "writable" else 0o600)
    with monkeypatch.context() as patch:
        if harm == "another's":
            patch.setattr(os, "geteuid", lambda: os.getuid() + 1)
        assert (answer(cache), len(builds)) == (42, 3)
    assert (answer(cache), len(builds)) == (42, 3)


def test_racing_builds_leave_one_file(cache):
    (cache.parent / "42.c").write_text("int answer(void) { return 42; }")
    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(answer, [cache] * 3)) == [42] * 3
    assert len(list(cache.iterdir())) == 1


def test_the_simulator_explains_a_missing_compiler(cache, monkeypatch):
    monkeypatch.setenv("HOST_CC", "no-such-compiler")
    with pytest.raises(SimulationError, match="the simulator needs a C compiler"):
        meter._library.__wrapped__()
