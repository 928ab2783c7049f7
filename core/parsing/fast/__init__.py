"""Runs spaCy's small pipelines from their weights, without spaCy."""
