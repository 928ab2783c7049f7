import pytest
from hypothesis import given, settings

from core.errors import InputError
from core.syntax.features import features_of
from core.syntax.frames import frames
from core.syntax.instances import kind_of
from core.syntax.tree import Tree
from tests.syntax.trees import random_parses, summary, tokens_of, written


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("We sold the car to John.", {"sell": {"subject:we", "object:car", "prep_to:<name>"}}),
        ("The car has been sold by a dealer.", {"sell": {"subject:dealer", "object:car"}}),
        ("She was given a book.", {"give": {"dative:she", "object:book"}}),
        ("She picked it up.", {"pick_up": {"subject:she", "object:it"}}),
        ("He will not be happy.", {"be": {"subject:he", "predicate:happy"}}),
        ("There is a problem.", {"be": {"expletive:there", "subject:problem"}}),
        ("Prices rose to 500.", {"rise": {"subject:price", "prep_to:<number>"}}),
        ("They ran out of the house.", {"run": {"subject:they", "prep_out_of:house"}}),
        ("He said that she left.", {"say": {"subject:he", "finite_clause:leave"}, "leave": {"subject:she"}}),
        ("He wants to leave.", {"want": {"subject:he", "nonfinite_clause:leave"}, "leave": set()}),
        ("They re-elected the mayor.", {"re-elect": {"subject:they", "object:mayor"}}),
        ("😀 😀 We sold it.", {"sell": {"subject:we", "object:it"}}),
        ("The dining room", {}),
        ("", {}),
    ],
)
def test_english_text(parser, text, expected):
    assert summary(parser.parse([text])[0]) == expected


PASSIVE = {
    "english": "car/NOUN/nsubjpass/2 was=be/AUX-VBD/auxpass/2 sold=sell/VERB-VBN/ROOT/2 "
    "by/ADP/agent/2 Ann/PROPN/pobj/3",
    "ud": "car/NOUN/nsubj:pass/2 was=be/AUX-VBD/aux:pass/2 sold=sell/VERB-VBN/ROOT/2 "
    "by/ADP/case/4 Ann/PROPN/obl:agent/2",
    "chinese": "car/NOUN/nsubjpass/3 被/X/auxpass/3 Ann/PROPN/nsubj/3 sell/VERB-VV/ROOT/3",
    "tiger": "car/NOUN/sb/1 ist=sein/AUX-VAFIN/ROOT/1 von/ADP/sbp/4 Ann/PROPN/nk/2 sell/VERB-VVPP/oc/5 "
    "worden=werden/AUX-VAPP/oc/1",
}
COPULA = {
    "english": "he/PRON/nsubj/1 is=be/AUX-VBZ/ROOT/1 not/PART/neg/1 very/ADV/advmod/4 old/ADJ/acomp/1",
    "ud": "he/PRON/nsubj/4 is=be/AUX-VBZ/cop/4 not/PART/advmod/4 very/ADV/advmod/4 old/ADJ/ROOT/4",
    "chinese": "he/PRON/nsubj/3 不/ADV/neg/3 be/VERB-VC/cop/3 old/NOUN/ROOT/3",
    "tiger": "he/PRON/sb/1 be/AUX-VAFIN/ROOT/1 nicht/PART/ng/1 old/ADJ/pd/1",
}
PREPOSITION = {
    "english": "can/AUX-MD/aux/1 sit/VERB-VB/ROOT/1 on/ADP/prep/1 mat/NOUN/pobj/2",
    "ud": "can/AUX-MD/aux/1 sit/VERB-VB/ROOT/1 on/ADP/case/3 mat/NOUN/obl/1",
    "chinese": "can/VERB-VV/aux:modal/3 on/ADP/case/2 mat/NOUN/nmod:prep/3 sit/VERB-VV/ROOT/3",
    "tiger": "can/AUX-VMFIN/ROOT/0 on/ADP/mo/4 the/DET/nk/1 mat/NOUN/nk/1 sit/VERB-VVINF/oc/0",
}


@pytest.mark.parametrize("scheme", PASSIVE)
def test_every_scheme_gives_the_same_slots(scheme):
    assert summary(written(scheme, PASSIVE[scheme])) == {"sell": {"subject:<name>", "object:car"}}
    assert summary(written(scheme, COPULA[scheme])) == {"be": {"subject:he", "predicate:old"}}
    assert frames(written(scheme, COPULA[scheme]))[0].clause.negation is not None
    assert summary(written(scheme, PREPOSITION[scheme])) == {"sit": {"prep_on:mat"}}
    assert frames(written(scheme, PREPOSITION[scheme]))[0].clause.modal == 0


