"""The option --long, and the cache that the workers share."""

import pytest

pytest.register_assert_rewrite("tests.support")

from tests.support import cache  # noqa: E402


def pytest_addoption(parser):
    parser.addoption("--long", action="store_true", help="also run the tests marked `long`")


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(config, items):
    if not config.getoption("--long"):
        config.hook.pytest_deselected(items=[i for i in items if i.get_closest_marker("long")])
        items[:] = [item for item in items if not item.get_closest_marker("long")]


@pytest.fixture(scope="session", autouse=True)
def shared_cache(tmp_path_factory, worker_id):
    """Each worker's temporary directory lies in one that belongs to the whole run."""
    own = tmp_path_factory.getbasetemp()
    cache.open_in(own if worker_id == "master" else own.parent)
