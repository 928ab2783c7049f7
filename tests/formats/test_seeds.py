import datetime
import json
from dataclasses import replace

import pytest

from core.errors import InputError
from core.formats.report import Report
from core.formats.seed_rows import row_of
from core.formats.stored import dump_seeds, load_seeds
from core.seeds import RoleSpan, Seed
from tests.formats.files import conllu, remarks, seeds, workbook, zipped
from tests.harness import EXAMPLES

HEADER = ["text", "start", "end", "lemma", "feature", "label", "negative", "weight"]
ROWS = [
    [" We sold the café, José.", 4, 8, "sell", None, "give-13.1", None, None],
    ["They ran.", 5, 8, None, None, "any label|at all", True, 0.5],
    [None, None, None, "Give back", None, "9.10", None, 3],
    [None, None, None, None, "object:car", "give-13.1", None, None],
]
SEEDS = [
    Seed("give-13.1", " We sold the café, José.", 4, 8, "sell"),
    Seed("any label|at all", "They ran.", 5, 8, negative=True, weight=0.5),
    Seed("9.10", lemma="give_back", weight=3),
    Seed("give-13.1", feature="object:car"),
]
OBJECTS = [{key: value for key, value in zip(HEADER, row, strict=True) if value} for row in ROWS]


def table(delimiter, rows=(HEADER, *ROWS)):
    cells = [["" if cell is None else str(cell) for cell in row] for row in rows]
    return "".join(delimiter.join(f'"{cell}"' if delimiter in cell else cell for cell in row) + "\n" for row in cells)


def verbs(found):
    return [(seed.text, seed.text[seed.start : seed.end], seed.start) for seed in found]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("s.jsonl", "\n".join(map(json.dumps, OBJECTS))),
        ("s.jsonl", "\r\n\r\n".join(map(json.dumps, OBJECTS)).replace('"9.10"', "9.10").encode("utf-16")),
        ("s.json", json.dumps(OBJECTS, indent=1)),
        ("s.csv", table(",")),
        ("upload", table(",").encode("utf-8-sig")),
        ("s.csv", table(";").replace("0.5", "0,5").replace("True", "WAHR").replace("\n", "\r\n").encode("cp1252")),
        (
            "s.csv",
            table(
                ",",
                [["Seeds, March"], [], [name.upper() for name in HEADER[::-1]], *(r[::-1] for r in ROWS), [None] * 8],
            ),
        ),
        ("s.tsv", table("\t")),
        ("s.txt", table("\t").encode("utf-16")),
        ("s.xlsx", workbook([["Notes"]], [["Seeds"], [], HEADER, *ROWS[:2]], [HEADER, *ROWS[2:]])),
        ("s.zip", zipped({"s.xlsx": workbook([HEADER, *ROWS]), "~$s.xlsx": "lock", "notes.txt": "Ask about run."})),
    ],
    ids=range(11),
)
def test_every_form_gives_the_same_seeds(name, content):
    assert seeds(content, name) == SEEDS


@pytest.mark.parametrize("mark", ["[[{}]]", "[{}]", "*{}*", "**{}**", "<v>{}</v>", "<head>{}</head>", "【{}】"])
def test_a_marked_verb(mark):
    assert verbs(seeds(f"text,label\nI run what they {mark.format('run')}.,a")) == [("I run what they run.", "run", 16)]


@pytest.mark.parametrize(
    ("column", "name", "text", "word", "start"),
    [
        ("word", "sold", "Soldiers SOLD it.", "SOLD", 9),
        ("lemma", "sell", "We sold it [sic].", "sold", 3),
        ("verb", "sold", "We sold it.", "sold", 3),
        ("verb", "pick up", "She picked the box up.", "picked", 4),
        ("lemma", "run", "He runs after a long run.", "runs", 3),
        ("verb", "开", "他打开了门。", "开", 2),
    ],
)
def test_a_verb_by_its_word_or_lemma(column, name, text, word, start):
    assert verbs(seeds(f"sentence,{column},class\n{text},{name},a")) == [(text, word, start)]


