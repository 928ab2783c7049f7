"""One table for each label scheme, from its dependency labels to the relations that the rest of the code knows."""

# Relations that are slots as they stand.
SUBJECT = "subject"
OBJECT = "object"
DATIVE = "dative"
PREDICATE = "predicate"
ADVERB = "adverb"
OBLIQUE = "oblique"  # With a CASE dependent it is a prepositional object.
ADVERBIAL_CLAUSE = "adverbial_clause"
EXPLETIVE = "expletive"
COMPOUND = "compound"

# Relations that become slots once their words are known.
PASSIVE_SUBJECT = "passive_subject"
AGENT = "agent"
CLAUSE = "clause"
OPEN_CLAUSE = "open_clause"
PREPOSITION = "preposition"  # One that heads its phrase, over a COMPLEMENT.
MODIFIER = "modifier"

# Relations that fill no slot.
ROOT = "root"
COMPLEMENT = "complement"
CASE = "case"
FIXED = "fixed"
PARTICLE = "particle"
AUXILIARY = "auxiliary"
PASSIVE_AUXILIARY = "passive_auxiliary"
OBJECT_MARKER = "object_marker"  # Chinese 把.
COPULA = "copula"
NEGATION = "negation"
MARKER = "marker"
CONJUNCT = "conjunct"
CONJUNCTION = "conjunction"
RELATIVE = "relative"
NOUN_CLAUSE = "noun_clause"
ATTRIBUTE = "attribute"
POSSESSOR = "possessor"
APPOSITION = "apposition"
ASIDE = "aside"
PUNCTUATION = "punctuation"
OTHER = "other"

# A word in one of these is no verb instance, whatever its part of speech.
HELPING = frozenset({AUXILIARY, PASSIVE_AUXILIARY, OBJECT_MARKER, COPULA, MARKER, FIXED, NEGATION, PUNCTUATION})

# Slots that are no relation.
FINITE_CLAUSE = "finite_clause"
NONFINITE_CLAUSE = "nonfinite_clause"
PREPOSITIONAL = "prep_"  # The preposition follows.


class Scheme(dict[str, str]):
    """A label that is not listed counts as its general form: `obl:tmod` as `obl`."""

    def __init__(self, labels: dict[str, str]) -> None:
        super().__init__({label: relation for relation, names in labels.items() for label in names.split()}, ROOT=ROOT)

    def __missing__(self, label: str) -> str:
        return self.get(label.partition(":")[0], OTHER)


UD = Scheme(
    {
        SUBJECT: "nsubj csubj",
        PASSIVE_SUBJECT: "nsubj:pass csubj:pass",
        AGENT: "obl:agent",
        OBJECT: "obj obl:patient",
        DATIVE: "iobj",
        CLAUSE: "ccomp",
        OPEN_CLAUSE: "xcomp",
        ADVERB: "advmod",
        OBLIQUE: "obl nmod",
        ADVERBIAL_CLAUSE: "advcl",
        EXPLETIVE: "expl",
        COMPOUND: "compound",
        CASE: "case",
        FIXED: "fixed",
        PARTICLE: "compound:prt",
        AUXILIARY: "aux",
        PASSIVE_AUXILIARY: "aux:pass",
        COPULA: "cop",
        MARKER: "mark",
        CONJUNCT: "conj",
        CONJUNCTION: "cc",
        RELATIVE: "acl:relcl",
        NOUN_CLAUSE: "acl",
        ATTRIBUTE: "amod",
        POSSESSOR: "nmod:poss det:poss",
        APPOSITION: "appos",
        ASIDE: "parataxis discourse vocative",
        PUNCTUATION: "punct",
    }
)

ENGLISH = Scheme(
    {
        SUBJECT: "nsubj csubj",
        PASSIVE_SUBJECT: "nsubjpass csubjpass",
        AGENT: "agent",
        OBJECT: "dobj",
        DATIVE: "dative",
        PREDICATE: "attr acomp oprd",
        CLAUSE: "ccomp",
        OPEN_CLAUSE: "xcomp",
        ADVERB: "advmod",
        OBLIQUE: "npadvmod",
        PREPOSITION: "prep",
        COMPLEMENT: "pobj pcomp",
        ADVERBIAL_CLAUSE: "advcl",
        EXPLETIVE: "expl",
        COMPOUND: "compound",
        PARTICLE: "prt",
        AUXILIARY: "aux",
        PASSIVE_AUXILIARY: "auxpass",
        NEGATION: "neg",
        MARKER: "mark",
        CONJUNCT: "conj",
        CONJUNCTION: "cc preconj",
        RELATIVE: "relcl",
        NOUN_CLAUSE: "acl",
        ATTRIBUTE: "amod",
        POSSESSOR: "poss",
        APPOSITION: "appos",
        ASIDE: "parataxis intj",
        PUNCTUATION: "punct",
    }
)

CHINESE = Scheme(
    {
        SUBJECT: "nsubj",
        PASSIVE_SUBJECT: "nsubjpass",
        OBJECT: "dobj",
        CLAUSE: "ccomp",
        OPEN_CLAUSE: "xcomp",
        ADVERB: "advmod",
        OBLIQUE: "nmod advmod:loc",
        ADVERBIAL_CLAUSE: "advcl",
        COMPOUND: "compound:vc advmod:rcomp",
        CASE: "case",
        AUXILIARY: "aux",
        PASSIVE_AUXILIARY: "auxpass",
        OBJECT_MARKER: "aux:ba",
        COPULA: "cop",
        NEGATION: "neg",
        MARKER: "mark",
        CONJUNCT: "conj",
        CONJUNCTION: "cc",
        RELATIVE: "acl",
        ATTRIBUTE: "amod",
        POSSESSOR: "nmod:poss nmod:assmod",
        APPOSITION: "appos",
        ASIDE: "parataxis discourse",
        PUNCTUATION: "punct",
    }
)

TIGER = Scheme(
    {
        SUBJECT: "sb",
        AGENT: "sbp",
        OBJECT: "oa oa2 og",
        DATIVE: "da",
        PREDICATE: "pd",
        CLAUSE: "oc rs",
        MODIFIER: "mo",
        PREPOSITION: "op cvc mnr pg",
        COMPLEMENT: "nk",
        EXPLETIVE: "ep",
        PARTICLE: "svp",
        NEGATION: "ng",
        MARKER: "cp pm",
        CONJUNCT: "cj",
        CONJUNCTION: "cd ju",
        RELATIVE: "rc",
        POSSESSOR: "ag",
        APPOSITION: "app",
        ASIDE: "par dm vo",
        PUNCTUATION: "punct",
    }
)

SCHEMES = {"ud": UD, "english": ENGLISH, "chinese": CHINESE, "tiger": TIGER}


def is_nominal(slot: str) -> bool:
    """Whether nouns fill the slot, as a rule."""
    return slot in (SUBJECT, OBJECT, DATIVE, PREDICATE, OBLIQUE) or slot.startswith(PREPOSITIONAL)
