import pytest

from tests.platform.servers import Postgres


@pytest.fixture(scope="session")
def postgres():
    with Postgres() as server:
        yield server


@pytest.fixture(scope="session")
def quick_model(service, corpus, seeds):
    return service.train(corpora=[corpus], seeds=[seeds], config={"method": "joint", "clusters": 12, "sweeps": 20})
