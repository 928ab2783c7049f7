"""Thematic roles: learned from seeds that have them, and otherwise read from a lexicon's frames."""

from core.prediction.roles.labeller import RoleLabeller

__all__ = ["RoleLabeller"]
