import pytest

from core.prediction.model import Model
from core.prediction.starter import starter_path


@pytest.mark.parametrize(
    ("text", "label", "roles"),
    [
        ("We sold the van to Mary.", "give-13.1", {"agent": "We", "theme": "the van", "recipient": "to Mary"}),
        ("The vase broke.", "break-45.1", {"patient": "The vase"}),
        ("Mary cut the cheese with a wire.", "cut-21.1", {"patient": "the cheese", "instrument": "with a wire"}),
        ("They opened the box of chocolates.", "other_cos-45.4", {"agent": "They"}),
        ("She has a car.", "own-100.1", {"theme": "a car"}),
        ("The firm reported a profit.", "say-37.7", {"agent": "The firm"}),
        ("They called the boy Sam.", "dub-29.3", {"theme": "the boy"}),
        ("Google will aquire the firm.", "obtain-13.5.2", {"theme": "the firm"}),
    ],
)
def test_ordinary_sentences(service, text, label, roles):
    (verb,) = service.predict([text], model="starter")[0]["verbs"]
    assert verb["class"] == label
    assert roles.items() <= {argument["role"]: argument["text"] for argument in verb["arguments"]}.items()


def test_a_verb_outside_the_lexicon_gets_classes_and_is_marked(service):
    (verb,) = service.predict(["She zorbled the letter to him."], model="starter")[0]["verbs"]
    assert verb["in_lexicon"] is False
    assert len({each["class"] for each in [verb, *verb["alternatives"]]} - {None}) == 5


def test_it_is_small_and_covers_its_lexicon():
    assert starter_path().stat().st_size < 15e6
    with starter_path().open("rb") as file:
        model = Model.read(file)
    scorer, lexicon = model.scorer, model.lexicon
    assert {cluster.label for cluster in scorer.clusters} == set(map(lexicon.top, lexicon.classes))
    for verb_class in lexicon.classes.values():
        for member in verb_class.members:
            if "_" not in member.lemma:
                verb = scorer.verb_numbers[member.lemma]
                senses = scorer.sense_clusters[scorer.sense_offsets[verb] : scorer.sense_offsets[verb + 1]]
                assert lexicon.top(verb_class.id) in [scorer.clusters[place].label for place in senses]
