import importlib.util
import os
import shutil

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def private_cache(tmp_path_factory):
    """One cache for the whole run, apart from the user's."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("REQLINT_CACHE_DIR", str(tmp_path_factory.mktemp("cache")))
        for name in ("FORCE_COLOR", "GITHUB_STEP_SUMMARY"):
            patch.delenv(name, raising=False)
        yield


def absent(what):
    """A contributor may lack a large tool; CI may not."""
    if os.environ.get("CI") == "true":
        pytest.fail(f"{what} is not installed")
    pytest.skip(f"{what} is not installed")


@pytest.fixture(scope="session")
def needs_program():
    return lambda name: shutil.which(name) or absent(name)


@pytest.fixture(scope="session")
def needs_module():
    return lambda name: importlib.util.find_spec(name) or absent(name)
