"""DS2's programs, built once for all workers, and boards to run them."""

from contextlib import ExitStack

import pytest

from dilithium_lowmem.firmware.build import Config
from ds2.central import programs
from tests.support import cache
from tests.support.ds2.desk import Desk


@pytest.fixture(scope="session")
def ds2_config():
    return Config(build_dir=cache.directory("the builds of DS2"))


@pytest.fixture(scope="session")
def ds2_library(ds2_config):
    """The path of the library for this machine."""
    return programs.library(ds2_config)


@pytest.fixture
def desk(ds2_config, tmp_path):
    with ExitStack() as stack:
        yield Desk(ds2_config, tmp_path, stack)
