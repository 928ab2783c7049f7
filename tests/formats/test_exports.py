import csv
import io
import json
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from nltk.corpus.reader import VerbnetCorpusReader
from nltk.data import ZipFilePathPointer

from core.formats.conllu import parse_conllu
from core.formats.conllu_writing import escaped, unescaped
from core.formats.tables import guarded, unguarded
from tests.formats import files
from tests.harness import EXAMPLES

AWKWARD = ['=HYPERLINK("x") broke the window; =1+1 ran.', "-We sold the café,\tand they\nate 😀."]
LABELS = ["=cmd|' /C calc'!A0", "打 <a> & \x01", "sale-13.1"]


@pytest.fixture(scope="module")
def awkward(service, corpus, seeds):
    rows = [{"lemma": lemma, "label": label} for lemma, label in zip(["sleep", "build", "put"], LABELS, strict=True)]
    return service.train(
        corpora=[service.upload("corpora", [{"text": text} for text in AWKWARD]), corpus],
        seeds=[seeds, service.upload("seeds", rows)],
        lexicon=service.upload("lexicons", EXAMPLES / "lexicon.xml"),
        config={"method": "joint", "clusters": 16, "sweeps": 20},
    )


@pytest.fixture(scope="module")
def rows(service, awkward):
    return [json.loads(line) for line in service.get(f"/models/{awkward}/assignments").content.splitlines()]


def export(service, model, style):
    return service.get(f"/models/{model}/assignments", params={"format": style}).content


def test_json_lines_have_a_row_for_each_instance(service, awkward, rows):
    assert len(rows) == service.call("GET", f"/models/{awkward}")["instances"]
    row = next(row for row in rows if row["text"] == "We sold the car to a neighbour.")
    assert (row["lemma"], row["word"], row["start"], row["end"], row["class"]) == ("sell", "sold", 3, 7, "give-13.1")
    assert row["sense"] == f"sell#{row['cluster']}"
    assert any(feature.startswith("object") for feature in row["features"])


def test_csv_holds_the_same_rows_and_no_formula(service, awkward, rows):
    content = export(service, awkward, "csv")
    found = list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"), newline="")))
    assert content.startswith(b"\xef\xbb\xbf")
    assert [(unguarded(row["text"]), row["cluster"]) for row in found] == [
        (row["text"], row["cluster"]) for row in rows
    ]
    assert any(row["text"].startswith("'=HYPERLINK") for row in found)
    assert not any(cell.lstrip().startswith(tuple("=+-@")) for row in found for cell in row.values())


@pytest.mark.parametrize("style", ["jsonl", "csv", "conllu"])
def test_assignments_upload_again_as_seeds(service, awkward, rows, style):
    found = files.seeds(export(service, awkward, style), f"a.{style}")
    assert [(seed.text.split(), seed.start, seed.label) for seed in found] == [
        (row["text"].split(), row["start"], row["class"]) for row in rows if row["class"]
    ]


def test_conllu_gives_the_same_verbs_as_a_corpus(service, awkward, rows):
    content = export(service, awkward, "conllu")
    assert content.count(b"Cluster=") == len(rows)
    assert {parse.scheme for parse in parse_conllu(content.decode(), "en")} == {"english"}
    again = service.call("GET", f"/corpora/{service.upload('corpora', content, 'a.conllu')}")
    assert again["instances"] == len(rows)


def test_nltk_opens_the_classes_and_they_upload_again(service, awkward, tmp_path, monkeypatch):
    content = service.get(f"/models/{awkward}/lexicon").content
    path = tmp_path / "classes.zip"
    path.write_bytes(content)
    monkeypatch.setattr("nltk.data.path", [str(tmp_path)])
    reader = VerbnetCorpusReader(ZipFilePathPointer(str(path)), zipfile.ZipFile(path).namelist())
    assert "give-13.1-1" in reader.classids(lemma="sell")
    assert [role["type"] for role in reader.themroles("13.1")] == ["Agent", "Theme", "Recipient"]
    assert reader.frames("give-13.1")[0]["description"]["primary"] == "NP V NP PP"
    assert all(reader.pprint(reader.shortid(each)).startswith(each) for each in reader.classids())
    assert reader.classids(lemma="build")

    again, original = files.lexicon(content, "a.zip"), files.lexicon((EXAMPLES / "lexicon.xml").read_bytes())
    assert {LABELS[0], "打 <a> & \ufffd", LABELS[2]} < set(again.classes)
    for name, before in original.classes.items():
        after = again.classes[name]
        assert (after.parent, after.roles, after.frames) == (before.parent, before.roles, before.frames)
        assert set(before.members) <= set(after.members)


def test_discovered_classes_train_another_model(service, corpus):
    config = {"method": "joint", "clusters": 8, "sweeps": 20}
    content = service.get(f"/models/{service.train(corpora=[corpus], config=config)}/lexicon").content
    model = service.train(corpora=[corpus], lexicon=service.upload("lexicons", content, "a.zip"), config=config)
    (verb,) = service.predict(["We sold the car to Ann."], model=model)[0]["verbs"]
    assert verb["class"] in files.lexicon(content, "a.zip").classes


def test_seeds_upload_again_unchanged(service, seeds):
    content = service.get(f"/seeds/{seeds}/export").content
    assert list(map(json.loads, content.splitlines())) == list(
        map(json.loads, (EXAMPLES / "seeds.jsonl").read_bytes().splitlines())
    )
    assert service.get(f"/seeds/{service.upload('seeds', content, 'a.jsonl')}/export").content == content


def test_what_cannot_be_exported(service, awkward):
    imported = service.upload("models", service.get(f"/models/{awkward}/archive").content)
    assert service.get(f"/models/{imported}/lexicon").content == service.get(f"/models/{awkward}/lexicon").content
    paths = [f"/models/{imported}/assignments", f"/models/{awkward}/assignments?format=x", "/seeds/none/export"]
    assert [service.get(path).status_code for path in paths] == [409, 422, 404]


@settings(derandomize=True)
@given(st.text("'=+-@ \\|psa"))
def test_escapes_are_undone(text):
    assert unguarded(guarded(text)) == text == unescaped(escaped(text))
