"""The Verilated core with its driver. It is built in obj/hw, and again when a source changes."""

import pytest

from dilithium_lowmem.toolchain import call
from hw.harness.driver import Driver
from hw.harness.model import Model, build


@pytest.fixture(scope="session", autouse=True)
def recent_tools(request):
    """The software does not need hw/, so its tests go on. `make -C hw test` fails instead."""
    version = call(["verilator", "--version"]).split()[1]
    if int(version.split(".")[0]) < 5 and not request.config.getoption("--long"):
        pytest.skip(f"the accelerator needs Verilator 5, and this system has {version}")


@pytest.fixture(scope="session")
def model_directory():
    return build()


@pytest.fixture
def core(model_directory):
    """Just powered on with random contents, and idle."""
    return Model(model_directory)


@pytest.fixture
def driver(core):
    yield Driver(core)
    assert core.counters.refusals == 0, "on a processor, that access would have been a bus fault"
