"""Instances and seeds to clusters."""
