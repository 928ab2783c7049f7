"""A model's classes as VerbNet-style XML: a zip with a file for each, as NLTK's reader wants them."""

import io
import re
import unicodedata
import zipfile
from collections import defaultdict
from dataclasses import replace
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from core.browsing.overview import Overview
from core.lexical.lexicon import FrameElement, Member, VerbClass
from core.prediction.model import Model
from core.syntax import schemes

_VALID_ID = re.compile(r"[A-Za-z_]{1,100}-([0-9][0-9.-]{0,50})")
_NOT_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_NEW_NUMBERS = 1000  # Far past VerbNet's own.
_FRAME_SHARE = 0.05
_ELEMENTS = {
    schemes.OBJECT: FrameElement("NP"),
    schemes.DATIVE: FrameElement("NP"),
    schemes.PREDICATE: FrameElement("ADJ"),
    schemes.FINITE_CLAUSE: FrameElement("NP", "", ("+that_comp",)),
    schemes.NONFINITE_CLAUSE: FrameElement("NP", "", ("+sc_to_inf",)),
}


def classes_zip(model: Model, min_count: int, min_share: float) -> bytes:
    """A verb joins a class where it has `min_count` instances that are `min_share` of its own, or a seed puts it."""
    overview = Overview.from_arrays(model.overview) if model.overview else None
    listed = model.lexicon.classes if model.lexicon else {}
    writer, data = _Writer(listed), io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for place, cluster in enumerate(model.scorer.clusters):
            counts = dict(overview.verbs_in(place)) if overview else {}
            induced = [
                lemma
                for lemma, count in counts.items()
                if overview and count >= max(min_count, min_share * overview.verb_counts[overview.verb_numbers[lemma]])
            ]
            known = model.info.known.get(cluster.label or "", [])
            if cluster.label is None and not induced:
                continue
            label = cluster.label or writer.new_id(induced[0], cluster.id)
            base = listed.get(label) or VerbClass(label, frames=_frames(overview, place) if overview else [])
            present = writer.lemmas(base)
            added = {lemma: "induced" for lemma in induced if lemma not in present}
            added |= {lemma: "seeds" for lemma in known if lemma not in present}
            root = writer.element(
                replace(base, members=[*base.members, *map(Member, added)]), cluster.id, counts, added
            )
            indent(root)
            text = _NOT_XML.sub("\ufffd", tostring(root, "unicode"))
            member = zipfile.ZipInfo(f"{root.get('ID')}.xml")  # With no date, so that a model's export never changes.
            archive.writestr(member, f'<?xml version="1.0" encoding="UTF-8"?>\n{text}\n', zipfile.ZIP_DEFLATED)
    return data.getvalue()


def _frames(overview: Overview, place: int) -> list[tuple[FrameElement, ...]]:
    """The common ones, without adjuncts. Their noun phrases name no role."""
    counts: dict[tuple[FrameElement, ...], int] = defaultdict(int)
    for slots, count in overview.frames_in(place):
        frame = [FrameElement("NP"), FrameElement("VERB"), *(_ELEMENTS[slot] for slot in slots if slot in _ELEMENTS)]
        for slot in slots:
            if slot.startswith(schemes.PREPOSITIONAL):
                frame += [FrameElement("PREP", slot.removeprefix(schemes.PREPOSITIONAL)), FrameElement("NP")]
        counts[tuple(frame)] += count
    least = _FRAME_SHARE * sum(counts.values())
    return [frame for frame in sorted(counts, key=lambda frame: -counts[frame]) if counts[frame] >= least]


class _Writer:
    """NLTK needs each ID to be ASCII letters, a hyphen and a number that no other class has."""

    def __init__(self, listed: dict[str, VerbClass]) -> None:
        self._subclasses: dict[str | None, list[VerbClass]] = defaultdict(list)
        for each in listed.values():
            self._subclasses[each.parent].append(each)
        self._reserved = {match[1] for class_id in listed if (match := _VALID_ID.fullmatch(class_id))}
        self._used: set[str] = set()

    def lemmas(self, verb_class: VerbClass) -> set[str]:
        return {member.lemma for member in verb_class.members}.union(*map(self.lemmas, self._subclasses[verb_class.id]))

    def new_id(self, name: str, cluster_id: str) -> str:
        letters = re.findall("[A-Za-z]+", unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode())
        number = f"{_NEW_NUMBERS}.{cluster_id}"
        while number in self._used or number in self._reserved:
            number += ".1"
        return f"{'_'.join(letters)[:60] or 'class'}-{number}"

    def element(self, verb_class: VerbClass, cluster_id: str, counts: dict[str, int], added: dict[str, str]) -> Element:
        valid = _VALID_ID.fullmatch(verb_class.id)
        class_id = verb_class.id if valid and valid[1] not in self._used else self.new_id(verb_class.id, cluster_id)
        self._used.add(class_id.partition("-")[2])
        root = Element("VNSUBCLASS" if verb_class.parent else "VNCLASS", ID=class_id)
        if not verb_class.parent:  # NLTK finds a subclass only if ID is its one attribute.
            root.attrib |= {"cluster": cluster_id} | ({} if class_id == verb_class.id else {"label": verb_class.id})
        members, roles, frames, subclasses = (
            SubElement(root, tag) for tag in ("MEMBERS", "THEMROLES", "FRAMES", "SUBCLASSES")
        )
        for member in verb_class.members:
            evidence = {"source": added.get(member.lemma, "lexicon"), "instances": str(counts.get(member.lemma, 0))}
            SubElement(
                members, "MEMBER", {"name": member.lemma, "wn": " ".join(member.sense_keys), "grouping": ""} | evidence
            )
        for role in verb_class.roles:
            SubElement(SubElement(roles, "THEMROLE", type=_titled(role)), "SELRESTRS")
        frames.extend(map(_frame, verb_class.frames))
        subclasses.extend([self.element(each, cluster_id, counts, added) for each in self._subclasses[verb_class.id]])
        return root


def _frame(parts: tuple[FrameElement, ...]) -> Element:
    names = ["V" if part.category == "VERB" else "S" if _is_clause(part) else part.category for part in parts]
    frame = Element("FRAME")
    primary = " ".join(names).replace("PREP NP", "PP")
    SubElement(frame, "DESCRIPTION", descriptionNumber="", primary=primary, secondary="", xtag="")
    pattern = (_titled(part.value) if part.category == "NP" else part.value.replace(" ", "|") for part in parts)
    # A model holds no sentence, and NLTK cannot print a frame that has no example.
    example = SubElement(SubElement(frame, "EXAMPLES"), "EXAMPLE")
    example.text = " ".join(word or name for word, name in zip(pattern, names, strict=True)) or "-"
    syntax = SubElement(frame, "SYNTAX")
    for part in parts:
        value = part.value if part.category in ("PREP", "LEX") else _titled(part.value)
        element = SubElement(syntax, part.category, {"value": value} if value else {})
        if part.category in ("NP", "PREP") or part.restrictions:
            kind = "SYNRESTR" if part.category == "NP" else "SELRESTR"
            restrictions = SubElement(element, f"{kind}S")
            for each in part.restrictions:
                SubElement(restrictions, kind, Value=each[:1], type=each[1:])
    SubElement(frame, "SEMANTICS")
    return frame


def _is_clause(part: FrameElement) -> bool:
    return any(each.startswith("+") and each.endswith(("comp", "inf", "ing")) for each in part.restrictions)


def _titled(role: str) -> str:
    return role.title().replace("Co_", "Co-")
