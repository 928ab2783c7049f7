"""Verb semantics, with no web framework or job queue in it."""
