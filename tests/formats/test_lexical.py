import pytest

from core.errors import InputError
from core.formats.report import Report
from core.formats.stored import dump_lexicon, dump_taxonomy, load_lexicon, load_taxonomy
from core.formats.verbnet import lemma_name
from core.lexical.lexicon import FrameElement, Lexicon, Member, VerbClass
from tests.formats.files import lexicon, taxonomy, workbook, zipped

GIVE = """<!DOCTYPE VNCLASS SYSTEM "vn_class-3.dtd">
<VNCLASS ID="give-13.1">
  <MEMBERS><MEMBER name="give-back" wn=""/><MEMBER name="lend" wn="lend%2:40:00 ?lend%2:42:00::"/></MEMBERS>
  <THEMROLES><THEMROLE type="Co-Agent"/></THEMROLES>
  <FRAMES><FRAME><SYNTAX>
    <NP value="?Co-Agent"><SYNRESTRS><SYNRESTR Value="+" type="plural"/></SYNRESTRS></NP>
    <VERB/><PREP value="to | as if"/>
  </SYNTAX></FRAME></FRAMES>
  <SUBCLASSES><VNSUBCLASS ID="give-13.1-1"><MEMBERS><MEMBER name="sell"/></MEMBERS></VNSUBCLASS></SUBCLASSES>
</VNCLASS>"""


def test_a_verbnet_zip():
    report = Report()
    found = lexicon(zipped({"v/give.xml": GIVE, "v/give.xml~": GIVE, "v/a.dtd": ""}), "verbnet-3.3.zip", report)
    frame = (FrameElement("NP", "co_agent", ("+plural",)), FrameElement("VERB"), FrameElement("PREP", "to as_if"))
    members = [Member("give_back"), Member("lend", ("lend%2:40:00", "lend%2:42:00"))]
    assert list(found.classes.values()) == [
        VerbClass("give-13.1", None, members, ["co_agent"], [frame]),
        VerbClass("give-13.1-1", "give-13.1", [Member("sell")]),
    ]
    assert (found.version, report.read, report.skipped) == ("3.3", 2, 2)
    assert load_lexicon(dump_lexicon(found)) == found


def test_an_unnamed_release_is_known_by_its_content():
    assert (
        lexicon(GIVE).version == lexicon(GIVE.encode("utf-16")).version != lexicon(GIVE.replace("sell", "rent")).version
    )


@pytest.mark.parametrize(
    ("name", "lemma"),
    [
        ("turn-off", "turn_off"),
        ("spring up", "spring_up"),
        ("set-in_motion", "set_in_motion"),
        ("Stir-fry", "stir-fry"),
    ],
)
def test_members_are_named_as_the_parser_names_them(name, lemma):
    assert lemma_name(name) == lemma


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (GIVE[:-3], "not valid XML .*line 10"),
        ('<!DOCTYPE a [<!ENTITY b "c">]><VNCLASS ID="&b;"/>', "entities"),
        ("<html/>", "holds no VerbNet class"),
        (zipped({"a.xml": GIVE, "b.xml": GIVE}), "b.xml: the class 'give-13.1' is defined twice"),
    ],
    ids=range(4),
)
def test_a_bad_lexicon(content, message):
    with pytest.raises(InputError, match=message):
        lexicon(content)


def test_class_names_resolve_to_one_class():
    parents = dict.fromkeys(
        ["say-37.7", "help-72.1", "put-9.1", "pocket-9.10", "own-100.1", "light_emission-43.1", "mine"]
    )
    known = Lexicon("", {name: VerbClass(name, top) for name, top in (parents | {"say-37.7-1": "say-37.7"}).items()})
    names = ["Say-37.7", "say-37.7-1", "37.7", "37.7-1", "37.7-1-2", " SAY – 37.7", "say 37.7", "37,7", "say"]
    assert {known.resolve(name) for name in names} == {"say-37.7"}
    others = {
        "help-72": "help-72.1",
        "9.10": "pocket-9.10",
        "Light emission-43.1": "light_emission-43.1",
        "Mine": "mine",
    }
    assert {name: known.resolve(name) for name in others} == others
    known.classes["put-9.1"].members.append(Member("set"))
    assert (known.resolve("9", "set"), known.resolve("9-1", "set"), known.resolve("9", "say")) == (
        "put-9.1",
        "put-9.1",
        None,
    )
    assert [known.resolve(name) for name in ("tell-37.7", "9", "37.8", "")] == [None] * 4


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("t.tsv", "bank\tgroup/firm\nbank\tplace\n车\t物品/车辆\n"),
        ("t.txt", "My nouns\r\n\r\nbank\tgroup / firm\r\nbank\tplace\r\n# more\r\n车\t物品/车辆".encode("gb18030")),
        ("t.csv", "Path;Noun;Note\ngroup/firm;bank;x\nplace;bank;y\n物品/车辆;车;z\n".encode("utf-16")),
        (
            "t.xlsx",
            workbook(
                [["noun", "level 1", "level 2"], ["bank", "group", "firm"], ["bank", "place"], ["车", "物品", "车辆"]]
            ),
        ),
    ],
    ids=range(4),
)
def test_every_form_gives_the_same_taxonomy(name, content):
    found = taxonomy(content, name, "zh")
    assert (
        found
        == {"bank": [("group", "firm"), ("place",)], "车": [("物品", "车辆")]}
        == load_taxonomy(dump_taxonomy(found))
    )


@pytest.mark.parametrize(
    ("content", "message"),
    [("car\ta/b\nvan\n", "line 2: the noun or its category is missing"), ("a/b\tcar\n" * 3, "Swap the columns")],
)
def test_a_bad_taxonomy(content, message):
    with pytest.raises(InputError, match=message):
        taxonomy(content)
