"""The role labeller, as a model stores it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256
from itertools import chain, repeat
from typing import Self

import numpy as np
from scipy.sparse import csr_array

from core.arrays import Array, Arrays, pack_json, pack_sparse, unpack_json, unpack_sparse
from core.lexical.lexicon import Lexicon
from core.monitor import Monitor
from core.prediction.roles import kernels, learning
from core.prediction.roles.evidence import ATOMS, MOST_CANDIDATES, TEMPLATES, Atom, Case, describe
from core.prediction.roles.reading import Pattern, Reader, patterns_of
from core.seeds import RoleSpan, Seed
from core.syntax.candidates import Candidate
from core.syntax.frames import Frame
from core.syntax.instances import numbered
from core.syntax.recovery import Recovery

ENOUGH_TO_SHARE = 300  # With fewer seeds than this, what is learned is not applied to classes that have none.


@dataclass
class RoleLabeller:
    """A linear model over candidate arguments, which starts from what the class's frames say."""

    patterns: dict[str, list[Pattern]]
    allowed: dict[str, list[str]]  # The roles of each class that has any.
    learned: list[str]  # What the weights apply to, as `_unit` names it.
    vocabulary: list[Atom]
    keys: Array  # Of the features, sorted.
    weights: csr_array  # Features by `roles`.
    fingerprint: str = ""  # Of all that it was trained on.

    @classmethod
    def train(
        cls,
        frames: Sequence[Frame],
        seeds: Sequence[Seed],
        lexicon: Lexicon | None,
        monitor: Monitor,
        previous: Self | None = None,
    ) -> Self:
        """`frames` has the frame of each seed. `previous` is returned if it was trained on the same input."""
        patterns = patterns_of(lexicon) if lexicon else {}
        allowed = {label: {role for pattern in each for role, _ in pattern} for label, each in patterns.items()}
        known = set().union(*allowed.values())
        examples = [
            (frame, seed, [_as_in_lexicon(span, known) for span in seed.roles])
            for frame, seed in zip(frames, seeds, strict=True)
            if seed.roles is not None and not seed.negative
        ]
        content = [(seed.text, seed.start, seed.label, seed.weight, spans) for _, seed, spans in examples]
        fingerprint = sha256(pack_json([patterns, content]).tobytes()).hexdigest()
        if previous and previous.fingerprint == fingerprint:
            return previous
        for _, seed, spans in examples:
            allowed.setdefault(seed.label, set()).update(span.role for span in spans)
        roles = {label: sorted(names) for label, names in allowed.items() if names}
        examples = [example for example in examples if example[1].label in roles]
        seeded = {name for frame, seed, _ in examples for name in (seed.label, _unit(frame, seed.label, patterns))}
        learned = sorted(seeded.union(roles) if len(examples) >= ENOUGH_TO_SHARE else seeded)
        labeller = cls(patterns, roles, learned, [], np.zeros(0, np.int64), csr_array((0, 0)), fingerprint)
        labeller._learn(examples, monitor)
        return labeller

    def _learn(self, examples: list[tuple[Frame, Seed, list[RoleSpan]]], monitor: Monitor) -> None:
        atoms: list[Atom] = []
        readings: list[str | None] = []
        answers: list[str | None] = []
        classes: list[int] = []
        importance: list[float] = []
        for frame, seed, spans in examples:
            monitor.progress("roles", 0)
            case = Case(frame, seed.label, Recovery(frame.tree, [frame]).candidates(frame))
            number = self._class_numbers[seed.label]
            describe(case, self._readers[number], atoms, readings)
            gold = learning.gold_roles(case, spans)
            answers += gold
            classes += [number] * len(gold)
            importance += [seed.weight] * len(gold)
        if not atoms:
            self.weights = csr_array((0, len(self.roles)), dtype=np.float32)
            return
        self.vocabulary = list(dict.fromkeys(atoms))
        self.keys, self.weights = learning.fit(
            self._feature_keys(atoms),
            self._allowed[classes],
            self._role_numbers(readings),
            self._role_numbers(answers),
            np.array(importance),
            monitor,
        )

    @cached_property
    def roles(self) -> list[str | None]:
        return [None, *sorted(set(chain.from_iterable(self.allowed.values())))]

    def label(self, cases: Sequence[Case]) -> list[list[str | None]]:
        """A role, or None, for each candidate of each case."""
        atoms: list[Atom] = []
        readings: list[str | None] = []
        classes, learned, counts = [], [], []
        for case in cases:
            number = self._class_numbers.get(case.label or "", -1)
            count = 0 if number < 0 else min(len(case.candidates), MOST_CANDIDATES)
            if count:
                describe(case, self._readers[number], atoms, readings)
            classes.append(max(number, 0))
            learned.append(_unit(case.frame, case.label or "", self.patterns) in self._learned)
            counts.append(count)
        names = []
        if atoms:
            arrays = *map(np.array, (classes, learned, counts)), self._feature_keys(atoms), self._role_numbers(readings)
            names = list(map(self.roles.__getitem__, kernels.choose(self._tables, *arrays).tolist()))
        labelled, first = [], 0
        for case, count in zip(cases, counts, strict=True):
            roles = names[first : first + count]
            if None in roles:
                _complete(case.candidates, roles, readings[first : first + count])
            labelled.append(roles + [None] * (len(case.candidates) - count))
            first += count
        return labelled

    @cached_property
    def _readers(self) -> list[Reader]:
        return [Reader(self.patterns.get(label, ())) for label in self.allowed]

    @cached_property
    def _learned(self) -> set[str]:
        return set(self.learned)

    @cached_property
    def _class_numbers(self) -> dict[str, int]:
        return numbered(self.allowed)

    @cached_property
    def _atom_numbers(self) -> dict[Atom, int]:
        return {atom: number for number, atom in enumerate(self.vocabulary)}

    def _feature_keys(self, atoms: list[Atom]) -> Array:
        numbers = np.fromiter(map(self._atom_numbers.get, atoms, repeat(-1)), np.int32, len(atoms))
        return kernels.feature_keys(numbers.reshape(-1, len(ATOMS)), TEMPLATES)

    @cached_property
    def _places(self) -> dict[str | None, int]:
        return {role: place for place, role in enumerate(self.roles)}

    def _role_numbers(self, roles: list[str | None]) -> Array:
        return np.fromiter(map(self._places.__getitem__, roles), np.int32, len(roles))

    @cached_property
    def _allowed(self) -> csr_array:
        """Classes by roles."""
        rows = [[None, *roles] for roles in self.allowed.values()]
        columns, starts = self._role_numbers(list(chain.from_iterable(rows))), np.cumsum([0, *map(len, rows)])
        return csr_array((np.ones(len(columns)), columns, starts), shape=(len(rows), len(self.roles)))

    @cached_property
    def _tables(self) -> kernels.Tables:
        weights, allowed = self.weights, self._allowed
        return kernels.Tables(
            np.searchsorted(self.keys >> kernels.BUCKET_SHIFT, np.arange(2 ** (63 - kernels.BUCKET_SHIFT) + 1)).astype(
                np.int32
            ),
            self.keys.astype(np.int64),
            weights.indptr.astype(np.int32),
            weights.indices.astype(np.int32),
            weights.data.astype(np.float32),
            allowed.indptr.astype(np.int32),
            allowed.indices.astype(np.int32),
            len(self.roles),
        )

    def to_arrays(self) -> Arrays:
        names = pack_json([self.patterns, self.allowed, self.learned, self.vocabulary, self.fingerprint])
        return {"names": names, "keys": self.keys, **pack_sparse(self.weights)}

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> Self:
        patterns, allowed, learned, vocabulary, fingerprint = unpack_json(arrays["names"])
        labeller = cls(patterns, allowed, learned, vocabulary, arrays["keys"], unpack_sparse(arrays), fingerprint)
        if labeller.weights.shape != (len(labeller.keys), len(labeller.roles)):
            raise ValueError("the role weights do not match their names")
        return labeller


def _unit(frame: Frame, label: str, patterns: dict[str, list[Pattern]]) -> str:
    """The copula is too unlike other verbs to learn from their seeds. Without its own, it keeps to the frames."""
    return f"{label} (copula)" if frame.lemma == "be" and label in patterns else label


def _complete(candidates: list[Candidate], roles: list[str | None], readings: list[str | None]) -> None:
    """Labelled text often skips shared arguments, so where the construction is clear the frames have the last word."""
    for place, reading in enumerate(readings):
        candidate = candidates[place]
        if candidate.clear and reading and not roles[place] and reading not in roles:
            rivals = (other for other, role in zip(candidates, roles, strict=False) if role)
            if all(other.slot != candidate.slot and other.head != candidate.head for other in rivals):
                roles[place] = reading


def _as_in_lexicon(span: RoleSpan, known: set[str]) -> RoleSpan:
    """A seed's `Co-Agent` is the lexicon's `co_agent`."""
    role = span.role.lower().replace("-", "_")
    return RoleSpan(role, span.start, span.end) if role in known else span
