"""DS2's programs, built once for all workers, and boards to run them."""

from contextlib import ExitStack

import pytest
from ds2_desk import Desk

from dilithium_lowmem.build import Config
from ds2.central import programs


@pytest.fixture(scope="session")
def ds2_config(tmp_path_factory, worker_id):
    base = tmp_path_factory.getbasetemp()
    return Config(build_dir=(base if worker_id == "master" else base.parent) / "ds2")


@pytest.fixture(scope="session")
def ds2_library(ds2_config):
    """The path of the library for this machine."""
    return programs.library(ds2_config)


@pytest.fixture
def desk(ds2_config, tmp_path):
    with ExitStack() as stack:
        yield Desk(ds2_config, tmp_path, stack)
