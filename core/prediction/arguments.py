"""A verb's arguments and tags, as a reply gives them."""

from typing import Any

from core.prediction.roles.evidence import Case
from core.syntax.adjuncts import adjunct_kind
from core.syntax.candidates import Candidate
from core.syntax.spans import token_spans

LONGEST_TEXT = 2_000  # Of an argument. Nested clauses would otherwise make a reply quadratic in its sentence.


def arguments_of(case: Case, roles: list[str | None], tags: list[str] | None) -> list[dict[str, Any]]:
    """From left to right. Their BIO tags are written to `tags`, if that is given."""
    frame = case.frame
    tree = frame.tree
    text, starts, ends = tree.parse.text, tree.parse.starts, tree.parse.ends
    kept = _kept(case.candidates, roles)
    spans = token_spans(
        tree, frame.token, [candidate for candidate, _ in kept], [each.top for each, role in kept if role]
    )
    arguments = []
    for (candidate, role), (first, last) in zip(kept, spans, strict=True):
        start, end, head = starts[first], ends[last], candidate.head
        adjunct = None if role else adjunct_kind(tree, candidate)
        arguments.append(
            {
                "text": text[start : end if end - start <= LONGEST_TEXT else start + LONGEST_TEXT],
                "start": start,
                "end": end,
                "slot": candidate.slot,
                "role": role,
                "adjunct": adjunct,
                "via": candidate.via,
                "head": {
                    "text": text[starts[head] : ends[head]][:LONGEST_TEXT],
                    "start": starts[head],
                    "end": ends[head],
                },
            }
        )
        if tags is not None and (name := role or adjunct) and set(tags[first : last + 1]) == {"O"}:
            tags[first : last + 1] = [f"B-{name}", *[f"I-{name}"] * (last - first)]
    return arguments


def _kept(candidates: list[Candidate], roles: list[str | None]) -> list[tuple[Candidate, str | None]]:
    """Those with a role, and the sure ones that no guess has displaced; one for each head."""
    kept: dict[int, tuple[Candidate, str | None]]
    kept = {candidate.head: (candidate, role) for candidate, role in zip(candidates, roles, strict=True) if role}
    if len(kept) < len(candidates):
        filled = [candidate.slot for candidate, _ in kept.values()]
        for candidate in candidates:
            if candidate.sure and not (candidate.via and candidate.slot in filled):
                kept.setdefault(candidate.head, (candidate, None))
    return [kept[head] for head in sorted(kept)]
