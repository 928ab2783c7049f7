import pytest

from core.induction.precedence import standing
from core.seeds import Seed


def sentence(label, text="We ran.", negative=False):
    return Seed(label, text, 3, 6, "run", negative=negative)


def verb(label, negative=False, lemma="run"):
    return Seed(label, lemma=lemma, negative=negative)


@pytest.mark.parametrize(
    ("seeds", "expected"),
    [
        ([sentence("go"), sentence("lead")], [False, True]),
        ([sentence("go"), sentence("go"), sentence("lead", "He ran it.")], [True, True, True]),
        ([sentence("go"), sentence("go", negative=True)], [False, True]),
        ([sentence("go", negative=True), sentence("go")], [False, True]),
        ([sentence("go", negative=True), sentence("lead")], [True, True]),
        ([verb("go"), sentence("go", negative=True)], [True, True]),
        ([verb("go"), verb("lead")], [True, True]),
        ([verb("go"), sentence("go"), verb("go", lemma="jog"), verb("go", True)], [False, False, True, True]),
        ([verb("go", True), sentence("go")], [False, True]),
        ([Seed("go", feature="object:race"), Seed("go", feature="object:race", negative=True)], [False, True]),
    ],
)
def test_later_seeds_overrule_only_what_they_contradict(seeds, expected):
    assert standing(seeds, [seed.lemma for seed in seeds]) == expected
