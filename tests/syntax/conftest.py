import pytest

from core.parsing.pipelines import load_parser


@pytest.fixture(scope="session")
def parser():
    return load_parser("en")
