import hypothesis
import pytest
from pari import Pari

hypothesis.settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, max_examples=12, report_multiple_bugs=False
)
hypothesis.settings.load_profile("seeded")


@pytest.fixture(scope="session")
def gp():
    with Pari() as pari:
        yield pari