def test_a_verb_that_occurs_twice_needs_a_remedy():
    with pytest.raises(InputError, match=r"s.csv, line 2: 'sell' occurs twice .* `occurrence`"):
        seeds("text,verb,label\nWe sold what they sell.,sell,a")
    assert seeds("text,verb,label,occurrence\nWe sold what they sell.,sell,a,2")[0].start == 18


def test_two_labels_for_one_verb_are_reported_with_both_rows():
    report = Report()
    found = seeds("text,label\nWe [ran].,a\nWe [ran].,b\nWe [ran].,a\nWe [sat].,\n", report=report)
    assert [seed.label for seed in found] == ["a", "b", "a"]
    two, repeat = report.notes
    assert ("delete the row" in two.reason, two.places) == (True, ["s.csv, line 2 ('a') and s.csv, line 3 ('b')"])
    assert repeat.places == ["s.csv, line 2 and s.csv, line 4"]
    assert (report.read, remarks(report.reasons)) == (3, {"no label": ["s.csv, line 5"]})


def test_roles_by_offsets_or_by_text():
    roles = [{"role": "Co-Agent", "start": 0, "end": 2}, {"role": "theme", "text": "the car"}]
    row = ["We sold the car.", "sold", "a", json.dumps(roles)]
    (seed,) = seeds(workbook([["text", "word", "label", "roles"], row]), "s.xlsx")
    assert seed.roles == (RoleSpan("co_agent", 0, 2), RoleSpan("theme", 8, 15))


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"end": 99}, "offsets of the verb, 3 to 99, are outside the text, which has 7"),
        ({"start": -1}, "outside the text"),
        ({"start": 6}, "empty or reversed"),
        ({"start": 2, "end": 3}, "only white space"),
        ({"end": None}, "both `start` and `end`"),
        ({"start": 3.5}, "`start` is '3.5'"),
        ({"start": True}, "`start` is 'True'"),
        ({"word": "We"}, "the offsets hold 'ran'"),
        ({"weight": 0}, "`weight` is 0"),
        ({"weight": "1,000"}, "`weight` is '1,000'"),
        ({"weight": float("inf")}, "`weight` is 'Infinity'"),
        ({"negative": "maybe"}, "true or false"),
        ({"text": None}, "offsets and no `text`"),
        ({"feature": "object"}, "both `text` and `feature`"),
        ({"start": None, "end": None}, "does not say which verb"),
        ({"start": None, "end": None, "word": "sat"}, "'sat' is not in the sentence"),
        ({"roles": [{"role": "agent", "start": 0, "end": 8}]}, "the role 'agent', 0 to 8, are outside"),
        ({"roles": "agent"}, "`roles` must be a JSON list"),
    ],
)
def test_a_bad_row_names_the_cause_and_the_line(change, message):
    good = {"text": "We ran.", "start": 3, "end": 6, "label": "a"}
    with pytest.raises(InputError, match=f"^s.jsonl, line 2: .*{message}"):
        seeds(f"{json.dumps(good)}\n{json.dumps(good | change)}\n", "s.jsonl")


def test_what_spreadsheets_do_to_values_is_caught():
    with pytest.raises(InputError, match=r"row 2: `label` is '2024-01-13.*Format the cell as text"):
        seeds(workbook([["lemma", "label"], ["give", datetime.date(2024, 1, 13)]]), "s.xlsx")
    with pytest.raises(InputError, match=r"line 3: `weight` is '2.000'.* decimal mark"):
        seeds("lemma;label;weight\ngive;a;0,5\nsell;a;2.000\n")
    with pytest.raises(InputError, match="no header names a `label` column"):
        seeds("We ran.,3,6,a\n")


def test_several_bad_rows_are_listed_at_once():
    with pytest.raises(InputError, match=r"line 2: .*\n.*line 4: "):
        seeds("text,word,label\nWe ran.,sat,a\nWe ran.,ran,a\nWe ran.,ate,a\n")


