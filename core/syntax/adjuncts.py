"""What a phrase says if it is an adjunct: time, place, manner, purpose, cause or condition.

The words are English and Chinese. In other languages only a parse's own labels count.
"""

from core.syntax import schemes as s
from core.syntax.candidates import Candidate
from core.syntax.tree import INFINITIVE, Tree

TIME, PLACE, MANNER, PURPOSE, CAUSE, CONDITION = "time", "place", "manner", "purpose", "cause", "condition"


def _table(**words: str) -> dict[str, str]:
    return {word: kind for kind, listed in words.items() for word in listed.split()}


_TIME_NOUNS = frozenset(
    _table(
        time="""time moment second minute hour day night week weekend fortnight month quarter year decade century
        morning afternoon evening noon midnight dawn dusk today tonight yesterday tomorrow spring summer autumn fall
        winter season period era past future meantime while o'clock am pm a.m. p.m. christmas easter occasion date
        monday tuesday wednesday thursday friday saturday sunday january february march april may june july august
        september october november december jan feb aug sept oct nov dec jan. feb. aug. sept. oct. nov. dec.
        年 月 日 天 时 时候 期间 小时 分钟"""
    )
)
_MANNER_NOUNS = frozenset({"way", "manner", "fashion", "style", "silence", "haste", "hurry", "detail", "secret"})
_NO_PLACES = frozenset({"fact", "addition", "general", "particular", "case", "all", "least", "behalf", "part", "turn"})
_ADVERBS = _table(
    time="""now then today tonight yesterday tomorrow soon later late early earlier ago already still yet again always
    often sometimes usually rarely seldom ever once twice recently lately currently previously formerly finally
    eventually immediately initially originally shortly frequently daily weekly monthly annually long before afterwards
    meanwhile forever overnight when whenever first since anymore 已 已经 曾 曾经 将 正 正在 常 经常 刚 马上 一直""",
    place="""here there where wherever everywhere anywhere somewhere nowhere elsewhere abroad overseas home outside
    inside upstairs downstairs nearby indoors outdoors locally worldwide 到处""",
    manner="well badly hard fast together alone how aloud better",
    none="""only really actually probably possibly certainly definitely simply merely apparently obviously hopefully
    unfortunately fortunately basically especially particularly generally mostly mainly largely nearly likely surely
    reportedly allegedly additionally consequently highly totally completely absolutely greatly hardly barely truly""",
)
_PREPOSITIONS = _table(
    time="before after during until till since 后 前 以来 之后 之前 以后 以前 时",
    place="""in at on near inside outside within under over above below beneath behind beside between among around
    across along throughout through 在 上 里 中 下 内""",
    manner="with without by like via 用 以 通过",
    purpose="为 为了",
    cause="because due owing 因 因为 由于",
)
_MARKERS = _table(
    time="when whenever while before after until till since once 时 后",
    place="where wherever",
    cause="because 因为 由于",
    condition="if unless 如果 只要",
    purpose="so 为了",
)


def adjunct_kind(tree: Tree, argument: Candidate) -> str | None:
    slot, head, parse = argument.slot, argument.head, tree.parse
    if slot == s.SUBJECT or slot == s.OBJECT:
        return None
    word = parse.lemmas[head].lower()
    if slot == s.ADVERB:
        kind = _ADVERBS.get(word)
        if kind is None and (word.endswith("ly") or parse.labels[head] == "advmod:dvp"):
            return MANNER
        return None if kind == "none" else kind
    if slot == s.ADVERBIAL_CLAUSE:
        return _kind_of_clause(tree, head)
    if slot != s.OBLIQUE and not slot.startswith(s.PREPOSITIONAL):
        return None
    if word in _TIME_NOUNS or parse.tags[head] == "NT" or parse.labels[head].endswith(":tmod") or _is_year(word):
        return TIME
    if word in _MANNER_NOUNS:
        return MANNER
    prepositions = slot.split("_")[1:]
    if not prepositions or word in _NO_PLACES:
        return PLACE if word == "home" else None
    kind = _PREPOSITIONS.get(prepositions[-1]) or _PREPOSITIONS.get(prepositions[0])
    if kind == PLACE and parse.pos[head] in ("NUM", "VERB"):
        return TIME if slot == "prep_at" and parse.pos[head] == "NUM" else None
    return kind


def _is_year(word: str) -> bool:
    return word.startswith(("18", "19", "20")) and word[:4].isdigit() and word[4:] in ("", "s") and len(word) > 3


def _kind_of_clause(tree: Tree, head: int) -> str | None:
    lemmas, children = tree.parse.lemmas, tree.children[head]
    for child in children[:2]:
        if kind := _MARKERS.get(lemmas[child].lower()):
            return kind
    return PURPOSE if tree.form(head) == INFINITIVE and any(lemmas[child] == "to" for child in children[:4]) else None
