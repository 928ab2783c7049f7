"""Decisions, through the API, to the models that are retrained on them."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest

SENTENCE = {"text": "She sipped her tea.", "start": 4, "end": 10, "lemma": "sip"}


class Annotator:
    def __init__(self, service, model):
        self.service, self.model = service, model

    def get(self, path, **query):
        return self.service.call("GET", f"/models/{self.model}/{path}", params=query)

    def decide(self, action, **decision):
        return self.service.call("POST", f"/models/{self.model}/decisions", json={"action": action, **decision})

    def standing(self):
        return [(each["action"], each["label"]) for each in self.get("decisions")["items"]]

    def retrained(self):
        job = self.service.call("POST", f"/models/{self.model}/retrain")
        return Annotator(self.service, self.service.result(job["id"])["model"])

    def cluster(self, label):
        return self.get("clusters", q=label)["items"][0]["cluster"]

    def classes(self):
        return {each["class"] for each in self.get("clusters", kind="class")["items"]}

    def class_of(self, lemma):
        return self.get(f"verbs/{lemma}")["items"][0]["class"]


@pytest.fixture
def annotator(service, fresh):
    return Annotator(service, fresh)


def test_the_later_answer_stands_and_undo_brings_back_the_earlier(annotator):
    annotator.decide("reject", label="run-51.3.2", **SENTENCE)
    versions = [annotator.decide("relabel", label=label, **SENTENCE)["version"] for label in "abc"]
    assert annotator.standing() == [("relabel", "c"), ("reject", "run-51.3.2")]
    annotator.decide("undo", version=versions[2])
    assert annotator.standing() == [("relabel", "b"), ("reject", "run-51.3.2")]
    again = {"action": "undo", "version": versions[2]}
    assert annotator.service.post(f"/models/{annotator.model}/decisions", json=again).status_code == 409

    later = annotator.retrained()
    assert later.class_of("sip") == "b"
    assert later.get("decisions")["waiting"] == 0
    later.decide("undo", version=versions[1])
    later.decide("undo", version=versions[0])
    assert later.get("decisions")["waiting"] == 1
    assert later.retrained().classes() == annotator.classes()


def test_people_who_decide_at_once_share_one_log_and_lose_nothing(annotator):
    questions = annotator.get("queue/sentence", limit=16)["items"]
    assert len({each["lemma"] for each in questions}) > 8

    def answer(question):
        return annotator.decide("relabel", label="any", **{key: question[key] for key in SENTENCE})["version"]

    with ThreadPoolExecutor(8) as pool:
        assert sorted(pool.map(answer, questions)) == list(range(2, 18))
    log = annotator.get("decisions")
    assert (log["total"], log["waiting"], log["labels"]) == (16, 16, ["any"])
    left = annotator.get("queue/sentence", limit=200)["items"]
    assert left and not {(each["text"], each["start"]) for each in left} & {(q["text"], q["start"]) for q in questions}


def test_naming_merging_splitting_and_membership_reach_the_next_model(annotator):
    member = annotator.get("queue/member")["items"][0]
    annotator.decide("relabel", lemma=member["lemma"], cluster=member["cluster"], label="fresh-1")
    still = [(each["lemma"], each["cluster"]) for each in annotator.get("queue/member", limit=200)["items"]]
    assert (member["lemma"], member["cluster"]) not in still
    annotator.decide("name", cluster=annotator.cluster("say-37.7"), label="talk")
    annotator.decide("merge", cluster=annotator.cluster("get-13.5.1"), other=annotator.cluster("give-13.1"))
    annotator.decide("split", cluster=annotator.cluster("eat-39.1"), verbs=["drink"], label="drinking")
    annotator.decide("reject", lemma="run", label="conduct-111.1")

    later = annotator.retrained()
    assert later.classes() == annotator.classes() - {"say-37.7", "get-13.5.1"} | {"talk", "drinking", "fresh-1"}
    expected = {"say": "talk", "buy": "give-13.1", "drink": "drinking", "eat": "eat-39.1", member["lemma"]: "fresh-1"}
    assert {lemma: later.class_of(lemma) for lemma in expected} == expected
    run = later.get("verbs/run")
    assert run["verb"]["known"] == ["run-51.3.2"]
    assert "conduct-111.1" not in [sense["class"] for sense in run["items"]]
    moved = later.get(f"comparison/{annotator.model}")
    assert {"say", "buy", "drink"} <= {move["lemma"] for move in moved["items"]}
    assert sorted(moved["summary"]["classes_removed"]) == ["get-13.5.1", "say-37.7"]


def test_a_class_number_means_in_decisions_what_it_means_in_training(service, corpus):
    classes = "".join(
        f'<VNCLASS ID="{name}"><MEMBERS><MEMBER name="{verb}"/></MEMBERS></VNCLASS>'
        for name, verb in (("eat-39.1", "sip"), ("chew-39.2", "chew"))
    )
    lexicon = service.upload("lexicons", f"<LEXICON>{classes}</LEXICON>", "refined.xml")
    seeds = service.upload("seeds", json.dumps(SENTENCE | {"label": "39"}), "old.jsonl")
    annotator = Annotator(service, service.train(corpora=[corpus], seeds=[seeds], lexicon=lexicon))
    assert annotator.decide("accept", lemma="chew", label="39")["label"] == "chew-39.2"
    annotator.decide("name", cluster=annotator.cluster("eat-39.1"), label="ingest")
    decided = service.call("GET", f"/models/{annotator.retrained().model}")["request"]["seeds"][-1]
    rows = map(json.loads, service.get(f"/seeds/{decided}/export").text.splitlines())
    assert [row["label"] for row in rows if row.get("text") == SENTENCE["text"]] == ["ingest"]


def test_a_language_without_a_parser_is_annotated_from_no_seeds(service):
    def sentence(*words):
        tree = zip(words, ("PRON", "VERB", "NOUN"), (2, 0, 2), ("nsubj", "root", "obj"), strict=True)
        return "".join(
            f"{n}\t{w}\t{w}\t{pos}\t_\t_\t{head}\t{arc}\t_\t_\n" for n, (w, pos, head, arc) in enumerate(tree, 1)
        )

    rows = [sentence("ni", verb, noun) for verb in ("vendas", "donas", "manĝas") for noun in ("panon", "pomon")]
    annotator = Annotator(
        service, service.train(corpora=[service.upload("corpora", "\n".join(rows), "a.conllu", language="eo")])
    )
    question = annotator.get("queue/sentence")["items"][0]
    assert question["choices"] == []
    annotator.decide("name", cluster=annotator.cluster("vendas"), label="trade")
    annotator.decide("relabel", label="own", **{key: question[key] for key in SENTENCE})
    later = annotator.retrained()
    assert later.classes() == {"trade", "own"}
    assert "own" in [sense["class"] for sense in later.get(f"verbs/{question['lemma']}")["items"]]


@pytest.mark.parametrize(
    ("decision", "status", "cause"),
    [
        ({"action": "accept", "label": "x"}, 422, "lemma"),
        ({"action": "accept", "lemma": "run"}, 422, "label"),
        ({"action": "accept", "label": "x", **SENTENCE, "end": 99}, 422, "code points"),
        ({"action": "accept", "label": "x", **SENTENCE, "start": 3, "end": 4}, 422, "mark the verb"),
        ({"action": "name", "cluster": "99999", "label": "x"}, 422, "no cluster"),
        ({"action": "merge", "cluster": "0", "other": "0"}, 422, "itself"),
        ({"action": "split", "cluster": "0", "label": "x"}, 422, "verbs"),
        ({"action": "split", "cluster": "0", "label": "x", "verbs": ["zzz"]}, 422, "zzz"),
        ({"action": "undo", "version": 5}, 404, "no decision"),
    ],
)
def test_a_decision_that_makes_no_sense_is_refused_and_leaves_nothing(service, model, decision, status, cause):
    reply = service.post(f"/models/{model}/decisions", json=decision)
    assert reply.status_code == status and cause in reply.json()["detail"]
    assert service.call("GET", f"/models/{model}/decisions")["seeds"] is None
