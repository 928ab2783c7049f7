"""The one feature builder, for training and for prediction."""

from collections.abc import Sequence

from core.syntax.clauses import word_of
from core.syntax.context import context_features
from core.syntax.frames import Frame
from core.syntax.instances import Instances
from core.syntax.schemes import COMPOUND


def features_of(frame: Frame) -> list[str]:
    """`slot` and `slot:token` for each argument, then the context."""
    tree = frame.tree
    features: list[str] = []
    for argument in frame.clause.arguments:
        features += (argument.slot, f"{argument.slot}:{word_of(tree, argument.head)}")
    if frame.compound:
        features += (COMPOUND, f"{COMPOUND}:{frame.compound}")
    return features + context_features(frame)


def instances_of(frames: Sequence[Frame]) -> Instances:
    return Instances.of([frame.lemma for frame in frames], [features_of(frame) for frame in frames])
