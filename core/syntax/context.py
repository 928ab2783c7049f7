"""Features of a verb's surroundings beyond its slots, for the discriminative layer."""

from core.parsing.parse import Parse


def context_features(parse: Parse, verb: int, children: list[list[int]]) -> list[str]:
    """The context of token `verb`. `children` lists each token's dependents, from left to right."""
    return [f"~tag={parse.tags[verb]}", f"~label={parse.labels[verb]}"]