@pytest.mark.parametrize(("tense", "slot"), [("Past", "subject"), ("Pres", "prep_by")])
def test_without_tags_morphology_tells_a_passive(tense, slot):
    parse = written("ud", "man/NOUN/ROOT/0 pass/VERB/acl/0 by/ADP/case/3 car/NOUN/obl/1")
    parse.morphology[1] = f"Tense={tense}|VerbForm=Part"
    assert summary(parse) == {"pass": {f"{slot}:car"}}


def test_a_german_particle_joins_its_verb():
    parse = written("ud", "es/PRON/nsubj/1 fängt=fangen/VERB/ROOT/1 an/ADP/compound:prt/1", "de")
    assert list(summary(parse)) == ["anfangen"]


def test_the_noun_after_ba_is_the_object():
    parse = written("chinese", "他/PRON/nsubj/3 把/X/aux:ba/3 书/NOUN/dep/3 卖/VERB-VV/ROOT/3")
    assert summary(parse) == {"卖": {"subject:他", "object:书"}}


def test_a_target_is_a_verb_whatever_the_tagger_says():
    parse = written("english", "the/DET/det/2 stolen/ADJ-JJ/amod/2 rides=ride/NOUN-NNS/ROOT/2")
    assert frames(parse) == []
    assert [frame.lemma for frame in frames(parse, [(11, 16), (4, 10), (11, 16)])] == ["ride", "steal", "ride"]


def test_a_target_of_several_words_means_its_verb(parser):
    [frame] = frames(parser.parse(["She has picked up the box."])[0], [(4, 17)])
    assert (frame.lemma, frame.start, frame.end) == ("pick_up", 4, 17)


def test_a_target_on_white_space_is_refused(parser):
    with pytest.raises(InputError, match="2-3 covers no word"):
        frames(parser.parse(["We sold it."])[0], [(2, 3)])


JOINED = "他/PRON/nsubj/1 走出/VERB-VV/ROOT/1 出口/NOUN/dobj/1"
SPLIT = "他/PRON/nsubj/1 走/VERB-VV/ROOT/1 出/VERB-VV/compound:vc/1 出口/NOUN/dobj/1"


@pytest.mark.parametrize("tokens", [JOINED, SPLIT])
def test_a_verb_in_a_compound_has_the_compound_and_its_dependents(tokens):
    parse = written("chinese", tokens)
    listed = [frame for frame in frames(parse, listed=["出"]) if frame.lemma == "出"]
    assert len(listed) == 1  # Not the one in the noun 出口.
    for frame in (*frames(parse, [(2, 3)]), *listed):
        assert (frame.lemma, frame.start, frame.end) == ("出", 2, 3)
        assert tokens_of(frame) == {"subject:他", "object:出口", "compound:走出"}


def test_a_verb_that_the_segmenter_split_is_one_verb():
    parse = written("chinese", "公司/NOUN/nsubj/1 成/VERB-VV/ROOT/1 立/NOUN/dep/1")
    assert summary(parse, targets=[(2, 4)]) == {"成立": {"subject:公司"}}
    assert "成立" in summary(parse, listed=["成立"])


@settings(max_examples=200, derandomize=True, deadline=None)
@given(random_parses())
def test_any_parse_stays_a_forest_and_gives_well_formed_features(parse):
    before = list(parse.heads)
    heads = Tree(parse).heads
    assert parse.heads == before
    for token in range(len(heads)):
        for _ in heads:
            token = heads[token]
        assert heads[token] == token
    for frame in frames(parse, list(zip(parse.starts, parse.ends, strict=True))):
        kinds = [kind for kind in map(kind_of, features_of(frame)) if kind != "context"]
        assert kinds == ["slot", "token"] * (len(kinds) // 2)


@pytest.mark.parametrize(
    ("text", "lemma"),
    [("They were singing loudly.", "sing"), ("She lay on the bed all day.", "lie"), ("Hens lay eggs.", "lay")],
)
def test_a_form_that_two_verbs_share(parser, text, lemma):
    assert [frame.lemma for frame in frames(parser.parse([text])[0])] == [lemma]


@pytest.mark.parametrize(
    ("form", "lemma"),
    [("transfected", "transfect"), ("blogged", "blog"), ("gamified", "gamify"), ("phosphorylated", "phosphorylate")],
)
def test_the_forms_of_a_verb_that_no_dictionary_has_share_a_lemma(parser, form, lemma):
    parses = parser.parse([f"We have {form} the cells.", f"We will {lemma} the cells."])
    assert [frame.lemma for parse in parses for frame in frames(parse)] == [lemma] * 2
