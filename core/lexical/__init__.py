"""Lexicons, noun taxonomies and lexical sets."""
