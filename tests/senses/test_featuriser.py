import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.arrays import pack_json, unpack_json
from core.errors import InputError
from core.induction.config import Config
from core.induction.featuriser import Featuriser
from tests.sampler.problems import instances

TAXONOMY = {"car": [("thing", "vehicle", "motor")], "idea": [("mind",)]}
ROW = "sell object object:car adverb adverb:idea ~tag=VBD"


def seen(rows, kinds=("category",), taxonomy=TAXONOMY, **config):
    featuriser = Featuriser.of(kinds, Config(**{"method": "joint", "features": kinds} | config), "en", taxonomy)
    found = Featuriser.from_arrays(featuriser.to_arrays()).apply(instances(rows))
    return [" ".join(found.strings(row)) for row in range(len(found))]


@pytest.mark.parametrize(
    ("kind", "features"),
    [
        ("slot", "object adverb"),
        ("token", "object:car adverb:idea"),
        ("category", "object@thing"),
        ("context", "~tag=VBD"),
    ],
)
def test_each_kind(kind, features):
    assert seen([ROW], [kind]) == [features]


@pytest.mark.parametrize(
    ("level", "path"), [(2, "thing/vehicle"), (3, "thing/vehicle/motor"), (9, "thing/vehicle/motor")]
)
def test_levels(level, path):
    assert seen([ROW], taxonomy_level=level) == [f"object@{path}"]


def test_the_default_method_sees_two_levels_and_a_short_path_once():
    assert seen([ROW, "have object:idea"], method="default") == ["object@thing object@thing/vehicle", "object@mind"]


def test_a_taxonomy_turns_categories_on_unless_the_kinds_are_set():
    assert seen([ROW], ["slot"], features=None) == ["object object@thing adverb"]
    assert seen([ROW], ["slot"], taxonomy=None, features=None) == ["object adverb"]
    assert seen([ROW], ["slot"]) == ["object adverb"]


def lexical_set(name="goods", verb="sell", slot="object", words=("Car", "boat")):
    return {"name": name, "verb": verb, "slot": slot, "words": words}


def test_a_lexical_set_overrides_the_taxonomy_for_its_verb_and_slot_only():
    rows = ["buy object:car", "sell subject:car object:car", "sell object:boat", "sell"]
    assert seen(rows, ["token", "category"], lexical_sets=[lexical_set()]) == [
        "object:car object@thing",
        "subject:car subject@thing object:car object@goods",
        "object:boat object@goods",
        "",
    ]


@pytest.mark.parametrize(
    ("sets", "cause"),
    [([lexical_set(), lexical_set("toys")], "two lexical sets"), ([lexical_set(slot="dobj")], "not a slot")],
)
def test_faulty_lexical_sets(sets, cause):
    with pytest.raises(InputError, match=cause):
        seen([ROW], lexical_sets=sets)


def test_listed_verbs_are_written_as_lemmas():
    assert Featuriser.of(["slot"], Config(senses={"Pick up": 2, "出": 0}), "en", None).listed == ["pick_up", "出"]


def test_a_damaged_taxonomy_is_refused():
    stored = unpack_json(Featuriser.of(["category"], Config(), "en", TAXONOMY).to_arrays()["settings"])
    stored[2]["words"]["car"] = 99
    with pytest.raises(ValueError, match="taxonomy"):
        Featuriser.from_arrays({"settings": pack_json(stored)})


features = st.sampled_from(["object", "object:car", "object:boat", "subject:idea", "subject:he", "~a=b:c"])
rows = st.builds(lambda verb, own: " ".join([verb, *own]), st.sampled_from(["sell", "buy"]), st.lists(features))


@settings(derandomize=True, max_examples=50, deadline=None)
@given(st.lists(rows, max_size=6))
def test_a_row_does_not_depend_on_its_batch(batch):
    options = {"kinds": ["slot", "token", "category", "context"], "lexical_sets": [lexical_set()]}
    assert seen(batch, **options) == [seen([row], **options)[0] for row in batch]
