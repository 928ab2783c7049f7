"""A taxonomy of nouns."""

Taxonomy = dict[str, list[tuple[str, ...]]]
"""For each noun, a path from top to finest category for each of its senses, in the file's order."""
