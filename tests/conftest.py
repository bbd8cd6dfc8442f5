"""The options --long and --soak, the marker `sample`, and the cache that the workers share."""

import functools
from fnmatch import fnmatchcase

import pytest

from dilithium_lowmem.vectors import reference

pytest.register_assert_rewrite("tests.support")

from tests.support import cache  # noqa: E402


def pytest_addoption(parser):
    parser.addoption("--long", action="store_true", help="also run the tests marked `long`")
    parser.addoption("--soak", action="store_true", help="also run the tests marked `soak`")


@pytest.hookimpl(wrapper=True)
def pytest_pycollect_makeitem():
    """Of a test marked `sample`, marks as long every case whose id matches none of the patterns."""
    made = yield
    cases = made if isinstance(made, list) else []
    if cases and (sample := cases[0].get_closest_marker("sample")):
        short = [case for case in cases if not case.get_closest_marker("long")]
        for pattern in sample.args:
            if not any(fnmatchcase(case.callspec.id, pattern) for case in short):
                raise pytest.UsageError(f"{cases[0].originalname} has no short case `{pattern}`")
        for case in short:
            if not any(fnmatchcase(case.callspec.id, pattern) for pattern in sample.args):
                case.add_marker(pytest.mark.long)
    return made


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(config, items):
    for marker in "long", "soak":
        if not config.getoption(f"--{marker}"):
            config.hook.pytest_deselected(items=[i for i in items if i.get_closest_marker(marker)])
            items[:] = [item for item in items if not item.get_closest_marker(marker)]


@pytest.fixture(scope="session", autouse=True)
def shared_cache(tmp_path_factory, worker_id):
    """Each worker's temporary directory lies in one that belongs to the whole run."""
    own = tmp_path_factory.getbasetemp()
    cache.open_in(own if worker_id == "master" else own.parent)


@pytest.fixture(scope="session", autouse=True)
def compiled_scripts():
    """The tests start the scripts hundreds of times, which must not compile the package anew."""
    with pytest.MonkeyPatch.context() as patch:
        patch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)
        yield


@pytest.fixture(scope="session", autouse=True)
def shared_answers():
    """dilithium-py is slow, so the workers share its answers, also with the commands they call."""
    with pytest.MonkeyPatch.context() as patch:
        for name in "keypair", "signature":
            patch.setattr(reference, name, functools.cache(cache.shared(getattr(reference, name))))
        yield
