import os
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=50)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def public_data():
    """The folder of public data sets, which belong to their authors and are not in the project."""
    if not os.environ.get("PLANTEDCLIQUE_DATA"):
        pytest.skip("PLANTEDCLIQUE_DATA is not set")
    return Path(os.environ["PLANTEDCLIQUE_DATA"]).resolve()