def test_conllu_gives_classes_roles_and_parses():
    sold, run, ate = seeds((EXAMPLES / "sample.conllu").read_text(), "s.conllu")
    roles = (RoleSpan("agent", 0, 2), RoleSpan("theme", 8, 15))
    assert replace(sold, parse=None) == Seed("give-13.1", "We sold the car.", 3, 7, "sell", roles=roles)
    assert (run.parse.lemmas[3], run.start, ate.roles) == ("run", 12, None)


def test_conllu_gives_every_kind_of_seed():
    marks = ["Class=a\\sb|Negative=Yes|Weight=2|Scope=Verb", "Class=c|Feature=object:car", "_"]
    report = Report()
    found = seeds("".join(conllu(f"1 Ran run VERB _ _ 0 root _ {mark}") for mark in marks), "s.conllu", report=report)
    assert found == [Seed("a b", lemma="run", negative=True, weight=2), Seed("c", feature="object:car")]
    assert report.reasons[0].places == ["s.conllu, line 5"]


@pytest.mark.parametrize("name", ["seeds.jsonl", "sample.conllu", "zh/seeds.jsonl"])
def test_seeds_are_stored_and_exported_unchanged(name):
    found = seeds((EXAMPLES / name).read_bytes(), name) + SEEDS
    assert load_seeds(dump_seeds(found)) == found
    assert seeds("\n".join(json.dumps(row_of(seed)) for seed in found), "s.jsonl") == found


def test_a_stored_file_that_is_newer_or_damaged_is_refused():
    with pytest.raises(InputError, match="newer"):
        load_seeds(b'{"version": 2}')
    with pytest.raises(InputError, match="damaged"):
        load_seeds(dump_seeds(SEEDS)[:-5])


TREES = """
( (S (NP-SBJ-1 (DT The) (NN car)) (VP (VBD was) (VP (VBN sold) (NP (-NONE- *-1))
     (PP (IN by) (NP-LGS (NNP Ann) (POS 's) (NN firm))))) (. .)) )
( (S (NP-SBJ-1 (PRP They)) (VP (VBD tried) (S (NP-SBJ (-NONE- *-1)) (VP (TO to) (VP (VB buy) (NP (PRP it)))))) (. .)) )
"""
INSTANCES = """
wsj/00/wsj_9001.mrg 0 3 gold sell-v 13.1-1 NF sell.01 null ----- 0:1*4:0-ARG1=Theme;Goods 3:0-rel 6:1-ARG0=Agent
wsj/00/wsj_9001.mrg 1 4 gold buy-v 13.5.1 NF buy.01 null ----- 0:1*2:0-ARG0=Agent 4:0-rel 5:1-ARG1=Theme 1:0-ARGM-TMP
nw/wsj/00/wsj_9001.parse 1 3 gold try-v 61 IN try.01 null ----- 0:1-ARG0=Agent 3:0-rel
nw/wsj/00/wsj_9001.parse 1 1 gold eat-v 39.1 IN eat.01 null ----- 1:0-rel
nw/wsj/00/wsj_9001.parse 2 1 gold eat-v 39.1 IN eat.01 null ----- 1:0-rel
nw/wsj/00/wsj_9002.parse 0 1 gold eat-v 39.1 IN eat.01 null ----- 1:0-rel
"""


def test_semlink_with_treebank_files():
    report = Report()
    sold, buy, tried = seeds(zipped({"1.2.2c.okay": INSTANCES, "wsj/00/WSJ_9001.MRG": TREES}), "s.zip", report=report)
    roles = (RoleSpan("theme", 0, 7), RoleSpan("agent", 20, 30))
    assert sold == Seed("13.1-1", "The car was sold by Ann's firm.", 12, 16, "sell", roles=roles)
    assert verbs([buy, tried]) == [("They tried to buy it.", "buy", 14), ("They tried to buy it.", "tried", 5)]
    assert (buy.roles, tried.roles) == ((RoleSpan("agent", 0, 4), RoleSpan("theme", 18, 20)), None)
    assert "drifted" in report.notes[0].reason
    assert (report.read, report.skipped, len(report.reasons)) == (3, 3, 3)


def test_semlink_alone_asks_for_the_trees():
    with pytest.raises(InputError, match="one zip with both"):
        seeds(INSTANCES, "semlink.txt")
