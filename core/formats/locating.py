"""Finding a verb in a sentence where a row gives no offsets: by a mark around it, by its word or by its lemma."""

import re
from collections.abc import Callable
from functools import lru_cache
from unicodedata import normalize

from core.errors import InputError
from core.formats.report import Report, quoted
from core.parsing.parse import Parse, Parser, Span

_UNSPACED = "\u0e00-\u0eff\u2e80-\u9fff\uf900-\ufaff\U00020000-\U0003ffff"  # Scripts without spaces between words.
_UNSPACED_SCRIPT = re.compile(f"[{_UNSPACED}]")
_LETTER = f"[^\\W_{_UNSPACED}]"
_TWO_LETTERS = re.compile(_LETTER * 2)
_SURE_MARKS = re.compile(
    r"<(?:v|verb|head|target|b)>([^<>]{1,80})</(?:v|verb|head|target|b)>"
    r"|\[\[([^\[\]]{1,80})\]\]|\*\*([^*]{1,80})\*\*|\{\{([^{}]{1,80})\}\}|<<([^<>]{1,80})>>",
    re.IGNORECASE,
)
# Ordinary text has these too, as in "[sic]".
_COMMON_MARKS = re.compile(
    r"\[([^\[\]]{1,80})\]|\*([^*]{1,80})\*|\{([^{}]{1,80})\}|【([^【】]{1,80})】|<([^<>]{1,80})>"
)
_REMEDY = "Mark the one that is meant, as in 'We [[sold]] it', or give `start` and `end`, or `occurrence`."


class Locator:
    """Asks for the parser only when a lemma has to be matched."""

    def __init__(self, parser: Callable[[], Parser], report: Report) -> None:
        self._parser, self._report = parser, report
        self._no_parser = ""
        self._parse = lru_cache(maxsize=8)(self._parse_anew)

    def locate(
        self, text: str, word: str | None, lemma: str | None, occurrence: int | None, place: str
    ) -> tuple[str, Span]:
        """The text without its mark, and the verb's span. `lemma` may also be the word as it stands."""
        name = word or lemma
        sure = list(_SURE_MARKS.finditer(text))
        marks = sure or list(_COMMON_MARKS.finditer(text))
        if marks and name and not sure:
            marks = [mark for mark in marks[:10] if self._holds_verb(mark, word, lemma)]
        if len(marks) == 1:
            return _unmarked(marks[0])
        if marks:
            raise InputError(f"{len(marks)} words are marked. Mark one verb a row, as in 'We [[sold]] it'.")
        if not name:
            raise InputError(
                "the row does not say which verb. Give `start` and `end`, or `verb`, or mark it: [[sold]]."
            )
        spans = self._spans(text, word, lemma)
        if not spans:
            raise InputError(
                f"{quoted(name)} is not in the sentence{self._no_parser}. Write the word as it stands there."
            )
        if occurrence is not None:
            if not 1 <= occurrence <= len(spans):
                raise InputError(f"`occurrence` must be from 1 to {len(spans)} for {quoted(name)} in this sentence.")
            return text, spans[occurrence - 1]
        if len(spans) > 1 and not _UNSPACED_SCRIPT.search(name) and len(verbs := self._verbs(text, spans)) == 1:
            self._report.note("the word occurs more than once, and the one that is tagged as a verb was taken", place)
            return text, verbs[0]
        if len(spans) > 1:
            times = "twice" if len(spans) == 2 else f"{len(spans)} times"
            raise InputError(f"{quoted(name)} occurs {times} in the sentence. {_REMEDY}")
        return text, spans[0]

    def _holds_verb(self, mark: re.Match[str], word: str | None, lemma: str | None) -> bool:
        text, (start, end) = _unmarked(mark)
        return any(left < end and start < right for left, right in self._spans(text, word, lemma))

    def _spans(self, text: str, word: str | None, lemma: str | None) -> list[Span]:
        first, *particles = (word or lemma or "").replace("_", " ").split() or ["_"]
        spans = occurrences(first, text)
        if not word and not _UNSPACED_SCRIPT.search(first) and (parse := self._parse(text)):
            tokens = zip(parse.starts, parse.ends, parse.lemmas, strict=True)
            spans = sorted({*spans, *((start, end) for start, end, each in tokens if each.lower() == first.lower())})
        for particle in particles[:3]:
            last = max((start for start, _ in occurrences(particle, text)), default=-1)
            spans = [span for span in spans if span[1] <= last]
        return spans

    def _verbs(self, text: str, spans: list[Span]) -> list[Span]:
        if (parse := self._parse(text)) is None:
            return spans
        verbs = {start for start, pos in zip(parse.starts, parse.pos, strict=True) if pos in ("VERB", "AUX")}
        return [span for span in spans if span[0] in verbs]

    def _parse_anew(self, text: str) -> Parse | None:
        if not self._no_parser:
            try:
                return self._parser().parse([text])[0]
            except InputError as error:
                self._no_parser = f", and no parser could look for its other forms ({str(error).rstrip('.')})"
        return None


def occurrences(phrase: str, text: str) -> list[Span]:
    """Where `phrase` stands in `text` as whole words, in any case."""
    matches = re.finditer("|".join(re.escape(normalize(form, phrase)) for form in ("NFD", "NFC")), text, re.IGNORECASE)
    return [match.span() for match in matches if not cuts_word(text, *match.span())]


def cuts_word(text: str, start: int, end: int) -> bool:
    return bool((start and _TWO_LETTERS.match(text, start - 1)) or _TWO_LETTERS.match(text, end - 1))


def _unmarked(mark: re.Match[str]) -> tuple[str, Span]:
    verb = mark[mark.lastindex or 0].strip()
    return mark.string[: mark.start()] + verb + mark.string[mark.end() :], (mark.start(), mark.start() + len(verb))
