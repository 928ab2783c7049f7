"""Readers and writers, a module for each format."""
