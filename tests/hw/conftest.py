"""The Verilated core with its driver. It is built in obj/hw, and again when a source changes."""

import pytest

from hw.harness.driver import Driver
from hw.harness.model import Model, build
from tests.support.hw.planted import need_verilator


@pytest.fixture(scope="session")
def model_directory():
    need_verilator()
    return build()


@pytest.fixture
def core(model_directory):
    """Just powered on with random contents, and idle."""
    return Model(model_directory)


@pytest.fixture
def driver(core):
    yield Driver(core)
    assert core.counters.refusals == 0, "on a processor, that access would have been a bus fault"
