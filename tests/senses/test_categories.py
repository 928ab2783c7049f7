import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.lexical.built_in import built_in_categories
from core.lexical.categories import Categories
from core.lexical.derive import derive


def categories(lines, language):
    taxonomy = {}
    for noun, path in map(str.split, lines):
        taxonomy.setdefault(noun, []).append(tuple(path.split("/")))
    return Categories.of(taxonomy, language)


CHINESE = [
    *["人 attribute/behaviour", "人 attribute/physique", "人 human/person"],
    *["工人 human/worker", "商人 human/trader", "军人 human/soldier", "朋友 human/person"],
    *["汽车 artifact/vehicle", "火车 artifact/vehicle", "数量 amount/number", "委员会 group/body", "会 event/meeting"],
]


@pytest.mark.parametrize(
    ("word", "path"),
    [
        ("人", ("human", "person")),  # Its compounds outvote the order of its senses.
        ("电动车", ("artifact", "vehicle")),
        ("筹备委员会", ("group", "body")),
        ("我们", ("human", "person")),
        ("<name>", ("human", "person")),
        ("<number>", ("amount", "number")),
        ("它", ("thing",)),
        ("鑫", ()),
        ("", ()),
    ],
)
def test_chinese_words_that_are_listed_twice_or_never(word, path):
    assert categories(CHINESE, "zh").path(word) == path


def test_the_first_sense_wins_where_nothing_speaks_against_it():
    found = categories(["Turkey place", "turkey bird", "bank money", "bank shore"], "en")
    assert (found.path("bank"), found.path("turkey")) == (("money",), ("bird",))


def test_a_pronoun_is_not_taken_for_the_noun_that_is_spelled_like_it():
    assert categories(["he element", "woman person"], "en").path("he") == ("person",)


def test_a_taxonomy_that_lists_the_pronouns_is_believed():
    lines = [f"{word} pronoun" for word in ("ich", "du", "er", "sie", "wir", "ihr")]
    found = categories([*lines, "frau person"], "de")
    assert (found.path("er"), found.path("jemand")) == (("pronoun",), ("person",))


def test_compounds_in_letters_take_their_last_part():
    found = categories(["wagen vehicle", "art idea", "car vehicle"], "de")
    assert [found.path(word) for word in ("lastwagen", "e-car", "stuttgart")] == [("vehicle",), ("vehicle",), ()]


@pytest.mark.parametrize(
    ("language", "word", "top"),
    [
        *[("en", word, "human") for word in ("he", "i", "person", "teacher", "company", "<name>")],
        *[("en", "car", "physical"), ("en", "week", "time"), ("en", "<number>", "amount"), ("en", "city", "place")],
        *[("zh", word, "human") for word in ("人", "他", "总统", "<name>")],
        *[("zh", "香蕉", "physical"), ("zh", "事故", "event"), ("zh", "<number>", "amount")],
    ],
)
def test_built_in_taxonomies(language, word, top):
    assert built_in_categories(language).path(word)[0] == top


def test_a_language_without_a_built_in_taxonomy_still_tells_names_from_numbers():
    found = built_in_categories("../fi")
    assert [found.path(word) for word in ("<name>", "<number>", "talo")] == [("name",), ("number",), ()]


def test_a_derived_table_keeps_one_sense_of_each_single_word():
    lines = ["bank\tobject/slope\n", "bank\tgroup/firm\n", "big cat\tanimal/feline\n", "person\tbody/human_body\n"]
    table = derive(lines).splitlines()
    assert [line for line in table if "bank" in line or "cat" in line.split()] == ["physical/object/slope bank"]
    assert "person" in next(line for line in table if line.startswith("human/person ")).split()


words = st.text("ab车人-", min_size=1, max_size=5)
paths = st.lists(st.sampled_from("xyz"), min_size=1, max_size=6).map(tuple)


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.dictionaries(words, st.lists(paths, min_size=1, max_size=3)), words, st.integers(1, 7))
def test_a_listed_noun_gets_one_of_its_senses_and_a_cut_shortens_every_path(taxonomy, other, depth):
    found = Categories.of(taxonomy, "fi")
    assert all(found.path(noun) in senses for noun, senses in taxonomy.items())
    assert all(found.cut(depth).path(word) == found.path(word)[:depth] for word in [*taxonomy, other])
