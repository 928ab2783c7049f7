"""VerbNet's XML, read."""

import hashlib
import re
from collections.abc import Iterable, Iterator
from typing import Any
from xml.etree.ElementTree import Element, ParseError

import orjson
from defusedxml import DefusedXmlException, ElementTree

from core import limits
from core.errors import InputError, LimitError
from core.formats.report import Report, quoted
from core.formats.sources import Budget, Source
from core.lexical.lexicon import FrameElement, Lexicon, Member, VerbClass

_PARTICLES = set("about along apart around away back by down forth in off on out over steady through to up".split())  # noqa: SIM905
_VERSION = re.compile(r"(?:verbnet|vn)[-_ ]?v?(\d+\.\d+(?:\.\d+)?)", re.IGNORECASE)
_DEEPEST, _MOST_ELEMENTS, _CLASS_BYTES = 64, 500_000, 16 * 2**20


def read_verbnet(files: Iterable[Source], filename: str, report: Report) -> Lexicon:
    """A file holds one VNCLASS, or several under a root of any name."""
    classes: dict[str, VerbClass] = {}
    version, memory = None, Budget.of_memory()
    for source in files:
        before = len(classes)
        for element in _top_classes(source):
            memory.spend(150 * sum(1 for _ in element.iter()), source.name)
            _add_class(element, None, classes, source.name)
        if len(classes) == before:
            report.skip("no VNCLASS element", source.name)
            continue
        report.add_file(source.name, "verbnet")
        version = version or _VERSION.search(source.name)
    report.read += len(classes)
    lexicon = Lexicon("", classes)
    if version := version or _VERSION.search(filename):
        lexicon.version = version[1]
    else:
        lexicon.version = "sha256:" + hashlib.sha256(orjson.dumps(lexicon.to_json())).hexdigest()[:12]
    return lexicon


def lemma_name(name: str) -> str:
    """A verb as features name it: "give-back" and "give back" are "give_back", and "stir-fry" stays as it is."""
    words = name.lower().replace("_", " ").split()
    if len(words) > 1 or (words and words[0].rpartition("-")[2] in _PARTICLES):
        words = [part for word in words for part in _parts(word)]
    return "_".join(words)


def _parts(word: str) -> list[str]:
    parts = word.split("-")
    return parts if all(parts) and parts[-1] in _PARTICLES else [word]


def role_name(name: str) -> str:
    """`Co-Agent` is `co_agent`. A question mark, VerbNet's sign for an optional role, is dropped."""
    return "_".join(name.lower().replace("?", "").replace("-", " ").split())


class _Paced:
    """Stops the XML parser where one class, and so any one token of it, grows too large to hold."""

    def __init__(self, source: Source) -> None:
        self.source, self.since_class = source, 0

    def read(self, size: int) -> bytes:
        data = self.source.stream.read(max(size, 2**18))
        self.since_class += len(data)
        if self.since_class > _CLASS_BYTES:
            raise LimitError(f"{self.source.name}: a class of more than {_CLASS_BYTES:,} bytes. Split it.")
        return data


def _top_classes(source: Source) -> Iterator[Element]:
    stream: Any = _Paced(source)
    depth = elements = 0
    try:
        for event, element in ElementTree.iterparse(stream, ("start", "end")):
            depth += 1 if event == "start" else -1
            elements += event == "start"
            if depth > _DEEPEST or elements > _MOST_ELEMENTS:
                raise LimitError(
                    f"{source.name}: XML nested more than {_DEEPEST} deep, or a class of more than "
                    f"{_MOST_ELEMENTS:,} elements. Split it."
                )
            if event == "end":
                element.tag = element.tag.rpartition("}")[2]
                if element.tag == "VNCLASS":
                    yield element
                    element.clear()
                    elements = stream.since_class = 0
    except DefusedXmlException as error:
        raise InputError(f"{source.name}: XML entities are not read. Write their text out in full.") from error
    except (ParseError, LookupError, ValueError) as error:
        raise InputError(
            f"{source.name}: not valid XML ({error}). A lexicon is VerbNet XML, or a zip of it."
        ) from error


def _add_class(element: Element, parent: str | None, classes: dict[str, VerbClass], name: str) -> None:
    class_id = element.get("label", element.get("ID", "")).strip()  # An export keeps there a name that is no valid ID.
    if not class_id:
        raise InputError(f"{name}: a {element.tag} element has no ID.")
    if class_id in classes:
        raise InputError(f"{name}: the class {quoted(class_id)} is defined twice. Upload one release of a lexicon.")
    if len(classes) >= limits.ARCHIVE_MEMBERS:
        raise LimitError(f"{name}: more than {limits.ARCHIVE_MEMBERS:,} classes in one lexicon.")
    members: dict[str, dict[str, None]] = {}
    for member in element.iterfind("MEMBERS/MEMBER"):
        if not (lemma := lemma_name(member.get("name", ""))):
            raise InputError(f"{name}: a MEMBER of {quoted(class_id)} has no name.")
        members.setdefault(lemma, {}).update(dict.fromkeys(key.strip("?:") for key in member.get("wn", "").split()))
    classes[class_id] = VerbClass(
        class_id,
        parent,
        [Member(lemma, tuple(keys)) for lemma, keys in members.items()],
        [role_name(role.get("type", "")) for role in element.iterfind("THEMROLES/THEMROLE")],
        [tuple(map(_frame_element, syntax)) for syntax in element.iterfind("FRAMES/FRAME/SYNTAX")],
    )
    for subclass in element.iterfind("SUBCLASSES/VNSUBCLASS"):
        _add_class(subclass, class_id, classes, name)


def _frame_element(element: Element) -> FrameElement:
    category, value = "NP" if element.tag == "VP" else element.tag, element.get("value", "")
    if category == "PREP":
        choices = ["_".join(choice.split()) for choice in value.split("|")] if "|" in value else value.split()
        value = " ".join(choices).replace("?", "")
    elif category != "LEX":
        value = role_name(value)
    restrictions = tuple(
        each.get("Value", "") + each.get("type", "") for each in element.iter() if each.tag in ("SELRESTR", "SYNRESTR")
    )
    return FrameElement(category, value, restrictions)
