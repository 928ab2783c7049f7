"""One real service for the whole run. A test that changes the default model puts it back."""

import pytest

from tests.harness import EXAMPLES, Service


@pytest.fixture(scope="session")
def service(tmp_path_factory):
    with Service(tmp_path_factory.mktemp("service"), api_processes=2, worker_processes=2) as running:
        yield running


@pytest.fixture(scope="session")
def corpus(service):
    return service.upload("corpora", EXAMPLES / "corpus.txt")


@pytest.fixture(scope="session")
def seeds(service):
    return service.upload("seeds", EXAMPLES / "seeds.jsonl")


@pytest.fixture(scope="session")
def model(service, corpus, seeds):
    return service.train(corpora=[corpus], seeds=[seeds])
