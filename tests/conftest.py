"""The options --long and --soak, the markers `sample` and `pairwise`, and the workers' cache."""

import functools
from fnmatch import fnmatchcase

import pytest

from dilithium_lowmem.vectors import reference

pytest.register_assert_rewrite("tests.support")

from tests.support import cache  # noqa: E402
from tests.support.cover import covering  # noqa: E402


def pytest_addoption(parser):
    parser.addoption("--long", action="store_true", help="also run the tests marked `long`")
    parser.addoption("--soak", action="store_true", help="also run the tests marked `soak`")


def short_of(cases):
    return [case for case in cases if not any(map(case.get_closest_marker, ("long", "soak")))]


def mark_long_outside(patterns, cases):
    short = short_of(cases)
    for pattern in patterns:
        if not any(fnmatchcase(case.callspec.id, pattern) for case in short):
            raise pytest.UsageError(f"{cases[0].originalname} has no short case `{pattern}`")
    for case in short:
        if not any(fnmatchcase(case.callspec.id, pattern) for pattern in patterns):
            case.add_marker(pytest.mark.long)


def with_every_pair(cases):
    """The short cases, and enough others for any two values of the parameters to meet."""
    rows = {case: tuple(map(repr, case.callspec.params.values())) for case in cases}
    chosen = covering(rows.values(), 2, [rows[case] for case in short_of(cases)])
    return [case for case in cases if rows[case] in chosen]


@pytest.hookimpl(wrapper=True)
def pytest_pycollect_makeitem():
    made = yield
    if isinstance(made, list) and made:
        if sample := made[0].get_closest_marker("sample"):
            mark_long_outside(sample.args, made)
        if made[0].get_closest_marker("pairwise"):
            return with_every_pair(made)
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
def outside_make():
    """A make that started the tests must not hand its flags to those that the tests start."""
    with pytest.MonkeyPatch.context() as patch:
        for name in "MAKEFLAGS", "MAKELEVEL", "MFLAGS", "ARGS":
            patch.delenv(name, raising=False)
        yield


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
