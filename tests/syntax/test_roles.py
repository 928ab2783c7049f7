import pytest

from core.lexical.lexicon import FrameElement, Lexicon, VerbClass
from core.monitor import Monitor
from core.prediction.arguments import arguments_of
from core.prediction.roles import RoleLabeller
from core.prediction.roles.evidence import Case
from core.seeds import RoleSpan, Seed
from core.syntax.recovery import Recovery
from core.syntax.seeded import frames_of_seeds


def frame(text):
    """`V` is the verb, a capital begins a role, and anything else is a preposition."""
    return tuple(
        FrameElement("VERB") if word == "V" else FrameElement("NP" if word.istitle() else "PREP", word.lower())
        for word in text.split()
    )


CLASSES = {
    "give": ["Agent V Theme to Recipient", "Agent V Recipient Theme"],
    "break": ["Agent V Patient", "Agent V Patient with Instrument", "Patient V"],
}
LEXICON = Lexicon("1", {name: VerbClass(name, frames=list(map(frame, each))) for name, each in CLASSES.items()})


def seed(marked, label, **roles):
    """The verb stands between asterisks."""
    before, verb, after = marked.split("*")
    text = before + verb + after
    spans = tuple(RoleSpan(role, text.index(words), text.index(words) + len(words)) for role, words in roles.items())
    return Seed(label, text, len(before), len(before + verb), roles=spans)


def trained(parser, seeds, lexicon, previous=None):
    return RoleLabeller.train(frames_of_seeds(seeds, parser), seeds, lexicon, Monitor(), previous)


def arguments(labeller, parser, marked, label):
    [found] = frames_of_seeds([seed(marked, label)], parser)
    case = Case(found, label, Recovery(found.tree, [found]).candidates(found))
    return arguments_of(case, labeller.label([case])[0], None)


def roles(*given):
    return {argument["role"]: argument["text"] for argument in arguments(*given) if argument["role"]}


@pytest.fixture(scope="module")
def reader(parser):
    return RoleLabeller.from_arrays(trained(parser, [], LEXICON).to_arrays())


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        ("We *sold* the car to Mary.", {"agent": "We", "theme": "the car", "recipient": "to Mary"}),
        ("We *gave* Mary the car.", {"agent": "We", "theme": "the car", "recipient": "Mary"}),
        ("The car was *sold* by John.", {"agent": "by John", "theme": "The car"}),
        ("Mary was *given* a book.", {"recipient": "Mary", "theme": "a book"}),
        ("John wants to *sell* the car.", {"agent": "John", "theme": "the car"}),
        ("John seems to *sell* cars.", {"agent": "John", "theme": "cars"}),
        ("Mary persuaded John to *sell* the car.", {"agent": "John", "theme": "the car"}),
        ("John promised Mary to *sell* the house.", {"agent": "John", "theme": "the house"}),
        ("The old man who *sold* the car left.", {"agent": "The old man", "theme": "the car"}),
        ("The car that we *sold* was red.", {"agent": "we", "theme": "The car"}),
        ("The car I want to *sell* is red.", {"agent": "I", "theme": "The car"}),
        ("He came home and *sold* the car.", {"agent": "He", "theme": "the car"}),
        ("She *sold* and delivered old books.", {"agent": "She", "theme": "old books"}),
        ("The cars *sold* to Mary were red.", {"theme": "The cars", "recipient": "to Mary"}),
        ("Having *sold* the car, we left.", {"agent": "we", "theme": "the car"}),
        ("The car is easy to *sell*.", {"theme": "The car"}),
        ("We *sold* the firm (Acme).", {"agent": "We", "theme": "the firm (Acme)"}),
    ],
)
def test_frames_give_roles_to_direct_and_recovered_arguments(reader, parser, marked, expected):
    assert roles(reader, parser, marked, "give") == expected


def test_the_frame_that_fits_decides(reader, parser):
    assert roles(reader, parser, "The window *broke*.", "break") == {"patient": "The window"}
    assert roles(reader, parser, "The window was *broken* by him.", "break")["patient"] == "The window"
    assert roles(reader, parser, "He *broke* it with a hammer.", "break") == {
        "agent": "He",
        "patient": "it",
        "instrument": "with a hammer",
    }


def test_adjuncts_have_a_kind_and_no_role(reader, parser):
    found = arguments(reader, parser, "We quickly *sold* it in Paris on Monday because we had to.", "give")
    assert {each["text"]: each["adjunct"] for each in found if not each["role"]} == {
        "quickly": "manner",
        "in Paris": "place",
        "on Monday": "time",
        "because we had to": "cause",
    }


@pytest.mark.parametrize("label", ["unknown", None])
def test_without_frames_or_seeds_arguments_have_no_roles(reader, parser, label):
    found = arguments(reader, parser, "John wants to *sell* the car.", label)
    assert [(each["text"], each["slot"], each["via"], each["role"]) for each in found] == [
        ("John", "subject", "control", None),
        ("the car", "object", None, None),
    ]


SEEDS = [
    seed("Ann *cooked* the rice.", "cook", chef="Ann", food="the rice"),
    seed("They *baked* a cake for us.", "cook", chef="They", food="a cake", eater="for us"),
]


@pytest.mark.parametrize("lexicon", [None, LEXICON])
def test_two_seeds_teach_a_class_its_own_roles(parser, lexicon):
    labeller = RoleLabeller.from_arrays(trained(parser, SEEDS, lexicon).to_arrays())
    assert roles(labeller, parser, "The eggs were *fried* by Tom.", "cook") == {"chef": "by Tom", "food": "The eggs"}
    assert roles(labeller, parser, "It *broke*.", "break") == ({"patient": "It"} if lexicon else {})


def test_seeds_overrule_frames_and_take_the_lexicons_spelling(parser):
    seeds = [seed(f"The {tool} *broke*.", "break", Instrument=f"The {tool}") for tool in ("saw", "axe", "drill")]
    assert roles(trained(parser, seeds, LEXICON), parser, "The knife *broke*.", "break") == {"instrument": "The knife"}


def test_the_copula_learns_only_from_its_own_seeds(parser):
    lexicon = Lexicon("1", {"seem": VerbClass("seem", frames=[frame("Theme V Attribute")])})
    seeds = [seed(f"{who} *seems* ill.", "seem", attribute=who) for who in ("He", "She", "Tom")]
    labeller = trained(parser, seeds, lexicon)
    assert roles(labeller, parser, "She *seems* happy.", "seem") == {"attribute": "She"}
    assert roles(labeller, parser, "She *is* happy.", "seem") == {"theme": "She", "attribute": "happy"}
    labeller = trained(parser, [*seeds, seed("He *is* ill.", "seem", attribute="He")], lexicon)
    assert roles(labeller, parser, "She *is* happy.", "seem") == {"attribute": "She"}


def test_a_labeller_is_reused_only_for_the_same_input(parser):
    first = trained(parser, SEEDS, LEXICON)
    roleless = Seed("cook", "We boiled it.", 3, 9)
    assert trained(parser, [*SEEDS, roleless], LEXICON, first) is first
    assert trained(parser, SEEDS[:1], LEXICON, first) is not first
    assert trained(parser, SEEDS, None, first) is not first
