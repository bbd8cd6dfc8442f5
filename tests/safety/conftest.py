import pytest
from safety_support import shared_directory


@pytest.fixture(scope="session")
def images(tmp_path_factory):
    """Where the ARM builds go."""
    return shared_directory(tmp_path_factory, "arm")
